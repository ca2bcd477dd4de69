"""Wu and Weld's corePath and expandPath, and the pattern that generalises a path."""

from typing import NamedTuple

from woe.syntax.graph import Edge, Graph

MAX_STEPS = 4
SUBJECT_LIKE = frozenset({"<nsubj", "<nsubjpass", "appos>"})
NOMINAL_STARTS = frozenset({"<poss", "title>"})
"""The published filter drops paths that start so. Only the extractor `woe` uses them."""
NEGATIONS = frozenset({"not", "never", "n't", "no", "neither"})

_CLASSES = {"VERB": "V", "AUX": "V", "ADJ": "J", "ADV": "R"}


class CorePath(NamedTuple):
    """A shortest path from `source`, and its generalised form, such as `N <nsubj V dobj> N`."""

    source: int
    edges: tuple[Edge, ...]
    pattern: str

    @property
    def target(self) -> int:
        return self.edges[-1].node

    @property
    def inner(self) -> list[int]:
        """The tokens between the two arguments."""
        return [edge.node for edge in self.edges[:-1]]


def core_paths(graph: Graph, source: int) -> dict[int, CorePath]:
    """Return the shortest path from `source` to each token within `MAX_STEPS` of it."""
    upos = graph.sentence.upos
    paths: dict[int, CorePath] = {}
    frontier: list[tuple[int, tuple[Edge, ...], str]] = [(source, (), "N")]
    for node, edges, pattern in frontier:
        from_subject = bool(edges) and edges[-1].step.startswith("<nsubj")
        for edge in graph.edges[node]:
            step, reached, _ = edge
            if reached in paths or reached == source:
                continue
            # Two subjects of one verb are not related by it, and an appositive only renames.
            if (from_subject and step.startswith("nsubj")) or (edges and "appos" in step):
                continue
            kind = "N" if reached in graph.chunks else _CLASSES.get(upos[reached], "N")
            path = paths[reached] = CorePath(source, (*edges, edge), f"{pattern} {step} {kind}")
            if len(path.edges) < MAX_STEPS:
                frontier.append((reached, path.edges, path.pattern))
    return paths


def is_subject_like(pattern: str) -> bool:
    """Tell whether the pattern starts at a subject, a participle's noun or an apposed noun.

    >>> is_subject_like("N <nsubjpass V prep> N"), is_subject_like("N <dobj V prep> N")
    (True, False)
    """
    return first_step(pattern) in SUBJECT_LIKE


def first_step(pattern: str) -> str:
    return pattern.split(" ", 2)[1]


def has_noun_attachment(pattern: str) -> bool:
    """Tell whether the pattern passes through a prepositional phrase that hangs from a noun."""
    return "N prep>" in pattern or "<prep N" in pattern


def expand_path(graph: Graph, path: CorePath) -> list[int]:
    """Return the tokens of the relation: the path's own, with their modifiers and auxiliaries.

    They are in reading order, except that a preposition comes last even if its phrase came first.
    """
    low, high = sorted((path.source, path.target))
    tokens: list[int] = []
    for position, edge in enumerate(path.edges):
        if position or edge.step not in SUBJECT_LIKE:
            tokens += edge.words
    for position, node in enumerate(path.inner):
        if node in graph.chunks:
            tokens += graph.base_phrase(node)
            continue
        tokens += [node, *verb_group(graph, node)]
        for child in graph.children[node]:
            dep = graph.deps[child]
            if dep == "mark" and (position or graph.sentence.tags[child] == "TO"):
                tokens.append(child)
            elif dep == "advmod" and low < child < high and is_plain_adverb(graph, child):
                tokens += graph.subtree(child)
    last = path.edges[-1].words if path.edges[-1].step == "prep>" else ()
    return [*sorted(set(tokens).difference(last)), *last]


def verb_group(graph: Graph, verb: int) -> list[int]:
    """Return the verb's auxiliaries, particles and negation, with those that it shares.

    In "was not seen or heard", "heard" shares "was not".
    """
    sentence = graph.sentence
    group = []
    for child in graph.children[verb]:
        dep = graph.deps[child]
        if dep in ("aux", "aux:pass", "compound:prt") or (
            dep == "advmod" and is_negation(graph, child)
        ):
            group += [child, *graph.dependents(child, "advmod")]
    first = graph.heads[verb]
    if (
        graph.deps[verb] == "conj"
        and sentence.tags[verb] in ("VB", "VBN", "VBG")
        and sentence.tags[verb] == sentence.tags[first]
        and not graph.dependents(verb, "aux", "aux:pass", "nsubj", "nsubj:pass")
    ):
        contrast = any(sentence.lemmas[cc] == "but" for cc in graph.dependents(verb, "cc"))
        has_object = bool(graph.dependents(verb, "obj"))
        for shared in graph.children[first]:
            dep = graph.deps[shared]
            if (
                dep == "aux"
                or (dep == "aux:pass" and not has_object)
                or (dep == "advmod" and not contrast and is_negation(graph, shared))
            ):
                group.append(shared)
    return group


def is_negation(graph: Graph, adverb: int) -> bool:
    """Tell "not", "never" and "no longer" from other adverbs, and from "not only"."""
    lemmas = graph.sentence.lemmas
    if lemmas[adverb] in NEGATIONS:
        return lemmas[adverb + 1 : adverb + 2] not in (["only"], ["just"], ["merely"])
    return adverb > 0 and lemmas[adverb - 1] == "no" and lemmas[adverb] in ("long", "longer")


def is_plain_adverb(graph: Graph, adverb: int) -> bool:
    """Tell whether the adverb is a word or two that can stand inside a relation."""
    return (
        graph.sentence.tags[adverb] != "WRB"
        and all(graph.deps[child] in ("advmod", "fixed") for child in graph.children[adverb])
        and graph.sentence.words[adverb - 1] != ","
    )
