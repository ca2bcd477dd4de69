"""Labelled pairs of noun phrases for the shallow extractors, from each source of labels."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from woe.extractors.o_parser import inner_argument, verdicts
from woe.extractors.paths import core_paths, expand_path, is_subject_like
from woe.extractors.patterns import PatternDatabase
from woe.learning.corpus import Match
from woe.learning.patterns import path_of
from woe.syntax.graph import Graph
from woe.text.records import Sentence

COVERED = 0.3
"""The database covers a pair whose pattern has at least this weight; rarer ones are noise."""
NEGATIVES_PER_POSITIVE, MIN_NEGATIVES = 2, 200

T = TypeVar("T")


class Example(NamedTuple):
    """Two noun phrases, by their heads. A negative example has no relation."""

    sentence: Sentence
    first: int
    second: int
    relation: Sequence[int] = ()
    inner: int | None = None


def matched_positives(matches: Iterable[Match]) -> Iterator[Example]:
    """Yield the matcher's pairs, with the relation that expandPath gives."""
    for match in matches:
        graph = Graph(match.sentence)
        path = path_of(match, graph)
        if path and is_subject_like(path.pattern) and match.arg1 < match.arg2:
            yield Example(match.sentence, match.arg1, match.arg2, expand_path(graph, path))


def uncovered_pairs(sentences: Iterable[Sentence], patterns: PatternDatabase) -> Iterator[Example]:
    """Yield, as negatives, the pairs that the pattern database does not cover."""
    for graph in map(Graph, sentences):
        heads = list(graph.chunks)
        for number, first in enumerate(heads):
            paths = core_paths(graph, first)
            for second in heads[number + 1 :]:
                if second not in paths or patterns.weight(paths[second].pattern) < COVERED:
                    yield Example(graph.sentence, first, second)


def balanced(positives: Iterable[Example], negatives: Iterable[Example]) -> list[Example]:
    """Return the positives, and a random choice of the negatives in proportion to them."""
    chosen = list(positives)
    return chosen + sample(negatives, max(NEGATIVES_PER_POSITIVE * len(chosen), MIN_NEGATIVES))


def all_pairs(sentences: Iterable[Sentence]) -> Iterator[Example]:
    """Yield every pair as a negative, from which to choose at random."""
    for sentence in sentences:
        for first, second in combinations(sentence.chunks, 2):
            yield Example(sentence, first.head, second.head)


def self_labelled(sentences: Iterable[Sentence]) -> Iterator[Example]:
    """Yield the pairs as TextRunner's heuristics label them, positive and negative."""
    for graph in map(Graph, sentences):
        for first, second, path in verdicts(graph):
            if isinstance(path, str):
                yield Example(graph.sentence, first, second)
            else:
                relation, inner = expand_path(graph, path), inner_argument(graph, path)
                yield Example(graph.sentence, first, second, relation, inner)


def sample(items: Iterable[T], size: int) -> list[T]:
    """Return a seeded sample in the items' own order, holding no more than that in memory."""
    chance = random.Random(1)
    kept: list[tuple[int, T]] = []
    for number, item in enumerate(items):
        if number < size:
            kept.append((number, item))
        elif (slot := chance.randrange(number + 1)) < size:
            kept[slot] = (number, item)
    return [item for _, item in sorted(kept, key=lambda entry: entry[0])]
