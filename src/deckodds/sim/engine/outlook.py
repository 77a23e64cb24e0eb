"""How good a position is: the guess at the chance of the goal, and then its comfort."""

from deckodds.sim.engine.amounts import count_bits
from deckodds.sim.engine.codes import ENDED, NONE
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.forecast import (
    survey_board,
)
from deckodds.sim.engine.guessing import guess
from deckodds.sim.engine.state import Game, State

_COMFORT = 1e-5
"""Small enough to decide only between equal chances."""
_LAND_DROP = 28
_MANA_LEFT = 0.02
"""Mana that is unspent when a card is seen can go on that card."""
_EARLY_LOOK = 4e-5
"""A look before the land drop may find a better land, which the forecast hardly sees."""


@compiled
def _holds_land(game: Game, state: State) -> bool:
    holds = False
    for at in range(state.hand.size):
        holds |= game.kind[state.hand.cards[at]].land_mana > 0
    return holds


@compiled
def _comfort(game: Game, state: State) -> float:
    survey = game.survey
    comfort = 20.0 * survey.steady + 6 * survey.stored
    if survey.stage != ENDED and state.drops > 0 and _holds_land(game, state):
        comfort += _LAND_DROP  # so that digging before the land costs nothing
    comfort += 1.4 * count_bits(survey.board_colours & game.rules.wanted)
    for at in range(state.permanents):
        each = state.board[at]
        kind = game.kind[each.kind]
        comfort += kind.worth_in_play - 0.01 * each.tapped
    for at in range(state.hand.size):
        kind = game.kind[state.hand.cards[at]]
        comfort += kind.worth
        if kind.land != NONE:
            comfort += 2 if kind.land_is_slow else 4 if game.kind[kind.land].unless.stop else 5
    for at in range(state.top.size):
        comfort += (game.kind[state.top.cards[at]].worth - 0.5) / (1 + state.top.size - at)
    return comfort


@compiled
def outlook(game: Game, state: State, stage: int, due: int, for_plan: bool) -> float:
    """`due` cards are about to be drawn."""
    survey_board(game, state, stage, due)
    chance = guess(game, state) if game.rules.plays_matter or not for_plan else 1.0
    game.survey.is_met = chance >= 1
    chance *= 1 + _EARLY_LOOK * state.early_looks * (chance < 0.9)
    if for_plan and stage != ENDED and state.looks and chance < 0.9:
        chance *= 1 + _MANA_LEFT * min(game.survey.now + (state.drops > 0), 3)
    return (chance + 1e-250) * (1 + _COMFORT * _comfort(game, state))
