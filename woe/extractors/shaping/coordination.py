"""Split a coordinated argument into the mentions that the fact holds of one by one."""

from typing import NamedTuple

from woe.syntax.graph import Graph
from woe.syntax.phrases import whole

# Predicates and nouns that speak of a group as a group.
_COLLECTIVE = frozenset(
    "meet marry merge combine mix unite collide differ share divorce separate connect link "
    "compare swap exchange alternate clash combination mixture merger blend union marriage".split()
)
_RECIPROCAL = frozenset({"together", "respectively", "jointly", "apart"})
_EXAMPLES = frozenset({"such", "include", "including", "like"})


class Mention(NamedTuple):
    """One member of an argument.

    `without` and `shared` are the branches to cut and to add, and `hidden` the tokens to omit.
    """

    head: int
    without: tuple[int, ...] = ()
    shared: tuple[int, ...] = ()
    source: str = "plain"
    hidden: frozenset[int] = frozenset()


def mentions(graph: Graph, head: int, governor: int, alternatives: bool = False) -> list[Mention]:
    """Return the argument's conjuncts if the fact distributes over them, or else the whole.

    "A or B" distributes only with `alternatives`, as under a negation or a modal verb.
    """
    if not graph.children[head]:
        return [Mention(head)]
    members = [head]
    for member in members:
        members += graph.dependents(member, "conj")
    if len(members) == 1:
        return _by_modifier(graph, head)
    if not _distributes(graph, members, governor, alternatives):
        return [Mention(head)]
    members.sort()
    deps, last = graph.deps, members[-1]
    # In "the chairman and founder of Acme" the last phrase goes with both, wherever it hangs.
    after = [child for child in graph.children[head] if child > last and deps[child] == "nmod"]
    bare = not graph.dependents(last, "det", "nmod:poss") and graph.sentence.upos[last] == "NOUN"
    if bare and not graph.dependents(head, "nmod") and graph.sentence.upos[head] == "NOUN":
        after = graph.dependents(last, "nmod")[:1]
    found = []
    for member in members:
        if member == head or not (graph.is_verb(member) or member in graph.subjects):
            shared = tuple(phrase for phrase in after if graph.heads[phrase] != member)
            found.append(Mention(member, tuple(graph.dependents(member, "conj")), shared, "conj"))
    return found


def _by_modifier(graph: Graph, head: int) -> list[Mention]:
    """Split "the wool and cotton mills", but not "a black and white film"."""
    if graph.sentence.tags[head] == "NNS":
        for modifier in graph.dependents(head, "compound"):
            members = [modifier, *graph.dependents(modifier, "conj")]
            joiners = [graph.sentence.lemmas[c] for c in graph.dependents(members[-1], "cc")]
            if len(members) > 1 and joiners == ["and"] and not graph.is_joint(head):
                every = frozenset(graph.subtree(modifier))
                others = (every.difference(whole(graph, member, members)) for member in members)
                return [Mention(head, source="modifier", hidden=hidden) for hidden in others]
    return [Mention(head)]


def examples(graph: Graph, noun: int) -> list[int]:
    """Return the heads of the lists that "such as" and "including" give for the noun."""
    lemmas = graph.sentence.lemmas
    return [
        child
        for child in graph.children[noun]
        if graph.deps[child] == "nmod"
        and child > noun
        and any(lemmas[case] in _EXAMPLES for case in graph.dependents(child, "case"))
    ]


def _distributes(graph: Graph, members: list[int], governor: int, alternatives: bool) -> bool:
    sentence, head = graph.sentence, members[0]
    lemmas = sentence.lemmas
    joiners = {lemmas[cc] for member in members[1:] for cc in graph.dependents(member, "cc")}
    if joiners & {"&", "/", "rather", "but", "instead"} or ("or" in joiners and not alternatives):
        return False
    if graph.is_joint(head) or (sentence.upos[head] in ("NUM", "SYM") and "and" not in joiners):
        return False
    is_subject = head in graph.subjects.get(governor, ())
    if lemmas[governor] in _COLLECTIVE and not (is_subject and graph.dependents(governor, "obj")):
        return False
    if any(lemmas[child] in _RECIPROCAL for child in graph.children[governor]):
        return False
    if is_subject and "nor" not in joiners:
        # "Trinidad and Tobago is", "Ann and Bo are sisters"
        finite = min([governor, *graph.dependents(governor, "aux", "aux:pass")])
        predicate = graph.dependents(governor, "attr")
        if sentence.tags[finite] == "VBZ" or sentence.words[finite] == "was":
            return False
        if predicate and sentence.tags[predicate[0]] == "NNS":
            return False
    opening = graph.children[head][0]
    is_quoted = sentence.words[opening] in ('"', "“", "``") and opening < head
    return not is_quoted or any(
        sentence.words[token] in ('"', "”", "''") for token in range(head, max(members))
    )
