"""Chapter 4 of the thesis, on a store of our own, and Resolver on public data.

`knowledge-labels.tsv` holds model-labelled samples, each item named by a hash of its words.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from woe.evaluation import canonical
from woe.evaluation.experiments.bench import Bench
from woe.evaluation.results import Panel, Results
from woe.evaluation.scores import short_hash
from woe.knowledge.classes import dbpedia_types
from woe.knowledge.database import open_to_read
from woe.knowledge.resolver import Thresholds
from woe.knowledge.store import Store
from woe.knowledge.synonyms import find_synonyms
from woe.knowledge.urns import urns_probability
from woe.storage.reading import find_sources
from woe.text.report import Report
from woe.wikipedia import dbpedia
from woe.wikipedia.titles import plain_name

LABELS = Path(__file__).parents[1] / "knowledge-labels.tsv"
SUPPORTS = {1: "1", 2: "2", 3: "3-4", 5: "5+"}
RELAXED = Thresholds(names=-5, relations=-1, shared_pairs=2)
"""The threshold for names has the best mean pairwise F1 on CESI's two `valid` files."""
TEN_RELATIONS = {
    "acquisition": ("name", "acquire", "buy", "purchase"),
    "birthplace": ("name", "be bear in", "be bear at"),
    "born on date": ("date", "be bear", "be bear on", "be bear in"),
    "capital of": ("name", "be capital of", "be capital city of"),
    "CEO of": ("name", "be ceo of", "be chief executive of", "be chief executive officer of"),
    "died on date": ("date", "die", "die on", "die in"),
    "established on date": ("date", "be establish in", "be found in", "be found on"),
    "headquarters": ("name", "be headquarter in", "be base in"),
    "located in": ("name", "be locate in", "be situate in"),
    "won prize": ("name", "win", "be award"),
}
CLASSES = ("Company", "Country", "City", "Politician", "Artist", "Film")

Row = dict[str, Any]
_urns = cache(urns_probability)


def knowledge(bench: Bench) -> Results:
    """The funnel, redundancy, precision, synonyms and relations per class."""
    with LABELS.open(encoding="utf-8") as stream:
        labels = {r["item"]: int(r["correct"]) for r in csv.DictReader(stream, delimiter="\t")}
    with bench.opened_store() as store:
        rows = [*_funnel(store), *_redundancy(store), *_precision(store, labels)]
        rows += [*_merges(store, labels), *_classes(store, bench)]
    rows += _reverb(bench)
    charts = {"funnel": "facts", "precision by support": "precision", "ten relations": "precision"}
    panels = []
    for title, axis in charts.items():
        points = [(r["item"], r["value"]) for r in rows if r["part"] == title and r["value"]]
        panels.append(Panel(title.capitalize(), "bars", "", axis, {"our store": points}))
    return Results(rows, panels)


def concrete_facts(store: Store) -> Iterator[tuple[str, int, int, str | None, float, float]]:
    """Yield each plain concrete fact's hash, id, support, relation of the ten, and two scores."""
    draws = dict(store.rows("SELECT rel, sum(support) FROM facts GROUP BY rel"))
    for number, support, key, kind, text, detail, rel, facts, confidence in store.rows(
        """SELECT f.id, support, r.key, b.kind, text, json_extract(detail, '$[0]', '$[1]', '$[2]'),
            f.rel, u.facts, f.confidence
        FROM facts f JOIN mentions m ON m.id = best JOIN sentences s ON s.id = sentence
        JOIN terms r ON r.id = m.rel JOIN terms b ON b.id = f.arg2
        JOIN relations u ON u.id = f.rel WHERE concrete AND NOT f.marks"""
    ):
        own = (n for n, (wanted, *keys) in TEN_RELATIONS.items() if kind == wanted and key in keys)
        urns = _urns(support, draws[rel], facts)
        yield short_hash((text, detail), 12), number, support, next(own, None), urns, confidence


def merged_pairs(store: Store) -> dict[tuple[str, bool], list[tuple[str, str]]]:
    """Return, by kind, the merges that were made, and those that only relaxed settings make."""
    made = dict(store.rows("SELECT term, head FROM synonyms"))
    with closing(open_to_read(store.path)) as db:
        relaxed = find_synonyms(db, RELAXED)
    missed = {t: h for t, h in relaxed.items() if made.get(t, t) != made.get(h, h)}
    pairs = defaultdict(list)
    for is_made, heads in ((True, made), (False, missed)):
        for term, head in heads.items():
            if term != head:
                found = store.rows("SELECT kind, label FROM terms WHERE id IN (?, ?)", term, head)
                one, other = sorted(label for _, label in found)
                pairs[found[0][0], is_made].append((one, other))
    return pairs


def _row(part: str, item: str, value: float | None, of: int | None = None) -> Row:
    return {"part": part, "item": item, "value": value, "of": of}


def _mean(part: str, item: str, values: list[int]) -> Row:
    return _row(part, item, sum(values) / len(values) if values else None, len(values))


def _funnel(store: Store) -> Iterator[Row]:
    """Figures 4.2 and 4.3."""
    usual = """SELECT rel FROM facts WHERE concrete GROUP BY rel
        HAVING count(*) >= 50 AND count(DISTINCT arg1) >= 50 AND count(DISTINCT arg2) >= 20"""
    for item, rows in {
        "tuples": "mentions",
        "distinct": "facts",
        "abstract": "facts WHERE NOT concrete",
        "concrete": "facts WHERE concrete",
        "concrete, filtered": f"facts WHERE concrete AND rel IN ({usual})",
    }.items():
        yield _row("funnel", item, store.rows(f"SELECT count(*) FROM {rows}")[0][0])


def _redundancy(store: Store) -> Iterator[Row]:
    """Figures 4.4 and 4.5, with the store's inputs in the place of Wikipedia and the Web."""
    counts: dict[str, dict[int, int]] = defaultdict(dict)
    for source, fact, support in store.rows(
        """SELECT source, f.id, count(DISTINCT wording)
        FROM facts f, json_each('[' || mentions || ']') j JOIN mentions m ON m.id = j.value
        JOIN documents d ON d.id = document JOIN sentences s ON s.id = sentence
        WHERE concrete GROUP BY 1, 2"""
    ):
        counts[Path(source or "other").stem][fact] = support
    for source, own in counts.items():
        for least in list(SUPPORTS)[1:]:
            often = [int(support >= least) for support in own.values()]
            yield _mean("redundancy", f"{source}: in {least} or more sentences", often)
        for other in sorted(counts.keys() - {source}):
            there = [counts[other][f] for f, n in own.items() if n == 1 and f in counts[other]]
            yield _mean("redundancy", f"once in {source}: mean sentences in {other}", there)


def _precision(store: Store, labels: dict[str, int]) -> Iterator[Row]:
    """Figure 4.6 and Table 4.1, and which score ranks the labelled facts better."""
    by_support, by_relation, sizes = defaultdict(list), defaultdict(list), Counter[str]()
    scores: dict[str, list[tuple[tuple[float, ...], int]]] = defaultdict(list)
    for key, _, support, relation, urns, confidence in concrete_facts(store):
        sizes[relation or ""] += 1
        if (verdict := labels.get(f"relation:{key}")) is not None:
            by_relation[relation].append(verdict)
        if (verdict := labels.get(f"support:{key}")) is not None:
            by_support[max(n for n in SUPPORTS if n <= support)].append(verdict)
            scores["count"].append(((support, confidence), verdict))
            scores["urns"].append(((urns, confidence), verdict))
    for least, name in SUPPORTS.items():
        yield _mean("precision by support", name, by_support[least])
    for name, scored in scores.items():
        wins = [(a > b) + (a == b) / 2 for a, x in scored for b, y in scored if x > y]
        yield _row("area under ROC", name, sum(wins) / (len(wins) or 1), len(scored))
    for relation in TEN_RELATIONS:
        yield _mean("ten relations", relation, by_relation[relation])
    for relation in TEN_RELATIONS:
        yield _row("facts of the ten", relation, sizes[relation])


def _merges(store: Store, labels: dict[str, int]) -> Iterator[Row]:
    """Recall is among the merges that relaxed settings propose, so it is an upper bound."""
    pairs = merged_pairs(store)
    for kind in ("name", "relation"):
        right = []
        for is_made in (True, False):
            keys = (f"merge:{short_hash(pair, 12)}" for pair in pairs[kind, is_made])
            verdicts = [labels[key] for key in keys if key in labels]
            right.append(len(pairs[kind, is_made]) * sum(verdicts) / (len(verdicts) or 1))
            if is_made:
                yield _row("merges", f"{kind}: number", len(pairs[kind, True]))
                yield _mean("merges", f"{kind}: precision", verdicts)
        yield _row("merges", f"{kind}: recall", right[0] / sum(right) if sum(right) else None)


def _classes(store: Store, bench: Bench) -> Iterator[Row]:
    """Table 4.4: how many relations each class has here, and how many attributes in DBpedia."""
    folder, members = bench.path("wiki/dbpedia"), defaultdict(set)
    for kind, name in dbpedia_types([folder]):
        members[kind].add(name)
    attributes = defaultdict(set)
    for source in find_sources([folder], dbpedia.SUFFIXES, Report()):
        lines = (("", line.strip()) for _, line in source.lines() if "/ontology/" in line)
        for statement in dbpedia.read_statements(lines, Report()):
            attributes[plain_name(statement.title)].add(statement.attribute)
    for kind in CLASSES:
        known = [name for name in members[kind] if store.terms("arg1", name)]
        theirs = {attribute for name in known for attribute in attributes[name]}
        ours = store.class_relations(known, limit=10**6)
        yield _row("relations per class", f"{kind}: ours", len(ours), len(known))
        yield _row("relations per class", f"{kind}: DBpedia", len(theirs), len(known))


def _reverb(bench: Bench) -> Iterator[Row]:
    folder = bench.path("eval/canonical")
    gold = canonical.read_clusters(folder / "reverb45k_gold_clusters.tsv.gz")
    triples = canonical.read_triples(folder / "reverb45k_triples.tsv.gz")
    for name, found in {
        "normalising alone": {phrase: canonical.normalised(str(phrase)) for phrase in gold},
        "CESI": canonical.read_clusters(folder / "reverb45k_cesi_clusters.tsv.gz"),
        "Resolver, default": canonical.resolved(triples, Thresholds()),
        "Resolver, tuned": canonical.resolved(triples, RELAXED),
    }.items():
        for measure, value in canonical.cluster_scores(gold, found).items():
            yield _row("ReVerb45K", f"{name}: {measure.replace('_', ' ')}", value)
