"""Pairs as rows of units, with the words that the open extractors may not look at."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from woe.extractors.features import BUCKET_BITS, Ints, Units
from woe.extractors.names import gender_of
from woe.extractors.paths import CorePath, core_paths
from woe.relations.pairs import Pair
from woe.syntax.graph import Graph

_OPAQUE = ("PROPN", "NUM")


@lru_cache(200_000)
def code(text: str) -> int:
    return zlib.crc32(text.encode())


class Layout:
    """For each pair, the units of its earlier and later argument; for each unit, its word.

    A noun phrase's word is its head's lemma, or a stand-in if that is a name or a number.
    """

    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.pairs = pairs
        sentences = list({id(pair.sentence): pair.sentence for pair in pairs}.values())
        numbers = {id(sentence): number for number, sentence in enumerate(sentences)}
        self.units = units = Units(sentences)
        places = list(zip(units.sentence.tolist(), units.start.tolist(), strict=True))
        unit_at = {place: unit for unit, place in enumerate(places)}
        heads = [{chunk.start: chunk.head for chunk in s.chunks} for s in sentences]
        self.heads = [heads[number].get(start, start) for number, start in places]
        words, tags = [], []
        for (number, _), head in zip(places, self.heads, strict=True):
            sentence = sentences[number]
            is_real = 0 <= head < len(sentence.words)
            tag = sentence.upos[head] if is_real else ""
            words.append(code(sentence.lemmas[head] if is_real and tag not in _OPAQUE else tag))
            tags.append(code(sentence.tags[head] if is_real else ""))
        self.words, self.tags = np.array(words, np.int64), np.array(tags, np.int64)
        ends = np.array(
            [[unit_at[numbers[id(p.sentence)], c.start] for c in (p.arg1, p.arg2)] for p in pairs]
        )
        self.left, self.right = ends.min(1), ends.max(1)
        self.backward: Ints = (ends[:, 0] > ends[:, 1]).astype(np.int64)

    def whole_pair_features(self) -> tuple[Ints, list[set[int]]]:
        """Return `[feature, pair]` for what holds of a pair as a whole, and each one's path."""
        rows, on_path = [], []
        graph, reached = None, {}
        for pair in self.pairs:
            if graph is None or graph.sentence is not pair.sentence:
                graph, reached = Graph(pair.sentence), dict[int, dict[int, CorePath]]()
            if (source := phrase_head(graph, pair.arg1.head)) not in reached:
                reached[source] = core_paths(graph, source)
            paths = reached[source]
            path = paths.get(pair.arg2.head) or paths.get(phrase_head(graph, pair.arg2.head))
            on_path.append({t for e in path.edges for t in (e.node, *e.words)} if path else set())
            rows.append(
                [code(f"{n} {text}") for n, text in enumerate(_described(graph, pair, path))]
            )
        return np.array(rows, np.int64).T & (1 << BUCKET_BITS) - 1, on_path


def phrase_head(graph: Graph, token: int) -> int:
    """Climb from a surname, or from the state in "Oakland, California", to the name's head."""
    upos = graph.sentence.upos
    while graph.deps[token] in ("flat", "appos", "compound", "nmod:unmarked"):
        if (above := graph.heads[token]) < 0 or upos[above] != "PROPN":
            break
        token = above
    return token


def _described(graph: Graph, pair: Pair, path: CorePath | None) -> list[str]:
    sentence, one, other, kinds = pair
    lemmas, is_forward = sentence.lemmas, one.start < other.start
    first, second = (one, other) if is_forward else (other, one)
    between = [
        lemmas[t] if sentence.upos[t] not in _OPAQUE else "#"
        for t in range(first.end, second.start)
    ]
    phrases = sum(first.end <= chunk.start < second.start for chunk in sentence.chunks)
    steps = [f"{e.step} {' '.join(lemmas[w] for w in e.words)}" for e in path.edges] if path else []
    inner = (
        [lemmas[t] if sentence.upos[t] not in _OPAQUE else "#" for t in path.inner] if path else []
    )
    described = [
        f"{kinds} {is_forward}",
        f"{kinds} {is_forward} {min(phrases, 4)}",
        f"{is_forward} {min(len(between), 8)}",
        f"{is_forward} {between[:5]} {len(between) > 5}",
        f"{is_forward} {between[:2]}",
        f"{is_forward} {between[-2:]}",
        f"{is_forward} {between[-3:]}",
        f"{path.pattern if path else None}",
        f"{steps}",
        f"{steps} {inner}",
        f"{steps[:1]} {inner[:1]}",
        f"{steps[-1:]} {inner[-1:]}",
        f"{inner[-1:]}",
        f"{inner[:1]}",
    ]
    for chunk in (one, other):
        head = phrase_head(graph, chunk.head)
        above = graph.heads[graph.first_conjunct(head)]
        governor = lemmas[above] if above >= 0 and sentence.upos[above] not in _OPAQUE else ""
        preposition = [lemmas[word] for word in graph.preposition(graph.first_conjunct(head))]
        described += [
            lemmas[chunk.end - 1].lower(),
            str(bool(gender_of(sentence.words[chunk.start])) or sentence.upos[head] == "PRON"),
            f"{lemmas[chunk.start - 1] if chunk.start else ''}",
            f"{lemmas[chunk.end : chunk.end + 1]}",
            f"{graph.deps[head]} {preposition}",
            f"{governor} {graph.deps[head]} {preposition}",
            governor,
        ]
    return described
