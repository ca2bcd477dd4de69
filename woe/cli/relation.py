"""The commands for one chosen relation."""

from pathlib import Path
from typing import Any

import click

from woe.cli import options, reading
from woe.cli.display import running
from woe.formats.terminal import printable


@click.group()
def relation() -> None:
    """Learn one relation, and extract it with high recall."""


@relation.command()
@click.argument("texts", nargs=-1, type=options.PATH, metavar="[INPUT]...")
@click.option("--relation", "name", metavar="TEXT", help="Its wording, such as 'was born in'.")
@click.option("--facts", type=options.PATH, metavar="FILE", help="Label from this store.")
@click.option("--labels", type=options.PATH, metavar="FILE", help="Use these labelled sentences.")
@click.option(
    "--seeds", type=options.PATH, metavar="FILE", help="Label the INPUT from these pairs."
)
@click.option(
    "--corpus", type=options.PATH, metavar="DIR", help="Label from this corpus's matches."
)
@click.option("--attribute", metavar="NAME", help="The infobox attribute, with --corpus.")
@click.option(
    "--method",
    type=click.Choice(["r1-crf", "h-crf", "ssk"]),
    default="r1-crf",
    show_default=True,
    help="The learner.",
)
@options.annotator
@options.output_folder
def train(
    texts: tuple[Path, ...],
    name: str | None,
    attribute: str | None,
    method: str,
    annotator: str,
    output: Path,
    **given: Path | None,
) -> None:
    """Learn a relation from a store, a labelled file, seed pairs or an infobox attribute."""
    from woe.knowledge.store import Store
    from woe.relations import sources, textrunner
    from woe.relations.model import RELATION, train_relation

    chosen = [(flag, path) for flag, path in given.items() if path]
    if len(chosen) != 1:
        raise click.UsageError("Give one of --facts, --labels, --seeds and --corpus.")
    ((flag, path),) = chosen
    if (flag == "seeds") != bool(texts) or (flag == "corpus") != bool(attribute):
        raise click.UsageError("--seeds goes with text to read, and --corpus with --attribute.")
    if flag == "facts" and not name:
        raise click.UsageError("--facts needs --relation.")
    name = " ".join((name or (attribute or output.resolve().name).replace("_", " ")).split())
    RELATION.check_output(output)
    with running() as runner:
        runner.progress("Labelling", 0, 0)
        if flag == "facts":
            with Store(path) as store:
                labels, phrasings = textrunner.self_labelled(store, name)
            for side, counts in phrasings._asdict().items():
                listed = ", ".join(f"{wording} ({n})" for wording, n in counts.most_common(12))
                click.echo(f"Taken as {side}: {printable(listed) or 'nothing'}")
        elif flag == "labels":
            labels = sources.from_file(path, runner.report)
        elif flag == "seeds":
            labels = sources.from_seeds(
                sources.read_seeds(path), sources.sentences_in(texts, runner.report)
            )
        else:
            labels = sources.from_corpus(path, attribute or "")
        runner.progress("Training", 0, 0)
        train_relation(name, labels, method, runner.report, annotator).save(output, runner.report)


@relation.command()
@click.argument("model", type=options.PATH)
@reading.inputs
@options.annotator
@options.min_confidence
@reading.outputs
def extract(**arguments: Any) -> None:
    """Extract the relation that MODEL has learned, from files, folders or standard input."""
    from woe.relations.model import RelationExtractor

    reading.run_extraction(RelationExtractor, **arguments)
