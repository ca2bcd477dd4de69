"""The experiments of the two papers, on public data."""

from collections.abc import Callable
from pathlib import Path

from woe.evaluation.experiments import accuracy, knowledge, relations, training, web
from woe.evaluation.experiments.bench import Bench
from woe.evaluation.results import Results

EXPERIMENTS: dict[str, Callable[[Bench], Results]] = {
    "extractors": accuracy.extractors,
    "web": web.web,
    "length": accuracy.length,
    "training-source": training.training_source,
    "switches": accuracy.switches,
    "categories": web.categories,
    "learning-curve": training.learning_curve,
    "parser-errors": accuracy.parser_errors,
    "knowledge": knowledge.knowledge,
    "relations": relations.relations,
}


def run_experiment(name: str, bench: Bench, output: Path) -> Results:
    """Run an experiment and write its files into the folder `output`."""
    import woe.evaluation.plots  # noqa: F401  A missing extra should stop the run at its start.

    output.mkdir(parents=True, exist_ok=True)
    results = EXPERIMENTS[name](bench)
    results.write(output, {"experiment": name, "signature": bench.signature()})
    return results
