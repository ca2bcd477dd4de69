"""The commands that measure: evaluate and experiment."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from woe.cli import options
from woe.cli.display import running
from woe.extractors.catalogue import EXTRACTORS
from woe.formats.terminal import printable, write_table
from woe.storage.writing import new_file

EXPERIMENTS = (
    "extractors web length training-source switches categories learning-curve parser-errors "
    "knowledge relations"
).split()

_gold = click.option(
    "--gold", type=options.PATH, metavar="FILE", required=True, help="The gold file."
)
_format = options.table_or("json")


@click.group()
def evaluate() -> None:
    """Score an extractor, another system's output or an annotator."""


def _benchmark_options(command: Callable[..., None]) -> Callable[..., None]:
    return options.together(
        _gold,
        click.option(
            "--system", type=options.PATH, metavar="FILE", help="Score this output, not woe's."
        ),
        click.option(
            "--against",
            metavar="FILE|NAME",
            help="Compare with this output or extractor, by a paired bootstrap.",
        ),
        click.option(
            "--mistakes",
            type=options.PATH,
            metavar="FILE",
            help="List the misses and false extractions here; - is standard output.",
        ),
        options.extractor_settings,
        _format,
    )(command)


@evaluate.command()
@_benchmark_options
def carb(gold: Path, **arguments: Any) -> None:
    """Score on CaRB, at the threshold with the best F1."""
    from woe.evaluation.carb import Carb

    _score(Carb.load(gold), gold, **arguments)


@evaluate.command()
@_benchmark_options
@click.option(
    "--part",
    type=click.Choice(["all", "tuning", "held-out"]),
    default="all",
    show_default=True,
    help="held-out is every third sentence; woe is tuned to the others.",
)
def benchie(gold: Path, part: str, **arguments: Any) -> None:
    """Score on BenchIE."""
    from woe.evaluation.benchie import Benchie

    _score(Benchie.load(gold).part(part), gold, **arguments)


@evaluate.command()
@_gold
@options.annotator
@_format
def conllu(gold: Path, annotator: str, output_format: str) -> None:
    """Score an annotator on a treebank, from each sentence's raw text."""
    from woe.evaluation.systems import evaluate_annotator

    _print(evaluate_annotator(annotator, gold), output_format)


def _score(
    benchmark: Any,
    gold: Path,
    system: Path | None,
    against: str | None,
    mistakes: Path | None,
    output_format: str,
    **settings: Any,
) -> None:
    from woe.evaluation.scores import paired_bootstrap
    from woe.evaluation.systems import evaluate_extractor, evaluate_file

    source_of = click.get_current_context().get_parameter_source
    if system and any(source_of(name) is ParameterSource.COMMANDLINE for name in settings):
        raise click.UsageError("Give --system or the settings of an extractor, not both.")
    inputs = [path.resolve() for path in (gold, system, against and Path(against)) if path]
    if mistakes and mistakes.resolve() in inputs:
        raise click.UsageError(f"{mistakes} is among the inputs. Choose another output.")
    own = evaluate_file(benchmark, system) if system else evaluate_extractor(benchmark, **settings)
    summary = own.summary()
    if against:
        shared = {name: settings[name] for name in ("model", "annotator")}
        other = (
            evaluate_extractor(benchmark, extractor=against, **shared)
            if against in EXTRACTORS
            else evaluate_file(benchmark, Path(against))
        )
        summary["against"] = other.summary() | paired_bootstrap(own.scores, other.scores)
    if mistakes:
        with new_file(None if mistakes == Path("-") else mistakes) as stream:
            for kind, sentence, row in own.scores.mistakes:
                stream.write(f"{kind}\t{printable(str(row))}\t{printable(sentence)}\n".encode())
    _print(summary, output_format)


def _print(summary: dict[str, Any], output_format: str) -> None:
    from woe.evaluation.results import shown

    if output_format == "json":
        click.echo(json.dumps(summary))
        return
    for name, value in summary.items():
        if isinstance(value, dict):
            click.echo(f"\n{name}")
            _print(value, output_format)
        else:
            click.echo(f"{name.replace('_', ' '):<15}{shown(value)}")


@click.command()
@click.argument("name", type=click.Choice(EXPERIMENTS), metavar="NAME")
@click.option(
    "--data", type=options.PATH, metavar="DIR", required=True, help="The folder of public data."
)
@click.option(
    "--split",
    type=click.Choice(["dev", "test"]),
    default="test",
    show_default=True,
    help="Of CaRB and GUM.",
)
@click.option(
    "--corpus",
    type=options.PATH,
    metavar="DIR",
    help="Train on this corpus.  [default: ingest the dumps in the data folder]",
)
@click.option(
    "--store",
    type=options.PATH,
    metavar="FILE",
    help="Use this store.  [default: make one from the data folder]",
)
@options.model
@options.annotator
@options.jobs
@options.output_folder
def experiment(name: str, jobs: int, output: Path, **settings: Any) -> None:
    """Repeat an experiment of the papers; write results.json, table.md and plot.png.

    NAME is extractors, web, length, training-source, switches, categories, learning-curve,
    parser-errors, knowledge or relations.
    """
    from woe.evaluation.experiments import run_experiment
    from woe.evaluation.experiments.bench import Bench

    with running(jobs) as runner:
        heading, *rows = run_experiment(name, Bench(runner=runner, **settings), output).cells()
    write_table(sys.stdout.buffer, heading, rows)


COMMANDS = (evaluate, experiment)
