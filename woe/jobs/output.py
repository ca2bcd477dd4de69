"""The output side of a job that writes one file or standard output."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from woe.jobs.journal import open_journal
from woe.jobs.shards import Runner
from woe.storage.reading import Source
from woe.storage.writing import is_special, new_file
from woe.text.errors import InputError


@contextmanager
def job_output(
    runner: Runner, output: Path | None, sources: Sequence[Source]
) -> Iterator[IO[bytes]]:
    """Open the output and run the workers. A job that writes a file can be resumed."""
    with ExitStack() as stack:
        if output and not is_special(output):
            if output.is_dir():
                raise InputError(f"{output} is a folder. Name a file for the output.")
            if any(source.path.resolve() == output.resolve() for source in sources):
                raise InputError(f"{output} is among the inputs. Choose another output.")
            runner.journal = stack.enter_context(open_journal(output))
        stack.enter_context(runner)
        yield stack.enter_context(
            new_file(output, runner.journal.folder if runner.journal else None)
        )
