"""The `woe` command."""

import os
import sys
from typing import Any

import click

from woe.cli import evaluating, extracting, knowledge, learning, relation
from woe.formats.terminal import printable
from woe.jobs.workers import collect_rarely
from woe.text.errors import WoeError


class _Group(click.Group):
    """Turns a fault that the user can mend into one line and an exit status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # the reader has had enough, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise SystemExit(0) from None
        except KeyboardInterrupt as error:
            click.echo(_line("Interrupted.", error), err=True)
            raise SystemExit(130) from None
        except WoeError as error:
            raise click.ClickException(_line(str(error), error)) from error
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(
                _line(f"{place}{error.strerror or error}.", error)
            ) from error


def _line(message: str, error: BaseException) -> str:
    return printable(" ".join([message, *getattr(error, "__notes__", [])]))


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="woe-openie", prog_name="woe")
def main() -> None:
    """Open information extraction that teaches itself from Wikipedia."""
    collect_rarely()


for _command in (
    *extracting.COMMANDS,
    *learning.COMMANDS,
    *knowledge.COMMANDS,
    relation.relation,
    *evaluating.COMMANDS,
):
    main.add_command(_command)
