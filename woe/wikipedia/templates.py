"""The words that Wikipedia's common inline templates print. Other templates print nothing here.

A printer takes the template's arguments, already rendered, by name or by position from "1".
"""

import re
from collections.abc import Callable
from functools import lru_cache

from woe.wikipedia.dates import MONTHS
from woe.wikipedia.quantities import UNIT_NAMES

UNKNOWN = "\x05"
"""Stands for a figure that Wikipedia works out when it shows the page, such as an age."""

Arguments = dict[str, str]
Printer = Callable[[Arguments], str]

_RANGE_WORDS = {"-": "–", "–": "–", "to": " to ", "to(-)": " to ", "and": " and ", "or": " or "}
_RANGE_WORDS |= {"and(-)": " and ", "by": " by ", "x": " by ", "×": " by ", "+/-": " ± "}
_NUMBER = re.compile(r"[-−+]?[\d.,]*\d(?:[+/]\d+)*")


@lru_cache(10_000)
def template_name(written: str) -> str:
    """Return a template's name in lower case. `formatnum:12` is named `formatnum`."""
    name = " ".join(written.replace("_", " ").lower().split()).removeprefix("template:")
    return name.partition(":")[0].strip()


def prints_words(name: str) -> bool:
    """Tell whether `printer` knows the template."""
    return printer(name) is not None


@lru_cache(10_000)
def printer(name: str) -> Printer | None:
    """Return the function that prints the template with this name."""
    if name.startswith("lang-"):
        return _first
    if unit := re.fullmatch(r"auto ([a-z]+)|([a-z]+2?) to [a-z]+2?", name):
        code = unit[1] or unit[2]
        if code in UNIT_NAMES:
            return lambda arguments: _convert({"1": _first(arguments), "2": code})
    return _PRINTERS.get(name)


def _positional(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdecimal() and value]


def _first(arguments: Arguments) -> str:
    return arguments.get("1") or arguments.get("text", "")


def _last(arguments: Arguments) -> str:
    return arguments.get("text") or "".join(_positional(arguments)[-1:])


def _items(arguments: Arguments) -> str:
    return "\n".join(_positional(arguments))


def _grouped(number: str) -> str:
    """Put commas into a long number, as Wikipedia does."""
    whole, point, fraction = number.partition(".")
    return f"{int(whole):,}{point}{fraction}" if re.fullmatch("[0-9]{4,30}", whole) else number


def _convert(arguments: Arguments) -> str:
    """Print the quantity as given: `5|to|10|km|mi` and `5|ft|10|in|m` print no conversion."""
    words, text = _positional(arguments), ""
    hyphenated = arguments.get("adj") == "on" or arguments.get("sing") == "on"
    while len(words) > 1 and (not text or _NUMBER.fullmatch(words[0])):
        number, unit, *words = words
        if unit in _RANGE_WORDS:
            text += _grouped(number) + _RANGE_WORDS[unit]
            continue
        singular, plural = UNIT_NAMES.get(unit, (unit, unit))
        name = singular if hyphenated or number == "1" else plural
        text += f"{_grouped(number)}{'-' if hyphenated else ' '}{name} "
        if words[1:2] and words[1] not in ("in", "oz", "lb"):
            break
    return (text or _first(arguments)).strip()


def _date(arguments: Arguments) -> str:
    year, month, day = (arguments.get(position, "") for position in "123")
    year, month, day = (
        year or arguments.get("year", ""),
        month or arguments.get("month", ""),
        day or arguments.get("day", ""),
    )
    if not year.isdecimal() or (month.isdecimal() and len(month) > 2):
        return year
    if month.isdecimal():
        month = MONTHS[int(month) - 1] if 1 <= int(month) <= 12 else ""
    if not month or not day.isdecimal():
        return f"{month} {year}".strip()
    if arguments.get("df", "n")[:1].lower() == "y":
        return f"{day.lstrip('0')} {month} {year}"
    return f"{month} {day.lstrip('0')}, {year}"


def _as_of(arguments: Arguments) -> str:
    if "alt" in arguments:
        return arguments["alt"]
    words = "since" if arguments.get("since") else "as of"
    date = _date({**arguments, "df": "n" if arguments.get("df", "").lower() == "us" else "y"})
    if arguments.get("bare"):
        return date
    return f"{words if arguments.get('lc') else words.capitalize()} {date}"


def _fraction(arguments: Arguments) -> str:
    *rest, denominator = _positional(arguments) or [""]
    *whole, numerator = rest or ["1"]
    return " ".join([*whole, f"{numerator}/{denominator}"])


def _ship(prefix: str) -> Printer:
    """Print a ship's name, with its prefix unless the display code is 2."""

    def show(arguments: Arguments) -> str:
        return f"{'' if arguments.get('3') == '2' else prefix} {_first(arguments)}".strip()

    return show


def _ship_class(arguments: Arguments) -> str:
    kind = "" if arguments.get("3") in ("0", "4", "5") else arguments.get("2", "")
    return f"{_first(arguments)}-class {kind}".strip()


def _height(arguments: Arguments) -> str:
    return " ".join(f"{arguments[u]} {u}" for u in ("m", "cm", "ft", "in") if arguments.get(u))


def _with_native(arguments: Arguments) -> str:
    """Print the English name, then the native ones in brackets."""
    english, *native = _positional(arguments)[:3] or [""]
    return f"{english} ({', '.join(native)})" if native else english


def _after(prefix: str) -> Printer:
    return lambda arguments: prefix + _first(arguments)


def _constant(text: str) -> Printer:
    return lambda _: text


def _money(symbol: str) -> Printer:
    return lambda arguments: symbol + _grouped(_first(arguments))


_GROUPS: dict[str, Printer] = {
    "convert|cvt": _convert,
    "height": _height,
    "birth date|birth date and age|death date|death date and age|start date|end date|bda|dda|dob|"
    "start date and age|end date and age|startdate|film date|release date|dts|birthdate|"
    "birth year and age|death year and age|birth year|death year|release date and age": _date,
    "as of|asof": _as_of,
    "nowrap|nobr|small|smaller|big|larger|nobold|noitalic|em|strong|var|mvar|math|sc|smallcaps|"
    "small caps|abbr|tooltip|unicode|iast|polytonic|sic|date|birth-date|death-date|start-date|"
    "end-date|birth-date and age|death-date and age|ill|interlanguage link|keypress|"
    "flag|flagcountry|flagu|marriage|by|mlby|vgy|nfl year|nfly|nbay|wsy|fc|nts|val|sup|sub|"
    "quote|cquote|blockquote|bquote|quotation|flatlist|flat list|plainlist|plain list|"
    "not a typo|linktext|center|nastaliq|hebrew|audio-nohelp|visible anchor|vanchor": _first,
    "lang|langx|transl|transliteration|script|rtl-lang|color|font color|resize|native name": _last,
    "hlist|ubl|unbulleted list|ublist|bulleted list|collapsible list": _items,
    "nihongo|nihongo2|nihongo3": _with_native,
    "zh|chinese": lambda a: next((a[k] for k in ("c", "s", "t", "p", "1") if a.get(k)), ""),
    "audio": lambda a: "" if "pronunc" in a.get("2", "").lower() else a.get("2", ""),
    "formatnum|formatprice|format price|commas": _money(""),
    "inflation|inflation-year|currentyear|age|to usd": _constant(UNKNOWN),
    "frac|fraction|sfrac": _fraction,
    "circa|c.|ca": _after("c. "),
    "floruit|fl.|fl": _after("fl. "),
    "oldstyledate|oldstyledatedy|sortname|bibleverse|bibleref": lambda a: " ".join(
        _positional(a)[:2]
    ),
    "chem": lambda a: "".join(_positional(a)),
    "city-state": lambda a: ", ".join(_positional(a)[:2]),
    "ship": lambda a: f"{'' if a.get('4') == '2' else a.get('1', '')} {a.get('2', '')}".strip(),
    "sclass|sclass-|sclass2|sclass2-": _ship_class,
    "ushr": lambda a: f"{_first(a)}'s district {a.get('2', '')}",
    "e": _after("×10^"),
    "us$|usd|us dollar": _money("US$"),
    "gbp|£": _money("£"),
    "euro|eur|€": _money("€"),
    "jpy|¥|yen": _money("¥"),
    "inr|indian rupee": _money("₹"),
    "inrconvert": lambda a: (
        f"₹{_grouped(_first(a))}"
        + {"c": " crore", "l": " lakh", "m": " million", "b": " billion"}.get(a.get("2", ""), "")
    ),
    "a$|aud": _money("A$"),
    "cad|can$": _money("C$"),
}
_SIGNS = {"ndash|en dash|endash|--": "–", "mdash|em dash|emdash": "—", "nbsp|space|sp|thinsp": " "}
_SIGNS |= {"snd|spaced ndash|spaced en dash|spnd|sndash|dash": " – ", "·|dot|•|middot": " · "}
_SIGNS |= {"'|`": "’", "'s": "’s", "'\"": '’"', "\"'": '"‘', "=": "=", "nbhyph": "-"}
_GROUPS |= {names: _constant(sign) for names, sign in _SIGNS.items()}
_GROUPS |= {
    p.lower(): _ship(p) for p in "HMS USS SMS SS MV RMS HMAS HMCS HMNZS USNS USCGC SMU".split()
}
_PRINTERS = {name: show for names, show in _GROUPS.items() for name in names.split("|")}
