"""Pokémon: which one a card can evolve from, evolving it, and the Active Spot."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import fits
from deckodds.sim.rules.board import enter, leave
from deckodds.sim.rules.piles import card_at, note, place_of, tally
from deckodds.sim.rules.state import MOVED, Game, Happening, State
from deckodds.sim.rules.zones import put
from deckodds.sim.tables.codes import NONE, Evolution, Zone
from deckodds.sim.tables.rows import Step


@compiled
def newcomer(state: State, step: Step) -> int:
    """The card that is about to evolve; NONE if the step before moved none."""
    if step.evolution == Evolution.OWN:
        return state.now.kind
    last = state.size[MOVED] - 1
    return card_at(state, MOVED, last) if last >= state.now.moved_from else NONE


@compiled
def can_evolve(game: Game, state: State, step: Step, card: int, at: int) -> bool:
    """Whether the card may go onto the permanent at this place."""
    if card == NONE:
        return False
    base, kind, how = state.board[at], game.kind[card], step.evolution
    stages = kind.grandparents if how == Evolution.EVOLVE_SKIPPING else kind.parents
    if stages == NONE or not fits(game, stages, base.kind):
        return False
    if how == Evolution.EVOLVE_THAT:
        return base.serial == state.now.that
    return how == Evolution.EVOLVE_AT_ONCE or (state.turn > 1 and not base.sick)


@compiled
def has_base(game: Game, state: State, step: Step, card: int) -> bool:
    found = False
    for at in range(state.permanents):
        found |= can_evolve(game, state, step, card, at)
    return found


@compiled
def evolve(game: Game, state: State, step: Step, at: int) -> None:
    """Evolve a permanent. The card underneath is exiled, and a goal counts it as spent."""
    card, counters, first = newcomer(state, step), state.board[at].counters, state.waiting
    note(game, state, Happening.EVOLVES, card, state.board[at].kind, 0)
    state.board[at].was_cast = True
    put(game, state, leave(game, state, at, Zone.EXILE), Zone.EXILE)
    tally(game, state, card, Zone.CAST, int(step.is_played))
    tally(game, state, card, Zone.CAST_NOW, int(step.is_played))
    serial = state.now.that = state.now.last_that = enter(game, state, card, step.is_played)
    for frame in range(first, state.waiting):
        state.stack[frame].was_cast = step.is_played
    if serial != NONE:
        state.board[place_of(state, serial)].counters = counters


@compiled
def make_active(game: Game, state: State, step: Step, at: int) -> None:
    for other in range(state.permanents):
        if fits(game, step.cards, state.board[other].kind):
            state.board[other].counters = int(other == at)
    note(game, state, Happening.SWITCHES, state.board[at].kind, 0, 0)
