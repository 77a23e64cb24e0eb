"""Which land the quick player plays."""

from deckodds.sim.engine.amounts import amount_of, count_bits
from deckodds.sim.engine.codes import MANY, NONE, PLAY_LAND, TRIAL
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.move import ability_of
from deckodds.sim.engine.paying import can_pay, price_of
from deckodds.sim.engine.piles import copy_state
from deckodds.sim.engine.quick.lanes import filled, less, widest
from deckodds.sim.engine.quick.needs import is_slow, target_spell
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.zones import enter, enters_tapped

# What playing a land is worth. Only the order and rough sizes matter.
_MUST = 200
_PIECE, _MANA, _RAMPS, _GOAL_COLOUR, _OTHER_COLOUR = 20, 12, 5, 4, 2
_ENABLES, _CAN_WAIT, _LIKED = 56, 8, 8
"""For mana that the move in mind would use at once."""
_KEEN = 50
"""The worth of a move for which the last untapped land may go."""
_EAGER = 70
"""That of ramp which is the better for coming a turn early."""
_TAPPED, _ONLY_SOURCE, _TAPPED_LATER = 35, 15, 27
_SPARE_BOUNCE, _FETCH, _FILLS_GRAVEYARD, _SCRY = 20, 6, 30, 8


@compiled
def _mana_of(game: Game, state: State, kind: int) -> int:
    """Of a land. If it has a condition, as Temple of the False God does, as it would be now."""
    mana, modes = game.role[kind].steady, game.kind[kind].modes
    for number in range(modes.start, modes.stop * (not mana)):
        mode = game.mode[number]
        holds = not mode.input.total and mode.only_for == NONE
        for at in range(mode.conditions.start, mode.conditions.stop):
            holds &= amount_of(game, state, at, NONE) + 1 >= game.amount[at].least
        mana = max(mana, mode.size * holds)
    return mana


@compiled
def mana_at_once(game: Game, state: State, kind: int) -> int:
    """That a land gives on the turn that it is played."""
    about = game.kind[kind]
    if game.role[kind].is_fetch:
        return int(not game.kind[about.card].land_is_slow)
    return 0 if about.waits or enters_tapped(game, state, kind) else _mana_of(game, state, kind)


@compiled
def _lasting_worth(game: Game, state: State, kind: int) -> int:
    needs, about, role = game.needs, game.kind[kind], game.role[kind]
    # Drops that the goal's colours or pieces do not take can go to any land.
    is_piece, later = role.serves & needs.unplaced != 0, needs.drops - 1
    to_come = widest(less(needs.board_short, role.supply)) + role.bounces * (later > 0)
    worth = _PIECE * is_piece - _MUST * max(0, needs.to_place - is_piece - later)
    worth -= _MUST // 2 * max(0, to_come - later)
    worth += _GOAL_COLOUR * filled(needs.board_short, role.supply)
    worth += _OTHER_COLOUR * count_bits(role.makes & needs.colours)
    worth += count_bits(role.makes & needs.unmade)
    worth += _MANA * min(_mana_of(game, state, kind) - role.bounces, 3)
    can_ramp = about.placed.mana_later > 0 and about.placed.cost > 0
    worth += _RAMPS * (can_ramp and needs.lands_short > 0)
    if needs.target != NONE and not game.wish[needs.target].mana:
        worth -= _MUST // 2 * role.bounces
    worth += _FILLS_GRAVEYARD * (role.is_fetch and game.rules.delves)
    worth -= (_SPARE_BOUNCE if needs.lands > needs.drops else 2) * (role.bounces > 0)
    return worth - _MUST * (about.is_fleeting and needs.turns > 0)


@compiled
def _timely_worth(game: Game, state: State, kind: int, wanted: int) -> int:
    """Of playing it on this turn and not on a later one."""
    needs, about, role = game.needs, game.kind[kind], game.role[kind]
    has_condition = about.unless.stop > 0
    if mana_at_once(game, state, kind):
        worth = _TAPPED_LATER * (has_condition and is_slow(game, state, about.card))
        worth += role.is_fetch * (_FETCH if needs.wants_shuffle else -_FETCH)
        worth += wanted * (needs.urgent & role.makes != 0) + wanted // 4 * (needs.urgent != 0)
        return worth + _LIKED * (needs.liked & role.makes != 0)
    if not needs.turns or not role.steady:
        return 0
    # A land that may come untapped once others are in play can wait.
    worth = (_TAPPED if is_slow(game, state, about.card) else 3) - 4 * has_condition
    return worth + _ONLY_SOURCE * (filled(needs.quick_short, role.supply) > 0)


@compiled
def land_pays(game: Game, state: State, kind: int) -> bool:
    """Whether the target can be paid for with this land. Filter lands and the like mislead."""
    number = target_spell(game)
    if number == NONE or game.needs.missing:
        return False
    spell = game.ability[number]
    copy_state(state, game.trial, TRIAL)
    enter(game, game.trial, kind, False, False)
    total = price_of(game, game.trial, spell)
    return can_pay(game, game.trial, spell.cost, total, spell.kind, False)


@compiled
def _has_odd_land(game: Game) -> bool:
    """Whether one that can be played does more than tap for a mana, or fetch."""
    found = False
    for at in range(game.moves.size):
        ability = ability_of(game, game.moves.cards[at])
        is_plain = game.kind[ability.kind].plain != 0 or game.role[ability.kind].is_fetch
        found |= ability.trigger == PLAY_LAND and not is_plain
    return found


@compiled
def wastes_drop(game: Game, move: int) -> bool:
    """Whether too few drops would be left for the goal's lands or colours."""
    needs, role = game.needs, game.role[ability_of(game, move).kind]
    pieces = needs.to_place - (role.serves & needs.unplaced != 0)
    return max(pieces, widest(less(needs.board_short, role.supply))) >= max(1, needs.drops)


@compiled
def best_land(game: Game, state: State, is_for_goal: bool) -> int:
    """The move, or NONE. `game.needs.urgent` are the colours that would be used at once."""
    needs = game.needs
    wanted = 4 * _MUST if is_for_goal else min(_ENABLES, needs.keenness)
    if needs.slow_lands and needs.target != NONE and not is_for_goal:
        quick = needs.lands - needs.slow_lands
        ramp = max(needs.ramp, needs.keenness >= _KEEN) + (needs.keenness >= _EAGER)
        ramp += needs.digs > 0 and needs.lands < needs.drops
        can_wait = needs.lands_short <= 0 or ramp + (quick > 1) < needs.turns
        if quick <= 1:  # the last untapped land is kept for the deadline
            can_wait |= needs.keenness < _KEEN
        wanted = (
            min(wanted, _CAN_WAIT) if quick + needs.to_place < needs.drops and can_wait else wanted
        )
    tries_out = is_for_goal and _has_odd_land(game)
    best, most = NONE, -MANY
    for at in range(game.moves.size):
        move = game.moves.cards[at]
        ability = ability_of(game, move)
        kind = ability.kind
        if ability.trigger == PLAY_LAND and game.role[kind].bounces <= needs.plain_lands:
            worth = _lasting_worth(game, state, kind) + _timely_worth(game, state, kind, wanted)
            if tries_out and not game.role[kind].is_fetch:
                worth += 10 * _MUST * land_pays(game, state, kind)
            worth += _SCRY * (ability.use.looks > 0 and needs.turns > 0 and not state.top.size)
            if worth > most:
                best, most = move, worth
    return best
