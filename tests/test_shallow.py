"""woe-pos, o-crf, o-nb and o-parser, and how they are built."""

import shutil

import numpy as np
import pycrfsuite
import pytest

import woe as library
from tests.helpers import error_of, parsed, records, rewrite, triples, woe
from woe.extractors.crf import ENTITY, Chains, train_crf
from woe.extractors.facts import to_facts
from woe.extractors.features import Units
from woe.extractors.o_parser import OParser
from woe.syntax.annotator import load_annotator

SHALLOW = ("woe-pos", "o-crf", "o-nb")


@pytest.mark.parametrize("name", [*SHALLOW, "o-parser", "woe-parse"])
def test_each_extractor_finds_a_plain_fact_and_marks_a_negated_one(name):
    text = "Ada Lund was born in Oxlea. The firm was not founded in Dunlow."
    plain, negated = library.extract(text, extractor=name)
    assert (str(plain), plain.negated) == ("(Ada Lund, was born in, Oxlea)", False)
    assert (negated.arg2, negated.negated) == ("Dunlow", True)
    assert "kept" in woe("explain", text, "--extractor", name).stdout
    assert library.extract("", extractor=name) == library.extract("Oh!", extractor=name) == []


@pytest.mark.parametrize("name", ["o-crf", "o-parser"])
def test_tuples_can_be_n_ary(name):
    facts = library.extract("Acme bought the mill for $5 million.", extractor=name)
    assert ("the mill", ["for $5 million"]) in [(fact.arg2, fact.extra) for fact in facts]


def test_the_cheap_mode_builds_no_tree():
    (sentence,) = load_annotator("embedded").parse(["The old mill was in Ash."], tree=False)
    assert sentence.heads == []
    assert [chunk[:2] for chunk in sentence.chunks] == [(0, 3), (5, 6)]


def test_features_name_no_open_class_word():
    def features(noun, verb, preposition):
        tokens = f"{noun}/NNS/2/nsubj {verb}/VBD/0/root {preposition}/IN/4/case Ash/NNP/2/obl"
        return Units([parsed(tokens)]).unit_features().tolist()

    assert features("otters", "swam", "to") == features("lawyers", "wrote", "to")
    assert features("otters", "swam", "to") != features("otters", "swam", "from")


def test_textrunners_rules_keep_to_one_clause():
    sentence = parsed(
        "Ada/NNP/2/nsubj said/VBD/0/root Bo/NNP/4/nsubj sold/VBD/2/ccomp rye/NN/4/obj"
    )
    facts = to_facts("1", sentence, *OParser().extract([sentence]))
    assert [str(fact) for fact in facts] == ["(Bo, sold, rye)"]


def test_the_arrays_give_crfsuites_marginals(tmp_path, monkeypatch):
    train = pycrfsuite.Trainer.train

    def keep_a_copy(self, path):
        train(self, path)
        shutil.copy(path, tmp_path / "model")

    monkeypatch.setattr(pycrfsuite.Trainer, "train", keep_a_copy)
    chance = np.random.default_rng(1)
    chains = [chance.integers(12, size=(chance.integers(1, 6), 2)) for _ in range(200)]
    weights = train_crf([(c, ["AB"[a % 2] for a, _ in c]) for c in chains], order=1)
    layout = Chains(np.array([len(chain) for chain in chains[:9]]))
    rows = np.array([chains[c][s] for c, s in zip(layout.chain, layout.step, strict=True)])
    ours = weights.marginals(weights.scores(rows.T), layout, [("A",)])[:, 0]
    tagger = pycrfsuite.Tagger()
    with tagger.open(str(tmp_path / "model")):
        for chain, step, share in zip(layout.chain, layout.step, ours, strict=True):
            tagger.set([[ENTITY], *chains[chain].astype(str).tolist(), [ENTITY]])
            assert tagger.marginal("A", step + 1) == pytest.approx(share, abs=0.02)


def test_the_same_corpus_gives_the_same_model(tmp_path, corpus, model):
    woe("build", corpus, "-o", tmp_path / "again")
    assert (tmp_path / "again/manifest.json").read_text() == (model / "manifest.json").read_text()


@pytest.mark.parametrize("name", SHALLOW)
def test_a_built_model_works_and_a_damaged_one_gets_one_line(tmp_path, model, name):
    flags = ("extract", "--extractor", name, "--text", "Ada Lund was born in Oxlea.", "--model")
    assert triples(woe(*flags, model).stdout) == [("Ada Lund", "was born in", "Oxlea")]
    assert records(woe(*flags, model).stdout)[0]["pattern"] is None
    damaged = shutil.copytree(model, tmp_path / "damaged")
    cut = (model / f"{name}.npz").read_bytes()[:300]
    (damaged / f"{name}.npz").write_bytes(cut)
    assert "SHA-256" in error_of(*flags, damaged)
    rewrite(damaged, f"{name}.npz", cut)
    assert "damaged" in error_of(*flags, damaged)
    whole = (model / f"{name}.npz").read_bytes()
    rewrite(damaged, f"{name}.npz", whole[:60] + b"\xff" * 40 + whole[100:])  # fails to inflate
    assert "damaged" in error_of(*flags, damaged)
