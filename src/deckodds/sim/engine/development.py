"""The player's guess at how its mana will grow, from the survey: lands, then ramp, turn by turn."""

from deckodds.sim.engine.codes import ENDED
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.forecast import HOPELESS, HORIZON, SURE, chance_of, promise_of
from deckodds.sim.engine.scratch import Growth
from deckodds.sim.engine.state import Game, State


@compiled
def drops_by(game: Game, state: State, turn: int) -> int:
    now = 0 if game.survey.stage == ENDED else max(0, state.drops)
    return now + (turn - state.turn) * game.survey.drops


@compiled
def _play_lands(growth: Growth, may_draw: bool, is_last: bool, hurries: bool) -> None:
    """Tapped lands go first, unless the mana is wanted now."""
    while growth.drops > 0 and (growth.playable > 0 or (growth.drawn and may_draw)):
        growth.drops -= 1
        growth.steady += 1
        growth.lands += 1
        if growth.playable > 0 and growth.quick and (is_last or hurries or not growth.slow):
            growth.mana += 1 + (growth.rich > 0)
            growth.steady += growth.rich > 0
            growth.rich -= 1
            growth.quick -= 1
            growth.playable -= 1
        elif growth.drawn and may_draw and (growth.playable <= 0 or is_last):
            growth.mana += 1
            growth.drawn -= 1
            growth.first_drawn = min(growth.first_drawn, growth.turn)
        else:
            growth.slow -= 1
            growth.playable -= 1


@compiled
def _cast_ramp(game: Game, colours: int, stored: int, is_last: bool) -> bool:
    """Whether there was one more to cast."""
    survey, growth = game.survey, game.growth
    for at in range(survey.ramp.size):
        ramp = promise_of(game, survey.ramp.kinds[at])
        drops = min(ramp.drops, growth.playable + growth.drawn)
        if is_last and growth.counts_lands:
            is_useful = ramp.puts + drops + min(ramp.lands, growth.drops) > 0
        elif is_last:
            is_useful = ramp.mana_now + ramp.burst + drops > ramp.cost
        else:
            is_useful = ramp.mana_later + drops + ramp.lands > 0 or ramp.drops_a_turn > 0
        is_payable = ramp.cost <= growth.mana + stored and not ramp.colours & ~colours
        if is_useful and is_payable and not growth.used >> at & 1:
            growth.used |= 1 << at
            growth.mana += ramp.mana_now + ramp.burst * is_last - ramp.cost
            growth.steady += ramp.mana_later
            growth.lands += ramp.puts
            growth.quick += ramp.lands
            growth.playable += ramp.lands
            growth.drops += ramp.drops
            growth.drops_a_turn += ramp.drops_a_turn
            return True
    return False


@compiled
def _grow(game: Game, state: State, chores: int, drawn: int, drawn_from: int, hurries: bool) -> int:
    """The mana, or the lands, on `growth.deadline` if so many more lands are drawn."""
    survey, growth = game.survey, game.growth
    growth.steady = survey.steady - survey.lost_mana
    growth.drops_a_turn, growth.lands = survey.drops, survey.lands
    growth.quick, growth.slow, growth.rich = (
        survey.quick_lands,
        survey.slow_lands,
        survey.rich_lands,
    )
    growth.drawn, growth.first_drawn, growth.used = drawn, growth.deadline, 0
    stored = survey.stored
    for turn in range(state.turn + (survey.stage == ENDED), growth.deadline + 1):
        is_last, colours = turn == growth.deadline, survey.colours
        growth.turn, growth.mana, growth.drops = turn, growth.steady, growth.drops_a_turn
        growth.playable = growth.quick + growth.slow
        if turn == state.turn:
            growth.mana, growth.drops, colours = survey.now, state.drops, survey.colours_today
            growth.playable -= survey.late_lands
            stored = survey.stored_now if is_last else stored
        _play_lands(growth, turn >= drawn_from, is_last, hurries)
        while survey.ramp.size and _cast_ramp(game, colours, stored * is_last, is_last):
            _play_lands(growth, turn >= drawn_from, is_last, hurries)
        if not is_last:
            chores -= growth.mana
    return growth.lands if growth.counts_lands else growth.mana + stored - max(0, chores)


@compiled
def _best_growth(game: Game, state: State, chores: int, drawn: int, drawn_from: int) -> int:
    most = _grow(game, state, chores, drawn, drawn_from, False)
    if game.survey.slow_lands and game.survey.quick_lands and (game.survey.ramp.size or chores):
        most = max(most, _grow(game, state, chores, drawn, drawn_from, True))
    return most


@compiled
def _chance_of_lands(game: Game, state: State, needed: int, chores: int, drawn: int) -> float:
    """Of drawing so many in time, just after `_best_growth` found that they reach `needed`."""
    survey, growth = game.survey, game.growth
    if not drawn:
        return 1.0
    # With an untapped land kept for the last turn, a tapped one that comes early will do.
    rate = game.rules.land_rate - game.rules.slow_rate * (0.25 if survey.sure_lands else 0.6)
    chance = chance_of(rate, drawn, survey.looks)
    first = growth.first_drawn
    while first < growth.deadline and _best_growth(game, state, chores, drawn, first + 1) >= needed:
        first += 1
    if first == growth.deadline:
        return chance
    early = survey.looks - (growth.deadline - first) * (1 + survey.looks_a_turn)
    early = max(0.0, early if first > state.turn else min(early, survey.looks_today))
    late = chance_of(rate, drawn, survey.looks - early) * (1 - chance_of(rate, 1, early))
    return max(chance - late, chance * chance_of(rate, 1, early))


@compiled
def chance_to_grow(
    game: Game, state: State, turn: int, needed: int, chores: int, lands: bool
) -> float:
    """Of so much mana on `turn`, with `chores` more to spend by then; or of so many lands."""
    survey, growth = game.survey, game.growth
    if turn < state.turn + (survey.stage == ENDED):
        return HOPELESS * HOPELESS
    growth.deadline, growth.counts_lands = min(turn, state.turn + HORIZON), lands
    drawn_from = state.turn + (survey.looks_today <= 0)
    drawn = helped = 0
    least = 2 * (needed + chores) + 100
    while drawn <= 2 * HORIZON:
        short = needed - _best_growth(game, state, chores, drawn, drawn_from)
        if short <= 0:
            return SURE * _chance_of_lands(game, state, needed, chores, drawn)
        if short < least:
            least, helped = short, drawn - growth.drawn
        if growth.drawn or drawn > helped + 1:
            break
        drawn += 1 if survey.ramp.size else min(short, 2 * HORIZON)
    # The lands are not enough, so ramp has to be drawn as well.
    chance = chance_of(game.rules.ramp_rate, least, max(0.0, survey.looks - 1 - helped / 2))
    return 0.7 * chance * (0.05 + chance_of(game.rules.land_rate, helped, survey.looks)) / 1.05
