"""The job behind `woe ingest`: dumps in, a corpus of matched sentences out."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

import orjson

from woe.jobs.indexing import build_index
from woe.jobs.journal import Result, open_journal
from woe.jobs.prose import PageTask, page_shards
from woe.jobs.shards import Runner
from woe.learning import matcher
from woe.learning.article import Article
from woe.learning.corpus import CORPUS, MATCHES, NAMES, UNMATCHED, to_line
from woe.storage.reading import STDIN, Source, find_sources
from woe.storage.writing import is_special, new_file
from woe.syntax.annotator import load_annotator
from woe.text.errors import InputError
from woe.text.report import Report
from woe.wikipedia import dbpedia
from woe.wikipedia.dump import Page, find_dumps, keep_articles, read_pages
from woe.wikipedia.index import Index
from woe.wikipedia.outline import BrokenMarkupError

_SEPARATOR = b"\0"


@dataclass(frozen=True)
class MatchTask(PageTask):
    """Matches some articles. Its data is their matches and their unmatched sample, each ended."""

    index: Path
    index_digest: str
    annotator: str
    seed: int

    def __call__(self, pages: list[Page]) -> Result:
        annotator, report = load_annotator(self.annotator), Report()
        candidates, sample = [], []
        with closing(Index(self.index)) as index:
            for page in pages:
                counted = Report()
                try:
                    article = Article(page, index, annotator)
                    found = matcher.find_candidates(article, index, counted)
                    lines = matcher.sample_lines(article, found, self.seed)
                except BrokenMarkupError as error:
                    report.skip("pages.dropped.broken_markup", f"page {page.title!r}: {error}")
                    continue
                report.add(counted)
                kind = "with_infobox" if article.has_infobox else "without_infobox"
                report.counts[f"pages.kept.{kind}"] += 1
                candidates += found
                sample += [(page.title, line) for line in lines]
        matches = matcher.confirm(candidates, annotator, report)
        unmatched = matcher.parse_sample(sample, annotator)
        report.counts.update(matches=len(matches), unmatched_sample=len(unmatched))
        parts = [b"".join(map(to_line, matches)), b"".join(map(to_line, unmatched))]
        return Result(b"".join(part + _SEPARATOR for part in parts), report)


def ingest(
    paths: Iterable[Path],
    rdf_paths: Iterable[Path],
    output: Path,
    annotator: str,
    seed: int,
    runner: Runner,
) -> None:
    """Match the infobox values of the dumps' articles to sentences and write a corpus."""
    report = runner.report
    dumps, rdf = find_dumps(paths, report), find_sources(rdf_paths, dbpedia.SUFFIXES, report)
    for dump in dumps:
        if dump.path == STDIN or is_special(dump.path):
            raise InputError(f"A dump is read twice, so it must be a file, not {dump.name}.")
    CORPUS.check_output(output)
    load_annotator(annotator)  # a missing model stops the job before the first pass, not after
    details: dict[str, Any] = {
        "settings": {"annotator": annotator, "seed": seed},
        "inputs": [{"name": source.path.name, "bytes": source.size} for source in (*dumps, *rdf)],
    }
    with open_journal(output) as runner.journal, runner, CORPUS.create(output, details) as draft:
        index = runner.journal.folder / "index.db"
        build_index(index, dumps, rdf, runner)
        task = MatchTask(index, runner.digest.hexdigest(), annotator, seed)
        shards = page_shards(_articles(dumps, report))
        with new_file(draft / MATCHES) as matches, new_file(draft / UNMATCHED) as unmatched:
            for data in runner.run("Matching", task, shards, dumps):
                for stream, part in zip(cycle((matches, unmatched)), data.split(_SEPARATOR)):
                    stream.write(part)
        with closing(Index(index)) as names, new_file(draft / NAMES) as stream:
            stream.writelines(orjson.dumps(row) + b"\n" for row in names.names())
        details["counts"] = {
            k: n for k, n in sorted(report.counts.items()) if n and k != "shards.retried"
        }


def _articles(dumps: Sequence[Source], report: Report) -> Iterator[Page]:
    """Yield each English article once."""
    with closing(sqlite3.connect("")) as seen:  # a temporary file: titles alone can fill memory
        seen.execute("CREATE TABLE titles (title TEXT PRIMARY KEY) WITHOUT ROWID")
        for dump in dumps:
            for page in keep_articles(read_pages(dump, report), report):
                if not page.site.is_english:
                    report.skip("pages.dropped.not_english", dump.name)
                elif seen.execute("INSERT OR IGNORE INTO titles VALUES (?)", [page.title]).rowcount:
                    yield page
                else:
                    report.counts["pages.dropped.repeated_title"] += 1
