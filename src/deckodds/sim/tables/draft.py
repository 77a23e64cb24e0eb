"""The tables while they are being written: their rows, filters, tallies and amounts.

An effect can read cards only through a filter or a tally made here, so the draft knows which cards
anything could notice, and where.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from deckodds.model import filters
from deckodds.model.deck import CARD_TYPES
from deckodds.model.faces import Face
from deckodds.model.filters import COLOUR_WORDS, Condition, Each, Filter, Is, of_type
from deckodds.sim.tables.codes import MANY, NONE, Measure, Stat, Zone
from deckodds.sim.tables.forms import LAND_MANA
from deckodds.sim.tables.inspection import is_permanent
from deckodds.sim.tables.kinds import Kinds, Side
from deckodds.sim.tables.rows import Ability, Amount, Lot, Mode, Span, Standing, Step

Row = TypeVar("Row")
Weights = Mapping[tuple[int, Zone], int]
"""What a card adds to a tally, by kind and zone."""


def add(table: list[Row], row: Row) -> int:
    table.append(row)
    return len(table) - 1


def add_all(table: list[Row], rows: Iterable[Row]) -> Span:
    listed = list(rows)  # making them may add others
    table += listed
    return Span(len(table) - len(listed), len(table)) if listed else Span()


def rows_in(table: Sequence[Row], span: Span) -> Sequence[Row]:
    return table[span.start : span.stop]


class Draft:
    """The tables being written. `this` is always the kind of the speaking permanent, or NONE."""

    def __init__(self, kinds: Kinds) -> None:
        self.kinds = kinds
        self.abilities: list[Ability] = []
        self.steps: list[Step] = []
        self.amounts: list[Amount] = []
        self.modes: list[Mode] = []
        self.lots: list[Lot] = []
        self.standings: list[Standing] = []
        self.links: list[int] = []
        self.filters: dict[frozenset[int], int] = {}
        self.tallies: list[Weights] = []
        self.limits: dict[str, int] = {}
        self.counts_draws = False
        self.stocks: dict[filters.Measure, int] = {}
        """The tallies that no card adds to, by the measure that reads each."""
        self.named: set[int] = set()
        """The kinds whose names some effect compares."""
        self.gain_givers = NONE
        self.legends: dict[str, int] = {}
        self.seen: dict[Zone, set[int]] = defaultdict(set)
        """The kinds that some filter looks for in each zone."""
        self.sought: dict[Zone, set[int]] = defaultdict(set)
        """The numbers of the filters that look in each zone."""
        self.numbers_read: set[str] = set()
        """The fields of a `Kind` that some effect reads other than through a filter."""
        self._tally_numbers: dict[Hashable, int] = {}
        self._fixed: dict[int, int] = {}

    def filter(self, cards: Filter | None, zone: Zone) -> int:
        return NONE if cards is None else self.filter_of(self.kinds.fitting(cards), zone)

    def filter_of(self, kinds: Iterable[int], zone: Zone) -> int:
        fitting = frozenset(kinds)
        self.seen[zone] |= fitting
        number = self.filters.setdefault(fitting, len(self.filters))
        self.sought[zone].add(number)
        return number

    def tally(self, kinds: Iterable[int], *zones: Zone) -> int:
        return self.weighted({(kind, zone): 1 for kind in kinds for zone in zones})

    def weighted(self, weights: Weights) -> int:
        """The number of the tally with these weights. Equal tallies share one."""
        key = frozenset(weights.items())
        if key not in self._tally_numbers:
            self._tally_numbers[key] = add(self.tallies, weights)
        return self._tally_numbers[key]

    def amount(self, amount: filters.Amount, this: int = NONE) -> int:
        if isinstance(amount, Each):
            return add(self.amounts, self._amount_row(amount, this))
        if amount not in self._fixed:
            self._fixed[amount] = add(self.amounts, Amount(plus=min(MANY, amount)))
        return self._fixed[amount]

    def conditions(
        self,
        conditions: Sequence[Condition],
        this: int = NONE,
        needs: Iterable[int] = (),
        bans: Iterable[int] = (),
    ) -> Span:
        """Add rows for the conditions. Tallies in `needs` must be above 0, and in `bans` 0."""
        rows = [self._amount_row(Each(each.measure, each.cards), this) for each in conditions]
        for row, each in zip(rows, conditions, strict=True):
            row.least, row.most = each.least, MANY if each.most is None else each.most
        rows += [Amount(Measure.TALLY, of, most=0) for of in bans]
        return add_all(self.amounts, [Amount(Measure.TALLY, of, least=1) for of in needs] + rows)

    def in_force(self, effect: object) -> list[int]:
        """The tally of the permanents with this effect, in a list; empty if no kind has it."""
        kinds = self.kinds.having(effect)
        return [self.tally(kinds, Zone.BOARD)] if kinds else []

    def stock(self, measure: filters.Measure) -> int:
        if measure not in self.stocks:
            self.stocks[measure] = add(self.tallies, {})
        return self.stocks[measure]

    def limit(self, word: str) -> int:
        return self.limits.setdefault(word, len(self.limits))

    def _amount_row(self, amount: Each, this: int) -> Amount:
        row = self._measured(amount.measure, amount.cards, this)
        row.plus, row.times = row.plus * amount.times + amount.plus, amount.times
        row.is_halved = amount.is_halved
        if row.measure is Measure.FIXED:
            row.plus >>= amount.is_halved
        return row

    def _measured(self, measure: filters.Measure, cards: Filter, this: int) -> Amount:
        kinds, fitting = self.kinds, self.kinds.fitting(cards)

        def counted(zone: Zone, less: int = 0) -> Amount:
            return Amount(Measure.TALLY, self.tally(fitting, zone), -less)

        def among(measure: Measure, zone: Zone, stat: Stat = Stat.ONE) -> Amount:
            self.numbers_read.update([stat.name.lower()] * (stat is not Stat.ONE))
            return Amount(measure, self.filter_of(fitting, zone), stat=stat)

        def variety(words: Iterable[str], zone: Zone) -> Amount:
            sets = [fitting & kinds.fitting(of_type(word)) for word in sorted(words)]
            tallies = add_all(self.links, [self.tally(each, zone) for each in sets if each])
            return Amount(Measure.VARIETY, tallies=tallies)

        def grouped(measure: Measure, key: Callable[[Face], Hashable]) -> Amount:
            groups = defaultdict(list)
            for kind in sorted(fitting):
                face = kinds.sides[kind].face
                if face and is_permanent(face) and key(face) is not None:
                    groups[key(face)].append(kind)
            tallies = [self.tally(each, Zone.BOARD) for each in groups.values()]
            return Amount(measure, tallies=add_all(self.links, tallies))

        def total(number: Callable[[Side], int | None]) -> Amount:
            weights = {(kind, Zone.BOARD): number(kinds.sides[kind]) or 0 for kind in fitting}
            return Amount(Measure.TALLY, self.weighted({k: n for k, n in weights.items() if n > 0}))

        match measure:
            case filters.Measure.CONTROLLED:
                return counted(Zone.BOARD)
            case filters.Measure.OTHERS:
                return counted(Zone.BOARD, this in fitting)
            case filters.Measure.NAMES_CONTROLLED:
                return grouped(Measure.VARIETY, lambda face: face.name)
            case filters.Measure.IN_HAND:
                return counted(Zone.HAND)
            case filters.Measure.IN_GRAVEYARD:
                return counted(Zone.GRAVEYARD)
            case filters.Measure.CAST_THIS_TURN:
                return counted(Zone.CAST_NOW)
            case filters.Measure.PLAYED_THIS_TURN:
                return counted(Zone.PLAYED_NOW)
            case filters.Measure.ENTERED_THIS_TURN:
                return counted(Zone.ENTERED_NOW)
            case filters.Measure.DIED_THIS_TURN:
                return counted(Zone.DIED_NOW)
            case filters.Measure.DEVOTION:
                return Amount(Measure.TALLY, self._devotion(cards))
            case filters.Measure.TOTAL_POWER:
                return total(lambda side: side.face.power if side.face else 0)
            case filters.Measure.TOTAL_VALUE:
                return total(lambda side: side.card.mana_value)
            case filters.Measure.LAND_TYPES:
                return variety(LAND_MANA, Zone.BOARD)
            case filters.Measure.CARD_TYPES:
                return variety(CARD_TYPES, Zone.GRAVEYARD)
            case filters.Measure.COLOURS:
                self.numbers_read.add("colours")
                return among(Measure.COLOURS, Zone.BOARD)
            case filters.Measure.GREATEST_POWER:
                return among(Measure.GREATEST, Zone.BOARD, Stat.POWER)
            case filters.Measure.GREATEST_TOUGHNESS:
                return among(Measure.GREATEST, Zone.BOARD, Stat.TOUGHNESS)
            case filters.Measure.GREATEST_VALUE:
                return among(Measure.GREATEST, Zone.BOARD, Stat.VALUE)
            case filters.Measure.MOVED:
                return among(Measure.MOVED, Zone.STACK)
            case filters.Measure.MOVED_POWER:
                return among(Measure.MOVED, Zone.STACK, Stat.POWER)
            case filters.Measure.MOVED_VALUE:
                return among(Measure.MOVED, Zone.STACK, Stat.VALUE)
            case filters.Measure.CAUSE:
                return among(Measure.CAUSE, Zone.STACK)
            case filters.Measure.CAUSE_POWER:
                return among(Measure.CAUSE, Zone.STACK, Stat.POWER)
            case filters.Measure.CAUSE_TOUGHNESS:
                return among(Measure.CAUSE, Zone.STACK, Stat.TOUGHNESS)
            case filters.Measure.CAUSE_VALUE:
                return among(Measure.CAUSE, Zone.STACK, Stat.VALUE)
            case filters.Measure.COUNTERS | filters.Measure.ACTIVE:
                return Amount(Measure.COUNTERS)
            case filters.Measure.WITH_THIS:
                return Amount(Measure.HELD)
            case filters.Measure.UNTAPPED:
                return Amount(Measure.UNTAPPED)
            case filters.Measure.X:
                return Amount(Measure.X)
            case filters.Measure.WAS_CAST:
                return Amount(Measure.WAS_CAST)
            case filters.Measure.OTHER_COST:
                return Amount(Measure.WAS_NOTED)
            case filters.Measure.TURN:
                return Amount(Measure.TURN)
            case filters.Measure.LIFE:
                return Amount(Measure.LIFE)
            case filters.Measure.IN_LIBRARY:
                is_whole = cards == filters.ANY
                return (
                    Amount(Measure.LIBRARY) if is_whole else among(Measure.SEARCHABLE, Zone.LIBRARY)
                )
            case filters.Measure.NAMES_IN_LIBRARY:
                return among(Measure.NAMES_LEFT, Zone.LIBRARY)
            case filters.Measure.BENCHED:
                pokemon = fitting & kinds.fitting(of_type("pokemon"))
                return Amount(Measure.BENCHED, self.filter_of(pokemon, Zone.BOARD))
            case filters.Measure.HAS_ACTED:
                return Amount(Measure.HAS_ACTED)
            case filters.Measure.PRIZES | filters.Measure.OPPONENT_PRIZES:
                return Amount(plus=kinds.setup.prizes)
            case filters.Measure.KNOCKED_OUT:
                return Amount()
            case filters.Measure.DRAWN_BY_EFFECTS:
                self.counts_draws = True
                return Amount(Measure.DRAWN_BY_EFFECTS)
            case filters.Measure.DRAWN_THIS_TURN:
                self.counts_draws = True
                return Amount(Measure.DRAWN)
            case filters.Measure.OPPONENT_LANDS:
                return Amount(Measure.OPPONENT_LANDS)
            case filters.Measure.OPPONENT_LEAD:
                lands = self.tally(kinds.fitting(of_type("land")), Zone.BOARD)
                return Amount(Measure.OPPONENT_LANDS, lands)
            case filters.Measure.OPPONENTS:
                return Amount(plus=kinds.setup.opponents)
            case filters.Measure.ON_THE_DRAW:
                return Amount(plus=kinds.setup.on_the_draw)
            case filters.Measure.LIFE_GAINED | filters.Measure.ENERGY | filters.Measure.EXPERIENCE:
                return Amount(Measure.TALLY, self.stock(measure))
            case filters.Measure.LIFE_AHEAD:
                return Amount(Measure.LIFE, plus=-kinds.setup.life)
            case filters.Measure.COMMANDERS:
                return Amount(plus=len(kinds.setup.commanders))
            case filters.Measure.IDENTITY:
                return Amount(plus=len(kinds.setup.identity))
            case filters.Measure.COMMANDER_CASTS:
                return Amount(
                    Measure.TALLY, self.tally(kinds.fitting(of_type("commander")), Zone.LED)
                )
            case filters.Measure.ATTACKING:
                return among(Measure.ATTACKING, Zone.BOARD)
            case filters.Measure.TAPPED:
                return among(Measure.TAPPED, Zone.BOARD)
            case filters.Measure.POWERS:
                return grouped(Measure.VARIETY, lambda face: face.power)
            case filters.Measure.NAMESAKES:
                return grouped(Measure.HIGHEST, lambda face: face.name)
            case filters.Measure.AT_HAND:
                return Amount(Measure.TALLY, self.tally(fitting, Zone.HAND, Zone.BOARD))
            case filters.Measure.EVENT_SIZE:
                self.numbers_read.add("power")
                return Amount(Measure.EVENT_SIZE)
            case filters.Measure.COLOURS_SPENT:
                return Amount()  # where it can be counted, the simplification has made it X
            case filters.Measure.MANA_SPENT:
                return Amount(Measure.SPENT)
            case filters.Measure.FROM_HAND:
                return Amount(Measure.FROM_HAND)
            case filters.Measure.SPENT_BEFORE | filters.Measure.SPENT_SO_FAR:
                self.stock(filters.Measure.SPENT_SO_FAR)
                is_before = measure is filters.Measure.SPENT_BEFORE
                return Amount(Measure.SPENT_BEFORE if is_before else Measure.EVENT_SIZE)

    def _devotion(self, cards: Filter) -> int:
        words = [test.word for group in cards for test in group if isinstance(test, Is)]
        colours = {COLOUR_WORDS[word] for word in words if word in COLOUR_WORDS}
        weights = {
            (kind, Zone.BOARD): sum(bool(colours & {*symbol}) for symbol in cost.symbols)
            for kind, side in enumerate(self.kinds.sides)
            if side.face and (cost := side.face.cost)
        }
        return self.weighted({place: weight for place, weight in weights.items() if weight})
