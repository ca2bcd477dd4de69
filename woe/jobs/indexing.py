"""The first pass of `woe ingest`: gather synonyms and DBpedia's values."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import orjson

from woe.jobs.journal import Result
from woe.jobs.prose import PageTask, page_shards
from woe.jobs.shards import Runner, in_shards
from woe.storage.reading import Source
from woe.text.report import Report
from woe.wikipedia.dbpedia import Statement, read_statements
from woe.wikipedia.dump import Page, read_pages
from woe.wikipedia.index import IndexWriter, backward_links

SHARD_STATEMENTS = 20_000


@dataclass(frozen=True)
class LinkTask(PageTask):
    """Finds the titles, redirects and piped links of some pages."""

    def __call__(self, pages: list[Page]) -> Result:
        titles = [page.title for page in pages if page.redirect is None]
        redirects = [(page.title, page.redirect) for page in pages if page.redirect]
        anchors = [link for page in pages for link in backward_links(page.text)]
        return Result(orjson.dumps([titles, redirects, anchors]) + b"\n", Report())


@dataclass(frozen=True)
class StatementTask:
    """Parses some lines of RDF."""

    def __call__(self, lines: list[tuple[str, str]]) -> Result:
        report = Report()
        return Result(orjson.dumps(list(read_statements(lines, report)), list) + b"\n", report)

    def failure(self, line: tuple[str, str]) -> tuple[str, str]:
        return "rdf.dropped.failed", line[0]


def build_index(path: Path, dumps: Sequence[Source], rdf: Sequence[Source], runner: Runner) -> None:
    """Read all the inputs once and write the index that the matcher looks things up in."""
    # The second pass reads the same pages, and counts them then.
    pages = (page for dump in dumps for page in read_pages(dump, Report()) if page.site.is_english)
    with closing(IndexWriter(path)) as writer:
        for data in runner.run("Reading links", LinkTask(), page_shards(pages), dumps):
            for titles, redirects, anchors in map(orjson.loads, data.splitlines()):
                writer.add_titles(titles)
                writer.add_redirects(redirects)
                writer.add_anchors(anchors)
        if rdf:
            shards = in_shards(_rdf_lines(rdf), lambda _: 1, SHARD_STATEMENTS)
            for data in runner.run("Reading DBpedia", StatementTask(), shards, rdf):
                for rows in map(orjson.loads, data.splitlines()):
                    writer.add_statements([Statement(*row) for row in rows])
        writer.finish()


def _rdf_lines(sources: Sequence[Source]) -> Iterator[tuple[str, str]]:
    """Yield each statement with its place. One that is not UTF-8 is passed on as malformed."""
    for source in sources:
        name = source.name.encode(errors="replace").decode()
        for number, written in source.lines():
            line = written.strip()
            if line and not line.startswith("#"):
                whole = line.isascii() or line.encode(errors="ignore").decode() == line
                yield f"{name}, line {number}", line if whole else "?"
