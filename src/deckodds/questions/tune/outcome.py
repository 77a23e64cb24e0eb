"""Turns what a search found into the answer of `tune`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted
from deckodds.optimize.counts.space import Counts, Finding, Score, Space
from deckodds.questions.played.answer import Gap, caveat, no_verdict, not_played
from deckodds.questions.scenario.notes import occasion
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune import answer
from deckodds.questions.tune.edges import edges_of, warn_of_free_floods
from deckodds.questions.tune.ranges import limits_of
from deckodds.show.numbers import as_float, between, percent, tempo_between

RUNNERS_UP = 5


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """A finding, and what the exact or the simulated search makes of it."""

    finding: Finding
    candidates: int
    runners_up: int = RUNNERS_UP
    ties: int
    verdict: str
    steps: Mapping[Counts, answer.Step] | None
    """With no ranges, the single changes."""
    behind: Mapping[Counts, list[float]] = field(default_factory=dict)
    games: int | None = None
    seed: int | None = None
    gaps: Sequence[Gap] = ()
    changed_gaps: Sequence[Gap] = ()
    """The gaps among the cards that the decks differ in."""
    shows_cards: bool = False


def best_of(finding: Finding, situation: Situation) -> Counts:
    if finding.ranked:
        return finding.ranked[0]
    if (given := situation.request.given) is None:
        raise InputError(
            "With these counts no opening hand can hold a #basic, so the redraw never ends. Add a "
            "Basic.",
            "vary",
        )
    raise InputError(
        Message(
            "The condition {} held with none of the counts. Ask for less in {given}.", quoted(given)
        ),
        "given",
    )


def difference(score: Score, other: Score) -> float:
    if score.exact is not None and other.exact is not None:
        return float(score.exact - other.exact)
    return score.value - other.value


def _warn_of_stand_ins(changes: Mapping[int, int], situation: Situation, notes: Notes) -> None:
    """Warns if the best deck grows a tag past the copies that its cards allow."""
    cards = situation.deck.cards
    limits = limits_of([card for card, change in changes.items() if change > 0], situation)
    if over := [
        cards[at].name for at, most in limits.items() if cards[at].copies + changes[at] > most
    ]:
        notes.warn(
            f"{situation.game.title} does not allow so many of {listed(over)}. The extra copies "
            "stand for other cards that do the same job."
        )


def answer_of(
    outcome: Outcome, space: Space, situation: Situation, notes: Notes
) -> answer.TuneAnswer:
    finding, scores = outcome.finding, outcome.finding.scores
    top, *others = finding.ranked

    def candidate(counts: Counts) -> answer.Candidate:
        pairs = zip(space.ranges, counts, strict=True)
        return answer.Candidate(
            **estimate_of(scores[counts]),
            copies=_copies(counts, space),
            changes={each.name: count - each.now for each, count in pairs if count != each.now},
            difference=difference(scores[counts], scores[top]),
            difference_interval=outcome.behind.get(counts),
        )

    best = candidate(top)
    size = None if space.room is None else space.ranges[-1].name
    charts = _charts(finding, space, candidate) if outcome.steps is None else []
    is_exhaustive = finding.tried == outcome.candidates
    if skipped := finding.tried - len(finding.ranked):
        notes.warn(
            f"Left out: {counted(skipped, 'deck')} in which the condition, or the redraw for a "
            "Basic, is never met."
        )
    copies = space.copies(top, situation.deal.copies)
    situation.finder.properties.warn_of_changed_sources(copies)
    reason = no_verdict(outcome.changed_gaps)
    if reason:
        rest = outcome.gaps[len(outcome.changed_gaps) :]
        headline = f"No verdict: {reason}" + f" Also, {not_played(rest)}." * bool(rest)
    else:
        headline = _headline(best, situation, outcome, size, is_exhaustive=is_exhaustive)
        headline += caveat(outcome.gaps)
    if outcome.games is not None and not reason:
        _warn_of_stand_ins(space.changes(top), situation, notes)
    verdict = outcome.verdict
    if best.tempo is not None:
        keeps = space.now in outcome.behind and outcome.behind[space.now][1] >= 0
        stay = ["The deck as it is may be as good, so no change is advised."] * keeps
        verdict = " ".join([*stay, verdict, *edges_of(best, charts)])
    elif not reason:
        warn_of_free_floods(best, charts, space, situation, notes)
    return answer.TuneAnswer(
        headline=headline,
        caption=occasion(situation),
        best=best,
        runners_up=list(map(candidate, others[: outcome.runners_up])),
        present=candidate(space.now) if space.now in scores else None,
        verdict=f"No verdict: {reason}" if reason else verdict,
        is_clear=is_exhaustive and not outcome.ties and not reason,
        ties=outcome.ties,
        charts=charts,
        worth=[] if outcome.steps is None else _worth(outcome.steps, space),
        candidates=outcome.candidates,
        tried=finding.tried,
        exhaustive=is_exhaustive,
        simulated=outcome.games is not None,
        games=outcome.games,
        seed=outcome.seed,
        game=situation.game.name,
        deck_size=situation.deck.size,
        size_key=size,
        turns=None if best.tempo is None else situation.timeline.turn,
        no_verdict=reason,
        not_played_in_full=list(outcome.gaps),
        shows_cards=outcome.shows_cards,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _headline(
    best: answer.Candidate,
    situation: Situation,
    outcome: Outcome,
    size: str | None,
    *,
    is_exhaustive: bool,
) -> str:
    if best.probability is None:
        chance = (
            f"a tempo of about {best.value:.1f} in {counted(situation.timeline.turn, 'turn')} "
            f"(95% interval {tempo_between(best.interval or ())})"
        )
    else:
        chance = f"{percent(best.probability)} {occasion(situation)}"
        if best.interval:
            chance = f"about {chance} (95% interval {between(best.interval)})"
    # The present deck has a gap too, but may lie outside the ranges.
    rivals = [gap for deck, gap in outcome.behind.items() if deck in outcome.finding.ranked]
    is_close = any(gap[1] >= 0 for gap in rivals)
    doubt = " (a close call)" * is_close if is_exhaustive else " found (not exhaustive)"
    if outcome.steps is None:
        return f"Best{doubt}: {answer.copies_text(best.copies, size)}, for {chance}"
    if not best.changes:
        return f"No single change was found to beat {chance}"
    return f"Best single change{doubt}: {answer.changes_text(best.changes)}, for {chance}"


def _copies(counts: Counts, space: Space) -> dict[str, int]:
    return {each.name: count for each, count in zip(space.ranges, counts, strict=True)}


def _charts(
    finding: Finding, space: Space, candidate: Callable[[Counts], answer.Candidate]
) -> list[answer.Chart]:
    charts = []
    for at, each in enumerate(space.ranges):
        best_with = {counts[at]: counts for counts in reversed(finding.ranked)}
        points = [
            answer.Point(**vars(candidate(deck)), count=count)
            for count, deck in sorted(best_with.items())
        ]
        charts.append(answer.Chart(each.name, points))
    return charts


def _worth(steps: Mapping[Counts, answer.Step], space: Space) -> list[answer.Worth]:
    """A row for each card: the one most worth adding first, then the one most missed."""
    rows = [
        answer.Worth(each.name, each.now, *(steps.get(space.step(at, by)) for by in (1, -1)))
        for at, each in enumerate(space.ranges)
    ]
    return sorted(
        rows,
        key=lambda row: (
            -row.one_more.difference if row.one_more else 1,
            row.one_fewer.difference if row.one_fewer else 1,
        ),
    )


def estimate_of(score: Score) -> dict[str, Any]:
    """The fields of `answer.Estimated` for this score."""
    value = score.value if score.exact is None else as_float(score.exact)
    return {
        "probability": None if score.is_tempo else value,
        "tempo": value if score.is_tempo else None,
        "exact": score.exact,
        "interval": score.interval,
        "games": score.games,
    }
