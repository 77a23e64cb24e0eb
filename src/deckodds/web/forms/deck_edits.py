"""Changes to the visitor's deck: its counts, its groups and its commanders."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckodds.cards.data.lookup import Lookup
from deckodds.cards.deck_data import DeckData
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Deck, Facts, merged
from deckodds.model.errors import InputError
from deckodds.model.games import Game
from deckodds.model.names import faces_of, key_of, tag_key
from deckodds.model.notes import Notes
from deckodds.model.words import copies_of, counted, listed, quoted
from deckodds.web.forms.commander_choice import commanders_after
from deckodds.web.forms.deck_links import list_of, unpack
from deckodds.web.forms.decks import checked_pack, library_in

ZONES = ("cards", "sideboard", "outside")
"""The parts of a `Deck` whose counts can be edited."""

_LONGEST_TAG = 60


class Edit(NamedTuple):
    packed: str
    game: Game
    remarks: list[str]


def with_counts(packed: str, game: Game, changes: Sequence[Card], zone: str = "cards") -> Edit:
    """The deck with copies added or taken out. A change's `copies` is negative for a cut."""
    deck, _ = library_in(unpack(packed), game.name, Notes())
    lookup = Lookup(Notes()).for_game(game)
    data = DeckData(deck, game, {}, lookup, Notes())
    cards: list[Card] = list(getattr(deck, zone))
    done, cautions = [], []
    for change in changes:
        at = _place_of(change.name, cards)
        if at is None and change.copies > 0:
            cards.append(_newcomer(change.name, deck, data, lookup))
            at = _place_of(cards[-1].name, cards)
        if at is None or cards[at].copies + change.copies < 0:
            has = "no copy" if at is None else f"only {copies_of(cards[at].copies)}"
            raise InputError(f"The list has {has} of {change.name} to take out.")
        card = cards[at] = replace(cards[at], copies=cards[at].copies + change.copies)
        done.append(f"{change.copies:+} {card.name}")
        if change.copies > 0 and zone == "cards":
            cautions += _cautions(card, deck, game, data)
    kept = {zone: tuple(card for card in cards if card.copies)}
    edited = replace(
        deck,
        cards=kept.get("cards", deck.cards),
        sideboard=kept.get("sideboard", deck.sideboard),
        outside=kept.get("outside", deck.outside),
    )
    if not edited.cards:
        raise InputError("That would leave no card. To start afresh, put the deck away.")
    # Reading it again moves a card that is never shuffled in, such as a leader, to its place.
    edited, _ = library_in(list_of(edited), game.name, Notes())
    remark = f"{', '.join(done)}. The deck has {counted(edited.size, 'card')}."
    return Edit(checked_pack(edited, game), game, [remark, *cautions])


def with_step(packed: str, game: Game, key: str, step: int | None) -> Edit:
    """For a button of the row with this key, a zone and a name. With no step, the card goes."""
    zone, _, name = key.partition(":")
    deck, _ = library_in(unpack(packed), game.name, Notes())
    cards = getattr(deck, zone) if zone in ZONES else ()
    at = _place_of(name, cards)
    if at is None:
        return Edit(packed, game, [f"{name} is no longer in the list."])
    return with_counts(packed, game, [Card(name, step or -cards[at].copies)], zone)


def _place_of(name: str, cards: Sequence[Card]) -> int | None:
    """A card's own name wins over a face's. A short name may be several cards', and finds none."""
    key = key_of(name)
    own = [at for at, card in enumerate(cards) if key in (key_of(card.name), key_of(card.line))]
    fronts = [at for at, card in enumerate(cards) if key in faces_of(key_of(card.name))[:1]]
    return next(iter(own + fronts), None)


def _newcomer(name: str, deck: Deck, data: DeckData, lookup: Lookup) -> Card:
    """With no copies yet. A land gets the groups that all the deck's lands are in."""
    if (at := _place_of(name, deck.sideboard)) is not None:
        return replace(deck.sideboard[at], copies=0)
    [facts] = data.of([name], Reach.NETWORK)
    if facts is None and lookup.has_catalogue:
        hint = lookup.suggest(name)
        raise InputError(
            f"No card is called {quoted(name)}.{hint} Add your own cards with “Edit as text”."
        )
    if facts is None or facts.game != "magic":
        return Card(facts.name if facts and key_of(facts.name) == key_of(name) else name, 0)
    name = facts.name or name
    if _place_of(name, deck.commanders) is not None:
        raise InputError(f"{name} is the commander, so it is in the deck already.")
    if "land" not in facts.types:
        return Card(name, 0)
    pairs = zip(deck.cards, data.facts(Reach.STORED), strict=True)
    lands = [card for card, known in pairs if _is_only_land(known)]
    shared = [tag for card in lands[:1] for tag in card.all_tags]
    shared = [tag for tag in shared if all(tag in card.all_tags for card in lands)]
    return Card(name, 0, tuple(shared))


def _is_only_land(facts: Facts | None) -> bool:
    return facts is not None and "land" in facts.types and not facts.is_spell_or_land


def _cautions(card: Card, deck: Deck, game: Game, data: DeckData) -> list[str]:
    """What the rules of deck building have against the card. It is added all the same."""
    facts, *leaders = data.of([card.name, *(each.name for each in deck.commanders)], Reach.STORED)
    if facts is None:
        return []
    cautions = []
    is_free = {"basic", "land"} <= facts.types or {"basic", "energy"} <= facts.types
    is_free = is_free or any("A deck can have" in side.text for side in facts.printed)
    if game.most_copies and card.copies > game.most_copies and not is_free:
        cautions.append(f"{game.title} allows {copies_of(game.most_copies)} of {card.name}.")
    colours = [each.identity for each in leaders if each]
    if leaders and len(colours) == len(leaders) and facts.identity.difference(*colours):
        cautions.append(f"{card.name} is outside your commander's colours.")
    return cautions


def with_marks(packed: str, game: Game, action: str, names: Sequence[str], tag: str) -> Edit:
    """The deck with these cards grouped, ungrouped, or made its Basics or its commanders."""
    deck, _ = library_in(unpack(packed), game.name, Notes())
    if action == "uncommander":
        deck = _without_commanders(deck)
    elif not names:
        raise InputError("Tick some cards in the list first.")
    elif action == "commander":
        return _with_commanders(deck, game, names)
    else:
        tag = "basic" if action == "basic" else _checked(tag)
        if not any(card.name in names for card in deck.cards):
            raise InputError("Only cards in the library can be in a group.")
        is_added = action != "ungroup"
        cards = [_tagged(c, tag, is_added) if c.name in names else c for c in deck.cards]
        deck = replace(deck, cards=tuple(cards))
    return Edit(checked_pack(deck, game), game, [])


def _without_commanders(deck: Deck) -> Deck:
    return replace(deck, cards=merged((*deck.commanders, *deck.cards)), commanders=())


def _with_commanders(deck: Deck, game: Game, names: Sequence[str]) -> Edit:
    present = [card.name for card in deck.commanders]
    every = [*present, *names]
    facts = DeckData(deck, game, {}, Lookup(Notes()), Notes()).of(every, Reach.NETWORK)
    leaders = commanders_after(present, names, dict(zip(every, facts, strict=True)), game)
    gone = [name for name in present if name not in leaders]
    name = game.name if game.has_commander else None
    deck, game = library_in(list_of(_without_commanders(deck)), name, Notes(), leaders)
    remarks = [f"{listed(gone)} went back into the deck."] if gone else []
    return Edit(checked_pack(deck, game), game, remarks)


def _checked(tag: str) -> str:
    tag = " ".join(tag.strip().lstrip("#").split())
    is_plain = all(char.isalnum() or char in " -_'" for char in tag)
    if not (is_plain and tag[:1].isalnum() and len(tag) <= _LONGEST_TAG):
        raise InputError("Name the group with a word or two, such as ramp.")
    return tag


def _tagged(card: Card, tag: str, is_added: bool) -> Card:
    def others(tags: Sequence[str]) -> tuple[str, ...]:
        return tuple(each for each in tags if tag_key(key_of(each)) != tag_key(key_of(tag)))

    if is_added:
        is_new = others(card.all_tags) == card.all_tags
        return replace(card, tags=(*card.tags, tag)) if is_new else card
    return replace(card, tags=others(card.tags), headings=others(card.headings))
