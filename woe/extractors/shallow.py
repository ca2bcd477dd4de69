"""The extractors that need no parse: woe-pos and o-crf label chains, and o-nb classifies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from woe.extractors.crf import Chains, Floats, Weights
from woe.extractors.facts import Candidate, Extraction
from woe.extractors.features import HELPER, OTHER, PHRASE, PREPOSITION, VERB, Ints, Units
from woe.extractors.marks import shallow_marks
from woe.text.records import Sentence

BEGIN, INSIDE, OUTSIDE, ARGUMENT = "B-REL", "I-REL", "O", "B-NP"
FLOOR = 0.01
"""Below this confidence a pair gives no fact, whatever the minimum."""

_NB_TEMPERATURE = 12  # the features overlap, so naive Bayes counts its evidence many times over


class Guess(NamedTuple):
    """A pair of units, the units of its relation and of any argument inside that."""

    left: int
    right: int
    confidence: float
    relation: list[int]
    inner: list[int]


@dataclass(frozen=True)
class ShallowExtractor:
    """Turns guesses about pairs of noun phrases into facts."""

    weights: Weights
    min_confidence: float
    needs_tree: ClassVar[bool] = False

    def guess(self, units: Units, left: Ints, right: Ints, floor: float) -> Iterator[Guess]:
        """Yield a guess for each pair whose confidence reaches `floor`."""
        raise NotImplementedError

    def extract(self, sentences: Sequence[Sentence]) -> list[list[Extraction]]:
        units = Units(sentences)
        row = _Row(units, sentences)
        found: list[list[Extraction]] = [[] for _ in sentences]
        for guess, objection in self._verdicts(units, row, max(self.min_confidence, FLOOR)):
            if not objection:
                found[row.sentence[guess.left]].append(row.extraction(guess))
        return found

    def explain(self, sentence: Sentence) -> Iterator[Candidate]:
        units = Units([sentence])
        row = _Row(units, [sentence])
        for guess, objection in self._verdicts(units, row, 0):
            found = row.extraction(guess)
            arg1, arg2, rel = map(sentence.text_of, [*found.arguments[:2], found.relation])
            yield Candidate(arg1, arg2, rel, guess.confidence, objection)

    def _verdicts(
        self, units: Units, row: "_Row", floor: float
    ) -> Iterator[tuple[Guess, str | None]]:
        """Yield the guesses, surest first, each with what speaks against it."""
        taken = set()
        for guess in sorted(self.guess(units, *units.pairs(), floor), key=lambda g: -g.confidence):
            objection = row.objection(guess)
            if guess.confidence < max(self.min_confidence, FLOOR):
                objection = "the score is below the minimum confidence"
            elif guess.right in taken:
                objection = "a likelier fact has the same arg2"
            elif not objection:
                taken.add(guess.right)
            yield guess, objection


class CrfExtractor(ShallowExtractor):
    """Takes as the relation the units that are at least half as likely as its likeliest."""

    def guess(self, units: Units, left: Ints, right: Ints, floor: float) -> Iterator[Guess]:
        if not len(left):
            return
        table = label_chances(self.weights, units, left, right)
        best = table[0].max(1)
        chosen = table > best[:, None] / 2
        confidence = np.where(chosen[0], table[0], 1).min(1)
        kept = np.flatnonzero((confidence >= floor) & (best > 0))
        guesses = [
            Guess(a, b, p, [], [])
            for a, b, p in zip(*(c[kept].tolist() for c in (left, right, confidence)), strict=True)
        ]
        for is_inner, number, step in np.argwhere(chosen[:, kept]).tolist():
            guess = guesses[number]
            (guess.inner if is_inner else guess.relation).append(guess.left + 1 + step)
        yield from guesses


def label_chances(weights: Weights, units: Units, left: Ints, right: Ints) -> Floats:
    """Return `[side, pair, step]`: the chance that a unit is in the relation, or an argument."""
    chains = Chains(right - left - 1)
    unit = left[chains.chain] + 1 + chains.step
    scores = weights.scores(units.unit_features())[unit]
    scores += weights.scores(units.pair_features(left, right, chains.chain, unit))
    marginals = weights.marginals(scores, chains, [(BEGIN, INSIDE), (ARGUMENT,)])
    table = np.zeros((2, len(left), len(chains.widths)))
    table[:, chains.chain, chains.step] = marginals.T
    return table


class BayesExtractor(ShallowExtractor):
    """Proposes the last verb group before the second entity, and classifies the pair."""

    def guess(self, units: Units, left: Ints, right: Ints, floor: float) -> Iterator[Guess]:
        odds: Floats = self.weights.scores(bayes_features(units, left, right))[:, 0]
        odds = (odds + self.weights.transitions[0, 0]) / _NB_TEMPERATURE
        confidence = 1 / (1 + np.exp(-odds.astype(np.float64)))
        kinds, verbs = units.kind.tolist(), last_verbs(units, right).tolist()
        for number in np.flatnonzero(confidence >= floor).tolist():
            first, last = int(left[number]), int(right[number])
            start = end = verbs[number]
            while kinds[start - 1] in (VERB, HELPER, OTHER):
                start -= 1
            # Adverbs and adjectives are dropped as not essential.
            relation = [unit for unit in range(start, end + 1) if kinds[unit] != OTHER]
            relation += [end + 1] * (kinds[end + 1] == HELPER)
            relation += [last - 1] * (kinds[last - 1] == PREPOSITION)
            yield Guess(first, last, float(confidence[number]), relation, [])


def last_verbs(units: Units, right: Ints) -> Ints:
    """Return the last verb before each of these units."""
    verbs = np.flatnonzero(units.kind == VERB)
    return verbs[np.searchsorted(verbs, right) - 1]


def bayes_features(units: Units, left: Ints, right: Ints) -> Ints:
    """Return `[feature, pair]`: the features of the verb that o-nb proposes for each pair."""
    verbs = last_verbs(units, right)
    of_pair = units.pair_features(left, right, np.arange(len(left)), verbs)
    return np.concatenate([units.unit_features()[:, verbs], of_pair])


class _Row:
    """Turns units back into tokens."""

    def __init__(self, units: Units, sentences: Sequence[Sentence]) -> None:
        self._sentences = sentences
        self.sentence: list[int] = units.sentence.tolist()
        self._start: list[int] = units.start.tolist()
        self._end: list[int] = units.end.tolist()
        self._kind: list[int] = units.kind.tolist()

    def objection(self, guess: Guess) -> str | None:
        if all(self._kind[unit] != VERB for unit in guess.relation):
            return "the relation has no verb"
        if self._follows_of(guess.right) and guess.right - 2 not in guess.relation:
            return "arg2 is only a part of a noun phrase"
        return None

    def extraction(self, guess: Guess) -> Extraction:
        sentence = self._sentences[self.sentence[guess.left]]
        start, end = self._start, self._end
        relation = guess.relation
        first = guess.left
        while self._follows_of(first):
            first -= 2
        last = self._phrase(guess.right, len(start))
        arguments = [self._phrase(first, relation[0]), last]
        # In "bought [the firm] for [cash]" the second preposition goes with the last argument.
        if inner := [u for u in guess.inner if u > relation[0] and self._kind[u] == PHRASE][:1]:
            later = [start[unit] for unit in relation if unit > inner[0]]
            relation = [unit for unit in relation if unit < inner[0]]
            arguments[1:] = [self._phrase(inner[0], guess.right), [*later, *last]]
        tokens = [token for unit in relation for token in range(start[unit], end[unit])]
        marks = shallow_marks(sentence, tokens, arguments)
        return Extraction(tokens, arguments, guess.confidence, marks)

    def _phrase(self, unit: int, limit: int) -> Sequence[int]:
        """Return a noun phrase's tokens, with the "of" phrases that follow it before `limit`."""
        last = unit
        while last + 2 < limit and self._follows_of(last + 2):
            last += 2
        return range(self._start[unit], self._end[last])

    def _follows_of(self, unit: int) -> bool:
        """Tell whether the unit is the second noun phrase in "A of B"."""
        return (
            self._kind[unit] == self._kind[unit - 2] == PHRASE
            and self._sentences[self.sentence[unit]].lemmas[self._start[unit - 1]] == "of"
        )
