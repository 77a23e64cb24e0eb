"""Hypothesis strategies for every effect of the model that makes sense."""

from dataclasses import replace

from hypothesis import strategies as st

from deckodds.cards.notation.parts import drawing_until
from deckodds.cards.notation.vocabulary import PALETTES_AMONG, RESERVED, WATCHING
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Add, Move, Palette, Trigger, Zone
from deckodds.model.filters import ANY, Condition, Each, Is, Measure, Named, Tagged, Within, of_type
from deckodds.model.mana import ManaCost
from deckodds.model.tokens import TOKENS


def several(strategy, least=0, most=2):
    return st.lists(strategy, min_size=least, max_size=most).map(tuple)


def one(strategy):
    return st.tuples(strategy)


def ranged(build, *first):
    bounds = st.tuples(numbers, st.none() | numbers)
    bounds = bounds.map(lambda pair: pair if pair[1] is None else sorted(pair))
    return st.builds(lambda *args: build(*args[:-1], *args[-1]), *first, bounds)


just, flags = st.just, st.booleans()
numbers = st.sampled_from([0, 1, 1, 2, 7, 1000])
WORDS = ["land", "lands", "basic", "plains", "urza's", "power", "spell", "nonsense", "2", "竜"]
names = st.sampled_from(["A", "card-draw", "Fast Mana", 'Kong, "Dragon"', "to; (x) | y"])
tests = st.one_of(
    st.builds(Is, st.sampled_from(WORDS), flags),
    st.builds(Is, st.sampled_from(sorted(filter(str.isalpha, RESERVED))), flags),
    st.builds(Tagged, names),
    st.builds(Named, names),
    ranged(Within, st.sampled_from(["mv", "power", "toughness"])),
)
filters = several(several(tests), 1)
maybe_filters = st.none() | filters

BARE = [Measure.COUNTERS, Measure.OPPONENTS]
MOVED = [Measure.MOVED, Measure.MOVED_POWER, Measure.MOVED_VALUE]
FILTERED = [each for each in Measure if each not in (*BARE, *MOVED, Measure.DEVOTION)]
measures = st.one_of(
    st.tuples(st.sampled_from(FILTERED), filters),
    st.tuples(st.sampled_from(BARE), just(ANY)),
    just((Measure.DEVOTION, of_type("green"))),
)
moved = st.tuples(st.sampled_from(MOVED), filters)


def each_of(measures):
    return st.builds(lambda pair, plus: Each(*pair, plus), measures, st.integers(-2, 2))


def conditions_of(measures, least=0):
    return several(ranged(lambda pair, *bounds: Condition(*pair, *bounds), measures), least)


amounts = numbers | each_of(measures)
conditions = conditions_of(measures)
PLACES = [zone for zone in Zone if zone not in (Zone.THIS, Zone.LOOKED_AT)]


def moves_from(origin, amounts):
    return st.builds(
        Move,
        just(origin),
        st.sampled_from([zone for zone in PLACES if zone is not origin]),
        amounts,
        filters,
        just(False) if origin is Zone.LIBRARY else flags,
        flags,
        flags,
        st.sampled_from(["any", "same", "different"]),
    )


def own_moves(amounts):
    return moves_from(Zone.HAND, amounts) | moves_from(Zone.BATTLEFIELD, amounts)


def adds_of(palettes):
    def build(mana, times, one_colour, only_for, among):
        return Add(mana, times, one_colour, only_for, among if PALETTES_AMONG & {*mana} else ANY)

    mana = st.sampled_from(["G", "C", "UB", "GU", "WUBRG", *palettes])
    return st.builds(build, several(mana, 1, 3), amounts, flags, maybe_filters, filters)


adds = adds_of([palette for palette in Palette if palette is not Palette.SAME])
this = st.builds(Move, just(Zone.THIS), st.sampled_from(PLACES))
counters = st.builds(fx.Counters, st.integers(-3, 3))
plain_steps = st.one_of(
    *[st.builds(kind, amounts) for kind in (fx.Draw, fx.Scry, fx.Surveil, fx.Look)],
    own_moves(st.none() | amounts),
    moves_from(Zone.LIBRARY, st.none() | amounts),
    st.builds(Move, just(Zone.THIS), st.sampled_from(PLACES), optional=flags),
    st.builds(fx.Shuffle, flags),
    adds,
    st.builds(fx.Create, st.sampled_from(list(TOKENS)), amounts, flags),
    st.builds(fx.ExtraLands, numbers),
    st.builds(fx.Untap, amounts, filters) | just(fx.Untap()),
    counters,
)
looks = st.builds(
    lambda amount, until, takes, rest: (fx.Look(amount, until), *takes, *rest),
    amounts,
    maybe_filters,
    several(moves_from(Zone.LOOKED_AT, amounts)),
    several(st.builds(Move, just(Zone.LOOKED_AT), st.sampled_from(PLACES), st.none()), 0, 1),
)
bounded = st.builds(
    lambda move, value, exact: replace(move, value=value, exact_value=exact),
    moves_from(Zone.LIBRARY, amounts) | own_moves(amounts),
    each_of(measures | moved),
    flags,
)
after_moves = st.tuples(
    this,
    st.builds(fx.Draw, each_of(moved))
    | st.builds(fx.If, conditions_of(moved, 1), just(()))
    | bounded,
)


def steps_of(runs):
    return several(runs).map(lambda runs: sum(runs, ()))


flat = one(plain_steps) | looks | after_moves | st.builds(drawing_until, st.integers(1, 3))
inner = steps_of(flat)
branches = st.builds(fx.If, conditions_of(measures, 1), inner, inner)
steps = steps_of(flat | one(branches) | one(st.builds(fx.Later, inner | one(branches))))

mana_costs = st.sampled_from(["{0}", "{2}{G}", "{X}{G/P}{2/W}"]).map(ManaCost.read)
hand_costs = mana_costs | st.builds(fx.Life, numbers)
costs = st.one_of(
    hand_costs,
    own_moves(st.none() | numbers),
    st.builds(fx.Tap, filters, numbers) | just(fx.Tap()),
    this,
    counters,
)
PLAIN = [each for each in Trigger if each not in (*WATCHING, Trigger.SPELL, Trigger.FROM_HAND)]
abilities = st.one_of(
    st.builds(Ability, st.sampled_from(PLAIN), steps, several(costs), conditions, just(ANY), flags),
    st.builds(
        Ability, st.sampled_from([*WATCHING]), steps, several(costs), conditions, filters, flags
    ),
    st.builds(
        lambda steps, paid, last: Ability(Trigger.FROM_HAND, steps, (*paid, last)),
        steps | just((fx.Draw(),)) | one(moves_from(Zone.LIBRARY, just(1))),
        several(hand_costs),
        this | just(Move(Zone.THIS, Zone.GRAVEYARD)),
    ),
)
traits = st.one_of(
    st.builds(fx.EntersTapped, conditions),
    st.builds(fx.ExtraCost, several(hand_costs | own_moves(numbers), 1), flags),
    st.builds(fx.ChooseColour, st.sampled_from(["WUBRG", "W", "UB"]), maybe_filters),
    st.builds(fx.Enchant, filters),
    st.builds(fx.Bonus, adds_of(Palette), maybe_filters),
    st.builds(fx.Grant, filters, adds, conditions),
    st.builds(fx.Discount, amounts, maybe_filters),
    st.builds(fx.ExtraLands, numbers),
    st.builds(fx.Counters, numbers),
    st.sampled_from(fx.Keyword),
)
# Some effects need a chosen colour or an enchanted land.
permanents = several(abilities | traits, 1).map(
    lambda effects: (*effects, fx.ChooseColour(), fx.Enchant(of_type("land")))
)
spell_steps = several(st.builds(fx.Draw, numbers) | moves_from(Zone.LIBRARY, numbers))
spells = several(st.builds(Ability, just(Trigger.SPELL), spell_steps, several(hand_costs)), 1, 3)
