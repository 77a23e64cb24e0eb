"""The examples in the manual give the output that it shows."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from other_games import FILE_NAMES, LISTS, store
from typer.testing import CliRunner

from deckodds.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
COMMANDS = [
    example.split("\n", 1)
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.S)
    for example in block.split("$ deckodds ")[1:]
]


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[line for line, _ in COMMANDS])
def test_a_command(command, shown, tmp_path, monkeypatch):
    for game, name in FILE_NAMES.items():
        if name in shlex.split(command):
            store(tmp_path, game)
            (tmp_path / name).write_text(LISTS[game], "utf-8")
            monkeypatch.chdir(tmp_path)
    printed = CliRunner().invoke(app, shlex.split(command)).output
    printed = re.sub(r"Compiling the simulator.*\n", "", printed)  # if this test runs first
    start, cut, _ = shown.partition("...\n")
    assert (printed[: len(start)] if cut else printed) == start


def test_the_python_page():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_the_readmes_example_command():
    command = re.search(r"python3 run\.py (chance .*)", PAGES[0].read_text("utf-8"))[1]
    assert CliRunner().invoke(app, shlex.split(command)).stdout.startswith("9.6% by turn 3")
