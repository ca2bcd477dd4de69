"""The subsequence kernel of Bunescu and Mooney (2005), for many pairs of sequences at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from woe.extractors.features import Ints

DECAY = 0.75
MAX_LENGTH = 4
CELLS_AT_ONCE = 200_000

Matrix = NDArray[np.float32]


class Sequences(NamedTuple):
    """`tokens[sequence, place, feature]`, padded with 0, and where patterns may start and end."""

    tokens: Ints
    starts: NDArray[Any]
    ends: NDArray[Any]

    def take(self, chosen: Any) -> "Sequences":
        """Return some of the sequences, without the padding that none of them needs."""
        tokens = self.tokens[chosen]
        width = max(int(tokens.any(2).sum(1).max(initial=0)), 1)
        return Sequences(
            *(part[:, :width] for part in (tokens, self.starts[chosen], self.ends[chosen]))
        )


def gram(some: Sequences, others: Sequences | None = None) -> Matrix:
    """Return the kernel of each sequence with each other one; without `others`, with each."""
    rows, columns = _blocks(some), _blocks(others or some)
    result = np.zeros((len(some.tokens), len((others or some).tokens)), np.float32)
    for number, (above, block) in enumerate(rows):
        for beside, other in columns if others else columns[number:]:
            values = _kernel(block, other)
            result[np.ix_(above, beside)] = values
            if not others:
                result[np.ix_(beside, above)] = values.T
    return result


def self_kernels(sequences: Sequences) -> Matrix:
    """Return each sequence's kernel with itself."""
    result = np.zeros(len(sequences.tokens), np.float32)
    for chosen, block in _blocks(sequences):
        result[chosen] = _kernel(block, block).diagonal()
    return result


def _blocks(sequences: Sequences) -> list[tuple[Ints, Sequences]]:
    """Group sequences of like length, so that little is padding and a block fits the cache."""
    lengths = sequences.tokens.any(2).sum(1)
    order, blocks, start = np.argsort(-lengths, kind="stable"), [], 0
    while start < len(order):
        size = max(int(CELLS_AT_ONCE**0.5) // max(int(lengths[order[start]]), 1), 1)
        blocks.append((order[start : start + size], sequences.take(order[start : start + size])))
        start += size
    return blocks


def _kernel(one: Sequences, other: Sequences) -> Matrix:
    """The recursion over both sequences' places is two products with a matrix of decays."""
    (count, width, features), (others, breadth, _) = one.tokens.shape, other.tokens.shape
    rows = one.tokens.transpose(1, 0, 2).reshape(-1, features)
    columns = np.where(other.tokens, other.tokens, -1).reshape(-1, features)
    shared = np.zeros((len(rows), len(columns)), np.uint8)
    for feature in range(features):
        shared += rows[:, feature, None] == np.ascontiguousarray(columns[:, feature])
    common = shared * np.float32(DECAY**2)

    def within(values: Matrix, own: NDArray[Any], theirs: NDArray[Any]) -> Matrix:
        masked: Matrix = values * own.T.reshape(-1, 1) * theirs.reshape(1, -1)
        return masked

    level = total = within(common, one.starts, other.starts)
    for _ in range(MAX_LENGTH - 1):
        gaps = (_decays(width) @ level.reshape(width, -1)).reshape(-1, breadth) @ _decays(breadth).T
        level = gaps.reshape(common.shape) * common
        total = total + level
    ended = within(total, one.ends, other.ends).reshape(width, -1).sum(0)
    summed: Matrix = (ended.reshape(-1, breadth) @ np.ones(breadth, np.float32)).reshape(
        count, others
    )
    return summed


def _decays(size: int) -> Matrix:
    """Return `[later, earlier]`: the decay over the places that lie between the two."""
    between = np.subtract.outer(np.arange(size), np.arange(size)) - 1
    return np.where(between >= 0, DECAY ** between.clip(0), 0).astype(np.float32)
