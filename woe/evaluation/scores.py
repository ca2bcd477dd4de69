"""Precision, recall and F1 from counts by sentence, and the paired bootstrap over them."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from woe.evaluation.tuples import Row

RESAMPLES = 1000


class Counts(NamedTuple):
    """One sentence's sums: precision is `correct / extracted`, and recall `found / gold`."""

    correct: float
    extracted: float
    found: float
    gold: float


class Mistake(NamedTuple):
    """A gold tuple that was missed, or an extraction that is false."""

    kind: str
    sentence: str
    row: Row


@dataclass
class Scores:
    """A system's figures on a benchmark, and what they were computed from."""

    figures: dict[str, float]
    by_sentence: list[Counts]
    mistakes: list[Mistake]
    curve: list[tuple[float, float]] = field(default_factory=list)
    """Recall and precision at each confidence, from the highest."""


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def summed(counts: Sequence[Counts]) -> dict[str, float]:
    """Return precision, recall and F1 over the sentences together."""
    correct, extracted, found, gold = map(sum, zip(*counts, strict=True)) if counts else [0] * 4
    precision, recall = correct / (extracted or 1), found / (gold or 1)
    return {"precision": precision, "recall": recall, "f1": f1(precision, recall)}


def paired_bootstrap(first: Scores, second: Scores, seed: int = 1) -> dict[str, float]:
    """Return the first system's lead in F1, its 95% interval and a two-sided p-value.

    Both systems are scored on the same resamples of sentences, each at its own threshold.
    """
    tables = np.array([first.by_sentence, second.by_sentence], float)
    chance, size = np.random.default_rng(seed), tables.shape[1]
    leads = np.empty(RESAMPLES)
    for resample in range(RESAMPLES):
        sums = tables[:, chance.integers(size, size=size)].sum(1)
        one, other = (summed([Counts(*row)])["f1"] for row in sums)
        leads[resample] = one - other
    low, high = np.percentile(leads, [2.5, 97.5])
    against = min((leads <= 0).sum(), (leads >= 0).sum())
    return {
        "f1_difference": first.figures["f1"] - second.figures["f1"],
        "low": float(low),
        "high": float(high),
        "p_value": min(1.0, 2 * (int(against) + 1) / (RESAMPLES + 1)),
    }


def signature(parts: Mapping[str, object]) -> str:
    """Return the settings that a score rests on as one string. Compare only like with like."""
    return "|".join(f"{k}:{v}" for k, v in {**parts, "woe": version("woe-openie")}.items())


def short_hash(content: object, digits: int = 6) -> str:
    """Return hex digits that stand for data as it was read, however its file was saved."""
    return hashlib.sha256(repr(content).encode(errors="replace")).hexdigest()[:digits]
