"""Ordered pairs of arguments in parsed sentences: what every learner here classifies."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from woe.extractors.normal import normal_argument
from woe.syntax.annotator import Annotator
from woe.text.records import Chunk, Sentence, Span

MAX_APART = 12
"""How many noun phrases may stand between the two of a candidate."""


class Labelled(NamedTuple):
    """A sentence, the places of two arguments, and whether it states the relation of them."""

    text: str
    arg1: Span
    arg2: Span
    holds: bool
    types: tuple[str, str] | None = None


class Pair(NamedTuple):
    """Two noun phrases of a sentence, and their kinds. A pronoun counts as a name."""

    sentence: Sentence
    arg1: Chunk
    arg2: Chunk
    kinds: tuple[str, str]


def candidates(sentence: Sentence, kinds: Iterable[tuple[str, str]]) -> Iterator[Pair]:
    """Yield the pairs of these kinds. Call `separate_names` first."""
    wanted = set(kinds)
    own = [(n, c, kind_of(sentence, c)) for n, c in enumerate(sentence.chunks)]
    useful = [item for item in own if any(item[2] in pair for pair in wanted)]
    for start, first in enumerate(useful):
        for second in useful[start + 1 : start + MAX_APART + 2]:
            for (_, a, one), (_, b, other) in permutations((first, second)):
                if second[0] - first[0] <= MAX_APART + 1 and (one, other) in wanted:
                    yield Pair(sentence, a, b, (one, other))


def kind_of(sentence: Sentence, chunk: Chunk) -> str:
    if sentence.tags[chunk.head][0] == "W":
        return "other"
    kind = normal_argument(sentence, range(chunk.start, chunk.end))[1]
    is_capitalised = chunk.head > 0 and sentence.words[chunk.head].istitle()
    return "name" if kind == "pronoun" or (kind == "common" and is_capitalised) else kind


def separate_names(sentence: Sentence) -> Sentence:
    """Make a noun phrase of the owner in "Acme's chief", and of the name in "the Acme chief"."""
    chunks, upos = [], sentence.upos
    for start, end, head in sentence.chunks:
        ends = [
            t + 1
            for t in range(start, head)
            if upos[t] == "PROPN" and upos[t + 1] in ("PART", "NOUN")
        ]
        if ends or (sentence.tags[start] == "PRP$" and start < head):
            cut = ends[0] if ends else start + 1
            chunks.append(_chunk(sentence, start, cut))
            start = min(cut + (sentence.tags[cut] == "POS"), head)
        chunks.append(Chunk(start, end, head))
    sentence.chunks = chunks
    return sentence


def annotated(examples: Sequence[Labelled], annotator: Annotator, exact: bool) -> list[Pair | None]:
    """Parse each example. With `exact` its spans become noun phrases; else the nearest are used.

    None stands for an example whose arguments overlap or hold no word.
    """
    texts = list(dict.fromkeys(example.text for example in examples))
    parses = dict(zip(texts, map(separate_names, annotator.parse(texts)), strict=True))
    pairs: list[Pair | None] = []
    for text, arg1, arg2, _, types in examples:
        sentence = parses[text]
        one, other = (_chunk_at(sentence, span, exact) for span in (arg1, arg2))
        if not one or not other or _overlap(one, other):
            pairs.append(None)
            continue
        if not {one, other} <= set(sentence.chunks):
            rest = [c for c in sentence.chunks if not _overlap(c, one) and not _overlap(c, other)]
            sentence = replace(sentence, chunks=sorted({*rest, one, other}))
        kinds = types or (kind_of(sentence, one), kind_of(sentence, other))
        pairs.append(Pair(sentence, one, other, kinds))
    return pairs


def _chunk_at(sentence: Sentence, span: Span, exact: bool) -> Chunk | None:
    tokens = [
        t for t, (start, end) in enumerate(sentence.spans) if start < span[1] and end > span[0]
    ]
    if not tokens:
        return None
    own = _chunk(sentence, tokens[0], tokens[-1] + 1)
    holders = (chunk for chunk in sentence.chunks if chunk.start <= own.head < chunk.end)
    return own if exact else next(holders, own)


def _chunk(sentence: Sentence, start: int, end: int) -> Chunk:
    outer = [t for t in range(start, end) if not start <= sentence.heads[t] < end]
    words = [t for t in outer if sentence.deps[t] not in ("punct", "det", "case")]
    return Chunk(start, end, (words or outer)[0 if len(words) < 2 else -1])


def _overlap(one: Chunk, other: Chunk) -> bool:
    return one.start < other.end and other.start < one.end
