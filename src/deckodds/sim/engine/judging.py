"""Whether a goal held, from the tallies as they stood at each deadline, and if not, why."""

from deckodds.sim.engine.codes import (
    ALL,
    CASTING,
    LITTLE_MANA,
    MANA,
    MET,
    MISSING,
    NONE,
    NOT,
    OPENING_HAND,
    SEPARATE,
    TOO_MANY,
    WRONG_COLOURS,
)
from deckodds.sim.engine.compiling import compiled
from deckodds.sim.engine.guessing import settle_aims
from deckodds.sim.engine.layout import Node, Span
from deckodds.sim.engine.matching import bit, offer
from deckodds.sim.engine.paying import can_pay, price_of
from deckodds.sim.engine.piles import find
from deckodds.sim.engine.records import Bits
from deckodds.sim.engine.state import Game, State


@compiled
def record(game: Game, state: State, turn: int) -> None:
    rules = game.rules
    for at in range(rules.recorded):
        game.history[(turn - OPENING_HAND) * rules.recorded + at] = state.tallies.cards[at]


@compiled
def settle(game: Game, state: State, turn: int) -> None:
    """At the end of a turn."""
    record(game, state, turn)
    if turn >= 0 and not game.is_deadline[turn]:
        return
    settle_aims(game, state, turn)
    for number in range(game.rules.nodes if game.is_studied else 0):
        node = game.node[number]
        if (
            node.op == CASTING
            and node.turn == turn
            and state.tallies.cards[node.tally] < node.least
        ):
            game.why[number] = _why_not_cast(game, state, node)


@compiled
def _why_not_cast(game: Game, state: State, node: Node) -> int:
    if state.tallies.cards[node.at_hand] < node.least:
        return MISSING
    for at in range(node.parts.start, node.parts.stop):
        spell = game.ability[game.link[at]]
        total = price_of(game, state, spell)
        is_held = find(state.hand, game.kind[spell.kind].card) >= 0 or state.aside.size > 0
        if is_held and spell.cost.size:
            # Judged on untapped lands: those of this turn may have gone on digging.
            has_enough = can_pay(game, state, game.purse.no_colours, total, spell.kind, True)
            if has_enough and not can_pay(game, state, spell.cost, total, spell.kind, True):
                return WRONG_COLOURS
    return LITTLE_MANA


@compiled
def _count(game: Game, node: Node, tally: int, row: int) -> int:
    turn = node.turn
    if row != NONE and node.moves:
        turn = row if turn == game.rules.latest else min(turn, row)
    return game.history[(turn - OPENING_HAND) * game.rules.recorded + tally]


@compiled
def _has_separate_cards(game: Game, node: Node, row: int) -> bool:
    """Each part lists the tallies of its cards. A tally's cards are all alike to the sum."""
    matching = game.matching
    matching.open = bit(node.least) - Bits(1)
    for tally in range(node.tally, node.tally + node.most):
        for copy in range(node.least):
            accepts = Bits(0)
            first = 0
            for at in range(node.parts.start, node.parts.stop):
                part = game.node[game.link[at]]
                for link in range(part.parts.start, part.parts.stop):
                    if game.link[link] == tally and _count(game, part, tally, row) > copy:
                        accepts |= (bit(part.least) - Bits(1)) << Bits(first)
                first += part.least
            if not accepts or not offer(matching, node.least, tally, accepts):
                break
    return not matching.open


@compiled
def _judge_parts(game: Game, number: int) -> int:
    """All are blamed on the first that failed, and a choice on the one that came nearest."""
    node = game.node[number]
    held = 0
    verdict, culprit = MET, number
    for at in range(node.parts.start, node.parts.stop):
        part = game.link[at]
        held += game.verdict[part] == MET
        if game.verdict[part] > verdict and (node.op != ALL or verdict == MET):
            verdict, culprit = game.verdict[part], game.blame[part]
    if node.op == NOT:
        return TOO_MANY if held else MET
    if node.op == ALL or verdict != MISSING:
        game.blame[number] = culprit
    return MET if held >= node.least else verdict


@compiled
def holds(game: Game, goal: Span, row: int) -> bool:
    """With the deadlines moved to the turn `row`, unless that is NONE."""
    for number in range(goal.start, goal.stop):
        node = game.node[number]
        game.blame[number] = number
        verdict = MET
        if node.op == SEPARATE:
            verdict = MET if _has_separate_cards(game, node, row) else MISSING
        elif node.op >= ALL:
            verdict = _judge_parts(game, number)
        else:
            count = _count(game, node, node.tally, row)
            if count > node.most:
                verdict = TOO_MANY
            elif count < node.least and node.op == CASTING:
                verdict = max(MISSING, game.why[number])
            elif count < node.least:
                verdict = LITTLE_MANA if node.op == MANA else MISSING
        game.verdict[number] = verdict
    return goal.start == goal.stop or game.verdict[goal.stop - 1] == MET
