"""A changed deck beside the present one, on the same shuffles: for --compare, or for basics."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from deckodds.optimize.basics.spells import CostGroups
from deckodds.questions.curve.answer import BasicsChange, ChangedSpell, Comparison
from deckodds.questions.curve.games import Plan, Played
from deckodds.sim.intervals import around, paired, variance_of_mean, wilson


def _changed_spells(costs: CostGroups, played: Sequence[Played]) -> list[ChangedSpell]:
    rows = []
    for group, each in zip(costs.groups, played, strict=True):
        before, after = each.own.won, each.rival
        wins, games = int(after.sum()), len(after)
        pairs = [[int(((before == a) & (after == b)).sum()) for b in (0, 1)] for a in (0, 1)]
        estimate = wins / games, list(wilson(wins, games))
        gain = (wins - int(before.sum())) / games, list(paired(pairs))
        rows += [
            ChangedSpell(spell.name, spell.copies_after, spell.turn, *estimate, *gain)
            for spell in group
            if spell.copies_after
        ]
    return sorted(rows, key=lambda row: (-abs(row.difference), row.name))


def comparison_of(
    changes: str, costs: CostGroups, played: Sequence[Played], no_verdict: str | None
) -> Comparison:
    """The changed deck's chances and gains. Each deck is averaged over its own spells."""
    rows = _changed_spells(costs, played)
    copies = [row.copies for row in rows]
    # The costs share their shuffles, so it is each game's gain over them all that varies.
    gains = np.zeros(len(played[0].rival))
    for group, before, each in zip(costs.groups, costs.copies, played, strict=True):
        after = sum(spell.copies_after for spell in group)
        gains += each.rival * (after / sum(copies)) - each.own.won * (before / sum(costs.copies))
    # As if one more game had differed, so that a few that agree are not taken for certainty.
    gain = around(round(float(gains.mean()), 14), variance_of_mean(gains) + 1 / len(gains) ** 2)
    return Comparison(
        changes=" ".join(changes.split()),
        average=fmean([row.probability for row in rows], copies),
        average_interval=[fmean([row.interval[end] for row in rows], copies) for end in (0, 1)],
        difference=gain.mean,
        difference_interval=gain.interval,
        spells=rows,
        no_verdict=no_verdict,
    )


def basics_change(
    costs: CostGroups, change: Counter[int], plan: Plan, played: Sequence[Played]
) -> BasicsChange | None:
    """The change of basic lands with its gain, or None if the games show none."""
    difference = doubt = 0.0
    luck = np.zeros(max(map(np.max, plan.replayed)) + 1)  # by shuffle, which costs may share
    for copies, numbers, each in zip(costs.copies, plan.replayed, played, strict=True):
        weight = copies / sum(costs.copies) / len(numbers)
        gains = each.rival.astype(int) - each.own.won[numbers]
        difference += weight * int(gains.sum())
        luck[numbers] += weight * (gains - gains.mean())
        doubt += weight**2  # as if one more game had differed
    if difference <= 0:
        return None
    changes = [f"{n:+} {costs.setup.cards[card].name}" for card, n in change.most_common() if n]
    interval = around(difference, float(np.square(luck).sum()) + doubt).interval
    return BasicsChange(", ".join(changes), difference, interval, interval[0] > 0)
