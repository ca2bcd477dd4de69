from itertools import chain, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import parsed
from woe.syntax.annotator import annotate, load_annotator, parse_with_units, sentence_spans
from woe.syntax.embedded.tree import best_trees, spanning_tree
from woe.syntax.segment import MAX_SENTENCE, tokenise
from woe.text.records import Document
from woe.text.report import Report

WORDS = "Ada Lund founded the mill in 1820 , . and was not is Zoë e\u0301 🎉 U.S. n't \" ( ) of who"
TEXTS = st.lists(
    st.sampled_from([*WORDS.split(), " ", "\n", "\n\n", "\t", "\xa0", "\u200b"])
    | st.text(max_size=3)
).map(" ".join)


def sentences(text):
    return [text[start:end] for start, end in sentence_spans(load_annotator("embedded"), text)]


def is_tree(heads):
    """A root heads itself."""
    tops = list(range(len(heads)))
    for _ in heads:
        tops = [heads[token] for token in tops]
    return len(set(tops)) == 1 and heads[tops[0]] == tops[0]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lund joined Skarn Co. Ltd. in May.", "She left the U.S.", "Her son stayed."],
        ['He said: "We won.', 'It was close."', '"Really?" she asked.'],
        ["It was built c. 1560 (see No. 4.", "Nobody knows why."],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_wrapped_line_goes_on_and_a_heading_does_not(newline):
    wrapped = f"The old mill by the river was bought by Ada{newline}Lund in the spring of 1820."
    assert sentences(f"Mill sold{newline}{wrapped}") == ["Mill sold", wrapped]


def test_text_without_stops_is_read_in_bounded_pieces():
    text = "one more word " * 1000
    pieces = sentences(text)
    assert max(map(len, pieces)) <= MAX_SENTENCE
    assert " ".join(pieces) == text.strip()


@pytest.mark.parametrize(
    "tokens",
    [
        "Zoë|’s|co-op|does|n’t|sell|well|-|known|AT&T|shares|.",
        "I|can|not|pay|US$|1,250.50|(|12.5|%|)|at|9:30|...",
        "See|https://example.org/a?b=1|,|or|write|to|ada@example.org|.",
    ],
)
def test_tokens(tokens):
    text = tokens.replace("|", " ")
    for glued in ("’s", "n’t", "- ", "not", "%", ")", ",", "."):
        text = text.replace(f" {glued}", glued.strip())
    assert "|".join(text[start:end] for start, end in tokenise(text)) == tokens


@given(TEXTS)
def test_annotation_is_well_formed(text):
    seen = ""
    for _, s in chain(*annotate(load_annotator("embedded"), [Document("1", text)], Report())):
        assert text[s.start : s.start + len(s.text)] == s.text
        assert s.words == [s.text[start:end] for start, end in s.spans]
        assert {len(c) for c in (s.lemmas, s.upos, s.tags, s.heads, s.deps)} == {len(s.words)}
        assert not s.words or is_tree([h if h >= 0 else t for t, h in enumerate(s.heads)])
        assert all(c.start <= c.head < c.end for c in s.chunks)
        assert all(a.end <= b.start for a, b in pairwise(s.chunks))
        seen += "".join(s.words)
    assert list(filter(str.isalnum, seen)) == list(filter(str.isalnum, text))


def test_a_parse_does_not_depend_on_its_batch():
    annotator, text = load_annotator("embedded"), "Ada founded the mills."
    (alone,) = annotator.parse([text])
    assert (
        annotator.parse(["A much longer sentence stands before it in the batch.", text])[1] == alone
    )
    assert alone.lemmas == ["Ada", "found", "the", "mill", "."]
    assert alone.deps == ["nsubj", "root", "det", "obj", "punct"]


def test_a_link_anchor_is_one_token():
    text = "She directed Gone with the Tide in 1950."
    (sentence,) = parse_with_units(load_annotator("embedded"), [(text, [(13, 31)])])
    assert sentence.text == text
    assert sentence.words == ["She", "directed", "Gone with the Tide", "in", "1950", "."]
    assert sentence.deps[2] == "obj"


@given(st.integers(0, 10**6), st.integers(2, 5))
def test_the_spanning_tree_is_the_best_under_its_root(seed, size):
    arcs = np.random.default_rng(seed).normal(size=(size, size)).astype(np.float32)
    heads = spanning_tree(arcs).tolist()
    assert is_tree(heads)
    root = next(token for token, head in enumerate(heads) if token == head)
    trees = (t for t in product(range(size), repeat=size) if t[root] == root and is_tree(t))
    assert tuple(heads) == max(trees, key=lambda tree: arcs[range(size), tree].sum())


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_any_scores_give_trees(seed, size):
    arcs = np.random.default_rng(seed).normal(size=(3, size, size)).astype(np.float32)
    assert all(is_tree(heads) for heads in best_trees(arcs, np.full(3, size)).tolist())


def test_chunks_keep_places_and_dates_whole():
    sentence = parsed(
        "Ada/NNP/3/nmod:poss 's/POS/1/case son/NN/4/nsubj died/VBD/0/root in/IN/6/case "
        "Oxlea/NNP/4/obl ,/,/8/punct Caradia/NNP/6/appos in/IN/10/case July/NNP/4/obl "
        "1999/CD/10/nmod:unmarked"
    )
    chunks = [sentence.text_of(range(c.start, c.end)) for c in sentence.chunks]
    assert chunks == ["Ada 's son", "Oxlea , Caradia", "July 1999"]
