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
    games: int = 200_000


_KARN = "cast Karn Liberated by turn 3"
BUILT_IN = [
    Decklist("`example:tron`", "example:tron", _KARN),
    Decklist("`example:cantrips`", "example:cantrips", "Splinter Twin by turn 4"),
    Decklist("`example:commander`", "example:commander", "cast commander by turn 4"),
]


def real_lists(folder: Path | None) -> list[Decklist]:
    if folder is None:
        return []
    tron, commander = folder / "xmage_modern_rg_tron.dck", folder / "commander_ramp.txt"
    delver = folder / "xmage_legacy_ur_delver.dck"
    return [
        Decklist("real Tron", tron, _KARN),
        Decklist("real Delver", delver, "cast Young Pyromancer by turn 3"),
        Decklist("real Commander", commander, "cast commander by turn 3"),
        Decklist("real Commander", commander, "5 mana by turn 4"),
        Decklist("real Commander", commander, "7 mana by turn 5"),
        Decklist("real Commander", commander, "5 land in play by turn 5", 20_000),
    ]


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
