"""`type:`, `mv` and `produces:`: cards picked by what is printed on them."""

import operator
from collections.abc import Callable, Sequence
from functools import cached_property

from deckodds.model.deck import CARD_TYPES, Card, Facts
from deckodds.model.names import inflections, key_of
from deckodds.model.notes import Notes
from deckodds.query.selection import Selection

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
_SUPERTYPES = frozenset({"basic", "legendary", "snow"})


class Properties:
    def __init__(self, cards: Sequence[Card], notes: Notes) -> None:
        self._cards = cards
        self._notes = notes

    @cached_property
    def type_words(self) -> frozenset[str]:
        return CARD_TYPES.union(*[card.facts.types for card in self._cards if card.facts])

    def type_named(self, word: str) -> str | None:
        """The type that `word` is the singular or the plural of."""
        forms = [word, *(form for (form,) in inflections((word,)))]
        return next((form for form in forms if form in self.type_words), None)

    def of_type(self, word: str) -> Selection | None:
        """None if `word` is no type. `nonland` and its like are the other cards."""
        wanted = self.type_named(word) or (word if word in _SUPERTYPES else None)
        if wanted is None:
            others = word.startswith("non") and self.of_type(word[3:])
            if not others:
                return None
            everything = frozenset(range(len(self._cards)))
            return Selection(everything - others.members - others.doubtful, others.doubtful)
        found = self._pick(lambda facts: wanted in facts.types)
        return self._by_headings(wanted, found) if found.doubtful else found

    def _by_headings(self, wanted: str, found: Selection) -> Selection:
        """Settle the doubtful cards by the list's headings, if one of them is this type."""
        headed = {place for place in found.doubtful if self._cards[place].headings}
        under = {
            place
            for place, card in enumerate(self._cards)
            for heading in card.headings
            if (wanted,) in (key_of(heading), *inflections(key_of(heading)))
        }
        if not under:
            return found
        self._notes.assume(
            f"The list's headings decide which cards have the type {wanted}; "
            "a card under another heading does not count, whatever is printed on it."
        )
        return Selection(found.members | under & headed, found.doubtful - headed)

    def of_mana_value(self, comparison: str, value: int) -> Selection:
        holds = COMPARISONS[comparison]
        if holds(0, value):
            self._notes.assume(
                f"A land's mana value is 0, so mv{comparison}{value} takes in lands unless it is "
                "joined with a type, as in [type:nonland mv<=2]."
            )
        return self._pick(lambda facts: holds(facts.mana_value, value))

    def producing(self, colours: str) -> Selection:
        """The permanents that can make each of these colours."""
        return self._pick(
            lambda facts: None if facts.produces is None else facts.produces >= set(colours)
        )

    def _pick(self, test: Callable[[Facts], bool | None]) -> Selection:
        verdicts = [test(card.facts) if card.facts else None for card in self._cards]
        return Selection(
            frozenset(place for place, verdict in enumerate(verdicts) if verdict),
            frozenset(place for place, verdict in enumerate(verdicts) if verdict is None),
        )
