"""`type:`, `mv`, `level`, `produces:` and `source:`: cards picked by what is printed on them."""

import operator
from collections.abc import Callable, Sequence

from deckodds.model.card_data import CardData, Fetches, Reach
from deckodds.model.deck import CARD_TYPES, Deck, Facts, total
from deckodds.model.errors import InputError
from deckodds.model.games import GAMES
from deckodds.model.messages import Message
from deckodds.model.names import forms_of, key_of, stem_of
from deckodds.model.notes import Notes
from deckodds.model.words import listed
from deckodds.query.selection import Selection, intersection, union

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
    ":": operator.eq,
}
_COSTLESS = ("yugioh", "pokemon")
_SUPERTYPES = frozenset({"basic", "legendary", "snow"})
_TYPE_STEMS = frozenset(map(stem_of, CARD_TYPES))


class Properties:
    def __init__(self, deck: Deck, data: CardData, notes: Notes) -> None:
        self._cards = deck.cards
        self._unnamed = deck.unnamed + total(card for card in deck.cards if card.is_filler)
        self._data = data
        self._notes = notes
        self._game = GAMES[deck.game or "magic"]
        self.type_words = CARD_TYPES
        """The known types. Subtypes are added once card data has been loaded."""
        self._stems = _TYPE_STEMS
        self._targets: dict[tuple[int, str], frozenset[int]] = {}
        """For each fetch and colour that `source:` asked about, the lands that would serve."""

    def learn(self, reach: Reach) -> Sequence[Facts | None]:
        facts = self._data.facts(reach)
        self.type_words = self.type_words.union(*[known.types for known in facts if known])
        self._stems = frozenset(map(stem_of, self.type_words))
        return facts

    def warn_of_others(self, word: str, found: Selection) -> None:
        """Warn if a tag or name such as `land` picks other cards than the printed type would."""
        wanted = self.type_named(word)
        if wanted not in CARD_TYPES:
            return
        facts = self._data.facts(Reach.BUILT_IN if found.is_name else Reach.STORED)
        is_of_type = {
            place: wanted in known.types
            for place, known in enumerate(facts)
            if known and self._cards[place].copies
        }
        for verdict, verb in ((True, "leaves out"), (False, "takes in")):
            odd = [
                self._cards[place].name
                for place, is_so in is_of_type.items()
                if is_so == verdict and is_so != (place in found.members)
            ]
            if odd:
                self._notes.warn(
                    f'"{word}" is a {"name" if found.is_name else "tag"} in this deck, and {verb} '
                    f"{listed(odd)}. To count by the printed type, write type:{wanted}."
                )

    def type_named(self, word: str) -> str | None:
        """The type that `word` is the singular or the plural of."""
        if word in self.type_words:
            return word
        if stem_of(word) not in self._stems:
            return None
        return next((form for (form,) in forms_of((word,)) if form in self.type_words), None)

    def of_type(self, word: str) -> Selection | None:
        """The cards of a type, or for `nonland` and its like the others. None if it is no type."""
        if found := self._having_type(word):
            return found
        opposite = word.removeprefix("non-" if word.startswith("non-") else "non")
        others = self._having_type(opposite)
        if not others:
            return None
        if self._unnamed:
            rest = f"type:{opposite}" if "-" in opposite else opposite
            raise InputError(
                f"The {self._unnamed} unnamed cards belong to no set, so type:{word} would "
                f'miss them. Name them too, or put a limit on the rest: "at most 4 {rest}".'
            )
        everything = frozenset(range(len(self._cards)))
        return Selection(everything - others.members - others.doubtful, others.doubtful)

    def _having_type(self, word: str) -> Selection | None:
        if "-" in word:  # a type line's Power-Plant is kept as two words
            parts = [self._having_type(part) for part in dict.fromkeys(word.split("-"))]
            return intersection(list(filter(None, parts))) if all(parts) else None
        known = self.learn(Reach.NETWORK)
        wanted = self.type_named(word) or (word if word in _SUPERTYPES else None)
        if wanted is None:
            return None
        found = self._pick(lambda facts: wanted in facts.types)
        if both := [facts.name for facts in known if facts and facts.is_spell_or_land]:
            self._notes.assume(
                "A spell with a land on its back counts both as a land and as that spell's type: "
                f"{listed(both)}."
            )
        return self._by_headings(wanted, found) if found.doubtful else found

    def _by_headings(self, wanted: str, found: Selection) -> Selection:
        """Settle the doubtful cards by the list's headings, if one of them is this type."""
        headed = {place for place in found.doubtful if self._cards[place].headings}
        under = {
            place
            for place, card in enumerate(self._cards)
            for heading in card.headings
            if (wanted,) in forms_of(key_of(heading))
        }
        if not under:
            return found
        self._notes.assume(
            f"For cards with no card data, the list's headings decide which have the type {wanted}."
        )
        return Selection(found.members | under & headed, found.doubtful - headed)

    def advice(self) -> str:
        """Advice, with a leading space, to end the error about a type that no card has."""
        if not self._game.has_own_cards:
            return " Try type:creature."
        if types := sorted(self.type_words - CARD_TYPES):
            return f" Its types are {listed(types, most=30)}."
        return Message(
            "{} To learn the types, {}.", self._data.explain([]), self._game.how_to_get_cards
        )

    def of_figure(self, figure: str, comparison: str, value: int) -> Selection:
        """The cards whose figure passes the comparison. A card without that figure is left out."""
        known = [facts for facts in self._data.facts(Reach.NETWORK) if facts]
        if figure in ("mv", "cost"):
            if self._game.name not in _COSTLESS or any(facts.mana_value for facts in known):
                return self._of_mana_value(comparison, value)
            if self._game.name != "yugioh":
                raise InputError(f"{self._game.title}'s cards have no cost. Try hp<=70.")
            self._notes.assume(f"Yu-Gi-Oh's cards have no cost, so {figure} is a monster's level.")
            figure = "level"
        figures = sorted({name for facts in known for name, _ in facts.numbers})
        if figure not in figures and (known or not self._game.has_own_cards):
            figures += ["mv"] * (self._game.name not in _COSTLESS)
            raise InputError(
                f"No card in the deck is known to have a number for {figure}."
                + f" Try {listed(figures, 'or')}." * bool(figures)
            )
        holds = COMPARISONS[comparison]
        return self._pick(
            lambda facts: any(name == figure and holds(own, value) for name, own in facts.numbers)
        )

    def _of_mana_value(self, comparison: str, value: int) -> Selection:
        holds = COMPARISONS[comparison]
        if holds(0, value) and not self._game.has_own_cards:
            self._notes.assume(
                f"A land's mana value is 0, so mv{comparison}{value} takes in lands unless it is "
                "joined with a type, as in [type:nonland mv<=2]."
            )
        return self._pick(lambda facts: holds(facts.mana_value, value))

    def producing(self, colours: str) -> Selection:
        """The permanents that can make each of these colours."""
        makers = intersection(list(map(self._making, colours)))
        fetches = self._data.fetches(lands_only=True)
        sources = intersection([self._making_or_fetching(each, fetches) for each in colours])
        return makers._replace(fetch_lands=sources.members - makers.members)

    def sources_of(self, colours: str) -> Selection:
        """The cards that can make each of these colours, or find a land of the deck that does."""
        fetches = self._data.fetches(lands_only=False)
        found = intersection([self._making_or_fetching(each, fetches) for each in colours])
        fetching: set[int] = set()
        for colour in colours:
            makers = self._making(colour).members
            fetching |= found.members - makers
            for place in fetches.keys() - makers:
                self._targets[place, colour] = makers & (fetches[place] or frozenset())
        if names := [self._cards[at].name for at in sorted(fetching) if self._cards[at].copies]:
            self._notes.assume(
                f"For source:{colours}, a card that fetches a land counts whatever that costs, and "
                f"as if one were always left to find: {listed(names)}."
            )
        return found

    def warn_of_changed_sources(self, copies: Sequence[int]) -> None:
        """Warn if changing the deck to `copies` would change what `source:` should count."""
        now = [card.copies for card in self._cards]
        for (place, colour), lands in self._targets.items():
            before, after = (any(counts[land] for land in lands) for counts in (now, copies))
            if before != after and copies[place]:
                name = self._cards[place].name
                self._notes.warn(
                    f"{name} still counts for source:{colour}, though no such land is left to find."
                    if before
                    else f"{name} does not count for source:{colour}, though it could find the "
                    f"new land. Add it, as in [source:{colour}, {name}]."
                )

    def _making(self, colour: str) -> Selection:
        def makes_it(facts: Facts) -> bool | None:
            return colour in facts.produces or (None if facts.may_produce_more else False)

        return self._pick(makes_it)

    def _making_or_fetching(self, colour: str, fetches: Fetches) -> Selection:
        makers = self._making(colour)
        sure, possible = (
            {place for place in places if self._cards[place].copies}
            for places in (makers.members, makers.members | makers.doubtful)
        )
        finding = frozenset(at for at, lands in fetches.items() if lands and lands & sure)
        doubtful = [
            at for at, lands in fetches.items() if possible & (possible if lands is None else lands)
        ]
        return union([makers, Selection(finding, frozenset(doubtful))])

    def _pick(self, test: Callable[[Facts], bool | None]) -> Selection:
        verdicts = [
            test(facts) if facts else False if card.is_filler else None
            for card, facts in zip(self._cards, self._data.facts(Reach.NETWORK), strict=True)
        ]
        return Selection(
            frozenset(place for place, verdict in enumerate(verdicts) if verdict),
            frozenset(place for place, verdict in enumerate(verdicts) if verdict is None),
        )
