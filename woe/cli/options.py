"""Flags that several commands share. A flag has one name and one meaning everywhere."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from woe.extractors.catalogue import EXTRACTORS
from woe.extractors.shaping.extractor import SHAPES
from woe.formats.facts import format_of
from woe.jobs.workers import all_cores

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)

model = click.option(
    "--model", type=PATH, metavar="DIR", help="A folder from `woe build`, not the shipped model."
)
annotator = click.option(
    "--annotator",
    default="embedded",
    show_default=True,
    metavar="NAME",
    help="embedded, stanza, stanza:DIR or spacy:MODEL.",
)
min_confidence = click.option(
    "--min-confidence",
    type=click.FloatRange(0, 1),
    metavar="P",
    help="Drop facts below this confidence.  [default: set for each extractor]",
)
f_min = click.option(
    "--f-min",
    type=click.FloatRange(min=1),
    default=1,
    show_default=True,
    metavar="N",
    help="A pattern seen no more often than this scores 0.",
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=all_cores,
    metavar="N",
    help="Worker processes.  [default: one a core]",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not on local workers."
)
output_file = click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    callback=lambda _context, _option, path: None if path == Path("-") else path,
    help="Write here, not to standard output.",
)
output_folder = click.option(
    "-o", "--output", type=PATH, metavar="DIR", required=True, help="The folder to write."
)


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    """Return one decorator that adds the options in this order."""

    def add(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def extractor_settings(command: F) -> F:
    """Add a flag for each argument of `woe.Extractor`."""
    return together(
        click.option(
            "--extractor",
            type=click.Choice(EXTRACTORS),
            default=EXTRACTORS[0],
            show_default=True,
            help="The method.",
        ),
        click.option(
            "--shape",
            type=click.Choice(list(SHAPES)),
            default="triples",
            show_default=True,
            help="woe: short triples, or one tuple for each predicate.",
        ),
        model,
        annotator,
        min_confidence,
        f_min,
        click.option(
            "--arg-order/--no-arg-order",
            default=True,
            show_default=True,
            help="woe-parse: require arg1 to come before arg2.",
        ),
        click.option(
            "--pp-filter/--no-pp-filter",
            default=True,
            show_default=True,
            help="woe-parse: drop paths through a prepositional phrase that hangs from a noun.",
        ),
    )(command)


def default_format(output: Path | None) -> str:
    """Return the format that the output's name asks for, or `table` for a terminal."""
    return format_of(output) if output else "table" if sys.stdout.isatty() else "jsonl"


def table_or(other: str) -> Callable[[F], F]:
    """Return `--format` for a command that prints a table unless asked for the other format."""
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(["table", other]),
        default="table",
        show_default=True,
        help="The output format.",
    )
