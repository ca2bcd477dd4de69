"""Facts that a noun phrase states without a verb: appositives, titles and possessives."""

from collections.abc import Iterator
from typing import NamedTuple

from woe.extractors.normal import HONORIFICS
from woe.syntax.graph import Graph
from woe.syntax.phrases import is_set_off

_NO_ROLE = HONORIFICS | {"st", "saint", "mt", "jr", "sr"}


class Nominal(NamedTuple):
    """`subject` is, or has, `noun`. `step` is the edge between them."""

    rule: str
    step: str
    subject: int
    implied: str
    noun: int


def find_nominals(graph: Graph) -> Iterator[Nominal]:
    """Yield each pair that an appositive, a title or a possessive relates."""
    sentence = graph.sentence
    for token, dep in enumerate(graph.deps):
        head = graph.heads[token]
        if dep == "appos" and _renames(graph, head, token):
            if sentence.upos[token] == "PROPN" and sentence.upos[head] != "PROPN":
                yield Nominal("appositive", "appos>", token, _be(graph, head), head)
            else:
                yield Nominal("appositive", "appos>", head, _be(graph, token), token)
        elif dep == "nmod:desc" and token < head and sentence.upos[head] == "PROPN":
            if _is_role(graph, token, head):
                yield Nominal("title", "title>", head, _be(graph, token), token)
        elif dep == "nmod:poss" and sentence.upos[token] != "PRON" and head >= 0:
            yield Nominal(
                "possessive", "<poss", token, "have" if _be(graph, token) == "are" else "has", head
            )


def _is_role(graph: Graph, title: int, name: int) -> bool:
    """Rule out honorifics, and one half of a title such as "Lt. Gen." or "Secretary General"."""
    roles = [
        token
        for token in graph.dependents(name, "nmod:desc")
        if graph.sentence.words[token].lower().rstrip(".") not in _NO_ROLE
    ]
    is_half = title - 1 in roles or title + 1 in roles or graph.deps[name] == "nmod:desc"
    return title in roles and not is_half


def _is_part_of_name(graph: Graph, appositive: int) -> bool:
    """Tell "Oxlea (Reuters)", "Saga: Part Two" and "Olaf the Tall" from "Oxlea Bank (OB)"."""
    words, phrase = graph.sentence.words, graph.base_phrase(appositive)
    if graph.in_brackets(appositive):
        return not words[appositive].isupper()
    if phrase.start == graph.heads[appositive] + 1:
        return words[phrase.start] == "the"
    return words[phrase.start - 1] == ":"


def _renames(graph: Graph, noun: int, appositive: int) -> bool:
    """Rule out dates, the second half of a place name, and lists that look like appositives."""
    upos = graph.sentence.upos
    if appositive not in graph.chunks or noun not in graph.chunks or graph.is_dated(appositive):
        return False
    if "PRON" in (upos[noun], upos[appositive]) and graph.in_brackets(appositive):
        return False  # an editor's note: "he (Ada Stone) said"
    if upos[noun] in ("NUM", "SYM") and not graph.dependents(noun, "nmod"):
        return False
    if upos[noun] == upos[appositive] == "PROPN" and _is_part_of_name(graph, appositive):
        return False
    is_list = upos[noun] == upos[appositive] and graph.dependents(appositive, "conj")
    return not (is_list and upos[noun] == "PROPN" and is_set_off(graph, appositive))


def _be(graph: Graph, noun: int) -> str:
    return "are" if graph.sentence.tags[noun] == "NNS" else "is"
