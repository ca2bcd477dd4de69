"""Open information extraction that teaches itself from Wikipedia."""

from woe.extractors.pipeline import Extractor, extract
from woe.formats.documents import read
from woe.knowledge.api import index
from woe.knowledge.store import Store
from woe.text.errors import WoeError
from woe.text.records import Document, Fact
from woe.text.report import Report

__all__ = [
    "Document",
    "Extractor",
    "Fact",
    "Report",
    "Store",
    "WoeError",
    "extract",
    "index",
    "read",
]
