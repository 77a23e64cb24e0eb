"""`tune`, counted."""

from deckodds.model.messages import Hint, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.optimize.counts.exact_search import ExactSearch
from deckodds.optimize.counts.space import Counts, Finding, Range, Space
from deckodds.questions.scenario.notes import (
    add_assumptions,
    warn_of_idle_options,
    warn_of_shortfalls,
)
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune.answer import Step, TuneAnswer
from deckodds.questions.tune.outcome import Outcome, answer_of, best_of, difference, estimate_of
from deckodds.questions.tune.ranges import cards_that_matter, counted_sets, one_either_way
from deckodds.questions.tune.room import space_of

_SPARES = "that the question does not name"


def tune_exactly(
    ranges: list[Range], size: Range | None, slots: int | None, situation: Situation, notes: Notes
) -> TuneAnswer:
    """The best counts by an exact search. With no ranges, it ranks the single changes."""
    if is_steps := not (ranges or size):
        ranges = one_either_way(cards_that_matter(situation), situation)
    deal = situation.deal
    named = set[int]().union(*counted_sets(situation), *[each.members for each in ranges])
    spares = {
        card.name: deal.unseen_of(at)
        for at, card in enumerate(situation.deck.cards)
        if at not in named
    }
    spare = sum(spares.values()) + situation.deck.unnamed
    space = space_of(ranges, slots, spare, _SPARES, situation, notes, is_steps=is_steps, size=size)
    search = ExactSearch(situation.goal, deal, situation.schedule, space)
    if is_steps:
        situation.headline_chance()  # refuses a condition that cannot hold
    finding = search.among(space.steps()) if is_steps else search.best()
    best = best_of(finding, situation)
    chance = finding.scores[best].exact
    candidates = len(space.steps()) if is_steps else space.size()
    ties = sum(finding.scores[counts].exact == chance for counts in finding.ranked) - 1

    add_assumptions(situation, notes)
    warn_of_idle_options(situation, notes)
    some = ["unnamed cards"] * bool(situation.deck.unnamed) + [n for n in spares if spares[n]]
    if not size:
        notes.assume(
            f"The deck keeps its size. Cards that come in take the place of any {_SPARES}"
            f"{f' ({listed(some, most=4)})' * bool(some)}, and such cards fill in for those that "
            "go."
        )
    if not chance:
        most = space.copies(tuple(each.most for each in ranges), deal.copies)
        if not warn_of_shortfalls([situation.goal, deal.keep, deal.given], most, notes):
            notes.warn(
                Message("{} never holds, with any of the counts that were tried.", Hint("goal"))
            )
    if finding.tried < candidates:
        total = f"{candidates:,}" if candidates < 10**12 else "over a trillion"
        notes.warn(
            f"The search is not exhaustive: it counted {finding.tried:,} of {total} decks, and a "
            "better one may be among the rest. "
            + ("Vary a few cards instead." if is_steps else "Narrow the ranges to try them all.")
        )
    outcome = Outcome(
        finding=finding,
        candidates=candidates,
        ties=ties,
        verdict=_verdict(finding.tried, candidates, ties, space),
        steps=_steps(finding, space) if is_steps else None,
    )
    return answer_of(outcome, space, situation, notes)


def _verdict(tried: int, candidates: int, ties: int, space: Space) -> str:
    sentence = f"Counted exactly: {counted(tried, 'deck')}"
    sentence += ", all that fit." if tried == candidates and not space.is_steps else "."
    if ties:
        rule = "the fewest cards, then to the fewest changes"
        rule = "no change, then to fewer cards" if space.is_steps else rule
        sentence += f" The best ties with {counted(ties, 'other')}; a tie goes to {rule}."
    return sentence


def _steps(finding: Finding, space: Space) -> dict[Counts, Step]:
    now = finding.scores[space.now]
    return {
        counts: Step(
            **estimate_of(score), difference=difference(score, now), difference_interval=None
        )
        for counts, score in finding.scores.items()
    }
