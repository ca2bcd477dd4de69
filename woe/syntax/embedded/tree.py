"""Turn arc scores into trees."""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float32]
Indices = NDArray[np.intp]


def best_trees(arcs: Scores, lengths: Indices) -> Indices:
    """Return `heads[sentence, word]` for `arcs[sentence, word, head]`; a root heads itself.

    Each word's best head nearly always gives a tree, so only the other sentences are searched.
    """
    count, width, _ = arcs.shape
    positions = np.arange(width)
    real = positions < lengths[:, None]
    heads: Indices = arcs.argmax(2)
    is_root = (heads == positions) & real
    rows = np.arange(count)[:, None]
    ancestors = heads
    for _ in range(width.bit_length()):
        ancestors = ancestors[rows, ancestors]
    is_tree = (is_root.sum(1) == 1) & (is_root[rows, ancestors] | ~real).all(1)
    for row in np.flatnonzero(~is_tree):
        length = lengths[row]
        heads[row, :length] = spanning_tree(arcs[row, :length, :length])
    return heads


def spanning_tree(arcs: Scores) -> Indices:
    """Return the best tree under the likeliest root, by the Chu-Liu-Edmonds algorithm."""
    size = len(arcs)
    scores = arcs - arcs.max(1, keepdims=True)
    others = scores.copy()
    np.fill_diagonal(others, -np.inf)
    root = int((scores.diagonal() - others.max(1)).argmax())
    scores = others
    scores[root] = -np.inf
    scores[root, root] = 0
    heads: Indices = scores.argmax(1)
    # Each cycle is merged into its first word, in place, and opened again in reverse order.
    merges = []
    merged: set[int] = set()
    rooted = {root}
    for start in range(size):
        trail: dict[int, int] = {}
        word = start
        while word not in rooted and word not in merged:
            if word not in trail:
                trail[word] = len(trail)
                word = int(heads[word])
                continue
            cycle = np.array(list(trail)[trail[word] :])
            inner = heads[cycle]
            entering = scores[cycle] - scores[cycle, inner][:, None]
            leaving = scores[:, cycle]
            merges.append((cycle, inner, entering.argmax(0), leaving.argmax(1)))
            scores[:, cycle] = -np.inf
            scores[:, word] = leaving.max(1)
            scores[word] = entering.max(0)
            scores[word, cycle] = -np.inf
            heads[(heads[:, None] == cycle).any(1)] = word
            heads[word] = scores[word].argmax()
            merged.update(cycle[1:].tolist())
            for member in cycle.tolist():
                del trail[member]
        rooted.update(trail)
    for cycle, inner, entered_at, left_from in reversed(merges):
        outer = heads[cycle[0]]
        below = heads == cycle[0]
        heads[below] = cycle[left_from[below]]
        heads[cycle] = inner
        heads[cycle[entered_at[outer]]] = outer
    return heads
