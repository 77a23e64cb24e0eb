"""`chance` and `probability`."""

import warnings
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from deckodds.exact.budget import STEPS, Budget
from deckodds.model.errors import InputError, TooLargeError
from deckodds.model.goal import Place
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.chance import tables
from deckodds.questions.chance.answer import ChanceAnswer, Comparison
from deckodds.questions.chance.request import ChanceRequest
from deckodds.questions.question import question
from deckodds.questions.scenario.changes import changed
from deckodds.questions.scenario.notes import (
    add_assumptions,
    occasion,
    warn_of_idle_options,
    warn_of_result,
)
from deckodds.questions.scenario.situation import Situation, situation_of
from deckodds.show.numbers import as_float, odds, one_in, percent

Rows = TypeVar("Rows")


@question(ChanceRequest)
def probability(request: ChanceRequest) -> Fraction:
    """The exact chance that a query holds, with no tables. It takes the options of `chance`.

    With no answer to carry them, warnings about the input go to Python's `warnings`.
    """
    notes = Notes()
    situation = situation_of(request.scenario(), notes)
    exact = situation.headline_chance()
    _warn_of_options(request, situation, notes)
    if request.compare is not None:
        notes.warn("probability() gives no comparison; use chance().")
    for sentence in notes.warnings:
        warnings.warn(sentence, stacklevel=3)
    return exact


@question(ChanceRequest)
def chance(request: ChanceRequest) -> ChanceAnswer:
    """The exact chance of having the cards that a query asks for."""
    notes = Notes()
    situation = situation_of(request.scenario(), notes)
    exact = situation.headline_chance()
    comparison = _compare(situation, exact)

    def unless_too_large(title: str, count: Callable[[Budget], Rows]) -> Rows | None:
        try:
            return count(Budget(STEPS * 2 // 3))
        except TooLargeError:
            notes.warn(f"{title} is too large to count exactly, and is left out.")
            return None

    by_turn = unless_too_large("The table by turn", lambda left: tables.by_turn(situation, left))
    parts = unless_too_large(
        "Each part alone", lambda left: tables.parts(situation, exact, request.target, left)
    )
    overlap = unless_too_large("The overlap", lambda left: tables.overlap(situation, left))
    add_assumptions(situation, notes)
    _warn_of_options(request, situation, notes)
    on_turn_one = next((row.draw for row in by_turn or () if row.turn == 1), None)
    warn_of_result(situation, exact, notes, on_turn_one)
    has_turns = request.draws is None and situation.game.has_turns
    caption = _caption(situation, exact)
    return ChanceAnswer(
        headline=f"{percent(as_float(exact))} {caption}",
        caption=caption,
        probability=as_float(exact),
        exact=exact,
        one_in=one_in(exact),
        game=situation.game.name,
        deck_size=situation.deck.size,
        cards_seen=situation.cards_seen,
        turn=situation.timeline.latest if has_turns else None,
        target=request.target,
        by_turn=by_turn or [],
        parts=parts or [],
        overlap=overlap,
        counts=tables.counts(situation),
        compare=comparison,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _compare(situation: Situation, before: Fraction) -> Comparison | None:
    if situation.request.compare is None:
        return None
    deal = changed(situation.deal, situation.goal, situation.changes, situation.finder)
    after = situation.chance(situation.goal, deal, Budget())
    if after is None:
        raise InputError(
            Message(
                "With the changes of {compare}, the condition or the redraw for a Basic can never "
                "be met. Take out fewer cards."
            ),
            "compare",
        )
    changes = " ".join(situation.request.compare.split())
    return Comparison(changes, as_float(after), after, float(after - before))


def _caption(situation: Situation, chance: Fraction) -> str:
    seen = f"seeing {situation.cards_seen} of {counted(situation.deck.size, 'card')}"
    if situation.deadlines == {Place.PRIZES}:
        seen = f"which are {situation.prizes} of {situation.deck.size} cards"
    return f"{occasion(situation)}{odds(one_in(chance))}, {seen}"


def _warn_of_options(request: ChanceRequest, situation: Situation, notes: Notes) -> None:
    warn_of_idle_options(situation, notes)
    if request.target <= 1:
        notes.warn(
            Message("{target} is in percent, so this is {:g}%; for 90%, give 90.", request.target)
        )
