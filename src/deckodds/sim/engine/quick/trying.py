"""Whether a move can be made, and does no harm. The quick player never takes one back."""

from deckodds.sim.engine.acting import act
from deckodds.sim.engine.amounts import tally
from deckodds.sim.engine.codes import BOARD, CAST_SPELL, HAND, NO_SPELL, NONE, PLAN
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.move import ability_of, index_of, origin_of
from deckodds.sim.engine.paying import can_pay, price_of, wears_out
from deckodds.sim.engine.piles import copy_state
from deckodds.sim.engine.quick.needs import assess
from deckodds.sim.engine.quick.synergy import most_mana
from deckodds.sim.engine.state import Game, State


@compiled
def _set_apart(game: Game, state: State, move: int, is_apart: bool) -> None:
    """A card helps no payment for itself: not by its tap, nor as Metalworker counts the hand."""
    if origin_of(move) == HAND:
        tally(game, state, state.hand.cards[index_of(move)], HAND, -1 if is_apart else 1)
    elif origin_of(move) == BOARD and ability_of(game, move).taps:
        state.board[index_of(move)].tapped = is_apart


@compiled
def _is_payable(game: Game, state: State, move: int, is_saving: bool) -> bool:
    """`is_saving` keeps the sources that a payment would use up."""
    ability = ability_of(game, move)
    spell = ability.kind if ability.trigger == CAST_SPELL else NO_SPELL
    _set_apart(game, state, move, True)
    total = price_of(game, state, ability)
    is_payable = not total or can_pay(game, state, ability.cost, total, spell, False)
    _set_apart(game, state, move, False)
    return is_payable and not (is_saving and total > 0 and wears_out(game))


@compiled
def _mana_ahead(game: Game, state: State) -> int:
    """Next turn's, with the lands still to be played, just after `assess`."""
    needs = game.needs
    mana = most_mana(game, state, True) + max(0, needs.steady - game.purse.lasting)
    return mana + needs.synergies * (needs.turns > 0) + min(needs.lands, needs.drops)


@compiled
def is_harmless(game: Game, state: State, move: int, is_for_goal: bool) -> bool:
    """Tried on a copy: its costs can be paid, and take no card or source that is needed."""
    needs, future = game.needs, game.future
    missing, mana = needs.missing, _mana_ahead(game, state)
    copy_state(state, future, PLAN)
    is_fine = act(game, future, move)
    if is_fine:
        assess(game, future, NONE, 0)
        is_fine = not needs.missing & ~missing and (
            is_for_goal or _mana_ahead(game, future) >= mana
        )
    assess(game, state, NONE, 0)
    return is_fine


@compiled
def can_make(game: Game, state: State, move: int, is_for_goal: bool) -> bool:
    ability, means = ability_of(game, move), game.means
    cost = ability.cost
    has_colour = not cost.size or (cost.size == 1 and cost.colours & means.colours_now != 0)
    is_easy = means.is_plain and has_colour and cost.total <= means.now and not ability.taps
    is_saving = game.needs.target != NONE and game.needs.turns > 0 and not is_for_goal
    is_saving |= is_for_goal and means.land > 0
    # A Treasure for a land gains nothing by the deadline, unless the next turns are busy.
    is_busy = game.needs.ramp >= game.needs.turns or not game.needs.lands
    is_worth_it = ability.use.mana_later + is_busy > 1 and not means.land
    if not is_easy and not _is_payable(game, state, move, is_saving and not is_worth_it):
        return False
    return not ability.use.is_risky or is_harmless(game, state, move, is_for_goal)


@compiled
def adds_mana(game: Game, state: State, move: int) -> bool:
    before = most_mana(game, state, False)
    copy_state(state, game.future, PLAN)
    is_gain = act(game, game.future, move) and most_mana(game, game.future, False) > before
    assess(game, state, NONE, 0)
    return is_gain
