"""Write facts. Workers encode them in batches, and one process joins the batches in order."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import IO

import orjson

from woe.formats.terminal import write_table
from woe.text.records import Fact


def marks_of(fact: Fact) -> str:
    """Return the fact's marks in a few words, or nothing for a plain fact."""
    flags = [name for name in ("negated", "question") if getattr(fact, name)]
    names = ("modal", "attributed", "conditional")
    return "; ".join(flags + [f"{n}: {getattr(fact, n)}" for n in names if getattr(fact, n)])


def _encode_jsonl(facts: Sequence[Fact]) -> bytes:
    return b"".join([orjson.dumps(fact, option=orjson.OPT_APPEND_NEWLINE) for fact in facts])


def _encode_carb(facts: Sequence[Fact]) -> bytes:
    """The official scorer's tabbed format. It has no column for marks."""
    rows = ((f.sentence, str(f.confidence), f.rel, f.arg1, f.arg2, *f.extra) for f in facts)
    return "".join("\t".join(" ".join(c.split()) for c in row) + "\n" for row in rows).encode()


def _write_bytes(batches: Iterable[bytes], stream: IO[bytes]) -> None:
    for batch in batches:
        stream.write(batch)
        stream.flush()


def table_row(fact: Fact) -> list[str]:
    """Return the cells under `TABLE_COLUMNS`."""
    objects = " | ".join([fact.arg2, *fact.extra])
    return [fact.doc, fact.arg1, fact.rel, objects, f"{fact.confidence:.2f}", marks_of(fact)]


def _encode_table(facts: Sequence[Fact]) -> bytes:
    return orjson.dumps([table_row(fact) for fact in facts])


def _write_table(batches: Iterable[bytes], stream: IO[bytes]) -> None:
    for batch in batches:
        if rows := orjson.loads(batch):
            write_table(stream, TABLE_COLUMNS, rows)


@dataclass(frozen=True)
class Format:
    """An output format."""

    encode: Callable[[Sequence[Fact]], bytes]
    write: Callable[[Iterable[bytes], IO[bytes]], None] = _write_bytes


TABLE_COLUMNS = ("doc", "arg1", "rel", "arg2", "conf", "marks")
FORMATS = {
    "jsonl": Format(_encode_jsonl),
    "table": Format(_encode_table, _write_table),
    "carb": Format(_encode_carb),
}
