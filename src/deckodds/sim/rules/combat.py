"""Attacks. Nothing blocks, so they matter only for what they trigger."""

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.decisions import ask
from deckodds.sim.rules.piles import note
from deckodds.sim.rules.state import Game, Happening, Permanent, State
from deckodds.sim.rules.triggers import fire, fire_all
from deckodds.sim.tables.codes import NONE, Trigger

_NOBODY, _THE_IDLE, _EVERYBODY = range(3)
"""Who attacks, of the creatures with a reason to: `_NOBODY`, `_THE_IDLE`, who have no other use for
their tap, or `_EVERYBODY`."""
_OWN = 1 << Trigger.ATTACKS | 1 << Trigger.HITS
_WATCHING = 1 << Trigger.ONE_ATTACKS | 1 << Trigger.ONE_HITS
_OF_HOSTS = 1 << Trigger.HOST_ATTACKS | 1 << Trigger.HOST_HITS
OF_COMBAT = _OWN | _WATCHING | _OF_HOSTS | 1 << Trigger.COMBAT | 1 << Trigger.SECOND_MAIN


@compiled
def _party_of(game: Game, state: State, each: Permanent) -> int:
    kind = game.kind[each.kind]
    if not kind.can_attack or each.tapped or each.sick:
        return _NOBODY
    reasons = kind.triggers & _OWN | state.triggers & (_OF_HOSTS * each.is_host)
    if not reasons and not (kind.is_watched and state.triggers & _WATCHING):
        return _NOBODY
    has_use = kind.modes.stop > 0 or state.givers > 0 or kind.triggers >> Trigger.ACTIVATED & 1 > 0
    return _EVERYBODY if has_use and not kind.is_vigilant else _THE_IDLE


@compiled
def _fire_for(
    game: Game, state: State, each: Permanent, own: Trigger, one: Trigger, host: Trigger
) -> None:
    fire(game, state, each.kind, each.serial, own, each.kind, each.serial)
    fire_all(game, state, one, each.kind, each.serial)
    for at in range(state.permanents * each.is_host):
        worn = state.board[at]
        if worn.host == each.serial:
            fire(game, state, worn.kind, worn.serial, host, each.kind, each.serial)


@compiled
def attack(game: Game, state: State) -> None:
    options = 1 << _NOBODY
    for at in range(state.permanents):
        options |= 1 << _party_of(game, state, state.board[at])
    party = ask(state, options)
    for at in range(0 if party == NONE else state.permanents):
        each = state.board[at]
        if _NOBODY < _party_of(game, state, each) <= party:
            each.is_attacking = True
            each.tapped = not game.kind[each.kind].is_vigilant
            note(game, state, Happening.ATTACKS, each.kind, 0, each.serial)
            _fire_for(game, state, each, Trigger.ATTACKS, Trigger.ONE_ATTACKS, Trigger.HOST_ATTACKS)


@compiled
def deal_damage(game: Game, state: State) -> None:
    for at in range(state.permanents):
        each = state.board[at]
        if each.is_attacking and game.kind[each.kind].power > 0:
            _fire_for(game, state, each, Trigger.HITS, Trigger.ONE_HITS, Trigger.HOST_HITS)
        each.is_attacking = False
