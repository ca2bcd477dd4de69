"""Synonym sets and DBpedia's values, kept in SQLite so that memory stays flat."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from woe.wikipedia.dbpedia import REDIRECT, Statement
from woe.wikipedia.titles import normal_title, plain_name
from woe.wikipedia.values import Value

MIN_LINKING_PAGES = 2
"""An anchor is a synonym once this many pages use it; one page's wording is often not a name."""
MAX_SYNONYMS = 30

_PIPED_LINK = re.compile(r"\[\[([^\[\]|#:{}<\n]{1,200}+)\|([A-Z][^\[\]|{}<&\n]{1,80}+)\]\]")
_SCHEMA = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TABLE titles (title TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE anchors (title TEXT, name TEXT);
CREATE TABLE redirects (name TEXT PRIMARY KEY, title TEXT) WITHOUT ROWID;
CREATE TABLE statements (title TEXT, attribute TEXT, text TEXT, is_page INTEGER);
"""
_FINISH = f"""
CREATE TABLE synonyms (title TEXT, pages INTEGER, name TEXT, PRIMARY KEY (title, pages DESC, name))
    WITHOUT ROWID;
INSERT INTO synonyms
    SELECT title, sum(pages), name FROM (
        SELECT coalesce(redirects.title, anchors.title) AS title, anchors.name AS name, 1 AS pages
            FROM anchors LEFT JOIN redirects ON redirects.name = anchors.title
        UNION ALL SELECT title, name, {MIN_LINKING_PAGES} FROM redirects
    ) GROUP BY title, name HAVING sum(pages) >= {MIN_LINKING_PAGES};
DROP TABLE anchors;
CREATE INDEX statements_by_title ON statements (title);
"""


def backward_links(wikitext: str) -> list[tuple[str, str]]:
    """Return each title that the page links to under another name, with that name, once."""
    pairs = dict.fromkeys(_PIPED_LINK.findall(wikitext))
    return [(normal_title(title), name.replace("''", "").strip()) for title, name in pairs]


class IndexWriter:
    """Fills a new index. Nothing can be looked up before `finish`."""

    def __init__(self, path: Path) -> None:
        path.unlink(missing_ok=True)
        self._db = sqlite3.connect(path)
        self._db.executescript(_SCHEMA)

    def add_titles(self, titles: Iterable[str]) -> None:
        self._db.executemany("INSERT OR IGNORE INTO titles VALUES (?)", zip(titles))

    def add_anchors(self, rows: Iterable[Sequence[str]]) -> None:
        """Add `(title, name)` rows, one for each page that links so."""
        self._db.executemany("INSERT INTO anchors VALUES (?, ?)", rows)

    def add_redirects(self, rows: Iterable[Sequence[str]]) -> None:
        """Add `(name, title)` rows."""
        self._db.executemany("INSERT OR IGNORE INTO redirects VALUES (?, ?)", rows)

    def add_statements(self, statements: Sequence[Statement]) -> None:
        self.add_redirects((s.title, s.text) for s in statements if s.attribute == REDIRECT)
        self._db.executemany(
            "INSERT INTO statements VALUES (?, ?, ?, ?)",
            (statement for statement in statements if statement.attribute != REDIRECT),
        )

    def finish(self) -> None:
        self._db.executescript(_FINISH)

    def close(self) -> None:
        self._db.close()


class Index:
    """Looks up a finished index."""

    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)
        self.resolve = lru_cache(20_000)(self._resolve)

    def _resolve(self, title: str) -> str:
        """Return the title that a redirect leads to; any other title is returned as it is."""
        row = self._db.execute("SELECT title FROM redirects WHERE name = ?", (title,)).fetchone()
        return row[0] if row else title

    def synonyms(self, title: str) -> list[str]:
        """Return the names of a page: its own, then the most used of the others."""
        title = self.resolve(title)
        query = "SELECT name FROM synonyms WHERE title = ? ORDER BY pages DESC, name LIMIT ?"
        rows = self._db.execute(query, (title, MAX_SYNONYMS))
        return list(dict.fromkeys(map(plain_name, [title, *(name for (name,) in rows)])))

    def names(self) -> Iterator[tuple[str, str, str]]:
        """Yield every name, the title that it leads to, and `title`, `redirect` or `anchor`."""
        yield from self._db.execute(
            """SELECT title, title, 'title' FROM titles
            UNION ALL SELECT name, title, 'redirect' FROM redirects
            UNION ALL SELECT name, title, 'anchor' FROM synonyms
                WHERE name NOT IN (SELECT name FROM redirects)"""
        )

    def values(self, title: str) -> list[Value]:
        """Return what DBpedia says of the article."""
        rows = self._db.execute("SELECT * FROM statements WHERE title = ? ORDER BY rowid", (title,))
        return [value for row in rows for value in Statement(*row).values()]

    def close(self) -> None:
        self._db.close()
