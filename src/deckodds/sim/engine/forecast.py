"""The player's rough guess at the mana and the cards to come. It ranks choices, and no answer is
taken from it."""

from deckodds.sim.engine.codes import ANY_SPELL, ENDED, HAND, LIVE, MANY, NONE, SIX_TYPES
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.layout import Promise
from deckodds.sim.engine.scratch import MOST_PROMISES, Promises
from deckodds.sim.engine.sources import add_up
from deckodds.sim.engine.state import Game, State
from deckodds.sim.engine.zones import will_be_tapped

SURE = 0.99
"""What is only planned is worth less than what is done, so nothing is put off."""
HOPELESS = 1e-4
"""Above 0, so that a lost goal does not hide how the others stand."""
_UNCAST = 0.9
HORIZON = 8
_STAY = 3


@compiled
def _power(base: float, exponent: float) -> float:
    """Nearly. Plain arithmetic gives the same games on every system, as a C library may not."""
    ratio = (1 - base) / (1 + base)
    square = ratio * ratio
    fall = exponent * ratio * (1 + square * (1 / 3 + square / 5)) / 16
    power = 1 / (1 + fall * (1 + fall / 2))
    for _ in range(5):
        power *= power
    return power


@compiled
def chance_of(rate: float, needed: int, looks: float) -> float:
    """Of so many hits, by the binomial law."""
    if needed <= 0:
        return 1.0
    floor = HOPELESS * (1 + looks) / (needed * needed * needed)
    if looks <= needed - 1 or rate <= 0:
        return min(floor, 0.01)
    term = _power(1 - rate, looks)
    fewer = term
    for hits in range(1, needed):
        term *= (looks - hits + 1) / hits * rate / (1 - rate)
        fewer += term
    return min(floor, 0.01) + 0.97 * max(0.0, 1 - fewer)


@compiled
def promise_of(game: Game, entry: int) -> Promise:
    kind = game.kind[entry >> 1]
    return kind.placed if entry & 1 else kind.held


@compiled
def survey_board(game: Game, state: State, stage: int, due: int) -> None:
    survey, purse = game.survey, game.purse
    survey.stage = stage
    survey.due = due + game.due
    survey.now = survey.stored_now = survey.coming = survey.colours_now = 0
    if stage != ENDED:
        add_up(game, state, ANY_SPELL, False)
        survey.colours_now = purse.colours & SIX_TYPES
        survey.now = purse.lasting
        survey.stored_now = purse.dear
    add_up(game, state, game.rules.main_spell, True)
    survey.steady = purse.lasting
    survey.stored = purse.dear
    survey.board_colours = purse.colours & SIX_TYPES


@compiled
def _list(promises: Promises, entry: int) -> None:
    if promises.size < MOST_PROMISES:
        promises.kinds[promises.size] = entry
        promises.size += 1


@compiled
def _note_promise(game: Game, entry: int) -> None:
    survey, promise = game.survey, promise_of(game, entry)
    if not promise.is_any:
        return
    survey.looks_a_turn += promise.looks_a_turn
    if promise.gives and promise.fix_cost <= survey.within_reach:
        survey.colours |= promise.gives
        survey.fix_cost = min(survey.fix_cost, promise.fix_cost - promise.refund)
    if promise.fix_cost <= survey.now + survey.stored_now + survey.has_drop:
        survey.colours_today |= promise.gives_at_once
    if promise.looks > 0:
        _list(survey.digs, entry)
    if promise.finds:
        _list(survey.tutors, entry)
    if promise.is_ramp:
        _list(survey.ramp, entry)


@compiled
def _note_card(game: Game, state: State, kind: int) -> None:
    survey, about = game.survey, game.kind[kind]
    _note_promise(game, 2 * kind)
    if about.land != NONE and about.land_mana:
        survey.colours |= about.land_colours
        survey.land_colours |= about.land_colours
        survey.quick_lands += game.role[kind].as_lands > 1  # a bounce land gives one back
        if about.land_is_slow or will_be_tapped(game, state, about.land, survey.early_drops):
            survey.slow_lands += 1
        else:
            survey.colours_today |= about.land_colours if state.drops > 0 else 0
            survey.quick_colours |= about.land_colours
            survey.sure_lands += not game.kind[about.land].unless.stop
            survey.quick_lands += 1
            survey.rich_lands += about.land_mana > 1


@compiled
def count_coming(game: Game, state: State, change: int) -> None:
    """Tally the known cards that will be drawn, or take them out again."""
    for depth in range(game.survey.coming):
        span = game.kind[state.top.cards[state.top.size - 1 - depth]].tallies[HAND]
        for at in range(span.start, span.stop):
            game.coming[game.weight[at].tally] += change * game.weight[at].weight


@compiled
def _drawn_by(game: Game, turn: int) -> int:
    return game.rules.draws[turn] if turn >= 0 else 0


@compiled
def survey_cards(game: Game, state: State, turn: int, reserve: int) -> None:
    """Sum up the hand, and the cards that will be seen by `turn` if `reserve` mana is kept."""
    survey = game.survey
    count_coming(game, state, -1)
    survey.ramp.size = survey.digs.size = survey.tutors.size = 0
    survey.quick_lands = survey.slow_lands = survey.rich_lands = survey.late_lands = 0
    survey.looks_a_turn = 0
    survey.colours = survey.land_colours = survey.board_colours | survey.colours_now
    survey.fix_cost = HORIZON
    survey.colours_today = survey.colours_now
    survey.drops = 1
    survey.has_drop = state.drops > 0
    survey.within_reach = survey.steady + survey.stored + survey.has_drop + turn - state.turn
    survey.lands = survey.lost_mana = tap_draws = 0
    for at in range(state.permanents):
        kind = state.board[at].kind
        survey.drops += game.kind[kind].extra_lands
        if game.kind[kind].is_fleeting and turn - state.turn >= _STAY:
            survey.lost_mana += game.kind[kind].mana
        else:
            survey.lands += game.kind[kind].is_land
        if survey.stage == LIVE and not (state.board[at].tapped or state.board[at].sick):
            tap_draws += game.kind[kind].placed.tap_draws
        _note_promise(game, 2 * kind + 1)
    survey.early_drops = survey.quick_colours = survey.sure_lands = 0
    if turn > state.turn:
        survey.early_drops = (turn - state.turn - 1) * survey.drops
        survey.early_drops += 0 if survey.stage == ENDED else max(0, state.drops)
    for at in range(state.hand.size):
        _note_card(game, state, state.hand.cards[at])
    turns = max(0, turn - state.turn)
    draws = survey.due + _drawn_by(game, turn) - _drawn_by(game, state.turn if state.turn else -1)
    draws += state.later.size if turns else 0
    survey.looks = state.looks / 100 + turns * survey.looks_a_turn
    survey.looks += draws + _UNCAST * tap_draws
    draws += tap_draws
    survey.looks_today = state.looks / 100 + max(0, survey.due - state.top.size)
    undug = survey.looks
    _sort(game, survey.digs, True)
    _sort(game, survey.tutors, False)
    draws += _add_digs(game, state, turns, reserve, 0)
    dug = survey.looks - undug
    if draws:
        survey.looks += state.glimpses / 100
    survey.coming = min(draws, state.top.size)
    # Known cards use up the looks that reach them.
    known = survey.coming + min(dug, state.top.size - survey.coming)
    if known:
        survey.looks = max(0.0, survey.looks - min(known, _draws_before_shuffle(game, state)))
    count_coming(game, state, 1)
    digs = survey.digs.size
    for depth in range(survey.coming):
        lands = survey.quick_lands + survey.slow_lands
        _note_card(game, state, state.top.cards[state.top.size - 1 - depth])
        if depth >= survey.due:
            survey.late_lands += survey.quick_lands + survey.slow_lands - lands
    _add_digs(game, state, turns, reserve, digs)


@compiled
def _draws_before_shuffle(game: Game, state: State) -> int:
    """A fetch land gets rid of the known cards that are not wanted."""
    draws, is_live = MANY, game.survey.stage == LIVE
    for at in range(state.permanents):
        if game.role[state.board[at].kind].is_fetch:
            draws = min(draws, state.board[at].tapped or not is_live)
    for at in range(state.hand.size):
        if game.role[state.hand.cards[at]].is_fetch:
            draws = min(draws, state.drops <= 0 or not is_live)
    return game.survey.due + draws


@compiled
def _merit(game: Game, entry: int, is_dig: bool) -> float:
    promise = promise_of(game, entry)
    if is_dig:
        return promise.looks / (0.1 + max(0, promise.dig_cost - promise.refund))
    fixing = game.survey.fix_cost if promise.colours & ~game.survey.land_colours else 0
    return promise.find_first / 2 - promise.find_cost - fixing


@compiled
def _sort(game: Game, promises: Promises, are_digs: bool) -> None:
    """The best get the mana first, or else one more card could seem to promise less."""
    kinds = promises.kinds
    for stop in range(1, promises.size):
        at = stop
        while at and _merit(game, kinds[at], are_digs) > _merit(game, kinds[at - 1], are_digs):
            kinds[at], kinds[at - 1] = kinds[at - 1], kinds[at]
            at -= 1


@compiled
def _add_digs(game: Game, state: State, turns: int, reserve: int, first: int) -> int:
    """Count the looks of the digs from `first` on that there is mana for. Gives their draws."""
    survey = game.survey
    if first == survey.digs.size or (not turns and survey.stage != LIVE):
        return 0
    lands = survey.quick_lands + survey.slow_lands
    played = spare = most = 0
    if survey.stage == LIVE:
        played = min(lands, max(0, state.drops))
        spare = most = survey.now + min(played, survey.quick_lands)
    for _ in range(min(turns, HORIZON)):
        played = min(lands, played + survey.drops)
        most = survey.steady + played
        spare += most
    spare -= min(most, reserve)
    draws = 0
    colours = survey.colours if turns else survey.colours_today
    for at in range(survey.digs.size):
        promise = promise_of(game, survey.digs.kinds[at])
        if promise.spends_source and survey.steady + lands <= reserve:
            continue
        share = 0.2 * _UNCAST if turns else 0.0  # the mana may yet be drawn
        if promise.dig_cost <= min(spare, most) and not promise.colours & ~colours:
            spare -= promise.dig_cost - min(promise.dig_cost, promise.refund)
            share = _UNCAST - 0.03 * min(promise.dig_cost, 10)
            draws += promise.draws
        if at >= first and (turns or survey.due or not promise.needs_a_draw):
            survey.looks += share * promise.looks
            if survey.stage == LIVE and promise.dig_cost <= survey.now and not first:
                survey.looks_today += share * promise.looks
    return draws
