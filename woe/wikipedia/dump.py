"""Stream the pages of MediaWiki XML dumps, of any schema from 0.3 to 0.11."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from lxml import etree

from woe.storage.reading import Source, find_sources, suffix_of
from woe.text.errors import InputError
from woe.text.report import Report
from woe.wikipedia.titles import normal_title

MAX_PAGE = 5_000_000
"""In characters. MediaWiki itself stops at two million bytes."""

# Every wiki knows the English names, and a dump need not list them.
_NAMESPACES = "talk user wikipedia project file image mediawiki template help category portal draft"
_FILE_AND_CATEGORY = ("-2", "6", "14")
_REDIRECT = re.compile(
    r"\s*#(?i:redirect|[^\W\d]{2,20}(?=\s*:?\s*\[\[[^\]]*\]\]\s*$))\s*:?\s*\[\[([^\]|]+)"
)
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class NotADumpError(InputError):
    """The file is something other than a MediaWiki dump."""


@dataclass(frozen=True, slots=True)
class Site:
    """A wiki's language, and the link prefixes that show a file or file a page, not text."""

    language: str = "en"
    hidden: tuple[str, ...] = ("file", "image", "media", "category")

    @property
    def is_english(self) -> bool:
        return self.language.partition("-")[0] in ("en", "simple")


@dataclass(frozen=True, slots=True)
class Page:
    """The newest revision of a page in the main namespace."""

    title: str
    text: str
    redirect: str | None
    site: Site


def find_dumps(paths: Iterable[Path], report: Report) -> list[Source]:
    """Return the dump files, leaving out the index that lies beside a multistream dump."""
    dumps = []
    for source in find_sources(paths, [".xml"], report):
        if "multistream-index" in source.path.name.lower() and suffix_of(source.path) == ".txt":
            report.skip("files.skipped.multistream_index", source.name)
        else:
            dumps.append(source)
    if not dumps:
        raise InputError("A multistream index holds no pages. Give the .xml.bz2 file beside it.")
    return dumps


def read_pages(source: Source, report: Report) -> Iterator[Page]:
    """Yield a dump's articles and redirects, counting the other pages by reason."""
    site, prefixes = Site(), {f"{n}{t}" for n in _NAMESPACES.split() for t in ("", " talk")}
    newest = ("", "")
    for element in _elements(source):
        kind = element.tag.rpartition("}")[2]
        if kind == "mediawiki":
            site = replace(site, language=element.get(_LANGUAGE, "en").lower())
        elif kind == "namespace" and element.text:
            prefixes.add(element.text.lower())
            if element.get("key") in _FILE_AND_CATEGORY:
                site = replace(site, hidden=(*site.hidden, element.text.lower()))
        elif kind == "revision":
            if (timestamp := element.findtext("{*}timestamp", "")) >= newest[0]:
                newest = (timestamp, element.findtext("{*}text", ""))
            element.getparent().remove(element)
        elif kind == "page":
            text, newest = newest[1], ("", "")
            title = element.findtext("{*}title", "").strip()
            prefix, colon, _ = title.lower().partition(":")
            namespace = element.findtext("{*}ns", "?" if colon and prefix in prefixes else "0")
            report.counts["pages.read"] += 1
            if namespace.strip() != "0":
                report.counts["pages.dropped.namespace"] += 1
            elif not title:
                report.skip("pages.dropped.no_title", f"{source.name}, line {element.sourceline}")
            elif len(text) > MAX_PAGE:
                report.skip("pages.dropped.too_long", f"{source.name}, page {title!r}")
            else:
                yield Page(title, text, _redirect(element, text), site)
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def keep_articles(pages: Iterable[Page], report: Report) -> Iterator[Page]:
    """Yield the pages that can hold prose."""
    for page in pages:
        if page.redirect is not None:
            report.counts["pages.dropped.redirect"] += 1
        elif not page.text or page.text.isspace():
            report.counts["pages.dropped.empty"] += 1
        else:
            yield page


def _redirect(page: Any, text: str) -> str | None:
    """Before schema 0.6 only the text names the target, after a keyword that may be local."""
    element = page.find("{*}redirect")
    written = _REDIRECT.match(text)
    if element is None and written and page.find("{*}ns") is not None:
        written = written if "redirect" in written[0][:20].lower() else None
    if written and "#" in written[1]:
        return ""  # a section of a page is not another name for it
    if element is not None and element.get("title"):
        return str(element.get("title"))
    if written:
        return normal_title(written[1])
    return None if element is None else ""


def _elements(source: Source) -> Iterator[Any]:
    """Yield the root, then each namespace, revision and page as it ends."""
    tags = [f"{{*}}{name}" for name in ("mediawiki", "namespace", "revision", "page")]
    root, pages, line = None, 0, 1
    try:
        with source.open() as stream:
            events = etree.iterparse(
                stream, ("start", "end"), tag=tags, huge_tree=True, resolve_entities=False
            )
            for event, element in events:
                if root is None:
                    root = element
                    if root.getparent() is not None or not root.tag.endswith("mediawiki"):
                        raise _not_a_dump(source)
                    if root.getroottree().docinfo.doctype:
                        raise InputError(f"{source.name} has a DOCTYPE, which no real dump has.")
                    yield root
                elif event == "end" and element is not root:
                    pages += element.tag.endswith("page")
                    line = element.sourceline
                    yield element
    except Exception as error:  # each decompressor has exception types of its own
        if isinstance(error, etree.XMLSyntaxError):
            if root is None:
                raise _not_a_dump(source) from error
            line, error = error.lineno or line, ValueError(error.msg.rpartition(", line")[0])
        raise source.unreadable(f"line {line}, after {pages:,} pages", error) from error
    if root is None:
        raise _not_a_dump(source)


def _not_a_dump(source: Source) -> NotADumpError:
    return NotADumpError(
        f"{source.name}, line 1: not a MediaWiki dump, which starts with <mediawiki> and is "
        "plain, gzip, bzip2, xz or zstd."
    )
