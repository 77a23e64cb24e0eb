"""What a deck of each game usually holds, for the pages' worked examples."""

from dataclasses import dataclass

from deckodds.model.games import Game
from deckodds.web.forms.form import Values


@dataclass(frozen=True)
class Usual:
    key: int
    """The copies of a card that the deck is built around."""
    kind: str
    """A kind of card that it needs plenty of."""
    copies: int
    wanted: int = 1
    """How many of that kind it wants by `turn`."""
    turn: int = 4


_USUAL = {
    "magic": Usual(4, "Land", 24, 3),
    "limited": Usual(2, "Land", 17, 3),
    "commander": Usual(1, "Land", 37, 3),
    "brawl": Usual(1, "Land", 24, 3),
    "yugioh": Usual(3, "Starter", 12, turn=1),
    "pokemon": Usual(4, "Energy", 10, turn=2),
    "lorcana": Usual(4, "Inkable", 44, 4),
    "hearthstone": Usual(2, "One-drop", 8),
    "onepiece": Usual(4, "Searcher", 8),
    "starwars": Usual(3, "Removal", 9),
    "poker": Usual(4, "Spade", 13),
}


def usual(game: Game) -> Usual:
    return _USUAL[game.name]


def usual_rows(game: Game) -> Values:
    """Two conditions: the key card, and the plentiful kind."""
    deck = usual(game)
    key = {"name1": "Key card", "copies1": str(deck.key), "least1": "1"}
    kind = {"name2": deck.kind, "copies2": str(deck.copies), "least2": str(deck.wanted)}
    return {"turn": str(deck.turn), "rows": "2"} | key | kind


def usual_basics(game: Game) -> Values:
    return {"basics": "10"} if game.prizes else {}


def usual_lands(game: Game) -> int:
    """A game with no lands gets Magic's share of whatever stands for them."""
    return usual(game).copies if usual(game).wanted > 1 else game.deck * 2 // 5


def usual_keep(game: Game) -> tuple[int, int]:
    """The fewest and the most lands in a hand that most players keep."""
    return (3 if game.name == "commander" else 2), 5
