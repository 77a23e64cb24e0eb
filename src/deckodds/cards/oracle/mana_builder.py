"""Builds the grammar's mana."""

from dataclasses import replace
from itertools import combinations_with_replacement

from deckodds.cards.oracle.card_builder import always, expect, plain, with_values
from deckodds.cards.oracle.move_builder import MovesBuilder
from deckodds.cards.oracle.phrases import Clauses, OnlyFor, UnreadError
from deckodds.model.effects import Add, Palette
from deckodds.model.filters import Amount, Condition, Each, Filter, Measure, of_type
from deckodds.model.mana import ManaCost


def _mana(cost: ManaCost) -> tuple[str, ...]:
    """The letters of the mana that is added. Older cards write colourless as a number."""
    symbols = "".join("C" * int(each) if each.isdigit() else each for each in cost.symbols)
    if not symbols or not set(symbols) <= set("WUBRGC"):
        raise UnreadError
    return tuple(symbols)


@with_values
class ManaBuilder(MovesBuilder):
    any_colour = always(Add(("WUBRG",)))
    one_colour = always(Add(("WUBRG",), one_colour=True))
    identity = always(Add((Palette.IDENTITY,)))
    chosen_colour = always(Add((Palette.CHOSEN,)))
    same_type = always(Add((Palette.SAME,)))

    def combination(self, *choices: ManaCost) -> Add:
        return Add(("".join(colour for choice in choices for colour in _mana(choice)),))

    def colours_of(self, cards: Filter) -> Add:
        return Add((Palette.COLOURS_OF,), among=cards)

    def made_by(self, cards: Filter) -> Add:
        return Add((Palette.MADE_BY,), among=cards)

    def colour_made_by(self, cards: Filter) -> Add:
        """Mana of any type that they make, for the kinds that seldom make colourless."""
        if cards not in (of_type("basic", "land"), of_type("gate")):
            raise UnreadError
        return Add((Palette.MADE_BY,), among=cards)

    def each_colour(self, cards: Filter, number: Amount) -> Add:
        return Add((Palette.EACH_COLOUR_OF,), number, among=cards)

    def symbols(self, *choices: ManaCost) -> Add:
        options = [_mana(choice) for choice in choices]
        if len(options) == 1:
            return Add(options[0])
        colours = "".join(dict.fromkeys(colour for option in options for colour in option))
        size = len(options[0])
        if size > 3:
            raise UnreadError
        mixes = set(combinations_with_replacement(sorted(colours), size))
        if {tuple(sorted(option)) for option in options} == mixes:
            return Add((colours,) * size)
        if all(option == option[:1] * size for option in options):
            return Add((colours,), size, one_colour=True)
        raise UnreadError

    def times(self, amount: Amount, mana: ManaCost | Add) -> Add:
        return replace(mana if isinstance(mana, Add) else Add(_mana(mana)), times=amount)

    def mana_equal(self, mana: ManaCost | Add, amount: Amount) -> Add:
        return replace(mana if isinstance(mana, Add) else Add(_mana(mana)), times=amount)

    def mana_per(self, add: Add, count: Each) -> Add:
        if add.one_colour and add.times != 1:
            raise UnreadError
        return replace(add, mana=add.mana * plain(add.times), times=count)

    def add(self, add: Add) -> Add:
        if Palette.SAME in add.mana:
            raise UnreadError
        return add

    def opponents_mana(self, amount: Amount, kind: Filter) -> Clauses:
        expect(kind, "land")
        return Condition(Measure.OPPONENT_LANDS), Add(("WUBRG",), amount)

    def only_for(self, spells: Filter) -> OnlyFor:
        return OnlyFor(spells)

    def only_for_abilities(self, kind: Filter) -> OnlyFor:
        expect(kind, "land")
        return OnlyFor(kind, for_abilities=True)
