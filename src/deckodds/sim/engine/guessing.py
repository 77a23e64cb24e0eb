"""The careful player's guess at the chance of the goal, from the chances of its aims.

Each aim has JOKERS chances: of being met with no tutor, with at most one, with at most two. So a
tutor is kept for whichever piece turns out to be missing. The factors are rough, and only rank
positions: a plan is worth a little less than a deed, and a cheap way a little more than a dear one.
"""

from deckodds.sim.engine.amounts import count_bits
from deckodds.sim.engine.codes import ALL, ENDED, IN_PLAY, LANDS, MANA, MANY, NONE, PRIZES, SOME
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.development import chance_to_grow, drops_by
from deckodds.sim.engine.forecast import (
    HOPELESS,
    HORIZON,
    SURE,
    chance_of,
    count_coming,
    promise_of,
    survey_cards,
)
from deckodds.sim.engine.layout import Aim, Promise
from deckodds.sim.engine.paying import price_of
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.state import JOKERS, Game, State

_KEPT_TAPPED = 0.006
_UNLIKELY = 0.1
"""A tutor with less of a chance leaves its place to the next."""


@compiled
def _is_met(state: State, aim: Aim) -> bool:
    if aim.done != NONE:
        return state.tallies.cards[aim.done] >= aim.done_at
    return aim.least <= state.tallies.cards[aim.tally] <= aim.most


@compiled
def settle_aims(game: Game, state: State, turn: int) -> None:
    """At the end of a turn, note which of its aims were met."""
    for at in range(game.rules.leaves):
        aim = game.aim[game.leaf[at]]
        if aim.turn == turn and aim.settled != NONE:
            state.tallies.cards[aim.settled] = _is_met(state, aim)


@compiled
def _set_odds(game: Game, number: int, chance: float) -> None:
    for jokers in range(JOKERS):
        game.odds[number * JOKERS + jokers] = chance


@compiled
def _rivals_missing(game: Game, state: State, aim: Aim) -> int:
    missing = 0
    for at in range(aim.rivals.start, aim.rivals.stop):
        rival = game.aim[game.link[at]]
        missing += max(0, rival.least - state.tallies.cards[rival.tally])
    return missing


@compiled
def _mana_needed(game: Game, state: State, aim: Aim) -> int:
    needed = aim.least
    if aim.ability != NONE:
        spell = game.ability[aim.ability]
        needed -= spell.cost.total - price_of(game, state, spell)
    return needed - aim.set_bonus if _rivals_missing(game, state, aim) else needed


@compiled
def _colour_change(game: Game, state: State, colours: int) -> int:
    """On the day, a tapped source does not count, and floating mana does."""
    change = 0
    for at in range(state.permanents):
        each = state.board[at]
        change -= (each.tapped or each.sick) and game.kind[each.kind].makes & colours != 0
    for at in range(state.pool.size):
        change += state.pool.cards[at] & colours != 0
    return change


@compiled
def _holds_tutor(game: Game, aim: Aim) -> bool:
    finds = Bits(0)
    for at in range(game.survey.tutors.size):
        finds |= promise_of(game, game.survey.tutors.kinds[at]).finds
    return bool(finds & aim.finders)


@compiled
def _chance_to_search(game: Game, state: State, aim: Aim, tutor: Promise, spent: int) -> float:
    """In time for the aim, with so much mana spent on other tutors."""
    survey, turn = game.survey, aim.turn
    cost, chores = tutor.find_cost - tutor.find_first, spent + tutor.find_first
    lacks_colour = tutor.colours & ~survey.colours != 0
    # With every drop taken by a set of lands, those in hand bring no colour.
    is_tight = _rivals_missing(game, state, aim) >= max(1, drops_by(game, state, turn))
    colours = survey.board_colours | survey.colours_now if is_tight else survey.land_colours
    if tutor.colours & ~colours and not lacks_colour:
        chores += survey.fix_cost
    waits = aim.reserve + (aim.op == IN_PLAY) + tutor.find_wait > 0
    paid = chance_to_grow(game, state, turn - waits, cost, chores, False)
    if waits and not tutor.find_wait:
        both = cost + aim.reserve + (aim.op == IN_PLAY)
        paid = max(paid, chance_to_grow(game, state, turn, both, chores, False))
    return paid * (1 - 0.003 * min(50, tutor.find_cost)) * (0.3 if lacks_colour else 1.0)


@compiled
def _weigh_cards(game: Game, state: State, number: int, turn: int) -> int:
    """Set the odds of an aim for cards. Gives the bits of the tutors that could help."""
    aim, survey, tallies = game.aim[number], game.survey, state.tallies
    had = tallies.cards[aim.tally]
    if aim.colours and turn == state.turn and survey.stage != ENDED:
        had += _colour_change(game, state, aim.colours)
    missing = aim.least - had
    share = 1.0 if missing <= 0 else SURE
    rate = aim.rate
    if aim.op == IN_PLAY and missing > 0:
        survey.is_doubtful |= aim.colours != 0
        drops = drops_by(game, state, turn)
        if aim.rivals.stop > aim.rivals.start:
            drops -= _rivals_missing(game, state, aim) - missing
        lands = tallies.cards[aim.lands_held] + game.coming[aim.lands_held]
        if aim.colours and not aim.colours & survey.quick_colours:
            lands = min(lands, survey.early_drops)
        elif aim.slow_held != NONE:
            slow = tallies.cards[aim.slow_held] + game.coming[aim.slow_held]
            lands -= max(0, slow - survey.early_drops)
        lands = min(drops, lands)
        others = tallies.cards[aim.others_held] + game.coming[aim.others_held]
        is_lacking = aim.colours != 0 and not aim.colours & survey.colours_today
        if turn == state.turn and (survey.stage == ENDED or is_lacking):
            others = 0
        share = 1 - 0.002 * min(missing, 50)
        missing -= max(0, lands)
        share *= 0.9 if missing > 0 and others else 1.0
        drops -= max(0, lands)
        missing -= others
        if missing > 0 and missing > drops:
            rate = aim.spell_rate
            share *= 0.5 if rate > 0 else 0.01
    else:
        rate += min(rate, 1 - rate) * aim.likes_thinning * state.thinned / (3 + game.library.size)
        had += game.coming[aim.tally]
        missing = aim.least - had
    if missing > 0 and _holds_tutor(game, aim):
        # Another tutor serves one piece only, and on the last turn there is no mana for both.
        rate -= min(rate, aim.tutor_rate) * (0.5 if turn - state.turn > 1 else 1.0)
    chance = chance_of(rate, missing, survey.looks)
    if aim.most != MANY:
        floor = HOPELESS / max(1, had - aim.most)
        chance = max(floor, chance - chance_of(rate, aim.most + 1 - had, survey.looks))
    _set_odds(game, number, share * chance)
    helpers = jokers = spent = 0
    likely = 0.97
    for at in range(survey.tutors.size if missing > 0 else 0):
        tutor = promise_of(game, survey.tutors.kinds[at])
        if tutor.finds & aim.finders and jokers < min(missing, JOKERS - 1):
            in_time = _chance_to_search(game, state, aim, tutor, spent)
            if in_time < _UNLIKELY and at + 1 < survey.tutors.size:
                continue
            helpers |= 1 << at
            jokers += 1
            likely *= in_time
            spent += tutor.find_cost
            better = chance_of(rate, missing - jokers, survey.looks)
            chance += likely * max(0.0, better - chance)
            for more in range(jokers, JOKERS):
                game.odds[number * JOKERS + more] = share * chance
    survey.lacks_cards |= missing > jokers and aim.op != IN_PLAY and aim.is_required
    return helpers


@compiled
def _weigh_leaves(game: Game, state: State) -> int:
    """Gives the number of tutors that could help."""
    surveyed = reserve = NONE
    helpers = owed = due = 0
    goal = NONE
    game.survey.lacks_cards = game.survey.is_doubtful = False
    for at in range(game.rules.leaves):
        number = game.leaf[at]
        aim = game.aim[number]
        turn = aim.turn
        if turn == PRIZES:
            _set_odds(game, number, 0.5)
        elif max(turn, 0) < state.turn:
            was_met = aim.settled == NONE or state.tallies.cards[aim.settled] > 0
            _set_odds(game, number, 1.0 if was_met else HOPELESS)
        elif aim.most == MANY and _is_met(state, aim):
            _set_odds(game, number, 1.0)
        else:
            if turn != surveyed or aim.reserve != reserve:
                surveyed, reserve = turn, aim.reserve
                survey_cards(game, state, turn, reserve)
                game.survey.is_doubtful |= game.survey.slow_lands > 0
            if aim.op == MANA:
                needed = _mana_needed(game, state, aim)
                if aim.done != goal:  # the goals before it take mana too
                    goal, owed, due = aim.done, owed + due, needed * aim.is_required
                due = min(due, needed)
                more = aim.done_at - state.tallies.cards[aim.done] - 1
                chance = chance_to_grow(game, state, turn, needed, owed + more * needed, False)
                if turn == state.turn and aim.ability != NONE:
                    # On the day, the spell comes before any digging that might tap its colours.
                    lacking = game.ability[aim.ability].cost.colours & ~game.survey.colours_today
                    chance *= 0.2 if lacking else 0.85
                # A tapped land kept for later is in the way of the ramp that may be drawn.
                to_come = max(0, needed - game.survey.steady) * (turn > state.turn)
                chance *= 1 - _KEPT_TAPPED * min(game.survey.slow_lands, to_come, HORIZON)
                _set_odds(game, number, chance * (1 - 0.001 * min(100, needed + 10 * more)))
            elif aim.op == LANDS:
                _set_odds(game, number, chance_to_grow(game, state, turn, aim.least, 0, True))
            else:
                helpers |= _weigh_cards(game, state, number, turn)
    count_coming(game, state, -1)
    return min(count_bits(helpers), JOKERS - 1)


@compiled
def _join_all(game: Game, aim: Aim, base: int) -> None:
    """The tutors needed add up."""
    none, one, two = 1.0, 0.0, 0.0
    for at in range(aim.parts.start, aim.parts.stop):
        part = game.link[at] * JOKERS
        first = game.odds[part]
        second = game.odds[part + 1] - first
        third = game.odds[part + 2] - game.odds[part + 1]
        two = two * first + one * second + none * third
        one = one * first + none * second
        none *= first
    game.odds[base] = none
    game.odds[base + 1] = none + one
    game.odds[base + 2] = none + one + two


@compiled
def _chance_of_some(game: Game, aim: Aim, jokers: int) -> float:
    for held in range(aim.least + 1):
        game.spread[held] = held == 0
    for at in range(aim.parts.start, aim.parts.stop):
        chance = game.odds[game.link[at] * JOKERS + jokers]
        game.spread[aim.least] += game.spread[aim.least - 1] * chance
        for held in range(aim.least - 1, 0, -1):
            game.spread[held] += (game.spread[held - 1] - game.spread[held]) * chance
        game.spread[0] *= 1 - chance
    return game.spread[aim.least]


@compiled
def guess(game: Game, state: State) -> float:
    """At the chance of the goal, once the board is surveyed."""
    tutors = _weigh_leaves(game, state)
    for number in range(game.rules.aims):
        aim = game.aim[number]
        base = number * JOKERS
        if aim.op == ALL:
            _join_all(game, aim, base)
        elif aim.op == SOME:
            chance = 0.0
            for jokers in range(JOKERS):
                chance = _chance_of_some(game, aim, jokers) if jokers <= tutors else chance
                game.odds[base + jokers] = chance
    return game.odds[(game.rules.aims - 1) * JOKERS + tutors]
