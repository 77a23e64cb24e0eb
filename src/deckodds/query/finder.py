"""Finds the cards of a deck that a name, a tag or a type stands for."""

from collections.abc import Iterable
from functools import cached_property

from deckodds.model.card_data import CardData, Reach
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
from deckodds.query.selection import Selection, union


class Finder:
    def __init__(self, deck: Deck, data: CardData, notes: Notes, *, unknown_is_blank: bool) -> None:
        self.deck = deck
        self.notes = notes
        self.is_poker = deck.game == "poker"
        self.properties = Properties(deck, data, notes)
        self._data = data
        self._reach = Reach.BUILT_IN
        self._unknown_is_blank = unknown_is_blank
        self._names: dict[Key, list[int]] = {}
        self._tags: dict[Key, set[int]] = {}
        for place, card in enumerate(deck.cards):
            self._names[key_of(card.name)] = [place]
            for tag in card.all_tags:
                self._tags.setdefault(tag_key(key_of(tag)), set()).add(place)
            if self.is_poker and card.name[0].isalpha():
                self._tags.setdefault(key_of(card.name[0]), set()).add(place)  # K for any king
        self.longest = max(
            [1, *(2 * len(tag) - 1 for tag in self._tags), *map(len, self._elsewhere)]
        )
        """No name has more words and marks than this."""
        self._add_other_names([(place, key) for key, (place,) in self._names.items()])

    def _add_other_names(self, cards: Iterable[tuple[int, Key]]) -> None:
        """Faces and other spellings, which never take the place of a card's own name."""
        others: dict[Key, list[int]] = {}
        for place, key in cards:
            forms = [key, *faces_of(key)]
            forms += [form[2:] for form in forms if form[:2] == ("a", "-")]  # Arena's rebalanced
            if self.is_poker and key[0][0] == "t":
                forms.append(("10" + key[0][1:],))
            for form in set(forms):
                others.setdefault(form, []).append(place)
        self._names = others | self._names
        self.longest = max([self.longest, *map(len, others)])

    def learn(self, reach: Reach) -> bool:
        """Add the subtypes and faces that only card data tells. False if that was done before."""
        if reach <= self._reach:
            return False
        self._reach = reach
        facts = enumerate(self.properties.learn(reach))
        self._add_other_names(
            [(at, key_of(known.name)) for at, known in facts if known and known.name]
        )
        return True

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
        places = [place for form in (key, *inflections(key)) for place in self._tags.get(form, ())]
        return Selection(frozenset(places)) if places else None

    def bare(self, key: Key) -> Selection | None:
        """A card's name, else a tag, else a type."""
        name, tag = self.named(key), self.tagged(key)
        if not name and not tag and key in self._elsewhere:
            raise InputError(self._elsewhere[key])
        if not name and tag_key(key) not in self._tags:
            name = next(filter(None, map(self.named, inflections(key))), None)
        if (
            name
            and tag
            and not self.is_poker
            and (others := self._pick(tag.members - name.members))
        ):
            self.notes.warn(
                f"{quoted(' '.join(key))} is a card's name, and leaves out "
                f"{listed([card.name for card in others])}. For the tag, write #{' '.join(key)}."
            )
        found = name or tag
        if len(key) != 1 or not self.properties.type_named(key[0]):
            return found
        # A tag that only --compare brings in must not hide the type from the deck as it is.
        if found and (name or self._pick(found.members)):
            self.properties.warn_of_others(key[0], found)
            return found
        typed = self.properties.of_type(key[0]) or Selection(frozenset())
        found = union([typed, tag]) if tag else typed
        if not found.members and (self._unknown_is_blank or not found.doubtful):
            raise InputError(
                f"No card in the deck is called, tagged or known to be {quoted(key[0])}."
                + self._data.explain([], Reach.STORED) * bool(found.doubtful)
                + f' Say which cards you mean, as in --group "{key[0]}=[A, B]", '
                f'or name them so, as in --copies "24 {key[0]}".'
            )
        return found

    def lands(self) -> Cards:
        """Every card that is named, tagged or known as a land."""
        marked = [self.named(("land",)), self.named(("lands",)), self.tagged(("land",))]
        if any(marked):
            reach = Reach.STORED if self._unknown_is_blank else Reach.NETWORK
            facts = enumerate(self._data.facts(reach))
            known = frozenset(place for place, each in facts if each and "land" in each.types)
            marked.append(Selection(known, is_name=len(known) < 2))
        else:
            marked.append(self.properties.of_type("land"))
        return self.settle(union(list(filter(None, marked))), "land", "query")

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
        if selection.doubtful:
            self._report_doubts(selection.doubtful, text, field)
        if not selection.is_name and not self.is_poker and (cards := self._pick(selection.members)):
            number = counted(sum(card.copies for card in cards), "card")
            names = listed([card.name for card in cards])
            self.notes.assume(f"{quoted(text)} is {number}: {names}.")
        return Cards(selection.members, text)

    def _report_doubts(self, places: frozenset[int], text: str, field: str) -> None:
        facts = self._data.facts(Reach.NETWORK)
        unknown = [self.deck.cards[place].name for place in sorted(places) if not facts[place]]
        if unknown and not self._unknown_is_blank:
            raise CardDataError(
                f"{quoted(text)} needs card data, and there is none for {listed(unknown, most=20)}."
                f"{self._data.explain(unknown, Reach.NETWORK)} Correct any misspelt name; get "
                "Magic's cards with `deckodds cards sync` or `deckodds cards import FILE`; say "
                "which you mean with --group; describe them with --custom; or add --allow-unknown "
                "to count them as blanks.",
                field,
            )
        if unknown:
            self.notes.warn(
                f"With no card data, these are blanks and do not count for {quoted(text)}: "
                f"{listed(unknown)}.{self._data.explain(unknown, Reach.STORED)}"
            )
        if unsettled := [card.name for card in self._pick(at for at in places if facts[at])]:
            self.notes.warn(
                f"These do not count for {quoted(text)}, since their colours cannot be told from "
                f"the card alone: {listed(unsettled)}. Add any that should, as in [produces:G, A]."
            )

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
            or (f" The deck has {listed(list(map(quoted, names)))}." if names else "")
        )
