"""`mulligan`."""

from copy import deepcopy
from fractions import Fraction
from typing import Any

from deckodds.model.card_data import Reach
from deckodds.model.errors import InputError, TooLargeError
from deckodds.model.goal import Verb, counts_of
from deckodds.model.messages import Hint, Message, OptionName, OptionValue
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.questions.mulligan.answer import Choice, MulliganAnswer
from deckodds.questions.mulligan.decision import Decision, decision_of
from deckodds.questions.mulligan.hand_options import Options, options_for
from deckodds.questions.mulligan.phrases import as_good, cards_named, times_more
from deckodds.questions.mulligan.request import MulliganRequest
from deckodds.questions.mulligan.rules import Plan, plan_for
from deckodds.questions.question import question
from deckodds.questions.scenario.mulligan_rules import assume_taken, describe_mulligan
from deckodds.questions.scenario.notes import (
    add_assumptions,
    occasion,
    warn_of_idle_setting,
    warn_of_result,
)
from deckodds.questions.scenario.situation import Situation
from deckodds.show.numbers import as_float, percent


@question(MulliganRequest)
def mulligan(request: MulliganRequest) -> MulliganAnswer:
    """Which hands to keep, for a goal or for tempo; or what to do with one hand."""
    if request.query is None and request.count_only:
        raise InputError(
            Message('{count_only} needs a goal, as in "A and 2 land by turn 3".'), "query"
        )
    notes = Notes()
    if request.query is not None and request.turns is not None:
        notes.warn(Message("{turns} changes nothing with a goal, which has its own deadline."))
    if not request.count_only:
        played_notes = deepcopy(notes)
        decision = decision_of(request, played_notes, is_played=True)
        if _needs_play(decision.situation, notes):
            from deckodds.questions.mulligan.played import played_answer  # NumPy loads slowly

            return played_answer(decision, played_notes)
    for option in ("games", "seed", "careful", "opponents_pay", "cards"):
        if getattr(request, option) != getattr(MulliganRequest, option):
            notes.warn(Message("{} changes nothing here: the count is exact.", OptionName(option)))
    decision = decision_of(request, notes)
    try:
        if request.holding is None:
            return _for_deck(decision, plan_for(decision), notes)
        return _for_hand(decision, options_for(decision, request.holding), notes)
    except (TooLargeError, RecursionError):
        raise TooLargeError(
            Message(
                "There are too many different hands or draws to find the best mulligans exactly. "
                "Name fewer different cards or deadlines; cards that do the same job can be {}. "
                "For an estimate, ask {deckodds simulate} with {keep} best. To try a rule of your "
                "own, give it to {keep}.",
                Hint("one_set"),
            ),
            "query",
        ) from None


def _for_deck(decision: Decision, plan: Plan, notes: Notes) -> MulliganAnswer:
    shared = _shared(decision, plan.best, notes)
    if len(plan.rule.rows) > 1:
        bottoms = ", and you bottom as well as you can" * any(decision.bottoms)
        notes.assume(
            f"In the rule, a plain count means that many or more in the hand as dealt{bottoms}. "
            "A row's chances are from that hand on, before you see it."
        )
    best = "swap" if decision.swaps else "mulligans"
    none = "no more" if decision.request.mulligans and not decision.swaps else "none"
    headline = f"{percent(as_float(plan.best))} {occasion(decision.situation)} "
    if decision.may_mulligan:
        headline += f"with the best {best}; {percent(as_float(plan.without))} with {none}"
    else:
        headline += "with no mulligan to take"
    return MulliganAnswer(
        headline=headline, without_mulligans=as_float(plan.without), rule=plan.rule, **shared
    )


def _for_hand(decision: Decision, options: Options, notes: Notes) -> MulliganAnswer:
    keep, other, own = options
    best = other if other and other.chance > keep.chance else keep
    _, put_back, ties = best if decision.swaps else keep
    return MulliganAnswer(
        headline=_advice(decision, options, is_keep=best is keep),
        without_mulligans=as_float(keep.chance),
        advice="keep" if best is keep else "mulligan",
        keep=as_float(keep.chance),
        mulligan=as_float(other.chance) if other else None,
        put_back=put_back,
        as_good=as_good(ties, len(put_back), swaps=decision.swaps) if ties else "",
        choice=own
        and Choice(
            own.put_back, as_float(own.chance), own.chance, as_float(best.chance - own.chance)
        ),
        **_shared(decision, best.chance, notes),
    )


def _advice(decision: Decision, options: Options, *, is_keep: bool) -> str:
    keep, other, _ = options
    when, kept = occasion(decision.situation), percent(as_float(keep.chance))
    deed = f"Keep, and put {cards_named(keep.put_back)} on the bottom" if keep.put_back else "Keep"
    if other is None:
        return f"{deed}: {kept} {when}. No mulligan is left"
    changed = percent(as_float(other.chance))
    if is_keep:
        instead = "the best swap" if decision.swaps else "a mulligan"
        return f"{deed}: {kept} {when}, against {changed} with {instead}"
    deed = f"Swap {cards_named(other.put_back)}" if decision.swaps else "Mulligan"
    return f"{deed}: {changed} {when}, against {kept} if you keep"


def _shared(decision: Decision, best: Fraction, notes: Notes) -> dict[str, Any]:
    """The keys that both forms of the answer have."""
    situation = decision.situation
    add_assumptions(situation, notes, lambda *_: _assume_mulligans(decision, notes))
    warn_of_idle_setting(situation, notes)
    is_about_deck = decision.request.holding is None
    warn_of_result(situation, best if is_about_deck else Fraction(1), notes)
    return {
        "probability": as_float(best),
        "exact": best,
        "game": situation.game.name,
        "deck_size": situation.deck.size,
        "turn": situation.timeline.latest,
        "swaps": decision.swaps,
        "assumptions": notes.assumptions,
        "warnings": notes.warnings,
    }


def _assume_mulligans(decision: Decision, notes: Notes) -> None:
    taken = 0 if decision.situation.deal.swaps else decision.request.mulligans
    is_held = decision.request.holding is not None
    assume_taken(decision.situation.game, taken, notes, is_held=is_held)
    if taken or decision.may_mulligan:
        notes.assume(describe_mulligan(decision.situation.game))
    if decision.may_mulligan:
        notes.assume(
            f"You may take {'up to ' * (len(decision.bottoms) > 2)}"
            f"{times_more(len(decision.bottoms) - 1, taken)}, and keep on a tie."
        )
    if any(decision.bottoms):
        notes.assume("Only this goal counts: a small hand that meets it is as good as a full one.")
    if is_held and decision.bottoms[0]:
        notes.assume("Of cards that are equally spare, those that the goal does not name go first.")


def _needs_play(situation: Situation, notes: Notes) -> bool:
    """Whether the goal needs the cards played, or some card's effect bears on it.

    `notes` are for the counted answer.
    """
    request, finder = situation.request, situation.finder
    if any(count.verb is not Verb.HAVE for count in counts_of(situation.goal)):
        return True
    if not situation.timeline.latest:
        return False
    # Labels in --copies are no reason for a download.
    facts = finder.facts(Reach.STORED if request.deck is None else Reach.NETWORK)
    pairs = zip(situation.deck.cards, facts, strict=True)
    unknown = [card.name for card, known in pairs if not (known or card.is_filler)]
    if unknown and request.deck and situation.game.is_magic and not request.allow_unknown:
        if any(facts):
            notes.warn(
                Message(
                    "The cards are only counted, since there is no card data for {}.{} To play "
                    "the others, {}.",
                    listed(unknown),
                    finder.explain(unknown),
                    OptionValue("allow_unknown"),
                )
            )
        return False
    if not any(side.text or side.notation for each in facts if each for side in each.printed):
        return False

    from deckodds.questions.played.cards import known_cards
    from deckodds.questions.played.setups import setup_of
    from deckodds.sim.tables.build import Tables

    cards = known_cards(situation, Notes())
    return Tables(setup_of(situation, cards)).plays_matter
