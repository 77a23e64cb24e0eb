"""Turns the grammar's moves and other costs into the model's."""

from dataclasses import replace
from typing import NamedTuple

from lark import Token, v_args

from deckodds.cards.notation import vocabulary
from deckodds.cards.notation.phrase_builder import PhraseBuilder, Words, cards, meaning
from deckodds.model import effects as fx
from deckodds.model.effects import Move, Zone
from deckodds.model.errors import InputError
from deckodds.model.filters import Amount, Each
from deckodds.model.mana import ManaCost

Quantity = tuple[Amount | None, bool]
"""The amount, and whether fewer will do."""
Value = tuple[Each, bool]
"""A mana value, and whether it is exact."""

_ORIGINS = (Zone.HAND, Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.COMMAND, Zone.WITH_THIS)
_ONE_EVOLVES = "One card evolves at a time: `search 1 to evolve`, or `move 1 from hand to evolve`."


class Origin(NamedTuple):
    zone: Zone
    topmost: bool = False


class Destination(NamedTuple):
    zone: Zone
    declined: Zone | None = None
    then_exiled: bool = False


class Reach(NamedTuple):
    total_value: int | None
    sharing: fx.Sharing | None
    or_graveyard: bool


def _sent(picked: Move, origin: Zone, to: Destination) -> Move:
    if picked.or_graveyard and origin not in (Zone.HAND, Zone.LIBRARY):
        raise InputError("`including graveyard` is for a search, or a move `from hand`.")
    if picked.tapped and origin is not Zone.BATTLEFIELD:
        raise InputError("Only a permanent can be tapped. Drop `that is tapped`.")
    if picked.untapped and origin is not Zone.BATTLEFIELD:
        raise InputError("Only a permanent can be untapped. Drop `that is untapped`.")
    is_one = picked.amount == 1 and origin in (Zone.HAND, Zone.LIBRARY)
    if to.zone in vocabulary.EVOLVING and not is_one:
        raise InputError(_ONE_EVOLVES)
    return replace(
        picked, origin=origin, to=to.zone, declined=to.declined, then_exiled=to.then_exiled
    )


@v_args(inline=True)
class MoveBuilder(PhraseBuilder):
    """What is picked is a move whose zones the verb then fills in."""

    costs = PhraseBuilder.all_of
    names = kinship = at_random = untapped = bound = PhraseBuilder.only
    shared = or_graveyard = then_exiled = stock = PhraseBuilder.only

    def picked(
        self,
        quantity: Quantity,
        other: str | None,
        words: Words | None,
        untapped: str | None,
        value: Value | None,
        names: str | None,
        kinship: str | None,
        reach: Reach,
        at_random: str | None,
    ) -> Move:
        amount, optional = quantity
        move = Move(Zone.HAND, Zone.HAND, amount, cards(words), optional, bool(at_random))
        move = replace(move, other=bool(other), **reach._asdict())
        move = replace(
            move, untapped=untapped == "that is untapped", tapped=untapped == "that is tapped"
        )
        if kinship:
            move = replace(move, kinship=meaning(kinship, vocabulary.KINSHIPS))
        if value:
            move = replace(move, value=value[0], exact_value=value[1])
        return replace(move, names=meaning(names, vocabulary.NAMES)) if names else move

    def reach(self, total: Token | None, sharing: fx.Sharing | None, buried: str | None) -> Reach:
        return Reach(int(total) if total else None, sharing, bool(buried))

    def sharing(self, shared: str, words: Words) -> fx.Sharing:
        return fx.Sharing(meaning(shared, vocabulary.SHARED), cards(words))

    def value(self, bound: str, each: Each) -> Value:
        return each, meaning(bound, vocabulary.BOUNDS)

    def just(self, amount: Amount) -> Quantity:
        return amount, False

    def up_to(self, amount: Amount) -> Quantity:
        return amount, True

    def every(self) -> Quantity:
        return None, False

    def any_number(self) -> Quantity:
        return None, True

    def zone(self, phrase: str) -> Zone:
        return meaning(phrase, vocabulary.ZONES)

    def pronoun(self, word: str) -> Zone:
        return meaning(word, vocabulary.PRONOUNS)

    def origin(self, zone: Zone) -> Origin:
        return Origin(zone)

    def from_hand(self) -> Origin:
        return Origin(Zone.HAND)

    def from_top_of_graveyard(self) -> Origin:
        return Origin(Zone.GRAVEYARD, topmost=True)

    def destination(self, zone: Zone, declined: Zone | None, exiled: str | None) -> Destination:
        if exiled and zone is not Zone.CAST:
            raise InputError("`then exiled` is for a card that goes `to cast for free`.")
        if declined and (zone is not Zone.CAST or declined is Zone.CAST):
            raise InputError(
                "`or else` is for a card that is not cast: `to cast for free or else to hand`."
            )
        return Destination(zone, declined, bool(exiled))

    def move(self, picked: Move, origin: Origin, to: Destination) -> Move:
        if origin.zone not in _ORIGINS:
            raise InputError(
                "Cards are moved from `hand`, `battlefield`, `graveyard`, `command zone` or `exile "
                "with this`. For the library use `search`, or `look` and `take`."
            )
        if origin.zone is to.zone:
            raise InputError("That moves cards to where they are. Name another place.")
        return replace(_sent(picked, origin.zone, to), topmost=origin.topmost)

    def search(self, picked: Move, to: Destination | None) -> Move:
        return replace(_sent(picked, Zone.LIBRARY, to or Destination(Zone.HAND)), optional=False)

    def take(self, picked: Move, to: Destination | None) -> Move:
        return _sent(picked, Zone.LOOKED_AT, to or Destination(Zone.HAND))

    def discard(self, picked: Move) -> Move:
        return _sent(picked, Zone.HAND, Destination(Zone.GRAVEYARD))

    def sacrifice(self, picked: Move) -> Move:
        return _sent(picked, Zone.BATTLEFIELD, Destination(Zone.GRAVEYARD))

    def exile(self, picked: Move, origin: Origin) -> Move:
        return self.move(picked, origin, Destination(Zone.EXILE))

    def give_flashback(self, picked: Move) -> Move:
        return _sent(picked, Zone.GRAVEYARD, Destination(Zone.FLASHBACK))

    def move_it(self, it: Zone, to: Destination) -> Move:
        if to.zone in vocabulary.EVOLVING:
            raise InputError(_ONE_EVOLVES)
        return Move(it, to.zone, declined=to.declined, then_exiled=to.then_exiled)

    def sacrifice_it(self, it: Zone | None) -> Move:
        return Move(it or Zone.THIS, Zone.GRAVEYARD)

    def exile_it(self, it: Zone) -> Move:
        return Move(it, Zone.EXILE)

    def counters(self, sign: str, amount: Amount) -> fx.Counters:
        by = -1 if sign == "-" else 1
        if isinstance(amount, int):
            return fx.Counters(by * amount)
        if amount.times <= 0:
            raise InputError("Counters take an amount that grows, as in `+(2 times X) counters`.")
        return fx.Counters(replace(amount, plus=by * amount.plus, times=by * amount.times))

    def player_counters(self, sign: str, amount: Amount, stock: str) -> fx.PlayerCounters:
        number = self.counters(sign, amount).number
        return fx.PlayerCounters(meaning(stock, vocabulary.STOCKS), number)

    def untap(self, amount: Amount, words: Words) -> fx.Untap:
        return fx.Untap(amount, cards(words))

    def mana_cost(self, symbols: Token) -> ManaCost:
        return ManaCost.read(str(symbols))

    def tap(self) -> fx.Tap:
        return fx.Tap()

    def tap_others(self, number: Token, words: Words) -> fx.Tap:
        return fx.Tap(cards(words), int(number))

    def life(self, amount: Amount) -> fx.Life:
        return fx.Life(amount)
