"""The layout and the docs."""

import ast
import re
import shlex
import shutil

import click
import pytest

from tests.helpers import DUMPS, ROOT, woe
from woe.cli import main

LAYERS = "text storage syntax wikipedia formats extractors learning jobs knowledge relations "
LAYERS += "evaluation web cli"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), DUMPS / "README.md"]
_BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def test_imports_run_one_way():
    rank = {name: number for number, name in enumerate(LAYERS.split())}
    for path in (ROOT / "woe").glob("*/**/*.py"):
        own = rank[path.relative_to(ROOT / "woe").parts[0]]
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("woe."):
                assert rank[node.module.split(".")[1]] <= own, f"{path} imports {node.module}"


def commands(group, name="woe"):
    for child, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} {child}")
        else:
            yield f"{name} {child}", command


def test_every_command_and_flag_has_help_and_docs():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    flags = set()
    for name, command in commands(main):
        assert command.help
        assert f"`{name}" in page
        for option in command.params:
            if isinstance(option, click.Option):
                assert option.help, (name, option.name)
                flags |= {flag for flag in option.opts + option.secondary_opts if flag[1] == "-"}
    described = {
        flag
        for row in re.findall(r"^\| ([^|]*)", page, re.MULTILINE)
        for flag in re.findall(r"--[\w-]+", row)
    }
    assert described == flags


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples_run_and_print_what_is_shown(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    for link in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    shutil.copytree(DUMPS, tmp_path / "dumps")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in _BLOCK.findall(text):
        if kind == "python":
            exec(block, names)
        for example in block.split("$ woe ")[1:] if kind == "console" else ():
            command, _, shown = example.partition("\n")
            flags = ["--format", "table"] * ("──" in shown and "--format" not in command)
            printed = woe(*shlex.split(command), *flags).stdout
            words, expected = (re.findall(r"[^\s─]+", side) for side in (printed, shown))
            assert words[: len(expected)] == expected
