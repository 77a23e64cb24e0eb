"""The API gives the command's answers, and one shape for every failure."""

import json
import shlex

import pytest
from api_site import failure, site  # noqa: F401
from typer.testing import CliRunner

from deckodds.cli.app import app
from deckodds.questions.catalogue import QUESTIONS

ASKED = {
    "chance": (
        '"A and B" --copies "4 A, 4 B" --turn 4 --group "x=[A]" --on-the-draw',
        {"query": "A and B", "copies": "4 A, 4 B", "turn": 4, "group": ["x=[A]"]}
        | {"on_the_draw": True, "keep": None},
    ),
    "simulate": (
        '"3 land in play by turn 3" --copies "24 land" --seed 1 --trace 1 --discard-on 2',
        {"query": "3 land in play by turn 3", "copies": "24 land", "seed": 1, "trace": 1}
        | {"discard_on": [2], "games": None},
    ),
    "report": (
        '--copies "24 Forest, 8 Llanowar Elves" --turns 3 --games 200 --seed 1 --max-mulligans 0',
        {"copies": "24 Forest, 8 Llanowar Elves", "turns": 3, "games": 200, "seed": 1}
        | {"max_mulligans": 0},
    ),
    "manabase": (
        '"cast Opt by turn 1" --copies "4 Island, 20 Forest, 20 Opt" --games 200 --seed 1',
        {"query": "cast Opt by turn 1", "copies": "4 Island, 20 Forest, 20 Opt", "games": 200}
        | {"seed": 1},
    ),
    "outs": ("9 2 --seen 5", {"outs": 9, "drawn": 2, "seen": 5}),
    "hands": ('--copies "24 land"', {"copies": "24 land"}),
    "sources": ("--target 95", {"target": 95}),
    "lands": ("24", {"lands": 24}),
    "deck": ("example:tron", {"deck": "example:tron"}),
}


@pytest.mark.parametrize("name", ASKED)
def test_the_answer_is_the_commands_and_of_the_declared_type(site, name):
    flags, body = ASKED[name]
    reply = site.post(f"/api/{name}", json=body)
    printed = CliRunner().invoke(app, [name, *shlex.split(flags), "--json"]).stdout
    assert list(reply.json().items()) == list(json.loads(printed).items())

    spec = site.get("/openapi.json").json()
    operation = spec["paths"][f"/api/{name}"]["post"]
    schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
    answer = schema.get("anyOf", [schema])[0]["$ref"]
    declared = spec["components"]["schemas"][answer.rpartition("/")[2]]["properties"]
    assert declared.keys() == reply.json().keys()


def test_every_question_is_typed(site):
    spec = site.get("/openapi.json").json()
    assert list(spec["paths"]) == ["/healthz", *[f"/api/{each.__name__}" for each in QUESTIONS]]
    assert "HTTPValidationError" not in spec["components"]["schemas"]
    operation = spec["paths"]["/api/simulate"]["post"]
    request = operation["requestBody"]["content"]["application/json"]["schema"]
    assert request["required"] == ["query"]
    assert request["properties"]["games"]["maximum"] == 1_000_000
    assert request["properties"]["deck"]["anyOf"][0] == {"type": "string"}
    assert "threads" not in request["properties"]
    for status in ("413", "422", "429", "503", "default"):
        schema = operation["responses"][status]["content"]["application/json"]["schema"]
        assert schema["$ref"].endswith("/ErrorReply")


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        (b"", "query", "is missing"),
        (b'{"query": "A",', None, "not JSON, from line 1"),
        (b"query=A", None, "not JSON"),
        (b"[]", None, "not a JSON object"),
        (b'{"query": "\xff"}', None, "not UTF-8"),
        (b"[" * 100_000, None, "too deep"),
        (b"[]," * 100_001, None, "square brackets"),
        (b'{"turn": ' + b"9" * 5000 + b"}", None, "too long"),
        (b'{"query": ' + b"[" * 900 + b"]" * 900 + b"}", "query", "is nested"),
        (b'{"query": "A", "deck": {"path": "x"}}', "deck", "is nested"),
        (b'{"query": "A", "target": NaN}', None, "NaN"),
        (b'{"query": "A", "target": 1e999}', "target", "past the limit"),
        (b'{"query": "A", "turn": 1, "turn": 4}', "turn", "given 2 times"),
        (b'{"query": "A", "turn": true}', "turn", "not true or false"),
        (b'{"query": "A", "trun": 4}', "trun", "Did you mean"),
        (b'{"query": "A", "\\ud800": 4}', "\ud800", "no option"),
        (b'{"query": "\\ud800"}', "query", "not valid Unicode"),
        (b'{"query": "A", "turn": 101}', "turn", "limit of 100"),
        (b'{"query": "B", "copies": "4 A"}', "query", '"B"'),
        (b'{"query": "type:creature", "deck": "60 Zzyzx"}', "query", "Zzyzx"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_input(site, body, field, words):
    error = failure(site.post("/api/chance", content=body), 422)
    assert words in error["message"]
    assert error["field"] == field


def test_an_option_in_the_address_is_not_passed_over(site):
    reply = site.post("/api/chance?turn=4", json={"query": "A", "copies": "4 A"})
    assert failure(reply, 422)["field"] == "turn"


def test_wrong_addresses_and_methods(site):
    as_browser = {"Accept": "text/html"}
    for path in ("/api", "/api/odds", "/api/chance/"):
        assert "/api/chance" in failure(site.post(path, headers=as_browser), 404)["message"]
    reply = site.get("/api/chance", headers=as_browser)
    assert "Use POST" in failure(reply, 405)["message"]
    assert reply.headers["Allow"] == "POST"
    page = site.get("/nowhere", headers=as_browser)
    assert (page.status_code, page.text[:15]) == (404, "<!doctype html>")


@pytest.mark.parametrize("games", [1_000_001, "1,000,001", 2e6, 10**12])
def test_at_most_a_million_games(site, games):
    reply = site.post("/api/simulate", json={"query": "A", "copies": "4 A", "games": games})
    assert "at most 1,000,000" in failure(reply, 422)["message"]


def test_a_million_games_are_played(site):
    reply = site.post("/api/simulate", json={"query": "A", "copies": "4 A", "games": 10**6})
    assert reply.json()["games"] == 10**6


def test_the_server_chooses_the_threads(site):
    reply = site.post("/api/simulate", json={"query": "A", "copies": "4 A", "threads": 64})
    assert failure(reply, 422)["field"] == "threads"


@pytest.mark.parametrize("field", ["deck", "custom"])
def test_a_file_past_its_limit(site, field):
    reply = site.post("/api/chance", json={"query": "A", "deck": "4 A", field: "#" * 1_000_001})
    assert failure(reply, 413)["field"] == field


@pytest.mark.parametrize(
    ("custom", "words"),
    [
        ("a." * 40 + "a = 1", "over 30 parts"),
        ("[" + '"a\\"" . ' * 40 + "a]", "over 30 parts"),
        (f'[A]\ntext = "{"Draw a card. " * 400}"', "limit is 5,000"),
    ],
    ids=["key", "table", "text"],
)
def test_custom_cards_that_would_fill_the_memory(site, custom, words):
    reply = site.post("/api/deck", json={"deck": "4 A", "custom": custom})
    assert words in failure(reply, 422)["message"]


def test_health(site):
    assert site.get("/healthz").json()["status"] == "ok"
    assert site.head("/healthz").status_code == 200
