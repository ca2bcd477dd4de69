"""Put fact records into a store, and take documents out of it."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from typing import Any
from unicodedata import normalize

import orjson

from woe.knowledge.database import MARKS
from woe.storage.reading import Source, suffix_of
from woe.text.errors import InputError
from woe.text.report import Report

Record = dict[str, Any]

KINDS = frozenset({"name", "date", "number", "pronoun", "common", "other"})
# What these words mean holds within one document only.
_DEICTIC = re.compile(
    r"(?:^| )(?:his|her|its|their|my|our|your|this|these|those|today|yesterday|tomorrow)(?: |$)"
)
_NOT_WORDING = re.compile(r"[\W_]+")


def read_records(source: Source, report: Report) -> Iterator[Record]:
    """Yield the records of a file of facts. Bad lines are counted; none but bad is an error."""
    if suffix_of(source.path) in (".csv", ".tsv", ".parquet"):
        raise InputError(
            f"{source.name}: a store is made from JSON Lines. Extract to a .jsonl file."
        )
    fault, good = None, 0
    for number, line in source.lines():
        try:
            record = orjson.loads(line)
            _check(record)
        except (ValueError, LookupError, TypeError):
            if not line.isspace():
                fault = fault or source.error(number, "not a fact as `woe extract` writes it")
                report.skip("facts.skipped.invalid", f"{source.name}, line {number}")
            continue
        good += 1
        yield record
    if fault and not good:
        raise fault


def _check(r: Record) -> None:
    normal, entities, spans = r["normal"], r["entities"], r["spans"]
    texts = [r["doc"], r["sentence"], r["arg1"], r["rel"], r["arg2"], *r["extra"], *normal["extra"]]
    texts += (normal["arg1"], normal["rel"], normal["arg2"])
    texts += (entities["arg1"] or "", entities["arg2"] or "")
    "".join(texts + [r[mark] or "" for mark in MARKS[1:4]])
    is_valid = KINDS.issuperset((r["kinds"]["arg1"], r["kinds"]["arg2"]))
    is_valid &= isinstance(r["negated"], bool) and isinstance(r["question"], bool)
    is_valid &= 0 <= r["confidence"] <= 1 and 0 <= r["start"] < 2**62
    for start, end in (*spans["arg1"], *spans["rel"], *spans["arg2"]):
        is_valid &= start <= end
    if not is_valid:
        raise ValueError


def term_key(text: str) -> str:
    """Return what all spellings of one term share.

    >>> term_key("U.S.  Navy"), term_key("Zoe\u0308")
    ('us navy', 'zoë')
    """
    return " ".join(
        _ABBREVIATION.sub("", normalize("NFC", text).replace("’", "'")).casefold().split()
    )


_ABBREVIATION = re.compile(r"(?<=[^\W\d])\.")


def _hash(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=8).digest(), signed=True)


class Loader:
    """Adds inputs one by one. An input's facts replace the earlier ones of the same documents."""

    def __init__(self, db: sqlite3.Connection, report: Report) -> None:
        self._db, self._report = db, report
        self.changed = False
        self._term = lru_cache(200_000)(self._add_term)
        self._sentence = lru_cache(1000)(self._add_sentence)

    def add(self, records: Iterable[Record], source: str | None) -> None:
        db = self._db
        db.execute("CREATE TEMP TABLE incoming AS SELECT * FROM mentions LIMIT 0")
        db.execute("CREATE TEMP TABLE touched (name TEXT PRIMARY KEY, id INTEGER, old INTEGER)")
        rows = self._rows(records, source)
        while batch := list(islice(rows, 2000)):
            db.executemany("INSERT INTO incoming VALUES (NULL, ?,?,?,?,?,?,?,?,?,?,?)", batch)
            self._report.counts["facts.read"] += len(batch)
        self._settle()
        db.execute("DROP TABLE incoming")
        db.execute("DROP TABLE touched")

    def remove(self, name: str) -> None:
        found = self._db.execute("SELECT id FROM documents WHERE name = ?", [name]).fetchone()
        if not found:
            raise InputError(f"The store has no document {name!r}.")
        self._db.execute("DELETE FROM mentions WHERE document = ?", found)
        self._report.counts["documents.removed"] += 1
        self.changed = True

    def sweep(self) -> None:
        """Delete what no mention needs, so that nothing of a removed document stays."""
        for table, used in (
            ("documents", "SELECT document FROM mentions"),
            ("sentences", "SELECT sentence FROM mentions"),
            (
                "terms",
                " UNION ALL ".join(f"SELECT {c} FROM mentions" for c in ("arg1", "rel", "arg2")),
            ),
        ):
            self._db.execute(f"DELETE FROM {table} WHERE id NOT IN ({used})")

    def _settle(self) -> None:
        """Make the documents of this input hold just its mentions."""
        db, counts = self._db, self._report.counts
        if db.execute("SELECT 1 FROM touched WHERE old").fetchone():
            db.execute("CREATE INDEX temp.incoming_by_document ON incoming (document, hash)")
            stale = db.execute(
                """DELETE FROM mentions WHERE document IN (SELECT id FROM touched WHERE old)
                AND NOT EXISTS (SELECT 1 FROM incoming
                    WHERE (document, hash) = (mentions.document, mentions.hash))"""
            ).rowcount
            counts["facts.replaced"] += stale
            self.changed |= stale > 0
        added = db.execute("INSERT OR IGNORE INTO mentions SELECT * FROM incoming").rowcount
        counts["facts.added"] += added
        self.changed |= added > 0

    def _document(self, name: str, source: str | None, sentence: int) -> int:
        """Return a document's row. A bare number names a document only within its own file.

        From elsewhere it is the stored document only if that has the same first sentence.
        """
        db = self._db
        if known := db.execute("SELECT id FROM touched WHERE name = ?", [name]).fetchone():
            return int(known[0])
        query, stored = "SELECT id, source FROM documents WHERE name = ?", name
        found = db.execute(query, [name]).fetchone()
        if found and name.isdecimal() and (source is None or found[1] != source):
            same = "SELECT 1 FROM mentions WHERE document = ? AND sentence = ?"
            if not db.execute(same, (found[0], sentence)).fetchone():
                stored = f"{source or f'text{sentence}'}:{name}"
                found = db.execute(query, [stored]).fetchone()
                self._report.skip("documents.renamed.number_in_use", f"{name} is now {stored}")
        row = found[0] if found else self._insert("documents (name, source)", stored, source)
        db.execute("INSERT INTO touched VALUES (?, ?, ?)", (name, row, bool(found)))
        return int(row)

    def _rows(self, records: Iterable[Record], source: str | None) -> Iterator[tuple[Any, ...]]:
        name, document = None, 0
        for record in records:
            if record["doc"] != name:
                name = record["doc"]
                document = self._document(name, source, self._sentence(record["sentence"]))
            yield self._row(record, document)

    def _row(self, r: Record, document: int) -> tuple[Any, ...]:
        normal, kinds, entities = r["normal"], r["kinds"], r["entities"]
        terms = []
        for side in ("arg1", "arg2"):
            text, kind = entities[side] or normal[side], "name" if entities[side] else kinds[side]
            is_local = kind == "pronoun" or (kind != "name" and _DEICTIC.search(text))
            terms.append(self._term(text, document if is_local else 0, kind))
        detail = [r["arg1"], r["rel"], r["arg2"], r["extra"], r["spans"], *map(r.get, MARKS)]
        packed = orjson.dumps(detail)
        sentence = self._sentence(r["sentence"])
        extra = term_key(" | ".join(normal["extra"])) if normal["extra"] else ""
        marks = sum(1 << bit for bit, mark in enumerate(MARKS) if r[mark])
        rel = self._term(normal["rel"], 0, "relation")
        rest = (sentence, r["start"], terms[0], rel, terms[1], extra, marks, r["confidence"])
        return document, _hash(packed + repr(rest).encode()), *rest, packed.decode()

    def _add_term(self, text: str, scope: int, kind: str) -> int:
        key = (term_key(text), scope, kind)
        query = "SELECT id FROM terms WHERE (key, scope, kind) = (?, ?, ?)"
        found = self._db.execute(query, key).fetchone()
        return (
            int(found[0]) if found else self._insert("terms (key, scope, kind, label)", *key, text)
        )

    def _add_sentence(self, text: str) -> int:
        """`wording` is the same for copies that differ only in case, spacing or punctuation."""
        exact = _hash(text.encode())
        found = self._db.execute("SELECT id FROM sentences WHERE hash = ?", [exact]).fetchone()
        if found:
            return int(found[0])
        wording = _hash(_NOT_WORDING.sub("", text).casefold().encode())
        return self._insert("sentences (hash, wording, text)", exact, wording, text)

    def _insert(self, table: str, *values: object) -> int:
        marks = ",".join("?" * len(values))
        return self._db.execute(f"INSERT INTO {table} VALUES ({marks})", values).lastrowid or 0
