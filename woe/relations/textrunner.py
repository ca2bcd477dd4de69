"""R-TextRunner: label sentences from what a store already knows (section 5.3.1 of the thesis)."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

import orjson

from woe.knowledge.compatibility import is_rewording, may_be_one_relation
from woe.knowledge.search import HELPERS, any_of, has_words, tag, words_in
from woe.knowledge.similarity import shared_odds
from woe.knowledge.store import Store
from woe.relations.model import MAX_EXAMPLES, MIN_EXAMPLES, Labels
from woe.relations.pairs import Labelled
from woe.text.errors import InputError

MAX_SEEDS = 3000
MIN_SHARED, MIN_ODDS = 2, 0.3
"""Resolver's settings, relaxed: only the seeds' pairs are compared, so little evidence is much."""
BACKGROUND = 5000

_ROWS = """SELECT f.id, f.arg1, f.rel, f.arg2, r.key FROM
(SELECT rowid FROM search(?) ORDER BY rowid LIMIT ?) s JOIN facts f ON f.id = s.rowid
JOIN terms r ON r.id = f.rel"""
_MENTIONS = """SELECT text, detail FROM facts f, json_each('[' || f.mentions || ']') j
JOIN mentions m ON m.id = j.value JOIN sentences s ON s.id = m.sentence WHERE f.id = ? LIMIT 5"""
_LIGHT = frozenset("be have do become of in on at to for from by with as".split())


class Phrasings(NamedTuple):
    """How often each wording was taken as a positive and as a negative example."""

    positive: Counter[str]
    negative: Counter[str]


def self_labelled(store: Store, relation: str) -> tuple[Labels, Phrasings]:
    """Return examples of the relation, and of the other relations between the same pairs."""
    heads = store.terms("rel", relation)
    ends = [tag("sxnamex"), tag("plainx")]
    query = " AND ".join([any_of(tag(f"r{head}") for head in heads or [0]), *ends])
    seeds = store.rows(_ROWS, f"{query} AND {tag('oxnamex')}", MAX_SEEDS)
    if len(every := store.rows(_ROWS, query, MAX_SEEDS)) > 4 * len(seeds):
        seeds = every  # its second argument is seldom a name
    if len(seeds) < MIN_EXAMPLES:
        raise InputError(
            f"{store.path} has {len(seeds)} facts about a name with the relation {relation!r}, "
            f"where {MIN_EXAMPLES} are needed. {_suggestions(store, relation)}"
        )
    others = {}
    for _, one, _, other, _ in seeds:
        for is_reversed, (a, b) in enumerate([(one, other), (other, one)]):
            for fact in store.rows(_ROWS, f"{tag(f's{a}')} AND {tag(f'o{b}')} AND {ends[1]}", 20):
                if fact[2] not in heads or is_reversed:
                    others[fact[0]] = (fact[2], fact[4], bool(is_reversed))
    synonyms = _synonyms(store, seeds[0][4], len(seeds), others.values())
    examples, phrasings = [], Phrasings(Counter(), Counter())
    facts = [(seed[0], True, False) for seed in seeds]
    facts += [(n, way in synonyms, way[2]) for n, way in others.items()]
    positive_texts = set()
    for number, holds, is_reversed in sorted(facts, key=lambda fact: not fact[1]):
        for text, detail in store.rows(_MENTIONS, number):
            _, wording, _, _, spans, *_ = orjson.loads(detail)
            one, other = (
                tuple(spans[part][0]) for part in ("arg1", "arg2")[:: -1 if is_reversed else 1]
            )
            if holds or text not in positive_texts:  # "was born and raised in" is no negative
                examples.append(Labelled(text, one, other, holds))
                phrasings[not holds][wording.lower() + " (reversed)" * is_reversed] += 1
                positive_texts |= {text} if holds else set()
    return Labels(examples[:MAX_EXAMPLES], background=background(store)), phrasings


def background(store: Store) -> list[str]:
    """Return sentences from all over the store."""
    query = "SELECT text FROM sentences ORDER BY hash LIMIT ?"
    return [text for (text,) in store.rows(query, BACKGROUND)]


def _synonyms(
    store: Store, key: str, size: int, others: Iterable[tuple[int, str, bool]]
) -> set[tuple[int, str, bool]]:
    """Return the relations, each in one direction, that Resolver takes for the seeds' own."""
    found, words = set(), key.split()
    for way, shared in Counter(others).items():
        rel, other, is_reversed = way
        ((total,),) = store.rows("SELECT facts FROM relations WHERE id = ?", rel)
        theirs = other.split()
        has_same_word = bool({w[:5] for w in set(words) - _LIGHT} & {w[:5] for w in theirs})
        if is_reversed:
            is_like = has_same_word and shared * 20 >= min(total, size)
        else:
            is_like = is_rewording(words, theirs) or (
                has_same_word and may_be_one_relation(words, theirs)
            )
        shared = min(shared, size, total)
        if is_like or (shared >= MIN_SHARED and shared_odds(shared, size, total) >= MIN_ODDS):
            found.add(way)
    return found


def _suggestions(store: Store, relation: str) -> str:
    words = [word for word in words_in(relation) if word not in HELPERS | _LIGHT]
    query = any_of(has_words("rel", [word]) for word in words) if words else tag("concretex")
    found = Counter(rel for _, _, rel, _, _ in store.rows(_ROWS, query, 2000))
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
