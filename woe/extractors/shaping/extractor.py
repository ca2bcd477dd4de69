"""Weigh the drafts of a sentence, and keep those whose pattern was learned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from woe.extractors.facts import Candidate, Extraction
from woe.extractors.marks import find_marks
from woe.extractors.patterns import PatternDatabase
from woe.extractors.shaping.confidence import coefficients, confidence, features_of
from woe.extractors.shaping.drafts import Draft
from woe.extractors.shaping.frames import draft_frames
from woe.extractors.shaping.triples import draft_triples
from woe.syntax.graph import Graph
from woe.text.records import Sentence

SHAPES = {"triples": draft_triples, "frames": draft_frames}


@dataclass(frozen=True)
class Woe:
    """The default extractor."""

    patterns: PatternDatabase
    shape: str
    min_confidence: float
    needs_tree: ClassVar[bool] = True

    def extract(self, sentences: Sequence[Sentence]) -> Iterator[Iterator[Extraction]]:
        return (self._extractions(Graph(sentence)) for sentence in sentences)

    def explain(self, sentence: Sentence) -> Iterator[Candidate]:
        for draft, _, score, objection in self.weigh(Graph(sentence)):
            arg1, *others = map(sentence.text_of, draft.arguments)
            evidence = f"{draft.pattern} ({draft.rule})"
            yield Candidate(arg1, " | ".join(others), evidence, score, objection)

    def weigh(self, graph: Graph) -> Iterator[tuple[Draft, float, float, str | None]]:
        """Yield each draft with its w(p), its confidence, and what speaks against it."""
        weights = coefficients(self.shape)
        for draft in SHAPES[self.shape](graph):
            if not _is_well_formed(draft):
                continue
            if not (weight := self.patterns.weight(draft.pattern)):
                yield draft, 0, 0, "the pattern is unknown, or no more frequent than f_min"
                continue
            score = confidence(weights, features_of(graph, draft, weight))
            low = round(score, 4) < self.min_confidence
            yield draft, weight, score, "the score is below the minimum confidence" if low else None

    def _extractions(self, graph: Graph) -> Iterator[Extraction]:
        for draft, weight, score, objection in self.weigh(graph):
            if not objection:
                marks = find_marks(graph, draft.predicates, draft.heads)
                parts = (draft.relation, draft.arguments)
                yield Extraction(*parts, score, marks, draft.pattern, weight, draft.implied)


def _is_well_formed(draft: Draft) -> bool:
    """A strange parse can leave a part empty, or put one word into two parts."""
    tokens = draft.relation.copy()
    for argument in draft.arguments:
        tokens += argument
    filled = all(draft.arguments) and bool(draft.relation or draft.implied)
    return filled and len(set(tokens)) == len(tokens)
