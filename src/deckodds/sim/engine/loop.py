"""Plays a run of games, and adds them to the totals."""

from deckodds.sim.engine.codes import LOST, NONE, NOT_COUNTED, REASONS, UNKNOWN, WON
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.dealing import open_game
from deckodds.sim.engine.hindsight import is_out_of_reach
from deckodds.sim.engine.judging import holds, settle
from deckodds.sim.engine.library import start_streams
from deckodds.sim.engine.state import Game
from deckodds.sim.engine.turns import play_turn


@compiled
def _add_studied(game: Game) -> None:
    """After the goal was judged."""
    rules, totals = game.rules, game.totals
    root = rules.goal.stop - 1
    totals.studied += 1
    totals.failures[game.blame[root] * REASONS + game.verdict[root]] += 1
    for turn in range(1, rules.last_row + 1):
        totals.lands[turn] += game.lands[turn]
        totals.mana[turn] += game.mana[turn]


@compiled
def _play_game(game: Game, number: int) -> int:
    rules, state, totals = game.rules, game.real, game.totals
    start_streams(game, number)
    game.is_studied = number < rules.studied
    game.may_stop = rules.may_rest and rules.needs_all and not game.is_studied
    game.is_over = False
    game.dearest, game.is_quick = UNKNOWN, rules.is_quick
    mulligans = open_game(game, state)
    if (rules.key_cards or rules.key_mana) and is_out_of_reach(game, state):
        if not game.is_studied:
            totals.counted += 1
            totals.mulligans[mulligans] += 1
            return LOST
        game.is_quick |= rules.may_hurry  # it is played only for the averages
    for turn in range(1, max(rules.last_turn, rules.last_row * game.is_studied) + 1):
        if game.is_over and rules.may_skip:
            settle(game, state, turn)
            continue
        play_turn(game, state)
        game.mana[turn] = game.peak
        game.lands[turn] = 0
        for at in range(state.permanents if game.is_studied else 0):
            game.lands[turn] += game.kind[state.board[at].kind].is_land
    if not holds(game, rules.given, NONE):
        return NOT_COUNTED
    totals.counted += 1
    totals.mulligans[mulligans] += 1
    for row in range(1, (rules.last_row if game.is_studied else rules.latest) + 1):
        totals.by_turn[row] += holds(game, rules.goal, row)
    is_won = holds(game, rules.goal, NONE)
    totals.wins += is_won
    if rules.noted.stop > rules.noted.start and holds(game, rules.noted, NONE):
        totals.noted += 1
        totals.noted_wins += is_won
    if game.is_studied:
        _add_studied(game)
    return WON if is_won else LOST


def play_games(game: Game, first: int, stop: int) -> None:
    for number in range(first, stop):
        game.outcome[number - first] = _play_game(game, number)
