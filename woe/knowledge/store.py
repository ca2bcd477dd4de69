"""A store, open for queries."""

import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

import orjson

from woe.knowledge.database import MARKS, explained, open_to_read
from woe.knowledge.results import Answer, ClassRelation, Evidence, Result
from woe.knowledge.search import LETTERS, all_of, any_of, conditions, find_terms, tag
from woe.text.errors import InputError

EVIDENCE = 3
"""How many sentences come with a result unless more are asked for."""

_FACT = """
SELECT f.id, a.label, a.kind, a.title, b.label, b.kind, b.title, support, score, f.confidence,
    concrete, f.marks, best, f.mentions
FROM facts f JOIN terms a ON a.id = f.arg1 JOIN terms b ON b.id = f.arg2 WHERE f.id = ?"""
_MENTION = """
SELECT name, text, start, confidence, detail FROM mentions m
JOIN documents d ON d.id = document JOIN sentences s ON s.id = sentence WHERE m.id = ?"""


class Store:
    """Answers queries from a file that `woe index` wrote. Threads may share it."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._db = open_to_read(self.path)
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def query(
        self,
        arg1: str | None = None,
        rel: str | None = None,
        arg2: str | None = None,
        *,
        entity: str | None = None,
        plain: bool = False,
        concrete: bool = False,
        limit: int = 20,
        evidence: int = EVIDENCE,
    ) -> list[Result]:
        """Return the best facts with these parts, or with `entity` as either argument.

        Facts with just these terms or their synonyms come first, then those that hold the words.
        Within each group, plain facts come before marked ones.
        """
        given = {"arg1": arg1, "rel": rel, "arg2": arg2}
        with self._lock, explained(self.path):
            wanted = [conditions(self._db, part, text) for part, text in given.items() if text]
            if entity:
                exact, loose = zip(
                    *(conditions(self._db, p, entity) for p in ("arg1", "arg2")), strict=True
                )
                wanted.append((any_of(filter(None, exact)) if any(exact) else None, any_of(loose)))
        filters = [tag("plainx") * plain, tag("concretex") * concrete]
        if not wanted and not any(filters):
            ids = [number for (number,) in self.rows("SELECT id FROM facts LIMIT ?", limit)]
        else:
            tiers = [[own or loose for own, loose in wanted], [loose for _, loose in wanted]]
            ids = self.matching([all_of(tier + filters) for tier in tiers], limit)
        return [self.fact(number, evidence) for number in ids]

    def ask(self, question: str, limit: int = 20, evidence: int = EVIDENCE) -> list[Answer]:
        """Answer a relationship, factoid, qualified-list or unnamed-item query."""
        from woe.knowledge.answers import answer

        return answer(self, question, limit, evidence)

    def class_relations(
        self, names: Iterable[str] = (), is_a: str | None = None, limit: int = 20
    ) -> list[ClassRelation]:
        """Rank the relations typical of these names, or of all that the store says is an `is_a`."""
        from woe.knowledge.classes import class_relations

        return class_relations(self, names, is_a, limit)

    def fact(self, number: int, evidence: int = EVIDENCE) -> Result:
        """Return the fact with this id. Ids change when the store does."""
        if not (rows := self.rows(_FACT, number) if 0 < number < 2**62 else []):
            raise InputError(f"{self.path} has no fact {number}.")
        _, one, kind1, title1, two, kind2, title2, *rest = rows[0]
        support, score, confidence, concrete, marks, best, ids = rest
        others = [m for m in map(int, ids.split(",", evidence + 1)[: evidence + 1]) if m != best]
        mentions = [self.rows(_MENTION, m)[0] for m in [best, *others][: max(evidence, 1)]]
        arg1, rel, arg2, extra, *_ = orjson.loads(mentions[0][-1])
        return Result(
            number,
            one if kind1 == "name" else arg1,
            rel,
            two if kind2 == "name" else arg2,
            extra,
            support,
            score,
            confidence,
            concrete=bool(concrete),
            marks=[mark for bit, mark in enumerate(MARKS) if marks >> bit & 1],
            kinds=[kind1, kind2],
            titles=[title1, title2],
            evidence=[_evidence(*mention) for mention in mentions[:evidence]],
        )

    def facts(self, evidence: int = EVIDENCE) -> Iterator[Result]:
        """Yield every fact, the best first."""
        ((last,),) = self.rows("SELECT coalesce(max(id), 0) FROM facts")
        return (self.fact(number, evidence) for number in range(1, last + 1))

    def synonyms(self, text: str) -> list[str]:
        """Return the names or relations that count as the same as this one, itself included."""
        heads = [head for part in ("arg1", "rel") for head in self.terms(part, text)]
        query = """SELECT label FROM terms
            WHERE id = ?1 OR id IN (SELECT term FROM synonyms WHERE head = ?1)"""
        return sorted({label for head in heads for (label,) in self.rows(query, head)})

    def terms(self, part: str, text: str) -> list[int]:
        with self._lock, explained(self.path):
            return find_terms(self._db, part, text)

    def matching(self, queries: Iterable[str], limit: int) -> list[int]:
        """Return the ids of the best facts of the first FTS5 query, then of the next, and so on."""
        ids: dict[int, None] = {}
        for query in dict.fromkeys(queries):
            if len(ids) < limit:
                rows = self.rows("SELECT rowid FROM search(?) ORDER BY rowid LIMIT ?", query, limit)
                ids |= dict.fromkeys(number for (number,) in rows)
        return list(ids)[:limit]

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._lock, explained(self.path):
            return self._db.execute(sql, values).fetchall()


def _evidence(doc: str, sentence: str, start: int, confidence: float, detail: str) -> Evidence:
    arg1, rel, arg2, _, spans, *marks = orjson.loads(detail)
    places = {part: [(a, b) for a, b in spans[part]] for part in LETTERS}
    held = {name: value for name, value in zip(MARKS, marks, strict=True) if value}
    return Evidence(doc, sentence, start, arg1, rel, arg2, places, confidence, held)
