"""Split text into sentences and tokens, keeping offsets."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sentencex import get_sentence_boundaries

from woe.text.records import Span

MAX_SENTENCE = 2000
"""In characters. A longer sentence is read in pieces, so that time grows linearly."""

_PARAGRAPH = re.compile(r"\S[^\n\f\u2029]*(?:\n[^\S\n]*\S[^\n\f\u2029]*)*")
_LINE = re.compile(r"\S[^\n]*")
_OPEN_END = re.compile(
    r"(?:[,&-]|\b(?:a|an|and|as|at|by|for|from|in|is|of|on|or|the|to|was|with))\s*$"
)
_BULLET = re.compile(r"[-*•]\s")
# sentencex never splits inside quotation marks, so it is shown a copy without them. A stop that
# ends a quotation but not the sentence is hidden too.
_HIDDEN = re.compile(r"""[.?!](?=["”’']\s+[a-z(])|["“”‘’'`\r\n\t\xa0]""")
# It also takes the unit in "rises to 900 m. Snow" for an initial, so it is shown a digit.
_UNIT = re.compile(r" [mgl](?<=\d [mgl])(\. [A-Z])")

_LETTER = r"[\w\u0300-\u036f\xad]"
# The treebanks have too few for a parser to learn that they are no part of a name.
_EMOJI = r"\u2600-\u266c\u2670-\u27bf\u2b50\ufe0f\U0001f000-\U0001faff"
_PREFIX = (
    "anti|co|counter|de|e|ex|inter|mid|mis|multi|neo|non|over|post|pre|pro|re|semi|sub|un|vice"
)
_CLITIC = rf"(?i:['’](?:s|re|ve|ll|d|m))(?!{_LETTER})"
_TOKEN = re.compile(
    rf"""
      (?!(?i:cannot))[^\W\d]+(?=[\s,]|$)            # most words; the rest of the pattern is slower
    | (?:https?://|www\.)[^\s<>"]*[\w/]
    | \w[\w.+-]{{0,63}}@\w[\w-]*(?:\.\w+)+
    | (?:[^\W\d]\.){{2,}}(?!\w)                     # U.S.
    | [^\W\d]+(?=[nN]['’][tT]\b) | [nN]['’][tT]\b | (?i:can(?=not\b)) | {_CLITIC}
    | (?:US|A|C|HK|NZ)\$
    | (?<![^\s(\[$£€+−-])\.\d+
    | [A-Z]?\d+(?:(?:[.,:/]|\\/)\d+)+[^\W\d]*
    | (?i:(?:{_PREFIX})-(?=\w))? \w{_LETTER}*
      (?: (?:&|\.(?=[a-z])|(?!{_CLITIC})['’]) {_LETTER}+ )*    # AT&T, example.org, O'Brien
      (?: (?<=[^\W\d])\.(?=,|\s+(?:'s|[^\s"'”’)\]])) )?    # an abbreviation's stop, mid-sentence
    | -[LR][RSC]B- | \.{{2,}} | -{{2,}} | `` | '' | [!?]+
    | [^\s\ufeff\u200b-\u200f{_EMOJI}]
    """,
    re.VERBOSE,
)


def tokenise(sentence: str) -> list[Span]:
    """Return the spans of one sentence's tokens, cut as the UD treebanks cut them. Emoji are none.

    >>> text = "Dr. O'Brien can't pay $4.2m."
    >>> [text[start:end] for start, end in tokenise(text)]
    ['Dr.', "O'Brien", 'ca', "n't", 'pay', '$', '4.2m', '.']
    """
    return [match.span() for match in _TOKEN.finditer(sentence)]


def split_sentences(text: str) -> Iterator[Span]:
    """Yield the span of each sentence, perhaps with white space around it."""
    for start, end in _blocks(text):
        block = text[start:end]
        previous = 0
        shown = _UNIT.sub(r" 0\1", _HIDDEN.sub(" ", block))
        for found in get_sentence_boundaries("en", shown)[1:]:
            cut = found["start_index"]
            while cut > previous and block[cut - 1] in "\"“‘'`" and _opens(block, cut - 1):
                cut -= 1
            yield start + previous, start + cut
            previous = cut
        yield start + previous, end


def bounded(text: str, span: Span) -> Iterator[Span]:
    """Yield the span without outer white space, in pieces of at most `MAX_SENTENCE`."""
    start, end = span
    while start < end:
        cut = end
        if end - start > MAX_SENTENCE:
            limit = start + MAX_SENTENCE
            places = (text.rfind(mark, limit - MAX_SENTENCE // 2, limit) for mark in "\n;, ")
            cut = next((place + 1 for place in places if place >= 0), limit)
        piece = text[start:cut]
        if stripped := piece.strip():
            first = start + piece.index(stripped[0])
            yield first, first + len(stripped)
        start = cut


def _opens(block: str, quote: int) -> bool:
    """Tell whether the quotation mark at this offset opens the text that follows it."""
    return block[max(quote - 3, 0) : quote].rstrip("\"“‘'`")[-1:].isspace()


def _blocks(text: str) -> Iterator[Span]:
    """Yield paragraphs, cut again after each line that was ended on purpose, not by wrapping."""
    for paragraph in _PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        lines = list(_LINE.finditer(text, start, end))
        width = max(len(line[0].rstrip()) for line in lines)
        for line, following in pairwise(lines):
            written, word = line[0].rstrip(), following[0].split(None, 1)[0]
            word_would_fit = len(written) + len(word) < 0.7 * width
            if _BULLET.match(following[0]) or (
                word_would_fit and not word[0].islower() and not _OPEN_END.search(written[-8:])
            ):
                yield start, line.end()
                start = following.start()
        yield start, end
