"""When the machine lets the command down, it ends in a clear message, with nothing lost."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import refusal, says
from made_up_cards import json_lines

import deckodds
from deckodds.cards.data.store import Store
from deckodds.questions.cards import import_cards, show_card

COMMAND = [sys.executable, "-m", "deckodds"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="It takes POSIX to stage this mishap.")


def run(*words, before="", **streams):
    """`before` is code that stages the mishap."""
    script = f"{before}\nimport runpy; runpy.run_module('deckodds', run_name='__main__')"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, "-c", script, *map(str, words)], timeout=120, **streams)


def said(child):
    assert b"Traceback" not in child.stderr
    assert b"Exception ignored" not in child.stderr
    return " ".join(child.stderr.decode().split())


def many_cards():
    cards = (
        {"name": f"Filler {n}", "type_line": "Land", "oracle_text": "x" * 200} for n in range(5000)
    )
    return "".join(json.dumps(card) + "\n" for card in cards).encode()


OUTPUTS = [("lands", 24), ("lands", 24, "--json"), ("chance", "--help")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no device that is full.")
@pytest.mark.parametrize("words", OUTPUTS)
def test_a_full_output(words):
    with Path("/dev/full").open("wb") as full:
        child = run(*words, stdout=full)
    assert child.returncode == 2
    assert "No space left" in said(child)


@pytest.mark.parametrize("words", OUTPUTS[1:])
def test_a_reader_that_has_gone(words):
    reader, writer = os.pipe()
    os.close(reader)
    child = run(*words, stdout=writer)
    os.close(writer)
    assert said(child) == ""


def test_no_streams_at_all():
    child = run("deck", "-", before="import sys; sys.stdin = sys.stdout = None")
    assert child.returncode == 2
    assert said(child).startswith("Error:")


@pytest.mark.parametrize(
    "raised",
    [
        "MemoryError",
        "OSError(errno.ENOMEM, 'No room')",
        "ImportError('numpy.so: failed to map segment from shared object')",
        "OSError('Could not load') from OSError('a.so: failed to map segment from shared object')",
        'RuntimeError("can\'t start new thread")',
    ],
)
def test_too_little_memory(raised):
    before = f"""
import errno, sys
def watch(frame, *_):
    if frame.f_code.co_name == "headline_chance":
        raise {raised}
sys.settrace(watch)"""
    child = run("chance", "A", "--copies", "4 A", before=before)
    assert (child.returncode, child.stdout) == (2, b"")
    assert says([said(child)], "Error:", "not enough memory", "smaller question")


@pytest.mark.parametrize("module", ["typer", "rich.console"])
def test_ctrl_c_while_loading(module):
    before = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(
    lambda event, about: event == "import" and about[0] == {module!r}
    and signal.raise_signal(signal.SIGINT)
)"""
    child = run("lands", 24, before=before)
    assert (child.returncode, said(child)) == (130, "Stopped.")


@pytest.mark.parametrize(
    ("question", "module", "function"),
    [("chance", "exact", "checkpoint"), ("simulate", "sim", "_compile")],
)
def test_ctrl_c_while_counting_or_compiling(question, module, function, tmp_path):
    before = f"""
import pathlib, platformdirs, signal, sys
platformdirs.user_cache_path = lambda *_, **__: pathlib.Path({str(tmp_path)!r})
signal.signal(signal.SIGINT, signal.default_int_handler)
def watch(frame, *_):
    if frame.f_code.co_name == {function!r}:
        if frame.f_back.f_globals["__name__"].startswith("deckodds.{module}"):
            signal.raise_signal(signal.SIGINT)
sys.settrace(watch)"""
    child = run(question, "A by turn 2 and B", "--copies", "4 A, 4 B", "--turn", 4, before=before)
    assert (child.returncode, said(child), child.stdout) == (130, "Stopped.", b"")
    assert not list(tmp_path.glob("engine*"))


@on_posix
def test_ctrl_c_while_importing_cards(stored_cards, tmp_path):
    names, pipe = Store().names(), tmp_path / "cards.jsonl"
    os.mkfifo(pipe)
    with subprocess.Popen(
        [*COMMAND, "cards", "import", pipe],
        stderr=subprocess.PIPE,
        # A process that was started in the background passes on that it ignores Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        with pipe.open("wb") as stream:
            stream.write(many_cards())  # more than a pipe holds, so the import is under way
            stream.flush()
            child.send_signal(signal.SIGINT)
        assert (child.stderr.read(), child.wait()) == (b"Stopped.\n", 130)
    assert Store().names() == names


@on_posix
def test_a_full_home(stored_cards, tmp_path):
    names, file = Store().names(), tmp_path / "more.jsonl"
    file.write_bytes(many_cards())
    room = Store().path.stat().st_size + 20_000
    before = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    child = run("cards", "import", file, before=before)
    assert child.returncode == 3
    assert "space and permissions" in said(child)
    assert Store().names() == names


def test_a_home_that_cannot_be_made(tmp_path, monkeypatch):
    file = tmp_path / "cards.jsonl"
    file.write_bytes(json_lines())
    monkeypatch.setenv("DECKODDS_HOME", str(file / "home"))
    assert "DECKODDS_HOME" in refusal(import_cards, file, kind=deckodds.CardDataError).message
    assert deckodds.deck("60 Island").deck_size == 60


def with_rows(card):
    def damage(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE cards SET card = CAST(? AS TEXT)", [card])

    return damage


def with_bytes(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


DAMAGE = {
    "garbage": with_bytes(lambda old: b"garbage" * 999),
    "cut short": with_bytes(lambda old: old[:6000]),
    "in the middle": with_bytes(lambda old: old[:4096] + b"\xff" * 8192 + old[12288:]),
    "a row that is no JSON": with_rows('{"name": "A'),
    "a row that is no text": with_rows(b'{"name": "\xff"}'),
    "a row that is no card": with_rows("[1]"),
    "a row with no name": with_rows('{"nbme": "A", "type_line": "Land"}'),
    "a row with a wrong value": with_rows('{"name": "A", "type_line": 3}'),
    "a face with no name": with_rows('{"name": "A", "card_faces": [{}]}'),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_store(damage, stored_cards, tmp_path):
    name = min(Store().names().values())
    damage(Store().path)
    assert says(deckodds.deck(f"4 {name}\n56 Island").warnings, "damaged", "cards sync")
    import_cards(tmp_path / "made-up.jsonl")
    assert not says(deckodds.deck(f"4 {name}\n56 Island").warnings, "damaged")
    assert show_card(name).name == name


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_json_is_whole_on_any_console(encoding):
    name = "Lórien 青眼"
    settings = os.environ | {"PYTHONIOENCODING": encoding}
    child = run("deck", "-", "--json", input=f"60 {name}".encode(), env=settings)
    assert json.loads(child.stdout)["cards"][0]["name"] == name


def test_a_check_file_names_a_list_with_an_accent_in_an_ascii_locale(tmp_path):
    (tmp_path / os.fsdecode("Lórien.txt".encode())).write_bytes("60 Lórien".encode())
    file = tmp_path / "goals.toml"
    file.write_bytes('deck = "Lórien.txt"\n[[goal]]\nquery = "Lórien"\nat_least = 99'.encode())
    settings = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    child = run("check", file, env=settings)
    assert (child.returncode, said(child)) == (0, "")


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("nope.toml", "Check its name and folder."),
        ("nope.txt", "Check its name and folder."),
        ("dekc.txt", 'Did you mean "deck.txt"?'),
        ("deck", 'Did you mean "deck.txt"?'),
        ("burn.txt", 'Did you mean "Modern Burn.dek"?'),
    ],
)
def test_only_a_like_name_is_suggested_for_a_missing_file(tmp_path, typed, way_out):
    for name in ("constraints.txt", "pyproject.toml", "deck.txt", "Modern Burn.dek"):
        (tmp_path / name).touch()
    assert str(refusal(deckodds.deck, tmp_path / typed)).endswith(f"{typed}. {way_out}")
