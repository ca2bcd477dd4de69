"""The second argument of a triple, and the further triples that its own phrases give."""

from collections.abc import Iterator
from typing import NamedTuple

from woe.extractors.shaping.coordination import Mention, examples, mentions
from woe.syntax.graph import Graph
from woe.syntax.phrases import needs_clause, short

MAX_TAILS = 2
"""How many prepositional phrases deep a relation may reach into a noun phrase."""
MAX_PHRASES = 4
"""At how many of one noun's phrases it may be cut."""


class Stem(NamedTuple):
    """A relation under construction: its words, its pattern so far, its verbs and its cues."""

    words: list[int]
    steps: str
    verbs: tuple[int, ...]
    cues: tuple[str, ...] = ()

    def then(self, words: list[int], steps: str = "", *cues: str) -> "Stem":
        return Stem(self.words + words, self.steps + steps, self.verbs, self.cues + cues)


class Ending(NamedTuple):
    """A triple that lacks only its subject."""

    rule: str
    stem: Stem
    tokens: list[int]
    head: int


def noun_endings(
    graph: Graph, rule: str, stem: Stem, head: int, governor: int, depth: int = 0
) -> Iterator[Ending]:
    """Yield an ending for each mention in the argument, and for each phrase that hangs from it."""
    tags = graph.sentence.tags
    if any(tags[token][0] == "W" for token in (head, *graph.children[head][:1])):
        return
    open_choice = any(tags[word] == "MD" for word in stem.words)
    for mention in mentions(graph, head, governor, open_choice):
        own = stem.then([], "", f"object:{mention.source}")
        yield from _mention_endings(graph, rule, own, name_of(graph, mention), depth)
        for listed in examples(graph, mention.head):
            for example in mentions(graph, listed, governor, True):
                tokens = words_of(graph, example)
                yield Ending(rule, stem.then([], "", "object:example"), tokens, example.head)


def words_of(graph: Graph, mention: Mention, *cut: int, restricted: bool = False) -> list[int]:
    """Return a mention's short phrase, without its examples, its title and the branches `cut`."""
    head, sentence = mention.head, graph.sentence
    if not graph.children[head] and not mention.shared:
        return [head]
    titles = [
        title
        for title in graph.dependents(head, "nmod:desc")
        if sentence.upos[head] == "PROPN" and title < head and sentence.words[title].islower()
    ]
    tokens = short(
        graph, head, (*mention.without, *cut, *examples(graph, head), *titles), restricted
    )
    for phrase in mention.shared:
        if phrase not in cut:
            tokens = sorted({*tokens, *graph.preposition(phrase), *short(graph, phrase)})
    return [token for token in tokens if token not in mention.hidden] if mention.hidden else tokens


def name_of(graph: Graph, mention: Mention) -> Mention:
    """Return the name in "his wife, Mary" or "the film Jaws", or else the mention itself."""
    upos = graph.sentence.upos
    for name in graph.dependents(mention.head, "appos") if upos[mention.head] != "PROPN" else ():
        is_aside = graph.in_brackets(name) or graph.dependents(name, "conj")
        if upos[name] == "PROPN" and not is_aside:
            return Mention(name, source="name")
    return mention


def _mention_endings(
    graph: Graph, rule: str, stem: Stem, mention: Mention, depth: int
) -> Iterator[Ending]:
    """Yield "is | a painter" and "is a painter of | ships", but never one wording cut two ways."""
    head, lemmas = mention.head, graph.sentence.lemmas
    is_role = rule == "predicate" or any(lemmas[word] == "as" for word in stem.words[-1:])
    tails = [] if depth == MAX_TAILS else _tails(graph, mention, is_role)
    base = words_of(graph, mention, *tails, *stem.verbs)
    if not tails:
        yield Ending(rule, stem, base, head)
    elif _stands_alone(graph, head, tails[0]):
        yield Ending(rule, stem.then([], "", "cut" if len(base) > 1 else "cut bare"), base, head)
    for number, tail in enumerate(tails):
        before = words_of(graph, mention, *tails[number:], *stem.verbs) if number else base
        if before[-1] > tail:
            break  # a clause follows the phrase, and the relation would be out of order
        longer = stem.then([*before, *graph.preposition(tail)], " prep> N", f"host:{rule}")
        yield from noun_endings(graph, "noun phrase", longer, tail, head, depth + 1)


def _tails(graph: Graph, mention: Mention, is_role: bool) -> list[int]:
    """Return the prepositional phrases at which the mention can be cut."""
    upos, head = graph.sentence.upos, mention.head
    phrases = [*graph.dependents(head, "nmod"), *mention.shared]
    if not phrases or upos[head] not in ("NOUN", "PROPN"):
        return []
    listed = examples(graph, head)
    tails = []
    for phrase in phrases[:MAX_PHRASES]:
        preposition = graph.preposition(phrase)
        if phrase < head or phrase in listed or not preposition or graph.in_brackets(phrase):
            continue
        # "a row of seats" is one thing, and so are "the Bank of Oxlea" and "the Board on Trade".
        is_name = upos[head] == upos[phrase] == "PROPN"
        if is_name and graph.sentence.lemmas[preposition[0]] in ("on", "for", "to", "against"):
            continue
        if graph.sentence.lemmas[preposition[0]] != "of" or (
            upos[head] == "NOUN"
            and (
                is_role
                or _is_bare(graph, head)
                or (upos[phrase] == "PROPN" and _stands_alone(graph, head, phrase))
            )
        ):
            tails.append(phrase)
    return tails


def _is_bare(graph: Graph, noun: int) -> bool:
    """Tell whether the noun is part of a preposition: "in front of", "in honour of"."""
    before = [graph.deps[child] for child in graph.children[noun] if child < noun]
    return before == ["case"] and graph.sentence.tags[noun] == "NN"


def _stands_alone(graph: Graph, noun: int, tail: int) -> bool:
    """Tell "a painter" of landscapes from "the capital" of Caradia."""
    lemmas = graph.sentence.lemmas
    if needs_clause(graph, noun):
        return False
    preposition = lemmas[graph.preposition(tail)[0]]
    if preposition != "of":  # but not "home" to pandas
        return preposition != "to" or graph.children[noun][0] < noun
    determiners = [lemmas[word] for word in graph.dependents(noun, "det", "nmod:poss")]
    is_bare_plural = not determiners and graph.sentence.tags[noun] == "NNS"
    return determiners in (["a"], ["an"]) or is_bare_plural
