"""SSK: a support vector machine with the relation kernel."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from woe.extractors.crf import Floats
from woe.extractors.features import Ints
from woe.relations.kernel import Matrix, Sequences, gram, self_kernels
from woe.relations.layout import Layout, code
from woe.relations.pairs import Pair
from woe.storage.manifest import FolderFormat
from woe.text.errors import MissingExtraError

CONTEXT, MAX_BETWEEN = 3, 16
COST, SHARPNESS = 4.0, 3.0
_FILE = "ssk.npz"


@dataclass(frozen=True)
class Ssk:
    """The support vectors as `windows[vector, place, feature]`, and their weights."""

    windows: Ints
    weights: Floats
    bias: Floats

    @classmethod
    def train(cls, pairs: Sequence[Pair], holds: Ints, doubt: float = 0) -> Self:
        """With `doubt`, a positive example costs less to get wrong, as one from a bag should."""
        try:
            from sklearn.svm import SVC
        except ImportError as error:
            raise MissingExtraError("The method ssk", "ssk") from error
        windows = _windows(pairs)
        machine = SVC(C=COST, kernel="precomputed", class_weight={1: 1 - doubt})
        machine.fit(relation_kernel(windows), holds)
        return cls(windows[machine.support_], machine.dual_coef_[0], machine.intercept_)

    def confidences(self, pairs: Sequence[Pair]) -> Floats:
        margins = relation_kernel(_windows(pairs), self.windows) @ self.weights + self.bias
        chances: Floats = 1 / (1 + np.exp(-SHARPNESS * margins))
        return chances

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / _FILE, **vars(self))

    @classmethod
    def load(cls, folder: Path, kind: FolderFormat) -> Self:
        with kind.arrays(folder, _FILE) as stored:
            weights = stored["weights"].astype(float)
            windows = stored["windows"].reshape(len(weights), MAX_BETWEEN + 2 * CONTEXT + 2, 3)
            return cls(windows, weights, stored["bias"].astype(float).reshape(1))


def relation_kernel(some: Ints, others: Ints | None = None) -> Matrix:
    """Sum the patterns before and between, only between, and between and after; then normalise."""
    rows, columns = _anchored(some), _anchored(some if others is None else others)
    total = gram(rows[0], None if others is None else columns[0])
    total += gram(rows[1], None if others is None else columns[1])
    total /= np.sqrt(self_kernels(rows[0]) + self_kernels(rows[1]))[:, None]
    total /= np.sqrt(self_kernels(columns[0]) + self_kernels(columns[1]))
    return total


def _anchored(windows: Ints) -> tuple[Sequences, Sequences]:
    """A pattern runs from the words before to the later argument, or on from the earlier one."""
    places = np.arange(windows.shape[1])
    later = windows.any(2).sum(1, keepdims=True) - CONTEXT - 1
    before = np.broadcast_to(places < CONTEXT, windows.shape[:2])
    fore = Sequences(windows * (places <= later)[..., None], before, places == later)
    first = np.broadcast_to(places == CONTEXT, windows.shape[:2])
    return fore, Sequences(*(part[:, CONTEXT:] for part in (windows, first, places >= later)))


def _windows(pairs: Sequence[Pair]) -> Ints:
    """Each unit is its word, tag and class. An argument is its role and its kind instead."""
    layout = Layout(pairs)
    units = np.stack([layout.words, layout.tags, layout.units.kind], 1) + 1
    windows = np.zeros((len(pairs), MAX_BETWEEN + 2 * CONTEXT + 2, 3), np.int64)
    for window, pair, left, right, backward in zip(
        windows, pairs, layout.left, layout.right, layout.backward, strict=True
    ):
        places = list(range(left - CONTEXT, right + CONTEXT + 1))
        half = CONTEXT + 1 + MAX_BETWEEN // 2
        places[half : max(half, len(places) - half)] = []  # the middle of a long gap says least
        window[: len(places)] = units[places]
        for place, role in ((CONTEXT, backward), (len(places) - CONTEXT - 1, 1 - backward)):
            marks = (f"{role} {place == CONTEXT}", f"{role} {place == CONTEXT} {pair.kinds[role]}")
            window[place] = [code(marks[0]) + 1, code(marks[1]) + 1, 0]
    return windows
