"""The command, mostly in this process and at times as one of its own."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import replace

import pytest
from helpers import hyper
from typer.testing import CliRunner

import deckodds
from deckodds.cli.app import app
from deckodds.cli.examples import EXAMPLES
from deckodds.questions.played import effort


def run(line, **options):
    return CliRunner().invoke(app, shlex.split(line.replace("\\\n", "")), **options)


def process(*arguments, **variables):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | variables, check=False)


@pytest.mark.parametrize(("name", "line"), [(n, e) for n in EXAMPLES for e in EXAMPLES[n]])
def test_each_example_is_in_the_help_and_runs(name, line, monkeypatch):
    monkeypatch.setattr(effort, "USUAL", replace(effort.USUAL, most_work=50_000, tempo_work=50_000))
    assert line.splitlines()[0] in run(f"{name} --help").stdout
    result = run(line)
    assert result.exit_code == 0
    assert "Warnings" not in result.stdout
    assert "--json" in line or max(map(len, result.stdout.splitlines())) <= 80


def test_json_is_the_python_answer():
    result = run('chance "A and B" --copies "4 A" --copies "4 B" --turn 4 --target 80% --json')
    expected = deckodds.chance("A and B", copies="4 A, 4 B", turn=4, target=80)
    assert json.loads(result.stdout) == expected.to_dict()


def test_a_flag_can_be_turned_off():
    result = run('hands A --copies "4 A" --game commander --no-free-mulligan --json')
    assert json.loads(result.stdout)["rows"][1]["cards"] == 6


def test_a_deck_from_standard_input():
    result = run("chance Opt --deck - --json", input="4 Opt\r\n56 Island".encode("utf-16"))
    assert json.loads(result.stdout)["probability"] == float(hyper(1, 4, 60, 7))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('chance Bolr --copies "4 Bolt"', 'Did you mean "Bolt"?\n  Bolr\n  ^^^^'),
        ("chance A --deck nowhere.txt", "nowhere.txt"),
        ("chance A --deck .", "cannot be read"),
        ('chance A --copies "4 A" --turn 1 --turn 2', "2 times"),
        ('chance A --copies "4 A" --turn soon', "whole number"),
        ("deck https://decks.example/abc", "Export"),
        ("cards import nowhere.jsonl", "nowhere.jsonl"),
        ("outs -1 2", "0 or more"),
    ],
)
def test_bad_input_has_status_2(line, words):
    result = run(line + " --json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_missing_card_data_has_status_3():
    result = run("chance type:creature --deck -", input="60 Quux")
    assert result.exit_code == 3
    assert "Quux" in result.stderr


def test_version():
    assert process("-m", "deckodds", "--version").stdout.split()[1] == deckodds.__version__.encode()


def test_colour_only_where_it_is_wanted():
    command = ("-m", "deckodds", "lands", "24")
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert b"\x1b[" in process(*command, **terminal).stdout
    assert b"\x1b[" not in process(*command, **terminal | {"NO_COLOR": "1"}).stdout
    assert b"\x1b[" not in process(*command).stdout


def test_a_console_without_unicode_gets_plain_bars():
    command = ("-m", "deckodds", "chance", "Lórien", "--copies", "30 Lórien")
    done = process(*command, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert b"####" in done.stdout


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "deckodds", "lands", "24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


def test_accents_typed_in_an_ascii_locale():
    escaped = "Lórien".encode().decode("ascii", "surrogateescape")
    result = run(f"chance {escaped} --deck - --json", input="4 Lorien\n56 Island")
    assert json.loads(result.stdout)["probability"] == float(hyper(1, 4, 60, 7))


HEAVY = {"fastapi", "httpx", "lark", "llvmlite", "numba", "numpy", "rapidfuzz", "sqlalchemy"}
HEAVY |= {"deckodds.decklists.read", "deckodds.model.effects", "deckodds.questions.played"}


@pytest.mark.parametrize(("flags", "unwanted"), [([], HEAVY), (["--json"], HEAVY | {"rich"})])
def test_chance_loads_nothing_heavy(flags, unwanted):
    script = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "from deckodds.cli.app import main; main()"
    )
    done = process("-c", script, "chance", "A and 2 land", "--copies", "4 A, 24 land", *flags)
    loaded = set(done.stderr.decode().split())
    assert done.returncode == 0
    assert "deckodds.exact.odds" in loaded
    assert not loaded & unwanted


def test_commands_not_yet_loaded_are_listed_and_suggested():
    assert all(f"\n  {name} " in run("--help").stdout for name in EXAMPLES)
    assert "Did you mean 'simulate'?" in run("simulat").stderr


def test_every_public_name_is_listed_and_loads():
    assert set(deckodds.__all__) <= set(dir(deckodds))
    assert all(getattr(deckodds, name) for name in deckodds.__all__)
    assert not hasattr(deckodds, "chanse")
