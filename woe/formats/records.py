"""What every reader takes and yields."""

from collections.abc import Iterator
from dataclasses import dataclass

from woe.formats.markup import Markup
from woe.text.records import Document


@dataclass(frozen=True)
class ReadOptions:
    """How to read the inputs. Without `input_format`, each file's name decides.

    Without `encoding`, text is UTF-8 and the encoding of an HTML page is detected.
    """

    input_format: str | None = None
    lines: bool = False
    encoding: str | None = None
    text_field: str = "text"
    id_field: str = "id"


@dataclass(frozen=True, slots=True)
class BadRecord:
    """A record that cannot be read: its place, the name to count it under, and the cause."""

    place: str
    reason: str
    cause: str


Records = Iterator[Document | Markup | BadRecord]
