"""The relations of triples: which words of a clause go between the subject and each argument."""

from collections.abc import Iterator

from woe.extractors.shaping.clauses import (
    MAX_CHAIN,
    STATE,
    Complement,
    Predicate,
    read_predicate,
    split_state,
)
from woe.extractors.shaping.coordination import Mention, mentions
from woe.extractors.shaping.objects import Ending, Stem, noun_endings, words_of
from woe.syntax.graph import SUBJECTS, Graph
from woe.syntax.phrases import short, whole

MAX_CLAUSE = 30
"""The most tokens that a reported clause may have and still be an argument of a triple."""
MAX_FOLDS = 6
"""A coordinated object is folded in whole if its parts would give more relations than this."""

# A phrase with one of these tells when or where, and the rest of the clause holds without it.
_SETTING = frozenset("in on at during since after before until throughout near".split())
# These verbs and their objects are a fragment without the phrase that follows.
_PLACING = frozenset(
    "put place attribute ascribe compare combine regard describe view base turn keep accuse "
    "prevent deprive link associate devote push bring".split()
)
_LIGHT = frozenset("take make give pay say set lose get go come do".split())
# "She asked him to go" entails "she asked him". "She wanted him to go" entails no such thing.
_ADDRESSING = frozenset(
    "persuade convince invite instruct hire appoint choose select send commission recruit".split()
)


def verb_endings(graph: Graph, stem: Stem, predicate: Predicate) -> Iterator[Ending]:
    """Yield an ending for the predicate's object, and one for each further argument."""
    verb, complements = predicate.head, predicate.complements
    stem = Stem(stem.words + predicate.words, stem.steps, (*stem.verbs, verb), stem.cues)
    core = [c for c in complements if c.role in ("iobj", "dobj", "attr", "xcomp")]
    adjuncts = [c for c in complements if c.role in ("prep", "tmod", "advmod", "advcl")]
    following = predicate.first("verb", "ccomp")
    last = core.pop() if core and not following else None
    for earlier in core:
        if following and graph.sentence.lemmas[verb] in _ADDRESSING:
            yield from noun_endings(graph, "object", stem.then([], " dobj> N"), earlier.head, verb)
        stem = stem.then(short(graph, earlier.head), "", "folded:object")
    if following and following.role == "verb":
        yield from _carried_on(graph, stem, following, " xcomp> V", adjuncts)
    elif following:
        yield from _reported(graph, stem, following.head)
    elif last and _leads_on(graph, last.head):
        yield from _carried_on(graph, stem, last, f" {last.role}> J", adjuncts)
    elif last:
        yield from _with_object(graph, stem, last, adjuncts)
    elif found := list(_adjunct_endings(graph, stem, adjuncts, has_object=False)):
        yield from found
    elif len(stem.verbs) == 1 and (cut := split_state(graph, stem.words, verb)):
        state = Stem(stem.words[:cut], STATE, stem.verbs, stem.cues)
        yield Ending("state", state, stem.words[cut:], verb)


def _with_object(
    graph: Graph, stem: Stem, last: Complement, adjuncts: list[Complement]
) -> Iterator[Ending]:
    """Yield the object's endings, then fold it in for the others: "received the prize in"."""
    verb, lemmas = stem.verbs[-1], graph.sentence.lemmas
    rule = "object" if last.role in ("dobj", "iobj") else "predicate"
    after = [lemmas[c.marker[-1]] for c in adjuncts if c.marker and c.head > verb]
    is_fragment = after and (lemmas[verb] in _PLACING or after[0] in ("as", "into", "out", "of"))
    if rule == "predicate" or not (is_fragment or _is_idiom(graph, verb, last.head, adjuncts)):
        own = stem.then(list(last.marker), f" {last.role}> N", f"source:{last.source}")
        yield from noun_endings(graph, rule, own, last.head, verb)
    if adjuncts:
        members = mentions(graph, last.head, verb)
        for member in (
            members if len(members) * len(adjuncts) <= MAX_FOLDS else [Mention(last.head)]
        ):
            words = [*last.marker, *words_of(graph, member, *stem.verbs)]
            folded = stem.then(words, "", "folded:object")
            yield from _adjunct_endings(graph, folded, adjuncts, has_object=True)


def _is_idiom(graph: Graph, verb: int, noun: int, adjuncts: list[Complement]) -> bool:
    """Tell whether a light verb and a bare noun lead on to a phrase: "took part in"."""
    sentence = graph.sentence
    is_bare = sentence.tags[noun] == "NN" and not graph.children[noun]
    return is_bare and sentence.lemmas[verb] in _LIGHT and any(c.marker for c in adjuncts)


def _reported(graph: Graph, stem: Stem, clause: int) -> Iterator[Ending]:
    """Yield each short clause that the verb reports."""
    later = [c for c in graph.dependents(clause, "conj") if graph.dependents(c, *SUBJECTS)]
    cut = [*later, *stem.verbs]
    for head in [clause, *later]:
        tokens = sorted({*graph.dependents(head, "mark"), *whole(graph, head, cut)})
        if len(tokens) <= MAX_CLAUSE:
            yield Ending("clause", stem.then([], " dobj> N"), tokens, head)


def _leads_on(graph: Graph, head: int) -> bool:
    """Tell whether an adjective or adverb leads on to an argument: "fond of", "able to"."""
    return graph.sentence.upos[head] in ("ADJ", "ADV") and any(
        child > head for child in graph.dependents(head, "obl", "xcomp", "nmod", "ccomp")
    )


def _carried_on(
    graph: Graph, stem: Stem, link: Complement, step: str, outer: list[Complement]
) -> Iterator[Ending]:
    """Yield the endings of a predicate that continues the relation, and of its conjuncts."""
    if len(stem.verbs) == MAX_CHAIN:
        return
    conjuncts = graph.dependents(link.head, "conj")
    inherited = [c._replace(source="outer") for c in outer if c.role != "advmod"]
    for head in [link.head, *conjuncts]:
        if graph.is_verb(head) != graph.is_verb(link.head):
            continue
        _, words, complements = read_predicate(graph, head)
        marker = graph.dependents(head, "mark") or link.marker
        inner = Predicate(head, sorted({*marker, *words}), complements + inherited)
        # A run of verbs is one step, however long it is.
        longer = stem.then([], "" if stem.steps.endswith(step) else step, "chain")
        if found := list(verb_endings(graph, longer, inner)):
            yield from found
        elif link.role == "verb" and len(stem.verbs) == 1:  # "decided to resign"
            tokens = sorted({*marker, *whole(graph, head, conjuncts)})
            if len(tokens) <= MAX_CLAUSE:
                yield Ending("infinitive", stem.then([], " xcomp> N"), tokens, head)


def _adjunct_endings(
    graph: Graph, stem: Stem, adjuncts: list[Complement], has_object: bool
) -> Iterator[Ending]:
    """Yield an ending for each adjunct. One that completes the verb stays in the later ones."""
    verb, lemmas = stem.verbs[-1], graph.sentence.lemmas
    number = 0
    for adjunct in sorted(adjuncts, key=lambda c: (c.head < verb, c.head)):
        role, head, marker, source = adjunct
        if role == "advcl":
            yield from _subordinate(graph, stem, adjunct)
        elif role == "advmod" and _leads_on(graph, head):
            yield from _carried_on(graph, stem, adjunct, " advmod> R", [])
        elif role == "advmod":
            if head > verb and len(adjuncts) == 1 and not has_object:
                yield Ending("adverb", stem.then([], " tmod> N"), short(graph, head), head)
            elif head > verb and number == 0:
                stem = stem.then(short(graph, head), "", "folded:adverb")
        elif not marker or not lemmas[marker[0]].startswith("accord"):
            place = "fronted" if head < verb else f"adjunct:{min(number, 2)}"
            own = stem.then(list(marker), f" {role}> N", f"source:{source}", place)
            yield from noun_endings(graph, "preposition" if marker else "time", own, head, verb)
            is_first = number == 0 and head > verb and not has_object
            if is_first and marker and (lemmas[verb] == "be" or lemmas[marker[-1]] not in _SETTING):
                stem = stem.then([*marker, *short(graph, head)], "", "folded:phrase")
            number += 1


def _subordinate(graph: Graph, stem: Stem, adjunct: Complement) -> Iterator[Ending]:
    """Word "left to join the band" and "won by scoring a goal" as one relation."""
    _, verb, marker, source = adjunct
    shares_subject = verb in graph.subjects and not graph.dependents(verb, *SUBJECTS)
    if marker and shares_subject and source == "own" and len(stem.verbs) < MAX_CHAIN:
        kind = "purpose" if graph.sentence.tags[marker[-1]] == "TO" else "gerund"
        # The graph joins the subject straight to this verb, so the path starts anew.
        steps = f"N <{graph.subject_step(verb)} V"
        longer = Stem([*stem.words, *marker], steps, stem.verbs, (*stem.cues, kind))
        yield from verb_endings(graph, longer, read_predicate(graph, verb))
