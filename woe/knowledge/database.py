"""The store's file: its schema, and how it is opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from woe.storage.writing import beside
from woe.text.errors import ModelError, WoeError

APPLICATION_ID = 0x776F6521
VERSION = 1
MARKS = ("negated", "modal", "attributed", "conditional", "question")
"""In the order of their bits in a `marks` column."""

# The first five tables hold what was given. The others follow from them, and are made anew.
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {VERSION};
CREATE TABLE settings (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE documents (id INTEGER PRIMARY KEY, name TEXT UNIQUE, source TEXT);
CREATE TABLE sentences (id INTEGER PRIMARY KEY, hash INTEGER UNIQUE, wording INTEGER, text TEXT);
CREATE TABLE terms (id INTEGER PRIMARY KEY, key TEXT, scope INTEGER, kind TEXT, label TEXT,
    title TEXT, UNIQUE (key, scope, kind));
CREATE TABLE mentions (id INTEGER PRIMARY KEY, document INTEGER, hash INTEGER, sentence INTEGER,
    start INTEGER, arg1 INTEGER, rel INTEGER, arg2 INTEGER, extra TEXT, marks INTEGER,
    confidence REAL, detail TEXT, UNIQUE (document, hash));
CREATE TABLE synonyms (term INTEGER PRIMARY KEY, head INTEGER);
CREATE INDEX synonyms_by_head ON synonyms (head);
CREATE TABLE facts (id INTEGER PRIMARY KEY, arg1 INTEGER, rel INTEGER, arg2 INTEGER,
    marks INTEGER, support INTEGER, score REAL, confidence REAL, concrete INTEGER,
    best INTEGER, mentions TEXT);
CREATE TABLE relations (id INTEGER PRIMARY KEY, facts INTEGER);
CREATE VIRTUAL TABLE search USING fts5(arg1, rel, arg2, tags, content='', columnsize=0,
    detail=column, tokenize='porter unicode61 remove_diacritics 2');
"""


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open a store, having checked that it is one."""
    if not path.is_file():
        raise ModelError(f"{path}: no such store. Make one with `woe index`.")
    with path.open("rb") as stream:
        header = stream.read(72)
    if not header.startswith(b"SQLite format 3") or int.from_bytes(header[68:]) != APPLICATION_ID:
        raise ModelError(f"{path} is not a store. Make one with `woe index`, under another name.")
    if (version := int.from_bytes(header[60:64])) != VERSION:
        raise ModelError(
            f"{path} has format version {version}, and this woe reads version {VERSION}. "
            "Upgrade woe."
        )
    return sqlite3.connect(path, check_same_thread=False)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the store."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_BUSY:
            raise WoeError(f"{path} is in use by another program. Try again later.") from error
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise ModelError(f"{path} is damaged ({error}). Restore or rebuild it.") from error
        raise WoeError(f"{path}: {error}.") from error


@contextmanager
def changing(path: Path) -> Iterator[sqlite3.Connection]:
    """Yield the store inside one transaction. A new store gets its name only when it is whole."""
    is_new = not path.exists()
    draft = beside(path, "new")
    if is_new:
        draft.parent.mkdir(parents=True, exist_ok=True)
    with explained(path), closing(sqlite3.connect(draft) if is_new else open_to_read(path)) as db:
        db.isolation_level = None
        db.execute("PRAGMA cache_size = -100000")
        # SQLite's lock on a draft tells one that is in use from one that a killed run left.
        db.execute("BEGIN IMMEDIATE")
        try:
            if is_new and not db.execute("PRAGMA user_version").fetchone()[0]:
                for statement in _SCHEMA.split(";"):
                    db.execute(statement)
            yield db
            db.execute("COMMIT")
        except BaseException:
            db.close()
            if is_new:
                draft.unlink()
            raise
    if is_new:
        draft.replace(path.resolve())
