"""The analysis that both shapes share: each predicate's words, subjects and complements."""

from collections.abc import Iterator
from typing import NamedTuple

from woe.extractors.marks import is_inserted
from woe.extractors.paths import is_negation, is_plain_adverb, verb_group
from woe.syntax.graph import RELATIVE_PRONOUNS, STEPS, SUBJECTS, Graph
from woe.syntax.phrases import is_set_off, needs_clause

MAX_CHAIN = 3
"""How many predicates one relation may run through, as in "agreed to help to build"."""
STATE = "N <nsubj V attr> N"
"""The pattern of a passive that has no argument but its subject."""

# These tie a sentence to its neighbours and say nothing about the fact.
_CONNECTIVES = frozenset(
    "also then however therefore thus nevertheless nonetheless moreover furthermore meanwhile "
    "instead though too hence so yet indeed both either".split()
)
_IDIOMS = frozenset(
    "example instance addition fact particular result course contrast turn general short "
    "comparison meantime".split()
)
_GOVERNED = STEPS.keys() - {"nmod:poss", "appos", "nmod:desc", "acl", "acl:relcl"}
_CORE = frozenset({"obj", "attr", "xcomp", "ccomp", "iobj", "mark"})


class Complement(NamedTuple):
    """Something that a predicate governs.

    `role` is the name of its edge, or `verb` for a predicate that carries the relation on.
    `marker` is its preposition or conjunction. `source` says how it was found.
    """

    role: str
    head: int
    marker: tuple[int, ...] = ()
    source: str = "own"


class Predicate(NamedTuple):
    """A verb with its auxiliaries, particles and adverbs, and what it governs, in order."""

    head: int
    words: list[int]
    complements: list[Complement]

    def first(self, *roles: str) -> Complement | None:
        return next((c for c in self.complements if c.role in roles), None)


class Clause(NamedTuple):
    """A predicate with one of its subjects. `link` names the construction that joins them."""

    subject: int
    link: str
    steps: str
    """The start of its patterns."""
    predicate: Predicate


def find_clauses(graph: Graph) -> Iterator[Clause]:
    """Yield each verb that has a subject, stated or implied."""
    for verb, subjects in graph.subjects.items():
        if graph.is_verb(verb) and not graph.dependents(verb, "nsubj:outer", "cop"):
            yield _clause(graph, subjects[-1], _link(graph, verb), verb)
    for verb, dep in enumerate(graph.deps):
        if dep == "csubj":
            yield _clause(graph, verb, "clausal", graph.heads[verb])
        elif dep == "acl" and verb not in graph.subjects and _is_achievement(graph, verb):
            yield _clause(graph, graph.heads[verb], "infinitive", verb)


def read_predicate(graph: Graph, verb: int) -> Predicate:
    """Return the words and complements of a verb or adjective."""
    words = [verb, *verb_group(graph, verb)]
    complements = []
    subject = max(graph.dependents(verb, *SUBJECTS), default=-1)
    for child in graph.children[verb]:
        dep = graph.deps[child]
        if dep == "advmod":
            if child in words or _is_idle(graph, child):
                continue
            if subject < child < verb and is_plain_adverb(graph, child):
                words += graph.subtree(child)
                continue
        if dep in _GOVERNED and not (dep == "obl" and _is_idiom(graph, child)):
            complements.append(_complement(graph, child))
    if graph.deps[verb] == "conj" or graph.dependents(verb, "conj"):
        complements = _with_shared(graph, verb, complements)
    if graph.deps[verb] == "acl:relcl" and subject >= 0:
        complements = _with_gap(graph, verb, subject, complements)
    if graph.deps[verb] == "parataxis" and subject >= 0 and is_inserted(graph, verb):
        complements.append(Complement("ccomp", graph.heads[verb], source="quotation"))
    return Predicate(verb, sorted(set(words)), complements)


def split_state(graph: Graph, words: list[int], verb: int) -> int:
    """Return where to cut a bare passive, as in "was | badly burnt", or 0 if it is none."""
    cut = words.index(verb) if verb in graph.passive else 0
    while cut > 1 and graph.deps[words[cut - 1]] == "advmod":
        if is_negation(graph, words[cut - 1]):
            break
        cut -= 1
    return cut if graph.is_verb(words[0]) else 0


def _clause(graph: Graph, noun: int, link: str, verb: int) -> Clause:
    """Return a clause. In "X is a firm founded in 1900" and "X, a firm founded", X was founded."""
    steps, predicate = f"N <{graph.subject_step(verb)} V", read_predicate(graph, verb)
    sentence, first = graph.sentence, graph.first_conjunct(noun)
    above = graph.heads[first]
    if link != "subject" and sentence.upos[noun] == "NOUN" and noun in graph.ancestors(verb):
        if graph.deps[first] == "appos" and sentence.upos[above] == "PROPN":
            return Clause(above, f"{link}-renamed", steps, predicate)
        if (
            graph.deps[first] == "attr"
            and above in graph.subjects
            and sentence.tags[above] in ("VBZ", "VBD", "VBP")
            and not any(is_negation(graph, word) for word in graph.dependents(above, "advmod"))
            and sentence.tags[graph.subjects[above][0]] != "DT"
            and not _is_cleft(graph, graph.subjects[above][0], noun)
        ):
            return Clause(graph.subjects[above][0], f"{link}-renamed", steps, predicate)
    return Clause(noun, link, steps, predicate)


def _is_cleft(graph: Graph, subject: int, noun: int) -> bool:
    """Tell "it is the noise that bothers us" from "it is a firm that sells hats"."""
    lemmas = graph.sentence.lemmas
    return lemmas[subject] == "it" and lemmas[noun - 1] == "the"


def _link(graph: Graph, verb: int) -> str:
    if own := graph.dependents(verb, *SUBJECTS):
        if graph.dependents(verb, "expl"):
            return "existential"
        return "subject" if own[-1] in graph.subjects[verb] else "relative"
    dep = graph.deps[verb]
    if dep == "conj":
        return "coordinated"
    if dep == "xcomp":
        return "controlled"
    if dep == "advcl":
        markers = graph.dependents(verb, "mark")
        if not markers:
            return "adverbial"
        return "purpose" if graph.sentence.tags[markers[-1]] == "TO" else "gerund"
    return "participle"


def _is_achievement(graph: Graph, verb: int) -> bool:
    """Tell "the first ship to sail", which sailed, from "the decision to sail"."""
    tags = graph.sentence.tags
    is_infinitive = any(tags[mark] == "TO" for mark in graph.dependents(verb, "mark"))
    noun = graph.heads[verb]
    return is_infinitive and graph.sentence.lemmas[noun] != "way" and needs_clause(graph, noun)


def _is_idle(graph: Graph, adverb: int) -> bool:
    lemmas = graph.sentence.lemmas
    return (
        (lemmas[adverb] in _CONNECTIVES and not graph.dependents(adverb, "fixed", "advcl"))
        or graph.sentence.tags[adverb] == "WRB"
        or (lemmas[adverb] == "not" and not is_negation(graph, adverb))  # "not only"
        or (adverb > 0 and lemmas[adverb - 1] == "not" and lemmas[adverb] in ("only", "just"))
    )


def _is_idiom(graph: Graph, noun: int) -> bool:
    """Tell "for example" and "as a result" from phrases that belong to the fact."""
    return graph.sentence.words[noun].lower() in _IDIOMS and all(
        graph.deps[child] in ("case", "punct") or graph.sentence.lemmas[child] in ("a", "the")
        for child in graph.children[noun]
    )


def _complement(graph: Graph, head: int) -> Complement:
    role = STEPS[graph.deps[head]]
    marker: tuple[int, ...] = ()
    if role == "prep":
        marker = graph.preposition(head)
        if not marker:
            role = "tmod"
        elif (first := marker[0] - 1) in graph.dependents(head, "advmod"):
            marker = (*sorted(graph.subtree(first)), *marker)  # "just after"
    elif role in ("advcl", "xcomp", "ccomp"):
        marks = graph.dependents(head, "mark")
        marker = tuple(t for mark in marks for t in (mark, *graph.dependents(mark, "fixed")))
        if role == "xcomp" and graph.is_verb(head):
            role = "verb"
    if (antecedent := graph.antecedent(head)) is not None:
        return Complement(role, antecedent, marker, "antecedent")
    return Complement(role, head, marker)


def _with_shared(graph: Graph, verb: int, own: list[Complement]) -> list[Complement]:
    """Add what coordinated verbs share: "wrote and sang the song", "In May she came and went"."""
    first = graph.first_conjunct(verb)
    verbs = [first, *graph.dependents(first, "conj")]
    if verb not in verbs or (verb != first and graph.dependents(verb, *SUBJECTS)):
        return own
    last = verbs[-1]
    if verb != first:
        subject = min(graph.dependents(first, *SUBJECTS), default=-1)
        shared = [
            child
            for child in graph.dependents(first, "obj", "obl", "obl:agent", "obl:unmarked", "xcomp")
            if child > last or (child < subject and not any(c.role == "prep" for c in own))
        ]
        own = own + [_complement(graph, child)._replace(source="shared") for child in shared]
    if verb != last and _are_adjacent(graph, verb, last) and all(c.head < verb for c in own):
        later = graph.dependents(last, "obj", "obl", "obl:agent")
        return own + [_complement(graph, c)._replace(source="shared") for c in later if c > last]
    return own


def _are_adjacent(graph: Graph, verb: int, last: int) -> bool:
    tags = graph.sentence.tags
    return tags[verb] == tags[last] and all(
        tags[token] in ("CC", ",", tags[verb]) for token in range(verb, last)
    )


def _with_gap(graph: Graph, verb: int, subject: int, own: list[Complement]) -> list[Complement]:
    """Supply the object of a relative clause that has no pronoun: "the bridge she built"."""
    noun, tags = graph.heads[verb], graph.sentence.tags
    if (
        verb in graph.passive
        or any(graph.deps[child] in _CORE for child in graph.children[verb])
        or any(tag[0] == "W" for tag in tags[noun:verb])
        or graph.sentence.lemmas[subject] in RELATIVE_PRONOUNS
        or graph.sentence.lemmas[noun] in ("time", "day", "year", "way", "reason", "moment")
        or is_set_off(graph, verb)
    ):
        return own
    return [Complement("dobj", noun, source="antecedent"), *own]
