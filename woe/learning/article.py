"""An article made ready for matching: its subject, its values and its sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from woe.learning.subject import Subject, bold_names, defined_type, find_words, main_pronoun
from woe.syntax.annotator import Annotator, sentence_spans
from woe.text.records import Span
from woe.wikipedia.dates import DATE
from woe.wikipedia.dump import Page
from woe.wikipedia.index import Index
from woe.wikipedia.infobox import read_infobox
from woe.wikipedia.outline import outline
from woe.wikipedia.prose import Link, render
from woe.wikipedia.values import Value, is_naming

_PERSONAL = re.compile(r"birth|born|death|died|spouse|occupation|ship_")


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A sentence of prose, not yet parsed."""

    text: str
    links: list[Link]

    def units(self, *wanted: Span) -> list[Span]:
        """Return the spans to parse as one token: dates, link anchors and the wanted ones."""
        dates = [date.span() for date in DATE.finditer(self.text)]
        spans = [*dates, *((link.start, link.end) for link in self.links), *wanted]
        units: list[Span] = []
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if units and start < units[-1][1]:
                units[-1] = (units[-1][0], max(end, units[-1][1]))
            else:
                units.append((start, end))
        return [(start, end) for start, end in units if not self.text[start:end].isalnum()]


class Article:
    """A page whose paragraphs are turned into prose only when they are asked for."""

    def __init__(self, page: Page, index: Index, annotator: Annotator) -> None:
        self.title = page.title
        self._page, self._annotator = page, annotator
        self._outline = outline(page.text)
        self.paragraphs = self._outline.paragraphs
        self._text = "\n".join(self.paragraphs)
        self._ends = list(accumulate(len(paragraph) + 1 for paragraph in self.paragraphs))
        self._lines: dict[int, list[Line]] = {}
        boxes = [read_infobox(box, page.site) for box in self._outline.infoboxes]
        self.has_infobox = bool(boxes)
        self._kind = boxes[0][0] if boxes else ""
        # Later boxes are mostly about something else, such as a film's soundtrack.
        values = [*index.values(page.title), *(boxes[0][1] if boxes else [])]
        self._names = [value.text for value in values if is_naming(value.attribute)]
        distinct: dict[object, Value] = {}
        for value in values:
            if not is_naming(value.attribute):
                meaning = value.date or value.number or index.resolve(value.title or value.text)
                distinct.setdefault((value.attribute, meaning), value)
        self.values = list(distinct.values())

    def subject(self, index: Index) -> Subject:
        """Return the finder of this article's subject."""
        lead = self.paragraphs[: self._outline.lead][:3]
        opening = next((number for number, text in enumerate(lead) if "'''" in text), 0)
        definition = " ".join(line.text for line in self.lines(opening)[:1]) if lead else ""
        types = [noun for noun in (defined_type(definition), self._kind) if noun]
        bold = bold_names(lead[opening].partition(" is ")[0].partition(" was ")[0]) if lead else []
        is_personal = any(_PERSONAL.search(value.attribute) for value in self.values)
        may_be_person = is_personal or re.search(r"\. S?[Hh]e ", " ".join(lead[: opening + 1]))
        pronoun = main_pronoun(self._text, bool(may_be_person))
        synonyms = [*index.synonyms(self.title), *bold, *self._names]
        return Subject(self.title, synonyms, [] if pronoun == "He" else types, pronoun)

    def paragraphs_with(self, signs: list[str]) -> list[int]:
        """Return the paragraphs whose wikitext has a sign as whole words, those at hand first."""
        places = (start for sign in signs for start, _ in find_words(sign, self._text))
        numbers = {bisect_right(self._ends, place) for place in places}
        return sorted(numbers, key=lambda number: (number not in self._lines, number))

    def lines(self, paragraph: int) -> list[Line]:
        """Return the sentences of one paragraph."""
        if paragraph not in self._lines:
            self._lines[paragraph] = list(self._split(paragraph))
        return self._lines[paragraph]

    def _split(self, paragraph: int) -> Iterator[Line]:
        prose = render(self.paragraphs[paragraph], self._page.site)
        # An anchor is one unit, so a stop inside it ends no sentence.
        shown = prose.text
        for start, end, _ in prose.links:
            if " " in (anchor := shown[start:end]) and not set(anchor[:-1]).isdisjoint(".!?"):
                shown = shown[:start] + re.sub(r"[.!?](?=.)", "x", anchor) + shown[end:]
        for start, end in sentence_spans(self._annotator, shown):
            links = [
                Link(link.start - start, link.end - start, link.title)
                for link in prose.links
                if start <= link.start and link.end <= end
            ]
            yield Line(prose.text[start:end], links)
