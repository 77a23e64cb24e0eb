"""The best mulligans for a deck, and the rule to remember."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from deckodds.exact.swap_rules import Swaps
from deckodds.questions.mulligan import phrases
from deckodds.questions.mulligan.answer import Rule, RuleRow
from deckodds.questions.mulligan.decision import Decision
from deckodds.show.numbers import as_float
from deckodds.sim.progress import WATCHER


class Plan(NamedTuple):
    best: Fraction
    without: Fraction
    rule: Rule


def plan_for(decision: Decision) -> Plan:
    return _swapping(decision) if decision.swaps and decision.may_mulligan else _redrawing(decision)


def _redrawing(decision: Decision) -> Plan:
    # numpy is slow to load.
    from deckodds.exact.best_mulligans import best_chances, simple_steps
    from deckodds.exact.hand_values import keeps_of

    situation, bottoms = decision.situation, decision.bottoms
    opening = decision.new_hand.opening()
    keeps = keeps_of(opening, bottoms, WATCHER.get().counted)
    best = best_chances(opening, keeps, bottoms)
    steps = simple_steps(situation.goal, opening, keeps, bottoms)
    rows, spoken = [], []
    for more, step in enumerate(steps):
        mulligans, cards = decision.request.mulligans + more, opening.hand - bottoms[more]
        keep = phrases.query_of(step.rule, situation.deck) if 0 < step.kept < 1 else None
        deed = phrases.deed_of(keep, step.kept > 0)
        hand = phrases.hand_named(situation.game, mulligans, cards, has_more=len(steps) > 1)
        chances = map(as_float, (step.kept, step.chance, best[more]))
        words = phrases.on_hands([hand], deed)
        plain = keep and phrases.words_of(step.rule, situation.deck)
        spoken.append((hand, phrases.deed_of(plain, step.kept > 0)))
        rows.append(RuleRow(mulligans, cards, hand, words, keep, *chances))
    runs = groupby(rows, key=lambda row: phrases.deed_of(row.keep, row.kept > 0))
    words = " ".join([phrases.on_hands([row.hand for row in run], deed) for deed, run in runs])
    sentences = [
        phrases.on_hands([hand for hand, _ in run], deed)
        for deed, run in groupby(spoken, key=lambda each: each[1])
    ]
    rule = Rule(words, as_float(steps[0].chance), steps[0].chance, rows, sentences=sentences)
    return Plan(best[0], keeps.chance(bottoms[0], None, Fraction(0)), rule)


def _swapping(decision: Decision) -> Plan:
    situation, opening = decision.situation, decision.new_hand.opening()
    found = Swaps(opening).advice(WATCHER.get().counted)

    def sentences(*, is_plain: bool) -> list[str]:
        hand = opening.kinds, found.most_kept, opening.hand
        deed = phrases.swap_rule(*hand, situation.goal, situation.deck, is_plain=is_plain)
        if found.spares_done:
            return ["Keep a hand that already meets the goal.", f"Otherwise {deed}."]
        return [f"{deed[0].upper()}{deed[1:]}."]

    words, spoken = " ".join(sentences(is_plain=False)), sentences(is_plain=True)
    chances = map(as_float, (found.unchanged, found.by_rule, found.best))
    row = RuleRow(0, opening.hand, str(opening.hand), words, None, *chances)
    return Plan(
        found.best,
        found.without,
        Rule(words, row.probability, found.by_rule, [row], sentences=spoken),
    )
