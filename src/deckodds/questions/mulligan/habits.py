"""The player's mulligans, summed up in a rule to remember."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, groupby, pairwise
from typing import Any

import numpy as np

from deckodds.model.words import listed
from deckodds.questions.mulligan import phrases
from deckodds.questions.mulligan.answer import Rule, RuleRow
from deckodds.questions.mulligan.features import CHEAP, Clauses, features_of, fitted, keeps
from deckodds.questions.mulligan.hand_games import JOURNALED, HandGames
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.intervals import around, variance_of_mean
from deckodds.sim.rules.state import Happening, Topic
from deckodds.sim.runs import Results
from deckodds.sim.tables.build import Tables

_RARE = 0.003
"""A hand that fewer games come to gets no rule of its own."""
_FEWEST_GAMES = 200
SWAPS_WATCHED = 400


def _hands(tables: Tables, journal: Any, taken: int) -> tuple[Any, Any]:
    """A row of copies for each hand that followed so many mulligans, and whether it was kept."""
    dealt = journal[(journal["topic"] == Topic.DEALT) & (journal["value"] == taken)]
    games, rows = np.unique(dealt["game"], return_inverse=True)
    cards = np.array([side.number for side in tables.kinds.sides])
    hands = np.zeros((len(games), len(tables.setup.cards)), np.int16)
    np.add.at(hands, (rows, cards[dealt["kind"]]), 1)
    ends = journal[(journal["topic"] == Topic.KEPT) & (journal["value"] == taken)]
    return hands, np.isin(games, ends["game"])


def _deed(clauses: Clauses) -> str:
    if not clauses or not all(clauses):
        return phrases.deed_of(None, bool(clauses))
    return phrases.deed_of(
        "; or ".join(", and ".join(term.words for term in terms) for terms in clauses), True
    )


def rule_steps(
    table: HandGames, situation: Situation, cards: KnownCards
) -> Iterator[tuple[RuleRow, Clauses]]:
    """A row and its clauses for each hand in turn, up to the one that is always kept."""
    tables, features, reach = table.crew.tables, features_of(situation, cards), 1.0
    setup = tables.setup
    for taken in count(situation.request.mulligans):
        clauses: Clauses = [()]
        share, agrees = 1.0, None
        if reach >= _RARE and taken < len(setup.bottoms) - 1:
            hands, kept = _hands(tables, table.choices(taken), taken)
            clauses = fitted(features, hands, kept)
            by_rule = keeps(clauses, hands)
            share, agrees = float(by_rule.mean()), float((by_rule == kept).mean())
        size, is_last = setup.hand - setup.bottoms[taken], clauses == [()]
        hand = phrases.hand_named(situation.game, taken, size, has_more=not is_last)
        words = phrases.on_hands([hand], _deed(clauses))
        if "cheap" in words:
            situation.finder.notes.assume(f"In the rule, a cheap spell costs {CHEAP} or less.")
        query = " or ".join(" and ".join(term.query for term in terms) for terms in clauses)
        yield RuleRow(taken, size, hand, words, query or None, share, agrees=agrees), clauses
        if is_last:
            return
        reach *= 1 - share


def rule_words(rows: list[RuleRow]) -> str:
    runs = groupby(rows, key=lambda row: row.words.partition(", ")[2].removesuffix("."))
    return " ".join(phrases.on_hands([row.hand for row in run], deed) for deed, run in runs)


def played_rule(table: HandGames, situation: Situation, cards: KnownCards, first: Results) -> Rule:
    """The rule and its chance or tempo, measured in games that keep every hand.

    `first` are such games for the first hand.
    """
    tables = table.crew.tables
    steps = list(rule_steps(table, situation, cards))
    runs, reach = [first], 1.0
    for (before, _), (row, _) in pairwise(steps):
        reach *= 1 - before.kept
        games = max(_FEWEST_GAMES, round(reach * min(table.games, JOURNALED)))
        runs.append(table.keeping_any(row.mulligans, games, heat=row.mulligans))
    rows: list[RuleRow] = []
    mean = variance = 0.0
    key = "tempo" if tables.kinds.is_tempo else "probability"
    for (row, clauses), each in reversed(list(zip(steps, runs, strict=True))):
        hands, _ = _hands(tables, each.journal, row.mulligans)
        kept = keeps(clauses, hands)
        values = np.where(kept, each.scores[: len(hands)], mean) if len(hands) else each.scores
        passed = 1 - float(kept.mean()) if len(hands) else 0
        mean, variance = float(values.mean()), variance_of_mean(values) + passed**2 * variance
        found: dict[str, Any] = {key: mean}
        rows.insert(0, replace(row, **found))
    interval = around(mean, variance).interval
    return Rule(rule_words(rows), rows[0].probability, None, rows, rows[0].tempo, interval)


def swap_habits(table: HandGames) -> Rule:
    """A rule to keep one copy of each card that the player keeps more often than not."""
    tables = table.crew.tables
    sides, size = tables.kinds.sides, tables.setup.hand
    dealt, kept, whole = Counter[int](), Counter[int](), 0
    for played in table.replayed(table.deck, SWAPS_WATCHED):
        start = max(at for at, each in enumerate(played.events) if each.what is Happening.DEALT)
        moves = [each for each in played.events[start:] if each.what is Happening.MOVES]
        hand, back = (
            Counter(sides[each.kind].number for each in moves[:size]),
            table.put_back_in(played),
        )
        dealt.update(hand.keys())
        kept.update((hand - Counter(back)).keys())
        whole += not back
    names = sorted(tables.setup.cards[card].name for card in dealt if 2 * kept[card] > dealt[card])
    words = (
        f"Keep one each of {listed(names, most=60)}, and swap the rest."
        if names
        else "Swap every card."
    )
    row = RuleRow(0, size, str(size), words, None, whole / SWAPS_WATCHED)
    return Rule(words, None, None, [row])
