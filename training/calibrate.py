"""Fit the confidence of the extractor `woe`, and draw its reliability plot.

A logistic model learns to rank from all sources of labels, with an offset for each source. It is
then scaled to the model-labelled Wikipedia facts, which ask only whether a fact is right.
"""

import argparse
import csv
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from woe.evaluation.benchie import Benchie
from woe.evaluation.carb import Carb, greedy_pairs, match, sentence_key
from woe.evaluation.plots import plot
from woe.evaluation.results import Panel
from woe.evaluation.scores import short_hash
from woe.evaluation.tuples import Row
from woe.extractors.patterns import PatternDatabase
from woe.extractors.shaping.confidence import COEFFICIENTS, features_of
from woe.extractors.shaping.extractor import SHAPES, Woe
from woe.syntax.annotator import load_annotator
from woe.syntax.graph import Graph

LABELS = Path(__file__).with_name("labels") / "wikipedia.tsv"
WEIGHTS = {
    "triples": {"benchie": 0.7, "carb": 0.3, "wikipedia": 1.0},
    "frames": {"carb": 1.0, "wikipedia": 0.2},
}
BASE = {"weight": 0.5}
"""w(p) is the base score: its weight is set, and the other features are fitted around it."""
PENALTY, FOLDS, BINS = 2.0, 5, 5


class Example(NamedTuple):
    source: str
    sentence: str
    features: dict[str, float]
    label: float


def drafts(shape: str, sentences: dict[str, str]) -> Iterator[list[tuple[Row, dict[str, float]]]]:
    """Yield each sentence's distinct tuples, with their features."""
    extractor = Woe(PatternDatabase.load(), shape, 0)
    parses = load_annotator("embedded").parse(list(sentences.values()))
    for key, s in zip(sentences, parses, strict=True):
        graph, found = Graph(s), {}
        for draft, weight, _, objection in extractor.weigh(graph):
            if not objection:
                parts = (draft.relation, *draft.arguments)
                rel, *arguments = (s.text_at(s.spans_of(part)) for part in parts)
                row = Row(key, f"{draft.implied} {rel}".strip(), tuple(arguments))
                found[row] = features_of(graph, draft, weight)
        yield list(found.items())


def benchmark_examples(shape: str, data: Path) -> Iterator[Example]:
    """Label tuples by the benchmarks' gold, leaving out BenchIE's held-out sentences in both."""
    benchie = Benchie.load(data / "eval/benchie/gold.txt")
    held_out = {sentence_key(text) for text in benchie.part("held-out").sentences.values()}
    carb = Carb.load(data / "eval/carb/dev_gold.tsv")
    carb = carb.only({text for text in carb.sentences if sentence_key(text) not in held_out})
    for text, found in zip(carb.sentences, drafts(shape, carb.sentences), strict=True):
        table = [[match(gold, row) for row, _ in found] for gold in carb.gold[sentence_key(text)]]
        paired = greedy_pairs(table, range(len(found)), 0)
        for number, (_, features) in enumerate(found):
            yield Example("carb", text, features, min(paired.get(number, 0), 1))
    if "benchie" in WEIGHTS[shape]:
        for found in drafts(shape, benchie.part("tuning").sentences):
            for row, features in found:
                label = benchie.covered(row) is not None
                yield Example("benchie", benchie.sentences[row.key], features, label)


def wikipedia_examples(shape: str, prose: Path) -> Iterator[Example]:
    """Yield the tuples that have a label. A label names its tuple by a hash of the words."""
    verdicts, places = {}, defaultdict(set)
    with LABELS.open(encoding="utf-8") as stream:
        for row in csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE):
            verdicts[row["tuple"]] = int(row["correct"])
            places[row["article"]].add((int(row["start"]), int(row["end"])))
    texts = {}
    with prose.open(encoding="utf-8") as stream:
        for article in map(json.loads, stream):
            for start, end in sorted(places.get(article["id"], ())):
                texts[article["text"][start:end]] = article["text"][start:end]
    for found in drafts(shape, texts):
        for row, features in found:
            if (key := short_hash((shape, *row[:3]))) in verdicts:
                yield Example("wikipedia", row.key, features, verdicts[key])


def logistic(
    table: np.ndarray, labels: np.ndarray, weights: np.ndarray, l2: float, base: Any = 0
) -> np.ndarray:
    """Fit a logistic regression by Newton's method."""
    fitted, ridge = np.zeros(table.shape[1]), l2 * np.eye(table.shape[1])
    for _ in range(12):
        chance = 1 / (1 + np.exp(-table @ fitted - base))
        slope = table.T @ (weights * (chance - labels)) + ridge @ fitted
        curvature = (table.T * (weights * chance * (1 - chance))) @ table + ridge
        fitted -= np.linalg.solve(curvature, slope)
    return fitted


def ranking(shape: str, examples: list[Example]) -> dict[str, float]:
    """Return weights that rank. What one benchmark thinks of a whole rule is left out of them."""
    rows = []
    for example in examples:
        own = ["bias"] + [n for n in example.features if n[:5] == "rule:" and shape == "triples"]
        offsets = [f"{example.source}/{name}" for name in own if example.source != "wikipedia"]
        rows.append(example.features | dict.fromkeys(offsets, 3.0))
    names = sorted({name for row in rows for name in row} - BASE.keys())
    table = np.array([[row.get(name, 0) for name in names] for row in rows], float)
    labels = np.array([example.label for example in examples], float)
    weights = np.array([WEIGHTS[shape][example.source] for example in examples])
    base = np.array([sum(row[name] * value for name, value in BASE.items()) for row in rows])
    fitted = logistic(table, labels, weights, PENALTY, base)
    return BASE | {
        name: value for name, value in zip(names, fitted, strict=True) if "/" not in name
    }


def calibrated(shape: str, examples: list[Example]) -> tuple[dict[str, float], list[tuple]]:
    """Return the coefficients, and the reliability on Wikipedia facts that a fold had not seen."""
    odds, labels = [], []
    for fold in range(FOLDS):
        unseen = [int(short_hash(e.sentence), 16) % FOLDS == fold for e in examples]
        fitted = ranking(shape, [e for e, out in zip(examples, unseen, strict=True) if not out])
        for example, out in zip(examples, unseen, strict=True):
            if out and example.source == "wikipedia":
                odds.append([sum(fitted.get(n, 0) * v for n, v in example.features.items()), 1])
                labels.append(example.label)
    table, truth = np.array(odds), np.array(labels, float)
    scale, shift = logistic(table, truth, np.ones(len(truth)), 0.01)
    fitted = {name: value * scale for name, value in ranking(shape, examples).items()}
    fitted["bias"] += shift
    chance = 1 / (1 + np.exp(-table @ (scale, shift)))
    bins = np.array_split(chance.argsort(), BINS)
    points = [(float(chance[part].mean()), float(truth[part].mean())) for part in bins]
    print(shape, len(truth), "labels; confidence and share right:", np.round(points, 2).tolist())
    return {name: round(float(value), 3) for name, value in fitted.items()}, points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prose", type=Path, help="the output of `woe prose`")
    parser.add_argument("--data", type=Path, required=True, help="the folder of public data")
    parser.add_argument("--plot", type=Path, required=True, help="a PNG file to write")
    arguments = parser.parse_args()
    panel = Panel("Reliability on Wikipedia facts", "lines", "confidence", "share that is right")
    panel.series["ideal"] = [(0.2, 0.2), (1, 1)]
    coefficients = {}
    for shape in SHAPES:
        examples = [
            *benchmark_examples(shape, arguments.data),
            *wikipedia_examples(shape, arguments.prose),
        ]
        coefficients[shape], panel.series[shape] = calibrated(shape, examples)
    COEFFICIENTS.write_text(json.dumps(coefficients, indent=1) + "\n", "utf-8")
    arguments.plot.write_bytes(plot([panel]))


if __name__ == "__main__":
    main()
