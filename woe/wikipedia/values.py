"""An attribute's value, and how to find it in prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from woe.text.records import Span
from woe.wikipedia.dates import DATE, YEAR, Date, date_of
from woe.wikipedia.quantities import NUMBER, NUMBER_WORDS, SCALES, number_of

# Attributes that lay out the box, or that name the subject and so say nothing about it.
_LAYOUT = re.compile(
    r"(?:^|_)(?:image|imagesize|img|logo|caption|alt|map|mapsize|pushpin|signature|cover|size|"
    r"colou?r|style|background|website|homepage|url|coordinates|lat[dms]?|long[dms]?|latitude|"
    r"longitude|footnotes?|notes?|ref|refnum|module|embed|wiki|thumbnail|abstract|comment|utc|"
    r"depiction|as_of|misc|photo|flag|seal|chronology|this|header)(?:_|$)"
    r"|^(?:subdivision_type|stat\d*_?label)"
)
_NAMING = re.compile(
    r"(?:(?:birth|full|official|native|company|real|common|other|given|long|nick|player|ship|show|"
    r"conventional_long)_?)?names?|alias|title|surname|conflict"
)
_YEARS = re.compile(r"(?:c\. ?)?[\d\s,–—-]+(?:present|current)?", re.IGNORECASE)
_NOT_A_QUANTITY = re.compile(r" ?[A-Z]|[–-][0-9]")  # "50 Cent", a score


@dataclass(frozen=True, slots=True)
class Value:
    """One value of an attribute: a name, perhaps with the page it links to, a date or a number."""

    attribute: str
    text: str
    title: str | None = None
    date: Date | None = None
    number: Decimal | None = None


@lru_cache(10_000)
def attribute_name(key: str) -> str:
    """Return the name that an infobox key and its DBpedia property share.

    >>> attribute_name("birthPlace"), attribute_name(" Birth place2")
    ('birth_place', 'birth_place')
    """
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key))
    return "_".join(words).lower().rstrip("0123456789_")


@lru_cache(10_000)
def is_layout(attribute: str) -> bool:
    """Tell whether the attribute only shapes the box."""
    return not attribute or _LAYOUT.search(attribute) is not None


def is_naming(attribute: str) -> bool:
    """Tell whether the attribute holds a name of the subject."""
    return _NAMING.fullmatch(attribute) is not None


def literal_values(attribute: str, text: str) -> list[Value]:
    """Return the dates in a short text, or else the number that starts it, or else the text."""
    if dates := [Value(attribute, m[0], date=date_of(m)) for m in DATE.finditer(text)]:
        return dates
    counts = re.search("pop|number|num_|total|area|elev|length|height|capacity", attribute)
    years = [Value(attribute, year, date=Date(int(year))) for year in YEAR.findall(text)]
    if years and not counts and _YEARS.fullmatch(text):
        return years
    found = NUMBER.match(text, len(text) - len(text.lstrip("US$£€¥₹~c. ")))
    if found and found["digits"] and not _NOT_A_QUANTITY.match(text, found.end()):
        return [Value(attribute, text, number=number_of(found))]
    is_name = 2 < len(text) <= 100 and any(map(str.isalpha, text))
    is_filler = text.lower() in ("yes", "none", "n/a", "present", "unknown", "various", "other")
    return [Value(attribute, text)] if is_name and not is_filler else []


def clues(value: Value) -> list[str]:
    """Return strings of which any text that spells this date or number holds one."""
    if value.date:
        return [str(value.date.year)]
    number = value.number or Decimal()
    found = [f"{number.normalize():f}", f"{number.normalize():,f}"]
    found += [f"{(number / s).normalize():f}" for s in SCALES.values() if number >= max(s, 10**6)]
    return found + [word for n, word in enumerate(NUMBER_WORDS, 2) if n == number]


def find_literal(value: Value, text: str) -> Iterator[Span]:
    """Yield each place where the text spells this date or number."""
    dates = list(DATE.finditer(text))
    if value.date:
        yield from (m.span() for m in dates if value.date.is_stated_by(date_of(m)))
        found = [m for m in YEAR.finditer(text) if Date(int(m[0])) == value.date]
    else:
        found = [
            m
            for m in NUMBER.finditer(text)
            if number_of(m) == value.number and _counts_the_same(value, text[m.end() :])
        ]
    yield from (m.span() for m in found if not any(d.start() <= m.start() < d.end() for d in dates))


def _counts_the_same(value: Value, after: str) -> bool:
    """A small number is common, so the word after it must be the value's unit or attribute."""
    if value.number is not None and (value.number >= 100 or value.number % 1):
        return True
    word = re.match(r"[ -]([a-z]{3,5})", after)
    return word is not None and word[1] in f"{value.attribute} {value.text}"
