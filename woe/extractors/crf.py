"""The linear-chain CRF. CRFsuite trains it; its weights are then stored and applied as arrays.

Arrays score thousands of short chains in one step, where CRFsuite would take a call and a list
of strings for each. They also keep a damaged file from reaching C code, where it would crash.
"""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woe.extractors.features import BUCKET_BITS, Ints
from woe.extractors.model import MODEL
from woe.storage.manifest import FolderFormat

Floats = NDArray[np.floating[Any]]

ENTITY = "ENT"
"""The fixed label of the two entities that anchor each chain."""
ITERATIONS = 80


class Chains:
    """The rows of many chains, ordered by step, so that each step is one slice.

    Row `r` is step `step[r]` of chain `chain[r]`.
    """

    def __init__(self, lengths: Ints) -> None:
        order = np.argsort(-lengths, kind="stable")
        self.step, rank = (np.arange(lengths.max(initial=0))[:, None] < lengths[order]).nonzero()
        self.chain = order[rank]
        self.widths: list[int] = np.bincount(self.step).tolist()


@dataclass(frozen=True)
class Weights:
    """A weight for each feature bucket and label, and for each pair of neighbouring labels.

    A second-order model has labels of the form `previous|current`. A classifier has no use
    for transitions.
    """

    labels: list[str]
    features: Floats
    transitions: Floats

    def scores(self, buckets: Ints) -> Floats:
        """Return `[row, label]` for `buckets[feature, row]`."""
        total: Floats = self.features.take(buckets[0], 0)
        for row in buckets[1:]:
            total += self.features.take(row, 0)
        return total

    def marginals(self, scores: Floats, chains: Chains, groups: Sequence[Sequence[str]]) -> Floats:
        """Return `[row, group]`: the probability that a row's label is in each group."""
        emit = np.exp(scores.clip(-40, 40), dtype=np.float64)
        move = np.exp(self.transitions, dtype=np.float64)
        entity = self.labels.index(ENTITY)
        ends = np.cumsum(chains.widths).tolist()
        steps = [slice(end - width, end) for end, width in zip(ends, chains.widths, strict=True)]
        forward, backward = np.empty_like(emit), np.empty_like(emit)
        arriving = move[None, entity]
        for step, width in zip(steps, chains.widths, strict=True):
            forward[step] = arriving[:width] * emit[step]
            arriving = forward[step] @ move
        backward[:] = move[:, entity]
        for step, following in reversed(list(pairwise(steps))):
            leaving = (backward[following] * emit[following]) @ move.T
            backward[step.start : step.start + len(leaving)] = leaving
        current = [label.rpartition("|")[2] for label in self.labels]
        members = [[*(label in group for group in groups), True] for label in current]
        mass = (forward * backward) @ np.array(members, np.float64)
        shares: Floats = mass[:, :-1] / mass[:, -1:]
        return shares

    def save(self, path: Path) -> None:
        """Write the weights that are not zero, at half precision."""
        used = np.flatnonzero(self.features.any(1))
        np.savez_compressed(
            path,
            labels=np.array(self.labels),
            buckets=used.astype(np.int32),
            features=self.features[used].astype(np.float16),
            transitions=self.transitions,
        )

    @classmethod
    def load(cls, folder: Path, name: str, kind: FolderFormat = MODEL) -> "Weights":
        with kind.arrays(folder, name) as stored:
            labels = stored["labels"].tolist()
            features = np.zeros((1 << BUCKET_BITS, len(labels)), np.float32)
            features[stored["buckets"]] = stored["features"]
            return cls(labels, features, stored["transitions"].reshape(len(labels), -1))


def train_crf(
    examples: Iterable[tuple[Iterable[Ints], list[str]]],
    order: int,
    on_iteration: Callable[[int], None] = lambda _: None,
    penalties: tuple[float, float] = (0.3, 3.0),
) -> Weights:
    """Train on chains of `(buckets[row, feature], labels)`, which leave out the two entities."""
    import pycrfsuite

    class Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
        def message(self, message: str) -> None:
            if message.startswith("***** Iteration #"):
                on_iteration(int(message.split("#")[1].split()[0]))

    settings = {"c1": penalties[0], "c2": penalties[1], "max_iterations": ITERATIONS}
    trainer = Trainer("lbfgs", {**settings, "feature.possible_transitions": True})
    names = np.array([str(bucket) for bucket in range(1 << BUCKET_BITS)], object)
    count = 0
    for buckets, labels in examples:
        count += 1
        if order == 2:
            labels = [f"{a}|{b}" for a, b in zip([ENTITY, *labels], labels, strict=False)]
        trainer.append(
            [[ENTITY], *(names[row].tolist() for row in buckets), [ENTITY]],
            [ENTITY, *labels, ENTITY],
        )
    if not count:
        raise ValueError("no chains to train on")  # CRFsuite would crash later
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "model"))
        trainer.train(path)
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            learned = tagger.info()
    labels = sorted(learned.labels)
    features = np.zeros((1 << BUCKET_BITS, len(labels)), np.float32)
    transitions = np.zeros((len(labels), len(labels)), np.float32)
    for (name, label), weight in learned.state_features.items():
        if name != ENTITY:
            features[int(name), labels.index(label)] = weight
    for (label, following), weight in learned.transitions.items():
        transitions[labels.index(label), labels.index(following)] = weight
    return Weights(labels, features, transitions)
