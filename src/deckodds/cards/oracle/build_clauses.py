"""Builds the grammar's clauses and costs."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations_with_replacement

from deckodds.cards.notation.parts import LARGEST_HAND, drawing_until
from deckodds.cards.oracle.build_cards import CardsBuilder, always, by_value, plain, sole_word
from deckodds.cards.oracle.phrases import (
    Clause,
    FromTop,
    MayPlay,
    OnlyFor,
    Pick,
    Put,
    Remark,
    Search,
    Some,
    Those,
    UnreadError,
)
from deckodds.model import effects as fx
from deckodds.model.effects import Add, Create, Move, Palette, Zone
from deckodds.model.filters import Amount, Condition, Each, Filter, Is, Measure, of_type
from deckodds.model.mana import ManaCost
from deckodds.model.tokens import TOKENS

Clauses = tuple[Clause, ...]
_TOKEN_NAMES = {of_type(*name.lower().split(), "token"): name for name in TOKENS}


def _moving(
    origin: Zone, usual: Zone = Zone.GRAVEYARD, *, other: bool = False, at_random: bool = False
) -> Callable[..., Move]:
    def build(_: object, some: Some, cards: Filter, to: Zone = usual) -> Move:
        return Move(origin, to, some.amount, cards, some.optional, at_random, other)

    return build


def _mana(cost: ManaCost) -> tuple[str, ...]:
    """Older cards write colourless mana as a number."""
    symbols = "".join("C" * int(each) if each.isdigit() else each for each in cost.symbols)
    if not symbols or not set(symbols) <= set("WUBRGC"):
        raise UnreadError
    return tuple(symbols)


def _create(kind: Filter, amount: Amount, *, tapped: bool) -> Create:
    if kind not in _TOKEN_NAMES:
        raise UnreadError
    return Create(TOKENS[_TOKEN_NAMES[kind]], amount, tapped)


def _once_for_each(create: Create, count: Each) -> Create:
    if create.amount != 1:
        raise UnreadError
    return replace(create, amount=count)


@by_value
class ClausesBuilder(CardsBuilder):
    hand = always(Zone.HAND)
    battlefield = always(Zone.BATTLEFIELD)
    tapped = always(Zone.TAPPED)
    graveyard = always(Zone.GRAVEYARD)
    library = always(Zone.LIBRARY)
    top = always(Zone.TOP)
    bottom = always(Zone.BOTTOM)
    this_turn = always(Zone.PLAYABLE)
    next_turn = always(Zone.PLAYABLE_NEXT_TURN)
    it = always(Those.IT)
    rest = always(Those.REST)
    nonland = always(((Is("land", negated=True),),))

    discard = _moving(Zone.HAND)
    discard_at_random = _moving(Zone.HAND, at_random=True)
    discard_hand = always(Move(Zone.HAND, Zone.GRAVEYARD, None))
    exile_from_hand = _moving(Zone.HAND, Zone.EXILE)
    from_hand = _moving(Zone.HAND)
    sacrifice = _moving(Zone.BATTLEFIELD)
    sacrifice_others = _moving(Zone.BATTLEFIELD, other=True)
    bounce = _moving(Zone.BATTLEFIELD)
    sacrifice_this = always(Move(Zone.THIS, Zone.GRAVEYARD))
    exile_this = always(Move(Zone.THIS, Zone.EXILE))

    def whole_hand(self, to: Zone) -> Move:
        return Move(Zone.HAND, to, None)

    def sacrifice_another(self, cards: Filter) -> Move:
        return Move(Zone.BATTLEFIELD, Zone.GRAVEYARD, 1, cards, other=True)

    def bounce_another(self, cards: Filter, to: Zone) -> Move:
        return Move(Zone.BATTLEFIELD, to, 1, cards, other=True)

    def move_this(self, to: Zone) -> Move:
        if to in (Zone.BATTLEFIELD, Zone.TAPPED):
            raise UnreadError
        return Move(Zone.THIS, to)

    def add_tally(self, number: Amount) -> fx.Counters:
        return fx.Counters(plain(number))

    def remove_tally(self, number: Amount) -> fx.Counters:
        return fx.Counters(-plain(number))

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
        """The model's "any type" takes in colourless, which basic lands and Gates barely make."""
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

    def restricted(self, add: Add, spells: Filter) -> Add:
        return replace(add, only_for=spells)

    def name_type(self, kind: Filter) -> Remark:
        if sole_word(kind) != "creature":
            raise UnreadError
        return Remark.NOTHING

    def only_for(self, spells: Filter) -> OnlyFor:
        return OnlyFor(spells)

    def token(self, amount: Amount, kind: Filter) -> Create:
        return _create(kind, amount, tapped=False)

    def tapped_token(self, amount: Amount, kind: Filter) -> Create:
        return _create(kind, amount, tapped=True)

    def tokens_per(self, create: Create, count: Each) -> Create:
        return _once_for_each(create, count)

    def per_tokens(self, count: Each, create: Create) -> Create:
        return _once_for_each(create, count)

    investigate = always(Create(TOKENS["Clue"]))
    connive = always((fx.Draw(), Move(Zone.HAND, Zone.GRAVEYARD)))
    explore = always(
        (
            fx.Look(),
            Put(Some(cards=of_type("land")), Zone.HAND),
            Put(Some(optional=True), Zone.GRAVEYARD),
        )
    )
    shuffle = always(fx.Shuffle())

    def draw(self, amount: Amount) -> fx.Draw:
        return fx.Draw(amount)

    def draw_later(self, amount: Amount) -> fx.Later:
        return fx.Later((fx.Draw(plain(amount)),))

    def draw_up_to(self, size: Amount) -> Clauses:
        if plain(size) > LARGEST_HAND:
            raise UnreadError
        return drawing_until(plain(size))

    def scry(self, amount: Amount) -> fx.Scry:
        return fx.Scry(amount)

    def surveil(self, amount: Amount) -> fx.Surveil:
        return fx.Surveil(amount)

    def look(self, amount: Amount) -> fx.Look:
        return fx.Look(amount)

    def look_until(self, amount: Amount, cards: Filter) -> fx.Look:
        return fx.Look(amount, cards)

    def mill(self, amount: Amount) -> FromTop:
        return FromTop(amount, Zone.GRAVEYARD)

    def exile_top(self, amount: Amount) -> FromTop:
        return FromTop(amount, Zone.EXILE)

    def put_top(self, amount: Amount, to: Zone) -> FromTop:
        return FromTop(amount, to)

    def search(self, *wanted: Some) -> Search:
        return Search(wanted)

    def search_to(self, some: Some, cards: Filter, to: Zone) -> Clauses:
        return Search((replace(some, cards=cards),)), Put(Those.IT, to)

    def pick(self, which: Some | Those) -> Clause:
        return Pick(which) if isinstance(which, Some) else Remark.NOTHING

    def put(self, which: Some | Those, to: Zone) -> Put:
        return Put(which, to)

    def exile(self, which: Some | Those) -> Put:
        return Put(which, Zone.EXILE)

    def may_play(self, cards: Filter, which: Some | Those, until: Zone) -> MayPlay:
        return MayPlay(which, cards, until)

    def may_play_until(self, until: Zone, cards: Filter, which: Some | Those) -> MayPlay:
        return MayPlay(which, cards, until)

    def extra_lands(self, number: Amount, kind: Filter) -> fx.ExtraLands:
        if sole_word(kind) != "land":
            raise UnreadError
        return fx.ExtraLands(plain(number))

    untap_this = always(fx.Untap())
    untap_it = always(Remark.UNTAP_IT)
    once_a_turn = always((Remark.ONCE_A_TURN,))
    nothing = always((Remark.NOTHING,))

    def untap(self, amount: Amount, cards: Filter) -> fx.Untap:
        return fx.Untap(amount, cards)

    def untap_target(self, cards: Filter) -> Clauses:
        return Condition(Measure.CONTROLLED, cards), fx.Untap(1, cards)

    def untap_targets(self, amount: Amount, cards: Filter) -> Clauses:
        return Condition(Measure.CONTROLLED, cards, plain(amount)), fx.Untap(amount, cards)

    def untap_all(self, cards: Filter) -> fx.Untap:
        return fx.Untap(Each(Measure.CONTROLLED, cards), cards)

    tap_this = always(fx.Tap())
    no_mana = always(ManaCost(("X",)))

    def mana_cost(self, cost: ManaCost) -> ManaCost:
        return cost

    def life(self, number: Amount) -> fx.Life:
        return fx.Life(plain(number))

    def tap(self, number: Amount, cards: Filter) -> fx.Tap:
        return fx.Tap(cards, plain(number))
