"""WOEparse as published: a pair of noun phrases is a fact if its path is a learned pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from woe.extractors.facts import Candidate, Extraction
from woe.extractors.marks import find_marks
from woe.extractors.paths import (
    SUBJECT_LIKE,
    CorePath,
    core_paths,
    expand_path,
    has_noun_attachment,
    is_subject_like,
)
from woe.extractors.patterns import PatternDatabase
from woe.syntax.graph import Graph
from woe.text.records import Sentence


@dataclass(frozen=True)
class WoeParse:
    """The extractor, with the paper's two switches."""

    patterns: PatternDatabase
    min_confidence: float
    arg_order: bool = True
    pp_filter: bool = True
    needs_tree: ClassVar[bool] = True

    def extract(self, sentences: Sequence[Sentence]) -> Iterator[Iterator[Extraction]]:
        return (self._extractions(Graph(sentence)) for sentence in sentences)

    def _extractions(self, graph: Graph) -> Iterator[Extraction]:
        for source in graph.chunks:
            if any(edge.step in SUBJECT_LIKE for edge in graph.edges[source]):
                for target, path in core_paths(graph, source).items():
                    if target in graph.chunks and not self._objection(path):
                        yield self._extraction(graph, path)

    def explain(self, sentence: Sentence) -> Iterator[Candidate]:
        """Yield every ordered pair of noun phrases with its verdict."""
        graph = Graph(sentence)
        texts = {head: sentence.text_of(graph.noun_phrase(head)) for head in graph.chunks}
        for source, arg1 in texts.items():
            paths = core_paths(graph, source)
            for target, arg2 in texts.items():
                if path := paths.get(target):
                    score = self.patterns.weight(path.pattern)
                    yield Candidate(arg1, arg2, path.pattern, score, self._objection(path))
                elif target != source:
                    yield Candidate(arg1, arg2, "", 0, "no short path joins them")

    def _objection(self, path: CorePath) -> str | None:
        if not is_subject_like(path.pattern):
            return "the path does not start at a subject"
        if not path.inner and path.edges[0].step != "appos>":
            return "no word states a relation"
        if self.arg_order and path.target < path.source:
            return "arg2 comes before arg1"
        if self.pp_filter and has_noun_attachment(path.pattern):
            return "a prepositional phrase hangs from a noun"
        if not (weight := self.patterns.weight(path.pattern)):
            return "the pattern is unknown, or no more frequent than f_min"
        if round(weight, 4) < self.min_confidence:
            return "the score is below the minimum confidence"
        return None

    def _extraction(self, graph: Graph, path: CorePath) -> Extraction:
        ends = (path.source, path.target)
        arguments = [graph.noun_phrase(head) for head in ends]
        relation = [t for t in expand_path(graph, path) if all(t not in a for a in arguments)]
        apposed = path.edges[0].step == "appos>"
        predicates = [node for node in path.inner if node not in graph.chunks]
        marks = find_marks(graph, predicates or [path.edges[0].node], ends)
        weight = self.patterns.weight(path.pattern)
        return Extraction(relation, arguments, weight, marks, path.pattern, weight, "is" * apposed)
