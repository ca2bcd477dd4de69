"""The default extractor: its rules, its marks and what it promises of any parse."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import woe as library
from tests.helpers import cases, parsed, records
from woe.extractors.catalogue import EXTRACTORS
from woe.extractors.facts import to_facts
from woe.extractors.patterns import PatternDatabase
from woe.extractors.shaping.extractor import SHAPES, Woe
from woe.knowledge.database import MARKS
from woe.syntax.annotator import load_annotator
from woe.syntax.graph import STEPS

SHAPED = cases("shapes.jsonl")


@pytest.mark.parametrize("case", SHAPED, ids=lambda case: case["rule"])
def test_each_rule(case):
    facts = library.extract(case["text"], shape=case["shape"], min_confidence=0)
    assert sorted([f.arg1, f.rel, f.arg2, *f.extra] for f in facts) == sorted(case["facts"])


def faults(case):
    facts = library.extract(case["text"])

    def matching(item):
        parts = ("arg1", "rel", "arg2")
        return [f for f in facts if all(item[p].lower() in getattr(f, p).lower() for p in parts)]

    def is_as_marked(fact, item):
        return all(bool(getattr(fact, mark)) == item[mark] for mark in MARKS if mark in item)

    plain = dict.fromkeys(MARKS, False)
    missed = [i for i in case["expect"] if not any(is_as_marked(f, i) for f in matching(i))]
    return missed + [
        i for i in case["never_plain"] if any(is_as_marked(f, plain) for f in matching(i))
    ]


@pytest.mark.parametrize("case", cases("sentences.jsonl"), ids=lambda case: case["id"])
def test_each_kind_of_sentence(case):
    assert faults(case) == []


def test_the_shared_cases(shared):
    found = records((shared / "cases/sentences.jsonl").read_text("utf-8"))
    assert {case["id"]: faults(case) for case in found if faults(case)} == {}


@pytest.mark.parametrize("shape", SHAPES)
def test_deleting_a_pattern_removes_just_its_facts(shape):
    sentences = load_annotator("embedded").parse([case["text"] for case in SHAPED])
    frequencies = PatternDatabase.load().frequencies

    def found(patterns):
        extractions = Woe(PatternDatabase(patterns), shape, 0).extract(sentences)
        facts = (
            f for s, own in zip(sentences, extractions, strict=True) for f in to_facts("1", s, own)
        )
        return {(str(fact), fact.pattern) for fact in facts}

    everything = found(frequencies)
    assert {"N <poss N", "N title> N", "N appos> N"} < {pattern for _, pattern in everything}
    for deleted in {pattern for _, pattern in everything}:
        rest = {pattern: n for pattern, n in frequencies.items() if pattern != deleted}
        assert found(rest) == {fact for fact in everything if fact[1] != deleted}
    assert found({}) == set()


def test_two_long_lists_do_not_multiply():
    subjects = ["A/NNP/101/nsubj", *(f"A{n}/NNP/1/conj" for n in range(99))]
    objects = ["B/NNP/101/obj", *(f"B{n}/NNP/102/conj" for n in range(99))]
    sentence = parsed(" ".join([*subjects, "serve/VBP/0/root", *objects]))
    document = library.Document("1", sentence.text, parsed=sentence)
    assert len(list(library.Extractor(min_confidence=0).stream([document]))) == 100


_WORDS = (
    "Ada/NNP mill/NN mills/NNS sold/VBD sold/VBN is/VBZ go/VB of/IN to/TO not/RB who/WP and/CC "
)
_WORDS += "old/JJ the/DT 1950/CD ,/, \"/`` (/-LRB- 's/POS may/MD he/PRP if/IN"
_LABELS = [
    *STEPS,
    *"nsubj nsubj nsubj:pass csubj conj cop case mark aux punct det cc flat parataxis".split(),
]
_LABELS.remove("attr")


@st.composite
def trees(draw):
    order = draw(st.permutations(range(1, draw(st.integers(2, 10)) + 1)))
    heads = {token: draw(st.sampled_from(order[:n] or [0])) for n, token in enumerate(order)}
    words, labels = st.sampled_from(_WORDS.split()), st.sampled_from(_LABELS)
    return " ".join(
        f"{draw(words)}/{head}/{draw(labels) if head else 'root'}"
        for _, head in sorted(heads.items())
    )


_EXTRACTORS = [library.Extractor(name, min_confidence=0) for name in EXTRACTORS]
_EXTRACTORS.append(library.Extractor(shape="frames", min_confidence=0))


@settings(max_examples=300)
@given(trees())
def test_any_tree_gives_sound_facts(tokens):
    sentence = parsed(tokens)
    for extractor in _EXTRACTORS:
        for fact in extractor.stream([library.Document("1", sentence.text, parsed=sentence)]):
            assert fact.arg1 == sentence.text_at(fact.spans.arg1) != ""
            assert fact.arg2 == sentence.text_at(fact.spans.arg2) != ""
            assert 0 <= fact.confidence <= 1
