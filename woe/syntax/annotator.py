"""The annotator protocol, and what every annotator shares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Protocol

from woe.syntax.language import WORD, objection
from woe.syntax.segment import bounded
from woe.text.errors import InputError
from woe.text.records import Document, Sentence, Span
from woe.text.report import Report

SENTENCES_PER_BATCH = 1000

_ANY_WORD = re.compile(r"[^\W_]+")


class Annotator(Protocol):
    """Splits text into sentences and parses them."""

    def split(self, text: str) -> Iterable[Span]:
        """Return the span of each sentence."""

    def parse(self, texts: Sequence[str], tree: bool = True) -> list[Sentence]:
        """Annotate each text as one sentence that starts at offset 0.

        Without `tree` the annotator may save time by leaving `heads` and `deps` empty.
        """


@cache
def load_annotator(name: str) -> Annotator:
    """Return `embedded`, `stanza`, `stanza:DIR` or `spacy:MODEL`, loading it once a process."""
    kind, _, argument = name.partition(":")
    if name == "embedded":
        from woe.syntax.embedded.annotator import EmbeddedAnnotator

        return EmbeddedAnnotator()
    if kind == "stanza":
        from woe.syntax.stanza import StanzaAnnotator

        return StanzaAnnotator(Path(argument).expanduser() if argument else None)
    if kind == "spacy" and argument:
        from woe.syntax.spacy import SpacyAnnotator

        return SpacyAnnotator(argument)
    raise InputError(
        f"There is no annotator {name!r}. Use embedded, stanza, stanza:DIR or spacy:MODEL."
    )


def sentence_spans(annotator: Annotator, text: str, one_sentence: bool = False) -> Iterator[Span]:
    """Yield the spans to parse: never blank, never too long."""
    for span in [(0, len(text))] if one_sentence else annotator.split(text):
        yield from bounded(text, span)


def annotate(
    annotator: Annotator, documents: Iterable[Document], report: Report, tree: bool = True
) -> Iterator[list[tuple[Document, Sentence]]]:
    """Yield batches of sentences, each with its document. A batch spans documents."""
    pending = (
        (document, span) for document in documents for span in _prose(annotator, document, report)
    )
    while batch := list(islice(pending, SENTENCES_PER_BATCH)):
        texts = [d.text[start:end] for d, (start, end) in batch if not d.parsed]
        parses = iter(annotator.parse(texts, tree))
        sentences = []
        for document, (start, _) in batch:
            sentence = document.parsed or next(parses)
            sentence.start = document.start + start
            sentences.append((document, sentence))
        report.counts["sentences.parsed"] += len(sentences)
        yield sentences


def _prose(annotator: Annotator, document: Document, report: Report) -> Iterator[Span]:
    """Yield the spans of the sentences that are English prose, and count the others."""
    if document.parsed:
        yield 0, 0
        return
    for start, end in sentence_spans(annotator, document.text, document.one_sentence):
        if reason := objection(document.text[start:end]):
            report.skip(f"sentences.skipped.{reason}", f"document {document.id}")
        else:
            yield start, end


def parse_with_units(
    annotator: Annotator, items: Sequence[tuple[str, Sequence[Span]]]
) -> list[Sentence]:
    """Parse sentences in which given spans, such as link anchors, each become one token.

    The annotator sees a unit as its last word, padded with spaces so that no offset moves.
    Units must not overlap.
    """
    shown = []
    for text, units in items:
        for start, end in units:
            unit = text[start:end]
            if words := WORD.findall(unit) or _ANY_WORD.findall(unit):
                text = text[:start] + words[-1].rjust(end - start) + text[end:]
        shown.append(text)
    sentences = annotator.parse(shown)
    for sentence, (text, units) in zip(sentences, items, strict=True):
        sentence.text = text
        for start, end in units:
            for token, (first, last) in enumerate(sentence.spans):
                if first < end and last > start:
                    sentence.spans[token] = (min(first, start), last)
                    word = text[min(first, start) : last]
                    if word != sentence.words[token]:
                        sentence.words[token] = sentence.lemmas[token] = word
                    break
    return sentences
