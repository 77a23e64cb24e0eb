"""A corrected list keeps the last one's groups and commander, for the cards that stay."""

from collections.abc import Sequence
from dataclasses import replace

from deckodds.model.deck import Card, Deck
from deckodds.model.names import Key, key_of, tag_key
from deckodds.model.words import counted, listed

_MOST_NAMED = 5


def _key(tag: str) -> object:
    return tag_key(key_of(tag))


def _by_name(cards: Sequence[Card]) -> dict[Key, Card]:
    return {key_of(card.name): card for card in cards}


def kept_commanders(old: Deck, new: Deck) -> list[str]:
    """Those to mark. A list that has a commander of its own choosing is left to it."""
    marked = _by_name(old.commanders)
    if not _by_name(new.commanders).keys() <= marked.keys():
        return []
    return [
        card.name for key, card in _by_name((*new.sideboard, *new.cards)).items() if key in marked
    ]


def with_groups(old: Deck, new: Deck) -> Deck:
    """A heading that the new list has too is its own to fill: nobody adds to one on the page."""
    earlier = _by_name((*old.commanders, *old.cards))
    headings = {_key(tag) for card in new.cards for tag in card.headings}

    def regrouped(card: Card) -> Card:
        was, own = earlier.get(key_of(card.name)), set(map(_key, card.all_tags))
        if was is None:
            return card
        tags = [*(tag for tag in was.headings if _key(tag) not in headings), *was.tags]
        return replace(card, tags=(*card.tags, *(tag for tag in tags if _key(tag) not in own)))

    return replace(new, cards=tuple(map(regrouped, new.cards)))


def with_numbers(old: Deck, new: Deck) -> Deck:
    """A card that is now only named keeps its number, which the game's own format needs."""
    earlier = _by_name((*old.outside, *old.sideboard, *old.cards) if old.game == new.game else ())

    def numbered(card: Card) -> Card:
        was = earlier.get(key_of(card.name))
        is_bare = was and was.printings and key_of(card.line) == key_of(card.name)
        return replace(card, printings=((was.line, card.copies),)) if was and is_bare else card

    cards, outside, sideboard = (
        tuple(map(numbered, each)) for each in (new.cards, new.outside, new.sideboard)
    )
    return replace(new, cards=cards, outside=outside, sideboard=sideboard)


def remarks_on(old: Deck, read: Deck, now: Deck, commanders: Sequence[str]) -> list[str]:
    """What was kept and what was lost, as the list that was `read` became the deck `now`."""
    groups: dict[str, list[str]] = {}
    for before, after in zip(read.cards, now.cards, strict=True):
        for tag in after.tags[len(before.tags) :]:
            groups.setdefault(tag, []).append(after.name)
    kept = [f"the commander {name}" for name in commanders]
    kept += [f"#{tag} ({_some(names)})" for tag, names in groups.items()]
    left = {_key(tag) for card in now.cards for tag in card.all_tags}
    tags = dict.fromkeys(tag for card in old.cards for tag in card.tags)
    lost = [f"the commander {card.name}" for card in old.commanders if not now.commanders]
    lost += [f"#{tag}" for tag in tags if _key(tag) not in left]
    remarks = []
    if kept:
        afresh = "To start afresh, put the deck away first."
        remarks.append(f"Kept from the list before: {listed(kept)}. {afresh}")
    if lost:
        remarks.append(f"Gone with the list before: {listed(lost)}.")
    return remarks


def _some(names: Sequence[str]) -> str:
    return "; ".join(names) if len(names) <= _MOST_NAMED else counted(len(names), "card")
