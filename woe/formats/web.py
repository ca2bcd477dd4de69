"""Read saved pages, WARC and WET archives, and MediaWiki dumps."""

from collections.abc import Iterator
from typing import Any

from woe.formats.markup import MAX_HTML, Markup
from woe.formats.records import BadRecord, ReadOptions, Records
from woe.storage.reading import Source
from woe.text.records import Document
from woe.text.report import Report

_HTML = ("text/html", "application/xhtml+xml")
_TOO_LONG = f"longer than {MAX_HTML:,} bytes"


def read_html(source: Source, label: str, options: ReadOptions) -> Records:
    """Yield a saved page."""
    try:
        with source.open() as stream:
            content = stream.read(MAX_HTML + 1)
    except Exception as error:  # each decompressor has exception types of its own
        raise source.unreadable("the page", error) from error
    if len(content) > MAX_HTML:
        yield BadRecord("the page", "too_long", _TOO_LONG)
    else:
        yield Markup(label or "1", content, options.encoding)


def read_warc(source: Source, label: str, options: ReadOptions) -> Records:
    """Yield the pages and texts of a WARC or WET file, each named by its URL."""
    from fastwarc.warc import ArchiveIterator

    number = 1
    try:
        with source.open() as stream:
            for record in ArchiveIterator(stream, parse_http=False):
                yield from _content(record, f"record {number}")
                number += 1
    except Exception as error:  # each decompressor has exception types of its own
        raise source.unreadable(f"record {number}", error) from error


def read_mediawiki(source: Source, label: str, options: ReadOptions) -> Records:
    """Yield the articles of a dump, each named by its title."""
    from woe.wikipedia.dump import NotADumpError, read_pages

    report = Report()
    try:
        for page in read_pages(source, report):
            if not page.site.is_english:
                yield BadRecord(page.title, "not_english", f"in the language {page.site.language}")
            elif page.redirect is None:
                yield Markup(page.title, page.text)
    except NotADumpError:
        yield BadRecord("line 1", "other_format", "not a MediaWiki dump; use --input-format")
    for _ in range(report.counts["pages.dropped.too_long"]):
        yield BadRecord(report.places["pages.dropped.too_long"], "too_long", "a page is too long")


def _content(record: Any, place: str) -> Iterator[Document | Markup | BadRecord]:
    """Yield what a record holds. Requests and metadata hold nothing."""
    if record.headers.get("WARC-Type") not in ("response", "resource", "conversion"):
        return
    url = record.headers.get("WARC-Target-URI", place).strip("<>")
    if record.content_length > MAX_HTML:
        yield BadRecord(place, "too_long", _TOO_LONG)
        return
    expected, block = record.content_length, record.reader.read()
    if len(block) < expected:
        raise EOFError("the record ends early")
    kind, encoding = record.headers.get("Content-Type", ""), None
    if record.is_http:
        try:
            record.set_bytes_content(block)
            record.parse_http(auto_decode="all")
            block = record.reader.read(MAX_HTML + 1)
        except (OSError, ValueError) as error:
            yield BadRecord(place, "invalid_http", f"the response cannot be decoded ({error})")
            return
        if (status := record.http_headers.status_code) != 200:
            yield BadRecord(place, "http_status", f"the response has status {status}")
            return
        kind, encoding = record.http_content_type or "", record.http_charset
    if len(block) > MAX_HTML:
        yield BadRecord(place, "too_long", _TOO_LONG)
    elif kind.lower().startswith(_HTML):
        yield Markup(url, block, encoding)
    elif kind.lower().startswith("text/plain") and not url.startswith("metadata:"):
        text = block.decode(encoding or "utf-8", "replace")
        # A line of a WET record is a block of the page; a served text may be wrapped.
        yield Document(url, text if record.is_http else text.replace("\n", "\n\n"))
    else:
        yield BadRecord(place, "not_html_or_text", f"of type {kind or 'unknown'}")
