"""Open input files, compressed or not."""

import codecs
import io
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import IO, cast

from woe.text.errors import InputError
from woe.text.report import Report

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
MAX_LINE = 50_000_000
STDIN = Path("-")


def suffix_of(path: Path) -> str:
    """Return the suffix that names the file's format.

    >>> suffix_of(Path("News.JSONL.GZ")), suffix_of(Path("enwiki1.xml-p1p41242.bz2"))
    ('.jsonl', '.xml')
    """
    name = Path(path.name.lower())
    return (Path(name.stem) if name.suffix in COMPRESSIONS else name).suffix.partition("-")[0]


def find_sources(
    paths: Iterable[Path], suffixes: Collection[str], report: Report
) -> "list[Source]":
    """Return each file once. A folder stands for the files below it with one of the suffixes."""
    found: dict[Path, Path] = {}
    for path in paths:
        if path.is_dir():
            visible = [
                file
                for file in sorted(path.rglob("*"))
                if file.is_file() and not any(p[0] == "." for p in file.relative_to(path).parts)
            ]
            files = [file for file in visible if suffix_of(file) in suffixes]
            if not files:
                raise InputError(f"{path} holds no {', '.join(suffixes)} file.")
            for file in visible:
                if suffix_of(file) not in suffixes:
                    report.skip("files.skipped.other_format", str(file))
        elif path == STDIN or path.exists():
            files = [path]
        else:
            raise InputError(f"{path}: no such file or folder.")
        for file in files:
            found.setdefault(file.resolve(), file)
    return [Source(file) for file in found.values()]


class Source:
    """One input file. It knows how far it has been read, for progress bars."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = "standard input" if path == STDIN else str(path)
        self.size = path.stat().st_size if path != STDIN and path.is_file() else 0
        self._raw: IO[bytes] | None = None

    @property
    def position(self) -> int:
        """How many of the file's `size` bytes have been read."""
        if self._raw is None or not self.size:
            return 0
        return self.size if self._raw.closed else self._raw.tell()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Open the file's decompressed bytes."""
        with ExitStack() as stack:
            if self.path == STDIN:
                yield sys.stdin.buffer
                return
            stream: IO[bytes] = stack.enter_context(self.path.open("rb"))
            self._raw = stream
            if self.size and self.path.suffix.lower() == ".bz2":
                import indexed_bzip2  # four times as fast as the standard library

                stream = stack.enter_context(indexed_bzip2.open(stream, parallelization=1))
            elif self.size:
                from xopen import xopen

                stream = stack.enter_context(xopen(cast(io.BytesIO, stream), "rb", threads=0))
            yield stream

    def lines(self, encoding: str | None = None) -> Iterator[tuple[int, str]]:
        """Yield numbered lines. Bytes that do not decode arrive as lone surrogates."""
        number = 0
        codec = "utf-8-sig" if codecs.lookup(encoding or "utf-8").name == "utf-8" else encoding
        try:
            with self.open() as stream:
                text = io.TextIOWrapper(stream, codec, "surrogateescape")
                while line := text.readline(MAX_LINE + 1):
                    number += 1
                    if len(line) > MAX_LINE:
                        raise self.error(number, f"longer than {MAX_LINE:,} characters")
                    yield number, line
        except Exception as error:  # each decompressor has exception types of its own
            raise self.unreadable(f"line {number + 1}", error) from error

    def error(self, line: int, cause: str) -> InputError:
        """Return an error that names this file and line."""
        return InputError(f"{self.name}, line {line}: {cause}.")

    def unreadable(self, place: str, error: Exception) -> InputError:
        """Return the error to raise when reading itself has failed."""
        if isinstance(error, InputError):
            return error
        if isinstance(error, OSError) and error.strerror:
            return InputError(f"{self.name}: {error.strerror}.")
        cause = " ".join(str(error).split())[:160]
        return InputError(f"{self.name}, {place}: the file is truncated or damaged ({cause}).")


class TextSource(Source):
    """Text from the command line, read as standard input would be."""

    def __init__(self, text: str) -> None:
        super().__init__(STDIN)
        self.name, self._text = "--text", text

    def open(self) -> AbstractContextManager[IO[bytes]]:  # type: ignore[override]
        return io.BytesIO(self._text.encode(errors="replace"))

    def lines(self, encoding: str | None = None) -> Iterator[tuple[int, str]]:
        return enumerate(io.StringIO(self._text, newline=""), 1)
