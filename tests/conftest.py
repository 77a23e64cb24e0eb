import os
import secrets
from collections import Counter
from threading import Thread

import pytest
from hypothesis import HealthCheck, settings
from made_up_cards import json_lines
from scryfall_server import Scryfall

from deckodds.questions.cards import import_cards

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=5000)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    """Each reason for skipping, once."""
    reasons = Counter(each.longrepr[2] for each in terminalreporter.stats.get("skipped", []))
    for reason, times in reasons.items():
        terminalreporter.write_line(f"{times} skipped. {reason.removeprefix('Skipped: ')}")


@pytest.fixture(autouse=True, scope="session")
def _nobodys_accounts(tmp_path_factory):
    """Servers that outlive one test must not meet the real database either."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DECKODDS_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("DECKODDS_DATABASE_URL", raising=False)
        patch.delenv("DECKODDS_NO_SIGNUP", raising=False)
        yield


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKODDS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """Of an empty database, which is also the one that deckodds is set to."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'home' / 'accounts.sqlite'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def postgres_url(monkeypatch):
    """Each test has a schema of its own."""
    server = os.environ.get("DECKODDS_TEST_POSTGRES")
    if not server:
        why = "DECKODDS_TEST_POSTGRES is not set to a server's address. See docs/saves.md."
        if os.environ.get("DECKODDS_REQUIRE_POSTGRES") == "1":
            pytest.fail(f"DECKODDS_REQUIRE_POSTGRES is set, but {why}", pytrace=False)
        pytest.skip(f"Half of the account tests need PostgreSQL, and {why}")
    import psycopg

    schema = f"test_{secrets.token_hex(8)}"
    url = f"{server}{'&' if '?' in server else '?'}options=-csearch_path%3D{schema}"
    monkeypatch.setenv("DECKODDS_DATABASE_URL", url)
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield url
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture
def stored_cards(tmp_path):
    file = tmp_path / "made-up.jsonl"
    file.write_bytes(json_lines())
    import_cards(file)


@pytest.fixture
def scryfall(monkeypatch):
    with Scryfall() as server:
        monkeypatch.delenv("DECKODDS_OFFLINE")
        monkeypatch.setenv("DECKODDS_SCRYFALL_URL", server.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.gate.set()
        server.shutdown()
    assert server.breaches == []
