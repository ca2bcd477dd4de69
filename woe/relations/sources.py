"""Labels from a file, from seed pairs and unlabelled text, or from an infobox attribute."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import product
from pathlib import Path
from typing import Any

import orjson

from woe.formats.documents import read
from woe.learning.corpus import read_matches, read_unmatched
from woe.learning.examples import sample
from woe.learning.subject import find_words
from woe.relations.model import MAX_EXAMPLES, MIN_EXAMPLES, Labels
from woe.relations.pairs import Labelled
from woe.storage.reading import Source, suffix_of
from woe.syntax.segment import MAX_SENTENCE, bounded, split_sentences
from woe.text.errors import InputError
from woe.text.records import Span
from woe.text.report import Report
from woe.wikipedia.values import attribute_name

BAG_DOUBT = 0.5
MAX_BAG, BACKGROUND = 200, 5000

Seed = tuple[str, str, bool]


def from_file(path: Path, report: Report) -> Labels:
    """Read JSON Lines of `text`, `arg1`, `arg2` and `label`. Bad lines are counted."""
    source, examples, fault = Source(path), [], None
    for number, line in source.lines():
        try:
            row = orjson.loads(line)
            text, label = row["text"], row["label"]
            if label not in (0, 1) or len(text) > MAX_SENTENCE:
                raise ValueError
            examples.append(
                Labelled(text, _span(text, row["arg1"]), _span(text, row["arg2"]), bool(label))
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            if not line.isspace():
                cause = "expected JSON with text, arg1 and arg2 in that text, and a Boolean label"
                fault = fault or source.error(number, cause)
                report.skip("examples.skipped.invalid", f"{source.name}, line {number}")
    if fault and not examples:
        raise fault
    return Labels(examples, exact=True)


def read_seeds(path: Path) -> list[Seed]:
    """Read a TSV or CSV file of two names a line. A third cell of 0 or false marks a negative."""
    source, seeds = Source(path), []
    for number, line in source.lines():
        row = next(
            csv.reader(
                [line[:1000].replace("\0", "")],
                delimiter="," if suffix_of(path) == ".csv" else "\t",
            ),
            [],
        )
        cells = [cell.strip() for cell in row]
        if len(cells) > 1 and all(cells[:2]):
            seeds.append(
                (cells[0], cells[1], "".join(cells[2:3]).lower() not in ("0", "false", "no"))
            )
        elif any(cells):
            raise source.error(
                number, "expected two names with a tab, or in a .csv a comma, between"
            )
    return seeds


def sentences_in(paths: Iterable[Path], report: Report) -> Iterator[str]:
    for document in read(*paths, report=report):
        for span in split_sentences(document.text):
            yield from (document.text[start:end] for start, end in bounded(document.text, span))


def from_seeds(seeds: Sequence[Seed], sentences: Iterable[str]) -> Labels:
    """Make a bag of the sentences that hold each pair, as SSK-MIL does."""
    examples, sizes = [], Counter[Seed]()

    def others() -> Iterable[str]:
        for text in sentences:
            held = [seed for seed in seeds if seed[0] in text and seed[1] in text]
            for seed in held:
                one, other = (list(find_words(name, text)) for name in seed[:2])
                if one and other and sizes[seed] < MAX_BAG:
                    sizes[seed] += 1
                    nearest = min(
                        product(one, other), key=lambda ends: abs(ends[0][0] - ends[1][0])
                    )
                    examples.append(Labelled(text, *nearest, seed[2]))
            if not held:
                yield text

    background = sample(others(), BACKGROUND)
    return Labels(list(dict.fromkeys(examples)), background=background, doubt=BAG_DOUBT)


def from_corpus(corpus: Path, attribute: str) -> Labels:
    """Take the attribute's matches as positives, and other attributes' as negatives."""
    wanted, counts = attribute_name(attribute), Counter(m.attribute for m in read_matches(corpus))
    if counts[wanted] < MIN_EXAMPLES:
        close = get_close_matches(
            wanted, [name for name, n in counts.items() if n >= MIN_EXAMPLES], 5, 0.3
        )
        similar = ", ".join(f"{name} ({counts[name]})" for name in close) or "none"
        raise InputError(
            f"{corpus} has {counts[wanted]} matches of the attribute {wanted}, where "
            f"{MIN_EXAMPLES} are needed. Similar attributes: {similar}."
        )
    examples = []
    for holds in (True, False):
        own = (match for match in read_matches(corpus) if (match.attribute == wanted) == holds)
        for match in sample(own, min(counts[wanted] * (1 if holds else 3), MAX_EXAMPLES // 4)):
            spans = match.sentence.spans
            examples.append(
                Labelled(match.sentence.text, spans[match.arg1], spans[match.arg2], holds)
            )
    return Labels(
        examples, background=sample((u.sentence.text for u in read_unmatched(corpus)), BACKGROUND)
    )


def _span(text: str, given: Any) -> Span:
    """Return the place of an argument that is given as its words or as `[start, end]`."""
    start, end = next(find_words(given, text), (0, 0)) if isinstance(given, str) else given
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
        raise ValueError
    return start, end
