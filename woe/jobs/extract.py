"""The job behind `woe extract`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from woe.extractors.model import MODEL, model_folder
from woe.extractors.pipeline import Extractor
from woe.formats.facts import FORMATS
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

    settings: tuple[tuple[str, Any], ...]
    checksums: str
    output_format: str

    def __call__(self, documents: list[Document]) -> Result:
        sentences = list(_extractor(self).by_sentence(documents))
        facts = [fact for found in sentences for fact in found]
        report = Report()
        report.counts.update(sentences=len(sentences), facts=len(facts))
        return Result(FORMATS[self.output_format].encode(facts), report)


@lru_cache(1)
def _extractor(task: ExtractTask) -> Extractor:
    return Extractor(**dict(task.settings))


def extract_documents(
    documents: Iterable[Document],
    sources: Sequence[Source],
    settings: dict[str, Any],
    output: Path | None,
    output_format: str,
    runner: Runner,
) -> None:
    """Write the documents' facts. `settings` are the arguments of `Extractor`."""
    checksums = str(MODEL.read(model_folder(settings.get("model")))["files"])
    task = ExtractTask(tuple(sorted(settings.items())), checksums, output_format)
    _extractor(task)  # a bad model or setting stops the job before it reads anything
    shards = in_shards(documents, lambda document: len(document.text) + 20, SHARD_CHARACTERS)
    with job_output(runner, output, sources) as stream:
        FORMATS[output_format].write(runner.run("Extracting", task, shards, sources), stream)
