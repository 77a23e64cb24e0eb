"""Finds the cards of a deck that a name, a tag or a type stands for."""

from collections.abc import Iterable
from functools import cached_property

from deckodds.model.deck import Card, Deck
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.goal import Cards
from deckodds.model.names import (
    Key,
    did_you_mean,
    faces_of,
    inflections,
    key_of,
    near_names,
    tag_key,
)
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted, shortened
from deckodds.query.properties import Properties
from deckodds.query.selection import Selection


class Finder:
    def __init__(self, deck: Deck, notes: Notes, *, unknown_is_blank: bool) -> None:
        self.deck = deck
        self.notes = notes
        self.is_poker = deck.game == "poker"
        self.properties = Properties(deck.cards, notes)
        self._unknown_is_blank = unknown_is_blank
        self._names: dict[Key, list[int]] = {}
        self._tags: dict[Key, set[int]] = {}
        faces: dict[Key, list[int]] = {}
        for place, card in enumerate(deck.cards):
            key = key_of(card.name)
            self._names[key] = [place]
            for face in set(faces_of(key)):
                faces.setdefault(face, []).append(place)
            for tag in card.all_tags:
                self._tags.setdefault(tag_key(key_of(tag)), set()).add(place)
            if self.is_poker and card.name.startswith("T"):
                faces["10" + card.name[1:],] = [place]
        self._names = faces | self._names
        self.longest = max(
            [1, *map(len, self._names), *(2 * len(tag) - 1 for tag in self._tags)]
            + [len(key) for key in self._elsewhere]
        )
        """No name has more words and marks than this."""

    def named(self, key: Key) -> Selection | None:
        places = self._names.get(key)
        if places is None:
            return None
        if len(places) > 1:
            names = listed([quoted(self.deck.cards[place].name) for place in places])
            raise InputError(f"That is a face of both {names}. Write the whole name.")
        return Selection(frozenset(places), is_name=True)

    def tagged(self, key: Key) -> Selection | None:
        """The cards with this tag, in the singular or the plural."""
        if not self._tags or not key or "-" in (key[0], key[-1]):
            return None
        key = tag_key(key)
        places = self._tags.get(key)
        if places is None:
            places = next(filter(None, map(self._tags.get, inflections(key))), None)
        return Selection(frozenset(places)) if places else None

    def bare(self, key: Key) -> Selection | None:
        """A card's name, else a tag, else a type."""
        found = self.named(key)
        if not found and key in self._elsewhere and not self.tagged(key):
            raise InputError(self._elsewhere[key])
        if not found and tag_key(key) not in self._tags:
            found = next(filter(None, map(self.named, inflections(key))), None)
        found = found or self.tagged(key)
        if not found and len(key) == 1 and self.properties.type_named(key[0]):
            found = self.properties.of_type(key[0])
            if found and not found.members and (self._unknown_is_blank or not found.doubtful):
                raise InputError(
                    f"No card in the deck is called, tagged or known to be {quoted(key[0])}. "
                    f'Say which cards you mean, as in --group "{key[0]}=[A, B]", '
                    f'or name them so, as in --copies "24 {key[0]}".'
                )
        return found

    @cached_property
    def _elsewhere(self) -> dict[Key, str]:
        """Why the cards outside the library cannot be drawn."""
        reasons = {}
        for cards, where in (
            (self.deck.sideboard, "in the sideboard"),
            (self.deck.commanders, "your commander and starts in the command zone"),
        ):
            for card in cards:
                for key in (*faces_of(key_of(card.name)), key_of(card.name)):
                    reasons[key] = f"{card.name} is {where}, so it is never drawn. Leave it out."
        return reasons

    def settle(self, selection: Selection, text: str, field: str) -> Cards:
        """The selection as a plain set, once its doubtful cards are dealt with."""
        doubtful = self._pick(selection.doubtful)
        if doubtful:
            names = listed([card.name for card in doubtful])
            if not self._unknown_is_blank:
                raise CardDataError(
                    f"{quoted(text)} needs card data, and there is none for {names}. Say which "
                    'cards you mean with --group "name=[A, B]" or with headings in the list, '
                    "describe them in a --custom file, or add --allow-unknown to count them as "
                    "blanks.",
                    field,
                )
            self.notes.warn(
                f"With no card data, these are blanks and do not count for {quoted(text)}: {names}."
            )
        if not selection.is_name and not self.is_poker and (cards := self._pick(selection.members)):
            number = counted(sum(card.copies for card in cards), "card")
            names = listed([card.name for card in cards])
            self.notes.assume(f"{quoted(text)} is {number}: {names}.")
        return Cards(selection.members, text)

    def _pick(self, places: Iterable[int]) -> list[Card]:
        return [card for place in sorted(places) if (card := self.deck.cards[place]).copies]

    def nearly(self, typed: str) -> str | None:
        """The message for `typed` if it is within a letter or two of a card's name."""
        names = [card.name for card in self.deck.cards]
        return self.no_such(typed) if near_names(typed, names, parts_too=False) else None

    def no_such(self, typed: str, *, tag: bool = False) -> str:
        """The message for a name or tag that is not in the deck."""
        tags = [f"#{tag}" for card in self.deck.cards for tag in card.all_tags]
        names = [card.name for card in self.deck.cards]
        if tag:
            return f"No card in the deck has the tag {quoted(typed)}." + (
                did_you_mean(shortened(typed), tags)
                or f' Add it with --group "{shortened(typed.lstrip("#"))}=[A, B]".'
            )
        return f"Nothing in the deck is called {quoted(typed)}." + (
            did_you_mean(shortened(typed), names + tags)
            or (f" The deck has {listed(names)}." if names else "")
        )
