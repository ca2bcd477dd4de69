"""Turn wikitext into the words that a reader sees, remembering where the links were."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from woe.wikipedia.dump import Site
from woe.wikipedia.markup import APOSTROPHE, CLOSE, LINE_TAGS, MARKS, NUMBERED, OPEN, Reader
from woe.wikipedia.outline import outline
from woe.wikipedia.templates import UNKNOWN

_ANCHOR = re.compile(f"{OPEN}([0-9]+){NUMBERED}([^{OPEN}{CLOSE}]*){CLOSE}")
_TRAIL = re.compile(f"{CLOSE}([a-z]+)")
_HAS_MARKUP = re.compile(r"[\[{<&]")
_QUOTES = re.compile("'{2,}")
_INLINE_TAGS = (
    "ref|span|font|small|big|su[bp]|[biups]|em|strong|cite|code|noinclude|onlyinclude|ul|ol"
)

_TIDYING = [
    # A substring that must be there, which saves running the pattern; the pattern; its stand-in.
    ("&apos;", "&apos;", "'"),
    ("<", rf"(?i)</?(?:{'|'.join(LINE_TAGS)})\b[^<>]{{0,300}}>", "\n"),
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


def render(wikitext: str, site: Site) -> Prose:
    """Return the prose of a paragraph."""
    reader = Reader(site)
    return tidy(reader.read(wikitext) if _HAS_MARKUP.search(wikitext) else wikitext, reader.titles)


def tidy(marked: str, titles: list[str]) -> Prose:
    """Return the prose of what a `Reader` has read."""
    if marked.isalnum():
        return Prose(marked, [])
    if CLOSE in marked:
        marked = _TRAIL.sub(lambda trail: trail[1] + CLOSE, marked)
    marked = _without_emphasis(marked).replace(APOSTROPHE, "'").replace("\u200b", "")
    marked = marked.replace("\xa0", " ").replace("\t", " ").replace("\u2009", " ")
    for sign, pattern, stand_in in _TIDY:
        if sign in marked:
            marked = pattern.sub(stand_in, marked)
    pieces = _ANCHOR.split(marked.lstrip(" \n*#:;,").rstrip())
    if any(mark in "".join(pieces[::3]) for mark in (OPEN, NUMBERED, CLOSE)):  # a link was cut
        pieces[::3] = [MARKS.sub("", piece) for piece in pieces[::3]]
    text, links = pieces[0], []
    for number, anchor, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        if anchor:
            links.append(Link(len(text), len(text) + len(anchor), titles[int(number)]))
        text += anchor + after
    return Prose(text, links)


def _without_emphasis(text: str) -> str:
    """Remove bold and italics, keeping the apostrophe in `''Name'''s` as MediaWiki does."""
    runs = [len(run) for run in _QUOTES.findall(text)] if "''" in text else []
    if not runs:
        return text
    italics = sum(run == 2 or run >= 5 for run in runs)
    if italics % 2 and sum(run >= 3 for run in runs) % 2:
        text = re.sub(r"(?<=[^\s'])'''(?=[a-z\s])", APOSTROPHE, text, count=1)
    return _QUOTES.sub(lambda run: "'" * (len(run[0]) == 4), text)
