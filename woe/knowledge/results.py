"""What a store answers with."""

from dataclasses import dataclass

from woe.text.records import Span


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence that states a fact, with the fact as written there and the place of each part."""

    doc: str
    sentence: str
    start: int
    arg1: str
    rel: str
    arg2: str
    spans: dict[str, list[Span]]
    confidence: float
    marks: dict[str, str | bool]


@dataclass(frozen=True, slots=True)
class Result:
    """A merged fact. An argument that stands for a name shows that name.

    `support` counts distinct sentences. `evidence` holds the first few, the surest first.
    """

    id: int
    arg1: str
    rel: str
    arg2: str
    extra: list[str]
    support: int
    score: float
    confidence: float
    concrete: bool
    marks: list[str]
    kinds: list[str]
    titles: list[str | None]
    evidence: list[Evidence]

    def __str__(self) -> str:
        return f"({', '.join([self.arg1, self.rel, self.arg2, *self.extra])})"


@dataclass(frozen=True, slots=True)
class Answer:
    """One answer to a question, and the facts behind it."""

    answer: str
    support: int
    facts: list[Result]


@dataclass(frozen=True, slots=True)
class ClassRelation:
    """A relation with how many of its facts are about a class, and that as a share of them all."""

    rel: str
    facts: int
    members: int
    pmi: float
