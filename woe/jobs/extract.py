"""The job behind `woe extract`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from woe.extractors.pipeline import Extractor
from woe.formats.facts import FORMATS
from woe.formats.markup import Markup, to_document
from woe.jobs.journal import Result
from woe.jobs.output import job_output
from woe.jobs.shards import Runner, in_shards
from woe.storage.reading import Source
from woe.text.records import Document
from woe.text.report import Report

SHARD_CHARACTERS = 100_000


@dataclass(frozen=True)
class ExtractTask:
    """Extracts the facts of some documents and encodes them."""

    make: Callable[..., Extractor]
    settings: tuple[tuple[str, Any], ...]
    checksums: str
    output_format: str

    def __call__(self, items: list[Document | Markup]) -> Result:
        report = Report()
        documents = [document for item in items if (document := to_document(item, report))]
        facts = list(_extractor(self).stream(documents, report))
        report.counts["facts"] = len(facts)
        return Result(FORMATS[self.output_format].encode(facts), report)

    def failure(self, item: Document | Markup) -> tuple[str, str]:
        return "documents.skipped.failed", f"document {item.id}"


@lru_cache(1)
def _extractor(task: ExtractTask) -> Extractor:
    return task.make(**dict(task.settings))


def extract_documents(
    documents: Iterable[Document | Markup],
    sources: Sequence[Source],
    settings: dict[str, Any],
    output: Path | None,
    output_format: str,
    runner: Runner,
    make: Callable[..., Extractor] = Extractor,
) -> None:
    """Write the documents' facts. `settings` are the arguments of `make`."""
    checksums = make(**settings).checksums  # a bad model stops the job before it reads anything
    if settings.get("model"):  # a cluster's workers have a working folder of their own
        settings = settings | {"model": Path(settings["model"]).resolve()}
    task = ExtractTask(make, tuple(sorted(settings.items())), checksums, output_format)
    shards = in_shards(documents, _size, SHARD_CHARACTERS)
    with job_output(runner, output, sources) as stream:
        FORMATS[output_format].write(runner.run("Extracting", task, shards, sources), stream)


def _size(item: Document | Markup) -> int:
    """Return about how many characters of prose the item holds."""
    if isinstance(item, Document):
        return len(item.text) + 20
    return len(item.content) // (20 if isinstance(item.content, bytes) else 2) + 100
