"""Train the shallow extractors from labelled pairs."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

import numpy as np

from woe.extractors.crf import Weights, train_crf
from woe.extractors.features import BUCKET_BITS, Ints, Units
from woe.extractors.shallow import ARGUMENT, BEGIN, INSIDE, OUTSIDE, bayes_features
from woe.learning.examples import Example
from woe.text.errors import InputError

MIN_EXAMPLES = 10
"""Of each kind, positive and negative."""

Batch = tuple[Units, Ints, Ints, list[list[str]]]


def labelled_batches(examples: Iterable[Example]) -> Iterator[Batch]:
    """Yield units, pairs and each pair's labels, for the pairs that an extractor would weigh."""
    groups = (list(group) for _, group in groupby(examples, lambda e: id(e.sentence)))
    counts = [0, 0]
    while batch := list(islice(groups, 500)):
        units = Units([group[0].sentence for group in batch])
        sentence, start, end = (c.tolist() for c in (units.sentence, units.start, units.end))
        weighed = {
            (sentence[a], start[a], start[b]): (a, b)
            for a, b in zip(*(side.tolist() for side in units.pairs()), strict=True)
        }
        pairs, labels = [], []
        for number, group in enumerate(batch):
            starts = {chunk.head: chunk.start for chunk in group[0].sentence.chunks}
            for example in group:
                pair = weighed.get((number, starts.get(example.first), starts.get(example.second)))
                spans = (
                    [range(start[u], end[u]) for u in range(pair[0] + 1, pair[1])] if pair else []
                )
                chain = _labels(example, spans)
                if pair and (BEGIN in chain) == bool(example.relation):
                    pairs.append(pair)
                    labels.append(chain)
                    counts[BEGIN in chain] += 1
        if pairs:
            left, right = np.array(pairs).T
            yield units, left, right, labels
    if min(counts) < MIN_EXAMPLES:
        raise InputError(
            f"too little to learn from: {counts[1]} positive and {counts[0]} negative examples, "
            f"where {MIN_EXAMPLES} of each are needed"
        )


def _labels(example: Example, units: list[range]) -> list[str]:
    labels: list[str] = []
    for tokens in units:
        if any(token in example.relation for token in tokens):
            labels.append(INSIDE if labels[-1:] in ([BEGIN], [INSIDE]) else BEGIN)
        else:
            labels.append(ARGUMENT if example.inner in tokens else OUTSIDE)
    return labels


def train_chain_model(
    examples: Iterable[Example], order: int, on_iteration: Callable[[int], None] = lambda _: None
) -> Weights:
    """Train a CRF of the first or second order."""

    def chains() -> Iterator[tuple[Ints, list[str]]]:
        for units, left, right, labels in labelled_batches(examples):
            lengths = right - left - 1
            pair, ends = np.repeat(np.arange(len(left)), lengths), lengths.cumsum()
            unit = right[pair] - ends[pair] + np.arange(len(pair))
            parts = [units.unit_features()[:, unit], units.pair_features(left, right, pair, unit)]
            yield from zip(np.split(np.concatenate(parts).T, ends[:-1]), labels, strict=True)

    return train_crf(chains(), order, on_iteration)


def train_bayes(examples: Iterable[Example]) -> Weights:
    """Train naive Bayes. The weights are log odds, and the one transition is the prior's."""
    counts, totals = np.zeros((2, 1 << BUCKET_BITS)), np.zeros(2)
    for units, left, right, labels in labelled_batches(examples):
        positive = np.array([BEGIN in chain for chain in labels], np.int64)
        np.add.at(counts, (positive, bayes_features(units, left, right)), 1)
        np.add.at(totals, positive, 1)
    # Smoothing towards the prior gives a feature that was never seen no say.
    negative, positive = np.log(counts / totals[:, None] + 2 / totals.sum())
    prior = np.log(totals[1:] / totals[:1])
    odds = (positive - negative).astype(np.float32)
    return Weights(["REL"], odds[:, None], prior[None].astype(np.float32))
