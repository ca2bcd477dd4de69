"""Resolver's two models of whether two strings are synonyms (Yates and Etzioni 2007)."""

import math
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

ALPHA, BETA = 20, 5
URN_FACTOR = 50


def monge_elkan(one: list[str], other: list[str]) -> float:
    """Return how well, on average, the words of the shorter name match words of the longer."""
    short, long = sorted((one, other), key=len)
    best = (max(Levenshtein.normalized_similarity(a, b) for b in long) for a in short)
    return sum(best) / len(short) if short else 0


def string_odds(similarity: float) -> float:
    """Return the log odds of the string model."""
    chance = (ALPHA * similarity + 1) / (ALPHA + BETA)
    return math.log(chance / (1 - chance))


def shared_probability(shared: int, one: int, other: int) -> float:
    """Return the chance of synonymy for strings with so many properties, so many of them shared.

    >>> round(shared_probability(4, 26, 659), 8)
    0.00356119
    """
    few, many = sorted((one, other))
    urn = URN_FACTOR * many
    ways = [_choose(m, shared) + _choose(urn - m, many - shared) for m in range(shared, few + 1)]
    top = max(ways)
    share = math.exp(ways[-1] - top) / sum(math.exp(way - top) for way in ways)
    return (few + 1) / (URN_FACTOR * few + 1) * share


@lru_cache(100_000)
def shared_odds(shared: int, one: int, other: int) -> float:
    """Return the log of the factor by which the shared properties change the prior odds."""
    chance = max(shared_probability(shared, one, other), 1e-300)
    return math.log(chance / (1 - chance) * (URN_FACTOR * min(one, other) - 1))


def _choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
