"""What every extractor returns, and how tokens become a fact."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple, Protocol

from woe.extractors.marks import Marks
from woe.text.records import Fact, Sentence, Spans


class Extraction(NamedTuple):
    """A fact as token numbers. `implied` is a word of the relation that the text leaves out."""

    relation: Sequence[int]
    arguments: Sequence[Sequence[int]]
    confidence: float
    marks: Marks
    pattern: str | None = None
    pattern_score: float | None = None
    implied: str = ""


class Candidate(NamedTuple):
    """A pair of arguments, what joins them, and why that is no fact. None means that it is one."""

    arg1: str
    arg2: str
    evidence: str
    score: float
    dropped: str | None


class Method(Protocol):
    """A way of finding facts in annotated sentences."""

    needs_tree: ClassVar[bool]

    def extract(self, sentences: Sequence[Sentence]) -> Iterable[Iterable[Extraction]]:
        """Return each sentence's extractions."""

    def explain(self, sentence: Sentence) -> Iterator[Candidate]:
        """Yield the candidates that were weighed, each with its verdict."""


def to_facts(doc: str, sentence: Sentence, extractions: Iterable[Extraction]) -> list[Fact]:
    """Return the facts in reading order, keeping the surest of those with the same words."""
    facts: dict[tuple[str, ...], Fact] = {}
    for found in extractions:
        relation = sentence.spans_of(found.relation)
        arguments = [sentence.spans_of(argument) for argument in found.arguments]
        rel = f"{found.implied} {sentence.text_at(relation)}".strip()
        arg1, arg2, *extra = texts = [sentence.text_at(spans) for spans in arguments]
        key, confidence, marks = (rel, *texts), round(found.confidence, 4), found.marks
        if rel and (key not in facts or facts[key].confidence < confidence):
            facts[key] = Fact(
                doc,
                sentence.text,
                sentence.start,
                arg1,
                rel,
                arg2,
                extra,
                Spans(arguments[0], relation, arguments[1], arguments[2:]),
                confidence,
                found.pattern,
                found.pattern_score and round(found.pattern_score, 4),
                marks.negated,
                marks.modal,
                marks.attributed,
                marks.conditional,
                marks.question,
            )
    return sorted(facts.values(), key=lambda fact: (fact.spans.arg1, fact.spans.arg2))
