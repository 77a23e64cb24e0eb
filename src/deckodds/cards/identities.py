"""Which real card each line of another game's list is. Numbers get names, and printings add up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from deckodds.cards.data.lookup import Lookup
from deckodds.cards.data.source import Found, source_of
from deckodds.model.card_data import Reach
from deckodds.model.deck import Card, Deck, Facts, added_up, merged, total
from deckodds.model.games import Game
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.names import key_of
from deckodds.model.notes import Notes
from deckodds.model.spellings import split_printing
from deckodds.model.words import counted, listed

_APART = {
    "yugioh": {"fusion", "synchro", "xyz", "link"},
    "starwars": {"leader", "base"},
    "onepiece": {"leader"},
}
"""The types that are never shuffled in."""
_WITHOUT_DATA = {
    "yugioh": "two artworks of one card count as different cards",
    "starwars": "two printings of one card count as different cards",
    "hearthstone": "a Quest among them is not known to start in hand",
}
_LONGEST_LABEL = 2
_NEAR_PASSCODES = 10
"""Passcodes that are this close may be artworks of one card."""

Known = Mapping[str, Found | None]


def identified(deck: Deck, game: Game, lookup: Lookup, notes: Notes, *, is_whole: bool) -> Deck:
    cards = (*deck.cards, *deck.sideboard, *deck.outside, *deck.coded)
    names = list(dict.fromkeys(name for card in cards for name, _ in card.lines))
    reach = Reach.NETWORK if _needs_data(deck, game, is_whole=is_whole) else Reach.STORED
    known = dict(zip(names, lookup.cards(names, reach), strict=True))
    deck = _by_deck_code(deck, known, notes)
    _tell_of_gaps(deck, game, known, lookup, notes, is_whole=is_whole)
    deck = replace(
        deck,
        cards=_as_known(deck.cards, game, known, notes),
        sideboard=_as_known(deck.sideboard, game, known, notes),
        outside=_as_known(deck.outside, game, known, notes),
    )
    return _in_their_places(deck, game, known, notes) if game.name in _APART else deck


def _needs_data(deck: Deck, game: Game, *, is_whole: bool) -> bool:
    """Whether even a count of names could be wrong without card data."""
    if any(source_of(game.name).is_number(card.name) for card in deck.cards):
        return True
    if game.name in ("starwars", "onepiece"):
        return bool(deck.outside)
    if game.name == "pokemon" and any(
        key_of(tag) in (("basic",), ("basics",)) for card in deck.cards for tag in card.all_tags
    ):
        return False
    return game.name in ("pokemon", "hearthstone") and (
        is_whole or any(len(c.name) > _LONGEST_LABEL and not c.is_filler for c in deck.cards)
    )


def _by_deck_code(deck: Deck, known: Known, notes: Notes) -> Deck:
    """The deck with its Hearthstone code applied: as printings, or as the cards if not English."""
    if not deck.coded:
        return deck
    ids = {key_of(found.name): card.name for card in deck.coded if (found := known[card.name])}
    unknown = [card for card in deck.cards if not known[card.name]]
    if (
        all(known[card.name] for card in deck.coded)
        and total(deck.coded) == total(deck.cards)
        and 2 * len(unknown) > len(deck.cards)
    ):
        notes.assume("The list's names are not English, so its deck code gives the cards.")
        return replace(deck, cards=deck.coded, coded=())
    cards = [
        replace(card, printings=((ids.get(key_of(card.name), card.name), card.copies),))
        for card in deck.cards
    ]
    return replace(deck, cards=tuple(cards), coded=())


def _as_known(cards: Iterable[Card], game: Game, known: Known, notes: Notes) -> tuple[Card, ...]:
    """One `Card` for each real card. Those that share a name, but differ, stay apart."""
    source = source_of(game.name)
    same: dict[object, list[Card]] = {}
    for card in cards:
        for line, copies in card.lines:
            one = replace(card, copies=copies, printings=((line, copies),))
            if found := known[line]:
                is_bare = source.is_number(card.name) or split_printing(card.name)[1]
                name = found.name if is_bare else card.name
                aliases = (*card.aliases, card.name, found.name, *found.aliases)
                is_basic = "basic" in found.facts.tags and game.name == "pokemon"
                tags = dict.fromkeys((*card.tags, *["basic"] * is_basic))
                one = replace(one, name=name, aliases=aliases, tags=tuple(tags))
                one = _without_short_numbers(one)
            identity = (found.name, _as_played(found.facts)) if found else source.key(card.name)
            same.setdefault(identity, []).append(one)
    by_name: dict[object, list[Card]] = {}
    for card in map(added_up, same.values()):
        by_name.setdefault(key_of(card.name), []).append(card)
    return merged(card for group in by_name.values() for card in _told_apart(group, notes))


def _as_played(facts: Facts) -> object:
    """What tells printings apart in play. A Pokémon's attacks and retreat cost are left out."""
    numbers = tuple(each for each in facts.numbers if each[0] != "retreat")
    return facts.types, facts.mana_value, numbers, key_of(facts.printed[0].text)


def _without_short_numbers(card: Card) -> Card:
    """The card without aliases of one or two digits, which a query would take for counts."""
    aliases = [each for each in card.aliases if not (each.isdigit() and len(each) < 3)]
    return replace(card, aliases=tuple(dict.fromkeys(aliases)))


def _told_apart(namesakes: Sequence[Card], notes: Notes) -> Sequence[Card]:
    if len(namesakes) == 1:
        return namesakes
    name = namesakes[0].name
    marks = [split_printing(card.line)[1] or card.line for card in namesakes]
    cards = [
        card if mark == card.name else replace(card, name=f"{name} ({mark})")
        for card, mark in zip(namesakes, marks, strict=True)
    ]
    # A line with no printing needs a mark too, or the name would find it alone.
    cards = [replace(c, name=f"{name} (newest)") if c.name == name else c for c in cards]
    notes.assume(
        f"{listed([card.name for card in cards])} are different cards; {name} finds them all."
    )
    return [replace(card, aliases=(*card.aliases, name)) for card in cards]


def _in_their_places(deck: Deck, game: Game, known: Known, notes: Notes) -> Deck:
    def is_apart(card: Card) -> bool | None:
        found = known[card.line]
        return found and not _APART[game.name].isdisjoint(found.facts.types)

    if strays := [card.name for card in deck.outside if is_apart(card) is False]:
        notes.assume(f"Listed, but no part of the deck: {listed(strays)}.")
    if misplaced := [card for card in deck.cards if is_apart(card)]:
        notes.warn(
            f"Listed in the deck, but {game.outside_is}, and so left out of it: "
            f"{listed([card.name for card in misplaced])}."
        )
    outside = [card for card in deck.outside if is_apart(card) is not False]
    cards = tuple(card for card in deck.cards if not is_apart(card))
    return replace(deck, cards=cards, outside=merged([*outside, *misplaced]))


def _tell_of_gaps(
    deck: Deck, game: Game, known: Known, lookup: Lookup, notes: Notes, *, is_whole: bool
) -> None:
    source = source_of(game.name)
    lines = [line for card in deck.cards for line, _ in card.lines]
    if guesses := [line for line in lines if (found := known[line]) and found.is_guess]:
        _tell_of_guesses(guesses, known, notes)
    every_name_matters = is_whole and game.name == "hearthstone"
    unknown = [
        line for line in lines if not known[line] and (every_name_matters or source.is_number(line))
    ]
    way_out = Message("You can {}", game.how_to_get_cards)
    if unknown:
        loss = _WITHOUT_DATA.get(game.name)
        notes.warn(
            Message(
                "There is no card data for {} of the deck: {}.{} They are counted as they are "
                "written{}. {}, or name cards together{}.",
                counted(len(unknown), "card"),
                listed(unknown),
                lookup.explain(unknown),
                f", so {loss}" if loss else "",
                way_out,
                CommandOnly(', as in {group} "starter=[{}]"', unknown[0]),
            )
        )
    if game.name == "yugioh":
        _warn_of_artworks(lines, known, notes)
    if game.name == "starwars" and (apart := [c.name for c in deck.outside if not known[c.line]]):
        notes.warn(
            Message(
                "There is no card data for {}, so the hand is the usual one, though a few bases "
                "change it. {}, or give {hand_size}.",
                listed(apart),
                way_out,
            )
        )


def _tell_of_guesses(lines: Sequence[str], known: Known, notes: Notes) -> None:
    by_name, by_number = [], []
    for line in lines:
        found = known[line]
        if found and key_of(found.name) != key_of(split_printing(line)[0]):
            by_number.append(f"{line} as {found.name}")
        else:
            by_name.append(line)
    if by_name:
        notes.assume(
            "With no known set and number, a Pokémon is taken as its newest printing: "
            f"{listed(by_name)}."
        )
    if by_number:
        notes.warn(f"These are read by set and number, not by name: {listed(by_number)}.")


def _warn_of_artworks(lines: Sequence[str], known: Known, notes: Notes) -> None:
    passcodes = sorted((int(line), line) for line in lines if line.isascii() and line.isdigit())
    for (first, one), (second, other) in pairwise(passcodes):
        if second - first <= _NEAR_PASSCODES and not (known[one] and known[other]):
            notes.warn(
                f"{one} and {other} may be artworks of one card. If so, write [{one}, {other}]."
            )
