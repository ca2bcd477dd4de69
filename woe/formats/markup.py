"""Pages that still have their markup, and the main text that each holds."""

import re
from collections import Counter
from dataclasses import dataclass

from woe.text.records import Document
from woe.text.report import Report

MAX_HTML = 20_000_000
"""In bytes. Common Crawl cuts pages at a quarter of this."""
MAX_TAGS, MAX_DEPTH = 200_000, 1000
"""Finding the main text takes time quadratic in the depth. Browsers stop at 512."""

_NESTING = re.compile(
    r"<(/?)(?!(?:p|li|d[dt]|t[dhr]|br|hr|wbr|img|input|link|meta|option|source|area|col)\b)"
    r"([a-z]\w*+)[^<>]*+(?<!/)>",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Markup:
    """An HTML page as bytes, or wikitext as a string. Workers turn it into a document."""

    id: str
    content: bytes | str
    encoding: str | None = None


def to_document(item: Document | Markup, report: Report) -> Document | None:
    """Return the item as plain text. A page that gives none is counted."""
    if isinstance(item, Document):
        report.counts["documents.read"] += not item.start
        return item
    if isinstance(item.content, bytes):
        page = decode_page(item.content, item.encoding)
        if (tags := page.count("<")) > MAX_TAGS or (tags > MAX_DEPTH and _depth(page) > MAX_DEPTH):
            report.skip("documents.skipped.too_long_or_deep", item.id)
            return None
        text = main_text(page)
    else:
        from woe.wikipedia.dump import Site
        from woe.wikipedia.outline import BrokenMarkupError
        from woe.wikipedia.prose import page_prose

        try:
            text = page_prose(item.content, Site())
        except BrokenMarkupError as error:
            report.skip("documents.skipped.broken_markup", f"{item.id}: {error}")
            return None
    if not text:
        report.skip("documents.skipped.no_main_text", item.id)
        return None
    report.counts["documents.read"] += 1
    return Document(item.id, text)


def _depth(page: str) -> int:
    unclosed, depth, deepest = Counter[str](), 0, 0
    for closes, name in _NESTING.findall(page):
        step = -(unclosed[name] > 0) if closes else 1
        unclosed[name] += step
        deepest = max(deepest, depth := depth + step)
    return deepest


def decode_page(content: bytes, encoding: str | None = None) -> str:
    from resiliparse.parse.encoding import bytes_to_str, detect_encoding

    return bytes_to_str(content, encoding or detect_encoding(content) or "utf-8")


def main_text(page: str) -> str:
    """Return a page's main text, with a blank line after each block."""
    from resiliparse.extract.html2text import extract_plain_text

    text = extract_plain_text(
        page,
        main_content=True,
        list_bullets=False,
        alt_texts=False,
        comments=False,
        post_meta=False,
        skip_elements=["pre"],
    )
    return "\n\n".join(line for line in map(str.strip, text.split("\n")) if line)
