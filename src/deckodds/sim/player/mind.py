"""The player's records: its network, its search, and what it notes while it practises."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Annotated

from deckodds.sim.native.records import Byte, Long, Record, Short
from deckodds.sim.native.vectors import Vector
from deckodds.sim.rules.goal import REASONS
from deckodds.sim.rules.state import MOST_MOVES, MOST_PERMANENTS, MOST_WAITING, PILES, State, Supply
from deckodds.sim.tables.codes import Zone
from deckodds.sim.tables.rows import FEW_KINDS, MOST_KINDS, MOST_NODES, MOST_STEPS, PILE_ROOM

# A card's features are by slot: its zone, or one of these.
SECOND, THIRD, DEEPER, DEEPEST, SECOND_IN_PLAY, THIRD_IN_PLAY, BUSY, COUNTED = range(
    Zone.BOARD + 1, Zone.BOARD + 9
)
"""`SECOND` and `THIRD` are more copies in hand, and `SECOND_IN_PLAY` and `THIRD_IN_PLAY` in play.
`DEEPER` and `DEEPEST` are known cards under the top one. `BUSY` is a tapped or used permanent.
`COUNTED` is one with a counter or a link, and the slots after it are for more."""
MOST_COUNTERS = 4
SLOTS = COUNTED + MOST_COUNTERS

# A gauge is a number, with a feature for each of its levels.
LEVELS = 16
MANA, LASTING_MANA, NEXT_MANA, NEXT_LASTING_MANA, FLOATING, PEAK = range(6)
DROPS, LANDS, LANDS_HELD, HAND, DRAWN, PICKS, LIFE, LIBRARY, HOLDS, TURN, STAGE = range(6, 17)
COLOUR, NEXT_COLOUR, HELD_COLOUR, FIRST_LEFT = 17, 23, 29, 35
FIRST_TALLY = FIRST_LEFT + FEW_KINDS
MOST_TALLIED = 64
FIRST_GOAL = FIRST_TALLY + MOST_TALLIED
SHORT, VERDICT, AT_HAND, GAP, NEXT_GAP, FAR_GAP, PIPS, NEXT_PIPS, FAR_PIPS = range(9)
"""The gauges of one count of the goal: the cards `SHORT`, its `VERDICT`, the cards `AT_HAND`, and
the mana (`GAP`) and colours (`PIPS`) that it lacks now, next turn and by its deadline."""
SPEND, NEXT_SPEND, FAR_SPEND, STOCK, STUCK, FAR_STUCK, SPELLS, CHEAPEST = range(8)
"""The gauges of tempo: the mana to `SPEND` now, next turn and the turn after; the `STOCK` of mana
value at hand; the spells `STUCK` on colours now and later; all `SPELLS`; and the `CHEAPEST`."""
GOAL_GAUGES, MOST_GOALS = 9, 64
GAUGES = FIRST_GOAL + GOAL_GAUGES * MOST_GOALS
EVEN = 4
"""The level of a gap of 0."""

HORIZON = 12
"""Turns left that the network tells apart."""
HEADS = 2 * HORIZON
SCORE, CLOSENESS, OUTPUTS = range(3)
MOST_TASKS = 256
NEW_HANDS = MOST_TASKS * LEVELS
MOST_FEATURES = 32_768
MOST_ACTIVE = (
    PILES * PILE_ROOM + 3 * MOST_PERMANENTS + MOST_WAITING + GOAL_GAUGES * MOST_NODES + GAUGES
)

MOST_POSITIONS = 512
SEEN_ROOM = 4 * MOST_POSITIONS
LINE = 6
REMEMBERED = 1 << 17
BATCH = 1 << 12
"""The most games in one call."""
MOST_SAMPLES = 4_096
SAMPLE_ROOM = 64 * MOST_SAMPLES


class Net(Record):
    """The network. Features add up to hidden units, which a head for the turns left weighs."""

    output: Annotated[list[Vector], OUTPUTS * HEADS]
    row: Annotated[list[Vector], MOST_FEATURES]
    bias: Annotated[list[float], OUTPUTS * HEADS]
    new_hand: Annotated[list[float], OUTPUTS * NEW_HANDS]
    """What a hand is worth before it is seen, by task and mulligans: a plain average."""


class Layout(Record):
    """The number of each feature; 0 for one that cannot occur."""

    first_head: int
    first_task: int
    first_limit: int
    colours: int
    """A bit for each colour that has gauges."""
    piles: int
    """A bit for each pile whose cards have features."""
    gauge: Annotated[list[int], GAUGES]
    step: Annotated[list[int], MOST_STEPS]
    card: Annotated[list[int], MOST_KINDS * SLOTS]


@dataclass(frozen=True)
class Style(Record):
    """How hard the player thinks."""

    width: int
    """The most positions that one search opens."""
    optimism: float
    hope: float
    """A position is opened if it beats the best end with `optimism` times its doubt, plus `hope`.
    """
    consolation: float
    """What coming near is worth beside the goal."""
    despair: float
    """A game is given up when its value falls below this."""
    noise: float = 1
    """How far the network's values are doubted, where they speak against a person's habits."""
    curiosity: float = 0
    """The share of the searches that end in a random position."""
    doubt: float = 0
    spread: float = 0
    """`doubt` is the share of searches that pick the best after adding noise of size `spread`."""
    thoroughness: float = 0
    """The share of searches that open many positions, however poor they look."""


class Value(Record):
    """What a position is expected to come to."""

    score: float
    closeness: float
    """How near the goal it will come, which tells games apart even where wins are rare."""


class Scale(Record):
    """How an output becomes a score. With no span it is a chance."""

    base: float
    """The tempo that is sure, and a rough outlook for the rest."""
    span: float
    """About how far `base` may be off."""


class Position(Record):
    """What a search knows of one of its states."""

    parent: int
    move: int
    is_end: bool
    """Whether the line stops here: an unknown card comes, or the game is decided."""
    is_open: bool
    is_valued: bool
    """Whether the network gave its value."""
    passes: bool
    """Whether its move left nothing to do but pass."""
    wasted: int
    """The land drops passed over on the way here."""
    value: Value
    worth: float
    """The value in one number, with what breaks ties."""
    best: int
    """The best end that the search found below this position."""


class Seen(Record):
    key: Long
    search: Long


class Recollection(Record):
    key: Long
    line: Annotated[list[int], LINE]


class Role(IntEnum):
    """What a sample is for. A lesson is learnt backwards, carrying a target along."""

    RESULT = 0
    """No position: its value is the target of those before it."""
    END = auto()
    """The end of a line that was played. The target then moves toward its value."""
    STEP = auto()
    """A position on the way to an `END`."""
    BYWAY = auto()
    """Off the line, with a value of its own for a target."""
    HAND = auto()
    """No position: a hand is dealt, and its head is its place among the new hands."""
    BREAK = auto()
    """No position: the end before it learns nothing from what came after."""


class Sample(Record):
    role: Role
    head: int
    start: int
    stop: int
    value: Value
    scale: Scale


class Lesson(Record):
    """The positions of some games of practice, with the values that they should have."""

    samples: int
    features: int
    wins: int
    work: Long
    sample: Annotated[list[Sample], MOST_SAMPLES]
    feature: Annotated[list[Short], SAMPLE_ROOM]


class Ending(Record):
    """How one reported game ended."""

    outcome: Byte
    tempo: Short
    sighted: Annotated[list[Long], 2]


class Totals(Record):
    counted: Long
    wins: Long
    noted: Long
    noted_wins: Long
    stopped: Long
    studied: Long
    lands: Long
    mana: Long
    mulligans: Annotated[list[Long], PILE_ROOM]
    failures: Annotated[list[Long], MOST_NODES * REASONS]


class Player(Record):
    """One thread's player: its network, its search, and its totals."""

    net: Net
    layout: Layout
    style: Style
    seed: Long
    studied: int
    """How many of the first games are played to their end, to give the averages."""
    stops_at_hand: bool
    """Whether games end once a hand is kept."""
    occasion: Long
    """Tells this run's recollections from those of others."""
    plays_matter: bool
    is_relaxed: bool
    """Whether no move can change the result any more."""
    despair: float
    """The style's `despair`, or 0 in a game that is played on whatever happens."""
    is_lost: bool
    """Whether a search found no move, which is a fault of the engine."""
    work: Long
    """The moves tried."""
    searches: Long
    positions: int
    chosen: int
    turn: int
    """The turn of the search's first position."""
    clock: int
    library: int
    idling: int
    """`clock` is the real turn, `library` its smallest library, and `idling` the searches since
    either changed."""
    must_pass: bool
    sees_ahead: bool
    """Whether a line may run on into later turns."""
    is_thorough: bool
    head: int
    scale: Scale
    active: int
    length: int
    lands_held: int
    spread_held: Long
    next: Supply
    supply: Supply
    next_usable: Supply
    usable: Supply
    """`usable` and `next_usable` are the parts of `supply` and `next` that may pay for one spell.
    """
    feature: Annotated[list[int], MOST_ACTIVE]
    line: Annotated[list[int], 2 * MOST_POSITIONS]
    move: Annotated[list[int], MOST_MOVES]
    position: Annotated[list[Position], MOST_POSITIONS]
    seen: Annotated[list[Seen], SEEN_ROOM]
    number: Annotated[list[int], BATCH]
    """The numbers of the games to play next. `ending` has how each ended."""
    ending: Annotated[list[Ending], BATCH]
    totals: Totals
    after: State
    """The state in which an opponent's pick is tried out."""
    recollection: Annotated[list[Recollection], REMEMBERED]
    state: Annotated[list[State], MOST_POSITIONS]


class Learner(Record):
    net: Net
    gradient: Annotated[list[Vector], MOST_FEATURES]
    rate: float
    family_rate: float
    family_calm: float
    output_rate: float
    closeness_weight: float
    foresight: float
    """How much of a position's target is the game's later course, and not the next value."""
    target: Value
    features: int
    families: int
    samples: int
    """The samples since the families last learnt. `gradient` is added up over the same ones."""
    is_touched: Annotated[list[bool], MOST_FEATURES]
    head_squares: Annotated[list[float], OUTPUTS * HEADS]
    hands: Annotated[list[int], NEW_HANDS]
    """How many samples of each new hand have been learnt."""
    squares: Annotated[list[float], MOST_FEATURES]
    family_squares: Annotated[list[float], 8 * MOST_FEATURES]
    family_end: Annotated[list[int], 8 * MOST_FEATURES]
    member: Annotated[list[int], 64 * MOST_FEATURES]
