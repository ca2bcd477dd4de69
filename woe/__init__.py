"""Open information extraction that teaches itself from Wikipedia."""

from woe.extractors.pipeline import Extractor, extract
from woe.text.errors import WoeError
from woe.text.records import Document, Fact

__all__ = ["Document", "Extractor", "Fact", "WoeError", "extract"]
