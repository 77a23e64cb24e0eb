"""The lists that games are played with: built in, or real exports from a folder."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Decklist(NamedTuple):
    title: str
    deck: Path | str
    goal: str


_KARN = "cast Karn Liberated by turn 3"
BUILT_IN = [
    Decklist("`example:tron`", "example:tron", _KARN),
    Decklist("`example:cantrips`", "example:cantrips", "Splinter Twin by turn 4"),
    Decklist("`example:commander`", "example:commander", "cast commander by turn 4"),
]


_REAL = {
    "commander_ashling": "6 mana by turn 4",
    "commander_captain_nghathrod": "cast commander by turn 4",
    "commander_dargo_silas_renn": "6 mana by turn 4",
    "commander_giada": "cast commander by turn 2",
    "commander_henzie_toolbox_torre": "cast commander by turn 3",
    "commander_saheeli": "7 mana by turn 5",
    "commander_stella_lee": "8 mana by turn 6",
    "legacy_dimir_tempo": "cast Orcish Bowmasters by turn 3",
    "legacy_eldrazi": "cast Thought-Knot Seer by turn 2",
    "legacy_sneak_and_show": "cast Show and Tell by turn 2",
    "modern_amulet_titan": "cast Primeval Titan by turn 4",
    "pauper_affinity": "cast Myr Enforcer by turn 3",
    "pauper_elves": "8 mana by turn 3",
    "standard_jeskai_lessons": "cast Jeskai Revelation by turn 6",
}


def real_lists(folder: Path | None) -> list[Decklist]:
    if folder is None:
        return []
    return [Decklist(name, folder / f"{name}.txt", goal) for name, goal in _REAL.items()]


@contextmanager
def own_home(cards: Path | None) -> Iterator[None]:
    """Processes that start meanwhile have a card store of their own, with these cards."""
    from deckodds.questions.cards import import_cards

    before = os.environ.copy()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DECKODDS_HOME": folder, "DECKODDS_OFFLINE": "1"}
        try:
            if cards:
                import_cards(cards)
            yield
        finally:
            os.environ.clear()
            os.environ |= before
