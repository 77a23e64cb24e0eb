"""The best mulligans that deal a new hand, by backward induction from the last."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from deckodds.exact.hand_values import Keeps
from deckodds.exact.keep_rules import ANY_HAND, NO_HAND, KeepRules
from deckodds.exact.opening_hand import Opening
from deckodds.model.goal import Goal

_NEARLY = Fraction(1, 200)
"""The share of the chance (or risk, if less) given up so that two hands can share one rule."""


@dataclass(frozen=True, slots=True)
class Step:
    """A simple keep rule for one hand in a series of mulligans."""

    rule: Goal
    kept: Fraction
    chance: Fraction
    """The goal's chance from this hand on, following the rules."""


def best_chances(opening: Opening, keeps: Keeps, bottoms: Sequence[int]) -> list[Fraction]:
    """The best chance from each hand on, before it is seen. The last hand is always kept."""
    chances = [keeps.chance(bottoms[-1], None, Fraction(0))]
    for bottom in reversed(bottoms[:-1]):
        opening.formulas.budget.spend(50 + (chances[-1].denominator.bit_length() // 300) ** 2)
        chances.append(keeps.chance(bottom, keeps.worth_keeping(bottom, chances[-1]), chances[-1]))
    return chances[::-1]


def simple_steps(goal: Goal, opening: Opening, keeps: Keeps, bottoms: Sequence[int]) -> list[Step]:
    """A simple rule for each hand in turn, up to the first rule that keeps any hand."""
    rules = KeepRules(goal, opening, keeps)

    def step_for(rule: Goal, bottom: int, otherwise: Fraction) -> Step:
        kept = rules.holds(rule)
        return Step(rule, keeps.share(kept), keeps.chance(bottom, kept, otherwise))

    steps = [step_for(ANY_HAND, bottoms[-1], Fraction(0))]
    for bottom in reversed(bottoms[:-1]):
        opening.formulas.budget.spend(10_000)
        later = steps[0]
        step = step_for(rules.find(bottom, later.chance), bottom, later.chance)
        same = step_for(later.rule, bottom, later.chance)
        slack = _NEARLY * min(step.chance, 1 - step.chance)
        if 0 < later.kept < 1 and same.chance >= max(later.chance, step.chance - slack):
            step = same
        always, never = (step_for(rule, bottom, later.chance) for rule in (ANY_HAND, NO_HAND))
        step = max(always, step, never, key=lambda each: each.chance)
        steps = [step] if step.kept == 1 else [step, *steps]
    return steps
