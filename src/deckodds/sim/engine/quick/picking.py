"""The quick player's choices inside an effect, by what each card is worth."""

from deckodds.sim.engine.amounts import count_bits
from deckodds.sim.engine.candidates import is_repeat, kind_at, may_move, places_in
from deckodds.sim.engine.codes import (
    ANY_SPELL,
    ASIDE,
    ASIDE_LONGER,
    BOARD,
    HAND,
    LIBRARY,
    LOOKED_AT,
    MANY,
    NONE,
    TAPPED,
    TOP,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Step
from deckodds.sim.engine.quick.lanes import filled, widest
from deckodds.sim.engine.quick.needs import assess
from deckodds.sim.engine.quick.worth import WORTH_A_DRAW, worth_of
from deckodds.sim.engine.sources import add_up
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.zones import enters_tapped

_READY = 12
"""For mana at once, with cards in hand to spend it on."""
_LOCKED = 5
"""Against each further known card, which has to be drawn too."""


@compiled
def _worth_in_play(game: Game, state: State, kind: int, to: int) -> int:
    needs, about, role = game.needs, game.kind[kind], game.role[kind]
    is_ready = to == BOARD and not about.waits and not enters_tapped(game, state, kind)
    worth = 10 + 8 * role.steady + 100 * count_bits(role.serves & needs.unplaced)
    worth += 100 * count_bits(role.serves & needs.missing)
    is_tight = widest(needs.board_short) > needs.drops  # the lands in hand cannot do it alone
    worth += 20 * filled(needs.short, role.supply)
    worth += (25 if is_tight else 3) * filled(needs.board_short, role.supply)
    worth += 6 * count_bits(role.makes & needs.colours)
    worth += count_bits(role.makes & game.rules.wanted) + filled(game.rules.sources, role.supply)
    worth += _READY * (is_ready and needs.ramp + needs.digs > 0)
    if needs.urgent and is_ready:
        worth += 60 + 60 * count_bits(role.makes & needs.urgent)
    return worth


@compiled
def _loss_from_play(game: Game, state: State, at: int, to: int) -> int:
    each = state.board[at]
    about, role = game.kind[each.kind], game.role[each.kind]
    if to == HAND:
        return 10 * role.steady + 20 * about.enters_tapped + 90 * role.bounces - 8 * each.tapped
    loss = (
        30 * (role.steady + role.has_synergy) + 100 * (role.serves != 0) + 10 * about.placed.is_any
    )
    return loss + filled(game.rules.sources, role.supply) - each.tapped


@compiled
def _gain(game: Game, state: State, step: Step, at: int, due: int) -> int:
    """Of moving this card. An optional move is made for a gain above 0."""
    origin, to = step.origin, step.to
    kind = kind_at(game, state, origin, at)
    if origin == BOARD:
        return -_loss_from_play(game, state, at, to)
    if to == BOARD or to == TAPPED:
        return _worth_in_play(game, state, kind, to)
    if origin == HAND:
        assess(game, state, at, due)
        draws = step.draws_each or step.draws_after > 0
        return WORTH_A_DRAW * draws - worth_of(game, state, kind)
    worth = worth_of(game, state, kind)
    if to == TOP:
        return worth - WORTH_A_DRAW * (origin == LOOKED_AT)
    if to == HAND or to == ASIDE or to == ASIDE_LONGER:
        return worth + 1 + 60 * (game.kind[kind].land_colours & game.needs.urgent != 0)
    return WORTH_A_DRAW * (origin != LIBRARY) - worth


@compiled
def pick(game: Game, state: State, step: Step, this: int, due: int) -> int:
    """The place of the next card for a step to move, or NONE."""
    origin = step.origin
    if origin != HAND or step.to == BOARD or step.to == TAPPED:
        assess(game, state, NONE, due)
    if origin != HAND and game.needs.turns == 1 and game.needs.lands_short > 0:
        add_up(game, state, ANY_SPELL, False)
        is_in_hand = step.to != TOP or due > 0
        game.needs.mana_left = game.purse.lasting + max(0, state.drops) if is_in_hand else NONE
    best = last = NONE
    most = 0 if step.optional else -MANY
    for at in range(places_in(game, state, origin)):
        if may_move(game, state, step, at, this) and not is_repeat(game, state, origin, at, last):
            last = at
            gain = _gain(game, state, step, at, due)
            if gain > most:
                best, most = at, gain
    return best


@compiled
def likes_top(game: Game, state: State) -> bool:
    """Whether a known card on the library is better than an unseen one."""
    known = state.top.size
    state.top.size = 0
    assess(game, state, NONE, 0)
    state.top.size = known
    best = 0
    for at in range(known):
        best = max(best, worth_of(game, state, state.top.cards[at]))
    return best > WORTH_A_DRAW + _LOCKED * (known - 1) + 1
