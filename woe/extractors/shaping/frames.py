"""The shape `frames`: one tuple a predicate, with all its arguments whole."""

from collections.abc import Iterator

from woe.extractors.shaping.clauses import (
    MAX_CHAIN,
    STATE,
    Clause,
    Complement,
    Predicate,
    find_clauses,
    read_predicate,
    split_state,
)
from woe.extractors.shaping.drafts import Draft
from woe.extractors.shaping.nominals import Nominal, find_nominals
from woe.syntax.graph import Graph
from woe.syntax.phrases import is_set_off, short, whole

# A clause or an adverb takes the step of the place that it fills.
_STEPS = {"ccomp": "dobj", "verb": "xcomp", "advcl": "prep", "advmod": "tmod"}
_ORDER = {"iobj": 0, "dobj": 1, "attr": 1, "xcomp": 2, "verb": 2, "ccomp": 2}


def draft_frames(graph: Graph) -> Iterator[Draft]:
    """Yield a frame for each clause and each nominal relation."""
    for clause in find_clauses(graph):
        yield from _clause_frames(graph, clause)
    for nominal in find_nominals(graph):
        yield _nominal_frame(graph, nominal)


def _clause_frames(graph: Graph, clause: Clause) -> Iterator[Draft]:
    subject = _phrase(graph, clause.subject, clause.predicate.head)
    for chain in _chains(graph, [clause.predicate]):
        verbs = tuple(predicate.head for predicate in chain)
        relation = [word for predicate in chain for word in predicate.words]
        complements = _complements(graph, chain)
        cues = (f"link:{clause.link}", f"chain:{len(chain)}")
        if not complements:
            if cut := split_state(graph, relation, verbs[-1]):
                arguments, heads = [subject, relation[cut:]], (clause.subject, verbs[-1])
                yield Draft("state", STATE, relation[:cut], arguments, heads, verbs, cues)
            continue
        first = complements[0]
        if len(complements) > 1 and first.role == "advmod" and first.head > verbs[-1]:
            relation += whole(graph, first.head)  # "went ahead of"
            del complements[0]
            first = complements[0]
        arguments = [_argument(graph, complement, verbs[0]) for complement in complements]
        if first.role == "prep" and first.head > verbs[-1]:
            relation += first.marker
            del arguments[0][: len(first.marker)]
        steps = " xcomp> V" * (len(chain) > 1) + f" {_STEPS.get(first.role, first.role)}> N"
        yield Draft(
            "clause",
            clause.steps + steps,
            relation,
            [subject, *arguments],
            (clause.subject, *(complement.head for complement in complements)),
            verbs,
            (*cues, f"role:{first.role}", f"source:{first.source}"),
        )


def _chains(graph: Graph, chain: list[Predicate]) -> Iterator[list[Predicate]]:
    """Yield the predicate with the verbs that carry it on, once for each that is coordinated."""
    last = chain[-1]
    following = last.first("verb")
    if not following or last.first("dobj", "iobj") or len(chain) == MAX_CHAIN:
        yield chain
        return
    for verb in [following.head, *graph.dependents(following.head, "conj")]:
        inner = read_predicate(graph, verb)
        if not inner.complements and verb == following.head and len(last.complements) == 1:
            yield chain
        elif graph.is_verb(verb):
            words = sorted({*(graph.dependents(verb, "mark") or following.marker), *inner.words})
            yield from _chains(graph, [*chain, inner._replace(words=words)])


def _complements(graph: Graph, chain: list[Predicate]) -> list[Complement]:
    """Return objects first, then the adjuncts after the verb, then those before it."""
    last = chain[-1]
    found = [c for p in chain for c in p.complements if p is last or c.role != "verb"]
    # An adverbial clause has a frame of its own, so it is an argument only where no other is.
    found = [complement for complement in found if complement.role != "advcl"] or found
    return sorted(found, key=lambda c: (_ORDER.get(c.role, 3), c.head < chain[0].head, c.head))


def _argument(graph: Graph, complement: Complement, verb: int) -> list[int]:
    role, head, marker, _ = complement
    is_clause = role in ("ccomp", "advcl", "verb")
    tokens = whole(graph, head, [verb]) if is_clause else _phrase(graph, head, verb)
    return [*marker, *(token for token in tokens if token not in marker)]


def _phrase(graph: Graph, head: int, verb: int) -> list[int]:
    """Return a whole noun phrase, less the clause in hand and what commas set off from it."""
    above = graph.ancestors(verb)
    if head in above:
        return short(graph, head, above)
    asides = [
        token
        for token in graph.subtree(head)[1:]
        if graph.deps[token] in ("appos", "acl", "acl:relcl")
        and token >= graph.base_phrase(graph.heads[token]).stop
        and is_set_off(graph, token)
    ]
    return whole(graph, head, [*above, *asides])


def _nominal_frame(graph: Graph, nominal: Nominal) -> Draft:
    rule, step, subject, implied, noun = nominal
    if rule == "possessive":
        owner = whole(graph, subject, graph.dependents(subject, "case"))
        arguments = [owner, short(graph, noun, [subject, *graph.dependents(noun, "conj")])]
    else:
        arguments = [short(graph, subject, [noun]), _phrase(graph, noun, subject)]
    return Draft(rule, f"N {step} N", [], arguments, (subject, noun), (noun,), (), implied)
