"""Find what keeps a fact from being a plain assertion: negation, modality, a source, a condition.

A clause inherits the marks of the clauses that embed it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from woe.extractors.paths import is_negation, verb_group
from woe.syntax.graph import SUBJECTS, Graph
from woe.syntax.phrases import short
from woe.text.records import Sentence

_NOBODY = frozenset({"nobody", "nothing", "none", "neither", "nowhere"})
_HEDGES = frozenset(
    "perhaps maybe possibly probably likely presumably hopefully potentially almost nearly".split()
)
_HEARSAY = frozenset({"allegedly", "reportedly", "supposedly", "apparently", "purportedly"})
_CONDITIONS = frozenset({"if", "unless", "provided", "providing", "assuming", "whether"})
# What the complement of these verbs says did not happen.
_DENYING = frozenset(
    "fail refuse decline deny neglect forget unable prevent avoid stop cease ban bar forbid "
    "prohibit refrain block".split()
)
# What the complement of these verbs says did happen.
_IMPLYING = frozenset(
    "manage begin start continue go keep come happen help force become remain get use end finish "
    "resume proceed succeed make cause name elect appoint call live grow turn".split()
)
# What a "that" clause says after these is rejected, and after the next a "not" passes through.
_REJECTING = frozenset({"deny", "dispute", "doubt", "refute", "false", "untrue", "denial"})
_TRANSPARENT = frozenset("think believe expect suppose seem appear true mean likely".split())
_WITHOUT = frozenset({"without", "instead", "rather"})
_AIMING = frozenset({"of", "about", "on", "at", "with", "toward", "towards", "against", "before"})
_QUOTE = re.compile("[\"“”]|``|''")
_SAYING = frozenset(
    "say tell add claim report write argue explain note state believe think insist warn complain "
    "suggest admit ask allege recall continue conclude predict reply declare announce "
    "show reveal confirm estimate".split()
)
_SHALLOW_CUES = _HEARSAY | {"if", "unless", "accord", "say", "claim", "allege", "believe", "think"}


@dataclass(slots=True)
class Marks:
    """The five marks of a fact. The three in the middle hold the words that qualify it."""

    negated: bool = False
    modal: str | None = None
    attributed: str | None = None
    conditional: str | None = None
    question: bool = False


def find_marks(graph: Graph, predicates: Sequence[int], arguments: Iterable[int]) -> Marks:
    """Return the marks of the fact that these predicate and argument heads state."""
    marks = Marks(question=_asks(graph.sentence))
    for predicate in reversed(predicates):
        _mark_clause(graph, predicate, marks)
    if not marks.attributed:
        marks.attributed = _quotation_mark(graph.sentence, predicates[0])
    marks.negated |= any(_denies(graph, noun) for noun in arguments if not graph.is_verb(noun))
    return marks


def shallow_marks(
    sentence: Sentence, relation: Sequence[int], arguments: Sequence[Sequence[int]]
) -> Marks:
    """Return the marks that show without a parse. A cue anywhere in the sentence counts."""
    lemmas, marks = sentence.lemmas, Marks(question=_asks(sentence))
    for token in range(max(relation[0] - 2, arguments[0][-1] + 1), relation[-1] + 1):
        marks.negated |= lemmas[token] in ("not", "never") or lemmas[token] in _DENYING
        if sentence.tags[token] in ("MD", "TO"):
            marks.modal = marks.modal or sentence.words[token]
    marks.negated |= any(lemmas[argument[0]] in ("no", *_NOBODY) for argument in arguments)
    if not _SHALLOW_CUES.isdisjoint(lemmas):
        for token, lemma in enumerate(lemmas):
            if lemma in ("if", "unless"):
                marks.conditional = sentence.words[token]
            elif (
                lemma in _SHALLOW_CUES and sentence.tags[token][0] in "VR" and token not in relation
            ):
                marks.attributed = sentence.words[token]
    return marks


def _asks(sentence: Sentence) -> bool:
    """Tell whether the sentence ends in a question mark, or opens as "Did she" does."""
    if sentence.text.rstrip("\"'”’) ").endswith(("?", "?!")):
        return True
    opens_with_auxiliary = sentence.words[0].lower() in ("did", "does", "is", "was", "are", "has")
    return opens_with_auxiliary and not sentence.text.endswith((".", "!"))


def _denies(graph: Graph, noun: int) -> bool:
    """Tell whether the noun is "nobody", "no ship" or one of "neither A nor B"."""
    lemmas = graph.sentence.lemmas
    return lemmas[noun] in _NOBODY or any(
        lemmas[child] in ("no", "neither", "nor", "not") and _is_quantifier(graph, child)
        for child in graph.children[noun]
    )


def _is_quantifier(graph: Graph, word: int) -> bool:
    dep = graph.deps[word]
    return dep in ("det", "cc", "cc:preconj") or (dep == "advmod" and is_negation(graph, word))


def _mark_clause(graph: Graph, clause: int, marks: Marks) -> None:
    """Add the marks of one clause, then climb through the clauses that govern it."""
    lemmas = graph.sentence.lemmas
    in_scope = True  # whether negation and modality at this height reach the fact
    qualified = True  # whether conditions at this height reach it
    while True:
        if in_scope:
            _mark_polarity(graph, clause, marks)
        _mark_adjuncts(graph, clause, marks, qualified)
        if (first := graph.first_conjunct(clause)) != clause:  # it is embedded as the first is
            shares = not graph.dependents(clause, *SUBJECTS)
            _mark_adjuncts(graph, first, marks, qualified and shares)
        dep, head = graph.deps[first], graph.heads[first]
        if head < 0:
            return
        markers = {lemmas[mark] for mark in graph.dependents(first, "mark")}
        if dep == "advcl" and qualified and _is_condition(graph, first):
            marks.conditional = marks.conditional or _words(graph, graph.subtree(first))
        elif markers & {"whether", "if"}:
            marks.question = True
        if dep in ("ccomp", "csubj", "csubj:pass") or (dep == "acl" and "that" in markers):
            if graph.dependents(first, *SUBJECTS):
                marks.attributed = marks.attributed or _source(graph, head)
            marks.negated |= in_scope and lemmas[head] in _REJECTING
            in_scope = in_scope and lemmas[head] in _TRANSPARENT
        elif in_scope:
            if graph.is_verb(first):
                _mark_complement(graph, first, markers, marks)
            in_scope = dep in ("xcomp", "attr")
        qualified = qualified and dep in ("xcomp", "ccomp", "attr", "advcl")
        clause = head


def _mark_complement(graph: Graph, verb: int, markers: set[str], marks: Marks) -> None:
    """Mark what an infinitive or gerund leaves open ("plans to") or denies ("failed to")."""
    dep, head = graph.deps[verb], graph.heads[verb]
    governor = graph.sentence.lemmas[head]
    if markers & _WITHOUT or ((dep == "xcomp" or "from" in markers) and governor in _DENYING):
        marks.negated = True
        return
    if dep == "xcomp":
        is_open = governor not in _IMPLYING
    else:
        is_open = bool(markers & _AIMING) and not graph.dependents(verb, *SUBJECTS)
        is_open |= "to" in markers or markers >= {"as", "though"} or markers >= {"so", "that"}
    if is_open and not marks.modal:
        cue = graph.dependents(verb, "mark") + [head] * (dep != "advcl" or "to" not in markers)
        marks.modal = graph.sentence.text_of(cue)


def _quotation_mark(sentence: Sentence, token: int) -> str | None:
    """Return the quotation mark that the token stands inside, though the speaker is not named."""
    text, start = sentence.text, sentence.spans[token][0]
    before, after = _QUOTE.findall(text, 0, start), _QUOTE.findall(text, start)
    if len(before) % 2 == 0 and len(after) == 1 and text.endswith(after[0]):
        return str(after[0])  # the quotation began in an earlier sentence
    return before[-1] if len(before) % 2 and text.startswith(before[0]) else None


def _mark_polarity(graph: Graph, clause: int, marks: Marks) -> None:
    sentence = graph.sentence
    for word in verb_group(graph, clause):
        if sentence.tags[word] == "MD" and sentence.lemmas[word] not in ("have", "had"):
            marks.modal = marks.modal or sentence.words[word]
        elif graph.deps[word] == "advmod" and is_negation(graph, word):
            marks.negated = True
    for child in graph.children[clause]:
        lemma, dep = sentence.lemmas[child], graph.deps[child]
        if dep == "advmod" and lemma in _HEDGES and graph.is_verb(clause):
            marks.modal = marks.modal or sentence.words[child]
        elif lemma in ("nor", "neither") and dep in ("cc", "cc:preconj"):
            marks.negated = True
        elif dep in SUBJECTS or dep == "obj":
            marks.negated |= _denies(graph, child)


def _mark_adjuncts(graph: Graph, clause: int, marks: Marks, conditions: bool) -> None:
    lemmas = graph.sentence.lemmas
    for child in graph.children[clause]:
        dep = graph.deps[child]
        if dep == "advcl" and conditions and _is_condition(graph, child):
            marks.conditional = marks.conditional or _words(graph, graph.subtree(child))
        elif marks.attributed:
            continue
        elif dep == "advmod" and lemmas[child] in _HEARSAY:
            marks.attributed = graph.sentence.words[child]
        elif dep in ("parataxis", "advcl") and is_inserted(graph, child):
            marks.attributed = _source(graph, child)
        elif dep == "obl" and any(lemmas[c].startswith("accord") for c in graph.preposition(child)):
            marks.attributed = _words(graph, graph.subtree(child))


def is_inserted(graph: Graph, verb: int) -> bool:
    """Tell whether the verb is that of a "she said" which has no clause of its own to report."""
    return (
        graph.sentence.lemmas[verb] in _SAYING
        and bool(graph.dependents(verb, *SUBJECTS))
        and not graph.dependents(verb, "ccomp", "xcomp")
    )


def _is_condition(graph: Graph, clause: int) -> bool:
    lemmas = graph.sentence.lemmas
    if any(lemmas[mark] in _CONDITIONS for mark in graph.dependents(clause, "mark")):
        return True
    first = min(graph.children[clause], default=clause)  # "Had he entered", "Should it rain"
    if lemmas[first] == "as" and lemmas[first + 1 : first + 3] == ["long", "as"]:
        return True
    inverted = graph.sentence.words[first].lower() in ("had", "should", "were")
    return inverted and bool(graph.dependents(clause, *SUBJECTS))


def _source(graph: Graph, verb: int) -> str:
    """Return who says or thinks something, with the verb."""
    subjects = [
        token for s in graph.subjects.get(verb, [])[:1] for token in short(graph, s, [verb])
    ]
    predicate = graph.dependents(verb, "attr")
    return _words(graph, [*subjects, *verb_group(graph, verb), verb, *predicate])


def _words(graph: Graph, tokens: list[int]) -> str:
    return graph.sentence.text_of(tokens).strip(" ,;.")
