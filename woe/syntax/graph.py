"""The collapsed dependency graph, in which paths between noun phrases are taken.

Grammar goes into the graph so that patterns need not learn it. Prepositions become edges, each
conjunct gets the edge of the first, and coordinated verbs, relative clauses and participles get
an edge to the subject that they imply. Edges carry the Stanford names that the paper uses.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from woe.syntax.chunks import NOMINAL
from woe.syntax.copula import promote_copulas
from woe.text.records import Chunk, Sentence

SUBJECTS = frozenset({"nsubj", "nsubj:pass", "nsubj:outer"})
RELATIVE_PRONOUNS = frozenset({"who", "whom", "which", "that"})

STEPS = {
    "obj": "dobj",
    "iobj": "iobj",
    "attr": "attr",
    "obl": "prep",
    "obl:agent": "prep",
    "nmod": "prep",
    "obl:unmarked": "tmod",
    "obl:tmod": "tmod",
    "obl:npmod": "tmod",
    "nmod:poss": "poss",
    "nmod:desc": "title",
    "appos": "appos",
    "xcomp": "xcomp",
    "ccomp": "ccomp",
    "advcl": "advcl",
    "acl": "acl",
    "acl:relcl": "rcmod",
    "advmod": "advmod",
}
_Link = tuple[int, str, int, tuple[int, ...]]
"""A head, the name of the edge, the dependent, and the words that the edge stands for."""
CLOSERS = {'"': '"', "“": "”", "(": ")", "[": "]", "``": "''", "‘": "’"}


class Edge(NamedTuple):
    """A step to `node`, such as `dobj>` going down or `<nsubj` going up.

    `words` are the tokens that the edge stands for: a preposition or a relative pronoun.
    """

    step: str
    node: int
    words: tuple[int, ...]


class Graph:
    """One sentence's tree, with copulas promoted, and the edges derived from it."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.heads, self.deps, self.children = promote_copulas(sentence)
        self.chunks: dict[int, Chunk] = {chunk.head: chunk for chunk in sentence.chunks}
        self.subjects: dict[int, list[int]] = {}
        """The subjects of each predicate, stated or implied, before conjuncts are added."""
        self.passive: set[int] = set()
        self._order = self.children[-1].copy()
        for token in self._order:
            if self.children[token]:
                self._order += self.children[token]
                self._find_subjects(token)

    @cached_property
    def edges(self) -> list[list[Edge]]:
        """The steps that lead from each token."""
        edges: list[list[Edge]] = [[] for _ in self.heads]
        for head, name, dependent, words in self._links():
            edges[head].append(Edge(name + ">", dependent, words))
            edges[dependent].append(Edge("<" + name, head, words))
        return edges

    def subject_step(self, verb: int) -> str:
        """Return the name of the edge between a predicate and its subject."""
        return "nsubjpass" if verb in self.passive else "nsubj"

    def dependents(self, token: int, *labels: str) -> list[int]:
        """Return the token's children that have one of the labels."""
        return [child for child in self.children[token] if self.deps[child] in labels]

    def subtree(self, token: int) -> list[int]:
        """Return the token and all below it, in no set order."""
        tokens = [token]
        for below in tokens:
            tokens += self.children[below]
        return tokens

    def ancestors(self, token: int) -> list[int]:
        """Return the token and all above it."""
        above = [token]
        while (token := self.heads[token]) >= 0:
            above.append(token)
        return above

    def is_verb(self, token: int) -> bool:
        return self.sentence.upos[token] in ("VERB", "AUX")

    def first_conjunct(self, token: int) -> int:
        while self.deps[token] == "conj" and self.heads[token] >= 0:
            token = self.heads[token]
        return token

    def preposition(self, noun: int) -> tuple[int, ...]:
        """Return the tokens of the noun's preposition, such as "because of"."""
        cases = [c for c in self.dependents(noun, "case") if self.sentence.tags[c] != "POS"]
        return tuple(token for case in cases for token in (case, *self.dependents(case, "fixed")))

    def conjuncts(self, token: int) -> list[int]:
        """Return the token and its conjuncts, unless they only make sense together."""
        found = [token]
        for member in found:
            found += [c for c in self.dependents(member, "conj") if not self.subjects.get(c)]
        return [token] if len(found) > 1 and self.is_joint(token) else found

    def base_phrase(self, head: int) -> range:
        """Return the tokens of the base noun phrase with this head."""
        chunk = self.chunks.get(head)
        return range(chunk.start, chunk.end) if chunk else range(head, head + 1)

    def noun_phrase(self, head: int) -> range:
        """Return the base noun phrase with its "of" phrases, which are often part of a name."""
        words = self.sentence.words
        base = self.base_phrase(head)
        end, last = base.stop, head
        while following := self._continuation(head, last, end):
            last = following
            end = self.base_phrase(last).stop
        if end < len(words):
            for opener, closer in CLOSERS.items():
                if words[end] == closer and words[base.start : end].count(opener) % 2:
                    return range(base.start, end + 1)
        return range(base.start, end)

    def _continuation(self, head: int, last: int, end: int) -> int | None:
        for child in self.children[last]:
            if child > end and self.deps[child] == "nmod" and self.sentence.lemmas[end] == "of":
                return child
        joint = [child for child in self.dependents(head, "conj") if child >= end]
        return joint[-1] if joint and self.is_joint(head) else None

    def is_joint(self, noun: int) -> bool:
        """Tell whether the noun follows "between" or "among"."""
        lemmas = self.sentence.lemmas
        return any(lemmas[case] in ("between", "among") for case in self.dependents(noun, "case"))

    def antecedent(self, pronoun: int) -> int | None:
        """Return the noun that a relative pronoun stands for."""
        if self.sentence.lemmas[pronoun] not in RELATIVE_PRONOUNS:
            return None
        clause = self.heads[pronoun]
        while self.deps[clause] in ("conj", "xcomp", "attr") and self.heads[clause] >= 0:
            clause = self.heads[clause]
        return self.heads[clause] if self.deps[clause] == "acl:relcl" else None

    def _names_for(self, noun: int) -> list[int]:
        """Return the conjuncts, and the name in "his wife, Mary", which share the noun's role."""
        if not self.children[noun]:
            return [noun]
        upos = self.sentence.upos
        found = self.conjuncts(noun)
        return found + [
            name
            for common in found
            if upos[common] == "NOUN"
            for name in self.dependents(common, "appos")
            if upos[name] == "PROPN" and name in self.chunks and not self.in_brackets(name)
        ]

    def in_brackets(self, noun: int) -> bool:
        return any(self.sentence.words[child] == "(" for child in self.children[noun])

    def _find_subjects(self, verb: int) -> None:
        subjects = [child for child in self.children[verb] if self.deps[child] in SUBJECTS]
        if not subjects:
            if not self.is_verb(verb) or not (subjects := self._implied_subjects(verb)):
                return
        elif (antecedent := self.antecedent(subjects[0])) is not None:
            subjects = [antecedent]
        self.subjects[verb] = subjects
        if self._is_passive(verb):
            self.passive.add(verb)

    def _implied_subjects(self, verb: int) -> list[int]:
        dep, head = self.deps[verb], self.heads[verb]
        if head < 0 or self.dependents(verb, "csubj", "csubj:pass", "expl"):
            return []
        participle = self.sentence.tags[verb] in ("VBN", "VBG")
        if dep == "conj":
            return self.subjects.get(head, [])
        if dep == "xcomp":
            return self.dependents(head, "obj", "iobj")[:1]
        if self.sentence.upos[head] in NOMINAL:
            modifies = dep in ("acl", "parataxis", "appos") and not self.dependents(verb, "mark")
            return [head] if dep == "acl:relcl" or (participle and modifies) else []
        return self.subjects.get(head, []) if dep == "advcl" else []

    def _is_passive(self, verb: int) -> bool:
        if self.dependents(verb, "aux:pass", "nsubj:pass", "obl:agent"):
            return True
        if self.sentence.tags[verb] != "VBN" or self.dependents(verb, "aux", "nsubj", "obj"):
            return False
        return self.deps[verb] != "conj" or self.heads[verb] in self.passive

    def _links(self) -> Iterator[_Link]:
        for verb, subjects in self.subjects.items():
            pronoun = tuple(s for s in self.dependents(verb, *SUBJECTS)[:1] if s not in subjects)
            for subject in subjects:
                # A clause that follows the first of several conjuncts is about that one alone.
                follows = subject == self.heads[self.first_conjunct(verb)]
                for noun in [subject] if follows else self._names_for(subject):
                    yield verb, self.subject_step(verb), noun, pronoun
        for token in self._order:
            if self.deps[token] in STEPS and self.heads[token] >= 0:
                yield from self._links_to(token)

    def _links_to(self, token: int) -> Iterator[_Link]:
        head, name = self.heads[token], STEPS[self.deps[token]]
        if name == "advmod" and not self.dependents(token, "obl", "nmod"):
            return  # only an adverb that leads to a noun, as in "north of Leeds", is on any path
        if token in self.subjects and not self.dependents(token, *SUBJECTS):
            return  # the clause is reached through its implied subject
        if name == "rcmod" and head in self.subjects.get(token, ()):
            return
        if name == "appos" and (token not in self.chunks or self.is_dated(token)):
            return
        words = self.preposition(token) if name == "prep" else ()
        if name == "prep" and not words:
            name = "tmod"
        if (antecedent := self.antecedent(token)) is not None:
            yield head, name, antecedent, words
            return
        for member in self._names_for(token):
            own = self.preposition(member) if words and member != token else ()
            yield head, name, member, own or words

    def is_dated(self, appositive: int) -> bool:
        """Life dates in brackets, and ages, look like appositives but rename nothing."""
        if self.sentence.upos[appositive] in ("NUM", "SYM"):
            return True
        text = self.sentence.text_of(self.subtree(appositive))
        return self.in_brackets(appositive) and any(map(str.isdigit, text))
