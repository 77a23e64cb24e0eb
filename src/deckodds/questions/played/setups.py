"""The engine's setups for a situation: as asked, with another deadline, or with changes."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.goal import Cards, Goal, Several, When, rescheduled, with_deadline
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.rulebooks import SUPPORTER
from deckodds.model.words import counted, listed, quoted
from deckodds.optimize.libraries import can_start, spare_places
from deckodds.query.parser import parse_known
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.scenario.changes import cards_changed, too_few_error
from deckodds.questions.scenario.mulligan_rules import no_basic_error
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.setup import PlayedCard, Setup, copies_named

_ROWS = 10
_LIFE = {"commander": 40, "brawl": 25}


def setup_of(situation: Situation, cards: KnownCards) -> Setup:
    request, game = situation.request, situation.game
    deal, timeline = situation.deal, situation.timeline
    for field in ("holding", "gone"):
        if (text := getattr(request, field)) is not None:
            for entry in parse_known(text, situation.finder, field):
                _check_alike(entry.cards, cards.played, situation, field)
    held = deal.held or (0,) * len(deal.copies)
    copies = [there - out for there, out in zip(deal.copies, held, strict=True)]
    library = _spread([*copies, deal.size - sum(deal.copies)])
    hand = timeline.hand(request.on_the_draw) - sum(held) + (request.draws or 0)
    draws = [game.draws_by(turn, request.on_the_draw) for turn in range(limits.TURN + 2)]
    latest = timeline.latest or 0
    has_rows = request.draws is None and game.has_turns and timeline.latest is not None
    room = len(library) - hand - situation.prizes
    rows = [
        turn
        for turn in range(max(_ROWS, latest) + 1)
        if draws[turn] + timeline.extra * (turn >= timeline.turn) <= room
    ]
    given, redraw = _conditions(situation)
    return Setup(
        cards=cards.played,
        library=library,
        held=_spread(held),
        goal=with_deadline(situation.goal, timeline.turn),
        keep=deal.keep,
        given=given and with_deadline(given, timeline.turn),
        redraw=redraw,
        hand=hand,
        bottoms=deal.bottoms,
        draws=draws,
        extra=timeline.extra,
        extra_turn=timeline.turn,
        latest=latest,
        last_row=max([latest, *rows]) if has_rows else 0,
        prizes=situation.prizes,
        opponents=game.players - 1,
        on_the_draw=request.on_the_draw,
        opponents_pay=request.opponents_pay,
        life=_LIFE.get(game.name, 20),
        identity=cards.identity,
        barred_on_turn_one=SUPPORTER if game.prizes and not request.on_the_draw else None,
        destroy_land_on=list(request.destroy_land_on),
        discard_on=list(request.discard_on),
        game="magic" if game.is_magic else game.name,
        swaps=deal.swaps,
        chooses_hand=situation.chooses_hand,
    )


def moved_to(turn: int, setup: Setup, situation: Situation) -> Setup:
    """The same question with its latest deadline on this turn, as in the table of `chance`."""
    timeline = situation.timeline

    def move(when: When) -> When:
        return timeline.moved(when, turn) if isinstance(when, int) else when

    return replace(
        setup,
        goal=rescheduled(setup.goal, move),
        given=setup.given and rescheduled(setup.given, move),
        extra_turn=timeline.moved(timeline.turn, turn),
        latest=turn,
    )


def _spread(copies: Sequence[int]) -> list[int]:
    return [card for card, number in enumerate(copies) for _ in range(number)]


def _conditions(situation: Situation) -> tuple[Goal | None, Goal | None]:
    """The condition of --given, and the one that a hand is redrawn for."""
    both, redraw = situation.deal.given, situation.redraw
    if redraw is None:
        return both, situation.deal.dealt
    return (both.parts[0] if isinstance(both, Several) else None), redraw


def check_can_start(setup: Setup) -> None:
    if not can_start(setup):
        raise no_basic_error()


def check_changeable(cards: Cards, setup: Setup, situation: Situation) -> None:
    """Refuses a change of --compare that is ambiguous, or is of a commander."""
    _check_alike(cards, setup.cards, situation, "compare")
    if any(setup.cards[card].is_commander for card in cards.members):
        raise InputError(Message("{compare} changes the library, not the commander."), "compare")


def _check_alike(
    cards: Cards, played: Sequence[PlayedCard], situation: Situation, field: str
) -> None:
    there = [played[card] for card in cards.members if situation.deck.cards[card].copies]
    if (
        len({tuple(replace(face, name="", known_as=()) for face in card.faces) for card in there})
        > 1
    ):
        raise InputError(
            f"{quoted(cards.text)} stands for cards that play differently, such as "
            f"{listed(sorted(card.name for card in there)[:2])}. Say which by name.",
            field,
        )


def compared(
    setup: Setup, situation: Situation, idle: Sequence[int], gaps: Collection[int], notes: Notes
) -> Setup:
    """The deck with the changes of --compare, each in the place of a card that went out.

    `idle` are the cards that may make room: they do nothing, and the question does not name them.
    """
    library = list(setup.library)
    changes = [
        (change.copies, cards_changed(change, situation.finder)) for change in situation.changes
    ]
    holes: list[int] = []
    for _, cards in changes:
        check_changeable(cards, setup, situation)
    coming = [min(cards.members) for number, cards in changes for _ in range(max(0, number))]
    for number, cards in changes:
        places = [
            at for at, card in enumerate(library) if card in cards.members and at not in holes
        ]
        spare = [card for card in coming if card in cards.members]
        if number < 0 and len(places) + len(spare) < -number:
            raise too_few_error(-number, cards.text, len(places) + len(spare))
        holes += places[: max(0, -number)]
        for card in spare[: max(0, -number - len(places))]:
            coming.remove(card)
    touched = {card for _, cards in changes for card in cards.members}
    spares = spare_places(library, set(idle) - touched, gaps)
    taken = spares[: max(0, len(coming) - len(holes))]
    if len(coming) > len(holes) + len(taken):
        raise InputError(
            Message(
                "{compare} adds {} in place of cards that do nothing for the question, but there "
                'are only {} of those. Say which to take out, as in "+2 A, -2 B".',
                counted(len(coming) - len(holes), "card"),
                len(spares),
            ),
            "compare",
        )
    if taken:
        names = Counter(setup.cards[library[at]].name for at in taken)
        gone = listed([copies_named(name, number) for name, number in names.items()])
        notes.assume(Message("The cards that {compare} adds take the place of {}.", gone))
    if len(holes) > len(coming):
        notes.assume(Message("Blanks take the place of the cards that {compare} takes out."))
    for at in holes + taken:
        library[at] = coming.pop() if coming else len(setup.cards) - 1
    return replace(setup, library=library)
