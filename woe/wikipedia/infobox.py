"""Read attribute values from an article's own infobox."""

import re
from collections.abc import Iterator

from woe.wikipedia.dates import DATE, YEAR
from woe.wikipedia.dump import Site
from woe.wikipedia.markup import Reader
from woe.wikipedia.prose import Prose, tidy
from woe.wikipedia.values import Value, attribute_name, is_layout, is_naming, literal_values

MAX_VALUE = 5000
"""In characters of prose. A longer value is a table or an essay."""

_BRACKETS = re.compile(r"\([^()]*\)")
_LINE = re.compile(r"[^\n·•;]+")
_ITEM_BREAK = re.compile(r", (?!Jr|Sr|Inc|Ltd)| / ")
_PLACE = re.compile(r"place|location|origin|residence|headquarters|city|town|born|died|assembly")


def read_infobox(wikitext: str, site: Site) -> tuple[str, list[Value]]:
    """Return the kind of thing that the box describes, such as "film", and its values."""
    reader = Reader(site)
    reader.read(wikitext)
    boxes = reader.infoboxes[::-1]  # one that is embedded in another ends first
    values: list[Value] = []
    for _, arguments in boxes:
        for key, marked in arguments.items():
            if marked and not is_layout(attribute := attribute_name(key)):
                prose = tidy(marked, reader.titles)
                values += _split(attribute, prose) if len(prose.text) <= MAX_VALUE else []
    return boxes[0][0].replace("infobox", "").strip() if boxes else "", values


def _split(attribute: str, prose: Prose) -> Iterator[Value]:
    """Yield each item of a value. Words in brackets are remarks, and are left out."""
    text = _BRACKETS.sub(lambda remark: " " * len(remark[0]), prose.text)
    for line in _LINE.finditer(text):
        written = " ".join(line[0].split()).strip(' ,"“”')
        if written.endswith(":"):
            continue
        if is_naming(attribute):
            yield Value(attribute, written)
            continue
        links = [
            Value(attribute, prose.text[link.start : link.end], link.title)
            for link in prose.links
            if line.start() <= link.start < line.end() and text[link.start] != " "
        ]
        literals = literal_values(attribute, written)
        if any(value.date or value.number is not None for value in literals) and (
            DATE.search(written) or not links or not written.startswith(links[0].text)
        ):
            yield from literals
            continue
        items = links or [
            value
            for item in _ITEM_BREAK.split(written)
            for value in literal_values(attribute, item)
        ]
        # In "Oakland, California, U.S." the later names only say where the first is.
        for value in items[:1] if _PLACE.search(attribute) else items:
            yield from (
                literal_values(attribute, value.text) if YEAR.fullmatch(value.text) else [value]
            )
