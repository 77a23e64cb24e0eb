"""A `mulligan` request, read and checked."""

from dataclasses import dataclass, replace

from deckodds.exact.budget import STEPS, Budget
from deckodds.exact.odds import Deal
from deckodds.exact.opening_hand import Opening
from deckodds.model.errors import InputError
from deckodds.model.games import Mulligan
from deckodds.model.goal import Goal, Place, When
from deckodds.model.messages import Message, OptionValue
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.mulligan.request import MulliganRequest
from deckodds.questions.scenario.known_cards import name_the_rest
from deckodds.questions.scenario.mulligan_rules import check_mulligans
from deckodds.questions.scenario.situation import Situation, situation_of

_STEPS = 2 * STEPS


@dataclass(frozen=True, slots=True)
class NewHand:
    """All that the chance of a hand not yet dealt depends on. It is a key to what was counted."""

    goal: Goal
    deal: Deal
    schedule: tuple[tuple[When, int], ...]

    def opening(self) -> Opening:
        return Opening(self.goal, self.deal, dict(self.schedule), Budget(_STEPS))


@dataclass(frozen=True, slots=True)
class Decision:
    request: MulliganRequest
    situation: Situation
    """The situation if the hand is kept at once."""
    new_hand: NewHand
    bottoms: tuple[int, ...]
    """The cards to bottom from this hand, and from each that may follow it."""

    @property
    def swaps(self) -> bool:
        return self.situation.game.mulligan is Mulligan.SWAP

    @property
    def may_mulligan(self) -> bool:
        return len(self.bottoms) > 1


def decision_of(request: MulliganRequest, notes: Notes, *, is_played: bool = False) -> Decision:
    if request.put_back is not None and request.holding is None:
        raise InputError(
            Message("{put_back} needs the hand that the cards come from. Give {holding}."),
            "put_back",
        )
    for_tempo = request.query is None
    situation = situation_of(
        request.scenario(), notes, is_played=is_played or for_tempo, for_tempo=for_tempo
    )
    game, taken = situation.game, request.mulligans
    if game.mulligan is not Mulligan.LONDON and not game.most_mulligans:
        raise InputError(_no_choice(situation), "game")
    most = game.most_mulligans if request.max_mulligans is None else request.max_mulligans
    check_mulligans(game, most, "max_mulligans")
    if situation.deal.first and not most:
        raise InputError(
            Message("With no swap there is nothing to advise. Ask {deckodds chance}."),
            "max_mulligans",
        )
    if situation.deal.swaps:
        notes.warn(
            Message(
                "{mulligans} changes nothing without {holding}: the one swap is what is counted."
            )
        )
        taken = 0
    if request.holding is not None:
        _check_hand(situation, notes)
    timeline = replace(situation.timeline, held=None)
    schedule = timeline.schedule(request.on_the_draw)
    seen = timeline.seen(schedule, timeline.deadlines)
    if seen > situation.deal.size:
        raise InputError(
            f"You would see {counted(seen, 'card')}, but the deck has only {situation.deal.size}. "
            "Ask for an earlier turn.",
            "turn",
        )
    deal = Deal(situation.deal.copies, situation.deal.size, first=situation.deal.first)
    deadlines: list[When] = [Place.OPENING_HAND, *timeline.deadlines]
    new_hand = NewHand(situation.goal, deal, tuple([(when, schedule[when]) for when in deadlines]))
    bottoms = tuple([game.bottomed_after(number) for number in range(taken, most + 1)])
    return Decision(request, situation, new_hand, bottoms)


def _no_choice(situation: Situation) -> str:
    game = situation.game
    if game.mulligan is Mulligan.UNTIL_BASIC:
        return Message(
            "In {} nobody chooses to mulligan, so there is nothing to advise. {deckodds chance} "
            "counts the redraw for a Basic.",
            game.title,
        )
    return Message(
        "{} has no mulligan, so there is nothing to advise. Ask {deckodds chance}.", game.title
    )


def _check_hand(situation: Situation, notes: Notes) -> None:
    """Refuses part of a hand, since advice on it would look right and be wrong."""
    request, game = situation.request, situation.game
    held, hand = situation.timeline.held or 0, game.hand_size(request.on_the_draw)
    if held == hand:
        return
    if held == hand - game.bottomed_after(request.mulligans):
        notes.warn(
            f"You hold {held} of the {hand} cards dealt, so the rest are taken as bottomed. Being "
            f"unknown, they count as still in the library. For what to put back, name all {hand}."
        )
        return
    if held > hand:
        way_out = "Give the hand as dealt, before any draw"
        way_out += (
            Message(", or {}.", OptionValue("on_the_draw")) if held == game.hand_size(True) else "."
        )
    else:
        way_out = f"{name_the_rest(situation.deck, hand - held)}."
        if game.mulligan is Mulligan.LONDON and not request.mulligans:
            way_out += Message(" After a mulligan, give {mulligans} too.")
    raise InputError(
        Message("You hold {}, but a hand is {}. {}", counted(held, "card"), hand, way_out),
        "holding",
    )
