"""Drawing cards, and what replaces a draw or follows from it."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import all_hold, fits
from deckodds.sim.rules.decisions import ask, halt, name_floating_mana
from deckodds.sim.rules.library import take_top
from deckodds.sim.rules.piles import card_at, note, twins_in
from deckodds.sim.rules.state import Game, Happening, Pending, State
from deckodds.sim.rules.triggers import fire, fire_all
from deckodds.sim.rules.zones import move_card, put
from deckodds.sim.tables.codes import MANY, NONE, Gift, Trigger, Zone


@compiled
def _count_draw(game: Game, state: State) -> None:
    state.draws += game.counts_draws
    first = state.waiting
    fire_all(game, state, Trigger.YOU_DRAW, NONE, NONE)
    for at in range(first, state.waiting):
        state.stack[at].x = state.draws


@compiled
def draw(game: Game, state: State, number: int) -> None:
    for _ in range(min(number, state.library)):
        kind = take_top(game, state)
        if kind == NONE:
            state.drawn += 1
            state.library -= 1
        else:
            note(game, state, Happening.MOVES, kind, Zone.TOP, Zone.HAND)
            put(game, state, kind, Zone.HAND)
            if game.counts_draws and state.turn and not state.draws:
                fire(game, state, kind, NONE, Trigger.DRAWN_FIRST, kind, NONE)
        _count_draw(game, state)


@compiled
def look(game: Game, state: State, number: int, until: int, most_value: int, name: int) -> None:
    """Look at `number` cards, or until that many fit and are of the kind `name` (MANY is any)."""
    while number > 0 and state.library:
        kind = take_top(game, state)
        if kind == NONE:
            halt(state)
            return
        note(game, state, Happening.MOVES, kind, Zone.TOP, Zone.LOOKED_AT)
        put(game, state, kind, Zone.LOOKED_AT)
        is_sought = game.kind[kind].value <= most_value and (name == MANY or name == kind)
        number -= until == NONE or (fits(game, until, kind) and is_sought)


@compiled
def _increased(game: Game, state: State, number: int, is_turns_own: bool) -> int:
    more, factor = 0, 1
    for at in range(state.permanents if number else 0):
        span = game.kind[state.board[at].kind].standing
        for each in range(span.start, span.stop):
            gift = game.standing[each].gift
            if (gift == Gift.MORE_CARDS or gift == Gift.TWICE_THE_CARDS) and all_hold(
                game, state, game.standing[each].conditions, at
            ):
                more += gift == Gift.MORE_CARDS
                factor = min(MANY, factor << (gift == Gift.TWICE_THE_CARDS))
    kept = min(number, int(is_turns_own))
    return min(MANY, kept + (number + more - kept) * factor)


@compiled
def _dredge(game: Game, state: State, twin: int) -> None:
    at = 0
    while game.kind[card_at(state, Zone.GRAVEYARD, at)].twin != twin:
        at += 1
    note(game, state, Happening.DREDGES, card_at(state, Zone.GRAVEYARD, at), 0, 0)
    move_card(game, state, Zone.GRAVEYARD, at, Zone.HAND)
    first = state.size[Zone.LOOKED_AT]
    look(game, state, game.kind[twin].dredge, NONE, MANY, MANY)
    while state.size[Zone.LOOKED_AT] > first:
        move_card(game, state, Zone.LOOKED_AT, first, Zone.GRAVEYARD)


@compiled
def draw_or_dredge(game: Game, state: State, number: int, is_turns_own: bool) -> None:
    """Draw cards, offering to dredge for each. The step's frame keeps how many are left."""
    now, span = state.now, game.dredgers
    if now.wanted == NONE:
        now.wanted = _increased(game, state, number, is_turns_own) if game.alters_draws else number
    is_known = now.wanted <= state.size[Zone.TOP] and span.stop == span.start
    if not (is_known or name_floating_mana(game, state)):
        return
    while now.wanted and state.pending == Pending.NOTHING:
        options = 1
        for at in range(0 if state.is_blind else span.stop - span.start):
            twin = game.link[span.start + at]
            is_there = twins_in(game, state, Zone.GRAVEYARD, twin) > 0
            options |= (is_there and state.library >= game.kind[twin].dredge) << at + 1
        if options == 1:
            draw(game, state, now.wanted)
            return
        choice = ask(state, options)
        now.wanted -= choice != NONE
        if choice == 0:
            draw(game, state, 1)
        elif choice != NONE:
            _dredge(game, state, game.link[span.start + choice - 1])
