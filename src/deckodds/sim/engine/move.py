"""A move is one number: an ability, the zone of its card, and the card's place there."""

from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Ability
from deckodds.sim.engine.state import Game


@compiled
def as_move(ability: int, origin: int, at: int) -> int:
    return ability + (origin << 12) + (at << 16)


@compiled
def number_of(move: int) -> int:
    """Its ability's."""
    return move & 0xFFF


@compiled
def ability_of(game: Game, move: int) -> Ability:
    return game.ability[number_of(move)]


@compiled
def origin_of(move: int) -> int:
    return move >> 12 & 0xF


@compiled
def index_of(move: int) -> int:
    return move >> 16


@compiled
def is_same_card(move: int, other: int) -> bool:
    return move >> 12 == other >> 12
