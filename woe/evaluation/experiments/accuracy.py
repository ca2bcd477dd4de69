"""Experiments on the extractors as they are shipped."""

import time
from itertools import pairwise, product

from woe.evaluation.carb import Carb, sentence_key
from woe.evaluation.experiments.bench import SYSTEMS, Bench, curve, figures
from woe.evaluation.results import Panel, Results
from woe.evaluation.scores import f1
from woe.evaluation.systems import documents_of, method_rows
from woe.evaluation.tuples import text_lines
from woe.formats.conllu import read_treebank
from woe.storage.reading import Source
from woe.syntax.annotator import load_annotator

LENGTHS = (1, 15, 20, 25, 30, 40, 200)
TIMED_SENTENCES = 1000
WIKIPEDIA_LINES = {"dev": 392, "test": 393}
"""Model-labelled: each of CaRB's sentence files has this many from Wikipedia, then news."""


def extractors(bench: Bench) -> Results:
    """Precision-recall curves of all extractors and the published systems, by kind of text."""
    found = {
        name: bench.rows(bench.extractor(min_confidence=0, **options).method)
        for name, options in bench.steps("Extracting", SYSTEMS)
    }
    for path in sorted(bench.path(f"eval/carb/systems/{bench.split}").glob("*.tsv*")):
        found[path.name.partition(".")[0]] = Carb.read_system(path)
    news = _news(bench)
    parts = {
        "all": bench.carb,
        "Wikipedia": bench.carb.only(bench.carb.sentences.keys() - news),
        "news": bench.carb.only(news),
    }
    rows, panels = [], []
    for part, carb in parts.items():
        panels.append(Panel(f"CaRB {bench.split}: {part}", "curves", "recall", "precision"))
        for name, tuples in found.items():
            scores = carb.score(tuples)
            rows.append({"text": part, "system": name, **figures(scores)})
            panels[-1].series[name] = curve(scores)
    return Results(rows, panels)


def length(bench: Bench) -> Results:
    """F1, and time from raw text to facts, against the sentence's length in tokens."""
    axis = "tokens in the sentence"
    panels = [Panel("Accuracy", "lines", axis, "F1"), Panel("Time", "lines", axis, "ms a sentence")]
    rows = []
    for name, options in bench.steps("Extracting", SYSTEMS):
        extractor = bench.extractor(min_confidence=0, **options)
        tuples = bench.rows(extractor.method)
        for low, high in pairwise(LENGTHS):
            carb = bench.carb.only(
                {t for t in bench.carb.sentences if low <= len(t.split()) < high}
            )
            if not (documents := documents_of(carb.sentences)):
                continue
            list(extractor.stream(documents))  # so that every length meets warm caches
            documents *= -(-TIMED_SENTENCES // len(documents))
            started = time.perf_counter()
            list(extractor.stream(documents))
            taken = 1000 * (time.perf_counter() - started) / len(documents)
            score = carb.score(tuples).figures["f1"]
            mean = sum(len(text.split()) for text in carb.sentences) / len(carb.sentences)
            group = {"tokens": f"{low}-{high - 1}", "sentences": len(carb.sentences)}
            rows.append({"system": name, **group, "f1": score, "ms_a_sentence": taken})
            for panel, value in zip(panels, (score, taken), strict=True):
                panel.series.setdefault(name, []).append((mean, value))
    return Results(rows, panels)


def switches(bench: Bench) -> Results:
    """woe-parse with and without its argument order and its filter of attached phrases."""
    rows, panel = [], Panel(f"woe-parse on CaRB {bench.split}", "curves", "recall", "precision")
    for order, attachment in product((True, False), repeat=2):
        chosen = {"arg_order": order, "pp_filter": attachment}
        extractor = bench.extractor(extractor="woe-parse", min_confidence=0, **chosen)
        scores = bench.carb.score(bench.rows(extractor.method))
        rows.append({**chosen, **figures(scores)})
        name = " and ".join(key for key, on in chosen.items() if on) or "neither"
        panel.series[name] = curve(scores)
    return Results(rows, [panel])


def parser_errors(bench: Bench) -> Results:
    """How many of the facts from GUM's gold trees come out, word for word, from predicted ones."""
    treebank = list(read_treebank(bench.path(f"ud/gum-{bench.split}.conllu.gz")))
    predicted = load_annotator(bench.annotator).parse([sentence.text for sentence in treebank])
    rows, panel = [], Panel(f"Agreement on GUM {bench.split}", "bars", "", "share of facts")
    for name, options in SYSTEMS.items():
        method = bench.extractor(min_confidence=0, **options).method
        if not method.needs_tree:
            continue
        gold, found = (
            {row[:3] for row in method_rows(method, {str(n): s for n, s in enumerate(parses)})}
            for parses in (treebank, predicted)
        )
        precision, recall = (len(gold & found) / (len(side) or 1) for side in (found, gold))
        shares = {"precision": precision, "recall": recall, "f1": f1(precision, recall)}
        rows.append({"system": name, "gold_facts": len(gold), **shares})
        for measure, share in shares.items():
            panel.series.setdefault(measure, []).append((name, share))
    return Results(rows, [panel])


def _news(bench: Bench) -> set[str]:
    lines = text_lines(Source(bench.path(f"eval/carb/{bench.split}_sentences.txt")))
    keys = {sentence_key(text) for _, text in list(lines)[WIKIPEDIA_LINES[bench.split] :]}
    return {text for text in bench.carb.sentences if sentence_key(text) in keys}
