"""The job behind `woe prose`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import orjson

from woe.jobs.journal import Result
from woe.jobs.output import job_output
from woe.jobs.shards import Runner, in_shards
from woe.text.report import Report
from woe.wikipedia.dump import Page, find_dumps, keep_articles, read_pages
from woe.wikipedia.outline import BrokenMarkupError
from woe.wikipedia.prose import page_prose

SHARD_CHARACTERS = 2_000_000


def page_shards(pages: Iterable[Page]) -> Iterator[list[Page]]:
    """Group pages into shards."""
    return in_shards(pages, lambda page: len(page.text) + 200, SHARD_CHARACTERS)


class PageTask:
    """A task whose records are pages."""

    def failure(self, page: Page) -> tuple[str, str]:
        return "pages.dropped.failed", f"page {page.title!r}"


@dataclass(frozen=True)
class ProseTask(PageTask):
    """Turns articles into JSON Lines of prose."""

    def __call__(self, pages: list[Page]) -> Result:
        lines, report = [], Report()
        for page in pages:
            try:
                text = page_prose(page.text, page.site)
            except BrokenMarkupError as error:
                report.skip("pages.dropped.broken_markup", f"page {page.title!r}: {error}")
                continue
            report.counts["pages.kept" if text else "pages.dropped.no_prose"] += 1
            if text:
                lines.append(orjson.dumps({"id": page.title, "text": text}) + b"\n")
        return Result(b"".join(lines), report)


def write_prose(paths: Iterable[Path], output: Path | None, runner: Runner) -> None:
    """Write the prose of every article in the dumps."""
    dumps = find_dumps(paths, runner.report)
    pages = (page for dump in dumps for page in read_pages(dump, runner.report))
    shards = page_shards(keep_articles(pages, runner.report))
    with job_output(runner, output, dumps) as stream:
        for data in runner.run("Cleaning", ProseTask(), shards, dumps):
            stream.write(data)
