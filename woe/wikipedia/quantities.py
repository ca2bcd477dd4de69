"""Find numbers in text, however they are spelled, and name units of measure."""

import re
from decimal import Decimal

NUMBER_WORDS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty".split()
)
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
NUMBER = re.compile(
    rf"""(?<![\w.,/-])
    (?:(?P<digits>(?:[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,6}}|[0-9]{{1,20}})(?:\.[0-9]{{1,20}})?)
      |(?P<word>{"|".join(NUMBER_WORDS)}))
    (?:\ (?P<scale>{"|".join(SCALES)}))?
    (?!\w|[.,/:][0-9])""",
    re.VERBOSE,
)

_UNITS = (
    "km:kilometre m:metre cm:centimetre mm:millimetre mi:mile nmi:nautical_mile yd:yard "
    "ft:foot:feet in:inch:inches km2:square_kilometre m2:square_metre sqmi:square_mile "
    "mi2:square_mile sqkm:square_kilometre sqft:square_foot:square_feet ha:hectare acre:acre "
    "kg:kilogram g:gram lb:pound oz:ounce t:tonne MT:metric_ton LT:long_ton ST:short_ton "
    "kn:knot L:litre l:litre m3:cubic_metre cuft:cubic_foot:cubic_feet "
    "cuin:cubic_inch:cubic_inches USgal:US_gallon impgal:imperial_gallon "
    "C:°C:°C F:°F:°F kmh:km/h:km/h"
)
UNIT_NAMES = {
    code: (names[0], names[1] if names[1:] else names[0] + "s")
    for code, *names in (unit.replace("_", " ").split(":") for unit in _UNITS.split())
}
"""The singular and plural of the unit codes that templates use."""


def number_of(found: re.Match[str]) -> Decimal:
    """Return the number that a match of `NUMBER` spells.

    >>> [int(number_of(m)) for m in NUMBER.finditer("48,210 or 4.2 million or twelve")]
    [48210, 4200000, 12]
    """
    written = found["digits"] or str(NUMBER_WORDS.index(found["word"]) + 2)
    return Decimal(written.replace(",", "")) * SCALES.get(found["scale"], 1)
