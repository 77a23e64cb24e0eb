"""An index of the names and tags in one deck."""

from collections.abc import Iterable, Sequence

from deckodds.model.deck import Deck, Facts
from deckodds.model.errors import InputError
from deckodds.model.games import GAMES
from deckodds.model.messages import Hint, Message
from deckodds.model.names import (
    Key,
    did_you_mean,
    faces_of,
    forms_of,
    inflections,
    key_of,
    near_names,
    suggestion,
    tag_key,
)
from deckodds.model.spellings import other_spellings
from deckodds.model.words import listed, quoted, shortened
from deckodds.query.selection import Selection

_GIVEN_BY_BOTH = (("basic",), ("inkable",), ("uninkable",))
"""Tags whose cards are the user's and the card data's together. For any other, the user's wins."""


class DeckNames:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._names = {key_of(card.name): [place] for place, card in enumerate(deck.cards)}
        self._tags: dict[Key, set[int]] = {}
        self._longest: dict[str, int] = {}
        self._aliases: dict[Key, set[int]] = {}
        self._printed_tags: dict[Key, set[int]] = {}
        self._tag_words: dict[str, None] = {}
        self._unknown = frozenset[int]()
        for place, card in enumerate(deck.cards):
            for key in filter(None, map(key_of, card.aliases)):
                for form in (key, *other_spellings(key)):
                    self._aliases.setdefault(form, set()).add(place)
                    self._note_length(form[0], len(form))
            for tag in card.all_tags:
                self._tags.setdefault(tag_key(key_of(tag)), set()).add(place)
            if deck.game == "poker" and card.name[0].isalpha():
                self._tags.setdefault(key_of(card.name[0]), set()).add(place)  # K for any king
        for key in filter(None, self._tags):
            self._note_length(key[0], 2 * len(key) - 1)  # with a hyphen between any two words
        self.elsewhere: dict[Key, str] = {}
        """For each card outside the library, why it cannot be drawn."""
        for cards, where in (
            (deck.sideboard, "in the sideboard"),
            (deck.commanders, "your commander and starts in the command zone"),
            (deck.outside, GAMES[deck.game or "magic"].outside_is),
        ):
            for card in cards:
                for key in filter(
                    None, (*faces_of(key_of(card.name)), *map(key_of, (card.name, *card.aliases)))
                ):
                    self.elsewhere[key] = f"{card.name} is {where}, so it is never drawn."
                    self._note_length(key[0], len(key))
        # A name of one word has no other form, but for poker's ten.
        self.add_other_names(
            (place, key) for key, (place,) in self._names.items() if key[1:] or deck.game == "poker"
        )

    def add_other_names(self, cards: Iterable[tuple[int, Key]]) -> None:
        """Index the cards' faces and other spellings. These never displace a card's own name."""
        others: dict[Key, list[int]] = {}
        for place, key in cards:
            forms = [key, *faces_of(key), *other_spellings(key)]
            forms += [form[2:] for form in forms if form[:2] == ("a", "-")]  # Arena's rebalanced
            if self._deck.game == "poker" and key[0][0] == "t":
                forms.append(("10" + key[0][1:],))
            for form in filter(None, set(forms)):
                others.setdefault(form, []).append(place)
                self._note_length(form[0], len(form))
        self._names = others | self._names

    def add_printed_tags(self, facts: Sequence[Facts | None]) -> None:
        """Index the card data's tags. A card with no data is doubtful for every one of them."""
        cards = zip(self._deck.cards, facts, strict=True)
        self._unknown = frozenset(
            place for place, (card, known) in enumerate(cards) if not (known or card.is_filler)
        )
        for place, known in enumerate(facts):
            for tag in known.tags if known else ():
                if key := tag_key(key_of(tag)):
                    self._printed_tags.setdefault(key, set()).add(place)
                    self._tag_words[tag] = None
                    self._note_length(key[0], 2 * len(key) - 1)

    def has_own_tag(self, key: Key) -> bool:
        """Whether the tag comes from the list or a group, and not only from card data."""
        return any(form in self._tags for form in forms_of(tag_key(key)))

    def _note_length(self, first: str, length: int) -> None:
        if length > self._longest.get(first, 1):
            self._longest[first] = length

    def longest_from(self, word: str) -> int:
        """The most words and marks in a name or tag that starts with this one."""
        if not self._longest:
            return 1
        return max(self._longest.get(word, 1), self._longest.get(word.partition("_")[0], 1))

    def inflected(self, key: Key) -> Selection | None:
        """The card that `key` is the singular or plural of, unless it is a tag as it stands."""
        if self._tags and tag_key(key) in self._tags:
            return None
        return next(filter(None, map(self.named, inflections(key))), None)

    def named(self, key: Key) -> Selection | None:
        places = self._names.get(key)
        if places is None:
            # A short name, such as One Piece's Nami, stands for every card that has it.
            sharing = self._aliases.get(key)
            return Selection(frozenset(sharing), is_name=len(sharing) == 1) if sharing else None
        if len(places) > 1:
            names = listed([quoted(self._deck.cards[place].name) for place in places])
            raise InputError(f"That is a face of both {names}. Write the whole name.")
        return Selection(frozenset(places), is_name=True)

    def tagged(self, key: Key) -> Selection | None:
        """The cards with this tag, in the singular or the plural."""
        if not (self._tags or self._printed_tags) or not key or "-" in (key[0], key[-1]):
            return None
        forms = forms_of(tag_key(key))
        own, printed = (
            frozenset(place for form in forms for place in tags.get(form, ()))
            for tags in (self._tags, self._printed_tags)
        )
        if not own:
            return Selection(printed, self._unknown) if printed else None
        return Selection(own | printed if set(forms) & {*_GIVEN_BY_BOTH} else own)

    def nearly(self, typed: str) -> str | None:
        """The message for `typed` if it is within a letter or two of a card's name."""
        names = [card.name for card in self._deck.cards]
        return self.no_such(typed) if near_names(typed, names, parts_too=False) else None

    def no_such(self, typed: str, *, tag: bool = False) -> str:
        """The message for a name or tag that is not in the deck."""
        tags = [f"#{tag}" for card in self._deck.cards for tag in card.all_tags]
        tags += [f"#{tag}" for tag in self._tag_words]
        names = [card.name for card in self._deck.cards]
        if tag:
            return f"No card in the deck has the tag {quoted(typed)}." + (
                did_you_mean(shortened(typed), tags)
                or Message(" {}.", Hint("group", (shortened(typed.lstrip("#")),)))
            )
        outside = [
            card.name
            for card in (*self._deck.commanders, *self._deck.sideboard, *self._deck.outside)
        ]
        near = near_names(shortened(typed), names + tags + outside)
        absent = [key_of(name) for name in near if name not in names + tags]
        whereabouts = [self.elsewhere[key] for key in absent if key]
        return f"Nothing in the deck is called {quoted(typed)}." + (
            " ".join([suggestion(near), *whereabouts])
            or (f" The deck has {listed(list(map(quoted, names)))}." if names else "")
        )
