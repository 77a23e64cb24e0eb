"""Builds the grammar's moves of cards from one zone to another."""

from dataclasses import replace

from deckodds.cards.oracle.card_builder import NONLAND, always, expect, plain, scaled, with_values
from deckodds.cards.oracle.condition_builder import ConditionsBuilder
from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.phrases import (
    IN_PLAY,
    Aimed,
    Choose,
    Clause,
    Clauses,
    FromTop,
    MayPlay,
    OnThat,
    Pick,
    Put,
    Remark,
    Search,
    Some,
    Those,
    UnreadError,
)
from deckodds.model import effects as fx
from deckodds.model.effects import Move, Step, Zone
from deckodds.model.filters import (
    ANY,
    Amount,
    Condition,
    Each,
    Filter,
    Is,
    Measure,
    Within,
    of_type,
)

_CARD_TYPES = "creature land artifact enchantment instant sorcery planeswalker battle"
_REST_TO_BOTTOM = Move(Zone.LOOKED_AT, Zone.BOTTOM, None)


def cascading(most: Amount, declined: Zone | None = None) -> tuple[Step, ...]:
    """The steps that cast the first nonland card from the top with at most this mana value."""
    value = most if isinstance(most, Each) else None
    cards: Filter = ((NONLAND,),)
    if isinstance(most, int):
        cards = narrowed(cards, Within("mv", 0, most))
    cast = Move(Zone.LOOKED_AT, Zone.CAST, 1, cards, value=value, declined=declined)
    return fx.Look(1, cards, value), cast, _REST_TO_BOTTOM


def _moving(some: Some, origin: Zone, to: Zone) -> Move | Aimed:
    if origin is to or (origin is Zone.BATTLEFIELD and to in IN_PLAY):
        raise UnreadError
    move = some.moved(origin, to)
    if origin is Zone.HAND:
        move = replace(move, other=False)  # a spell has left it by then
    return Aimed(move) if some.is_target else move


def _is_all(some: Some) -> bool:
    """Whether it is every permanent of a kind, whoever controls it."""
    is_every = some.amount is None and not some.optional and not some.is_target
    return is_every and not some.are_cards


@with_values
class MovesBuilder(ConditionsBuilder):
    hand = always(Zone.HAND)
    battlefield = always(Zone.BATTLEFIELD)
    tapped = always(Zone.TAPPED)
    graveyard = always(Zone.GRAVEYARD)
    library = always(Zone.LIBRARY)
    aside = always(Zone.LOOKED_AT)
    command = always(Zone.COMMAND)
    top = always(Zone.TOP)
    bottom = always(Zone.BOTTOM)
    this_turn = always(Zone.PLAYABLE)
    next_turn = always(Zone.PLAYABLE_NEXT_TURN)
    for_good = always(Zone.PLAYABLE_ALWAYS)
    it = always(Those.IT)
    rest = always(Those.REST)
    exiled = always(Those.EXILED)
    nonland = always(((NONLAND,),))

    discard_hand = always(Move(Zone.HAND, Zone.GRAVEYARD, None))
    exile_graveyard = always(Move(Zone.GRAVEYARD, Zone.EXILE, None))
    exile_discarded = always(Move(Zone.GRAVEYARD, Zone.EXILE, topmost=True))
    sacrifice_this = always(Move(Zone.THIS, Zone.GRAVEYARD))
    sacrifice_it = always(OnThat(Move(Zone.THAT, Zone.GRAVEYARD)))
    exile_this = always(Move(Zone.THIS, Zone.EXILE))
    remove_all_tally = always(fx.Counters(Each(Measure.COUNTERS, times=-1)))

    def discard(self, some: Some) -> Clause:
        return _moving(some, Zone.HAND, Zone.GRAVEYARD)

    def discard_at_random(self, some: Some) -> Move:
        return replace(some.moved(Zone.HAND, Zone.GRAVEYARD), at_random=True)

    def discard_anyone(self, amount: Amount) -> fx.Either:
        return fx.Either(((Move(Zone.HAND, Zone.GRAVEYARD, amount),), ()))

    def discard_by_name(self, some: Some) -> Move:
        """An optional discard, since it may be aimed at an opponent."""
        return replace(some, names="same", optional=True).moved(Zone.HAND, Zone.GRAVEYARD)

    def exile_from(self, some: Some, origin: Zone) -> Clause:
        return _moving(some, origin, Zone.EXILE)

    def move_from(self, some: Some, origin: Zone, to: Zone) -> Clause:
        return _moving(some, origin, to)

    def move_from_either(self, some: Some, to: Zone) -> Move:
        if some.is_target or not some.optional:
            raise UnreadError
        return replace(some.moved(Zone.HAND, to), or_graveyard=True)

    def bounce_tapped(self, some: Some, cards: Filter, to: Zone) -> Clauses:
        if not some.is_target or some.amount != 1:
            raise UnreadError
        move = replace(some.moved(Zone.BATTLEFIELD, to), cards=cards, tapped=True)
        return *(Condition(Measure.TAPPED, cards),) * (not some.optional), move

    def move_at_random(self, some: Some, origin: Zone, to: Zone) -> Move:
        return replace(some.moved(origin, to), at_random=True)

    def move_topmost(self, cards: Filter, to: Zone) -> Move:
        return Move(Zone.GRAVEYARD, to, 1, cards, topmost=True)

    def whole_hand(self, to: Zone) -> Move:
        return Move(Zone.HAND, to, None)

    def whole_graveyard(self, to: Zone) -> Move:
        return Move(Zone.GRAVEYARD, to, None)

    def hand_and_graveyard(self, to: Zone) -> Clauses:
        return Move(Zone.HAND, to, None), Move(Zone.GRAVEYARD, to, None)

    def this_and_graveyard(self, to: Zone) -> Clauses:
        return Move(Zone.THIS, to), Move(Zone.GRAVEYARD, to, None)

    def commander_to(self, kind: Filter, to: Zone) -> Move:
        expect(kind, "commander")
        return Move(Zone.COMMAND, to)

    def sacrifice(self, some: Some) -> Clause:
        return _moving(some, Zone.BATTLEFIELD, Zone.GRAVEYARD)

    def sacrifice_untapped(self, some: Some, cards: Filter) -> Move:
        return self.bounce_untapped(some, cards, Zone.GRAVEYARD)

    def bounce(self, some: Some, to: Zone) -> Clause:
        if not (some.is_yours or some.is_target or _is_all(some)) or some.cards == ANY:
            raise UnreadError
        # A spell on the stack is no permanent, and there is none while the player acts.
        permanents = tuple(group for group in some.cards if group)
        return _moving(replace(some, cards=permanents), Zone.BATTLEFIELD, to)

    def bounce_untapped(self, some: Some, cards: Filter, to: Zone) -> Move:
        return replace(some.moved(Zone.BATTLEFIELD, to), cards=cards, untapped=True)

    def exile_yours(self, some: Some) -> Clause:
        if not (some.is_yours or _is_all(some)):
            raise UnreadError
        return _moving(some, Zone.BATTLEFIELD, Zone.EXILE)

    def destroy_all(self, some: Some) -> Clause:
        if not _is_all(some):
            raise UnreadError
        return self.sacrifice(some)

    def damage_all(self, damage: Amount, some: Some) -> Clause:
        if not all(Is("creature") in group for group in some.cards):
            raise UnreadError
        return self.weaken_all(some, damage)

    def weaken_all(self, some: Some, by: Amount) -> Clause:
        dying = narrowed(some.cards, Within("toughness", 0, plain(by)))
        return self.destroy_all(replace(some, cards=dying))

    def move_this(self, to: Zone) -> Move:
        return Move(Zone.THIS, to)

    def add_tally(self, number: Amount, count: Each | None) -> fx.Counters:
        return fx.Counters(self.per(number, count) if count else number)

    def remove_tally(self, number: Amount) -> fx.Counters:
        return fx.Counters(scaled(number, -1))

    def look(self, amount: Amount) -> fx.Look:
        return fx.Look(amount)

    def look_until(self, amount: Amount, cards: Filter) -> fx.Look:
        return fx.Look(amount, cards)

    def look_for_name(self, amount: Amount, cards: Filter) -> fx.Look:
        return fx.Look(amount, cards, is_named=True)

    def name_card(self, cards: Filter) -> fx.NameCard:
        return fx.NameCard(cards)

    def exile_until(self, cards: Filter) -> FromTop:
        return FromTop(1, Zone.EXILE, cards)

    def discover(self, most: Amount) -> fx.If:
        """The steps of discover as one, so that no later words can take its cards."""
        return fx.If((), cascading(most, Zone.HAND))

    def mill(self, amount: Amount) -> FromTop:
        return FromTop(amount, Zone.GRAVEYARD)

    def mill_anyone(self, amount: Amount) -> fx.Either:
        return fx.Either(((fx.Look(amount), Move(Zone.LOOKED_AT, Zone.GRAVEYARD, None)), ()))

    def exile_top(self, amount: Amount) -> FromTop:
        return FromTop(amount, Zone.EXILE)

    def put_top(self, amount: Amount, to: Zone) -> FromTop:
        return FromTop(amount, to)

    def search(self, *wanted: Some) -> Search:
        return Search(wanted)

    def search_either(self, some: Some) -> Search:
        return Search((some,), or_graveyard=True)

    def search_and_exile(self, some: Some) -> Clauses:
        rest = (Move(zone, Zone.EXILE, None) for zone in (Zone.LIBRARY, Zone.GRAVEYARD))
        return replace(some.moved(Zone.LIBRARY, Zone.LOOKED_AT), or_graveyard=True), *rest

    def search_to(self, some: Some, to: Zone) -> Clauses:
        return Search((some,)), Put(Those.IT, to)

    def pick(self, which: Some | Those) -> Clause:
        return Pick(which) if isinstance(which, Some) else Remark.NOTHING

    def choose_buried(self, some: Some) -> Choose:
        return Choose(some)

    def put(self, which: Some | Those, to: Zone) -> Put:
        return Put(which, to)

    def one_of_each_type(self, to: Zone) -> Clauses:
        return tuple(Put(Some(1, True, of_type(kind)), to) for kind in _CARD_TYPES.split())

    def exile(self, which: Some | Those) -> Put:
        return Put(which, Zone.EXILE)

    def may_play(self, cards: Filter, which: Some | Those, until: Zone) -> MayPlay:
        return MayPlay(which, cards, until)

    def may_play_until(self, until: Zone, cards: Filter, which: Some | Those) -> MayPlay:
        return MayPlay(which, cards, until)

    def play_free(self, cards: Filter, which: Some | Those) -> MayPlay:
        return MayPlay(which, cards, Zone.CAST)

    def play_free_later(self, cards: Filter, which: Some | Those, _: Zone) -> Clauses:
        """The offer to cast them at once, as a lesser reading of "this turn"."""
        return MayPlay(which, cards, Zone.CAST), Remark.IN_PART

    def play_free_until(self, until: Zone, cards: Filter, which: Some | Those) -> Clauses:
        return self.play_free_later(cards, which, until)

    def cast_free(self, cards: Filter, some: Some, origin: Zone) -> Clause:
        tests = [test for test in cards[0] if test not in some.cards[0]]
        return _moving(replace(some, cards=narrowed(some.cards, *tests)), origin, Zone.CAST)

    def cast_commander(self, _: Filter, kind: Filter) -> Move:
        return self.commander_to(kind, Zone.CAST)

    def cast_copy(self, some: Some, origin: Zone) -> Clause:
        """The card itself is cast in place of its copy, and ends in exile either way."""
        if not all({Is("instant"), Is("sorcery")} & set(group) for group in some.cards):
            raise UnreadError
        move = replace(some.moved(origin, Zone.CAST), declined=Zone.EXILE, then_exiled=True)
        return Aimed(move) if some.is_target else move

    def cast_this_turn_from(self, cards: Filter, some: Some, origin: Zone) -> Clause:
        """The permission as flashback, which allows no more than the words do."""
        if origin is not Zone.GRAVEYARD or cards == ANY:
            raise UnreadError
        return self.cast_buried(some)

    def cast_buried(self, some: Some) -> Clause:
        return _moving(some, Zone.GRAVEYARD, Zone.FLASHBACK)
