"""The commands that read text: extract and explain."""

import io
import sys
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from woe.cli import options
from woe.cli.display import running
from woe.extractors.pipeline import Extractor
from woe.formats.documents import READERS, SUFFIXES, read_items
from woe.formats.facts import FORMATS, TABLE_COLUMNS, table_row
from woe.formats.records import ReadOptions
from woe.formats.terminal import printable, write_table
from woe.jobs.extract import extract_documents
from woe.storage.reading import STDIN, Source, TextSource, find_sources
from woe.text.records import Sentence


def _check_encoding(
    _context: click.Context, _option: click.Parameter, name: str | None
) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise click.BadParameter(f"there is no text encoding {name!r}.") from None
    return name


@click.command()
@click.argument("inputs", nargs=-1, type=options.PATH, metavar="[INPUT]...")
@click.option("--text", help="Read this text instead of files.")
@click.option("--lines", is_flag=True, help="Each line is one document and one sentence.")
@click.option(
    "--input-format", type=click.Choice(list(READERS)), help="By default, the file name decides."
)
@click.option(
    "--encoding",
    metavar="NAME",
    callback=_check_encoding,
    help="The encoding of the inputs.  [default: UTF-8; detected for HTML]",
)
@click.option(
    "--text-field", default="text", show_default=True, metavar="NAME", help="In JSON Lines."
)
@click.option("--id-field", default="id", show_default=True, metavar="NAME", help="In JSON Lines.")
@options.extractor_settings
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(FORMATS)),
    help="By default, the output's name decides; a terminal gets a table.",
)
@options.jobs
@options.scheduler
@options.output_file
def extract(
    inputs: tuple[Path, ...],
    text: str | None,
    lines: bool,
    input_format: str | None,
    encoding: str | None,
    text_field: str,
    id_field: str,
    output_format: str | None,
    jobs: int,
    scheduler: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Extract facts from files, folders or standard input."""
    if text is not None and inputs:
        raise click.UsageError("Give --text or inputs, not both.")
    chosen = output_format or options.default_format(output)
    if chosen == "parquet" and not output and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text. Name a file with -o.")
    if text is None and not inputs and sys.stdin.isatty():
        click.echo("Reading standard input. End it with Ctrl-D, or Ctrl-Z on Windows.", err=True)
    with running(jobs, scheduler, prints_results=output is None) as runner:
        sources: list[Source] = (
            find_sources(inputs or [STDIN], SUFFIXES, runner.report)
            if text is None
            else [TextSource(text)]
        )
        reading = ReadOptions(input_format, lines, encoding, text_field, id_field)
        documents = read_items(sources, reading, runner.report)
        extract_documents(documents, sources, settings, output, chosen, runner)


@click.command()
@click.argument("text")
@options.extractor_settings
def explain(text: str, **settings: Any) -> None:
    """Show the parse of TEXT, each candidate pair, and why it is kept or dropped."""
    for sentence, candidates, facts in Extractor(**settings).explain(text):
        _show(printable(sentence.text), _TOKEN_COLUMNS, _token_rows(sentence))
        pairs = [
            [*c[:3], f"{c.score:.2f}", f"dropped: {c.dropped}" if c.dropped else "kept"]
            for c in sorted(candidates, key=lambda c: (c.dropped is not None, -c.score))
        ]
        _show("Candidate pairs", ("arg1", "arg2", "joined by", "score", "verdict"), pairs)
        _show("Facts", TABLE_COLUMNS[1:], [table_row(fact)[1:] for fact in facts])


_TOKEN_COLUMNS = ("#", "word", "lemma", "tag", "head", "label", "chunk")


def _token_rows(sentence: Sentence) -> list[list[str]]:
    chunks = {
        token: "B-NP" if token == chunk.start else "I-NP"
        for chunk in sentence.chunks
        for token in range(chunk.start, chunk.end)
    }
    heads = [str(head + 1) for head in sentence.heads]  # there are none without a tree
    columns = (sentence.words, sentence.lemmas, sentence.tags, heads, sentence.deps)
    rows = enumerate(zip_longest(*columns, fillvalue=""))
    return [[str(token + 1), *cells, chunks.get(token, "")] for token, cells in rows]


def _show(title: str, columns: Iterable[str], rows: list[list[str]]) -> None:
    stream = sys.stdout.buffer
    stream.write(f"{title}{'' if rows else ': none'}\n\n".encode())
    if rows:
        write_table(stream, list(columns), rows)
        stream.write(b"\n")


COMMANDS = (extract, explain)
