"""The Python interface to making a store."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from woe.storage.reading import find_sources
from woe.text.records import Fact
from woe.text.report import Report

FACT_SUFFIXES = (".jsonl", ".ndjson", ".json")


def index(
    facts: str | Path | Iterable[Fact],
    store: str | Path,
    remove: Iterable[str] = (),
    corpus: str | Path | None = None,
    **settings: Any,
) -> Report:
    """Add facts, or a file or folder of them, to a store, and return the counts.

    The settings are the flags of `woe index`: `min_support`, `distributional`, `score`, `resolve`.
    """
    from woe.knowledge.indexing import Input, update_store

    report = Report()
    inputs: Iterable[Input] = (
        find_sources([Path(facts)], FACT_SUFFIXES, report)
        if isinstance(facts, str | Path)
        else [facts]
    )
    names = [remove] if isinstance(remove, str) else remove
    update_store(Path(store), inputs, report, names, Path(corpus) if corpus else None, **settings)
    return report
