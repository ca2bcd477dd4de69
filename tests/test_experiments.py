"""The experiments, on a data folder that is made here."""

import json
import sys

import pytest

from tests.helpers import conllu, error_of, woe
from tests.test_evaluation import CARB, SYSTEM
from tests.test_woe_parse import DAN
from woe.cli.evaluating import EXPERIMENTS
from woe.evaluation import experiments, web
from woe.evaluation.experiments import accuracy
from woe.storage.writing import new_file


@pytest.fixture
def data(tmp_path, monkeypatch):
    files = {
        "eval/carb/dev_gold.tsv": CARB,
        "eval/carb/dev_sentences.txt": "Ada sold the mill .\nBo grows rye in Ash .\n",
        "eval/carb/systems/dev/other.tsv": SYSTEM,
        "eval/banko/hlt-naacl08-data.txt": (
            "<p1> Acme </p1> bought <p2> Bolt </p2> .\n"
            "<p1> Acme </p1> confirmed the <p2> Bolt </p2> purchase .\n"
        ),
        "labels.tsv": "line\tcategory\tcue\n1\tverb\t1\n2\tmodifier\t4\n",
        "ud/gum-dev.conllu.gz": conllu(DAN),
    }
    for name, text in files.items():
        with new_file(tmp_path / name) as stream:
            stream.write(text.encode())
    monkeypatch.setattr(web, "LABELS", tmp_path / "labels.tsv")
    monkeypatch.setitem(accuracy.WIKIPEDIA_LINES, "dev", 1)
    monkeypatch.setattr(accuracy, "TIMED_SENTENCES", 2)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("extractors", {"text": "Wikipedia", "system": "other", "recall": 0.75}),
        ("web", {"system": "verb baseline", "precision": 0.5, "recall": 0.5}),
        ("length", {"system": "woe frames", "sentences": 2, "f1": 1}),
        ("training-source", {"positives": "tr", "negatives": "tr"}),
        ("switches", {"arg_order": False, "pp_filter": True}),
        ("categories", {"system": "o-parser", "category": "verb", "share": 0.5, "f1": 1}),
        ("learning-curve", {"matches": 30}),
        ("parser-errors", {"system": "woe-parse", "gold_facts": 1, "f1": 1}),
    ],
)
def test_each_writes_results_a_table_and_a_plot(data, corpus, name, row):
    out = data / "out"
    woe("experiment", name, "--data", data, "--split", "dev", "--corpus", corpus, "-o", out)
    results = json.loads((out / "results.json").read_text())
    assert any(row.items() <= found.items() for found in results["rows"])
    assert len((out / "table.md").read_text().splitlines()) == len(results["rows"]) + 2
    assert (out / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_knowledge_experiment(tmp_path, store):
    page, ontology = "<http://dbpedia.org/resource/{}>".format, "http://dbpedia.org/ontology"
    kind = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
    files = {
        "wiki/dbpedia/all.nt": f"{page('Simon_Vale')} {kind} <{ontology}/Politician> .\n"
        f"{page('Simon_Vale')} <{ontology}/birthPlace> {page('Oxlea')} .\n",
        "eval/canonical/reverb45k_triples.tsv.gz": "zoë roe\towns\tmill\nzoe roe\tsold\tfarm\n",
        "eval/canonical/reverb45k_gold_clusters.tsv.gz": "zoë roe\tzoe roe\n",
        "eval/canonical/reverb45k_cesi_clusters.tsv.gz": "zoë roe\nzoe roe\n",
    }
    for name, text in files.items():
        with new_file(tmp_path / name) as stream:
            stream.write(text.encode())
    woe("experiment", "knowledge", "--data", tmp_path, "--store", store, "-o", tmp_path / "out")
    rows = json.loads((tmp_path / "out/results.json").read_text())["rows"]
    values = {row["item"]: row["value"] for row in rows}
    assert values["abstract"] + values["concrete"] == values["distinct"] < values["tuples"]
    assert values["Politician: DBpedia"] == 1
    assert (values["CESI: pairwise f1"], values["Resolver, default: pairwise f1"]) == (0, 1)


def test_the_command_knows_every_experiment():
    assert list(experiments.EXPERIMENTS) == EXPERIMENTS


def test_missing_data_and_a_missing_extra_are_named(tmp_path, monkeypatch):
    command = ("experiment", "switches", "--data", tmp_path, "-o", tmp_path / "out")
    assert "test_gold.tsv is missing" in error_of(*command)
    monkeypatch.delitem(sys.modules, "woe.evaluation.plots")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[plots]"' in error_of(*command)


def test_the_web_labels_fit_their_sentences(shared):
    pairs = web.read_pairs(shared / "data/eval/banko/hlt-naacl08-data.txt")
    assert len(pairs) == 500
    verbs = [pair for pair in pairs.values() if pair.category == "verb"]
    assert sum(pair.entities[0][1] < pair.cue[0] < pair.entities[1][0] for pair in verbs) > 170
