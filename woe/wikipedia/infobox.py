"""Read attribute values from an article's own infobox."""

import re
from collections.abc import Iterator

from mwparserfromhell.nodes import Template

from woe.wikipedia.dates import DATE, YEAR
from woe.wikipedia.dump import Site
from woe.wikipedia.prose import Prose, parse, render
from woe.wikipedia.templates import template_name
from woe.wikipedia.values import Value, attribute_name, is_layout, is_naming, literal_values

MAX_VALUE = 5000
"""In characters of prose. A longer value is a table or an essay."""

_BRACKETS = re.compile(r"\([^()]*\)")
_LINE = re.compile(r"[^\n·•;]+")
_ITEM_BREAK = re.compile(r", (?!Jr|Sr|Inc|Ltd)| / ")
_PLACE = re.compile(r"place|location|origin|residence|headquarters|city|town|born|died|assembly")


def read_infobox(wikitext: str, site: Site) -> tuple[str, list[Value]]:
    """Return the kind of thing that the box describes, such as "film", and its values."""
    box = next((node for node in parse(wikitext).nodes if isinstance(node, Template)), None)
    if box is None:
        return "", []
    return template_name(str(box.name)).replace("infobox", "").strip(), list(_values(box, site))


def _values(box: Template, site: Site) -> Iterator[Value]:
    for parameter in box.params:
        for node in parameter.value.nodes:
            if isinstance(node, Template) and template_name(str(node.name)).startswith("infobox"):
                yield from _values(node, site)
        attribute = attribute_name(str(parameter.name))
        if not is_layout(attribute):
            prose = render(parameter.value, site)
            if 0 < len(prose.text) <= MAX_VALUE:
                yield from _split(attribute, prose)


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
