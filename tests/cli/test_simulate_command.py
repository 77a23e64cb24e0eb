"""The `simulate` command: its flags, progress and Ctrl-C, and the cache of its compiled engine."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from test_command import process, run

import deckodds
from deckodds.sim.crew import ENGINE
from deckodds.sim.native import loader

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="uses signals, a terminal and XDG")
ASKED = ["simulate", "cast Opt by turn 3", "--copies", "20 Island, 4 Opt"]
LINE = 'simulate "cast Opt by turn 3" --copies "20 Island, 4 Opt" --games 1,000 --seed 7'


def test_json_is_the_python_answer():
    result = run(f"{LINE} --destroy-land-on 2 --destroy-land-on 3 --discard-on 1 --trace 1 --json")
    opponent = {"destroy_land_on": [2, 3], "discard_on": [1]}
    expected = deckodds.simulate(ASKED[1], copies=ASKED[3], games=1000, seed=7, trace=1, **opponent)
    assert json.loads(result.stdout) == expected.to_dict()
    keys = {"probability", "interval", "games", "seed", "parts", "by_turn", "cards", "compare"}
    assert keys <= expected.to_dict().keys()


def test_the_printed_answer():
    printed = run(f'{LINE} --keep "2-5 land" --compare "+1 Opt" --trace 1').stdout
    for words in ("95% interval", "seed 7", "By turn", "Why games failed", "Mulligans taken"):
        assert words in printed
    assert "24 cards of the deck have effects the simulation uses" in printed
    assert "With +1 Opt" in printed
    assert "Game 1" in printed
    assert max(map(len, printed.splitlines())) <= 80


@pytest.mark.parametrize(("query", "status"), [("cast Opt", 2), ("cast Key by turn 1", 3)])
def test_exit_status(query, status):
    result = run(f'simulate "{query}" --copies "20 Island, 4 Opt, 1 Key"')
    assert (result.exit_code, result.stdout) == (status, "")
    assert "Traceback" not in result.stderr


def imports_of(*arguments):
    result = process("-X", "importtime", "-m", "deckodds", *arguments)
    assert result.returncode == 0
    return {line.split("|")[-1].strip() for line in result.stderr.decode().splitlines()}


def test_counting_does_not_load_the_engine():
    modules = imports_of("chance", "A", "--copies", "4 A")
    assert "deckodds" in modules
    assert not modules & {"numba", "llvmlite"}


def test_a_compiled_engine_is_not_compiled_again():
    ENGINE.load()
    if not loader.cache_file().exists():
        pytest.skip("the cache folder cannot be written")
    modules = imports_of(*ASKED, "--games", "10")
    assert "numba" not in modules
    assert not any("Compiling" in line for line in modules)


@contextmanager
def started(*arguments, stderr, **variables):
    # A process that was started in the background passes on that it ignores Ctrl-C.
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from deckodds.cli.start import main; main()"
    )
    command, env = [sys.executable, "-c", program, *arguments], os.environ | variables
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, env=env) as child:
        try:
            yield child
        finally:
            child.kill()


@ON_LINUX
def test_a_long_run_shows_progress_and_stops_at_ctrl_c():
    ENGINE.load()
    ours, theirs = os.openpty()
    with (
        os.fdopen(ours, "rb", buffering=0) as terminal,
        started(*ASKED, "--games", "100000000", "--threads", "1", stderr=theirs) as child,
    ):
        os.close(theirs)
        shown = b""
        while b"of 100,000,000 games; Ctrl-C stops" not in shown:
            shown += terminal.read(1000)
        child.send_signal(signal.SIGINT)
        while b"Stopped" not in shown:
            shown += terminal.read(1000)
        assert child.wait(60) == 130
        assert child.stdout.read() == b""
    assert b"Traceback" not in shown


@ON_LINUX
def test_the_first_run_says_that_it_compiles_and_can_be_stopped(tmp_path):
    with started(*ASKED, "--json", stderr=subprocess.PIPE, XDG_CACHE_HOME=str(tmp_path)) as child:
        assert b"Compiling" in child.stderr.readline()
        child.send_signal(signal.SIGINT)
        printed, errors = child.communicate(timeout=120)
    assert (child.returncode, printed) == (130, b"")
    assert b"Traceback" not in errors
    assert not list(tmp_path.rglob("*.bin"))


def test_the_cache_is_read_back(tmp_path):
    file = tmp_path / "new" / "engine-1.bin"
    assert loader.cached(file, lambda: b"first") == b"first"
    assert loader.cached(file, lambda: b"second") == b"first"
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda old: old[:-1], lambda old: old[:-1] + b"?"]
)
def test_a_damaged_cache_is_built_anew(tmp_path, damage):
    file = tmp_path / "engine-1.bin"
    loader.cached(file, lambda: b"first")
    file.write_bytes(damage(file.read_bytes()))
    assert loader.cached(file, lambda: b"second") == b"second"
    assert loader.cached(file, lambda: b"third") == b"second"


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "folder").write_text("a file in its way")
    assert loader.cached(tmp_path / "folder" / "engine-1.bin", lambda: b"code") == b"code"
