"""The Python interface: text in, facts out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from woe.extractors.facts import to_facts
from woe.extractors.patterns import PatternDatabase
from woe.extractors.woe_parse import Candidate, WoeParse
from woe.syntax.annotator import annotate, load_annotator
from woe.text.errors import InputError
from woe.text.records import Document, Fact, Sentence

EXTRACTORS = ("woe-parse",)
MIN_CONFIDENCE = 0.5

Item = str | tuple[str, str] | Document


class Extractor:
    """Loads a model once and extracts facts from any number of texts.

    The arguments are those of `woe extract`.
    """

    def __init__(
        self,
        extractor: str = EXTRACTORS[0],
        *,
        model: str | Path | None = None,
        annotator: str = "embedded",
        min_confidence: float = MIN_CONFIDENCE,
        f_min: float = 1,
        arg_order: bool = True,
        pp_filter: bool = True,
    ) -> None:
        if extractor not in EXTRACTORS:
            raise InputError(f"There is no extractor {extractor!r}. Use {', '.join(EXTRACTORS)}.")
        if not 0 <= min_confidence <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence}.")
        patterns = PatternDatabase.load(None if model is None else Path(model), f_min)
        self._method = WoeParse(patterns, min_confidence, arg_order, pp_filter)
        self._annotator = annotator

    def extract(self, text: str) -> list[Fact]:
        """Return the facts of one text."""
        return list(self.stream([text]))

    def stream(self, documents: Iterable[Item]) -> Iterator[Fact]:
        """Yield the facts of many texts, in order, reading only a batch ahead.

        A document is a text, an `(id, text)` pair or a `Document`. Texts are numbered from 1.
        """
        for facts in self.by_sentence([documents] if isinstance(documents, str) else documents):
            yield from facts

    def by_sentence(self, documents: Iterable[Item]) -> Iterator[list[Fact]]:
        """Like `stream`, but yield one list, perhaps empty, for each sentence."""
        for doc, sentence in self._sentences(documents):
            yield to_facts(doc, sentence, self._method.extract(sentence))

    def explain(self, text: str) -> list[tuple[Sentence, list[Candidate], list[Fact]]]:
        """Return each sentence's parse, its candidate pairs with their verdicts, and its facts."""
        return [
            (s, list(self._method.explain(s)), to_facts(doc, s, self._method.extract(s)))
            for doc, s in self._sentences([text])
        ]

    def _sentences(self, documents: Iterable[Item]) -> Iterator[tuple[str, Sentence]]:
        numbered = (_document(number, item) for number, item in enumerate(documents, 1))
        return annotate(load_annotator(self._annotator), numbered)


def extract(text: str, **options: Any) -> list[Fact]:
    """Return the facts that `text` states. The options are those of `Extractor`.

    >>> [str(fact) for fact in extract("Dan was not born in Berkeley.")]
    ['(Dan, was not born in, Berkeley)']
    """
    # A model of the user's own may have been built again since the last call.
    return (Extractor if options.get("model") else _shipped)(**options).extract(text)


_shipped = lru_cache(8)(Extractor)


def _document(number: int, item: object) -> Document:
    match item:
        case str():
            document = Document(str(number), item)
        case (name, str() as text):
            document = Document(str(name), text)
        case Document():
            document = item
        case _:
            raise InputError(
                f"Document {number} is of type {type(item).__name__}. "
                "Give a string, an (id, text) pair or a woe.Document."
            )
    try:
        document.text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"Document {document.id} is not valid Unicode at character {error.start}."
        ) from None
    return document
