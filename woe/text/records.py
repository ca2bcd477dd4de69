"""Documents, sentences and facts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
Span = tuple[int, int]
"""Start and end in code points, as in a Python slice."""


class Chunk(NamedTuple):
    """A base noun phrase: the tokens from `start` up to, not including, `end`."""

    start: int
    end: int
    head: int


@dataclass(slots=True)
class Sentence:
    """An annotated sentence. Each list but `chunks` has one item a token.

    `start` is the offset of `text` in its document, and `spans` index `text`. `upos` holds UD
    tags and `tags` Penn Treebank tags. `heads` count from 0, with -1 for the root, and `deps`
    are UD labels.
    """

    text: str
    start: int
    spans: list[Span]
    words: list[str]
    lemmas: list[str]
    upos: list[str]
    tags: list[str]
    heads: list[int]
    deps: list[str]
    chunks: list[Chunk]
    certainty: list[float] | None = field(default=None, compare=False)
    """How likely the parser finds each token's head and label, if it says."""

    def spans_of(self, tokens: Iterable[int]) -> list[Span]:
        """Return the tokens' character spans in the order given, neighbours merged."""
        spans: list[Span] = []
        previous = -2
        for token in tokens:
            if token == previous + 1:
                spans[-1] = (spans[-1][0], self.spans[token][1])
            else:
                spans.append(self.spans[token])
            previous = token
        return spans

    def text_at(self, spans: Iterable[Span]) -> str:
        """Return the text of the spans, joined by spaces."""
        return " ".join([self.text[start:end] for start, end in spans])

    def text_of(self, tokens: Iterable[int]) -> str:
        """Return the tokens as written, in reading order."""
        return self.text_at(self.spans_of(sorted(set(tokens))))


@dataclass(frozen=True, slots=True)
class Document:
    """A text to read, or one piece of a long text, which then begins at offset `start`.

    With `one_sentence` the text is not split. With `parsed` it is not annotated again.
    """

    id: str
    text: str
    start: int = 0
    one_sentence: bool = False
    parsed: Sentence | None = None


@dataclass(slots=True)
class Spans:
    """Where each part of a fact stands in its sentence. An implied word has no span."""

    arg1: list[Span]
    rel: list[Span]
    arg2: list[Span]
    extra: list[list[Span]]


@dataclass(slots=True)
class Normal:
    """Each part's normal form. Facts that share all of them are one fact to `woe index`."""

    arg1: str
    rel: str
    arg2: str
    extra: list[str]


@dataclass(slots=True)
class Pair(Generic[T]):
    """Something about each of the two main arguments."""

    arg1: T
    arg2: T


@dataclass(slots=True)
class Fact:
    """One extracted fact. `docs/formats.md` describes the fields."""

    doc: str
    sentence: str
    start: int
    arg1: str
    rel: str
    arg2: str
    extra: list[str]
    spans: Spans
    confidence: float
    pattern: str | None
    pattern_score: float | None
    negated: bool
    modal: str | None
    attributed: str | None
    conditional: str | None
    question: bool
    normal: Normal
    kinds: Pair[str]
    entities: Pair[str | None]

    @property
    def is_plain(self) -> bool:
        """Whether the text asserts the fact outright: it carries none of the five marks."""
        return not (
            self.negated or self.modal or self.attributed or self.conditional or self.question
        )

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> "Fact":
        """Return the fact that a line of `woe extract`'s JSON Lines holds."""

        def pairs(spans: list[list[int]]) -> list[Span]:
            return [(start, end) for start, end in spans]

        given = record["spans"]
        arg1, rel, arg2 = (pairs(given[part]) for part in ("arg1", "rel", "arg2"))
        spans = Spans(arg1, rel, arg2, [pairs(argument) for argument in given["extra"]])
        fields: dict[str, Any] = {**record, "spans": spans, "normal": Normal(**record["normal"])}
        fields |= {name: Pair(**record[name]) for name in ("kinds", "entities")}
        return cls(**fields)

    def __str__(self) -> str:
        return f"({', '.join([self.arg1, self.rel, self.arg2, *self.extra])})"
