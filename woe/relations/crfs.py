"""R1-CRF, the lexicalised CRF for one relation, and H-CRF, which is stacked on it and O-CRF."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from woe.extractors.crf import Chains, Floats, Weights, train_crf
from woe.extractors.features import MAX_BETWEEN, Ints, hashed
from woe.extractors.model import model_folder
from woe.extractors.shallow import BEGIN, INSIDE, OUTSIDE, label_chances
from woe.relations.layout import Layout
from woe.relations.pairs import Pair
from woe.storage.manifest import FolderFormat

FOLDS = 4
PENALTIES = (0.02, 1.0)


class Rows:
    """A chain for each pair, from its earlier to its later argument, with both included.

    In a pair that holds, a unit on the path between the two is B-REL and any other I-REL. All
    units of other pairs are O. So the chance that the first is not O is the pair's confidence.
    """

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.layout = layout = Layout(pairs)
        self.chains = Chains(layout.right - layout.left + 1)
        self.pair, self.step = self.chains.chain, self.chains.step
        self.unit = layout.left[self.pair] + self.step
        self._of_pair, paths = layout.whole_pair_features()
        rows = zip(self.pair.tolist(), self.unit.tolist(), strict=True)
        self.on_path = np.array(
            [layout.heads[unit] in paths[pair] for pair, unit in rows], np.int64
        )

    def lexical_features(self) -> Ints:
        """Return `[feature, row]`: the open extractors' features of a pair, and the words."""
        layout, pair, unit = self.layout, self.pair, self.unit
        word, way = layout.words, layout.backward[pair]
        is_inner = (self.step > 0) & (unit < layout.right[pair])
        words = hashed(
            200,
            (word[unit], way, is_inner),
            (word[unit], is_inner),
            (word[unit], self.on_path, way),
            (word[unit], word[unit + 1], way),
            (word[unit - 1], layout.tags[unit], self.step == 0),
        )
        shared = layout.units.pair_features(layout.left, layout.right, pair, unit)[[0, 1, 7]]
        shared = hashed(300, *((row, way) for row in shared))
        return np.concatenate([words, shared, np.where(self.step == 0, self._of_pair[:, pair], 0)])

    def chances(self, weights: Weights, features: Ints) -> Floats:
        """Return `[row, (on the path, not O)]`."""
        groups = [(BEGIN,), (BEGIN, INSIDE)]
        return weights.marginals(weights.scores(features), self.chains, groups)

    def confidences(self, weights: Weights, features: Ints) -> Floats:
        first = self.step == 0
        found = np.zeros(first.sum())
        found[self.pair[first]] = self.chances(weights, features)[first, 1]
        return found

    def train(self, features: Ints, holds: Ints, chosen: Ints | None = None) -> Weights:
        order = np.lexsort((self.step, self.pair))
        labels = np.array([OUTSIDE, INSIDE, BEGIN])[holds[self.pair] * (1 + self.on_path)]
        chains = np.split(order, np.bincount(self.pair).cumsum()[:-1])
        kept = chains if chosen is None else [chains[number] for number in chosen]
        examples = (([row[row > 0] for row in features[:, r].T], labels[r].tolist()) for r in kept)
        return train_crf(examples, 1, penalties=PENALTIES)


@dataclass(frozen=True)
class R1Crf:
    weights: Weights

    @classmethod
    def train(cls, pairs: Sequence[Pair], holds: Ints, doubt: float = 0) -> Self:
        rows = Rows(pairs)
        return cls(rows.train(rows.lexical_features(), holds))

    def confidences(self, pairs: Sequence[Pair]) -> Floats:
        rows = Rows(pairs)
        return rows.confidences(self.weights, rows.lexical_features())

    def save(self, folder: Path) -> None:
        self.weights.save(folder / "r1-crf.npz")

    @classmethod
    def load(cls, folder: Path, kind: FolderFormat) -> Self:
        return cls(Weights.load(folder, "r1-crf.npz", kind))


@dataclass(frozen=True)
class HCrf:
    """Its features are the other two's chances, each unit's word and tag, and their agreement."""

    r1_crf: Weights
    o_crf: Weights
    h_crf: Weights

    @classmethod
    def train(cls, pairs: Sequence[Pair], holds: Ints, doubt: float = 0) -> Self:
        rows, o_crf = Rows(pairs), Weights.load(model_folder(None), "o-crf.npz")
        lexical = rows.lexical_features()
        texts = {text: n for n, text in enumerate(dict.fromkeys(p.sentence.text for p in pairs))}
        fold = np.array([texts[pair.sentence.text] % FOLDS for pair in pairs])
        unseen = np.zeros((len(rows.pair), 2))
        for held in np.unique(fold):
            rest = np.flatnonzero((fold != held) | (len(texts) == 1))
            own = fold[rows.pair] == held
            unseen[own] = rows.chances(rows.train(lexical, holds, rest), lexical)[own]
        return cls(
            rows.train(lexical, holds), o_crf, rows.train(_stacked(rows, unseen, o_crf), holds)
        )

    def confidences(self, pairs: Sequence[Pair]) -> Floats:
        rows = Rows(pairs)
        chances = rows.chances(self.r1_crf, rows.lexical_features())
        return rows.confidences(self.h_crf, _stacked(rows, chances, self.o_crf))

    def save(self, folder: Path) -> None:
        for name, weights in vars(self).items():
            weights.save(folder / f"{name.replace('_', '-')}.npz")

    @classmethod
    def load(cls, folder: Path, kind: FolderFormat) -> Self:
        return cls(*(Weights.load(folder, f"{name}-crf.npz", kind) for name in ("r1", "o", "h")))


def _stacked(rows: Rows, lexical: Floats, o_crf: Weights) -> Ints:
    layout, pair, step = rows.layout, rows.pair, rows.step
    apart = layout.right - layout.left
    near = np.flatnonzero((apart > 1) & (apart <= MAX_BETWEEN + 1))
    table = np.zeros((len(apart), apart.max() + 1))
    if len(near):
        found = label_chances(o_crf, layout.units, layout.left[near], layout.right[near])[0]
        table[near, 1 : found.shape[1] + 1] = found
    is_open, is_lexical = table[pair, step] > 0.3, lexical[:, 0] > 0.3
    agreed, either = (
        np.bincount(pair, side) for side in (is_open & is_lexical, is_open | is_lexical)
    )
    likeness = np.ceil(4 * agreed / np.maximum(either, 1)).astype(np.int64)[pair]
    first, word, silent = step == 0, layout.words[rows.unit], (table.max(1) < 0.3)[pair]
    odds = np.log(lexical[:, 1].clip(1e-5) / (1 - lexical[:, 1]).clip(1e-5))
    # Steps that add up, so that the stacked model can follow the base model's order.
    ladder = [((odds > rung) * first.astype(np.int64), first) for rung in np.arange(-6, 6.1, 0.5)]
    return hashed(
        400,
        *ladder,
        (np.ceil(4 * lexical[:, 0]).astype(np.int64),),
        (np.ceil(4 * table[pair, step]).astype(np.int64), layout.backward[pair]),
        (likeness, first),
        (silent.astype(np.int64), odds > 0, first),
        (word, is_open),
        (layout.tags[rows.unit], is_open),
    )
