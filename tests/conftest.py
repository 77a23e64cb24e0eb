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


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKODDS_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DECKODDS_OFFLINE", "1")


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
        monkeypatch.setattr("deckodds.cards.pace.GAP_SECONDS", 0)
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.closing.set()
        server.shutdown()
    assert server.breaches == []
