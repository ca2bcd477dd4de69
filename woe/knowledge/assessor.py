"""The Assessor: merge equal tuples, count the distinct sentences behind each, and rank them.

SQLite does the grouping and sorting, on disk where memory is short. Facts are numbered in order
of rank, so that the text index meets the best matches first and can stop there.
"""

import sqlite3
from dataclasses import dataclass
from functools import lru_cache

from woe.knowledge.urns import urns_probability
from woe.text.errors import InputError
from woe.text.report import Report

SCORES = ("count", "urns")


@dataclass(frozen=True)
class Assessment:
    """How facts are scored, and which are left out of the results. Their mentions always stay.

    `distributional` is the thesis's filter: the least number of facts, of first arguments and of
    second arguments that a relation must have.
    """

    min_support: int = 1
    distributional: tuple[int, int, int] = (0, 0, 0)
    score: str = "count"
    resolve: bool = True

    def __post_init__(self) -> None:
        if self.score not in SCORES:
            raise InputError(f"There is no score {self.score!r}. Use {' or '.join(SCORES)}.")


def assess(db: sqlite3.Connection, settings: Assessment, report: Report) -> None:
    """Make the facts and their text index anew from the mentions."""
    heads = [f"coalesce((SELECT head FROM synonyms WHERE term = {c}), {c})" for c in _PARTS]
    db.execute(
        f"""CREATE TEMP TABLE merged AS
        SELECT {heads[0]} AS arg1, {heads[1]} AS rel, {heads[2]} AS arg2, marks,
            count(DISTINCT wording) AS support, max(confidence) AS confidence, m.id AS best,
            group_concat(m.id) AS mentions
        FROM mentions m JOIN sentences s ON s.id = m.sentence GROUP BY 1, 2, 3, extra, marks"""
    )
    db.execute(
        """CREATE TEMP TABLE spread (rel INTEGER PRIMARY KEY, facts, draws, firsts, seconds)"""
    )
    db.execute(
        """INSERT INTO spread SELECT rel, count(*), sum(support), count(DISTINCT arg1),
        count(DISTINCT arg2) FROM merged GROUP BY rel"""
    )
    db.create_function("urns", 3, lru_cache(100_000)(urns_probability), deterministic=True)
    score = "urns(support, draws, facts)" if settings.score == "urns" else "support"
    for table in ("facts", "relations"):
        db.execute(f"DELETE FROM {table}")
    kept = db.execute(
        f"""INSERT INTO facts SELECT NULL, arg1, rel, arg2, marks, support, {score} AS score,
            confidence, a.kind = 'name' AND b.kind IN ('name', 'date'), best, mentions
        FROM merged JOIN spread USING (rel) JOIN terms a ON a.id = arg1 JOIN terms b ON b.id = arg2
        WHERE support >= ? AND facts >= ? AND firsts >= ? AND seconds >= ?
        ORDER BY marks > 0, score DESC, a.kind != 'name', confidence DESC, best""",
        (settings.min_support, *settings.distributional),
    ).rowcount
    db.execute("INSERT INTO relations SELECT rel, count(*) FROM facts GROUP BY rel")
    (merged,) = db.execute("SELECT count(*) FROM merged").fetchone()
    report.counts.update({"store.distinct_facts": kept, "store.facts_filtered_out": merged - kept})
    for table in ("merged", "spread"):
        db.execute(f"DROP TABLE {table}")
    _index_text(db)


_PARTS = ("arg1", "rel", "arg2")


def _index_text(db: sqlite3.Connection) -> None:
    """Index each part's normal form and surest wording, and tags for its terms and kinds."""
    db.execute("INSERT INTO search (search) VALUES ('delete-all')")
    db.execute(
        """INSERT INTO search (rowid, arg1, rel, arg2, tags)
        SELECT f.id, a.key || ' ' || json_extract(detail, '$[0]'),
            r.key || ' ' || json_extract(detail, '$[1]'),
            b.key || ' ' || json_extract(detail, '$[2]') || ' ' || extra,
            printf('s%d r%d o%d sx%sx ox%sx %s %s %s %s %s', f.arg1, f.rel, f.arg2, a.kind, b.kind,
                iif(concrete, 'concretex', 'abstractx'), iif(f.marks, '', 'plainx'),
                iif(f.marks & 17, '', 'statedx'), iif(r.key GLOB '* by', 'passivex', 'activex'),
                iif(r.key = 'be' OR r.key GLOB 'be * of' OR
                    r.key IN ('become', 'serve as'), 'isax', ''))
        FROM facts f JOIN mentions m ON m.id = best JOIN terms a ON a.id = f.arg1
            JOIN terms r ON r.id = f.rel JOIN terms b ON b.id = f.arg2 ORDER BY f.id"""
    )
