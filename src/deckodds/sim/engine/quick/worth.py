"""What a card is worth to the quick player, just after `assess`."""

from deckodds.sim.engine.amounts import count_bits
from deckodds.sim.engine.codes import NONE
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.quick.lanes import filled
from deckodds.sim.engine.quick.needs import is_slow
from deckodds.sim.engine.state import Game, State

# What cards are worth, beside an unseen one.
WORTH_A_DRAW = 30
_KEY, _KEY_FINDABLE, _KEY_WITH_TUTOR, _TUTOR = 100, 94, 77, 65
_COLOUR, _LAND, _FIRST_LAND, _NEXT_LAND, _SPARE_LAND, _SECOND_DROP = 80, 70, 50, 22, 4, 8
_RAMP_NEEDED, _RAMP, _EACH_MORE_MANA, _FIXER = 75, 45, 35, 55
_DIG, _EACH_LOOK, _EACH_COST = 28, 2, 3


@compiled
def _worth_as_land(game: Game, state: State, kind: int) -> int:
    needs, about = game.needs, game.kind[kind]
    if not (about.land_mana and game.role[kind].as_lands and needs.drops):
        return 0
    if needs.target != NONE and needs.slow_lands >= needs.drops - 1 and is_slow(game, state, kind):
        return int(game.wish[needs.target].mana == 0) * _LAND + 1
    if needs.to_place >= needs.drops:
        return 1
    extra = 2 * (about.land_mana - about.land_is_slow) + (about.land_colours & needs.colours != 0)
    extra += _SECOND_DROP * (game.role[kind].as_lands > 1 and needs.lands + 2 <= needs.drops)
    colours = filled(needs.short, game.role[kind].held_supply)
    if colours:
        return _COLOUR + 3 * colours + extra
    if needs.lands - max(0, needs.slow_lands - needs.drops + 1) >= needs.drops:
        return _SPARE_LAND + extra + _RAMP * (needs.lands_short > 0 and about.land_mana > 1)
    if needs.lands_short > 0:
        return _LAND + extra
    if needs.lands:
        return _SPARE_LAND + extra
    return (_NEXT_LAND if needs.steady else _FIRST_LAND) + extra


@compiled
def _worth_as_spell(game: Game, state: State, kind: int) -> int:
    needs, promise = game.needs, game.kind[kind].held
    if not promise.is_any:
        return 0
    most = needs.steady + min(needs.lands, needs.drops)
    if needs.target != NONE and not needs.turns:
        most -= game.wish[needs.target].mana
    worth = 2
    takes_a_drop = game.kind[kind].land_mana > 0 and not promise.dig_cost
    if promise.looks > 0 and promise.dig_cost <= most and not takes_a_drop:
        worth = _DIG + int(_EACH_LOOK * min(promise.looks, 4.0)) - _EACH_COST * promise.dig_cost
        worth += 2 * (needs.missing != 0) + min(2, needs.turns) - min(needs.digs, 3)
    if promise.finds & needs.finders and promise.find_cost <= most + needs.turns:
        worth = _TUTOR - promise.find_cost
    is_fixer = filled(needs.short, game.role[kind].held_supply) > 0
    if is_fixer and not game.kind[kind].land_mana and promise.fix_cost <= most:
        worth = max(worth, _FIXER)
    is_short = needs.lands_short > 0 or is_fixer
    if promise.is_ramp and is_short:
        is_in_time = promise.mana_now + promise.burst > promise.cost
        has_turn = needs.turns > (promise.cost > needs.mana_left)
        is_in_time |= has_turn and promise.cost < most + (needs.lands < needs.drops)
        is_needed = needs.lands_short - needs.ramp > needs.drops - min(needs.drops, needs.lands)
        if is_in_time:
            more = min(2, max(promise.mana_later, promise.burst - promise.cost) - 1)
            base = _RAMP_NEEDED if is_needed else _RAMP
            worth = max(worth, base + _EACH_MORE_MANA * more - promise.cost)
    return worth


@compiled
def worth_of(game: Game, state: State, kind: int) -> int:
    """Of one more such card in hand."""
    needs = game.needs
    worth = max(_worth_as_land(game, state, kind), _worth_as_spell(game, state, kind))
    served = game.role[kind].serves & needs.missing
    for at in range(game.rules.wishes if served else 0):
        wish = game.wish[at]
        if served >> at & 1:
            key = _KEY
            if wish.finders & needs.tutors:
                is_last = count_bits(needs.missing) == 1 == needs.lack[at]
                key = _KEY_WITH_TUTOR if is_last else _KEY_FINDABLE
            worth = max(worth, key + wish.rarity + 10 * count_bits(served))
    return worth
