"""The job behind `woe index`."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import orjson

from woe.jobs.shards import Progress, no_progress
from woe.knowledge.assessor import Assessment, assess
from woe.knowledge.database import changing
from woe.knowledge.loading import Loader, Record, read_records
from woe.knowledge.resolver import Thresholds
from woe.knowledge.synonyms import find_synonyms, link_titles
from woe.storage.reading import STDIN, Source
from woe.text.records import Fact
from woe.text.report import Report

Input = Source | Iterable[Fact]


def update_store(
    path: Path,
    inputs: Iterable[Input],
    report: Report,
    remove: Iterable[str] = (),
    corpus: Path | None = None,
    progress: Progress = no_progress,
    **settings: Any,
) -> None:
    """Add and remove documents, all or nothing. Settings that are not given stay as they were."""
    with changing(path) as db:
        db.execute("PRAGMA secure_delete = ON")  # nothing of a removed document stays in the file
        stored = _stored_settings(db)
        assessment = replace(stored, **{k: v for k, v in settings.items() if v is not None})
        loader = Loader(db, report)
        for name in remove:
            loader.remove(name)
        for given in inputs:
            if isinstance(given, Source):
                loader.add(
                    _shown(given, report, progress),
                    None if given.path == STDIN else given.path.name,
                )
            else:
                loader.add((orjson.loads(orjson.dumps(fact)) for fact in given), None)
        if not (loader.changed or corpus or assessment != stored):
            return
        if report.counts["facts.replaced"] or report.counts["documents.removed"]:
            loader.sweep()
        if corpus:
            progress("Linking names", 0, 0)
            link_titles(db, corpus)
        progress("Finding synonyms", 0, 0)
        db.execute("DELETE FROM synonyms")
        if assessment.resolve:
            heads = find_synonyms(db, Thresholds())
            db.executemany("INSERT INTO synonyms VALUES (?, ?)", sorted(heads.items()))
        progress("Merging and ranking", 0, 0)
        assess(db, assessment, report)
        rows = [(name, json.dumps(value)) for name, value in asdict(assessment).items()]
        db.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)


def _stored_settings(db: sqlite3.Connection) -> Assessment:
    values = {name: json.loads(value) for name, value in db.execute("SELECT * FROM settings")}
    values["distributional"] = tuple(values.get("distributional", (0, 0, 0)))
    return Assessment(**values)


def _shown(source: Source, report: Report, progress: Progress) -> Iterator[Record]:
    for number, record in enumerate(read_records(source, report)):
        if number % 5000 == 0:
            progress(f"Reading {source.path.name}", source.position, source.size)
        yield record
