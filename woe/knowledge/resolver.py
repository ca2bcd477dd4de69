"""Resolver: synonym sets from string similarity and shared properties, in O(kN log N).

A name's properties are its (relation, other argument) pairs, and a relation's are its pairs of
arguments. Merges of each kind rewrite the other's properties, so rounds repeat.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from woe.knowledge.compatibility import (
    is_rewording,
    longer_forms,
    may_be_one_relation,
    name_relation,
    words_of,
)
from woe.knowledge.similarity import monge_elkan, shared_odds, string_odds

MAX_HOLDERS = 50
"""A property that more strings have says little, and would cost time quadratic in their number."""
MAX_ROUNDS = 4
MAX_SET = 10

# The log odds that each kind of likeness adds: a middle name is no doubt, a first word is much.
_LIKENESS = {
    "same": 6,
    "spacing": 6,
    "middle": 3,
    "surname": 1.5,
    "initials": 1,
    "ending": 0,
    "typo": -1,
    "inner": -1,
    "start": -2,
}
_REWORDED = 2

Triple = tuple[int, int, int]


@dataclass(frozen=True)
class Thresholds:
    """The least log odds for a merge, and the least evidence for one of relations."""

    names: float = 4.0
    relations: float = 3.0
    shared_pairs: int = 5


class Sets:
    """Disjoint sets of terms. Each is known by its head, the member that was most used."""

    def __init__(self, uses: Mapping[int, int]) -> None:
        self._uses = uses
        self.heads: dict[int, int] = {}
        self._members: dict[int, list[int]] = {}

    def head(self, term: int) -> int:
        return self.heads.get(term, term)

    def members(self, term: int) -> list[int]:
        return self._members.get(self.head(term), [term])

    def join(self, one: int, other: int) -> None:
        if self.head(one) != self.head(other):
            members = self.members(one) + self.members(other)
            head = max(members, key=lambda term: (self._uses.get(term, 0), -term))
            self._members[head] = members
            self.heads |= dict.fromkeys(members, head)


class Resolver:
    """Finds synonyms among `names` and `relations`, which map terms to their lower-case text.

    `apart` holds pairs of relations that one sentence states side by side, as in "wrote and
    directed": sharing that pair of arguments is no sign that they mean the same. `documents`
    tells where each name was seen: a middle name, or other spacing, counts only if one document
    has both forms. Newhaven is not New Haven.
    """

    def __init__(
        self,
        triples: Sequence[Triple],
        names: Mapping[int, str],
        relations: Mapping[int, str],
        apart: Mapping[tuple[int, int], int] | None = None,
        thresholds: Thresholds = Thresholds(),
        documents: Mapping[int, set[int]] | None = None,
    ) -> None:
        self._triples, self._apart, self._thresholds = triples, apart or {}, thresholds
        self._names = {term: words_of(text) for term, text in names.items()}
        self._relations, self._documents = relations, documents
        self._uses = Counter(term for triple in triples for term in triple)
        self._related = {(a, b) for a, r, b in triples if b in names and relations.get(r) != "be"}
        self.sets = Sets(self._uses)

    def run(self, seeds: Iterable[tuple[int, int]] = (), titles: Mapping[int, str] = {}) -> Sets:
        """Merge best first, each set at most once a round. Different `titles` never merge."""
        for one, other in seeds:
            self.sets.join(one, other)
        longer = {name: forms for name, forms in longer_forms(self._names) if forms}
        for _ in range(MAX_ROUNDS):
            head = self.sets.head
            triples = {(head(a), head(rel), head(b)) for a, rel, b in self._triples}
            scored = [*self._name_pairs(triples, longer), *self.relation_pairs(triples)]
            merged: set[int] = set()
            for _, one, other in sorted(scored, reverse=True):
                members = self.sets.members(one) + self.sets.members(other)
                is_free = head(one) != head(other) and merged.isdisjoint(members)
                is_one = len({titles[term] for term in members if term in titles}) < 2
                if is_free and is_one and len(members) <= MAX_SET and self._fit(one, other):
                    self.sets.join(one, other)
                    merged.update(members)
            if not merged:
                break
        return self.sets

    def relation_pairs(self, triples: Iterable[Triple]) -> Iterator[tuple[float, int, int]]:
        """Yield the pairs of relations that reach the threshold, with their log odds."""
        sizes, shared = _overlaps((r, (a, b)) for a, r, b in triples if r in self._relations)
        for (one, other), count in shared.items():
            count -= 2 * self._apart.get((one, other), 0)
            texts = self._relations[one], self._relations[other]
            reworded = count > 0 and is_rewording(*map(str.split, texts))
            if reworded or count >= self._thresholds.shared_pairs:
                similarity = 1 if reworded else Levenshtein.normalized_similarity(*texts)
                odds = string_odds(similarity) + shared_odds(count, sizes[one], sizes[other])
                if (odds := odds + _REWORDED * reworded) >= self._thresholds.relations:
                    yield odds, one, other

    def _name_pairs(
        self, triples: set[Triple], longer: dict[int, list[int]]
    ) -> Iterator[tuple[float, int, int]]:
        names, head = self._names, self.sets.head
        sides = (((a, (rel, b, 0)), (b, (rel, a, 1))) for a, rel, b in triples)
        sizes, shared = _overlaps(side for both in sides for side in both if side[0] in names)
        pairs = {(name, form) for name, forms in longer.items() for form in forms}
        pairs |= {(a, b) if len(names[a]) <= len(names[b]) else (b, a) for a, b in shared}
        for short, long in pairs:
            likeness = name_relation(names[short], names[long])
            one, other = sorted((head(short), head(long)))
            is_related = (short, long) in self._related or (long, short) in self._related
            if not likeness or one == other or is_related:
                continue
            is_exact = likeness in ("same", "spacing", "initials")
            similarity = 1 if is_exact else monge_elkan(names[short], names[long])
            seen = self._documents
            if likeness in ("middle", "spacing") and seen and seen[short].isdisjoint(seen[long]):
                likeness = "inner"
            odds = string_odds(similarity) + _LIKENESS[likeness]
            odds += shared_odds(shared[one, other], sizes[one] or 1, sizes[other] or 1)
            if likeness not in ("same", "spacing"):
                # "Clinton" may be any Clinton, each as likely as it is common.
                rivals = {head(form) for form in longer.get(short, ())} - {head(short), head(long)}
                against = sum(sizes[rival] for rival in rivals)
                odds += 3 * math.log(
                    (sizes[head(long)] or 1) / ((sizes[head(long)] or 1) + against)
                )
            if odds >= self._thresholds.names:
                yield odds, short, long

    def _fit(self, one: int, other: int) -> bool:
        """Tell whether the sets agree, so that no chain runs from Ada Lund through Lund to Bo."""
        pairs = [(a, b) for a in self.sets.members(one) for b in self.sets.members(other)]
        if one in self._relations:
            texts = self._relations
            return all(may_be_one_relation(texts[a].split(), texts[b].split()) for a, b in pairs)
        names = self._names
        return all(
            name_relation(names[a], names[b])
            for a, b in pairs
            if min(len(names[a]), len(names[b])) > 1
        )


def _overlaps(
    held: Iterable[tuple[int, Hashable]],
) -> tuple[Counter[int], Counter[tuple[int, int]]]:
    """Return how many properties each term has, and how many each pair of terms shares."""
    sizes: Counter[int] = Counter()
    holders = defaultdict(list)
    for term, feature in held:
        sizes[term] += 1
        holders[feature].append(term)
    groups = (sorted(terms) for terms in holders.values() if 1 < len(terms) < MAX_HOLDERS)
    return sizes, Counter(pair for terms in groups for pair in combinations(terms, 2))
