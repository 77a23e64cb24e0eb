"""A position as the network sees it: its cards by zone, and its counts as gauges."""

from math import sqrt

from deckodds.sim.native.records import compiled
from deckodds.sim.player import mind
from deckodds.sim.player.mind import EVEN, LEVELS, Player
from deckodds.sim.rules.amounts import count_in_spread
from deckodds.sim.rules.goal import count_of, spell_for
from deckodds.sim.rules.payment import price_of
from deckodds.sim.rules.piles import card_at
from deckodds.sim.rules.sources import may_pay, survey
from deckodds.sim.rules.state import LIMITS, RECASTS, Game, Pending, State
from deckodds.sim.tables.codes import ANY_SPELL, AT_HAND, MANY, NONE, SIX_TYPES, Part, Zone
from deckodds.sim.tables.rows import FEW_KINDS, Node

_MOST_SPENT = 24


@compiled
def _add(player: Player, feature: int) -> None:
    player.feature[player.active] = feature
    player.active += 1


@compiled
def _gauge(player: Player, gauge: int, level: int) -> None:
    _add(player, player.layout.gauge[gauge] + min(LEVELS - 1, max(0, level)))


@compiled
def _card(player: Player, kind: int, slot: int) -> None:
    feature = player.feature[player.active] = player.layout.card[kind * mind.SLOTS + slot]
    player.active += feature > 0


@compiled
def _add_board(game: Game, player: Player, state: State) -> None:
    last, run, lands = NONE, 0, 0
    for at in range(state.permanents):
        each = state.board[at]
        kind = game.kind[each.kind]
        run = (run + 1) * (kind.twin == last)
        last = kind.twin
        lands += kind.is_land
        _card(player, each.kind, Zone.BOARD if run == 0 else mind.SECOND_IN_PLAY + (run > 1))
        if (each.tapped or each.sick or each.used) and not (kind.plain and not kind.triggers):
            _card(player, each.kind, mind.BUSY)
        marks = each.counters + (each.held != NONE) + (each.host != NONE)
        if marks:
            _card(player, each.kind, mind.COUNTED + min(marks, mind.MOST_COUNTERS) - 1)
    _gauge(player, mind.LANDS, lands)


@compiled
def _add_piles(game: Game, player: Player, state: State) -> None:
    last, run, lands, spread = NONE, 0, 0, 0
    for at in range(state.size[Zone.HAND]):
        card = card_at(state, Zone.HAND, at)
        kind = game.kind[card]
        run = (run + 1) * (kind.twin == last)
        last = kind.twin
        lands += kind.has_land
        spread += kind.land_spread
        _card(player, card, Zone.HAND if run == 0 else mind.SECOND + (run > 1))
    player.lands_held, player.spread_held = lands, spread
    _gauge(player, mind.LANDS_HELD, lands)
    _gauge(player, mind.HAND, state.size[Zone.HAND])
    for pile in range(Zone.HAND + 1, Zone.BOARD):
        size = state.size[pile] * (player.layout.piles >> pile & 1)
        for at in range(size):
            depth = size - 1 - at if pile == Zone.TOP else 0
            _card(player, card_at(state, pile, at), mind.DEEPER + (depth > 1) if depth else pile)


@compiled
def _add_library(game: Game, player: Player, state: State) -> None:
    kinds = min(game.kinds, FEW_KINDS)
    for twin in range(kinds):
        left = 0
        for kind in range(twin, kinds if game.kind[twin].twin == twin else 0):
            left += state.left[kind] * (game.kind[kind].twin == twin)
        if 0 < left < LEVELS:
            _gauge(player, mind.FIRST_LEFT + twin, left)


@compiled
def _add_abilities(game: Game, player: Player, state: State) -> None:
    """Add features for the abilities that are under way, waiting or used up."""
    layout = player.layout
    if state.now.step != NONE:
        _add(player, layout.step[state.now.step])
        _gauge(player, mind.PICKS, state.now.wanted if state.now.wanted < MANY else 0)
    for at in range(state.waiting):
        _add(player, layout.step[state.stack[at].step])
    for at in range(state.size[RECASTS]):
        _card(player, card_at(state, RECASTS, at), Zone.PLAYABLE)
    for at in range(state.size[LIMITS]):
        _add(player, layout.first_limit + card_at(state, LIMITS, at))


@compiled
def _add_mana(game: Game, player: Player, state: State) -> None:
    supply, coming = player.supply, player.next
    if state.pending == Pending.PRIORITY:
        player.supply = state.supply
    else:
        survey(game, state, supply, ANY_SPELL, False)
    if state.has_acted or state.lots or state.pending != Pending.PRIORITY:
        survey(game, state, coming, ANY_SPELL, True)
    else:
        player.next = supply
    _gauge(player, mind.MANA, supply.total)
    _gauge(player, mind.LASTING_MANA, supply.total - supply.dear)
    _gauge(player, mind.NEXT_MANA, coming.total)
    _gauge(player, mind.NEXT_LASTING_MANA, coming.total - coming.dear)
    _gauge(player, mind.DROPS, state.drops)
    if state.lots:
        _gauge(player, mind.FLOATING, state.pool[0].count + state.lots - 1)
    if state.peak > supply.total:
        _gauge(player, mind.PEAK, state.peak)
    for colour in range(6):
        if player.layout.colours >> colour & 1:
            later = count_in_spread(coming.spread, colour)
            held = count_in_spread(player.spread_held, colour)
            _gauge(player, mind.COLOUR + colour, min(3, count_in_spread(supply.spread, colour)))
            _gauge(player, mind.NEXT_COLOUR + colour, min(3, later))
            _gauge(player, mind.HELD_COLOUR + colour, min(3, later + held))


@compiled
def _pips_short(need: int, have: int) -> int:
    short = 0
    for colour in range(6):
        short += max(0, count_in_spread(need, colour) - count_in_spread(have, colour))
    return short


@compiled
def _spread_held(game: Game, player: Player, state: State, spell: int) -> int:
    """The colour spread of the lands in hand, less the colours not usable for this spell."""
    spread = player.spread_held
    for at in range(state.size[Zone.HAND]):
        kind = game.kind[card_at(state, Zone.HAND, at)]
        barred = allowed = 0
        for number in range(kind.modes.start, kind.modes.stop * kind.is_land):
            mode = game.mode[number]
            if may_pay(game, mode.only_for, spell):
                allowed |= mode.colours
            else:
                barred |= mode.colours
        spread -= game.spread[barred & ~allowed & SIX_TYPES]
    return spread


@compiled
def _add_gaps(game: Game, player: Player, state: State, node: Node, first: int) -> None:
    """Add gauges for the mana that a count lacks: now, next turn, and by its deadline."""
    need, supply, coming = node.least, player.supply, player.next
    if node.part == Part.CAST:
        held = spell_for(game, state, node)
        spell = game.ability[node.spell if held == NONE else held]
        need, pips = price_of(game, state, spell), spell.cost.spread
        if supply.is_restricted or coming.is_restricted:
            supply, coming = player.usable, player.next_usable
            survey(game, state, supply, spell.kind, False)
            survey(game, state, coming, spell.kind, True)
        at_hand = state.tally[node.at_hand] + count_of(game, state, node.reading)
        _gauge(player, first + mind.AT_HAND, EVEN + at_hand - node.least)
        if pips:
            _gauge(player, first + mind.PIPS, _pips_short(pips, supply.spread))
            _gauge(player, first + mind.NEXT_PIPS, _pips_short(pips, coming.spread))
            later = coming.spread + _spread_held(game, player, state, spell.kind)
            _gauge(player, first + mind.FAR_PIPS, _pips_short(pips, later))
    turns = game.task.reading[node.reading].turn - state.turn
    drops = min(player.lands_held, max(0, state.drops) + turns)
    _gauge(player, first + mind.GAP, EVEN + need - supply.total)
    _gauge(player, first + mind.NEXT_GAP, EVEN + need - coming.total)
    _gauge(player, first + mind.FAR_GAP, EVEN + need - drops - (coming if turns else supply).total)


@compiled
def _highest(sums: int, most: int) -> int:
    """The place of the highest bit that is set in `sums`, up to `most`."""
    most = min(most, _MOST_SPENT)
    while not sums >> most & 1:
        most -= 1
    return most


@compiled
def _outlook(game: Game, player: Player, state: State, stock: float) -> float:
    """The tempo to come if mana and spells flowed evenly. The network learns what this misses."""
    task, tempo = game.task, 0.0
    stock += task.mean_worth * state.drawn
    lands, drops = player.lands_held + task.land_share * state.drawn, float(max(0, state.drops))
    mana, lasting = float(player.supply.total), float(player.next.total - player.next.dear)
    for turn in range(state.turn, task.deadline + 1):
        played = min(lands, drops)
        mana, lasting = mana + played, lasting + played
        spent = mana * stock / sqrt(mana * mana + stock * stock + 0.01)  # the lesser, softened
        tempo += spent * (task.deadline - turn + 1)
        stock += task.mean_worth - spent
        lands += task.land_share - played
        mana, drops = lasting, 1.0
    return tempo


@compiled
def _add_tempo(game: Game, player: Player, state: State, first: int) -> None:
    """Add gauges for how well the spells at hand fill the mana of this turn and the next two."""
    supply, coming, held = player.supply, player.next, player.lands_held
    drops = min(held, max(0, state.drops))
    now, later = supply.spread + player.spread_held * drops, coming.spread + player.spread_held
    sums, later_sums, stock, stuck, far_stuck, spells, cheapest = 1, 1, 0, 0, 0, 0, LEVELS
    for zone in range(AT_HAND):
        for at in range(state.size[zone]):
            kind = game.kind[card_at(state, zone, at)]
            if kind.worth != NONE:
                worth = min(kind.worth, _MOST_SPENT)
                is_stuck, is_far = _pips_short(kind.needs, now), _pips_short(kind.needs, later)
                sums |= (sums << worth) * (not is_stuck) & (2 << _MOST_SPENT) - 1
                later_sums |= (later_sums << worth) * (not is_far) & (2 << _MOST_SPENT) - 1
                stock += worth * (not is_far)
                stuck, far_stuck = stuck + (is_stuck > 0), far_stuck + (is_far > 0)
                spells, cheapest = spells + 1, min(cheapest, worth)
    _gauge(player, first + mind.SPEND, _highest(sums, supply.total + drops))
    for turns in range(1, 3):
        mana = coming.total + min(held, drops + turns)
        _gauge(player, first + mind.SPEND + turns, _highest(later_sums, mana))
    _gauge(player, first + mind.STOCK, stock >> 1)
    _gauge(player, first + mind.STUCK, stuck)
    _gauge(player, first + mind.FAR_STUCK, far_stuck)
    _gauge(player, first + mind.SPELLS, spells)
    _gauge(player, first + mind.CHEAPEST, cheapest)
    outlook = _outlook(game, player, state, float(stock))
    player.scale.base = (state.tempo + outlook) / game.task.most_tempo
    player.scale.span = game.task.span[state.turn]


@compiled
def _add_goal(game: Game, player: Player, state: State) -> None:
    goal = game.task.goal
    _gauge(player, mind.HOLDS, game.verdict[goal.stop - 1].holds)
    for number in range(goal.start, goal.stop):
        node, verdict = game.task.node[number], game.verdict[number]
        first = mind.FIRST_GOAL + mind.GOAL_GAUGES * node.gauge
        if node.part == Part.TEMPO:
            _add_tempo(game, player, state, first)
        elif 0 <= node.gauge < mind.MOST_GOALS:
            is_near = game.task.reading[node.reading].turn == state.turn
            _gauge(
                player,
                first + mind.VERDICT,
                verdict.holds + 2 * (2 if verdict.is_final else is_near),
            )
            if verdict.is_final:
                continue
            if node.part != Part.MANA:
                _gauge(
                    player,
                    first + mind.SHORT,
                    EVEN + node.least - count_of(game, state, node.reading),
                )
            if node.part == Part.MANA or node.spell != NONE:
                _add_gaps(game, player, state, node, first)


@compiled
def describe(game: Game, player: Player, state: State) -> None:
    """Lists the features in `player.feature`. The goal has just been judged on this state."""
    layout = player.layout
    turns_left = min(mind.HORIZON - 1, max(0, game.task.deadline - state.turn))
    player.head = 2 * turns_left + state.has_acted
    player.active = 0
    _add(player, layout.first_head + player.head)
    _add(player, layout.first_task + game.task.number % mind.MOST_TASKS)
    _gauge(player, mind.TURN, state.turn)
    _gauge(player, mind.DRAWN, state.drawn)
    if state.has_fought:
        _gauge(player, mind.STAGE, 1)
    if state.life != game.life:
        _gauge(player, mind.LIFE, state.life >> 1)
    if state.library < LEVELS:
        _gauge(player, mind.LIBRARY, state.library)
    if game.is_small:
        _add_library(game, player, state)
    _add_piles(game, player, state)
    _add_mana(game, player, state)
    _add_goal(game, player, state)
    _add_abilities(game, player, state)
    for tally in range(min(game.tallies, mind.MOST_TALLIED)):
        if state.tally[tally]:
            _gauge(player, mind.FIRST_TALLY + tally, state.tally[tally])
    _add_board(game, player, state)
