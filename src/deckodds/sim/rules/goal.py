"""Whether a goal holds, how near it came, and why it failed."""

from enum import IntEnum, auto

from deckodds.sim.native.records import compiled
from deckodds.sim.rules.amounts import fits
from deckodds.sim.rules.payment import USUAL, can_pay, price_of
from deckodds.sim.rules.payment_match import offer
from deckodds.sim.rules.piles import card_at, note, stir
from deckodds.sim.rules.sources import survey
from deckodds.sim.rules.state import Game, Happening, Pending, State, Verdict
from deckodds.sim.tables.codes import (
    ANY_SPELL,
    AT_HAND,
    IN_PRIZES,
    MANA_THIS_TURN,
    MANY,
    MOST_MANA,
    NONE,
    TEMPO,
    ZONES,
    Part,
    Phase,
    Zone,
)
from deckodds.sim.tables.rows import Node, Span


class Reason(IntEnum):
    """Why a count failed, the nearest miss last."""

    MET = 0
    MISSING = auto()
    TOO_MANY = auto()
    LITTLE_MANA = auto()
    WRONG_COLOURS = auto()
    GAME_LOST = auto()


REASONS = len(Reason)


@compiled
def count_of(game: Game, state: State, reading: int) -> int:
    """A reading's count as it stood at its deadline, or else as it stands."""
    if state.settled[reading] != NONE:
        return state.settled[reading]
    tally = game.task.reading[reading].tally
    if tally >= 0:
        return state.tally[tally]
    if tally == TEMPO:
        return state.tempo
    return state.reached if tally == MOST_MANA else state.reached_now * (tally == MANA_THIS_TURN)


@compiled
def score_cast(game: Game, state: State, kind: int, x: int) -> None:
    """Add a spell to the tempo, once for each turn to the deadline that is yet to be judged."""
    task, worth = game.task, game.kind[kind].worth
    if worth != NONE:
        is_late = game.phase[state.phase] == Phase.CLEAN_UP or not state.turn
        turns = task.deadline - state.turn + 1 - is_late
        state.tempo = min(task.most_tempo, state.tempo + (worth + x) * turns)


@compiled
def _prized(game: Game, tally: int) -> int:
    count = 0
    for at in range(game.hidden.prized):
        weights = game.presence[game.hidden.prize[at] * ZONES + Zone.HAND].weights
        for number in range(weights.start, weights.stop):
            count += game.weight[number].tally == tally
    return count


@compiled
def settle(game: Game, state: State, turn: int) -> None:
    """Takes the readings with this deadline."""
    for number in range(game.task.readings):
        reading = game.task.reading[number]
        if reading.turn == turn:
            count = count_of(game, state, number)
            state.settled[number] = _prized(game, reading.tally) if turn == IN_PRIZES else count
            state.marks += stir(number, state.settled[number]) >> 8


@compiled
def _judge_sum(game: Game, state: State, node: Node, verdict: Verdict) -> None:
    """Judge a sum by a matching. `node.most` is its sets of cards, and `node.least` its demands."""
    task, matching = game.task, game.matching
    matching.open = (1 << node.least) - 1
    for cards in range(node.most):
        for copy in range(node.least):
            accepts = first = 0
            for at in range(node.parts.start, node.parts.stop):
                part = task.node[task.link[at]]
                reading = task.link[part.parts.start + cards]
                if reading != NONE and count_of(game, state, reading) > copy:
                    accepts |= (1 << part.least) - 1 << first
                first += part.least
            if not accepts or not offer(matching, node.least, accepts):
                break
    verdict.holds = not matching.open
    verdict.is_final = True
    for at in range(node.parts.start, node.parts.stop):
        verdict.is_final &= state.settled[task.node[task.link[at]].reading] != NONE


@compiled
def _judge_parts(game: Game, node: Node, verdict: Verdict) -> None:
    held = surely = possibly = 0
    for at in range(node.parts.start, node.parts.stop):
        part = game.verdict[game.task.link[at]]
        held += part.holds
        surely += part.holds and part.is_final
        possibly += part.holds or not part.is_final
    verdict.holds = (held >= node.least) != (node.part == Part.NOT)
    verdict.is_final = surely >= node.least or possibly < node.least


@compiled
def _judge_nodes(game: Game, state: State, start: int, stop: int) -> None:
    for number in range(start, stop):
        node, verdict = game.task.node[number], game.verdict[number]
        part = node.part
        match part:
            case Part.HAVE | Part.CAST | Part.MANA | Part.TEMPO:
                count = count_of(game, state, node.reading)
                verdict.holds = node.least <= count <= node.most
                is_past = count > node.most or (verdict.holds and node.most == MANY)
                is_settled = state.settled[node.reading] != NONE
                verdict.is_final = is_settled or (is_past and part != Part.HAVE)
            case Part.ALL | Part.SOME | Part.NOT:
                _judge_parts(game, node, verdict)
            case Part.SEPARATE:
                _judge_sum(game, state, node, verdict)
            case Part.ONE_TURN:
                inner, latch = game.verdict[number - 1], state.settled[node.reading]
                verdict.holds = inner.holds if latch == NONE else latch > 0
                verdict.is_final = latch != NONE or (inner.holds and inner.is_final)


@compiled
def judge(game: Game, state: State, goal: Span) -> Verdict:
    """Gives each node its verdict as things stand, and returns the root's."""
    _judge_nodes(game, state, goal.start, goal.stop)
    root = game.verdict[goal.stop - 1]
    if state.is_lost and goal.stop == game.task.goal.stop:
        root.holds, root.is_final = state.had_won, True
    return root


@compiled
def close_latches(game: Game, state: State) -> None:
    """At the end of a turn, record each "in one turn" goal that has held."""
    task = game.task
    _judge_nodes(game, state, 0, task.nodes * task.has_latches)
    for number in range(task.nodes * task.has_latches):
        reading = task.node[number].reading
        is_met = task.node[number].part == Part.ONE_TURN and game.verdict[number].holds
        if is_met and state.settled[reading] == NONE:
            state.settled[reading] = 1
            state.marks += stir(reading, 1) >> 8


@compiled
def lands_in_play(game: Game, state: State) -> int:
    lands = 0
    for at in range(state.permanents):
        lands += game.kind[state.board[at].kind].is_land
    return lands


@compiled
def lose(game: Game, state: State) -> None:
    verdict = judge(game, state, game.task.goal)
    state.had_won, state.is_lost = verdict.holds and verdict.is_final, True
    state.pending, state.tempo = Pending.OVER, 0
    note(game, state, Happening.LOSES, NONE, 0, 0)
    if state.is_real and state.turn <= game.task.studied_turn:
        game.lands, game.mana = lands_in_play(game, state), state.peak


@compiled
def holds(game: Game, state: State, goal: Span) -> bool:
    """Whether the goal holds. An empty one, which was not asked, always does."""
    return goal.start == goal.stop or judge(game, state, goal).holds


@compiled
def spell_for(game: Game, state: State, node: Node) -> int:
    """The cheapest way to cast a card at hand that the count wants; NONE if there is none."""
    best, least = NONE, MANY + 1
    for zone in range(AT_HAND if state.tally[node.at_hand] else 0):
        for at in range(state.size[zone]):
            span = game.kind[card_at(state, zone, at)].in_hand
            for number in range(span.start, span.stop):
                ability = game.ability[number]
                if ability.is_usual and fits(game, node.spells, ability.kind):
                    price = price_of(game, state, ability)
                    if price < least:
                        best, least = number, price
    return best


@compiled
def _share(have: int, need: int) -> float:
    share = min(1.0, (have + 0.5) / (need + 0.5))
    return share * share


@compiled
def _closeness_of_count(game: Game, state: State, node: Node, lasting: int) -> float:
    count = count_of(game, state, node.reading)
    if count > node.most:
        return _share(node.most, count)
    if node.part == Part.MANA:
        return 0.9 * _share(max(lasting, state.peak), node.least)
    if node.part == Part.HAVE or node.spell == NONE:
        return _share(count, node.least)
    held = spell_for(game, state, node)
    if held == NONE:
        share = 0.4 * _share(lasting, price_of(game, state, game.ability[node.spell]))
    else:
        share = 0.9 * _share(max(lasting, state.peak), price_of(game, state, game.ability[held]))
    return (count + share) / node.least


@compiled
def closeness(game: Game, state: State) -> float:
    """How near the goal is, from 0 to 1, after it was judged."""
    task, supply = game.task, game.purse.supply
    survey(game, state, supply, ANY_SPELL, True)
    found = 1.0
    for number in range(task.goal.start, task.goal.stop):
        node = task.node[number]
        if game.verdict[number].holds:
            found = 1.0
        elif node.part < Part.ALL:
            found = _closeness_of_count(game, state, node, supply.total)
        else:
            product, best = 1.0, 0.0
            for at in range(node.parts.start, node.parts.stop):
                product *= game.verdict[task.link[at]].closeness
                best = max(best, game.verdict[task.link[at]].closeness)
            found = 0.9 * (best if node.part == Part.SOME else product) * (node.part != Part.NOT)
        game.verdict[number].closeness = found
    return found


@compiled
def explain_casts(game: Game, state: State) -> None:
    """Record why each wanted spell whose deadline is this turn could not be cast."""
    task, lots = game.task, state.lots
    state.lots = 0
    for number in range(task.goal.start, task.goal.stop):
        node = task.node[number]
        if node.part != Part.CAST or task.reading[node.reading].turn != state.turn:
            continue
        reason, held = Reason.LITTLE_MANA, spell_for(game, state, node)
        if state.tally[node.at_hand] + count_of(game, state, node.reading) < node.least:
            reason = Reason.MISSING
        elif held != NONE:
            # Judged on untapped lands: those of this turn may have gone on digging.
            spell, plain = game.ability[held], game.purse.no_colours
            total = price_of(game, state, spell)
            if can_pay(game, state, plain, total, spell.kind, USUAL, True) and not can_pay(
                game, state, spell.cost, total, spell.kind, USUAL, True
            ):
                reason = Reason.WRONG_COLOURS
        game.verdict[number].reason = reason
    state.lots = lots


@compiled
def _blame_parts(game: Game, number: int) -> int:
    """A joined node's reason: for `ALL` its first failed part's, else its nearest miss's."""
    node = game.task.node[number]
    reason, culprit = 0, number
    for at in range(node.parts.start, node.parts.stop):
        part = game.verdict[game.task.link[at]]
        if part.reason > reason and (node.part != Part.ALL or reason == Reason.MET):
            reason, culprit = part.reason, part.blame
    if node.part == Part.ALL or reason != Reason.MISSING:
        game.verdict[number].blame = culprit
    return reason


@compiled
def blame(game: Game, state: State) -> None:
    """Gives each node of the goal its reason and its culprit, once the game is over."""
    goal = game.task.goal
    judge(game, state, goal)
    for number in range(goal.start, goal.stop):
        node, verdict = game.task.node[number], game.verdict[number]
        verdict.blame = number
        part = node.part
        match part:
            case Part.HAVE | Part.CAST | Part.MANA | Part.TEMPO:
                if count_of(game, state, node.reading) > node.most:
                    verdict.reason = Reason.TOO_MANY
                elif part != Part.CAST:
                    verdict.reason = Reason.MISSING if part == Part.HAVE else Reason.LITTLE_MANA
            case Part.ALL | Part.SOME | Part.ONE_TURN:
                verdict.reason = _blame_parts(game, number)
            case Part.NOT:
                verdict.reason = Reason.TOO_MANY
            case Part.SEPARATE:
                verdict.reason = Reason.MISSING
        if verdict.holds:
            verdict.reason = Reason.MET
    root = game.verdict[goal.stop - 1]
    if state.is_lost and not root.holds:
        root.reason, root.blame = Reason.GAME_LOST, goal.stop - 1
