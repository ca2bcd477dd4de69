"""The corpus folder: matched sentences and a sample of the others, parsed, and the synonym sets."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, TypeVar

import orjson

from woe.storage.manifest import FolderFormat
from woe.storage.reading import Source
from woe.syntax.chunks import find_chunks
from woe.text.records import Sentence

CORPUS = FolderFormat("corpus", version=1, command="woe ingest")
MATCHES, UNMATCHED, NAMES = "matches.jsonl.gz", "unmatched.jsonl.gz", "names.jsonl.gz"

_COLUMNS = ("spans", "words", "lemmas", "upos", "tags", "heads", "deps")


@dataclass(frozen=True, slots=True)
class Match:
    """A sentence that states a value. `arg1` is the subject's token and `arg2` the value's."""

    article: str
    attribute: str
    value: str
    heuristic: str
    arg1: int
    arg2: int
    sentence: Sentence


@dataclass(frozen=True, slots=True)
class Unmatched:
    """A sentence that matched no value."""

    article: str
    sentence: Sentence


Record = TypeVar("Record", Match, Unmatched)


def to_line(record: Match | Unmatched) -> bytes:
    """Return the record as a line of JSON. Chunks are left out: they follow from the tree."""
    row = {field.name: getattr(record, field.name) for field in fields(record)}
    row["sentence"] = {name: getattr(record.sentence, name) for name in ("text", *_COLUMNS)}
    return orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)


def read_matches(corpus: Path) -> Iterator[Match]:
    """Yield a corpus's matches."""
    return _read(CORPUS.verified(corpus, MATCHES), Match)


def read_unmatched(corpus: Path) -> Iterator[Unmatched]:
    """Yield a corpus's sample of unmatched sentences."""
    return _read(CORPUS.verified(corpus, UNMATCHED), Unmatched)


def read_names(corpus: Path) -> Iterator[list[str]]:
    """Yield each name with the title that it leads to, and `title`, `redirect` or `anchor`."""
    return (orjson.loads(line) for _, line in Source(CORPUS.verified(corpus, NAMES)).lines())


def _read(path: Path, kind: type[Record]) -> Iterator[Record]:
    for number, line in Source(path).lines():
        try:
            row: dict[str, Any] = orjson.loads(line)
            sentence = Sentence(start=0, chunks=[], **row["sentence"])
            sentence.spans = [(start, end) for start, end in sentence.spans]
            sentence.chunks = find_chunks(sentence)
            row["sentence"] = sentence
            record = kind(**row)
        except (ValueError, TypeError, LookupError) as error:
            raise CORPUS.damaged(path, f"line {number} is not a valid record") from error
        yield record
