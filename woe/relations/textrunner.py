"""R-TextRunner: label sentences from what a store already knows (section 5.3.1 of the thesis)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import product
from typing import NamedTuple

from woe.extractors.names import gender_of
from woe.knowledge.compatibility import PLACES, ending
from woe.knowledge.search import HELPERS, all_of, any_of, has_words, tag, words_in
from woe.knowledge.similarity import shared_odds
from woe.knowledge.store import Store
from woe.learning.subject import find_words
from woe.relations.model import MIN_EXAMPLES, Labels
from woe.relations.pairs import Labelled
from woe.text.errors import InputError

MAX_SEEDS = 3000
MIN_SHARED, MIN_ODDS = 2, 0.3
"""Resolver's settings, relaxed: only the seeds' pairs are compared, so little evidence is much."""
BACKGROUND = 5000
NEAR = 60
"""In characters."""

_ROWS = """SELECT f.id, f.arg1, f.rel, f.arg2, r.key FROM
(SELECT rowid FROM search(?) ORDER BY rowid LIMIT ?) s JOIN facts f ON f.id = s.rowid
JOIN terms r ON r.id = f.rel"""
_IN_DOCUMENT = """SELECT DISTINCT text FROM documents d JOIN mentions m ON m.document = d.id
JOIN sentences s ON s.id = m.sentence WHERE name = ? AND instr(text, ?) LIMIT 4"""
_SOME_SENTENCES = "SELECT text FROM sentences ORDER BY hash LIMIT ?"
_PRONOUNS = "he He she She his His her Her".split()
_LIGHT = frozenset("be have do become of in on at to for from by with as".split())


class _Fact(NamedTuple):
    id: int
    arg1: int
    rel: int
    arg2: int
    key: str


class _Way(NamedTuple):
    """A relation between a seed's arguments, perhaps from the second to the first."""

    rel: int
    key: str
    is_reversed: bool


class Phrasings(NamedTuple):
    """How often each wording was taken as a positive and as a negative example."""

    positive: Counter[str]
    negative: Counter[str]


def self_labelled(store: Store, relation: str) -> tuple[Labels, Phrasings]:
    """Return examples of the relation, and of the other relations between the same pairs."""
    seeds = _seeds(store, relation)
    words = seeds[0].key.split()
    stems = frozenset(word[:5] for word in words if word not in _LIGHT)
    others = dict(_between_the_same(store, seeds))
    synonyms = _synonyms(store, words, stems, len(seeds), others.values())
    # For each fact: whether it states the relation, and whether its arguments are reversed.
    facts = {n: (way in synonyms, way.is_reversed) for n, way in others.items()}
    facts |= {n: (True, is_reversed) for n, is_reversed in _variants(store, words)}
    facts |= {seed.id: (True, False) for seed in seeds}
    examples, phrasings = [], Phrasings(Counter(), Counter())
    positive_texts = set()
    for number, (holds, is_reversed) in sorted(facts.items(), key=lambda fact: not fact[1][0]):
        for evidence in store.fact(number, 5).evidence:
            one, other = (evidence.spans[part][0] for part in ("arg1", "arg2"))
            if holds or evidence.sentence not in positive_texts:  # as in "born and raised in"
                ends = (other, one) if is_reversed else (one, other)
                examples.append(Labelled(evidence.sentence, *ends, holds))
                phrasings[not holds][evidence.rel.lower() + " (reversed)" * is_reversed] += 1
                positive_texts |= {evidence.sentence} if holds else set()
    used = {example.text for example in examples}
    examples += [e for seed in seeds for e in _other_mentions(store, seed.id) if e.text not in used]
    cues = stems | {w[:5] for way in synonyms for w in way.key.split()[:2] if w not in _LIGHT}
    background = [text for (text,) in store.rows(_SOME_SENTENCES, BACKGROUND)]
    return Labels(examples, background=background, cues=cues), phrasings


def _find(store: Store, limit: int, *conditions: str) -> list[_Fact]:
    return [_Fact(*row) for row in store.rows(_ROWS, all_of(conditions), limit)]


def _seeds(store: Store, relation: str) -> list[_Fact]:
    """Return the best supported plain facts about a name, between two names if those are usual."""
    heads = store.terms("rel", relation) or [0]
    wanted = (any_of(tag(f"r{head}") for head in heads), tag("sxnamex"), tag("plainx"))
    named, every = (_find(store, MAX_SEEDS, *wanted, more) for more in (tag("oxnamex"), ""))
    seeds = every if len(every) > 4 * len(named) else named
    if len(seeds) < MIN_EXAMPLES:
        raise InputError(
            f"{store.path} has {len(seeds)} facts about a name with the relation {relation!r}, "
            f"where {MIN_EXAMPLES} are needed. {_suggestions(store, relation)}"
        )
    return seeds


def _between_the_same(store: Store, seeds: list[_Fact]) -> Iterator[tuple[int, _Way]]:
    own = {seed.rel for seed in seeds}
    for seed in seeds:
        for a, b, is_reversed in ((seed.arg1, seed.arg2, False), (seed.arg2, seed.arg1, True)):
            for fact in _find(store, 20, tag(f"s{a}"), tag(f"o{b}"), tag("plainx")):
                if is_reversed or fact.rel not in own:
                    yield fact.id, _Way(fact.rel, fact.key, is_reversed)


def _synonyms(
    store: Store, words: list[str], stems: frozenset[str], size: int, others: Iterable[_Way]
) -> set[_Way]:
    """Return the relations, each in one direction, that Resolver takes for the seeds' own."""
    found = set()
    for way, shared in Counter(others).items():
        ((total,),) = store.rows("SELECT facts FROM relations WHERE id = ?", way.rel)
        theirs, shared = way.key.split(), min(shared, size, total)
        is_like = any(word[:5] in stems for word in theirs) and "not" not in theirs
        if way.is_reversed:
            is_like = is_like and shared * 20 >= min(total, size)
        if is_like or (shared >= MIN_SHARED and shared_odds(shared, size, total) >= MIN_ODDS):
            found.add(way)
    return found


def _variants(store: Store, words: list[str]) -> Iterator[tuple[int, bool]]:
    """Yield the facts whose relation has the same words and a few more, or is the passive."""
    if not (content := [word for word in words_in(" ".join(words)) if word not in _LIGHT]):
        return
    kinds = (tag("sxnamex"), tag("oxnamex"), tag("statedx"))
    for fact in _find(store, MAX_SEEDS, *(f'rel:"{word}"' for word in content), *kinds):
        theirs = fact.key.split()
        ends = {ending(words), ending(theirs)}
        if len(theirs) > len(words) + 3:
            continue
        if ends <= PLACES or (len(ends) == 1 and theirs[-1] == words[-1]):
            yield fact.id, False
        elif ends == {"", "by"} and content[-1] in theirs[-2:]:
            yield fact.id, True


def _other_mentions(store: Store, seed: int) -> Iterator[Labelled]:
    """Yield the other sentences of the seed's document that hold both its arguments, close by."""
    fact = store.fact(seed, 1)
    doc, given = fact.evidence[0].doc, fact.arg2.partition(" ")[0]
    names = [fact.arg1.rpartition(" ")[2], *(_PRONOUNS if doc.startswith(fact.arg1) else ())]
    value = given if gender_of(given) and given not in fact.arg1 else fact.arg2
    for (text,) in store.rows(_IN_DOCUMENT, doc, value):
        ends = product(
            [s for name in names for s in find_words(name, text)], find_words(value, text)
        )
        near = [(abs(one[0] - other[0]), one, other) for one, other in ends]
        if near and min(near)[0] < NEAR:
            yield Labelled(text, *min(near)[1:], True)


def _suggestions(store: Store, relation: str) -> str:
    words = [word for word in words_in(relation) if word not in HELPERS | _LIGHT]
    query = any_of(has_words("rel", [word]) for word in words) if words else tag("concretex")
    found = Counter(fact.rel for fact in _find(store, 2000, query))
    keys = store.rows(
        "SELECT id, key, facts FROM relations JOIN terms USING (id) ORDER BY facts DESC LIMIT 3000"
    )
    close = get_close_matches(" ".join(words), [key for _, key, _ in keys], 3)
    found.update({rel: facts for rel, key, facts in keys if key in close and rel not in found})
    named = [
        f"{store.fact(store.matching([tag(f'r{rel}')], 1)[0]).rel!r} ({count})"
        for rel, count in found.most_common(5)
    ]
    return f"Similar relations: {', '.join(named)}." if named else "It has no similar relation."
