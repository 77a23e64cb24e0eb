"""`curve --compare`: the changed deck beside the present one, on the same shuffles."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from deckodds.questions.curve.answer import ChangedSpell, Comparison
from deckodds.questions.curve.playing import Decks, Played
from deckodds.sim.intervals import around, paired, variance_of_mean, wilson


def _changed_spells(decks: Decks, played: Sequence[Played]) -> list[ChangedSpell]:
    rows = []
    for group, each in zip(decks.groups, played, strict=True):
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
    changes: str, decks: Decks, played: Sequence[Played], no_verdict: str | None
) -> Comparison:
    """Each deck's average is over its own spells."""
    rows = _changed_spells(decks, played)
    copies = [row.copies for row in rows]
    # The costs share their shuffles, so it is each game's gain over them all that varies.
    gains = np.zeros(len(played[0].rival))
    for group, before, each in zip(decks.groups, decks.copies, played, strict=True):
        after = sum(spell.copies_after for spell in group)
        gains += each.rival * (after / sum(copies)) - each.own.won * (before / sum(decks.copies))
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
