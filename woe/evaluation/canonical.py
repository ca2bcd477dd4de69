"""Score Resolver's synonym sets on the public canonicalisation data (Galárraga et al. 2014)."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from math import comb
from pathlib import Path

import orjson

from woe.evaluation.scores import f1
from woe.evaluation.tuples import read_fields, text_lines
from woe.knowledge.loading import term_key
from woe.knowledge.resolver import Resolver, Thresholds
from woe.storage.reading import Source

Triple = tuple[str, str, str]
Clustering = Mapping[Hashable, Hashable]
"""The cluster of each item."""


def read_triples(path: Path) -> list[Triple]:
    return [(a, rel, b) for a, rel, b, *_ in read_fields(path, "subject, relation, object")]


def read_clusters(path: Path) -> Clustering:
    return {item: n for n, row in enumerate(read_fields(path, "phrase")) for item in row}


def read_linked(path: Path) -> tuple[list[Triple], Clustering]:
    """Read one of CESI's files. A subject's gold cluster is the entity that it most often is."""
    triples = []
    links: dict[str, Counter[str]] = defaultdict(Counter)
    for _, line in text_lines(Source(path)):
        row = orjson.loads(line)
        subject, rel, value = row["triple"]
        triples.append((subject, rel, value))
        links[subject][row["true_link"]["subject"]] += 1
    return triples, {subject: own.most_common(1)[0][0] for subject, own in links.items()}


def normalised(phrase: str) -> str:
    return term_key(phrase).removeprefix("the ")


def resolved(triples: list[Triple], thresholds: Thresholds) -> Clustering:
    """Return the cluster that Resolver gives each argument."""
    ids: dict[tuple[str, bool], int] = {}
    numbered = [
        tuple(ids.setdefault((normalised(part), n == 1), len(ids)) for n, part in enumerate(triple))
        for triple in triples
    ]
    names, relations = ({n: text for (text, r), n in ids.items() if r == own} for own in (0, 1))
    distinct = sorted({(a, rel, b) for a, rel, b in numbered})
    sets = Resolver(distinct, names, relations, thresholds=thresholds).run()
    return {p: sets.head(ids[normalised(p), False]) for t in triples for p in (t[0], t[2])}


def cluster_scores(gold: Clustering, found: Clustering) -> dict[str, float]:
    """Return macro, micro and pairwise F1 over the gold items, and the pairwise parts."""
    cells = Counter((found.get(item, item), truth) for item, truth in gold.items())
    sides = []
    for side in (0, 1):
        clusters = defaultdict(list)
        for key, count in cells.items():
            clusters[key[side]].append(count)
        macro = sum(len(parts) == 1 for parts in clusters.values()) / len(clusters)
        micro = sum(map(max, clusters.values())) / len(gold)
        sides.append(
            (macro, micro, _pairs(cells.values()) / (_pairs(map(sum, clusters.values())) or 1))
        )
    names = ("macro_f1", "micro_f1", "pairwise_f1")
    scores = {name: f1(*pair) for name, *pair in zip(names, *sides, strict=True)}
    return scores | {"pairwise_precision": sides[0][2], "pairwise_recall": sides[1][2]}


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)
