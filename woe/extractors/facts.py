"""What every extractor returns, and how tokens become a fact."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar, NamedTuple, Protocol

from woe.extractors.entities import Entities
from woe.extractors.marks import Marks
from woe.extractors.normal import normal_argument, normal_relation
from woe.text.records import Document, Fact, Normal, Pair, Sentence, Span, Spans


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


class _Argument(NamedTuple):
    spans: list[Span]
    text: str
    normal: str
    kind: str
    entity: str | None


def to_facts(
    doc: str | Entities, sentence: Sentence, extractions: Iterable[Extraction]
) -> list[Fact]:
    """Return the facts in reading order, keeping the surest of those with the same words.

    `doc` is what the document has named so far, or the id of a document of this one sentence.
    """
    known = doc if isinstance(doc, Entities) else Entities(Document(doc, sentence.text))
    known.read(sentence)
    described: dict[tuple[int, ...], _Argument] = {}

    def argument(tokens: Sequence[int]) -> _Argument:
        if (key := tuple(tokens)) not in described:
            spans = sentence.spans_of(tokens)
            normal, kind = normal_argument(sentence, tokens)
            text, entity = sentence.text_at(spans), known.entity(sentence, tokens, kind)
            described[key] = _Argument(spans, text, normal or text, kind, entity)
        return described[key]

    facts: dict[tuple[str, ...], Fact] = {}
    for found in extractions:
        relation = sentence.spans_of(found.relation)
        rel = f"{found.implied} {sentence.text_at(relation)}".strip()
        one, two, *more = map(argument, found.arguments)
        extra = [other.text for other in more]
        key, confidence, marks = (
            (rel, one.text, two.text, *extra),
            round(found.confidence, 4),
            found.marks,
        )
        if not rel or (key in facts and facts[key].confidence >= confidence):
            continue
        normal = normal_relation(sentence, found.relation, found.implied) or rel
        if normal == "be" and (one.kind, two.kind) == ("name", "common") and not marks.negated:
            known.add_type(one.entity or one.normal, two.normal.rpartition(" ")[2])
        facts[key] = Fact(
            known.document.id,
            sentence.text,
            sentence.start,
            one.text,
            rel,
            two.text,
            extra,
            Spans(one.spans, relation, two.spans, [other.spans for other in more]),
            confidence,
            found.pattern,
            found.pattern_score and round(found.pattern_score, 4),
            marks.negated,
            marks.modal,
            marks.attributed,
            marks.conditional,
            marks.question,
            Normal(one.normal, normal, two.normal, [other.normal for other in more]),
            Pair(one.kind, two.kind),
            Pair(one.entity, two.entity),
        )
    return sorted(facts.values(), key=lambda fact: (fact.spans.arg1, fact.spans.arg2))
