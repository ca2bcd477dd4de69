"""Turn wikitext into the words that a reader sees, remembering where the links were."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from woe.wikipedia.dump import Site
from woe.wikipedia.outline import BrokenMarkupError, outline
from woe.wikipedia.templates import UNKNOWN, printer, template_name
from woe.wikipedia.titles import normal_title

# While text is tidied, a link's anchor stands between these marks, after its number.
_OPEN, _NUMBERED, _CLOSE = "\x01", "\x02", "\x03"
_ANCHOR = re.compile("\x01([0-9]+)\x02([^\x01\x03]*)\x03")
_MARKS = re.compile("\x01[0-9]*\x02?|[\x02\x03]")
_UNPRINTED = re.compile("[\x00-\x08\x0b-\x1f\xad\u200b\u200e\u200f\ufeff\ud800-\udfff]")
_HAS_MARKUP = re.compile(r"[\[{<&]")
_TRAIL = re.compile("\x03([a-z]+)")
_QUOTES = re.compile("'{2,}")
_INTERLANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]{2,9}){0,2}|simple")
_LINE_TAGS = frozenset({"br", "p", "li", "dd", "dt", "div", "hr", "blockquote", "center", "tr"})
_INLINE_TAGS = (
    "ref|span|font|small|big|su[bp]|[biups]|em|strong|cite|code|noinclude|onlyinclude|ul|ol"
)

_TIDYING = [
    # A substring that must be there, which saves running the pattern; the pattern; its stand-in.
    ("&apos;", "&apos;", "'"),
    ("<", rf"(?i)</?(?:{'|'.join(_LINE_TAGS)})\b[^<>]{{0,300}}>", "\n"),
    ("<", rf"(?i)</?(?:{_INLINE_TAGS}|poem|nowiki)(?:\s[^<>]{{0,300}})?/?>", ""),
    ("__", r"__[A-Z]{3,20}__", ""),
    (UNKNOWN, rf"\([^(){UNKNOWN}]{{0,80}}{UNKNOWN}[^()]{{0,80}}\)|{UNKNOWN}", ""),
    ("  ", r"  +", " "),
    # What a dropped pronunciation or note leaves behind.
    (
        "(",
        r"\((?:[ ,;:/]|or |(?:[A-Za-z]+ )?(?i:pronounced|pronunciation|IPA):? ?(?=[,;)]))++",
        "(",
    ),
    (")", r"(?<![ ,;])[ ,;]++\)", ")"),
    ("()", r" ?\(\)", ""),
    (" ,", r" ,", ","),
    (" ;", r" ;", ";"),
    (" .", r" \.(?![\w.]| \.)", "."),
    (",,", r",,+", ","),
    (";;", r";;+", ";"),
    ("\n", r" ?\n[\s*#:]*", "\n"),
]
_TIDY = [(sign, re.compile(pattern), stand_in) for sign, pattern, stand_in in _TIDYING]


class Link(NamedTuple):
    """A link's anchor in the prose, and the title that it leads to."""

    start: int
    end: int
    title: str


@dataclass(frozen=True, slots=True)
class Prose:
    """Clean text and its links."""

    text: str
    links: list[Link]


def page_prose(wikitext: str, site: Site) -> str:
    """Return a page's paragraphs, with a blank line between them. Raises BrokenMarkupError."""
    texts = (render(paragraph, site).text for paragraph in outline(wikitext).paragraphs)
    return "\n\n".join(text.replace("\n", "\n\n") for text in texts if any(map(str.isalnum, text)))


def parse(wikitext: str) -> Wikicode:
    """Parse a piece of an outline. Quote marks stay text, as one unclosed pair can hide much."""
    try:
        return mwparserfromhell.parse(wikitext, skip_style_tags=True)
    except (RecursionError, mwparserfromhell.parser.ParserError) as error:
        raise BrokenMarkupError("markup that cannot be parsed") from error


def render(wikitext: str | Wikicode, site: Site) -> Prose:
    """Return the prose of a paragraph or of an infobox value."""
    titles: list[str] = []
    if isinstance(wikitext, str) and not _HAS_MARKUP.search(wikitext):
        marked = wikitext
    else:
        code = parse(wikitext) if isinstance(wikitext, str) else wikitext
        marked = _TRAIL.sub("\\1\x03", _words(code, site, titles))
    marked = _without_emphasis(marked).replace("\x04", "'").replace("\u200b", "")
    marked = marked.replace("\xa0", " ").replace("\t", " ").replace("\u2009", " ")
    for sign, pattern, stand_in in _TIDY:
        if sign in marked:
            marked = pattern.sub(stand_in, marked)
    pieces = _ANCHOR.split(marked.lstrip(" \n*#:;,").rstrip())
    text, links = _MARKS.sub("", pieces[0]), []
    for number, anchor, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if anchor:
            links.append(Link(len(text), len(text) + len(anchor), titles[int(number)]))
        text += anchor + _MARKS.sub("", after)
    return Prose(text, links)


def _words(code: Wikicode, site: Site, titles: list[str]) -> str:
    parts = []
    for node in code.nodes:
        if isinstance(node, nodes.Text):
            parts.append(node.value)
        elif isinstance(node, nodes.Wikilink):
            parts.append(_link(node, site, titles))
        elif isinstance(node, nodes.Template):
            parts.append(_template(node, site, titles))
        elif isinstance(node, nodes.HTMLEntity):
            character = node.normalize()
            if character in "'\u200b":  # these stand in the way of markup until it is gone
                parts.append(character.replace("'", "\x04"))
            else:
                parts.append(_UNPRINTED.sub("", character))
        elif isinstance(node, nodes.ExternalLink):
            label = node.title if node.brackets else node.url
            parts.append(_words(label, site, titles) if label else "")
        elif isinstance(node, nodes.Tag) and (name := str(node.tag).lower()) != "table":
            inside = _words(node.contents, site, titles) if node.contents else ""
            parts.append(f"\n{inside}\n" if name in _LINE_TAGS else inside)
    return "".join(parts)


def _link(link: nodes.Wikilink, site: Site, titles: list[str]) -> str:
    target = str(link.title).strip()
    prefix, colon, _ = target.partition(":")
    if colon and (
        prefix.strip().lower() in site.hidden
        or (link.text is None and _INTERLANGUAGE.fullmatch(prefix))
    ):
        return ""
    shown = _MARKS.sub("", _words(link.text or link.title, site, titles))
    anchor = shown.strip() if link.text else shown.strip().lstrip(":")
    titles.append(normal_title(target))
    before, after = " " * shown.startswith(" "), " " * shown.endswith(" ")
    return f"{before}{_OPEN}{len(titles) - 1}{_NUMBERED}{anchor}{_CLOSE}{after}"


def _template(template: nodes.Template, site: Site, titles: list[str]) -> str:
    written = str(template.name)
    show = printer(template_name(written))
    if show is None:
        return ""
    arguments = {
        str(parameter.name).strip(): _words(parameter.value, site, titles).strip()
        for parameter in template.params
    }
    if ":" in written and not written.lower().lstrip().startswith("template:"):
        arguments["1"] = _words(template.name, site, titles).partition(":")[2].strip()
    return show(arguments)


def _without_emphasis(text: str) -> str:
    """Remove bold and italics, keeping the apostrophe in `''Name'''s` as MediaWiki does."""
    runs = [len(run) for run in _QUOTES.findall(text)] if "''" in text else []
    if not runs:
        return text
    italics = sum(run == 2 or run >= 5 for run in runs)
    if italics % 2 and sum(run >= 3 for run in runs) % 2:
        text = re.sub(r"(?<=[^\s'])'''(?=[a-z\s])", "\x04", text, count=1)
    return _QUOTES.sub(lambda run: "'" * (len(run[0]) == 4), text)
