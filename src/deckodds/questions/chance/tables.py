"""The side tables of `chance`."""

from bisect import bisect_left
from dataclasses import replace
from fractions import Fraction

from deckodds.exact.budget import Budget
from deckodds.exact.hypergeometric import ways_by_count
from deckodds.exact.odds import Deal, chances
from deckodds.model.errors import TooLargeError
from deckodds.model.goal import Count, Place, Several, counts_of, operands_of
from deckodds.model.words import counted
from deckodds.questions.chance.answer import CountRow, Counts, Part, TurnRow
from deckodds.questions.scenario.situation import Situation
from deckodds.show.numbers import as_float

_TURNS = 10


def by_turn(situation: Situation, budget: Budget) -> list[TurnRow]:
    timeline = situation.timeline
    if timeline.draws is not None or not situation.game.has_turns:
        return []
    room = situation.deal.size - situation.prizes
    schedules = []
    for turn in range(1, max(_TURNS, timeline.turn, timeline.latest or 0) + 1):
        pair = [timeline.schedule(on_the_draw, turn) for on_the_draw in (False, True)]
        if timeline.seen(pair[situation.request.on_the_draw], timeline.deadlines) > room:
            break
        # The other player may have run out a card earlier, having seen them all.
        schedules += [
            {when: seen if when is Place.PRIZES else min(seen, room) for when, seen in each.items()}
            for each in pair
        ]
    found = chances(situation.goal, situation.deal, schedules, budget)
    seen = [timeline.seen(schedule, situation.deadlines) for schedule in schedules]
    rows = zip(found[::2], found[1::2], seen[::2], seen[1::2], strict=True)
    return [
        TurnRow(turn, as_float(play), as_float(draw), seen_play, seen_draw)
        for turn, (play, draw, seen_play, seen_draw) in enumerate(rows, start=1)
        if play is not None and draw is not None
    ]


def parts(situation: Situation, whole: Fraction, target: float, budget: Budget) -> list[Part]:
    rows, searches = [], Budget(budget.left)
    for part in operands_of(situation.goal):
        chance = whole if part is situation.goal else situation.chance(part, situation.deal, budget)
        assert chance is not None  # the condition held for the whole query
        needed = None
        try:
            if isinstance(part, Count):
                needed = _copies_for_target(situation, part, target, searches)
        except TooLargeError:
            situation.finder.notes.warn(
                "The copies needed are too large a search, and are left out."
            )
        rows.append(Part(part.text, as_float(chance), needed))
    return rows


def overlap(situation: Situation, budget: Budget) -> float | None:
    goal = situation.goal
    if not isinstance(goal, Several) or goal.joint != "or":
        return None
    chance = situation.chance(Several(2, goal.parts), situation.deal, budget)
    return None if chance is None else as_float(chance)


def _copies_for_target(
    situation: Situation, count: Count, percent: float, budget: Budget
) -> int | None:
    """The fewest copies that reach the target, in place of cards that no rule names."""
    is_unwanted = not count.least or count.when is Place.PRIZES
    if is_unwanted or not count.cards.members or situation.finder.is_poker:
        return None
    deal, members = situation.deal, count.cards.members
    ruled = deal.first.union(*[c.cards.members for c in counts_of(deal.keep, deal.given)])
    others = sum(
        deal.copies[card] if card in ruled else deal.held_of(card)
        for card in range(len(deal.copies))
        if card not in members
    )
    tries = range(sum(map(deal.held_of, members)), deal.size - others + 1)
    target = Fraction(str(percent)) / 100

    def reaches(copies: int) -> bool:
        budget.spend(100 + len(deal.copies) // 8)
        chance = situation.chance(count, _with_copies(deal, members, copies), budget)
        return chance is not None and chance >= target

    if count.most is None and not (deal.keep or deal.given or deal.first):
        # More copies can only help.
        fewest = next(iter(tries[bisect_left(tries, True, key=reaches) :]), None)
    else:
        fewest = next(filter(reaches, tries), None)
    gone = sum(situation.deck.cards[card].copies - deal.copies[card] for card in members)
    return None if fewest is None else fewest + gone


def _with_copies(deal: Deal, members: frozenset[int], wanted: int) -> Deal:
    """The deal with so many of these cards, in about the proportions that they have now."""
    copies = list(deal.copies)
    shares = {card: deal.unseen_of(card) for card in sorted(members)}
    if not any(shares.values()):
        shares = dict.fromkeys(shares, 1)
    left, weight = wanted - sum(map(deal.held_of, members)), sum(shares.values())
    for card, share in shares.items():
        number = left * share // weight if share else 0
        copies[card] = deal.held_of(card) + number
        left, weight = left - number, weight - share
    return replace(deal, copies=tuple(copies))


def counts(situation: Situation) -> list[Counts]:
    """How many cards of each named set are drawn by the latest deadline, or are prized."""
    named: dict[tuple[frozenset[int], bool], str] = {}
    for count in counts_of(situation.goal):
        if count.cards.text:
            named.setdefault((count.cards.members, count.when is Place.PRIZES), count.cards.text)
    return [_counts_of_set(situation, text, *key) for key, text in named.items()]


def _counts_of_set(
    situation: Situation, text: str, members: frozenset[int], in_prizes: bool
) -> Counts:
    deal = situation.deal
    sure = deal.held or [copies * (card in deal.first) for card, copies in enumerate(deal.copies)]
    hand, held = sum(sure), sum(sure[card] for card in members)
    unseen = sum(deal.copies[card] for card in members) - held
    if in_prizes:
        among = counted(situation.prizes, "prize")
        ways = ways_by_count(unseen, deal.size - hand, situation.prizes)
    else:
        among = f"{counted(situation.cards_seen, 'card')} seen"
        ways = [0] * held + ways_by_count(unseen, deal.size - hand, situation.cards_seen - hand)
    if deal.keep or any(deal.bottoms) or deal.swaps:
        among += ", with none on the bottom" if situation.game.bottoms else ", with no mulligan"
    elif deal.given and situation.request.given is None:
        among += ", with no redraw"
    if situation.request.given is not None:
        among += ", with no condition"
    every, fewer, rows = sum(ways), 0, []
    for count, exactly in enumerate(ways):
        shares = (exactly, every - fewer, fewer + exactly)
        rows.append(CountRow(count, *(as_float(Fraction(share, every)) for share in shares)))
        fewer += exactly
    mean = sum(count * exactly for count, exactly in enumerate(ways)) / every
    return Counts(
        text, sum(situation.deck.cards[card].copies for card in members), mean, among, rows
    )
