"""Wu and Weld's matcher: find the one sentence that states each attribute value of an article."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from woe.extractors.paths import CorePath, core_paths
from woe.learning.article import Article, Line
from woe.learning.corpus import Match, Unmatched
from woe.learning.subject import Mention, Subject, find_words
from woe.syntax.annotator import Annotator, parse_with_units
from woe.syntax.graph import Graph
from woe.text.records import Sentence, Span
from woe.text.report import Report
from woe.wikipedia.index import Index
from woe.wikipedia.values import Value, clues, find_literal

MAX_VALUES = 1000
"""Of one article. Each value is sought in the whole text."""
UNMATCHED_SHARE = 0.35
"""Of the articles, this share gives the corpus a sentence that matches nothing."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """The only sentence of an article that holds both a value and the subject."""

    article: str
    value: Value
    line: Line
    places: list[Span]
    mentions: list[Mention]


def find_candidates(article: Article, index: Index, report: Report) -> list[Candidate]:
    """Return a candidate for each value that has one. No sentence is parsed yet."""
    if not article.values:
        return []
    subject = article.subject(index)
    candidates = []
    report.counts["values.read"] += len(article.values)
    report.counts["values.dropped.too_many"] += len(article.values[MAX_VALUES:])
    for value in article.values[:MAX_VALUES]:
        if value.text in subject.names or value.title == article.title:
            report.counts["values.dropped.names_the_subject"] += 1
            continue
        found, reason = [], "not_in_prose"
        for line, places in _holders(article, value, index):
            reason = "no_subject"
            if mentions := _mentions(article, subject, line, places, index):
                found.append(Candidate(article.title, value, line, places, mentions))
                if len(found) > 1:
                    reason = "several_sentences"
                    break
        if len(found) == 1:
            candidates += found
        else:
            report.counts[f"values.dropped.{reason}"] += 1
    return candidates


def confirm(candidates: Sequence[Candidate], annotator: Annotator, report: Report) -> list[Match]:
    """Parse the candidates, and keep those in which a short path joins subject and value."""
    wanted: dict[Line, list[Span]] = {}
    for candidate in candidates:
        names = [m.span for m in candidate.mentions if m.heuristic not in ("the_type", "pronoun")]
        is_name = candidate.value.date is None and candidate.value.number is None
        wanted.setdefault(candidate.line, []).extend(names + candidate.places * is_name)
    items = [(line.text, line.units(*spans)) for line, spans in wanted.items()]
    graphs = dict(zip(wanted, map(Graph, parse_with_units(annotator, items)), strict=True))
    matches: dict[tuple[Line, int], Match] = {}
    for candidate in candidates:
        outcome = _match(candidate, graphs[candidate.line])
        if isinstance(outcome, str):
            report.counts[f"values.dropped.{outcome}"] += 1
        elif matches.setdefault((candidate.line, outcome.arg2), outcome) is not outcome:
            report.counts["values.dropped.matched_by_another_attribute"] += 1
        else:
            report.counts[f"values.matched.{outcome.heuristic}"] += 1
    return list(matches.values())


def sample_lines(article: Article, candidates: Sequence[Candidate], seed: int) -> list[Line]:
    """Perhaps choose a sentence that matches nothing. Only title and seed decide."""
    chance = random.Random(f"{seed} {article.title}")
    if chance.random() >= UNMATCHED_SHARE:
        return []
    paragraphs = [number for number, text in enumerate(article.paragraphs) if ". " in text]
    taken = {candidate.line for candidate in candidates}
    lines = article.lines(chance.choice(paragraphs)) if paragraphs else []
    free = [line for line in lines if line not in taken and line.text.endswith(".")]
    return chance.sample(free, min(len(free), 1))


def parse_sample(lines: Sequence[tuple[str, Line]], annotator: Annotator) -> list[Unmatched]:
    """Parse sampled sentences, given with their articles' titles."""
    sentences = parse_with_units(annotator, [(line.text, line.units()) for _, line in lines])
    return [Unmatched(title, s) for (title, _), s in zip(lines, sentences, strict=True)]


def _holders(article: Article, value: Value, index: Index) -> Iterator[tuple[Line, list[Span]]]:
    """Yield each sentence that spells the value, with the places where it does."""
    is_literal = value.date is not None or value.number is not None
    names = [] if is_literal else _spellings(value, index)
    signs = clues(value) if is_literal else [*names, *filter(None, [value.title])]
    for number in article.paragraphs_with(signs):
        for line in article.lines(number):
            spelled = [sign for sign in (signs if is_literal else names) if sign in line.text]
            if is_literal:
                places = list(find_literal(value, line.text)) if spelled else []
            else:
                places = [span for name in spelled for span in find_words(name, line.text)]
                anchors = [link[:2] for link in line.links if link.title == value.title]
                places += [span for span in anchors if not line.text[slice(*span)].islower()]
            if places:
                yield line, places


def _spellings(value: Value, index: Index) -> list[str]:
    names = [value.text, *(index.synonyms(value.title) if value.title else [])]
    # A box capitalises "Cartographer" where prose does not.
    names += [name.lower() for name in names[:2] if name[1:].islower()]
    return [name for name in dict.fromkeys(names) if len(name) > 1]


def _mentions(
    article: Article, subject: Subject, line: Line, places: list[Span], index: Index
) -> list[Mention]:
    """Return the mentions that are neither part of the value nor a link to another page."""
    mentions = subject.mentions(line.text)
    if not mentions:
        return []
    elsewhere = [link[:2] for link in line.links if index.resolve(link.title) != article.title]
    return [
        mention
        for mention in mentions
        if not any(start <= mention.span[0] < end for start, end in (*places, *elsewhere))
    ]


def _match(candidate: Candidate, graph: Graph) -> Match | str:
    """Return the match by the most trusted mention that gives one, or the reason for none."""
    value, sentence = candidate.value, graph.sentence
    heads = (_value_head(graph, place, value) for place in candidate.places)
    targets = [head for head in heads if head is not None]
    if not targets:
        return "value_not_a_phrase_head"
    reason = "subject_not_a_phrase_head"
    for span, heuristic in candidate.mentions:
        source = _token_at(sentence, span)
        if source not in graph.chunks and graph.deps[source] != "nmod:poss":
            continue
        reason = "not_in_one_clause"
        paths = core_paths(graph, source)
        joined = [paths[t] for t in targets if t in paths and _is_close(graph, paths[t])]
        if joined:
            target = min(joined, key=lambda path: len(path.edges)).target
            return Match(
                candidate.article, value.attribute, value.text, heuristic, source, target, sentence
            )
    return reason


def _token_at(sentence: Sentence, span: Span) -> int:
    """Return the last token that starts inside or before the span."""
    return max((t for t, (start, _) in enumerate(sentence.spans) if start < span[1]), default=0)


def _value_head(graph: Graph, place: Span, value: Value) -> int | None:
    """Return the head of the noun phrase or title that the value is, or that it counts."""
    token = _token_at(graph.sentence, place)
    if value.number is not None:
        while graph.deps[token] in ("nummod", "compound") and graph.heads[token] >= 0:
            token = graph.heads[token]
    start, end = graph.sentence.spans[token]
    inside_longer_name = value.number is None and end - start > place[1] - place[0] + 1
    is_head = token in graph.chunks or graph.deps[token] == "nmod:desc"
    return token if is_head and not inside_longer_name else None


def _is_close(graph: Graph, path: CorePath) -> bool:
    """Tell whether the path stays in one clause, or in a clause and one that completes it."""
    verbs = sum(graph.is_verb(node) for node in path.inner)
    return verbs <= 2 and "advcl" not in path.pattern
