"""The Python interface: text in, facts out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from woe.extractors.catalogue import EXTRACTORS, Settings
from woe.extractors.entities import Entities
from woe.extractors.facts import Candidate, Method, to_facts
from woe.extractors.model import MODEL
from woe.syntax.annotator import annotate, load_annotator
from woe.text.errors import InputError
from woe.text.records import Document, Fact, Sentence
from woe.text.report import Report

Item = str | tuple[str, str] | Document


class Extractor:
    """Loads a model once and extracts facts from any number of texts.

    The keyword options are the flags of `woe extract`: `shape`, `model`, `annotator`,
    `min_confidence`, `f_min`, `arg_order` and `pp_filter`.
    """

    def __init__(self, extractor: str = EXTRACTORS[0], **options: Any) -> None:
        self.settings = Settings(extractor=extractor, **options)
        self.method: Method = self.settings.load()
        self.checksums = str(MODEL.read(self.settings.folder)["files"])

    def extract(self, text: str) -> list[Fact]:
        """Return the facts of one text."""
        return list(self.stream([text]))

    def stream(self, documents: Iterable[Item], report: Report | None = None) -> Iterator[Fact]:
        """Yield the facts of many texts, in order, reading only a batch ahead.

        A document is a text, an `(id, text)` pair or a `Document`. Texts are numbered from 1.
        Sentences that are skipped, as not English or as tables, are counted in `report`.
        """
        items = [documents] if isinstance(documents, str) else documents
        for _, facts in self._read(items, report or Report()):
            yield from facts

    def explain(self, text: str) -> list[tuple[Sentence, list[Candidate], list[Fact]]]:
        """Return each sentence's parse, its candidate pairs with their verdicts, and its facts."""
        return [
            (s, list(self.method.explain(s)), facts) for s, facts in self._read([text], Report())
        ]

    def _read(self, items: Iterable[Item], report: Report) -> Iterator[tuple[Sentence, list[Fact]]]:
        documents = (_document(number, item) for number, item in enumerate(items, 1))
        annotator, known = load_annotator(self.settings.annotator), None
        for batch in annotate(annotator, documents, report, self.method.needs_tree):
            found = self.method.extract([sentence for _, sentence in batch])
            for (document, sentence), extractions in zip(batch, found, strict=True):
                # Parsed input comes a sentence at a time, each later one at a later offset.
                goes_on = (
                    known
                    and document.parsed
                    and document.start
                    and known.document.id == document.id
                )
                if not known or not (known.document is document or goes_on):
                    known = Entities(document)
                yield sentence, to_facts(known, sentence, extractions)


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
