"""Experiments that train models of their own."""

from woe.evaluation.experiments.bench import Bench, curve, figures
from woe.evaluation.results import Panel, Results
from woe.extractors.facts import Method
from woe.extractors.shallow import CrfExtractor
from woe.extractors.shaping.extractor import Woe
from woe.extractors.woe_parse import WoeParse
from woe.learning import examples
from woe.learning.patterns import learn_patterns
from woe.learning.trainers import train_chain_model
from woe.text.report import Report

SIZES = (30, 100, 300, 1000, 3000, 10_000)


def training_source(bench: Bench) -> Results:
    """One CRF, with examples from the matcher (w), TextRunner's rules (tr) or chance (r)."""
    matches, unmatched, parsed = bench.material
    ruled = list(examples.self_labelled(parsed))
    positives = {
        "w": list(examples.matched_positives(matches)),
        "tr": [example for example in ruled if example.relation],
    }
    negatives = {
        "w": list(examples.uncovered_pairs(unmatched, learn_patterns(matches, Report()))),
        "tr": [example for example in ruled if not example.relation],
        "r": list(examples.all_pairs(unmatched)),
    }
    size = min(map(len, positives.values()))  # the sources are compared at one size
    rows, panel = [], Panel(f"CaRB {bench.split}", "curves", "recall", "precision")
    sources = {name: name.split("/") for name in ("w/w", "w/tr", "w/r", "tr/tr")}
    for name, (positive, negative) in bench.steps("Training", sources):
        chosen = examples.balanced(examples.sample(positives[positive], size), negatives[negative])
        scores = bench.carb.score(bench.rows(CrfExtractor(train_chain_model(chosen, 1), 0)))
        rows.append({"positives": positive, "negatives": negative, **figures(scores)})
        panel.series[name] = curve(scores)
    return Results(rows, [panel])


def learning_curve(bench: Bench) -> Results:
    """F1 against the number of matched sentences."""
    matches, unmatched, _ = bench.material
    sizes = [size for size in SIZES if size < len(matches)] + [len(matches)]
    rows, panel = [], Panel(f"CaRB {bench.split}", "log", "matched sentences", "F1")
    for size, some in bench.steps("Training", {n: examples.sample(matches, n) for n in sizes}):
        patterns = learn_patterns(some, Report())
        positives = examples.matched_positives(some)
        chosen = examples.balanced(positives, examples.uncovered_pairs(unmatched, patterns))
        methods: dict[str, Method] = {
            "woe frames": Woe(patterns, "frames", 0),
            "woe triples": Woe(patterns, "triples", 0),
            "woe-parse": WoeParse(patterns, 0),
            "woe-pos": CrfExtractor(train_chain_model(chosen, 1), 0),
        }
        scores = {n: bench.carb.score(bench.rows(m)).figures["f1"] for n, m in methods.items()}
        rows.append({"matches": size, "patterns": len(patterns.frequencies), **scores})
        for name, score in scores.items():
            panel.series.setdefault(name, []).append((size, score))
    return Results(rows, [panel])
