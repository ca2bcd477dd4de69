"""Learn the pattern database from matched sentences."""

from collections import Counter
from collections.abc import Iterable

from woe.extractors.paths import NOMINAL_STARTS, SUBJECT_LIKE, CorePath, core_paths, first_step
from woe.extractors.patterns import PatternDatabase
from woe.learning.corpus import Match
from woe.syntax.graph import Graph
from woe.text.report import Report


def path_of(match: Match, graph: Graph) -> CorePath | None:
    """Return the corePath from the match's subject to its value."""
    return core_paths(graph, match.arg1).get(match.arg2)


def learn_patterns(matches: Iterable[Match], report: Report) -> PatternDatabase:
    """Count the generalised corePaths that start at a subject, a possessor or a titled name."""
    frequencies: Counter[str] = Counter()
    for match in matches:
        report.counts["matches.read"] += 1
        path = path_of(match, Graph(match.sentence))
        if path and first_step(path.pattern) in SUBJECT_LIKE | NOMINAL_STARTS:
            frequencies[path.pattern] += 1
            report.counts["matches.kept"] += 1
        else:
            report.counts["matches.dropped.not_subject_like"] += 1
    report.counts["patterns"] = len(frequencies)
    return PatternDatabase(frequencies)
