"""The other libraries that a report plays: the user's second version, and its own experiments."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from deckodds.cards.data.lookup import Lookup
from deckodds.model import limits
from deckodds.model.deck import Deck
from deckodds.model.effects import Ability, Add, Discount, Tap, Trigger, Way
from deckodds.model.errors import DeckoddsError, InputError
from deckodds.model.faces import Face
from deckodds.model.mana import ManaCost
from deckodds.model.messages import Message
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.optimize.libraries import is_land, is_spell
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.roles import Role
from deckodds.questions.played.setups import check_changeable
from deckodds.questions.report.request import ReportRequest
from deckodds.questions.scenario.changes import cards_changed, too_few_error
from deckodds.questions.scenario.library import library_of
from deckodds.questions.scenario.situation import Situation
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.inspection import parts_of

STEP = 2
"""The cards that an experiment changes."""
_ROCK_NAME = "two-mana rock"
_ROCK_ABILITY = Ability(Trigger.ACTIVATED, (Add(("WUBRG",)),), (Tap(),))
_ROCK_FACE = Face(
    _ROCK_NAME, ManaCost.read("{2}"), frozenset({"artifact"}), effects=(_ROCK_ABILITY,)
)
ROCK = PlayedCard(_ROCK_NAME, faces=(_ROCK_FACE,), mana_value=2)
"""It stands for Arcane Signet, a Talisman and their like."""


class Change(NamedTuple):
    topic: Literal["more lands", "fewer lands", "more ramp"]
    copies: Counter[int]


def second_deck(request: ReportRequest, notes: Notes) -> Deck | None:
    """The deck of --against, if it is given."""
    if request.against is None:
        return None
    if request.compare is not None:
        raise InputError(
            Message("Give {compare} or {against}, not both: each is a second version."), "against"
        )
    own = Notes()
    try:
        deck, _ = library_of(replace(request, deck=request.against, copies=None), Lookup(own), own)
    except DeckoddsError as error:
        raise type(error)(
            Message("In the list of {against}: {}", error.message), "against"
        ) from None
    for warning in own.warnings:
        notes.warn(Message("In the list of {against}: {}", warning))
    return deck


def _changes_to(second: Deck, situation: Situation, setup: Setup) -> Counter[int]:
    deck = situation.deck
    ours, theirs = ({key_of(card.name) for card in each.commanders} for each in (deck, second))
    if ours != theirs:
        names = listed([card.name for card in second.commanders]) or "none"
        raise InputError(
            Message(
                "The two lists have different commanders; that of {against} has {}. Give the same "
                "one with {commander}, or ask for a report on each.",
                names,
            ),
            "against",
        )
    places = {key_of(card.name): at for at, card in reversed(list(enumerate(deck.cards)))}
    changes = Counter({places[key_of(card.name)]: card.copies for card in second.cards})
    changes[len(deck.cards)] = second.unnamed
    changes.subtract(setup.library)
    return changes


def _changes_asked(situation: Situation, setup: Setup) -> Counter[int]:
    """The copies that --compare adds and takes out. A tag gives up its cards in turn."""
    copies = Counter(setup.library)
    for change in sorted(situation.changes, key=lambda change: change.copies < 0):
        cards = cards_changed(change, situation.finder)
        check_changeable(cards, setup, situation)
        there = [card for card in sorted(cards.members) for _ in range(copies[card])]
        if len(there) < -change.copies:
            raise too_few_error(-change.copies, cards.text, len(there))
        copies.subtract(there[: max(0, -change.copies)])
        copies[min(cards.members)] += max(0, change.copies)
    copies.subtract(setup.library)
    return copies


def changes_of(
    second: Deck | None, situation: Situation, setup: Setup, notes: Notes
) -> Counter[int] | None:
    """The copies that the user's second version gains and loses, if there is one."""
    if second is None and situation.request.compare is None:
        return None
    changes = _changes_to(second, situation, setup) if second else _changes_asked(situation, setup)
    size, least = len(setup.library) + changes.total(), setup.hand + setup.draws[setup.latest]
    if not least <= size <= limits.LIBRARY:
        raise InputError(
            f"The changed library has {size:,} cards; it needs {least} to {limits.LIBRARY:,}.",
            "against" if second else "compare",
        )
    if changes.total():
        notes.warn(f"The changed library has {size} cards, not {len(setup.library)}.")
    return changes


def changes_text(setup: Setup, changes: Counter[int]) -> str:
    order = sorted(changes, key=lambda card: (changes[card] < 0, setup.cards[card].name))
    return ", ".join(f"{changes[at]:+} {setup.cards[at].name}" for at in order if changes[at])


def _typical_spells(setup: Setup, cards: KnownCards, gaps: Collection[int]) -> list[int]:
    """The spells that an experiment moves: plain ones, spread over the curve."""
    spells = [
        at for at in setup.library if setup.cards[at].scoring and not is_land(setup.cards[at])
    ]
    priced = [
        at for at in spells if (cost := setup.cards[at].faces[0].cost) and "X" not in str(cost)
    ]
    values = sorted(setup.cards[at].mana_value for at in priced)
    left, chosen = Counter(priced), []

    def oddness(at: int, value: int) -> tuple[int, int, str]:
        card = setup.cards[at]
        quirks = 4 * (at in gaps) + 4 * (cards.roles[at] not in Role.OTHER)
        quirks += 4 * bool(parts_of(card.faces, Way) or parts_of(card.faces, Discount))
        quirks += len(card.faces[0].effects) + ("legendary" in card.faces[0].types)
        return 2 * abs(card.mana_value - value) + quirks, -left[at], card.name

    for step in range(1, STEP + 1) if len(priced) >= STEP else ():
        value = values[step * len(values) // (STEP + 1)]
        chosen.append(min(+left, key=lambda at: oddness(at, value)))
        left[chosen[-1]] -= 1
    return chosen


def _typical_lands(setup: Setup) -> list[int]:
    """The lands that an experiment moves: the commonest basics, else the commonest lands."""
    lands = Counter(
        at for at in setup.library if is_land(setup.cards[at]) and not is_spell(setup.cards[at])
    )
    chosen = []

    def plainness(at: int) -> tuple[bool, bool, int, int, str]:
        face = setup.cards[at].faces[0]
        return (
            "basic" in face.types,
            "legendary" not in face.types,
            lands[at],
            -len(face.effects),
            face.name,
        )

    for _ in range(STEP if lands.total() >= STEP else 0):
        chosen.append(max(+lands, key=plainness))
        lands[chosen[-1]] //= 2
    return chosen


def experiments_for(
    setup: Setup, cards: KnownCards, gaps: Collection[int], rock: int | None
) -> Sequence[Change]:
    spells, lands = _typical_spells(setup, cards, gaps), _typical_lands(setup)

    def swap(coming: Sequence[int], going: Sequence[int]) -> Counter[int]:
        copies = Counter(coming)
        copies.subtract(going)
        return copies

    if not (spells and lands):
        return []
    found = [Change("more lands", swap(lands, spells)), Change("fewer lands", swap(spells, lands))]
    return found + ([] if rock is None else [Change("more ramp", swap([rock] * STEP, spells))])
