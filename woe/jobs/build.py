"""The job behind `woe build`: a corpus in, a model out."""

from collections.abc import Callable, Iterator
from pathlib import Path

from woe.extractors.crf import ITERATIONS, Weights
from woe.extractors.model import MODEL
from woe.jobs.shards import Progress
from woe.learning import examples
from woe.learning.corpus import CORPUS, Match, read_matches
from woe.learning.material import Material
from woe.learning.patterns import learn_patterns
from woe.learning.trainers import train_bayes, train_chain_model
from woe.text.errors import InputError
from woe.text.report import Report


def build(corpus: Path, output: Path, report: Report, progress: Progress) -> None:
    """Learn the pattern database and the three shallow extractors from a corpus."""
    manifest = CORPUS.read(corpus)
    total = manifest.get("counts", {}).get("matches", 0)

    def all_matches() -> Iterator[Match]:
        for number, match in enumerate(read_matches(corpus), 1):
            progress("Learning patterns", number, total)
            yield match

    def iterations(name: str) -> Callable[[int], None]:
        progress(f"Training {name}", 0, ITERATIONS)
        return lambda done: progress(f"Training {name}", done, ITERATIONS)

    details = {key: manifest.get(key) for key in ("settings", "inputs")}
    with MODEL.create(output, details) as draft:
        patterns = learn_patterns(all_matches(), report)
        patterns.save(draft)
        matches, others, parsed = Material.read(corpus)
        matched = examples.balanced(
            examples.matched_positives(matches), examples.uncovered_pairs(others, patterns)
        )
        trainers: dict[str, Callable[[], Weights]] = {
            "woe-pos": lambda: train_chain_model(matched, 1, iterations("woe-pos")),
            "o-crf": lambda: train_chain_model(
                examples.self_labelled(parsed), 2, iterations("o-crf")
            ),
            "o-nb": lambda: train_bayes(examples.self_labelled(parsed)),
        }
        for name, train in trainers.items():
            try:
                train().save(draft / f"{name}.npz")
            except InputError as error:
                raise InputError(
                    f"{corpus} gives {name} {error}. Ingest more English articles with infoboxes."
                ) from error
        details["counts"] = dict(sorted(report.counts.items()))
