"""The shallow features that woe-pos, o-crf and o-nb share. No open-class word is among them.

A sentence is read as a row of units: each noun phrase is one unit, and so is each other token.
Features are hashed to integers, and are computed for a whole batch of sentences at once.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woe.text.records import Sentence

Ints = NDArray[np.int64]

BUCKET_BITS = 17
WINDOW = 6
MAX_BETWEEN = 14
"""How many units may stand between the two entities of a pair."""

_CLOSED_TAGS = frozenset("IN TO MD CC DT RP WDT WP WP$ WRB EX POS , : . `` '' -LRB- -RRB-".split())
_CLOSED_WORDS = frozenset(
    "be am is are was were been being have has had having do does did not n't never also".split()
)
_SHAPES = [re.compile(shape) for shape in (r"[A-Z]+$", r"[A-Z]", r".*\d", r"\W+$", "")]
# Coarse classes, which are counted between the entities.
OTHER, PHRASE, VERB, COMMA, CONJUNCTION, OPENER, HELPER, PREPOSITION = range(8)
_CLASSES = {"NP": PHRASE, ",": COMMA, ":": COMMA, "CC": CONJUNCTION, "IN": PREPOSITION}
_CLASSES |= dict.fromkeys(("MD", "TO", "RP"), HELPER)
_CLASSES |= dict.fromkeys(("WDT", "WP", "WP$", "WRB"), OPENER)
_SUBORDINATORS = frozenset("that because if although though while whether unless".split())
_MIXERS = np.random.RandomState(1).randint(2**62, size=8, dtype=np.int64) * 2 + 1


@lru_cache(50_000)
def _code(word: str, tag: str) -> int:
    """Pack a token's closed-class word (or else its tag), its tag, its shape and its class."""
    lower = word.lower()
    symbol = lower if tag in _CLOSED_TAGS or lower in _CLOSED_WORDS else tag
    shape = next(number for number, pattern in enumerate(_SHAPES) if pattern.match(word))
    kind = VERB if tag.startswith("VB") else _CLASSES.get(tag, OTHER)
    if tag == "IN" and lower in _SUBORDINATORS:
        kind = OPENER
    elif lower in ("not", "n't", "n’t", "never"):
        kind = HELPER
    return (
        zlib.crc32(symbol.encode()) << 24
        | zlib.crc32(tag.encode()) % 65536 << 8
        | shape << 4
        | kind
    )


class Units:
    """The units of some sentences, in one row with padding between the sentences.

    For each unit, `sentence` is its sentence's number, `start` and `end` are its tokens there,
    and `kind` is its class.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        padding = [_code("", "")] * WINDOW
        codes, offsets = padding.copy(), []
        phrases: list[int] = []
        for sentence in sentences:
            offset, tags = len(codes), sentence.tags
            offsets.append(offset)
            codes += map(_code, sentence.words, tags)
            codes += padding
            for start, end, head in sentence.chunks:
                if tags[head][0] != "W":  # "who" and "which" link clauses; they name nothing
                    phrases += (offset + start, offset + end)
        tokens = np.array(codes, np.int64)
        starts, ends = np.array(phrases, np.int64).reshape(-1, 2).T
        tokens[starts] = _code("", "NP")
        depth = np.zeros(len(tokens) + 1, np.int64)
        depth[starts + 1] += 1
        depth[ends] -= 1
        first = np.flatnonzero(depth.cumsum()[:-1] == 0)
        self.sentence = np.maximum(np.searchsorted(offsets, first, "right") - 1, 0)
        self.start = first - np.array(offsets or [0])[self.sentence]
        self.end = self.start + np.diff(first, append=len(tokens))
        units = tokens[first]
        self._word, self._tag = units >> 24, units >> 8 & 65535
        self._shape, self.kind = units >> 4 & 15, units & 15
        self._before = np.zeros((PREPOSITION + 1, len(units) + 1), np.int64)
        np.cumsum(self.kind == np.arange(PREPOSITION + 1)[:, None], 1, out=self._before[:, 1:])
        self._opening = np.searchsorted(first, offsets or [0])

    def count(self, kind: int, start: Ints, end: Ints) -> Ints:
        """Return how many units of a class lie from `start` up to `end`."""
        found: Ints = self._before[kind][end] - self._before[kind][start]
        return found

    def pairs(self) -> tuple[Ints, Ints]:
        """Return the pairs of noun phrases that are near enough, with a verb between them."""
        phrases = np.flatnonzero(self.kind == PHRASE)
        later = np.arange(len(phrases))[:, None] + np.arange(1, MAX_BETWEEN + 1)
        exists = later < len(phrases)
        left, right = phrases[exists.nonzero()[0]], phrases[later[exists]]
        keep = (self.sentence[left] == self.sentence[right]) & (right - left <= MAX_BETWEEN + 1)
        keep &= self.count(VERB, left, right) > 0
        return left[keep], right[keep]

    def unit_features(self) -> Ints:
        """Return `[feature, unit]`: what stands in the window around each unit."""
        size = len(self.kind)
        words, tags = (np.pad(column, WINDOW, "edge") for column in (self._word, self._tag))
        word, tag = (
            {o: padded[WINDOW + o : WINDOW + o + size] for o in range(-WINDOW, WINDOW + 1)}
            for padded in (words, tags)
        )
        return hashed(
            0,
            *((word[o] if abs(o) <= 2 else tag[o],) for o in word),
            (tag[0], self._shape),
            *((word[o], word[o + 1]) for o in (-2, -1, 0, 1)),
            *((tag[o], tag[o + 1], tag[o + 2]) for o in (-2, -1, 0)),
        )

    def pair_features(self, left: Ints, right: Ints, pair: Ints, unit: Ints) -> Ints:
        """Return `[feature, row]` for rows that each name a pair and a unit between its ends."""
        word, tag = self._word, self._tag
        first, last, own = left[pair], right[pair], tag[unit]
        verbs, phrases, commas, conjunctions, openers = (
            [
                np.minimum(self.count(kind, a, b), 2)
                for a, b in ((first + 1, unit), (unit + 1, last))
            ]
            for kind in (VERB, PHRASE, COMMA, CONJUNCTION, OPENER)
        )
        verb_earlier = self.count(VERB, self._opening[self.sentence[left]], left) > 0
        before_first = (word[left - 1] * 2 + verb_earlier)[pair]
        before_last = word[right - 1][pair]
        since, until = (
            verbs[side] + 3 * phrases[side] + 9 * conjunctions[side] + 27 * openers[side]
            for side in (0, 1)
        )
        return hashed(
            100,
            (word[unit], np.minimum(unit - first, WINDOW)),
            (word[unit], np.minimum(last - unit, WINDOW)),
            (own, since, commas[0]),
            (own, until, commas[1]),
            (own, before_first),
            (own, word[left + 1][pair], np.minimum(unit - first, 3)),
            (own, before_last, verbs[1], phrases[1]),
            (own, self.kind[unit - 1], verbs[0], phrases[0], commas[0]),
            (own, tag[right + 1][pair], verbs[1]),
            (self.kind[unit], before_first, tag[left + 1][pair]),
        )


def hashed(first_number: int, *conjunctions: tuple[NDArray[Any], ...]) -> Ints:
    """Return a bucket for each conjunction of columns."""
    buckets = np.empty((len(conjunctions), len(conjunctions[0][0])), np.int64)
    for number, (row, columns) in enumerate(zip(buckets, conjunctions, strict=True)):
        np.multiply(columns[0] + (first_number + number + 1 << 40), _MIXERS[0], out=row)
        for column, mixer in zip(columns[1:], _MIXERS[1:], strict=False):
            row += column * mixer
    return buckets >> 64 - BUCKET_BITS & (1 << BUCKET_BITS) - 1
