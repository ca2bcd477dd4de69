import pytest
from hypothesis import given
from hypothesis import strategies as st

from woe.evaluation import canonical
from woe.evaluation.experiments.knowledge import RELAXED
from woe.knowledge.resolver import Resolver
from woe.knowledge.similarity import shared_probability


@pytest.mark.parametrize(
    ("one", "other", "shared", "merged"),
    [
        ("zoë lund", "zoe lund", 0, True),
        ("god the father", "godfather", 0, False),
        ("fc ashby", "ashby", 0, False),
        ("acme tools inc", "acme tools", 0, True),
        ("peter roe", "peter j roe", 0, True),
        ("roe", "peter roe", 0, False),
        ("roe", "peter roe", 3, True),
        ("ibm", "international business machines", 3, True),
        ("oxlea", "oxlea fc", 0, False),
        ("virginia", "west virginia", 3, False),
        ("peter roe", "simon roe", 3, False),
        ("apollo 11", "apollo 12", 3, False),
    ],
)
def test_names_merge_only_on_good_evidence(one, other, shared, merged):
    triples = [(name, 10 + n + 5 * name * (n >= shared), 99) for name in (0, 1) for n in range(3)]
    sets = Resolver(triples, {0: one, 1: other}, {}).run()
    assert (sets.head(0) == sets.head(1)) == merged


@pytest.mark.parametrize(
    ("one", "other", "shared", "merged"),
    [
        ("be chair of", "serve as chair of", 2, True),
        ("be situate in", "be locate in", 48, True),
        ("be situate in", "be locate in", 3, False),
        ("move to", "move from", 48, False),
        ("own", "not own", 48, False),
    ],
)
def test_relations_merge_only_on_good_evidence(one, other, shared, merged):
    triples = [(10 + n + 100 * rel * (n >= shared), rel, 999) for rel in (0, 1) for n in range(50)]
    sets = Resolver(triples, {}, {0: one, 1: other}).run()
    assert (sets.head(0) == sets.head(1)) == merged


@given(st.integers(1, 30), st.integers(1, 30))
def test_more_shared_properties_mean_more(one, other):
    chances = [shared_probability(k, one, other) for k in range(min(one, other) + 1)]
    assert chances == sorted(chances)


def test_cluster_scores_by_hand():
    scores = canonical.cluster_scores(dict(enumerate("xxxy")), dict(enumerate("xxyy")))
    assert (scores["pairwise_precision"], scores["pairwise_recall"]) == (1 / 2, 1 / 3)
    assert (scores["macro_f1"], scores["micro_f1"]) == (0.5, 0.75)


def test_the_floor_on_the_valid_file(shared):
    triples, gold = canonical.read_linked(shared / "data/eval/canonical/cesi_base_valid.jsonl.gz")
    assert canonical.cluster_scores(gold, canonical.resolved(triples, RELAXED))["pairwise_f1"] > 0.8
