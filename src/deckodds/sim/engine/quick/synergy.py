"""Mana that depends on other permanents: Priest of Titania's, Ashnod's Altar's, Lotus Cobra's."""

from deckodds.sim.engine.amounts import fits
from deckodds.sim.engine.codes import ANY_SPELL, NONE, TRIAL
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.paying import price_of
from deckodds.sim.engine.piles import copy_state
from deckodds.sim.engine.quick.needs import target_spell
from deckodds.sim.engine.sources import add_up
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.zones import enter


@compiled
def mana_of_outlet(game: Game, state: State, kind: int) -> int:
    """If it were given all the permanents that it can sacrifice."""
    role, mana = game.role[kind], 0
    for at in range(state.permanents if role.outlet_mana else 0):
        mana += role.outlet_mana * fits(game, role.fodder, state.board[at].kind)
    return mana


@compiled
def from_outlets(game: Game, state: State) -> int:
    most = 0
    for at in range(state.permanents):
        most = max(most, mana_of_outlet(game, state, state.board[at].kind))
    return most


@compiled
def most_mana(game: Game, state: State, is_next_turn: bool) -> int:
    """That the battlefield could make at once."""
    add_up(game, state, ANY_SPELL, is_next_turn)
    return game.purse.lasting + game.purse.dear + from_outlets(game, state)


@compiled
def gain_from(game: Game, state: State, kind: int) -> int:
    """Next turn's mana with this permanent, less that without. A discount counts too."""
    if game.means.ahead == NONE:
        game.means.ahead = most_mana(game, state, True)
    copy_state(state, game.trial, TRIAL)
    enter(game, game.trial, kind, False, True)
    gain = most_mana(game, game.trial, True) - game.means.ahead
    if target_spell(game) != NONE:
        spell = game.ability[target_spell(game)]
        gain += price_of(game, state, spell) - price_of(game, game.trial, spell)
    for at in range(state.permanents):
        rewarded = game.role[state.board[at].kind].rewards
        gain += rewarded != NONE and fits(game, rewarded, kind)
    return gain
