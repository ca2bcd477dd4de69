"""Experiments on the Web sentences of Banko's thesis."""

from collections import Counter

from woe.evaluation.experiments.bench import SYSTEMS, Bench
from woe.evaluation.results import Panel, Results
from woe.evaluation.systems import documents_of
from woe.evaluation.web import Pair, Proposal, proposals, read_pairs, score_pairs, verb_baseline
from woe.syntax.annotator import load_annotator

THESIS_SHARES = {
    "verb": 0.378,
    "noun-prep": 0.228,
    "verb-prep": 0.16,
    "infinitive": 0.094,
    "modifier": 0.052,
    "coordinate-n": 0.018,
    "coordinate-v": 0.01,
    "appositive": 0.008,
    "other": 0.052,
}
"""Table 2.2."""


def web(bench: Bench) -> Results:
    """Each extractor at its default threshold, its whole curve, and the verb baseline."""
    pairs = _pairs(bench)
    rows, panel = [], Panel("500 Web sentences", "curves", "recall", "precision")
    for name, (default, every) in _proposed(bench, pairs).items():
        rows.append({"system": name, **score_pairs(pairs, default)})
        thresholds = sorted({proposal.confidence for proposal in every}, reverse=True)
        points = (score_pairs(pairs, [p for p in every if p.confidence >= t]) for t in thresholds)
        panel.series[name] = [(p["recall"], p["precision"]) for p in points if p["recall"] > 0.02]
    return Results(rows, [panel])


def categories(bench: Bench) -> Results:
    """The share of each of the thesis's patterns, and each extractor's result on it."""
    pairs = _pairs(bench)
    counts = Counter(pair.category for pair in pairs.values() if pair.category != "none")
    shares = {category: counts[category] / counts.total() for category in THESIS_SHARES}
    series = {"model-labelled": list(shares.items()), "thesis": list(THESIS_SHARES.items())}
    panels = [
        Panel("How relations are expressed", "bars", "", "share of pairs", series),
        Panel("Result by category", "bars", "", "F1"),
    ]
    rows = []
    for name, (default, _) in _proposed(bench, pairs).items():
        for category, share in shares.items():
            own = {line: pair for line, pair in pairs.items() if pair.category == category}
            scores = score_pairs(own, default)
            rows.append({"system": name, "category": category, "share": share, **scores})
            panels[1].series.setdefault(name, []).append((category, scores["f1"]))
    return Results(rows, panels)


def _pairs(bench: Bench) -> dict[str, Pair]:
    return read_pairs(bench.path("eval/banko/hlt-naacl08-data.txt"))


def _proposed(bench: Bench, pairs: dict[str, Pair]) -> dict[str, tuple[list[Proposal], ...]]:
    """Return each system's proposals at its default threshold, and at none."""
    texts = {line: pair.text for line, pair in pairs.items()}
    found: dict[str, tuple[list[Proposal], ...]] = {}
    for name, options in bench.steps("Extracting", SYSTEMS):
        extractors = (bench.extractor(min_confidence=least, **options) for least in (None, 0))
        streams = (extractor.stream(documents_of(texts)) for extractor in extractors)
        found[name] = tuple(list(proposals(pairs, facts)) for facts in streams)
    tagged = load_annotator(bench.annotator).parse(list(texts.values()))
    return found | {"verb baseline": (list(verb_baseline(pairs, tagged)),) * 2}
