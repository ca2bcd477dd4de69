"""Cut a page into its infoboxes and its paragraphs, in time proportional to its length.

mwparserfromhell spends most of its time on notes, tables and navigation boxes, and takes
quadratic time on unclosed markup. So it is handed only these pieces, with brackets balanced.
"""

import re
from dataclasses import dataclass

from woe.wikipedia.templates import prints_words, template_name

MAX_DEPTH = 30
MAX_PARSER_WORK = 50_000_000
"""Bounds, for one page, the sum of each piece's length times the tags and links that it opens."""

_NOT_PROSE = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|syntaxhighlight|source|pre|graph|"
    "hiero|mapframe|maplink|templatedata|includeonly|table|inputbox|categorytree|script|style"
)
_OPAQUE = re.compile(rf"<(?:!--|({_NOT_PROSE}|nowiki)(?:\s[^<>]*|/)?>)", re.IGNORECASE)
_CLOSE = {
    name: re.compile(rf"</{name}\s*>", re.IGNORECASE) for name in [*_NOT_PROSE.split("|"), "nowiki"]
}
_AS_ENTITIES = {ord(char): f"&#{ord(char)};" for char in "[]{}|<>'*#:;=_"}
# A link with nothing nested in it is passed over whole, which saves most of the work.
_BRACKET = re.compile(r"\{\{|\}\}|\[\[[^\[\]{}\n]*+\]\]|\[\[|\]\]|\n[ :]*+\{\||\n *+\|\}(?!\})")
_LIST_ITEM = re.compile(r"\n[*#:;]+")
_NAME = re.compile(r"[^|{}]{0,200}")
_INFOBOX = re.compile(r"infobox|.* infobox$|taxobox|speciesbox|geobox|chembox|drugbox")
_TEMPLATE_END = re.compile(r"\n(?![ \t]*[|*])|\Z")
_TABLE_END = re.compile(r"\n(?![ \t]*[|!])|\Z")
_APPENDIX = re.compile(
    r"references?|external links?|see also|further reading|(?:foot)?notes|sources|bibliography|"
    r"citations|works cited|notes and references|references and notes"
)


class BrokenMarkupError(ValueError):
    """The page's markup is nested or tangled past what real pages need."""


@dataclass(frozen=True, slots=True)
class Outline:
    """Wikitext of a page's infoboxes and paragraphs. The first `lead` precede any heading."""

    infoboxes: list[str]
    paragraphs: list[str]
    lead: int


def outline(wikitext: str) -> Outline:
    """Return the parts of a page that can state a fact. Raises BrokenMarkupError."""
    infoboxes, body = _lift_blocks("\n" + _cut_opaque(wikitext))
    paragraphs, lead = _paragraphs(body)
    work = sum(
        len(piece) * (piece.count("<") + piece.count("[") - 2 * piece.count("[["))
        for piece in (*infoboxes, *paragraphs)
    )
    if work > MAX_PARSER_WORK:
        raise BrokenMarkupError("too many tags or external links in one paragraph")
    return Outline(infoboxes, paragraphs, lead)


def is_infobox(template: str) -> bool:
    return _INFOBOX.match(template) is not None


def _cut_opaque(text: str) -> str:
    """Remove comments and the elements that hold no prose; make <nowiki> text inert."""
    kept = []
    position = 0
    never_closed = set()
    while opening := _OPAQUE.search(text, position):
        kept.append(text[position : opening.start()])
        position = opening.end()
        name = (opening[1] or "").lower()
        if not name:
            end = text.find("-->", position)
            position = len(text) if end < 0 else end + 3
        elif name not in _CLOSE or name in never_closed or opening[0].endswith("/>"):
            kept.append("&#8203;" * (name == "nowiki"))  # it keeps the markup around it apart
        elif closing := _CLOSE[name].search(text, position):
            if name == "nowiki":
                kept.append(text[position : closing.start()].translate(_AS_ENTITIES))
            position = closing.end()
        else:
            never_closed.add(name)
    return "".join([*kept, text[position:]])


def _regions(text: str) -> list[tuple[int, int, str]]:
    """Return the start, end and kind of each template, table, long link and unpaired bracket."""
    regions = []
    open_now: list[tuple[int, str]] = []
    unclosed = []
    for bracket in _BRACKET.finditer(text):
        token = bracket[0]
        if token[0] == "[" and token[-1] == "]":
            continue
        kind = "[[" if token in "[[]]" else "{{" if token in "{{}}" else "{|"
        if token[-1] in "{[|":
            open_now.append((bracket.start(), kind))
            if len(open_now) > MAX_DEPTH:
                raise BrokenMarkupError(f"brackets nested or left open over {MAX_DEPTH} deep")
            continue
        depth = len(open_now) - 1
        while depth >= 0 and open_now[depth][1] != kind and open_now[depth][1] == "[[":
            depth -= 1
        if kind == "{{" and depth >= 0 and open_now[depth][1] == "{|":  # a table in a template
            depth = max((d for d in range(depth) if open_now[d][1] == "{{"), default=-1)
        if depth >= 0 and open_now[depth][1] == kind:
            regions.append((open_now[depth][0], bracket.end(), kind))
            unclosed += open_now[depth + 1 :]
            del open_now[depth:]
        elif kind != "{|" or not open_now:
            regions.append((bracket.start(), bracket.end(), "stray"))
    for start, kind in unclosed + open_now:
        ending = {"{{": _TEMPLATE_END, "{|": _TABLE_END}.get(kind)
        end = ending.search(text, start + 1) if ending else None
        regions.append(
            (start, end.start(), kind + "unclosed") if end else (start, start + 2, "stray")
        )
    return sorted(regions)


def _lift_blocks(text: str) -> tuple[list[str], str]:
    """Return the infoboxes, and the text without them, tables and templates that print nothing."""
    infoboxes: list[str] = []
    body: list[str] = []
    position = 0
    for start, end, kind in _regions(text):
        if start < position:
            continue
        body.append(text[position:start])
        position = end
        name = _NAME.match(text, start + 2) if kind.startswith("{{") else None
        template = template_name(name[0]) if name else ""
        if is_infobox(template):
            infoboxes.append(text[start:end] + "}}" * (kind != "{{"))
        elif kind == "[[" or (kind == "{{" and prints_words(template)):
            # It stays, on one line, so that splitting the text into paragraphs cannot cut it.
            body.append(_LIST_ITEM.sub("<br>", text[start:end]).replace("\n", " "))
        elif kind.startswith("{|"):
            body.append("\n")
    return infoboxes, "".join([*body, text[position:]])


def _paragraphs(body: str) -> tuple[list[str], int]:
    """Return the paragraphs and list items outside the appendices, and how many are the lead."""
    paragraphs: list[list[str]] = []
    lead = None
    appendix_level = 0
    continues = False
    for written in body.split("\n"):
        line = written.strip()
        if line.startswith("=") and line.endswith("="):
            lead = len(paragraphs) if lead is None else lead
            level = len(line) - len(line.lstrip("="))
            if not appendix_level or level <= appendix_level:
                appendix_level = level if _APPENDIX.fullmatch(line.strip("= '").lower()) else 0
        elif line and not appendix_level and not line.startswith(("|", "!", "----")):
            is_item = line[0] in "*#:;"
            if is_item or not continues:
                paragraphs.append([])
            paragraphs[-1].append(line.lstrip("*#:; "))
            continues = not is_item
            continue
        continues = False
    return [" ".join(lines) for lines in paragraphs], len(paragraphs) if lead is None else lead
