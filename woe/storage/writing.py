"""Write output so that it appears under its final name only when whole."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from woe.storage.reading import COMPRESSIONS


def beside(path: Path, purpose: str) -> Path:
    """Return a hidden name next to `path`, so that a rename stays on one file system."""
    path = path.resolve()
    return path.with_name(f".{path.name}.{purpose}")


def is_special(path: Path) -> bool:
    """Tell whether `path` is a device or a pipe, which can be written but not replaced."""
    return path.exists() and not (stat.S_ISREG(path.stat().st_mode) or path.is_dir())


@contextmanager
def new_file(path: Path | None, scratch: Path | None = None) -> Iterator[IO[bytes]]:
    """Open `path`, compressed if its suffix says so, or standard output for None.

    The draft goes into `scratch`, a folder beside it, so that a killed run leaves no other trace.
    """
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif is_special(path):
        with path.open("wb") as stream:
            yield stream
    else:
        from xopen import xopen

        suffix = path.suffix.lower() if path.suffix.lower() in COMPRESSIONS else ""
        draft = scratch / f"output{suffix}" if scratch else beside(path, f"{os.getpid()}{suffix}")
        draft.parent.mkdir(parents=True, exist_ok=True)
        try:
            with xopen(draft, "wb", threads=0) as compressed:
                yield compressed
            draft.replace(path.resolve())
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder that replaces `path` if the block ends well."""
    draft, old = beside(path, "new"), beside(path, "old")
    path = path.resolve()
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        if path.exists():
            shutil.rmtree(old, ignore_errors=True)
            path.rename(old)
        draft.rename(path)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
