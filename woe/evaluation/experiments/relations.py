"""Chapter 5 of the thesis, on CoNLL04, Culotta's pages and FewRel."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from woe.evaluation import relation_sets
from woe.evaluation.experiments.bench import Bench
from woe.evaluation.relation_sets import Item, Splits
from woe.evaluation.results import Panel, Results
from woe.evaluation.scores import f1
from woe.evaluation.systems import documents_of
from woe.evaluation.web import overlaps
from woe.knowledge.loading import term_key
from woe.knowledge.store import Store
from woe.relations import sources
from woe.relations.model import METHODS, Labels, train_relation
from woe.relations.pairs import Pair, annotated
from woe.relations.textrunner import self_labelled
from woe.syntax.annotator import load_annotator
from woe.text.errors import InputError
from woe.text.report import Report

# The set, its name for the relation, and the wording that the open extractor is asked for.
RELATIONS = (
    ("culotta", "birth_place", "was born in"),
    ("culotta", "education", "graduated from"),
    ("conll04", "Kill", "killed"),
    ("conll04", "OrgBased_In", "is based in"),
    ("fewrel", "P26", "married"),
    ("fewrel", "P177", "crosses"),
    ("fewrel", "P463", "is a member of"),
)
LABEL_COUNTS = (30, 100, 300, 1000, 3000)
SELF_LABELLED = (100, 300, 1000)
SEEDS = 8

Row = dict[str, Any]


class Task(NamedTuple):
    """One relation, with its training items and its parsed held-out ones."""

    relation: str
    wording: str
    train: list[Item]
    test: list[Item]
    pairs: list[Pair | None]


def relations(bench: Bench) -> Results:
    """Open against supervised, hybrid, weakly supervised and self-supervised extraction."""
    sets = {
        "conll04": relation_sets.conll04(bench.path("eval/conll04/conll04.json.gz")),
        "fewrel": relation_sets.fewrel(bench.path("eval/fewrel/val_wiki.json.gz")),
        "culotta": relation_sets.culotta(
            *(bench.path(f"eval/banko/culotta_{s}.txt.gz") for s in ("train", "test"))
        ),
    }
    rows = list(conll04_rows(bench, sets["conll04"]))
    parsed = {name: _parsed(bench, splits[bench.split], False) for name, splits in sets.items()}
    with bench.opened_store() as store:
        for wording, (name, relation) in bench.steps(
            "Relations", {w: (n, r) for n, r, w in RELATIONS}
        ):
            task = Task(
                relation, wording, sets[name]["train"], sets[name][bench.split], parsed[name]
            )
            rows += relation_rows(bench, store, task)
    recalls = defaultdict(list)
    for row in rows:
        if row["recall_at_90"] is not None:
            recalls[row["system"]].append(row["recall_at_90"])
    means = {system: sum(own) / len(RELATIONS) for system, own in recalls.items()}
    rows += [_row("mean", system) | {"recall_at_90": mean} for system, mean in means.items()]
    axis = "mean recall at 90% precision"
    growth = [(size, means.get(f"R-TextRunner, {size}", 0)) for size in SELF_LABELLED]
    bars = [(system, mean) for system, mean in means.items() if "," not in system]
    panels = [
        Panel("Paradigms", "bars", "", axis, {"mean": bars}),
        Panel("R-TextRunner", "log", "self-labelled examples", axis, {"R-TextRunner": growth}),
    ]
    return Results(rows, panels)


def conll04_rows(bench: Bench, splits: Splits) -> Iterator[Row]:
    """Micro-averaged over the five relations, given the entities and their types.

    A pair gets its likeliest relation if that passes a threshold, which is chosen on `dev`.
    """
    names = sorted({item.relation for item in splits["train"]} - {""})
    parsed = {split: _parsed(bench, splits[split], True) for split in {"dev", bench.split}}
    for method, _ in bench.steps("CoNLL04", METHODS):
        labels = (
            Labels([i.labelled(n, True) for i in splits["train"]], exact=True, complete=True)
            for n in names
        )
        models = [
            train_relation(n, own, method, Report(), bench.annotator, 10**5)
            for n, own in zip(names, labels, strict=True)
        ]
        curves = {}
        for split, pairs in parsed.items():
            chances = zip(*(model.confidences(pairs) for model in models), strict=True)
            best = [max(zip(own, names, strict=True)) for own in chances]
            scored = [
                (p, name == i.relation) for (p, name), i in zip(best, splits[split], strict=True)
            ]
            curves[split] = _curve(scored, sum(bool(item.relation) for item in splits[split]))
        threshold = max(curves["dev"], key=lambda point: f1(*point[1:]))[0]
        yield _row("CoNLL04, all five", method, _at(curves[bench.split], threshold))


def relation_rows(bench: Bench, store: Store, task: Task) -> Iterator[Row]:
    """Each system's precision and recall at its default threshold, and its recall at 90%."""
    truth = [item.relation == task.relation for item in task.test]
    held_out = {_wording(item.text) for item in task.test}

    def row(system: str, chances: Sequence[float], threshold: float = 0.5) -> Row:
        curve = _curve(list(zip(chances, truth, strict=True)), sum(truth))
        recall = max((r for _, precision, r in curve if precision >= 0.9), default=0.0)
        return _row(task.wording, system, _at(curve, threshold)) | {"recall_at_90": recall}

    def learned(system: str, labels: Labels, method: str, limit: int = 3000) -> Row:
        examples = [e for e in labels.examples if _wording(e.text) not in held_out]
        others = [text for text in labels.background if _wording(text) not in held_out]
        labels = labels._replace(examples=examples, background=others)
        try:
            model = train_relation(task.wording, labels, method, Report(), bench.annotator, limit)
        except InputError:  # too few examples
            return _row(task.wording, system) | {"recall_at_90": 0.0}
        return row(system, model.confidences(task.pairs))

    yield (asked := row("open", _open_chances(bench, store, task), 0.01))
    given = Labels([item.labelled(task.relation) for item in task.train], exact=True, complete=True)
    for method in METHODS:
        yield learned(method, given, method)
    enough = (
        n
        for n in LABEL_COUNTS
        if (learned("", given, "r1-crf", n)["precision"] or 0) >= asked["precision"]
    )
    needed = next(enough, f"over {LABEL_COUNTS[-1]}")
    yield _row(task.wording, f"labels for r1-crf to match open's precision: {needed}")
    try:
        labels = self_labelled(store, task.wording)[0]
    except InputError:
        return
    yield learned("SSK-MIL", _bags(store, task.wording, labels.background), "ssk")
    yield learned("R-TextRunner", labels, "r1-crf", 10_000)
    for size in SELF_LABELLED:
        yield learned(f"R-TextRunner, {size}", labels, "r1-crf", size)


def _open_chances(bench: Bench, store: Store, task: Task) -> list[float]:
    """The surest triple between the two entities whose relation is the wording or a synonym."""
    keys = {term_key(name) for name in store.synonyms(task.wording)}
    texts = {item.text: item.text for item in task.test}
    facts = defaultdict(list)
    for fact in bench.extractor(min_confidence=0).stream(documents_of(texts)):
        if term_key(fact.normal.rel) in keys and not fact.negated:
            facts[fact.doc].append(fact)
    return [
        max(
            (
                f.confidence
                for f in facts[i.text]
                if overlaps(f.spans.arg1, i.arg1) and overlaps(f.spans.arg2, i.arg2)
            ),
            default=0,
        )
        for i in task.test
    ]


def _bags(store: Store, wording: str, background: Sequence[str]) -> Labels:
    """The seeds are the relation's pairs that share the most sentences in the store."""
    facts = store.query(rel=wording, plain=True, concrete=True, limit=60, evidence=0)
    sizes = {
        (f.arg1, f.arg2): [text for (text,) in store.rows(_HOLDING, f.arg1, f.arg2)]
        for f in facts
        if f.kinds[1] == "name"
    }
    best = sorted(sizes, key=lambda pair: -len(sizes[pair]))[:SEEDS]
    texts = [text for pair in best for text in sizes[pair]]
    return sources.from_seeds([(*pair, True) for pair in best], [*texts, *background])


_HOLDING = "SELECT text FROM sentences WHERE instr(text, ?) AND instr(text, ?) LIMIT 200"


def _parsed(bench: Bench, items: list[Item], typed: bool) -> list[Pair | None]:
    return annotated(
        [item.labelled("", typed) for item in items], load_annotator(bench.annotator), True
    )


def _curve(scored: list[tuple[float, bool]], gold: int) -> list[tuple[float, float, float]]:
    """Return the threshold, precision and recall at each confidence above 0, from the highest."""
    points, right, kept = [], 0, 0
    for chance, group in groupby(sorted(scored, reverse=True), lambda pair: pair[0]):
        verdicts = [verdict for _, verdict in group]
        right, kept = right + sum(verdicts), kept + len(verdicts)
        points += [(chance, right / kept, right / (gold or 1))] * (chance > 0)
    return points


def _at(curve: list[tuple[float, float, float]], threshold: float) -> tuple[float, float]:
    return next(((p, r) for chance, p, r in reversed(curve) if chance >= threshold), (0.0, 0.0))


def _row(relation: str, system: str, point: tuple[float, float] | None = None) -> Row:
    figures = (*point, f1(*point)) if point else (None,) * 3
    named = dict(zip(("precision", "recall", "f1"), figures, strict=True))
    return {"relation": relation, "system": system, **named, "recall_at_90": None}


def _wording(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()
