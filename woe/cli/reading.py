"""The inputs and outputs of the commands that read text in bulk."""

import io
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from woe.cli import options
from woe.cli.display import running
from woe.extractors.pipeline import Extractor
from woe.formats.documents import READERS, SUFFIXES, read_items
from woe.formats.facts import FORMATS
from woe.formats.records import ReadOptions
from woe.jobs.extract import extract_documents
from woe.storage.reading import STDIN, Source, TextSource, find_sources


def _check_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise click.BadParameter(f"there is no text encoding {name!r}.") from None
    return name


def inputs(command: options.F) -> options.F:
    return options.together(
        click.argument("paths", nargs=-1, type=options.PATH, metavar="[INPUT]..."),
        click.option("--text", help="Read this text instead of files."),
        click.option("--lines", is_flag=True, help="Each line is one document and one sentence."),
        click.option(
            "--input-format",
            type=click.Choice(list(READERS)),
            help="By default, the file name decides.",
        ),
        click.option(
            "--encoding",
            metavar="NAME",
            callback=_check_encoding,
            help="The encoding of the inputs.  [default: UTF-8; detected for HTML]",
        ),
        click.option(
            "--text-field", default="text", show_default=True, metavar="NAME", help="In JSON Lines."
        ),
        click.option(
            "--id-field", default="id", show_default=True, metavar="NAME", help="In JSON Lines."
        ),
    )(command)


def outputs(command: options.F) -> options.F:
    return options.together(
        click.option(
            "--format",
            "output_format",
            type=click.Choice(list(FORMATS)),
            help="By default, the output's name decides; a terminal gets a table.",
        ),
        options.jobs,
        options.scheduler,
        options.output_file,
    )(command)


def run_extraction(
    make: Callable[..., Extractor],
    paths: tuple[Path, ...],
    text: str | None,
    output_format: str | None,
    jobs: int,
    scheduler: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Run the extractor that `make` gives for the settings that are not about reading."""
    reading = ReadOptions(**{field.name: settings.pop(field.name) for field in fields(ReadOptions)})
    chosen = output_format or options.default_format(output)
    if text is not None and paths:
        raise click.UsageError("Give --text or inputs, not both.")
    if chosen == "parquet" and not output and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text. Name a file with -o.")
    if text is None and not paths and sys.stdin.isatty():
        click.echo("Reading standard input. End it with Ctrl-D, or Ctrl-Z on Windows.", err=True)
    with running(jobs, scheduler, prints_results=output is None) as runner:
        sources: list[Source] = (
            find_sources(paths or [STDIN], SUFFIXES, runner.report)
            if text is None
            else [TextSource(text)]
        )
        items = read_items(sources, reading, runner.report)
        extract_documents(items, sources, settings, output, chosen, runner, make)
