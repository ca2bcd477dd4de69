import itertools
import json
import random
import shutil
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import woe as library
from tests.helpers import error_of, records, rewrite, triples, woe
from woe.evaluation import relation_sets
from woe.evaluation.experiments import relations
from woe.evaluation.experiments.bench import Bench
from woe.jobs.shards import Runner
from woe.relations import kernel
from woe.relations.model import METHODS

PEOPLE = [
    f"{a} {b}"
    for a in ("Alice", "Peter", "Mary", "Simon")
    for b in ("Lund", "Roe", "Kell", "Vale", "Marsh")
]
TOWNS = ["Oxlea", "Dunlow", "Velmont", "Skarn", "Tollow"]
BORN = ["{} was born in {}.", "{}, a native of {}, paints."]
OTHER = ["{} visited {}.", "{} died in {}.", "{} sold a mill near {}."]
NEWS = (
    "Tom Frey, a native of Askvik, sings. Tom Frey visited Brenwick. Bo Pell was not born in Elmby."
)
FOUND = [("Tom Frey", "was born in", "Askvik"), ("Bo Pell", "was born in", "Elmby")]
ALL_METHODS = [
    pytest.param(
        name,
        marks=pytest.mark.skipif(name == "ssk" and not find_spec("sklearn"), reason="needs ssk"),
    )
    for name in METHODS
]


def sentences():
    chance = random.Random(1)
    for person in PEOPLE:
        home, *away = chance.sample(TOWNS, 4)
        yield from ((form.format(person, home), person, home, True) for form in BORN)
        yield from (
            (form.format(person, town), person, town, False)
            for form, town in zip(OTHER, away, strict=True)
        )


@pytest.fixture
def labels(tmp_path):
    rows = (dict(zip(("text", "arg1", "arg2", "label"), row, strict=True)) for row in sentences())
    (tmp_path / "labels.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows) + "{}\n")
    return tmp_path / "labels.jsonl"


def trained(folder, *flags):
    result = woe("relation", "train", "--relation", "was born in", *flags, "-o", folder / "born")
    return result, woe("relation", "extract", folder / "born", "--text", NEWS).stdout


@pytest.mark.parametrize("method", ALL_METHODS)
def test_each_method_learns_from_a_labelled_file(tmp_path, labels, method):
    result, found = trained(tmp_path, "--labels", labels, "--method", method)
    assert triples(found) == FOUND
    assert [fact["negated"] for fact in records(found)] == [False, True]
    assert list(records(found)[0]) == list(library.Fact.__dataclass_fields__)
    assert "examples skipped: invalid" in result.stderr
    damaged = shutil.copytree(tmp_path / "born", tmp_path / "damaged")
    rewrite(damaged, f"{method}.npz", b"PK")
    assert "damaged" in error_of("relation", "extract", damaged, "--text", NEWS)


@pytest.mark.parametrize("method", ALL_METHODS)
def test_seed_pairs_and_text_are_enough(tmp_path, method):
    (tmp_path / "text.txt").write_text("\n\n".join(row[0] for row in sentences()))
    seeds = dict.fromkeys(f"{one},{other}\r\n" for _, one, other, holds in sentences() if holds)
    (tmp_path / "seeds.csv").write_text("".join(seeds), "utf-8-sig")
    flags = ("--seeds", tmp_path / "seeds.csv", tmp_path / "text.txt", "--method", method)
    assert triples(trained(tmp_path, *flags)[1]) == FOUND


def test_a_store_teaches_phrasings_that_were_not_asked_for(tmp_path):
    texts = [(row[1], row[0]) for row in sentences()]
    texts += [
        (person, f"{person} left {home}.")
        for _, person, home, holds in list(sentences())[:1]
        if holds
    ]
    library.index(library.Extractor().stream(texts), tmp_path / "s.db")
    result, found = trained(tmp_path, "--facts", tmp_path / "s.db")
    assert triples(found) == FOUND
    positive, negative = result.stdout.splitlines()
    assert "is a native of (" in positive
    assert "left (1)" in negative
    command = (
        "relation",
        "train",
        "--facts",
        tmp_path / "s.db",
        "-o",
        tmp_path / "x",
        "--relation",
    )
    message = error_of(*command, "died at")
    assert "has 0 facts" in message
    assert "Similar relations: 'died in' (20)" in message


def test_a_rare_attribute_names_its_count(tmp_path, corpus):
    command = ("relation", "train", "--corpus", corpus, "-o", tmp_path / "x", "--attribute")
    assert "0 matches of the attribute hatch_place" in error_of(*command, "hatchPlace")


def test_an_attribute_of_a_real_corpus(shared, tmp_path):
    woe("ingest", shared / "data/wiki/merged/enwiki-sample-05.xml.bz2", "-o", tmp_path / "corpus")
    found = trained(tmp_path, "--corpus", tmp_path / "corpus", "--attribute", "birth_place")[1]
    assert FOUND[1] in triples(found)
    assert "Brenwick" not in [place for _, _, place in triples(found)]


def test_ssk_names_its_extra(tmp_path, labels, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn.svm", None)
    flags = ("--labels", labels, "--method", "ssk", "-o", tmp_path / "x")
    assert '".[ssk]"' in error_of("relation", "train", *flags)


def brute_force(one, other):
    total = 0
    for length in range(1, kernel.MAX_LENGTH + 1):
        choices = (itertools.combinations(range(len(s)), length) for s in (one, other))
        for a, b in itertools.product(*choices):
            if one[a[0]][1] and other[b[0]][1] and one[a[-1]][2] and other[b[-1]][2]:
                shared = [np.equal(one[i][0], other[j][0]).sum() for i, j in zip(a, b, strict=True)]
                total += kernel.DECAY ** (a[-1] - a[0] + b[-1] - b[0] + 2) * np.prod(shared)
    return total


_TOKENS = st.tuples(st.tuples(st.integers(1, 3), st.integers(1, 2)), st.booleans(), st.booleans())


@given(st.lists(st.lists(_TOKENS, min_size=1, max_size=5), min_size=1, max_size=3))
def test_the_kernel_matches_brute_force(rows):
    padded = [row + [((0, 0), False, False)] * (5 - len(row)) for row in rows]
    parts = kernel.Sequences(*(np.array([[t[n] for t in row] for row in padded]) for n in range(3)))
    expected = np.array([[brute_force(one, other) for other in rows] for one in rows])
    assert kernel.gram(parts) == pytest.approx(expected, rel=1e-4)
    assert kernel.gram(parts, parts) == pytest.approx(expected, rel=1e-4)
    assert kernel.self_kernels(parts) == pytest.approx(expected.diagonal(), rel=1e-4)


def test_the_floor_on_conll04_dev(shared, monkeypatch):
    monkeypatch.setattr(relations, "METHODS", {"r1-crf": None})
    splits = relation_sets.conll04(shared / "data/eval/conll04/conll04.json.gz")
    assert not {item.text for item in splits["train"]} & {item.text for item in splits["test"]}
    (row,) = relations.conll04_rows(
        Bench(shared / "data", Runner(1, library.Report()), "dev"), splits
    )
    assert row["f1"] >= 0.72
