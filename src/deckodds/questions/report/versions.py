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
from deckodds.model.words import copies_of, listed, quoted
from deckodds.questions.chance.changes import cards_changed
from deckodds.questions.chance.situation import Situation
from deckodds.questions.report.contents import is_land, is_spell
from deckodds.questions.report.request import ReportRequest
from deckodds.questions.setting import library_of
from deckodds.questions.simulate.cards import KnownCards
from deckodds.questions.simulate.roles import Role
from deckodds.questions.simulate.setups import check_alike
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.codes import NONE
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
    """That of --against."""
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
    """Those of --compare. A tag gives up its cards in turn."""
    copies = Counter(setup.library)
    for change in sorted(situation.changes, key=lambda change: change.copies < 0):
        cards = cards_changed(change, situation.finder)
        check_alike(cards, setup.cards, situation, "compare")
        if any(setup.cards[card].is_commander for card in cards.members):
            raise InputError(
                Message("{compare} changes the library, not the commander."), "compare"
            )
        there = [card for card in sorted(cards.members) for _ in range(copies[card])]
        if len(there) < -change.copies:
            raise InputError(
                Message(
                    "{compare} takes out {} of {}, but the library has {}.",
                    copies_of(-change.copies),
                    quoted(cards.text),
                    len(there),
                ),
                "compare",
            )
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


def changed(setup: Setup, changes: Counter[int]) -> list[int]:
    """Each new card takes the place of one like it, so that the two decks' games stay close."""

    def likeness(card: int) -> tuple[bool, int, str]:
        return not is_land(setup.cards[card]), setup.cards[card].mana_value, setup.cards[card].name

    library, coming = list(setup.library), sorted(changes.elements(), key=likeness, reverse=True)
    for card in sorted(-changes, key=likeness):
        for at in [at for at, each in enumerate(setup.library) if each == card][changes[card] :]:
            library[at] = coming.pop() if coming else NONE
    return library + coming


def changes_text(setup: Setup, changes: Counter[int]) -> str:
    order = sorted(changes, key=lambda card: (changes[card] < 0, setup.cards[card].name))
    return ", ".join(f"{changes[at]:+} {setup.cards[at].name}" for at in order if changes[at])


def _typical_spells(setup: Setup, cards: KnownCards, gaps: Collection[int]) -> list[int]:
    """Spread over the curve. Those that do nothing else come first, since they stand for any."""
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
    """The commonest basics, or else the commonest lands."""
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
