"""The job behind `woe build`: a corpus in, a model out."""

from collections.abc import Iterator
from pathlib import Path

from woe.extractors.model import MODEL
from woe.jobs.shards import Progress
from woe.learning.corpus import CORPUS, Match, read_matches
from woe.learning.patterns import learn_patterns
from woe.text.errors import InputError
from woe.text.report import Report


def build(corpus: Path, output: Path, report: Report, progress: Progress) -> None:
    """Learn a model from the corpus's matches."""
    manifest = CORPUS.read(corpus)
    total = manifest.get("counts", {}).get("matches", 0)

    def matches() -> Iterator[Match]:
        for number, match in enumerate(read_matches(corpus), 1):
            progress("Learning patterns", number, total)
            yield match

    details = {key: manifest.get(key) for key in ("settings", "inputs")}
    with MODEL.create(output, details) as draft:
        patterns = learn_patterns(matches(), report)
        if not patterns.frequencies:
            raise InputError(
                f"{corpus} has no matched sentence to learn from. "
                "Ingest English articles that have infoboxes."
            )
        patterns.save(draft)
        details["counts"] = dict(sorted(report.counts.items()))
