"""Read documents from plain text, JSON Lines and CoNLL-U."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import orjson

from woe.formats import conllu
from woe.storage.reading import STDIN, Source, suffix_of
from woe.text.errors import InputError
from woe.text.records import Document
from woe.text.report import Report

SUFFIXES = {".txt": "text", ".text": "text", ".md": "text", ".conllu": "conllu"}
SUFFIXES |= {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
PIECE = 50_000
"""A text file is read in pieces of about this many characters, so that memory stays flat."""

_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")

Lines = Iterable[tuple[int, str]]


@dataclass(frozen=True)
class ReadOptions:
    """How to read the inputs. Without `input_format`, each file's name decides."""

    input_format: str | None = None
    lines: bool = False
    encoding: str = "utf-8"
    text_field: str = "text"
    id_field: str = "id"


@dataclass(frozen=True, slots=True)
class BadRecord:
    """A record that cannot be read: its line, the name to count it under, and the cause."""

    line: int
    reason: str
    cause: str


Records = Iterator[Document | BadRecord]


def read_documents(
    sources: Sequence[Source], options: ReadOptions, report: Report
) -> Iterator[Document]:
    """Yield the documents of all sources. Bad records are counted; none but bad is an error."""
    first_fault = None
    for source in sources:
        name = options.input_format or SUFFIXES.get(suffix_of(source.path), "text")
        reader = read_lines if options.lines else READERS[name]
        label = "" if source.path == STDIN else source.name.encode(errors="replace").decode()
        if reader is not read_text:  # numbers are ids enough within one file
            label = f"{label}:" if len(sources) > 1 else ""
        for record in reader(source.lines(options.encoding), label, options):
            if isinstance(record, Document):
                report.counts["documents.read"] += not record.start
                yield record
                continue
            first_fault = first_fault or source.error(record.line, record.cause)
            if reader is read_text and len(sources) == 1:
                raise first_fault
            report.skip(f"documents.skipped.{record.reason}", f"{source.name}, line {record.line}")
    if first_fault and not report.counts["documents.read"]:
        raise InputError(f"No document could be read. {first_fault}")


def read_text(lines: Lines, label: str, options: ReadOptions) -> Records:
    """Yield one document, in pieces that end where a paragraph or else a sentence does."""
    piece: list[str] = []
    start = size = 0
    for number, line in lines:
        if _NOT_TEXT.search(line):
            yield _undecoded(number, options)
            return
        piece.append(line)
        size += len(line)
        if size > PIECE and (
            line.isspace()
            or (size > 4 * PIECE and line.rstrip().endswith("."))
            or size > 20 * PIECE
        ):
            yield Document(label or "1", "".join(piece), start)
            piece, start, size = [], start + size, 0
    if piece:
        yield Document(label or "1", "".join(piece), start)


def read_lines(lines: Lines, label: str, options: ReadOptions) -> Records:
    """Yield each line that is not blank as a document of one sentence."""
    for number, line in lines:
        if _NOT_TEXT.search(line):
            yield _undecoded(number, options)
        elif line.strip():
            yield Document(f"{label}{number}", line.rstrip("\n"), one_sentence=True)


def read_jsonl(lines: Lines, label: str, options: ReadOptions) -> Records:
    """Yield the text field of each line. A record without an id is named by its line number."""
    for number, line in lines:
        if line.isspace():
            continue
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            invalid = BadRecord(number, "invalid_json", f"not JSON ({error.msg})")
            yield _undecoded(number, options) if _NOT_TEXT.search(line) else invalid
            continue
        if isinstance(row, dict) and isinstance(text := row.get(options.text_field), str):
            name = row.get(options.id_field)
            yield Document(f"{label}{number}" if name is None else str(name), text)
        else:
            cause = f"no string in a field {options.text_field!r}; name the field with --text-field"
            yield BadRecord(number, "no_text", cause)


def read_conllu(lines: Lines, label: str, options: ReadOptions) -> Records:
    """Yield each sentence. A document's text is taken to be its sentences joined by spaces."""
    name, start, count = f"{label}1", 0, 0
    for block in conllu.blocks(lines):
        number, rows = block[0][0], [line for _, line in block]
        if (given := conllu.comment(rows, "newdoc")) is not None:
            count += 1
            name, start = given or f"{label}{count}", 0
        if any(map(_NOT_TEXT.search, rows)):
            yield _undecoded(number, options)
            continue
        try:
            sentence = conllu.parse_block(rows)
        except ValueError as error:
            yield BadRecord(number, "invalid_conllu", f"the sentence has {error}")
            continue
        if sentence.words:
            yield Document(name, sentence.text, start, parsed=sentence)
            start += len(sentence.text) + 1


def _undecoded(line: int, options: ReadOptions) -> BadRecord:
    cause = (
        f"not {options.encoding} text; name its encoding with --encoding, as in cp1252 or utf-16"
    )
    return BadRecord(line, "wrong_encoding", cause)


READERS: dict[str, Callable[[Lines, str, ReadOptions], Records]] = {
    "text": read_text,
    "jsonl": read_jsonl,
    "conllu": read_conllu,
}
