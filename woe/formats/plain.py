"""Read documents from plain text, JSON Lines and CoNLL-U."""

import re

import orjson

from woe.formats import conllu
from woe.formats.records import BadRecord, ReadOptions, Records
from woe.storage.reading import Source
from woe.text.records import Document

PIECE = 50_000
"""A text file is read in pieces of about this many characters, so that memory stays flat."""

_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


def read_text(source: Source, label: str, options: ReadOptions) -> Records:
    """Yield one document, in pieces that end where a paragraph or else a sentence does."""
    piece: list[str] = []
    start = size = 0
    for number, line in source.lines(options.encoding):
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


def read_lines(source: Source, label: str, options: ReadOptions) -> Records:
    """Yield each line that is not blank as a document of one sentence."""
    for number, line in source.lines(options.encoding):
        if _NOT_TEXT.search(line):
            yield _undecoded(number, options)
        elif line.strip():
            yield Document(f"{label}{number}", line.rstrip("\n"), one_sentence=True)


def read_jsonl(source: Source, label: str, options: ReadOptions) -> Records:
    """Yield the text field of each line. A record without an id is named by its line number."""
    for number, line in source.lines(options.encoding):
        if line.isspace():
            continue
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            cause = f"not JSON Lines, which is one JSON object a line ({error.msg})"
            invalid = BadRecord(f"line {number}", "invalid_json", cause)
            yield _undecoded(number, options) if _NOT_TEXT.search(line) else invalid
            continue
        if isinstance(row, dict) and isinstance(text := row.get(options.text_field), str):
            name = row.get(options.id_field)
            yield Document(f"{label}{number}" if name is None else str(name), text)
        else:
            cause = f"no string in a field {options.text_field!r}; name the field with --text-field"
            yield BadRecord(f"line {number}", "no_text", cause)


def read_conllu(source: Source, label: str, options: ReadOptions) -> Records:
    """Yield each sentence. A document's text is taken to be its sentences joined by spaces."""
    name, start, count = f"{label}1", 0, 0
    for block in conllu.blocks(source.lines(options.encoding)):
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
            yield BadRecord(f"line {number}", "invalid_conllu", f"the sentence has {error}")
            continue
        if sentence.words:
            yield Document(name, sentence.text, start, parsed=sentence)
            start += len(sentence.text) + 1


def _undecoded(line: int, options: ReadOptions) -> BadRecord:
    expected = options.encoding or "UTF-8"
    cause = f"not {expected} text; name its encoding with --encoding, as in cp1252 or utf-16"
    return BadRecord(f"line {line}", "wrong_encoding", cause)
