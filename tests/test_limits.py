"""Each limit refuses by name, at every door and for every question, under a cap on memory."""

import inspect
import json
import mmap
import re
from pathlib import Path

import pytest
from api_site import failure, running
from helpers import refusal
from typer.testing import CliRunner

import deckodds
from deckodds.cli.app import app
from deckodds.questions.catalogue import QUESTIONS
from deckodds.web.pages.views import PAGES

MISTAKE = r'class="[^"]*(?:mistake|error)[^"]*"[^>]*>([^<]*)'
SPARE_BYTES = 2**30
LIST = "4 Lightning Bolt\n56 Mountain"
USUAL = {"query": "Mountain", "deck": LIST, "outs": 4, "drawn": 2, "lands": 24}
# The options, and what the refusal must say.
PAST = {
    "a size": ({"size": 1001}, "1,000"),
    "a vast size": ({"size": 10**15}, "1,000"),
    "a library": ({"deck": "600 Mountain\n401 Island"}, "1,000"),
    "a vast library": ({"deck": "999999999 Mountain"}, "1,000"),
    "copies": ({"deck": None, "copies": "600 Mountain, 401 Island"}, "1,000"),
    "a file": ({"deck": LIST + "\n//" + "x" * 1_000_000}, "1 MB"),
    "a custom file": ({"custom": "#" * 1_000_001}, "1 MB"),
    "a long query": ({"query": "land or " * 2500 + "land"}, "20,000"),
    "a long rule": ({"keep": "land or " * 2500 + "land"}, "20,000"),
    "brackets": ({"query": "(" * 51 + "land" + ")" * 51}, "50"),
    "endless brackets": ({"query": "(" * 1500 + "land" + ")" * 1500}, "50"),
    "nots": ({"query": "not " * 51 + "land"}, "50"),
    "a turn": ({"turn": 101}, "100"),
    "a deadline": ({"query": "land by turn 101"}, "100"),
    "games": ({"games": 100_000_001}, "000,000"),
}


def takes(ask, options):
    return options.keys() <= inspect.signature(ask).parameters.keys()


CASES = [
    pytest.param(ask, *case, id=f"{ask.__name__}: {name}")
    for ask in QUESTIONS
    for name, case in PAST.items()
    if takes(ask, case[0])
]


@pytest.fixture(scope="module")
def site():
    with running() as client:
        yield client


@pytest.fixture(autouse=True)
def _little_memory(site):
    """Where the system cannot cap memory, the refusals are tested all the same."""
    usage = Path("/proc/self/statm")
    if not usage.exists():
        yield
        return
    from resource import RLIMIT_AS, getrlimit, setrlimit

    before = getrlimit(RLIMIT_AS)
    used = int(usage.read_bytes().split()[0]) * mmap.PAGESIZE
    setrlimit(RLIMIT_AS, (used + SPARE_BYTES, before[1]))
    yield
    setrlimit(RLIMIT_AS, before)


def with_files(options, folder):
    for name in options.keys() & {"deck", "custom"}:
        (folder / name).write_text(options[name], encoding="utf-8")
        options = options | {name: str(folder / name)}
    return options


def given(usual, past):
    return {name: value for name, value in (usual | past).items() if value is not None}


@pytest.mark.parametrize(("ask", "past", "named"), CASES)
def test_at_three_doors(ask, past, named, site, tmp_path):
    declared = inspect.signature(ask).parameters
    options = given({name: USUAL.get(name) for name in declared}, past)
    assert named in refusal(ask, **options).message

    reply = site.post(f"/api/{ask.__name__}", json=options)
    assert named in failure(reply, 413 if named == "1 MB" else 422)["message"]

    words = [ask.__name__]
    for name, value in with_files(options, tmp_path).items():
        is_flag = declared[name].kind is inspect.Parameter.KEYWORD_ONLY
        words.append(f"--{name}={value}" if is_flag else str(value))
    result = CliRunner().invoke(app, words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert named in " ".join(result.stderr.split())


@pytest.mark.parametrize("name", PAST)
def test_in_a_check_file(name, tmp_path):
    past, named = PAST[name]
    usual = {"query": "Mountain", "deck": LIST, "at_least": 50, "simulate": "games" in past}
    options = with_files(given(usual, past), tmp_path)
    lines = [f"{key} = {json.dumps(value)}" for key, value in options.items()]
    file = tmp_path / "goals.toml"
    file.write_text("\n".join(["[[goal]]", *lines]), encoding="utf-8")
    assert named in refusal(deckodds.check, file).message
    result = CliRunner().invoke(app, ["check", str(file)])
    assert result.exit_code == 2
    assert named in " ".join(result.stderr.split())


@pytest.mark.parametrize("name", ["simulate", "tune", "curve"])
def test_fewer_games_over_http(name, site):
    goal = {} if name == "curve" else {"query": "Mountain"}
    reply = site.post(f"/api/{name}", json={"deck": LIST, "games": 1_000_001} | goal)
    assert "1,000,000" in failure(reply, 422)["message"]


@pytest.mark.parametrize("key", PAGES)
def test_on_a_page(key, site):
    page = PAGES[key]
    for name, (past, named) in PAST.items():
        if "deck" not in past and not page.state_of(past):
            continue
        if past.get("deck", "") is None or name == "a long rule":  # these take several fields
            continue
        method = "play" if key == "mulligan" else "simulate"
        form = page.example(None) | {"method": method, "list": past.get("deck", "")} | past
        if "deck" in past:  # with no games, so that the old deck is not played meanwhile
            form |= {"deck": "", "do": "load", "games": 0}
        if "games" in past and key == "mulligan":  # with no list, it only counts
            form |= {"deck": "example:tron", "aim": "tempo"}
        if "query" in past and key == "combos":  # its example has no lands
            form["query"] = past["query"].replace("land", form["name1"])
        reply = site.post(page.path, data=form, follow_redirects=True)
        assert reply.status_code in (413, 422), name
        assert named in " ".join(re.findall(MISTAKE, reply.text)), name


def test_a_question_too_large_to_count_is_pointed_to_playing_it():
    copies = ", ".join(f"1 K{number}" for number in range(20))
    query = " + ".join(f"[K0, K{number}]" for number in range(1, 20))
    file = f'[[goal]]\nquery = "{query}"\ncopies = "{copies}"\nat_least = 50'
    for error, way_out in [
        (refusal(deckodds.chance, query, copies=copies), "ask `deckodds simulate` the same"),
        (refusal(deckodds.tune, query, copies=copies), "add --simulate"),
        (refusal(deckodds.check, file), "add `simulate = true`"),
    ]:
        assert "too large to count" in error.message
        assert way_out in error.message
