"""Find dates in text, however they are spelled."""

import re
from typing import NamedTuple

MONTHS = (
    "January February March April May June July August September October November December".split()
)

_MONTH = "|".join([*MONTHS, "Sept", *(month[:3] for month in MONTHS)])
_DAY = "[0-3]?[0-9]"
DATE = re.compile(
    rf"""\b(?:
      (?P<iso>[0-9]{{4}})-(?P<iso_month>0[1-9]|1[0-2])-(?P<iso_day>[0-3][0-9])
    | (?:(?P<before>{_DAY})(?:st|nd|rd|th)?\ (?:of\ )?)?
      (?P<month>{_MONTH})\.?,?\ (?:(?P<after>{_DAY})(?:st|nd|rd|th)?,?\ )?(?P<year>[0-9]{{3,4}})
    )(?![0-9])""",
    re.VERBOSE,
)
YEAR = re.compile(r"(?<![\d.,])(?:1[0-9]|20)[0-9]{2}(?![\ds]|[.,]\d)")


class Date(NamedTuple):
    """A date; a month or day that is not known is 0."""

    year: int
    month: int = 0
    day: int = 0

    def is_stated_by(self, other: "Date") -> bool:
        """Tell whether `other` gives all of this date. A year alone does not state a day."""
        return all(mine in (0, theirs) for mine, theirs in zip(self, other, strict=True))


def date_of(found: re.Match[str]) -> Date:
    """Return the date that a match of `DATE` spells.

    >>> [tuple(date_of(m)) for m in DATE.finditer("3rd of Sept. 1921, May 4, 1950, 2001-02-03")]
    [(1921, 9, 3), (1950, 5, 4), (2001, 2, 3)]
    """
    if found["iso"]:
        return Date(int(found["iso"]), int(found["iso_month"]), int(found["iso_day"]))
    month = next(n for n, name in enumerate(MONTHS, 1) if name.startswith(found["month"]))
    return Date(int(found["year"]), month, int(found["before"] or found["after"] or 0))
