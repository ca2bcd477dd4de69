"""The CaRB benchmark (Bhardwaj, Aggarwal and Mausam 2019), scored as its official scorer does."""

import re
import string
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from woe.evaluation.scores import Counts, Mistake, Scores, f1, summed
from woe.evaluation.tuples import Row, read_fields
from woe.text.errors import InputError

MATCHED = 0.5
"""In a listing of mistakes, a pair counts as matched from this share of words."""

_BE = frozenset("be is am are was were been being".split())
_SPEECH = re.compile("said|told|added|adds|says")
_BRACKETS = re.compile("-[LR][RSC]B-")
_PUNCTUATION = str.maketrans("", "", string.punctuation)

Table = list[list[tuple[float, float]]]
"""Precision and recall for each gold tuple of a sentence against each system tuple."""


class Carb:
    """A gold file, ready to score systems."""

    name = "carb"
    ranks = True

    def __init__(self, gold: Iterable[Row]) -> None:
        self.gold = _by_sentence(gold)
        self.sentences = {rows[0].key: rows[0].key for rows in self.gold.values()}

    @classmethod
    def load(cls, path: Path) -> "Carb":
        rows = [
            Row(text.strip(), rel.strip(), tuple(a.strip() for a in arguments if "C: " not in a))
            for text, rel, *arguments in read_fields(path, "sentence, relation")
        ]
        if not rows:
            raise InputError(f"{path} holds no gold tuple.")
        return cls(rows)

    def only(self, sentences: Collection[str]) -> "Carb":
        """Return the part of the benchmark that has these sentences."""
        return Carb(row for rows in self.gold.values() for row in rows if row.key in sentences)

    @staticmethod
    def read_system(path: Path) -> list[Row]:
        """Read another system's output, in the official scorer's tabbed format."""
        fields = read_fields(path, "sentence, confidence, relation")
        return [Row(text, rel, tuple(rest), float(conf)) for text, conf, rel, *rest in fields]

    def knows(self, row: Row) -> bool:
        """Tell whether the row's sentence has gold tuples."""
        return sentence_key(row.key) in self.gold

    def score(self, rows: Iterable[Row]) -> Scores:
        """Return the figures at the threshold with the best F1, and the whole curve."""
        system = _by_sentence(rows)
        pairs = [(gold, system.get(key, [])) for key, gold in self.gold.items()]
        tables = [[[match(g, row) for row in found] for g in gold] for gold, found in pairs]
        points = _curve([found for _, found in pairs], tables)
        threshold = max(reversed(points), key=lambda t: f1(*points[t][:2]), default=0.0)
        counts, mistakes = [], []
        for (gold, found), table in zip(pairs, tables, strict=True):
            kept = [n for n, row in enumerate(found) if row.confidence >= threshold]
            correct, extracted, recalled, _ = _sums(table, kept)
            counts.append(Counts(correct, extracted, recalled, len(gold)))
            missed = [all(line[n][1] < MATCHED for n in kept) for line in table]
            false = [found[n] for n in kept if all(line[n][0] < MATCHED for line in table)]
            mistakes += [Mistake("miss", g.key, g) for g, m in zip(gold, missed, strict=True) if m]
            mistakes += [Mistake("false", row.key, row) for row in false]
        curve = [(recall, precision) for precision, recall, _ in points.values()]
        figures = summed(counts) | {
            "auc": sum((b[0] - a[0]) * (a[1] + b[1]) / 2 for a, b in pairwise([(0, 1), *curve])),
            "one_to_one_f1": max((f1(p, one) for p, _, one in points.values()), default=0.0),
            "threshold": threshold,
        }
        return Scores(figures, counts, mistakes, curve)


def sentence_key(sentence: str) -> str:
    """Return what pairs a system's sentence with a gold one."""
    return _BRACKETS.sub("", sentence.replace(" ", "")).translate(_PUNCTUATION)


def match(gold: Row, row: Row) -> tuple[float, float]:
    """Return the precision and recall, in words, of one tuple against one gold tuple."""
    expected, given = _binary(gold.arguments), _binary(row.arguments)
    orders = [given, given[::-1]] if _SPEECH.search(gold.rel) else [given]
    return max(_overlap(gold.rel, expected, row.rel, order) for order in orders)


def _binary(arguments: Sequence[str]) -> list[str]:
    return [arguments[0], " ".join(arguments[1:])] if len(arguments) > 1 else list(arguments)


def _overlap(gold_rel: str, gold: list[str], rel: str, given: list[str]) -> tuple[float, float]:
    expected, found = Counter(gold_rel.split()), Counter(rel.split())
    hits = (expected & found).total() + (found["be"] > expected["be"] and bool(_BE & set(expected)))
    if not hits or len(given) < len(gold):
        return 0.0, 0.0
    gold_words, words = expected.total(), found.total()
    for gold_argument, argument in zip(gold, given, strict=False):
        expected, found = Counter(gold_argument.split()), Counter(argument.split())
        hits += (expected & found).total()
        gold_words, words = gold_words + expected.total(), words + found.total()
    return hits / words, hits / gold_words


def _by_sentence(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.key].append(row)
    return {sentence_key(text): group for text, group in groups.items()}


def greedy_pairs(table: Table, kept: Sequence[int], side: int) -> dict[int, float]:
    """Pair tuples one to one, best first. Return the score of each system tuple so paired."""
    cells = sorted((-line[n][side], g, n) for g, line in enumerate(table) for n in kept)
    paired: dict[int, float] = {}
    used = set()
    for score, g, n in cells:
        if g not in used and n not in paired:
            used.add(g)
            paired[n] = -score
    return paired


def _sums(table: Table, kept: Sequence[int]) -> tuple[float, float, float, float]:
    """Return the precision sum, the tuples kept, and the many-to-one and one-to-one recall sums."""
    recalled = sum(max((line[n][1] for n in kept), default=0) for line in table)
    correct, one_to_one = (sum(greedy_pairs(table, kept, side).values()) for side in (0, 1))
    return correct, len(kept), recalled, one_to_one


def _curve(found: list[list[Row]], tables: list[Table]) -> dict[float, tuple[float, float, float]]:
    """Return precision, recall and one-to-one recall at each threshold, from the highest."""
    changes: dict[float, list[float]] = defaultdict(lambda: [0.0] * 4)
    for rows, table in zip(found, tables, strict=True):
        before = (0.0, 0.0, 0.0, 0.0)
        for threshold in sorted({row.confidence for row in rows}, reverse=True):
            now = _sums(table, [n for n, row in enumerate(rows) if row.confidence >= threshold])
            for part in range(4):
                changes[threshold][part] += now[part] - before[part]
            before = now
    points, totals, gold = {}, [0.0] * 4, sum(map(len, tables))
    for threshold in sorted(changes, reverse=True):
        totals = [total + change for total, change in zip(totals, changes[threshold], strict=True)]
        points[threshold] = (totals[0] / totals[1], totals[2] / gold, totals[3] / gold)
    return points
