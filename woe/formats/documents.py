"""Choose each input's reader, and count the records that it cannot read."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from woe.formats import plain, web
from woe.formats.markup import Markup, to_document
from woe.formats.records import BadRecord, ReadOptions, Records
from woe.storage.reading import STDIN, Source, find_sources, suffix_of
from woe.text.errors import InputError
from woe.text.records import Document
from woe.text.report import Report

READERS: dict[str, Callable[[Source, str, ReadOptions], Records]] = {
    "text": plain.read_text,
    "jsonl": plain.read_jsonl,
    "conllu": plain.read_conllu,
    "html": web.read_html,
    "warc": web.read_warc,
    "wet": web.read_warc,
    "mediawiki": web.read_mediawiki,
}
SUFFIXES = {".txt": "text", ".text": "text", ".md": "text", ".conllu": "conllu"}
SUFFIXES |= {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".xml": "mediawiki"}
SUFFIXES |= {".html": "html", ".htm": "html", ".xhtml": "html", ".warc": "warc", ".wet": "wet"}


def read(*paths: str | Path, report: Report | None = None, **options: Any) -> Iterator[Document]:
    """Yield the documents of files and folders, for `Extractor.stream`.

    The options are the flags of `woe extract`: `input_format`, `lines`, `encoding`, `text_field`
    and `id_field`. Skipped records are counted in `report`.
    """
    report, chosen = report or Report(), ReadOptions(**options)
    if chosen.input_format not in (None, *READERS):
        raise InputError(f"There is no format {chosen.input_format!r}. Use {', '.join(READERS)}.")
    for item in read_items(find_sources(map(Path, paths), SUFFIXES, report), chosen, report):
        if document := to_document(item, report):
            yield document


def read_items(
    sources: Sequence[Source], options: ReadOptions, report: Report
) -> Iterator[Document | Markup]:
    """Yield the records of all sources. Bad ones are counted; none but bad is an error."""
    first_fault, any_read = None, False
    for source in sources:
        name = options.input_format or SUFFIXES.get(suffix_of(source.path), "text")
        reader = plain.read_lines if options.lines else READERS[name]
        label = "" if source.path == STDIN else source.name.encode(errors="replace").decode()
        if reader not in (plain.read_text, web.read_html):  # numbers are ids enough in one file
            label = f"{label}:" if len(sources) > 1 else ""
        for record in reader(source, label, options):
            if not isinstance(record, BadRecord):
                any_read = True
                yield record
                continue
            place = f"{source.name}, {record.place}"
            first_fault = first_fault or InputError(f"{place}: {record.cause}.")
            if reader is plain.read_text and len(sources) == 1:
                raise first_fault
            report.skip(f"documents.skipped.{record.reason}", place)
    if first_fault and not any_read:
        raise InputError(f"No document could be read. {first_fault}")
