"""The commands that read text: extract and explain."""

import sys
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import click

from woe.cli import options, reading
from woe.extractors.pipeline import Extractor
from woe.formats.facts import TABLE_COLUMNS, table_row
from woe.formats.terminal import printable, write_table
from woe.text.records import Sentence


@click.command()
@reading.inputs
@options.extractor_settings
@reading.outputs
def extract(**arguments: Any) -> None:
    """Extract facts from files, folders or standard input."""
    reading.run_extraction(Extractor, **arguments)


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
