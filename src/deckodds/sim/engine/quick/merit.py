"""What a move is worth to the quick player, just after `assess`."""

from deckodds.sim.engine.amounts import count_bits
from deckodds.sim.engine.codes import NONE
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Ability
from deckodds.sim.engine.quick.lanes import filled
from deckodds.sim.engine.quick.records import Use
from deckodds.sim.engine.quick.synergy import gain_from
from deckodds.sim.engine.state import Game, State

# What moves are worth. Only their order and rough sizes matter.
GOAL = 1_000
_SEARCH, _SEARCH_FOR_MANA, _FOR_A_COLOUR, _SEARCH_LATER = 110, 45, 20, 12
_SET_UP, _SET_UP_SPARE, _SET_UP_UNFUNDED = 70, 24, 12
"""Of casting a card, such as Expedition Map, that searches afterwards."""
_RAMP_NEEDED, _RAMP, _MAY_RAMP, _ENOUGH = 50, 12, 16, 60
_EACH_MANA, _EACH_STORED, _FIXING, _HOPED_DROP = 12, 8, 12, 40
_DIG, _EACH_LOOK, _EACH_COST, _DIG_SET_UP, _PUTS_BACK, _REFUND, _ONLY_SORTS = 20, 4, 3, 9, 3, 3, 8
_LATER_GOAL, _FODDER, _GROWS = 8, 5, 10


@compiled
def _ramp_worth(game: Game, state: State, ability: Ability) -> int:
    needs, use = game.needs, ability.use
    spare_lands = max(0, needs.lands - needs.drops)
    # The later drops may be filled by lands yet to be drawn.
    hoped = min(use.drops, needs.lands - needs.drops + (needs.turns + 1) // 2) - spare_lands
    lands = min(use.lands, max(0, needs.drops - needs.lands))
    later = use.mana_later + use.stored + min(use.drops, spare_lands) + lands
    if use.stays and needs.turns and (needs.synergies or game.role[ability.kind].has_synergy):
        later = max(later, gain_from(game, state, ability.kind))
    fixing = min(filled(needs.short, use.supply), 4)
    is_fleeting = use.mana_now > 0 and use.mana_later + use.stored <= 0 and not use.stays
    fixes = fixing > 0 and not (is_fleeting and needs.turns)
    if not needs.turns and needs.target != NONE:
        is_fix = use.mana_now > 0 and use.gives & needs.urgent != 0
        is_land = use.lands > 0 and needs.drops > needs.to_place and (fixes or not game.means.land)
        is_counted = not game.wish[needs.target].mana and later > 0
        is_drop = use.drops > 0 and spare_lands > 0
        return _RAMP_NEEDED * (is_fix or is_land or is_counted or is_drop)
    if later <= 0 and not fixes:
        return _HOPED_DROP * (hoped > 0 and needs.lands_short > 0)
    saves_drop = state.drops > 0 and not needs.lands and needs.drops > needs.to_place
    is_needed = fixes or (
        needs.lands_short > 0 and (later > lands or not needs.to_place or saves_drop)
    )
    worth = (_RAMP_NEEDED if is_needed else _RAMP) + _FIXING * fixes + fixing
    mana = _EACH_MANA * (later - use.stored) + _EACH_STORED * use.stored
    mana += _ENOUGH * (later >= needs.lands_short > 0 and needs.turns == 1)
    mana += _GROWS * game.role[ability.kind].has_synergy * (needs.turns > 1)
    return worth + min(mana, 10 * _EACH_MANA)


@compiled
def _search_worth(game: Game, ability: Ability, spare: int) -> int:
    needs, use = game.needs, ability.use
    missing = count_bits(needs.missing)
    idle_turns = needs.turns - (needs.target != NONE)
    if use.sets_up:
        is_in_time = idle_turns > 0 or ability.cost.total + use.then_cost <= spare
        if not is_in_time or needs.tutors_ready >= missing:
            return _SEARCH_LATER
        if use.then_cost > needs.steady + min(needs.lands, needs.drops):
            return _SET_UP_UNFUNDED
        is_next = not needs.tutors_ready and (needs.tutors_held == 1 or needs.to_place > 0)
        return _SET_UP if is_next else _SET_UP_SPARE
    # With several cards missing, the draws may yet show which to search for.
    tutors = needs.tutors_ready + needs.tutors_held
    may_wait = missing > tutors and idle_turns >= tutors and not needs.to_place
    if use.is_risky and not use.lands and needs.to_place and needs.turns > 1:
        return 0  # Crop Rotation takes no land drop, so it can wait for the last piece
    return _SEARCH_LATER if may_wait else _SEARCH + ability.cost.total


@compiled
def is_kept_for_its_colour(game: Game, use: Use) -> bool:
    """As a Chromatic Star is, if the goal has no other source and nothing else to dig for."""
    needs = game.needs
    is_fixer = use.mana_now > 0 and use.mana_later <= 0 and filled(needs.short, use.supply) > 0
    is_close = needs.lands_short <= 0 or (needs.turns <= 3 and needs.to_place > 0)
    return is_fixer and needs.turns > 0 and is_close and not needs.missing & ~needs.unplaced


@compiled
def _dig_worth(game: Game, ability: Ability, knows_top: bool) -> int:
    needs, use = game.needs, ability.use
    if use.only_sorts and (not needs.turns or knows_top):
        return 0
    if is_kept_for_its_colour(game, use):
        return 0
    if use.is_tricky and not use.stays and needs.turns and needs.has_rich_land:
        return 0  # untapping that land on the deadline gains mana
    if use.puts_back and not game.means.has_shuffle:
        needs_land = needs.lands_short > 0 and not needs.lands and needs.drops > needs.turns
        is_tight = needs.target != NONE and needs.steady + min(1, needs.lands) <= game.means.price
        is_last_chance = needs.turns <= is_tight or needs.digs > needs.turns + 1
        if not is_last_chance and not needs_land:
            return 0
    worth = _DIG + int(_EACH_LOOK * min(use.looks, 6.0)) - _EACH_COST * ability.cost.total
    worth += 2 * (use.gives & needs.colours != 0) + 3 * (filled(needs.short, use.supply) > 0)
    worth -= _ONLY_SORTS * use.only_sorts
    worth += _REFUND * (use.sets_up and game.kind[ability.kind].placed.gives_at_once != 0)
    return max(1, worth - _DIG_SET_UP * use.sets_up - _PUTS_BACK * use.puts_back)


@compiled
def _before_first(wishes: int) -> int:
    """The bits of all the wishes before the first of these."""
    return (wishes & -wishes) - 1


@compiled
def _goal_worth(game: Game, fulfils: int) -> int:
    """It waits while a card for an earlier deadline may be dug for."""
    needs, earlier = game.needs, _before_first(fulfils)
    if needs.missing & earlier:
        urgent = game.wish[count_bits(_before_first(needs.missing))]
        if urgent.turn < game.wish[count_bits(earlier)].turn:
            return _LATER_GOAL
    return GOAL - 10 * count_bits(needs.open & earlier)


@compiled
def worth_of_move(game: Game, state: State, ability: Ability, spare: int) -> int:
    """With `spare` mana that the goal does not need today."""
    needs, use = game.needs, ability.use
    if use.fulfils & needs.open:
        return _goal_worth(game, use.fulfils)
    if use.is_ritual or use.is_fetch:
        return 0
    spends_source = use.mana_later + use.stored < 0 and needs.turns > 0
    if spends_source and needs.lands_short - use.mana_later > 0 and needs.target != NONE:
        return 0
    worth = _ramp_worth(game, state, ability)
    is_short = needs.lands_short > 0 or needs.short != 0
    if not is_short and not needs.missing:
        return worth
    if use.finds & needs.finders:
        worth = max(worth, _search_worth(game, ability, spare))
    elif is_short and use.finds & game.rules.mana_finders and not use.sets_up:
        worth = max(worth, _SEARCH_FOR_MANA * (needs.turns + use.lands > 0))
    if use.lands and use.gives & needs.colours and needs.drops > needs.to_place:
        worth = max(worth, _FOR_A_COLOUR)
    if use.looks > 0:
        worth += _dig_worth(game, ability, state.top.size > 0) // (4 if worth else 1)
    if needs.turns and use.stays and not use.is_risky:
        # With nothing better to do, even a card that only feeds another is cast.
        least = max(1, _FODDER - ability.cost.total)
        worth = max(worth, _MAY_RAMP * use.may_ramp * (needs.lands_short > 0) + least)
    return worth
