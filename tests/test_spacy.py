import sys
from importlib.util import find_spec

import pytest

from tests.helpers import error_of, triples, woe
from woe.syntax.clear import to_universal
from woe.text.records import Sentence

needs_spacy = pytest.mark.skipif(not find_spec("spacy"), reason="needs the spacy extra")

BORN = (
    "Ada/PROPN/NNP/2/nsubjpass was/AUX/VBD/2/auxpass born/VERB/VBN/2/ROOT in/ADP/IN/2/prep "
    "Oxlea/PROPN/NNP/3/pobj ./PUNCT/./2/punct"
)


def columns(tokens):
    words, pos, tags, heads, deps = map(
        list, zip(*(t.split("/") for t in tokens.split()), strict=True)
    )
    return {"words": words, "pos": pos, "tags": tags, "heads": list(map(int, heads)), "deps": deps}


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (BORN, "2/nsubj:pass 2/aux:pass -1/root 4/case 2/obl 2/punct"),
        (
            "Ada/PROPN/NNP/1/nsubj be/AUX/VBZ/1/ROOT mayor/NOUN/NN/1/attr of/ADP/IN/2/prep "
            "Ash/PROPN/NNP/3/pobj",
            "2/nsubj 2/cop -1/root 4/case 2/nmod",
        ),
        (
            "rye/NOUN/NN/0/ROOT oats/NOUN/NN/0/conj and/CCONJ/CC/1/cc hay/NOUN/NN/1/conj",
            "-1/root 0/conj 3/cc 0/conj",
        ),
        (
            "won/VERB/VBD/0/ROOT by/ADP/IN/0/prep trying/VERB/VBG/1/pcomp to/PART/TO/4/aux "
            "run/VERB/VB/2/xcomp",
            "-1/root 2/mark 0/advcl 4/mark 2/xcomp",
        ),
        (
            "ran/VERB/VBD/0/ROOT out/ADP/IN/0/prep of/ADP/IN/1/prep town/NOUN/NN/2/pobj",
            "-1/root 3/case 3/case 0/obl",
        ),
    ],
)
def test_clearnlp_trees_become_ud(tokens, expected):
    words, pos, tags, heads, deps = columns(tokens).values()
    heads = [-1 if head == token else head for token, head in enumerate(heads)]
    sentence = Sentence("", 0, [], words, words, pos, tags, heads, deps, [])
    to_universal(sentence)
    arcs = zip(sentence.heads, sentence.deps, strict=True)
    assert " ".join(f"{head}/{dep}" for head, dep in arcs) == expected


@pytest.mark.spacy
@needs_spacy
def test_the_component():
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.blank("en")
    component = nlp.add_pipe("woe", config={"shape": "frames"})
    doc = nlp("It rained.  Acme bought the mill for cash.")
    (fact,) = Doc(nlp.vocab).from_bytes(doc.to_bytes())._.facts
    assert (str(fact), fact.start) == ("(Acme, bought, the mill, for cash)", 12)
    assert doc._.facts == [fact]
    own_parse = Doc(nlp.vocab, **columns(BORN.replace("born", "zzz").replace("in/", "qq/")))
    assert [str(fact) for fact in component(own_parse)._.facts] == ["(Ada, was zzz qq, Oxlea)"]


@pytest.mark.spacy
@needs_spacy
def test_the_annotator_runs_a_real_pipeline(tmp_path):
    import spacy
    from spacy.tokens import Doc
    from spacy.training import Example

    spacy.util.fix_random_seed(1)
    nlp = spacy.blank("en")
    nlp.to_disk(tmp_path / "blank")
    for name in ("tagger", "morphologizer"):
        nlp.add_pipe(name)
    nlp.add_pipe("parser", config={"min_action_freq": 1})
    gold = Doc(nlp.vocab, **columns(BORN))
    examples = [Example(nlp.make_doc(gold.text), gold)] * 4
    nlp.initialize(lambda: examples)
    for _ in range(30):
        nlp.update(examples)
    nlp.to_disk(tmp_path / "tiny")
    command = ("extract", "--text", "Ada was born in Oxlea.", "--annotator")
    found = triples(woe(*command, f"spacy:{tmp_path / 'tiny'}").stdout)
    assert found == [("Ada", "was born in", "Oxlea")]
    assert "does not tag and parse" in error_of(*command, f"spacy:{tmp_path / 'blank'}")
    assert "spacy download nowhere" in error_of(*command, "spacy:nowhere")


def test_a_missing_extra_names_the_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    message = error_of("extract", "--annotator", "spacy:none", "--text", "Ada left.")
    assert 'pip install ".[spacy]"' in message
