"""Tables for people to read. Users' text stays text: no markup, no escape codes."""

import re
import shutil
from collections.abc import Iterable, Sequence
from typing import IO

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Return the text on one line, with nothing that a terminal would obey."""
    return _CONTROL.sub("\ufffd", " ".join(text.split()))


def write_table(stream: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Write a table that fits the terminal, wrapping long cells."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    headers = (Column(name, overflow="fold", min_width=min(len(name), 5)) for name in columns)
    table = Table(*headers, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    width = shutil.get_terminal_size().columns if stream.isatty() else 200
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(table)
    lines = [line.rstrip() for line in captured.get().splitlines()]
    stream.write("\n".join([*lines, ""]).encode())
    stream.flush()
