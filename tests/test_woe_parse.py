import pytest

from tests.helpers import parsed
from woe.extractors.facts import to_facts
from woe.extractors.paths import core_paths, expand_path
from woe.extractors.patterns import PatternDatabase
from woe.extractors.woe_parse import WoeParse
from woe.syntax.graph import Graph

DAN = (
    "Dan/NNP/4/nsubj:pass was/VBD/4/aux:pass not/RB/4/advmod born/VBN/0/root in/IN/6/case "
    "Berkeley/NNP/4/obl ././4/punct"
)
PATTERNS = [
    "N <nsubj V dobj> N",
    "N <nsubj V prep> N",
    "N <nsubj V attr> N",
    "N <nsubjpass V prep> N",
    "N <nsubj V dobj> N prep> N",
    "N <nsubj V xcomp> V dobj> N",
    "N <dobj V prep> N",
    "N appos> N",
]


def facts(tokens, **switches):
    sentence = parsed(tokens)
    extractor = WoeParse(PatternDatabase(dict.fromkeys(PATTERNS, 9)), 0, **switches)
    return [str(fact) for fact in to_facts("1", sentence, *extractor.extract([sentence]))]


def test_the_papers_example():
    sentence = parsed(DAN)
    graph = Graph(sentence)
    path = core_paths(graph, 0)[5]
    assert path.pattern == "N <nsubjpass V prep> N"
    assert sentence.text_of(expand_path(graph, path)) == "was not born in"
    database = PatternDatabase({"N <nsubj V dobj> N": 54274, path.pattern: 31767}, f_min=1)
    assert round(database.weight(path.pattern), 2) == 0.95


@pytest.mark.parametrize(
    ("f_min", "weights"), [(1, [1, 0.5, 0]), (10, [1, 0, 0]), (100, [0, 0, 0]), (500, [0, 0, 0])]
)
def test_weights(f_min, weights):
    database = PatternDatabase({"a": 100, "b": 10, "c": 1}, f_min)
    assert [database.weight(pattern) for pattern in "abc"] == pytest.approx(weights)


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        ("Ada/NNP/4/nsubj is/VBZ/4/cop a/DT/4/det miller/NN/0/root", ["(Ada, is, a miller)"]),
        ("Ada/NNP/4/nsubj was/VBD/4/cop at/IN/4/case sea/NN/0/root", ["(Ada, was at, sea)"]),
        (
            "Ada/NNP/4/nsubj and/CC/3/cc Bo/NNP/1/conj grow/VBP/0/root rye/NN/4/obj",
            ["(Ada, grow, rye)", "(Bo, grow, rye)"],
        ),
        (
            "It/PRP/2/nsubj runs/VBZ/0/root between/IN/4/case Ash/NNP/2/obl and/CC/6/cc "
            "Elm/NNP/4/conj",
            ["(It, runs between, Ash and Elm)"],
        ),
        (
            "Ada/NNP/3/nsubj:pass was/VBD/3/aux:pass born/VBN/0/root in/IN/5/case Ash/NNP/3/obl "
            "and/CC/7/cc raised/VBN/3/conj in/IN/9/case Elm/NNP/7/obl",
            ["(Ada, was born in, Ash)", "(Ada, was raised in, Elm)"],
        ),
        (
            "Ada/NNP/0/root who/WP/3/nsubj grows/VBZ/1/acl:relcl rye/NN/3/obj",
            ["(Ada, grows, rye)"],
        ),
        (
            "mills/NNS/0/root built/VBN/1/acl by/IN/4/case Ada/NNP/2/obl:agent",
            ["(mills, built by, Ada)"],
        ),
        ("Ada/NNP/0/root ,/,/4/punct a/DT/4/det miller/NN/1/appos", ["(Ada, is, a miller)"]),
        ("Ada/NNP/0/root (/-LRB-/3/punct 1902/CD/1/appos )/-RRB-/3/punct", []),
        (
            "Ada/NNP/2/nsubj plans/VBZ/0/root to/TO/4/mark grow/VB/2/xcomp rye/NN/4/obj",
            ["(Ada, plans to grow, rye)"],
        ),
    ],
)
def test_grammar_is_in_the_graph(tokens, expected):
    assert facts(tokens) == expected


def test_the_argument_order_switch():
    tokens = "In/IN/2/case May/NNP/4/obl Ada/NNP/4/nsubj left/VBD/0/root"
    assert facts(tokens) == []
    assert facts(tokens, arg_order=False) == ["(Ada, left In, May)"]


def test_the_attachment_switch():
    tokens = "Ada/NNP/2/nsubj eats/VBZ/0/root bread/NN/2/obj with/IN/5/case seeds/NNS/3/nmod"
    assert facts(tokens) == ["(Ada, eats, bread)"]
    assert facts(tokens, pp_filter=False) == ["(Ada, eats, bread)", "(Ada, eats bread with, seeds)"]
