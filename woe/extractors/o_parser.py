"""TextRunner's heuristics (Banko's Figure 3.3) on dependency trees.

They are an extractor of their own, o-parser, and they label the training data of o-nb and o-crf.
"""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from woe.extractors.facts import Candidate, Extraction
from woe.extractors.features import MAX_BETWEEN
from woe.extractors.marks import find_marks
from woe.extractors.paths import CorePath, core_paths, expand_path
from woe.syntax.graph import SUBJECTS, Graph
from woe.text.records import Sentence

_WITHIN_CLAUSE = frozenset({"dobj>", "iobj>", "attr>", "prep>", "tmod>", "xcomp>", "advmod>"})


def verdicts(graph: Graph) -> Iterator[tuple[int, int, CorePath | str]]:
    """Yield each pair of noun phrases, in order, with its path or the reason against it."""
    heads = [head for head in graph.chunks if graph.sentence.tags[head][0] != "W"]
    for number, first in enumerate(heads):
        is_subject = graph.deps[graph.first_conjunct(first)] in SUBJECTS
        paths = core_paths(graph, first) if is_subject else {}
        for second in heads[number + 1 : number + 1 + MAX_BETWEEN]:
            path = paths.get(second)
            if not is_subject:
                yield first, second, "arg1 is not the head of a subject"
            elif path is None:
                yield first, second, "a long chain of dependencies lies between them"
            else:
                yield first, second, _objection(graph, path) or path


def _objection(graph: Graph, path: CorePath) -> str | None:
    start, end = graph.chunks[path.source].end, graph.chunks[path.target].start
    phrases = (chunk for chunk in graph.chunks.values() if start <= chunk.start < end)
    if end - start - sum(chunk.end - chunk.start for chunk in phrases) > MAX_BETWEEN:
        return "too many words lie between them"
    if not any(start <= node < end and graph.is_verb(node) for node in path.inner):
        return "no verb of theirs lies between them"
    clause = graph.heads[graph.first_conjunct(path.source)]
    verb = path.edges[0].node
    if not path.edges[0].step.startswith("<nsubj") or clause not in (
        verb,
        graph.first_conjunct(verb),
    ):
        return "arg1 is not the subject of the clause that holds both"
    if any(edge.step not in _WITHIN_CLAUSE for edge in path.edges[1:]):
        return "the path crosses a clause boundary"
    # A noun's phrase fills a role only where the noun completes the verb: "is the maker of".
    for edge in path.edges[:-1]:
        if edge.node in graph.chunks and edge.step not in ("attr>", "dobj>"):
            return "the prepositional phrase has no role in the clause"
    return None


def inner_argument(graph: Graph, path: CorePath) -> int | None:
    """Return the object that stands between the verb and a further argument, if one does."""
    verb = path.inner[-1]
    if path.edges[-1].step != "prep>":
        return None
    objects = [o for o in graph.dependents(verb, "obj") if o in graph.chunks]
    return next((o for o in objects if verb < o < path.target), None)


class OParser:
    """The heuristics as an extractor. They do not rank, so every confidence is 1."""

    needs_tree: ClassVar[bool] = True

    def extract(self, sentences: Sequence[Sentence]) -> Iterator[list[Extraction]]:
        for graph in map(Graph, sentences):
            paths = (path for _, _, path in verdicts(graph) if not isinstance(path, str))
            yield [_extraction(graph, path) for path in paths]

    def explain(self, sentence: Sentence) -> Iterator[Candidate]:
        graph = Graph(sentence)
        for *heads, verdict in verdicts(graph):
            arg1, arg2 = (sentence.text_of(graph.noun_phrase(head)) for head in heads)
            if isinstance(verdict, str):
                yield Candidate(arg1, arg2, "", 0, verdict)
            else:
                yield Candidate(arg1, arg2, verdict.pattern, 1, None)


def _extraction(graph: Graph, path: CorePath) -> Extraction:
    relation = expand_path(graph, path)
    arguments: list[Sequence[int]] = [
        graph.noun_phrase(path.source),
        graph.noun_phrase(path.target),
    ]
    if (inner := inner_argument(graph, path)) is not None:
        preposition = path.edges[-1].words
        relation = [token for token in relation if token not in preposition]
        arguments[1:] = [graph.noun_phrase(inner), [*preposition, *arguments[1]]]
    verbs = [node for node in path.inner if node not in graph.chunks]
    return Extraction(
        relation, arguments, 1.0, find_marks(graph, verbs, (path.source, path.target))
    )
