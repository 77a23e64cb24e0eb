"""The figures of a real game, for reports: its hands, and how each turn ended."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import count_in_spread
from deckodds.sim.rules.goal import lands_in_play
from deckodds.sim.rules.payment import USUAL, can_pay, price_of
from deckodds.sim.rules.piles import card_at, enter_in_journal
from deckodds.sim.rules.sources import survey
from deckodds.sim.rules.state import Game, State, Topic
from deckodds.sim.tables.codes import NONE, Zone
from deckodds.sim.tables.rows import Ability


@compiled
def write_hand(game: Game, state: State) -> None:
    for at in range(state.size[Zone.HAND] * game.is_journaled):
        enter_in_journal(game, state, Topic.DEALT, card_at(state, Zone.HAND, at), state.taken)


@compiled
def _lacking(game: Game, state: State, spell: Ability) -> int:
    """The colours of which there are too few sources; 0 if it is only their mix that fails."""
    supply, colours = game.purse.supply, 0
    survey(game, state, supply, spell.kind, True)
    for colour in range(6):
        need = count_in_spread(spell.cost.spread, colour)
        colours |= (count_in_spread(supply.spread, colour) < need) << colour
    return colours


@compiled
def _hindrance(game: Game, state: State, spell: Ability) -> Topic:
    """Why a spell was not cast. Sources count as untapped, as they may have paid for others."""
    price, plain = price_of(game, state, spell), game.purse.no_colours
    if price > game.at_once or not can_pay(game, state, plain, price, spell.kind, USUAL, True):
        return Topic.LITTLE_MANA
    is_spare = price <= game.made - game.spent
    if can_pay(game, state, spell.cost, price, spell.kind, USUAL, True):
        return Topic.HELD_BACK if is_spare else Topic.OTHERS_FIRST
    return Topic.STRANDED if is_spare else Topic.WRONG_COLOURS


@compiled
def _write_wait(game: Game, state: State, card: int) -> None:
    """Journal why a card was not cast, by the usual way to cast it that came nearest."""
    span, best, topic = game.kind[card].in_hand, NONE, Topic.LITTLE_MANA
    for number in range(span.start, span.stop):
        if game.ability[number].is_usual:
            found = _hindrance(game, state, game.ability[number])
            if found >= topic:
                best, topic = number, found
    if best != NONE:
        is_of_colours = topic == Topic.WRONG_COLOURS or topic == Topic.STRANDED
        colours = _lacking(game, state, game.ability[best]) if is_of_colours else 0
        enter_in_journal(game, state, topic, card, colours)
    elif not game.kind[card].has_land:
        enter_in_journal(game, state, Topic.HELD_BACK, card, 0)


@compiled
def write_turn(game: Game, state: State) -> None:
    if not state.turn:
        enter_in_journal(game, state, Topic.KEPT, NONE, state.taken)
        for at in range(state.size[Zone.HAND]):
            enter_in_journal(game, state, Topic.DRAWN, card_at(state, Zone.HAND, at), 0)
    if not (state.turn and game.task.most_tempo):
        return
    lots, state.lots, lands = state.lots, 0, 0
    for zone in (Zone.HAND, Zone.COMMAND):
        for at in range(state.size[zone]):
            card = card_at(state, zone, at)
            lands += game.kind[card].has_land
            _write_wait(game, state, card)
    state.lots = lots
    enter_in_journal(game, state, Topic.LANDS, NONE, lands_in_play(game, state))
    enter_in_journal(game, state, Topic.MANA, NONE, game.made)
    enter_in_journal(game, state, Topic.SPENT, NONE, game.spent)
    enter_in_journal(game, state, Topic.HAND, NONE, state.size[Zone.HAND])
    enter_in_journal(game, state, Topic.LANDS_HELD, NONE, lands)
