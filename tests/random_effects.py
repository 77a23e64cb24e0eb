"""Seeded cards with every effect of the model that makes sense."""

from dataclasses import replace
from random import Random

from hypothesis import strategies as st

from deckodds.cards.notation import keywords
from deckodds.cards.notation import vocabulary as words
from deckodds.cards.notation.parts import OF_MOVED, drawing_until
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Add, Deed, Keyword, Move, Palette, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Condition, Each, Is, Measure, Named, Tagged, Within, of_type
from deckodds.model.mana import ManaCost
from deckodds.model.tokens import TOKENS

NOTATION_WORDS = sorted(
    {word.lower() for phrase in words.PHRASES for word in phrase.split() if word[0].isalpha()}
)
TYPES = ["land", "lands", "basic", "urza's", "power", "spell", "nonsense", "2", "竜", "red"]
NAMES = ["A", "card-draw", "Fast Mana", 'Kong, "Dragon"', "to; (x) | y", "Treasure"]
FILTERED = {*words.CONTROLLING, *words.AFTER_CARDS, *words.BEFORE_CARDS}
OWN = {
    Measure.ACTIVE,
    Measure.COUNTERS,
    Measure.WITH_THIS,
    Measure.UNTAPPED,
    Measure.WAS_CAST,
    Measure.OTHER_COST,
}
MOVED = [each for each in Measure if each in OF_MOVED]
PLACES = [
    zone
    for zone in Zone
    if zone not in (Zone.THIS, Zone.THAT, Zone.LOOKED_AT, Zone.FLASHBACK, *words.EVOLVING)
]
ORIGINS = [Zone.HAND, Zone.BATTLEFIELD, Zone.GRAVEYARD, Zone.COMMAND, Zone.WITH_THIS]
PHASES = [Trigger.UPKEEP, Trigger.DRAW_STEP, Trigger.COMBAT, Trigger.SECOND_MAIN, Trigger.END_STEP]
AWAY = [
    Trigger.DISCARDED,
    Trigger.MILLED,
    Trigger.BURIED,
    Trigger.OPENING_HAND,
    Trigger.DRAWN_FIRST,
]
TRIGGERS = [
    each
    for each in Trigger
    if each not in (Trigger.SPELL, Trigger.FROM_HAND, Trigger.NEXT_UPKEEP, *AWAY)
]
X_COST = ManaCost.read("{X}{G/P}{2/W}")
PARTNERS = (fx.ChooseColour(), fx.Enchant(of_type("land")))
"""Some effects need a chosen colour or a host."""


class Maker(Random):
    """`has_body` is whether "this" is a permanent; `known` are the measures that may be used."""

    def flag(self):
        return self.random() < 0.35

    def any(self, *makers):
        return self.choice(makers)()

    def maybe(self, make):
        return make() if self.flag() else None

    def several(self, make, least=0, most=2):
        return tuple(make() for _ in range(self.randint(least, most)))

    def number(self):
        return self.choice([0, 1, 1, 2, 7, 1000])

    def bounds(self):
        return self.any(
            lambda: (1, None),
            lambda: (0, 0),
            lambda: (self.number(), None),
            lambda: sorted((self.number(), self.number())),
        )

    def word(self):
        return self.choice(self.choice([TYPES, NOTATION_WORDS]))

    def test(self):
        if self.random() < 0.7:
            return Is(self.word(), self.flag())
        return self.any(
            lambda: Tagged(self.choice(NAMES)),
            lambda: Named(self.choice(NAMES)),
            lambda: Within(self.choice(["mv", "power", "toughness", "cost"]), *self.bounds()),
        )

    def filter(self):
        return self.several(lambda: self.several(self.test, 0, 3), 1)

    def measure(self, known=frozenset()):
        usual = [each for each in Measure if each not in {*OWN, *OF_MOVED, Measure.X}]
        measure = self.choice(usual + [each for each in Measure if each in known] * 2)
        if measure is Measure.DEVOTION:
            return measure, of_type("green")
        return measure, self.filter() if measure in FILTERED else ANY

    def each(self, known=frozenset(), times=(1, 1, 1, 2, 0, -1, -3)):
        if Measure.X in known and self.flag():
            return Each(Measure.X)
        is_halved = self.random() < 0.1
        return Each(*self.measure(known), self.randint(-2, 2), self.choice(times), is_halved)

    def amount(self, known=frozenset()):
        return self.each(known) if self.flag() else self.number()

    def conditions(self, known=frozenset(), least=0):
        return self.several(lambda: Condition(*self.measure(known), *self.bounds()), least)

    def outside_conditions(self):
        return tuple(each for each in self.conditions() if each.measure is not Measure.OTHERS)

    def destination(self, move):
        if move.to is Zone.CAST and self.flag():
            declined = self.choice([Zone.HAND, Zone.GRAVEYARD])
            return replace(move, declined=declined, then_exiled=self.flag())
        return move

    def move(self, origin, amount, places=PLACES):
        move = Move(origin, self.choice([zone for zone in places if zone is not origin]), amount)
        untapped = origin is Zone.BATTLEFIELD and self.flag()
        shared = self.choice(list(words.SHARED))
        return replace(
            self.destination(move),
            cards=self.filter(),
            optional=origin is not Zone.LIBRARY and self.flag(),
            at_random=self.flag(),
            other=self.flag(),
            names=self.choice(["any", "any", "same", "different"]),
            untapped=untapped,
            tapped=origin is Zone.BATTLEFIELD and not untapped and self.flag(),
            total_value=self.maybe(self.number),
            sharing=self.maybe(lambda: fx.Sharing(shared, self.filter())),
            or_graveyard=origin in (Zone.HAND, Zone.LIBRARY) and self.flag(),
            topmost=origin is Zone.GRAVEYARD and self.flag(),
        )

    def move_it(self, it):
        return self.destination(Move(it, self.choice(PLACES), optional=self.flag()))

    def add(self, known=frozenset(), also=()):
        palettes = [each for each in Palette if each not in (Palette.SAME, Palette.CHOSEN)]
        kinds = ["G", "C", "UB", "GU", "WUBRG", *palettes, *also]
        mana = self.several(lambda: self.choice(kinds), 1, 3)
        among = self.filter() if words.PALETTES_AMONG & {*mana} else ANY
        only = self.maybe(self.filter)
        return Add(mana, self.amount(known), self.flag(), only, among, bool(only) and self.flag())

    def counters(self, known):
        return fx.Counters(self.each(known, (1, -1, 2)) if self.flag() else self.randint(-3, 3))

    def player_counters(self, known=frozenset()):
        return fx.PlayerCounters(self.choice(list(words.STOCKS)), self.counters(known).number)

    def size(self):
        return self.maybe(lambda: (self.number(), self.number()))

    def form(self):
        return fx.Form(self.several(self.word), self.size(), self.flag())

    def copy(self, known):
        origin = self.choice([Zone.BATTLEFIELD, Zone.GRAVEYARD])
        copy = fx.Copy(origin, self.filter(), self.flag(), self.flag(), self.amount(known))
        if self.flag():
            each = self.choice(["permanent", "newcomer"])
            copy = replace(copy, origin=Zone.BATTLEFIELD, other=False, each=each)
        return replace(copy, form=self.maybe(self.form))

    def become(self, known, tapped=False):
        origin = self.choice([Zone.BATTLEFIELD, Zone.GRAVEYARD])
        value = self.maybe(lambda: self.each(known))
        return fx.Become(self.filter(), origin, tapped, self.flag(), value)

    def token(self, depth):
        if self.flag():
            return self.choice(list(TOKENS.values()))
        subtypes = self.several(self.word)
        name = " ".join(subtypes).title() if self.flag() and subtypes else self.choice(NAMES)
        return Face(
            name,
            self.maybe(lambda: X_COST),
            frozenset({"token", self.choice(["creature", "artifact"]), *subtypes}),
            frozenset(self.sample("WUBRG", self.randint(0, 2))),
            self.maybe(self.number),
            self.maybe(self.number),
            self.several(lambda: self.given(depth - 1)),
        )

    def cost(self, has_body=False):
        paid_to = [zone for zone in PLACES if zone not in (Zone.CAST, Zone.WITH_THIS)]
        usual = (
            lambda: ManaCost.read(self.choice(["{0}", "{2}{G}"])),
            lambda: fx.Life(self.amount({Measure.X})),
            lambda: fx.Tap(self.filter(), self.number()),
            lambda: self.any(self.player_counters, lambda: fx.Untap(self.number(), self.filter())),
            lambda: self.move(self.choice(ORIGINS[:4]), self.maybe(self.number), paid_to),
        )
        own = (fx.Tap, lambda: Move(Zone.THIS, self.choice(paid_to)), lambda: self.counters(OWN))
        return self.any(*usual, *own * has_body)

    def costs(self, least=0, has_body=False):
        return self.several(lambda: self.cost(has_body), least)

    def step(self, known):
        origin = self.choice([*ORIGINS[:4], Zone.LIBRARY])
        places = [zone for zone in PLACES if zone is not Zone.WITH_THIS]
        move = self.move(origin, self.maybe(lambda: self.amount(known)), places)
        return self.any(
            lambda: self.choice([fx.Draw, fx.Scry, fx.Surveil, fx.Look])(self.amount(known)),
            lambda: move,
            lambda: replace(move, value=self.each(known), exact_value=self.flag()),
            lambda: self.move(Zone.GRAVEYARD, 1, [Zone.FLASHBACK]),
            lambda: replace(self.move(Zone.GRAVEYARD, 1, [Zone.CAST]), then_exiled=True),
            lambda: fx.Shuffle(self.flag()),
            lambda: self.add(known),
            lambda: fx.ExtraLands(self.number()),
            lambda: fx.Untap(self.amount(known), self.filter()),
            lambda: fx.LifeChange(self.amount(known), self.flag()),
            lambda: self.choice([Deed.LOSE, Deed.END_TURN, Deed.SWITCH]),
            lambda: Move(Zone.HAND, self.choice([z for z in Zone if z in words.EVOLVING])),
            lambda: self.player_counters(known),
        )

    def own_step(self, known):
        return self.any(
            lambda: self.move_it(Zone.THIS),
            lambda: self.move(Zone.WITH_THIS, 1),
            lambda: self.move(Zone.HAND, 1, [Zone.WITH_THIS]),
            lambda: self.counters(known),
            lambda: self.become(known),
            lambda: fx.Copy(Zone.THIS, tapped=self.flag()),
            lambda: fx.Attach(self.filter()),
            lambda: fx.Animate(self.form(), (Keyword.HASTE,) * self.flag()),
            lambda: fx.Once((self.step(known),)),
            lambda: self.choice([fx.Untap(), Deed.EXERT]),
            lambda: self.choice([Deed.TRANSFORM, Deed.RETURN_TRANSFORMED]),
        )

    def on_that(self):
        return self.any(
            lambda: Move(Zone.THAT, self.choice([Zone.GRAVEYARD, Zone.EXILE, Zone.HAND])),
            lambda: fx.Copy(Zone.THAT, tapped=self.flag()),
            lambda: self.choice([fx.Untap(that=True), Deed.HASTE, Deed.FINALITY, Deed.TAP]),
            lambda: fx.Lasting((fx.Gain(None, ("elf",)),), None, self.filter(), None),
            lambda: fx.Later((Move(Zone.THAT, Zone.EXILE),), Trigger.END_STEP),
        )

    def looking(self, known):
        until = self.maybe(self.filter)
        look = fx.Look(self.amount(known), until, until and self.maybe(lambda: self.each(known)))
        places = [zone for zone in PLACES if zone is not Zone.WITH_THIS]
        return (
            self.move(Zone.GRAVEYARD, None, [Zone.LOOKED_AT]) if self.flag() else look,
            *self.several(lambda: self.move(Zone.LOOKED_AT, self.amount(known), places)),
            *self.several(lambda: Move(Zone.LOOKED_AT, self.choice(places), None), 0, 1),
        )

    def run(self, known, has_body, depth):
        """Steps that belong together."""
        named = (
            fx.Look(1, self.filter(), is_named=True),
            Move(Zone.LOOKED_AT, Zone.HAND, names="chosen"),
        )
        related = Move(Zone.LIBRARY, Zone.HAND, kinship=self.choice(list(fx.Kinship)))
        gift = fx.Gain(None, effects=(Keyword.HASTE,))
        flat = (
            *[lambda: (self.step(known),)] * 4,
            *[lambda: (self.own_step(known),)] * 4 * has_body,
            lambda: self.looking(known),
            *[lambda: (self.copy(known), fx.Attach(self.filter(), that=True))] * has_body,
            lambda: (self.move(Zone.HAND, 2, [Zone.TOP]), self.step({*known, *OF_MOVED})),
            lambda: (Move(Zone.HAND, Zone.EXILE), fx.Draw(Each(self.choice(MOVED), self.filter()))),
            lambda: (self.copy(known), self.on_that()),
            lambda: self.any(
                lambda: (fx.NameCard(self.filter()), *named),
                lambda: (Move(Zone.HAND, Zone.EXILE), related),
                lambda: (fx.Lasting((gift,), hosts=self.filter(), number=self.amount(known)),),
            ),
            lambda: self.any(
                lambda: drawing_until(self.randint(1, 3)),
                lambda: keywords.discover(self.amount(known)),
                lambda: keywords.cascade(self.amount(known) or 1),
            ),
        )
        if not depth or self.random() < 0.6:
            return self.any(*flat)
        return (self.enclosing(known, has_body, depth),)

    def enclosing(self, known, has_body, depth):
        def inner():
            return self.steps(known, has_body, depth - 1)

        def option():
            pay = fx.Pay(self.costs(0, has_body), self.amount(known) if self.flag() else 0)
            return (pay,) * self.flag() + inner() + (Deed.REPEAT,) * self.flag()

        until = self.choice(list(words.DURATIONS))
        return self.any(
            lambda: fx.If(self.conditions(known, 1), inner(), inner()),
            lambda: fx.Either((*self.several(option), inner())),
            lambda: fx.Taxed(inner()),
            lambda: fx.Flip(inner(), inner()),
            lambda: fx.Later(inner(), self.choice([Trigger.NEXT_UPKEEP, *PHASES])),
            lambda: fx.Lasting(self.several(lambda: self.lasting(depth - 1)), until),
            lambda: fx.Create(self.token(depth), self.amount(known), self.flag()),
        )

    def steps(self, known, has_body, depth):
        return sum(self.several(lambda: self.run(known, has_body, depth)), ())

    def ability(self, triggers, has_body, depth, is_in_play=True):
        trigger = self.choice(triggers)
        costs = self.costs(0, has_body and is_in_play) + (X_COST,) * self.flag()
        known = (OWN if has_body else set()) | ({Measure.X} if X_COST in costs else set())
        watch = self.filter() if trigger in words.WATCHING else ANY
        steps = self.steps(known, has_body, depth)
        return replace(
            Ability(trigger, steps, costs, self.conditions(known), watch),
            is_batched=trigger in words.WATCHING and self.flag(),
            limits=("scout",) * self.flag(),
            most_x=self.maybe(self.each) if X_COST in costs else None,
            casts=self.choice(["", *words.CASTS])
            if has_body and trigger is Trigger.ACTIVATED
            else "",
        )

    def way(self, fitting, depth):
        return fx.Way(
            self.choice([Zone.HAND, Zone.GRAVEYARD, Zone.PLOTTED, Zone.TOP]),
            self.costs(),
            self.flag(),
            fitting,
            self.outside_conditions(),
            self.choice([None, Zone.EXILE, Zone.HAND, Zone.BOTTOM]),
            self.steps(set(), False, depth) if self.flag() else (),
            self.flag(),
            self.flag(),
            self.choice([0, 0, 2]),
            self.choice([0, 0, 3]),
        )

    def gain(self, fitting, depth):
        effects = self.several(lambda: self.given(depth - 1)) if depth else ()
        effects = tuple(each for each in effects if not isinstance(each, fx.Gain))
        return fx.Gain(
            fitting, self.several(self.word), effects, self.outside_conditions(), self.flag()
        )

    def lasting(self, depth):
        """What needs no card of its own."""
        return self.any(
            lambda: self.ability([*PHASES, *words.WATCHING, Trigger.ACTIVATED], False, depth),
            lambda: self.way(self.filter(), depth),
            lambda: replace(self.gain(self.filter(), depth), in_graveyard=False),
            lambda: fx.Bonus(self.add(also=[Palette.SAME]), self.filter(), self.choice(["", "C"])),
            lambda: fx.Grant(self.filter(), self.add(), self.conditions()),
            lambda: fx.Discount(self.amount(), self.filter(), self.conditions()),
            lambda: self.any(
                lambda: fx.ExtraLands(self.number()),
                lambda: fx.EnterUntapped(self.filter()),
                lambda: fx.Multiply(self.filter(), self.randint(1, 3)),
                lambda: fx.LifeForMana(self.choice("WUBRG")),
                lambda: fx.Assist(self.filter(), self.choice([Keyword.CONVOKE, Keyword.IMPROVISE])),
                lambda: fx.TokenSet((TOKENS["Clue"], TOKENS["Food"])),
            ),
            lambda: fx.ExtraDraw(self.flag(), self.conditions()),
        )

    def given(self, depth):
        triggers = [Trigger.ACTIVATED, Trigger.DIES, Trigger.ENTERS]
        return self.any(
            lambda: Keyword.HASTE,
            lambda: self.ability(triggers, True, depth),
            lambda: self.lasting(depth),
        )

    def off_battlefield(self):
        """What any card may have."""
        in_hand = Ability(
            Trigger.FROM_HAND,
            self.choice(
                [self.steps(set(), False, 1), (fx.Draw(),), (Move(Zone.LIBRARY, Zone.HAND),)]
            ),
            (*self.costs(), Move(Zone.THIS, self.choice([Zone.GRAVEYARD, Zone.EXILE]))),
        )
        buried = self.ability([Trigger.ACTIVATED, *PHASES, *words.WATCHING], False, 1)
        return self.any(
            lambda: in_hand,
            lambda: self.ability(AWAY, False, 1),
            lambda: replace(buried, in_graveyard=True, once_a_turn=self.flag()),
            lambda: self.way(None, 1),
            lambda: fx.ExtraCost(self.costs(1)),
            lambda: fx.Discount(self.amount(), None, self.conditions()),
            lambda: fx.Requires(self.conditions(least=1)),
            lambda: self.choice(
                [fx.Suspend(3, X_COST, self.costs()), fx.Dredge(2), keywords.CASCADE]
            ),
        )

    def on_permanent(self):
        return self.any(
            *[lambda: replace(self.ability(TRIGGERS, True, 2), once_a_turn=self.flag())] * 6,
            *[lambda: self.lasting(2)] * 5,
            *[self.off_battlefield] * 3,
            lambda: self.gain(self.maybe(self.filter), 2),
            lambda: self.any(
                lambda: fx.Gain(self.filter(), ("creature",), size=self.size()),
                lambda: fx.Gain(ANY, (), (), self.conditions(OWN), is_own=True, lost=("creature",)),
                lambda: fx.Bonus(self.add(), self.filter(), is_imprinted=True),
            ),
            *[lambda: self.choice([each for each in Keyword if each is not Keyword.STORM])] * 2,
            *[self.on_entering] * 3,
        )

    def on_entering(self):
        return self.any(
            lambda: fx.EntersTapped(self.conditions(OWN), self.choice([0, 2])),
            lambda: fx.ExtraCost(self.costs(1), to_enter=True),
            lambda: fx.ChooseColour(self.choice(["WUBRG", "UB"]), self.maybe(self.filter)),
            lambda: fx.ChooseLandType(self.several(self.word, 1)),
            lambda: fx.Enchant(self.filter()),
            lambda: self.choice([fx.Limit("scout"), fx.Evolves(("A",)), fx.Ban(self.filter())]),
            lambda: fx.Requires(self.conditions(least=1), to_enter=True),
            lambda: fx.Counters(self.amount({Measure.X})),
            lambda: self.become({Measure.X}, self.flag()),
            lambda: fx.Bonus(self.add(also=[Palette.CHOSEN]), None, Palette.CHOSEN),
            lambda: fx.Grant(None, self.add(), self.conditions(OWN)),
        )


def permanent(seed):
    make = Maker(seed)
    keyword = make.choice(list(keywords.WITH_COSTS.values()))(make.costs(1)) if make.flag() else ()
    return (*make.several(make.on_permanent, 1), *keyword, *PARTNERS)


def spell(seed):
    make = Maker(seed)
    modes = make.several(lambda: make.ability([Trigger.SPELL], False, 2), 1, 3)
    last = replace(modes[-1], steps=modes[-1].steps + (make.move_it(Zone.THIS),) * make.flag())
    return (*modes[:-1], last, *make.several(make.off_battlefield), *[Keyword.STORM] * make.flag())


permanents = st.integers(0, 2**32).map(permanent)
spells = st.integers(0, 2**32).map(spell)
