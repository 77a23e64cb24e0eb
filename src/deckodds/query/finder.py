"""Settles which cards a query's words stand for, and says what it took them to mean."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from deckodds.model.card_data import CardData, Reach
from deckodds.model.deck import Card, Deck, Facts
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import GAMES
from deckodds.model.goal import Cards
from deckodds.model.messages import CommandOnly, Hint, Message, OptionValue
from deckodds.model.names import Key, key_of
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed, quoted
from deckodds.query.deck_names import DeckNames
from deckodds.query.properties import Properties
from deckodds.query.selection import Selection, union

_MOST_SLIPS = 6


class Unknown(Enum):
    """How to treat a name that has no card data, when a query needs that data."""

    REFUSED = auto()
    LABEL = auto()
    """The name counts as a blank, but is refused if it looks like a misspelt card."""
    BLANK = auto()


class Finder:
    def __init__(self, deck: Deck, data: CardData, notes: Notes, unknown: Unknown) -> None:
        self.deck = deck
        self.notes = notes
        self.names = DeckNames(deck)
        self.is_poker = deck.game == "poker"
        self.is_played = False
        """Whether queries may ask what is cast, and for mana and cards in play."""
        self.properties = Properties(deck, data, notes)
        self._data = data
        self._reach = Reach.BUILT_IN
        self._unknown = unknown
        self._unknown_is_blank = unknown is not Unknown.REFUSED
        self.descriptions: set[str] = set()
        """The sets asked for by a tag or a property, which other cards could join too."""
        self.game = GAMES[deck.game or "magic"]
        if self.game.has_own_cards:
            self.learn(Reach.STORED)

    def learn(self, reach: Reach) -> bool:
        """Add the subtypes and faces that only card data tells. False if that was done before."""
        if reach <= self._reach:
            return False
        self._reach = reach
        facts = self.properties.learn(reach)
        if self.game.has_own_cards:
            self.names.add_printed_tags(facts)
            return True
        self.names.add_other_names(
            [(at, key_of(known.name)) for at, known in enumerate(facts) if known and known.name]
        )
        return True

    def facts(self, reach: Reach) -> Sequence[Facts | None]:
        return self._data.facts(reach)

    def explain(self, names: Sequence[str]) -> str:
        return self._data.explain(names)

    def real_card(self, name: str) -> Facts | None:
        return self._data.real_card(name)

    def check_spelling(self, unknown: Iterable[int]) -> None:
        """Refuse to count a misspelt card as a blank. `unknown` are places with no card data."""
        names = [self.deck.cards[at].name for at in sorted(unknown)]
        if self._unknown is Unknown.LABEL and (meant := self._data.misspelt(names)):
            slips = "".join(
                f"No card is called {quoted(name)}. Did you mean {quoted(real)}? "
                for name, real in list(meant.items())[:_MOST_SLIPS]
            )
            raise CardDataError(
                Message(
                    "{}Correct the spelling. For a blank, choose a name that is unlike any "
                    "card's{}.",
                    slips,
                    CommandOnly(", or {}", OptionValue("allow_unknown")),
                ),
                "copies",
            )

    def tagged(self, key: Key) -> Selection | None:
        """The cards with a tag. For a tag of the card data, missing cards are downloaded first."""
        found = self.names.tagged(key)
        if found and found.doubtful and self.learn(Reach.NETWORK):
            return self.names.tagged(key)
        return found

    def bare(self, key: Key) -> Selection | None:
        """The cards that unmarked words stand for: a card's name, else a tag, else a type."""
        name, tag = self.names.named(key), self.names.tagged(key)
        is_printed = tag and not self.names.has_own_tag(key)
        is_type = len(key) == 1 and self.properties.type_named(key[0])
        if is_printed and (name or is_type or key in self.names.elsewhere):
            tag = None  # the archetype Warrior hides neither a card nor the type
        elif tag:
            tag = self.tagged(key)
        if not name and not tag and key in self.names.elsewhere:
            raise InputError(f"{self.names.elsewhere[key]} Leave it out.")
        name = name or self.names.inflected(key)
        if name and tag and not self.is_poker:
            self._warn_of_tag(" ".join(key), tag.members - name.members)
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
            self.check_spelling(found.doubtful)
            raise InputError(
                f"No card in the deck is called, tagged or known to be {quoted(key[0])}."
                + self._data.explain([]) * bool(found.doubtful)
                + Message(
                    " Say which cards you mean{}.",
                    CommandOnly(
                        ', as in {group} "{}=[A, B]", or name them so, as in {copies} "24 {}"',
                        key[0],
                        key[0],
                    ),
                )
            )
        return found

    def _warn_of_tag(self, word: str, hidden: frozenset[int]) -> None:
        if names := [card.name for card in self._pick(hidden)]:
            self.notes.warn(
                f"{quoted(word)} is a card's name, and leaves out {listed(names)}. "
                f"For the tag, write #{word}."
            )

    def spells(self, word: str) -> Selection:
        """What `cast 4 spells` counts: every card that can be cast.

        A name, a tag or another game's type wins, as for any word. A list's heading does not,
        since "Spells" there stands beside "Creatures".
        """
        if name := self.names.named((word,)) or self.names.named((word.removesuffix("s"),)):
            return name
        facts = self.properties.learn(Reach.NETWORK)
        if self.properties.type_named(word) and (typed := self.bare((word,))):
            return typed
        spells = frozenset(
            at
            for at, each in enumerate(facts)
            if each and ("land" not in each.types or each.is_spell_or_land)
        )
        tags = {key_of(tag) for card in self.deck.cards for tag in card.tags}
        if tags & {("spell",), ("spells",)} and (tagged := self.names.tagged((word,))):
            if others := [card.name for card in self._pick(spells - tagged.members)]:
                self.notes.warn(
                    f"{quoted(word)} is a tag in this deck, and leaves out {listed(others)}. To "
                    "count every spell, give the tag another name."
                )
            return tagged
        if not spells:
            self.check_spelling(at for at, each in enumerate(facts) if not each)
            raise InputError(
                Message(
                    "No card in the deck is known to be a spell.{} Name real cards{}.",
                    self._data.explain([]),
                    CommandOnly(", or describe them with {custom}"),
                )
            )
        return Selection(spells)

    def lands(self) -> Cards:
        """Every card that is named, tagged or known as a land."""
        marked = [
            self.names.named(("land",)),
            self.names.named(("lands",)),
            self.names.tagged(("land",)),
        ]
        if any(marked):
            reach = Reach.STORED if self._unknown_is_blank else Reach.NETWORK
            facts = self._data.facts(reach)
            known = frozenset(at for at, each in enumerate(facts) if each and "land" in each.types)
            said = union(list(filter(None, marked))).members
            self.check_spelling(at for at, each in enumerate(facts) if not (each or at in said))
            if None in facts and not self._unknown_is_blank:
                self.notes.assume("A card with no card data is a land only if the list says so.")
            marked.append(Selection(known, is_name=len(known) < 2))
        else:
            marked.append(self.properties.of_type("land"))
        return self.settle(union(list(filter(None, marked))), "land", "query")

    def settle(self, selection: Selection, text: str, field: str) -> Cards:
        """The selection as a plain set, once its doubtful cards are dealt with."""
        if selection.doubtful:
            self._report_doubts(selection.doubtful, text, field)
        # In a game that is played they fetch, and the land that they find counts.
        if not self.is_played and (cards := self._pick(selection.fetch_lands)):
            self.notes.warn(
                f"{quoted(text)} leaves out the fetch lands that can find the colour: "
                f"{listed([card.name for card in cards], most=12)}. "
                'To count them, write "source:" in place of "produces:".'
            )
        if not selection.is_name:
            self.descriptions.add(text)
        if not selection.is_name and not self.is_poker and (cards := self._pick(selection.members)):
            number = counted(sum(card.copies for card in cards), "card")
            names = listed([card.name for card in cards])
            self.notes.assume(
                Message("{} is {}: {}.", Hint("cards", (quoted(text),)), number, names)
            )
        return Cards(selection.members, text)

    def _report_doubts(self, places: frozenset[int], text: str, field: str) -> None:
        facts = self._data.facts(Reach.NETWORK)
        unknown = [self.deck.cards[place].name for place in sorted(places) if not facts[place]]
        if unknown and not self._unknown_is_blank:
            mend = Message("Correct any misspelt name; {};", self.game.how_to_get_cards)
            first = mend if self.game.has_turns else "Instead,"
            raise CardDataError(
                Message(
                    "{} needs card data, and there is none for {}.{} {} say which you mean with "
                    "{group};{} or {} to count them as blanks.",
                    quoted(text),
                    listed(unknown, most=20),
                    self._data.explain(unknown),
                    first,
                    CommandOnly(" describe them with {custom};"),
                    OptionValue("allow_unknown"),
                ),
                field,
            )
        if unknown:
            self.check_spelling(place for place in places if not facts[place])
            self.notes.warn(
                Message(
                    "With no card data, these are blanks and do not count for {}: {}.{}",
                    quoted(text),
                    listed(unknown),
                    self._data.explain(unknown),
                )
            )
        if unsettled := [card.name for card in self._pick(at for at in places if facts[at])]:
            self.notes.warn(
                f"These do not count for {quoted(text)}, since their colours cannot be told from "
                f"the card alone: {listed(unsettled)}. Add any that should, as in [source:G, A]."
            )

    def _pick(self, places: Iterable[int]) -> list[Card]:
        return [card for place in sorted(places) if (card := self.deck.cards[place]).copies]
