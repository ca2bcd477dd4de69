"""The shape `triples`: short facts that each stand alone. This module supplies their subjects."""

import re
from collections.abc import Iterator

from woe.extractors.shaping.clauses import Clause, find_clauses
from woe.extractors.shaping.coordination import Mention, examples, mentions
from woe.extractors.shaping.drafts import Draft
from woe.extractors.shaping.nominals import Nominal, find_nominals
from woe.extractors.shaping.objects import Ending, Stem, name_of, noun_endings, words_of
from woe.extractors.shaping.relations import verb_endings
from woe.syntax.graph import Graph
from woe.syntax.phrases import EMPTY_NOUNS, needs_clause, short, whole

MAX_PRODUCT = 64
"""Two lists that would multiply to more triples than this are not both split."""
_ABSTRACT = re.compile(r"\w{5,}(?:ship|ness|ence|ance|ism)")
_HOLLOW = frozenset("whatever whoever more less so such".split())


def draft_triples(graph: Graph) -> Iterator[Draft]:
    """Yield the triples of each clause and each nominal relation."""
    for clause in find_clauses(graph):
        # These are worded through the verb that governs them: "left to join", "won by scoring".
        if clause.link not in ("purpose", "gerund", "controlled"):
            yield from _clause_triples(graph, clause)
    for nominal in find_nominals(graph):
        if nominal.rule == "possessive":
            yield from _possessive_triple(graph, nominal)
        else:
            yield from _renaming_triples(graph, nominal)


def _clause_triples(graph: Graph, clause: Clause) -> Iterator[Draft]:
    stem = Stem([], clause.steps, (), (f"link:{clause.link}",))
    if not (endings := list(verb_endings(graph, stem, clause.predicate))):
        return
    complete = [ending for ending in endings if _is_complete(graph, ending)]
    for subject, tokens in _subjects(graph, clause, len(endings)):
        if not tokens or graph.sentence.tags[tokens[0]][0] == "W":
            continue
        if graph.sentence.words[subject.head] in ("me", "us", "him", "them"):
            continue
        for rule, stem, words, head in complete:
            cues = (*stem.cues, f"subject:{subject.source}")
            heads = (subject.head, head)
            yield Draft(rule, stem.steps, stem.words, [tokens, words], heads, stem.verbs, cues)


def _is_complete(graph: Graph, ending: Ending) -> bool:
    """Rule out "came up | with", "is | whatever", "is | more" and "use what tool to | ..."."""
    sentence, head = graph.sentence, ending.head
    is_hollow = sentence.upos[head] in ("ADP", "SCONJ", "PART") or sentence.lemmas[head] in _HOLLOW
    return not (is_hollow and len(ending.tokens) == 1) and all(
        sentence.lemmas[word] not in ("what", "whatever") for word in ending.stem.words
    )


def _subjects(graph: Graph, clause: Clause, endings: int) -> Iterator[tuple[Mention, list[int]]]:
    """Yield each mention that the clause is about, with its words."""
    noun, verb = clause.subject, clause.predicate.head
    above = graph.ancestors(verb)
    if clause.link == "clausal":
        yield Mention(noun), sorted({*graph.dependents(noun, "mark"), *whole(graph, noun)})
        return
    is_antecedent = noun in above
    if is_antecedent and graph.sentence.lemmas[noun] in EMPTY_NOUNS:
        return  # "the one who decides" tells nothing about "the one"
    conjuncts = graph.dependents(noun, "conj")
    if is_antecedent and all(conjunct > verb for conjunct in conjuncts):
        members = [Mention(noun, tuple(conjuncts))]
    else:
        members = mentions(graph, noun, verb)
    for listed in [] if is_antecedent else examples(graph, noun):
        members += [m._replace(source="example") for m in mentions(graph, listed, verb, True)]
    if len(members) * endings > MAX_PRODUCT and endings > 2:
        members = [Mention(noun)]
    for member in members:
        named = name_of(graph, member)
        # "Dogs that bark" must not become all dogs.
        restricted = not is_antecedent and _is_generic(graph, named.head)
        yield named, words_of(graph, named, *above, restricted=restricted)


def _is_generic(graph: Graph, noun: int) -> bool:
    lemmas = graph.sentence.lemmas
    return graph.sentence.upos[noun] != "PROPN" and not any(
        graph.deps[word] == "nmod:poss" or lemmas[word] in ("the", "this", "a", "an")
        for word in graph.children[noun]
    )


def _possessive_triple(graph: Graph, nominal: Nominal) -> Iterator[Draft]:
    """Only a named owner of a plain thing is worth a triple; "Ada's arrival in Ash" is not."""
    rule, step, owner, implied, noun = nominal
    upos = graph.sentence.upos
    # "Oxlea's largest mill" does not make it the largest mill of all.
    is_partial = graph.dependents(noun, "nmod", "acl", "nmod:desc") or needs_clause(graph, noun)
    is_event = is_partial or _ABSTRACT.fullmatch(graph.sentence.lemmas[noun])
    is_said = graph.deps[noun] in ("appos", "attr", "nmod:desc")  # "Bo, Ada's son"
    is_said |= bool(graph.dependents(noun, "appos"))
    if upos[owner] == "PROPN" and upos[noun] == "NOUN" and not is_event and not is_said:
        cut = graph.dependents(noun, "conj", "acl:relcl", "advmod")
        name = short(graph, owner, graph.dependents(owner, "case"))
        arguments = [name, short(graph, noun, [owner, *cut])]
        yield Draft(rule, f"N {step} N", [], arguments, (owner, noun), (noun,), (), implied)


def _renaming_triples(graph: Graph, nominal: Nominal) -> Iterator[Draft]:
    """Word an appositive or a title as "X is a Y", and as "X is the Y of" Z."""
    rule, step, subject, implied, noun = nominal
    stem = Stem([], f"N {step} N", (subject,))
    # A plural belongs to the whole list: "Senators Dodd and Lee", "her sons, Al and Bo".
    is_shared = implied == "are" and (rule == "title" or graph.heads[subject] == noun)
    cut = graph.dependents(subject, *(("case", "det") if rule == "title" else ("case",)))
    cut += [] if is_shared else graph.dependents(subject, "conj")
    name = words_of(graph, Mention(subject), noun, *cut)
    if graph.heads[subject] == noun:
        cut = [subject, *graph.dependents(noun, "conj")]
        endings = [Ending(rule, stem.then([], "", "name second"), short(graph, noun, cut), noun)]
    else:
        endings = list(noun_endings(graph, "predicate", stem, noun, subject))
    for _, stem, tokens, head in endings:
        arguments, heads = [name, tokens], (subject, head)
        yield Draft(rule, stem.steps, stem.words, arguments, heads, (noun,), stem.cues, implied)
