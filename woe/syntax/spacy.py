"""A spaCy pipeline as an annotator."""

from collections.abc import Iterable, Sequence
from typing import Any

from woe.syntax.chunks import find_chunks
from woe.syntax.clear import to_universal
from woe.syntax.segment import split_sentences
from woe.text.errors import MissingExtraError, ModelError
from woe.text.records import Sentence, Span


class SpacyAnnotator:
    """Runs an English spaCy model, given by name or folder, on the sentences that woe splits."""

    def __init__(self, model: str) -> None:
        try:
            import spacy
        except ImportError as error:
            raise MissingExtraError("The spacy annotator", "spacy") from error
        try:
            self._nlp = spacy.load(model, exclude=["ner"])
        except Exception as error:  # spaCy raises many types for a bad model
            raise ModelError(
                f"The spaCy model {model} is missing or damaged ({type(error).__name__}). "
                f"Get it with: python -m spacy download {model}"
            ) from error
        if not is_parsed(self._nlp("It works.")):
            raise ModelError(f"The spaCy model {model} does not tag and parse. Use another.")

    def split(self, text: str) -> Iterable[Span]:
        return split_sentences(text)

    def parse(self, texts: Sequence[str], tree: bool = True) -> list[Sentence]:
        return [from_spacy(doc[:]) for doc in self._nlp.pipe(map(self._one_sentence, texts))]

    def _one_sentence(self, text: str) -> Any:
        doc = self._nlp.make_doc(text)
        for token in doc[1:]:
            token.is_sent_start = False
        return doc


def is_parsed(doc: Any) -> bool:
    return all(doc.has_annotation(layer) for layer in ("DEP", "TAG", "POS"))


def from_spacy(span: Any) -> Sentence:
    """Return a spaCy `Span` as a sentence with a UD tree. White space is no token here."""
    tokens = [token for token in span if not token.is_space]
    place = {token.i: number for number, token in enumerate(tokens)}
    start = span.start_char
    sentence = Sentence(
        span.text,
        start,
        spans=[(token.idx - start, token.idx - start + len(token)) for token in tokens],
        words=[token.text for token in tokens],
        lemmas=[token.lemma_ or token.lower_ for token in tokens],
        upos=[token.pos_ for token in tokens],
        tags=[token.tag_ or "_" for token in tokens],
        heads=[next((place[a.i] for a in token.ancestors if a.i in place), -1) for token in tokens],
        deps=[token.dep_ for token in tokens],
        chunks=[],
    )
    to_universal(sentence)
    sentence.chunks = find_chunks(sentence)
    return sentence
