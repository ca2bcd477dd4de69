"""The URNS model of redundancy (Downey, Etzioni and Soderland 2005), one urn a relation."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

PRECISION, ERRORS = 0.9, 10**6


def urns_probability(support: int, draws: int, distinct: int) -> float:
    """Return the chance that a fact seen so often is right.

    Its relation was seen `draws` times, in `distinct` facts. Right facts and errors both have
    Zipf shares, and the number of right ones is that which would give so many distinct facts.

    >>> urns_probability(1, 5000, 900) < urns_probability(3, 5000, 900)
    True
    """
    right, wrong = (
        np.logaddexp.reduce(np.log(sizes) + support * np.log(f) + (draws - support) * np.log1p(-f))
        for f, sizes in (_zipf(_right_facts(draws, distinct), PRECISION), _ERROR_SHARES)
    )
    return float(1 / (1 + np.exp(min(wrong - right, 50))))


@lru_cache(10_000)
def _right_facts(draws: int, distinct: int) -> int:
    def expected(urn: tuple[NDArray[np.float64], NDArray[np.float64]]) -> float:
        return float((urn[1] * -np.expm1(draws * np.log1p(-urn[0]))).sum())

    wanted = distinct - expected(_ERROR_SHARES)
    sizes = [1 << power for power in range(1, 21)]
    return next((n for n in sizes if expected(_zipf(n, PRECISION)) >= wanted), sizes[-1])


@lru_cache(64)
def _zipf(labels: int, mass: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the share of one label in each band of ranks, and the size of each band."""
    edges = np.unique(np.geomspace(1, labels + 1, 60).round())
    sizes, shares = np.diff(edges), 2 / (edges[:-1] + edges[1:] - 1)
    return mass * shares / (shares * sizes).sum(), sizes


_ERROR_SHARES = _zipf(ERRORS, 1 - PRECISION)
