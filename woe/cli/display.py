"""Progress and the closing counts, both on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from woe.formats.terminal import printable
from woe.jobs.shards import Progress, Runner, no_progress
from woe.text.report import Report

_QUIET_SECONDS = 0.5


@contextmanager
def running(
    jobs: int = 1, scheduler: str | None = None, prints_results: bool = False
) -> Iterator[Runner]:
    """Yield a runner that shows its progress, and print its counts when the block ends well."""
    # Results that scroll past on the same terminal would tear the bar.
    has_bar = sys.stderr.isatty() and not (prints_results and sys.stdout.isatty())
    with ExitStack() as stack:
        runner = Runner(jobs, Report(), _progress_bar(stack) if has_bar else no_progress, scheduler)
        yield runner
    print_report(runner.report)


def print_report(report: Report) -> None:
    """Print each count, and for a fault the first place where it was met."""
    counts = {name: count for name, count in report.counts.items() if count or "." not in name}
    topics = list(dict.fromkeys(name.partition(".")[0] for name in counts))
    width = max((len(f"{count:,}") for count in counts.values()), default=0)
    for name in sorted(
        counts, key=lambda n: (topics.index(n.partition(".")[0]), "read" not in n, n)
    ):
        topic, *rest = name.replace("_", " ").split(".")
        label = f"{topic} {': '.join(rest)}".strip()
        first = f" (first: {printable(report.places[name])})" if name in report.places else ""
        click.echo(f"{counts[name]:>{width},}  {label}{first}", err=True)
    for failure in report.failures:
        click.echo(f"Skipped {printable(failure)}", err=True)


def _progress_bar(stack: ExitStack) -> Progress:
    """Return a callback that draws a bar once the job has proved slow enough to need one."""
    started = time.monotonic()
    bar: Any = None
    stages: dict[str, Any] = {}

    def show(stage: str, done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            if time.monotonic() - started < _QUIET_SECONDS:
                return
            from rich import console, progress

            errors = console.Console(stderr=True)
            bar = progress.Progress(console=errors, transient=True, redirect_stdout=False)
            stack.enter_context(bar)
        if stage not in stages:
            for finished in bar.tasks:
                bar.update(finished.id, total=1, completed=1)
            stages[stage] = bar.add_task(stage, total=total or None)
        bar.update(stages[stage], completed=done)

    return show
