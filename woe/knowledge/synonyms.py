"""Find the synonyms among a store's terms, and link its names to Wikipedia."""

import sqlite3
from collections import defaultdict
from pathlib import Path

from woe.knowledge.loading import term_key
from woe.knowledge.resolver import Resolver, Thresholds
from woe.learning.corpus import read_names

MAX_TRIPLES = 600_000
"""Resolver works in memory, on at most this many of the best supported facts about names."""


def link_titles(db: sqlite3.Connection, corpus: Path) -> None:
    """Give a title to each name that is a title or a redirect, or an anchor of one page only.

    A one-word anchor is not enough: "French" links to France.
    """
    db.execute("CREATE TEMP TABLE names (key TEXT, title TEXT, rank INTEGER)")
    rows = (
        (term_key(name).removeprefix("the "), title, source == "anchor")
        for name, title, source in read_names(corpus)
        if source != "anchor" or " " in name
    )
    db.executemany("INSERT INTO names VALUES (?, ?, ?)", rows)
    db.execute("CREATE INDEX temp.names_by_key ON names (key, rank)")
    db.execute(
        """UPDATE terms SET title = (SELECT iif(count(DISTINCT title) = 1, title, NULL) FROM names
            WHERE key = terms.key GROUP BY rank ORDER BY rank LIMIT 1) WHERE kind = 'name'"""
    )
    db.execute("DROP TABLE names")


def find_synonyms(db: sqlite3.Connection, thresholds: Thresholds) -> dict[int, int]:
    """Return the head of each term that has synonyms, going by the facts about names."""
    db.execute(
        f"""CREATE TEMP TABLE evidence AS
        SELECT arg1, rel, arg2, min(sentence) AS sentence, document
        FROM mentions WHERE marks & 1 = 0 AND arg1 IN (SELECT id FROM terms WHERE kind = 'name')
        GROUP BY arg1, arg2, rel ORDER BY count(*) DESC LIMIT {MAX_TRIPLES}"""
    )
    triples = db.execute("SELECT arg1, rel, arg2 FROM evidence").fetchall()
    used = "SELECT id, key FROM terms WHERE kind = ? AND id IN (SELECT {} FROM evidence{})"
    names = dict(db.execute(used.format("arg1", " UNION SELECT arg2 FROM evidence"), ["name"]))
    relations = dict(db.execute(used.format("rel", ""), ["relation"]))
    db.execute("CREATE INDEX temp.evidence_by_sentence ON evidence (sentence, arg1, arg2)")
    together = db.execute(
        """SELECT a.rel, b.rel, count(*) FROM evidence a JOIN evidence b
        USING (sentence, arg1, arg2) WHERE a.rel < b.rel GROUP BY 1, 2"""
    )
    apart = {(one, other): count for one, other, count in together}
    documents = defaultdict(set)
    for side in ("arg1", "arg2"):
        for name, document in db.execute(f"SELECT {side}, document FROM evidence"):
            if name in names:
                documents[name].add(document)
    db.execute("DROP TABLE evidence")
    titles = dict(db.execute("SELECT id, title FROM terms WHERE title IS NOT NULL"))
    first: dict[str, int] = {}
    seeds = [(first.setdefault(title, term), term) for term, title in titles.items()]
    linked = db.execute("SELECT id, key FROM terms WHERE title IS NOT NULL")
    resolver = Resolver(triples, names | dict(linked), relations, apart, thresholds, documents)
    return resolver.run(seeds, titles).heads
