"""The 500 Web sentences of Banko and Etzioni (2008), each with one marked pair of entities.

Their file names no relations. `web-labels.tsv` holds model-labelled ones: by line number, the
category and the number of the token that says most about the relation.
"""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from woe.evaluation.scores import f1
from woe.evaluation.tuples import text_lines
from woe.storage.reading import Source
from woe.text.errors import InputError
from woe.text.records import Fact, Sentence, Span

LABELS = Path(__file__).with_name("web-labels.tsv")
_TAGS = ("<p1>", "</p1>", "<p2>", "</p2>")


class Pair(NamedTuple):
    """A sentence, its two entities, and the word that relates them, if one does."""

    text: str
    entities: tuple[Span, Span]
    category: str
    cue: Span | None


class Proposal(NamedTuple):
    """A tuple that holds both entities of a pair. It is correct if it also holds the cue."""

    line: str
    confidence: float
    correct: bool


def read_pairs(path: Path) -> dict[str, Pair]:
    """Return the pairs by line number."""
    with LABELS.open(encoding="utf-8") as stream:
        labels = list(csv.DictReader(stream, delimiter="\t"))
    source, pairs = Source(path), {}
    lines = list(text_lines(source))
    if len(lines) != len(labels):
        raise InputError(f"{path} has {len(lines)} sentences, not the {len(labels)} expected.")
    for (number, line), label in zip(lines, labels, strict=True):
        text, spans, marks = "", [], {}
        for token in line.split():
            if token in _TAGS:
                marks[token] = len(text)
            else:
                spans.append((len(text), len(text) + len(token)))
                text += token + " "
        if len(marks) < len(_TAGS) or int(label["cue"] or 0) >= len(spans):
            raise source.error(number, "not the sentence that was labelled")
        a, b, c, d = (marks[tag] for tag in _TAGS)
        cue = spans[int(label["cue"])] if label["cue"] else None
        pairs[label["line"]] = Pair(text.rstrip(), ((a, b - 1), (c, d - 1)), label["category"], cue)
    return pairs


def proposals(pairs: dict[str, Pair], facts: Iterable[Fact]) -> Iterator[Proposal]:
    """Yield the facts that have one entity in arg1 and the other in a later argument."""
    for fact in facts:
        pair, spans = pairs[fact.doc], fact.spans
        later = [span for argument in (spans.arg2, *spans.extra) for span in argument]
        orders = (pair.entities, pair.entities[::-1])
        if any(overlaps(spans.arg1, one) and overlaps(later, other) for one, other in orders):
            stated = overlaps([*spans.arg1, *spans.rel, *later], pair.cue)
            yield Proposal(fact.doc, fact.confidence, stated)


def verb_baseline(pairs: dict[str, Pair], sentences: Sequence[Sentence]) -> Iterator[Proposal]:
    """Propose each verb between the entities, as in section 2.2.1 of the thesis."""
    for (line, pair), sentence in zip(pairs.items(), sentences, strict=True):
        (_, start), (end, _) = pair.entities
        for span, upos in zip(sentence.spans, sentence.upos, strict=True):
            if upos == "VERB" and start <= span[0] < end:
                yield Proposal(line, 1, overlaps([span], pair.cue))


def score_pairs(pairs: dict[str, Pair], proposed: Iterable[Proposal]) -> dict[str, float]:
    """Return precision over the proposals for these pairs, and recall over the related pairs."""
    own = [proposal for proposal in proposed if proposal.line in pairs]
    related = sum(pair.category != "none" for pair in pairs.values())
    precision = sum(proposal.correct for proposal in own) / (len(own) or 1)
    recall = len({proposal.line for proposal in own if proposal.correct}) / (related or 1)
    return {"precision": precision, "recall": recall, "f1": f1(precision, recall)}


def overlaps(spans: Iterable[Span], part: Span | None) -> bool:
    return part is not None and any(start < part[1] and part[0] < end for start, end in spans)
