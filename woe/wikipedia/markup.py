"""Read wikitext with mwparserfromhell, and keep the words that each construct shows.

Its tokens are used directly, because building its tree of nodes takes six times as long.
"""

import html
import re
from collections.abc import Callable, Iterator
from typing import Any

from mwparserfromhell import parser
from mwparserfromhell.parser import tokens
from mwparserfromhell.parser.tokenizer import Tokenizer

from woe.wikipedia.dump import Site
from woe.wikipedia.outline import BrokenMarkupError, is_infobox
from woe.wikipedia.templates import printer, template_name
from woe.wikipedia.titles import normal_title

# Until the text is tidied, a link's anchor stands between these marks, after its number.
OPEN, NUMBERED, CLOSE = "\x01", "\x02", "\x03"
MARKS = re.compile("\x01[0-9]*\x02?|[\x02\x03]")
APOSTROPHE = "\x04"
"""Stands for an apostrophe that is no part of bold or italic markup."""
LINE_TAGS = frozenset({"br", "p", "li", "dd", "dt", "div", "hr", "blockquote", "center", "tr"})

Parts = list[tuple[Any, str]]
"""The pieces of one construct: each token that opens or divides it, with the words after it."""

_TOKENIZER: Any = getattr(parser, "CTokenizer", None) or Tokenizer
_UNPRINTED = re.compile("[\x00-\x08\x0b-\x1f\xad\u200e\u200f\ufeff\ufffd]")
_INTERLANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]{2,9}){0,2}|simple")
_CLOSING = {
    tokens.WikilinkClose,
    tokens.TemplateClose,
    tokens.HTMLEntityEnd,
    tokens.ExternalLinkClose,
    tokens.TagCloseClose,
    tokens.TagCloseSelfclose,
    tokens.ArgumentClose,
    tokens.HeadingEnd,
    tokens.CommentEnd,
}


class Reader:
    """Gathers the targets of the links that it meets, and each infobox's name and arguments."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.titles: list[str] = []
        self.infoboxes: list[tuple[str, dict[str, str]]] = []

    def read(self, wikitext: str) -> str:
        """Return the words, with links marked. Quotes stay text: one left open can hide much."""
        tokenizer = _TOKENIZER()
        try:
            return self._parts(None, iter(tokenizer.tokenize(wikitext, 0, True)))[0][1]
        except (RecursionError, parser.ParserError) as error:
            raise BrokenMarkupError("markup that cannot be parsed") from error

    def _parts(self, opening: Any, stream: Iterator[Any]) -> Parts:
        """Read up to the end of the construct that has just been opened."""
        parts: Parts = []
        words = ""
        for token in stream:
            kind = type(token)
            if kind is tokens.Text:
                words += token["text"]
            elif kind in _CLOSING:
                break
            elif show := _CONSTRUCTS.get(kind):
                words += show(self, self._parts(token, stream))
            else:
                parts.append((opening, words))
                opening, words = token, ""
        parts.append((opening, words))
        return parts

    def _link(self, parts: Parts) -> str:
        target, shown = parts[0][1].replace(APOSTROPHE, "'").strip(), parts[-1][1]
        prefix, colon, _ = target.partition(":")
        is_piped = len(parts) > 1
        if colon and (
            prefix.strip().lower() in self._site.hidden
            or (not is_piped and _INTERLANGUAGE.fullmatch(prefix))
        ):
            return ""
        shown = MARKS.sub("", shown) if OPEN in shown else shown
        anchor = shown.strip() if is_piped else shown.strip().lstrip(":")
        self.titles.append(normal_title(target))
        before, after = " " * shown.startswith(" "), " " * shown.endswith(" ")
        return f"{before}{OPEN}{len(self.titles) - 1}{NUMBERED}{anchor}{CLOSE}{after}"

    def _template(self, parts: Parts) -> str:
        written = parts[0][1]
        name = template_name(written)
        show = printer(name)
        if show is None and not is_infobox(name):
            return ""
        arguments, position = {}, 0
        for number, (token, words) in enumerate(parts[1:], 1):
            if type(token) is tokens.TemplateParamEquals:
                arguments[parts[number - 1][1].strip()] = words.strip()
            elif number + 1 == len(parts) or type(parts[number + 1][0]) is type(token):
                position += 1
                arguments[str(position)] = words.strip()
        if show is None:
            self.infoboxes.append((name, arguments))
            return ""
        if ":" in written and not written.lower().lstrip().startswith("template:"):
            arguments["1"] = written.partition(":")[2].strip()
        return show(arguments)

    def _entity(self, parts: Parts) -> str:
        written = "#" * (len(parts) > 1) + "x" * (len(parts) > 2) + parts[-1][1]
        return _UNPRINTED.sub("", html.unescape(f"&{written};")).replace("'", APOSTROPHE)

    def _external_link(self, parts: Parts) -> str:
        return parts[-1][1] if len(parts) > 1 or not parts[0][0].brackets else ""

    def _tag(self, parts: Parts) -> str:
        name = parts[0][1].lower()
        inside = "".join(words for token, words in parts if type(token) is tokens.TagCloseOpen)
        return "" if name == "table" else f"\n{inside}\n" if name in LINE_TAGS else inside

    def _nothing(self, parts: Parts) -> str:
        return ""


_CONSTRUCTS: dict[type, Callable[[Reader, Parts], str]] = {
    tokens.WikilinkOpen: Reader._link,
    tokens.TemplateOpen: Reader._template,
    tokens.HTMLEntityStart: Reader._entity,
    tokens.ExternalLinkOpen: Reader._external_link,
    tokens.TagOpenOpen: Reader._tag,
    tokens.ArgumentOpen: Reader._nothing,
    tokens.HeadingStart: Reader._nothing,
    tokens.CommentStart: Reader._nothing,
}
