"""Takes commanders out of the library: those named, or those that the list only hints at."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards.built_in import built_in
from deckodds.cards.data.lookup import Lookup
from deckodds.cards.data.record import store_key
from deckodds.cards.deck_data import real_facts
from deckodds.decklists.listing import COMMANDER_DECK, USUAL_DECK
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Deck, Hunch
from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.names import did_you_mean, faces_of, key_of, near_names
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted


def follow_hunch(deck: Deck, hunch: Hunch, lookup: Lookup, notes: Notes) -> Deck:
    names = list(hunch.names)
    facts = dict(zip(names, real_facts(names, lookup, Reach.NETWORK, notes), strict=True))
    wanted = len(names) if deck.size == COMMANDER_DECK else COMMANDER_DECK - deck.size
    if len(names) > wanted:
        names = [name for name, known in facts.items() if not (known and known.is_companion)]
    verdicts = [known.can_be_commander if (known := facts[name]) else None for name in names]
    if len(names) != wanted or False in verdicts or (hunch.needs_data and None in verdicts):
        return deck
    taken = f"Taken as commander, being {hunch.reason}: {listed(names)}."
    if None in verdicts:
        notes.warn(Message("{} No card data confirms it; if it is wrong, give {commander}.", taken))
    else:
        notes.assume(taken)
    for name in names:
        deck = with_commander(deck, name, notes, is_whole=True)
    return deck


def is_commander_sized(deck: Deck) -> bool:
    """Whether it is 98 to 100 cards that are single, but for basic lands and one other."""
    return (
        COMMANDER_DECK - 2 <= deck.size <= COMMANDER_DECK
        and len(deck.cards) > 20
        and sum(card.copies > 1 and not is_basic_land(card) for card in deck.cards) <= 1
    )


def is_basic_land(card: Card) -> bool:
    facts = built_in(store_key(card.name))
    return facts is not None and "basic" in facts.types


def with_commander(deck: Deck, name: str, notes: Notes, *, is_whole: bool) -> Deck:
    if _find(name, deck.commanders):
        return deck
    card = _find(name, deck.cards)
    if card:
        deck = replace(deck, cards=_less_one(card, deck.cards))
    elif card := _find(name, deck.sideboard):
        deck = replace(deck, sideboard=_less_one(card, deck.sideboard))
    else:
        names = [card.name for card in (*deck.cards, *deck.sideboard, *deck.commanders)]
        is_near = near_names(name, names, parts_too=False) or any(
            key_of(other)[: len(key_of(name))] == key_of(name) for other in names
        )
        if is_near or not key_of(name) or (is_whole and deck.size in (USUAL_DECK, COMMANDER_DECK)):
            raise InputError(
                f"The commander {quoted(name)} is not in the deck."
                + (did_you_mean(name, names) or " Give its name as the list has it."),
                "commander",
            )
        card = Card(name.strip(), 1)
        if is_whole:
            notes.assume(f"The commander {card.name} is not in the list, so no card is taken out.")
    return replace(deck, commanders=(*deck.commanders, replace(card, copies=1)))


def _find(name: str, cards: Sequence[Card]) -> Card | None:
    key = key_of(name)
    named = [card for card in cards if key_of(card.name) == key]
    faced = [card for card in cards if key in faces_of(key_of(card.name))]
    return next(iter(named + faced), None)


def _less_one(card: Card, cards: Sequence[Card]) -> tuple[Card, ...]:
    fewer = (replace(card, copies=card.copies - 1),) if card.copies > 1 else ()
    place = cards.index(card)
    return (*cards[:place], *fewer, *cards[place + 1 :])
