"""Extractions as the benchmarks see them, and the tab-separated files that hold them."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from woe.storage.reading import Source
from woe.text.records import Fact


class Row(NamedTuple):
    """One gold or system tuple. `key` names its sentence: the text in CaRB, an id in BenchIE."""

    key: str
    rel: str
    arguments: tuple[str, ...]
    confidence: float = 1.0

    def __str__(self) -> str:
        return f"({'; '.join([*self.arguments[:1], self.rel, *self.arguments[1:]])})"


def rows_of(facts: Iterable[Fact]) -> list[Row]:
    """Return facts as rows, keyed by their documents' ids."""
    return [Row(f.doc, f.rel, (f.arg1, f.arg2, *f.extra), f.confidence) for f in facts]


def text_lines(source: Source) -> Iterator[tuple[int, str]]:
    """Yield each numbered line that is not blank, stripped as the official scorers strip it."""
    for number, line in source.lines():
        if line.encode(errors="ignore").decode() != line:
            raise source.error(number, "not UTF-8 text")
        if stripped := line.strip():
            yield number, stripped


def read_fields(path: Path, columns: str) -> Iterator[list[str]]:
    """Yield each line's fields, which must begin with the comma-separated `columns`."""
    source, names = Source(path), columns.split(", ")
    for number, line in text_lines(source):
        fields = line.split("\t")
        if len(fields) < len(names):
            raise source.error(number, f"expected tab-separated {columns}")
        if "confidence" in names and not _is_number(fields[names.index("confidence")]):
            raise source.error(number, f"expected tab-separated {columns}; found no confidence")
        yield fields


def _is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False
