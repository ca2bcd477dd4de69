"""The commands of the knowledge base: index, query, serve and export."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import orjson

from woe.cli import options
from woe.cli.display import running
from woe.formats.terminal import write_table
from woe.knowledge.api import FACT_SUFFIXES
from woe.knowledge.results import Answer, ClassRelation, Result
from woe.knowledge.store import Store
from woe.storage.reading import STDIN, Source, find_sources, suffix_of
from woe.storage.writing import new_file

_store = click.argument("store", type=options.PATH)


@click.command()
@click.argument("facts", nargs=-1, type=options.PATH, metavar="[FACTS]...")
@click.option(
    "--remove", multiple=True, metavar="DOC", help="Take this document out. May be repeated."
)
@click.option(
    "--corpus", type=options.PATH, metavar="DIR", help="Link names to this corpus's titles."
)
@click.option(
    "--min-support",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Show only facts from N distinct sentences.",
)
@click.option(
    "--distributional",
    type=click.IntRange(0, 10**9),
    nargs=3,
    metavar="N E1 E2",
    help="Show only relations with N facts, E1 subjects and E2 objects; the thesis has 50 50 20.",
)
@click.option(
    "--score", type=click.Choice(["count", "urns"]), help="How facts rank.  [default: count]"
)
@click.option("--resolve/--no-resolve", default=None, help="Merge synonyms.  [default: resolve]")
@click.option(
    "-o",
    "--output",
    type=options.PATH,
    metavar="FILE",
    required=True,
    help="The store to make or change.",
)
def index(
    facts: tuple[Path, ...],
    remove: tuple[str, ...],
    corpus: Path | None,
    output: Path,
    **settings: Any,
) -> None:
    """Add the output of `woe extract` to a store. Settings hold until they are given again."""
    from woe.knowledge.indexing import update_store

    is_change = remove or corpus or any(value is not None for value in settings.values())
    if not facts and not (is_change and output.exists()):
        if sys.stdin.isatty() or remove:
            raise click.UsageError(
                "Give files of facts, or a store that exists and a change to it."
            )
        facts = (STDIN,)
    with running() as runner:
        sources = find_sources(facts, FACT_SUFFIXES, runner.report)
        update_store(output, sources, runner.report, remove, corpus, runner.progress, **settings)


@click.command()
@_store
@click.argument("question", required=False)
@click.option("--arg1", metavar="TEXT", help="The first argument.")
@click.option("--rel", metavar="TEXT", help="The relation.")
@click.option("--arg2", metavar="TEXT", help="The second argument.")
@click.option("--entity", metavar="TEXT", help="Either argument.")
@click.option("--plain", is_flag=True, help="Leave out facts that carry a mark.")
@click.option("--concrete", is_flag=True, help="Only facts between a name and a name or date.")
@click.option("--class", "is_a", metavar="NOUN", help="Rank the relations of all that is a NOUN.")
@click.option("--class-file", type=options.PATH, metavar="FILE", help="Of these names, one a line.")
@click.option(
    "--dbpedia",
    type=options.PATH,
    multiple=True,
    help="Take --class as a type in these DBpedia files.",
)
@click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    default=20,
    show_default=True,
    metavar="N",
    help="The most results.",
)
@click.option(
    "--evidence",
    type=click.IntRange(0, 10**9),
    default=3,
    show_default=True,
    metavar="N",
    help="The most sentences for each.",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "jsonl"]),
    help="By default, a table on a terminal and JSON Lines otherwise.",
)
def query(
    store: Path,
    question: str | None,
    is_a: str | None,
    class_file: Path | None,
    dbpedia: tuple[Path, ...],
    limit: int,
    evidence: int,
    output_format: str | None,
    **parts: Any,
) -> None:
    """Answer a QUESTION, find facts by their parts, or rank the relations of a class."""
    if (question is not None) + any(parts.values()) + bool(is_a or class_file) > 1:
        raise click.UsageError("Give a question, parts of a fact or a class, but only one of them.")
    results: Sequence[Answer | ClassRelation | Result]
    with Store(store) as opened:
        if question is not None:
            results = opened.ask(question, limit, evidence)
        elif is_a and dbpedia:
            from woe.knowledge.classes import instances_of

            results = opened.class_relations(instances_of(is_a, dbpedia), limit=limit)
        elif is_a or class_file:
            names = [line.strip() for _, line in Source(class_file).lines()] if class_file else []
            results = opened.class_relations(filter(None, names), is_a, limit)
        else:
            results = opened.query(**parts, limit=limit, evidence=evidence)
    if not results:
        click.echo("Nothing found.", err=True)
    elif (output_format or options.default_format(None)) == "jsonl":
        sys.stdout.buffer.writelines(orjson.dumps(result) + b"\n" for result in results)
    else:
        rows = [_cells(result) for result in results]
        write_table(
            sys.stdout.buffer, list(rows[0]), [list(map(str, row.values())) for row in rows]
        )


def _cells(result: Answer | ClassRelation | Result) -> dict[str, object]:
    if isinstance(result, ClassRelation):
        return {
            "rel": result.rel,
            "facts": result.facts,
            "members": result.members,
            "pmi": f"{result.pmi:.2f}",
        }
    fact = result.facts[0] if isinstance(result, Answer) else result
    rest = {"support": result.support, "marks": ", ".join(fact.marks)}
    rest["doc"] = "".join(evidence.doc for evidence in fact.evidence[:1])
    if isinstance(result, Answer):
        return {"answer": result.answer, "fact": fact, **rest}
    return {
        "arg1": fact.arg1,
        "rel": fact.rel,
        "arg2": " | ".join([fact.arg2, *fact.extra]),
        **rest,
    }


@click.command()
@_store
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="Listen here. There is no login.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port; 0 takes a free one.",
)
def serve(store: Path, host: str, port: int) -> None:
    """Serve a search page and a JSON API for a store."""
    from woe.web.server import serve as run

    run(store, host, port, lambda url: click.echo(f"Serving {store} at {url}", err=True))


@click.command()
@_store
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["turtle", "ntriples", "neo4j"]),
    help="By default, the output's name decides: .ttl, .nt, or a folder for neo4j.",
)
@click.option(
    "--base",
    default="urn:woe:",
    show_default=True,
    metavar="IRI",
    help="RDF: the start of new IRIs.",
)
@options.output_file
def export(store: Path, output_format: str | None, base: str, output: Path | None) -> None:
    """Write a store as RDF, or as nodes.csv and edges.csv for Neo4j."""
    from woe.knowledge.export import write_neo4j, write_rdf

    by_name = (
        {".ttl": "turtle", ".nt": "ntriples", "": "neo4j"}.get(suffix_of(output))
        if output
        else "turtle"
    )
    if not (chosen := output_format or by_name) or (chosen == "neo4j" and not output):
        raise click.UsageError("Name a .ttl or .nt file or a folder with -o, or give --format.")
    if output and output.resolve() == store.resolve():
        raise click.UsageError(f"{output} is the store. Choose another output.")
    with Store(store) as opened:
        if output and chosen == "neo4j":
            write_neo4j(opened, output)
        else:
            with new_file(output) as stream:
                write_rdf(opened, stream, chosen, base)


COMMANDS = (index, query, serve, export)
