"""Write facts. Workers encode them as lines, and one process joins the batches in order."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import IO

import orjson

from woe.formats.parquet import write_parquet
from woe.formats.terminal import write_table
from woe.storage.reading import suffix_of
from woe.text.records import Fact

TABLE_COLUMNS = ("doc", "arg1", "rel", "arg2", "conf", "marks")
SHEET_COLUMNS = (
    "doc arg1 rel arg2 extra confidence negated modal attributed conditional question pattern "
    "pattern_score entities.arg1 entities.arg2 start sentence"
).split()
_SHEET_VALUES = attrgetter(*SHEET_COLUMNS)
_FORMULA = re.compile(r"""[\s"]*[=+\-@＝＋－＠]""")


def marks_of(fact: Fact) -> str:
    """Return the fact's marks in a few words, or nothing for a plain fact."""
    flags = [name for name in ("negated", "question") if getattr(fact, name)]
    names = ("modal", "attributed", "conditional")
    return "; ".join(flags + [f"{n}: {getattr(fact, n)}" for n in names if getattr(fact, n)])


def table_row(fact: Fact) -> list[str]:
    """Return the cells under `TABLE_COLUMNS`."""
    objects = " | ".join([fact.arg2, *fact.extra])
    return [fact.doc, fact.arg1, fact.rel, objects, f"{fact.confidence:.2f}", marks_of(fact)]


def sheet_cell(value: object) -> object:
    """Return a value on one line, with an apostrophe before text that looks like a formula.

    >>> sheet_cell("=1+1"), sheet_cell(["in May", "for\\ncash"])
    ("'=1+1", 'in May | for cash')
    """
    if isinstance(value, list):
        value = " | ".join(value)
    if not isinstance(value, str):
        return value
    text = value if value.isprintable() else " ".join(value.split())
    return f"'{text}" if _FORMULA.match(text) else text


def _json_lines(rows: Iterable[object]) -> bytes:
    return b"".join([orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows])


def _sheet_lines(rows: Iterable[Iterable[object]], delimiter: str) -> bytes:
    text = io.StringIO()
    # Quoting all text keeps a cell whole where a spreadsheet also splits at semicolons.
    csv.writer(
        text,
        delimiter=delimiter,
        lineterminator="\n",
        quoting=csv.QUOTE_NONNUMERIC if delimiter == "," else csv.QUOTE_MINIMAL,
    ).writerows(rows)
    return text.getvalue().encode()


def _encode_sheet(facts: Sequence[Fact], delimiter: str) -> bytes:
    rows = (map(sheet_cell, _SHEET_VALUES(fact)) for fact in facts)
    return _sheet_lines(rows, delimiter)


def _encode_carb(facts: Sequence[Fact]) -> bytes:
    """The official scorer's tabbed format. It has no column for marks."""
    rows = ((f.sentence, str(f.confidence), f.rel, f.arg1, f.arg2, *f.extra) for f in facts)
    return "".join("\t".join(" ".join(c.split()) for c in row) + "\n" for row in rows).encode()


def _write_lines(batches: Iterable[bytes], stream: IO[bytes], heading: bytes = b"") -> None:
    stream.write(heading)
    for batch in batches:
        stream.write(batch)
        stream.flush()


def _write_table(batches: Iterable[bytes], stream: IO[bytes]) -> None:
    for batch in filter(None, batches):
        write_table(stream, TABLE_COLUMNS, map(orjson.loads, batch.splitlines()))


@dataclass(frozen=True)
class Format:
    """An output format."""

    encode: Callable[[Sequence[Fact]], bytes]
    write: Callable[[Iterable[bytes], IO[bytes]], None] = _write_lines


def _sheet(delimiter: str) -> Format:
    heading = delimiter.join(SHEET_COLUMNS).replace("entities.arg", "entity").encode() + b"\n"
    return Format(
        partial(_encode_sheet, delimiter=delimiter), partial(_write_lines, heading=heading)
    )


FORMATS = {
    "jsonl": Format(_json_lines),
    "table": Format(lambda facts: _json_lines(map(table_row, facts)), _write_table),
    "tsv": _sheet("\t"),
    "csv": _sheet(","),
    "parquet": Format(_json_lines, write_parquet),
    "carb": Format(_encode_carb),
}


def format_of(output: Path) -> str:
    """Return the format that a file's name asks for."""
    suffix = suffix_of(output).removeprefix(".")
    return suffix if suffix in ("tsv", "csv", "parquet") else "jsonl"
