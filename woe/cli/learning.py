"""The commands that learn from Wikipedia: prose, ingest, build and patterns.

Each imports its job when it runs, so that the other commands start quickly.
"""

import sys
from pathlib import Path

import click
import orjson

from woe.cli import options
from woe.cli.display import running
from woe.extractors.patterns import PatternDatabase
from woe.formats.terminal import write_table

_dumps = click.argument("dumps", nargs=-1, required=True, type=options.PATH, metavar="DUMP...")


@click.command()
@_dumps
@options.jobs
@options.scheduler
@options.output_file
def prose(dumps: tuple[Path, ...], jobs: int, scheduler: str | None, output: Path | None) -> None:
    """Write the articles of MediaWiki dumps as JSON Lines of clean text."""
    from woe.jobs.prose import write_prose

    with running(jobs, scheduler, prints_results=output is None) as runner:
        write_prose(dumps, output, runner)


@click.command()
@_dumps
@click.option(
    "--dbpedia",
    type=options.PATH,
    multiple=True,
    help="A DBpedia file, or a folder of them. May be repeated.",
)
@options.annotator
@click.option(
    "--seed", default=1, show_default=True, metavar="N", help="Chooses the unmatched sample."
)
@options.jobs
@options.scheduler
@options.output_folder
def ingest(
    dumps: tuple[Path, ...],
    dbpedia: tuple[Path, ...],
    annotator: str,
    seed: int,
    jobs: int,
    scheduler: str | None,
    output: Path,
) -> None:
    """Match infobox values to the sentences that state them, and write a corpus."""
    from woe.jobs.ingest import ingest as ingest_dumps

    with running(jobs, scheduler) as runner:
        ingest_dumps(dumps, dbpedia, output, annotator, seed, runner)


@click.command()
@click.argument("corpus", type=options.PATH)
@options.output_folder
def build(corpus: Path, output: Path) -> None:
    """Learn a model from a corpus."""
    from woe.jobs.build import build as build_model

    with running() as runner:
        build_model(corpus, output, runner.report, runner.progress)


@click.command()
@options.model
@options.f_min
@options.table_or("jsonl")
def patterns(model: Path | None, f_min: float, output_format: str) -> None:
    """List the pattern database, most frequent first."""
    database = PatternDatabase.load(model, f_min)
    rows = [(f, database.weight(pattern), pattern) for pattern, f in database.frequencies.items()]
    columns, stream = ("frequency", "weight", "pattern"), sys.stdout.buffer
    if output_format == "table":
        write_table(stream, columns, [(str(f), f"{w:.3f}", pattern) for f, w, pattern in rows])
    else:
        stream.writelines(orjson.dumps(dict(zip(columns, r, strict=True))) + b"\n" for r in rows)
        stream.flush()


COMMANDS = (prose, ingest, build, patterns)
