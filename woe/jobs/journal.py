"""Keep the results of finished shards beside the output, so that a rerun need not repeat them."""

import hashlib
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from shutil import rmtree
from typing import NamedTuple

import orjson

from woe.storage.manifest import sha256
from woe.text.errors import InputError, WoeError
from woe.text.report import Report


class Result(NamedTuple):
    """What one shard gave."""

    data: bytes
    report: Report


@cache
def code_digest() -> str:
    """Return a hash of woe's own files, so that no result outlives an upgrade."""
    package = Path(__file__).parents[1]
    files = sorted(p for p in package.rglob("*.*") if p.suffix in (".py", ".json", ".onnx"))
    return hashlib.sha256("".join(map(sha256, files)).encode()).hexdigest()


class Journal:
    """Results by key. A key covers a shard's input and settings, so no result goes stale."""

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._db = database

    def get(self, key: str) -> Result | None:
        row = self._db.execute("SELECT data, report FROM results WHERE key = ?", (key,)).fetchone()
        if row is None:
            return None
        counts, places, failures = orjson.loads(row[1])
        return Result(zlib.decompress(row[0]), Report(Counter(counts), places, failures))

    def put(self, key: str, result: Result) -> None:
        report = orjson.dumps(list(vars(result.report).values()))
        row = (key, zlib.compress(result.data, 1), report)
        self._db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", row)

    def is_empty(self) -> bool:
        return self._db.execute("SELECT 1 FROM results").fetchone() is None


@contextmanager
def open_journal(output: Path) -> Iterator[Journal]:
    """Open the journal of the job that writes `output`. It is removed when the job succeeds."""
    folder = output.resolve().with_name(output.resolve().name + ".woe-partial")
    folder.mkdir(parents=True, exist_ok=True)
    worth_keeping = True
    try:
        with closing(sqlite3.connect(folder / "journal.db", 0, isolation_level=None)) as database:
            database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, data BLOB, report BLOB);"
                "COMMIT;"
            )
            journal = Journal(folder, database)
            try:
                yield journal
                worth_keeping = False
            except (WoeError, OSError, KeyboardInterrupt) as error:
                if worth_keeping := not journal.is_empty():
                    error.add_note(f"The work so far is kept in {folder.name} for a rerun.")
                raise
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(f"Another run of woe is writing {output}.") from error
        full = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        remedy = "Free some disk space and rerun." if full else "Remove that folder and rerun."
        raise WoeError(f"{folder}: {error}. {remedy}") from error
    finally:
        if not worth_keeping:
            rmtree(folder, ignore_errors=True)
