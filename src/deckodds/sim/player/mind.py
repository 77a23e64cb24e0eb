"""The player's records: its network, its search, and what it notes while it practises."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.sim.native.records import Byte, Long, Record
from deckodds.sim.native.vectors import Vector
from deckodds.sim.rules.goal import REASONS
from deckodds.sim.rules.state import State, Supply
from deckodds.sim.tables.codes import Zone
from deckodds.sim.tables.rows import MOST_KINDS, MOST_NODES, MOST_STEPS, PILE_ROOM

# A card's features are by slot: its zone, or one of these.
SECOND, THIRD, DEEPER, DEEPEST, SECOND_IN_PLAY, THIRD_IN_PLAY, BUSY, COUNTED = range(
    Zone.BOARD + 1, Zone.BOARD + 9
)
"""More copies in hand, cards under the top one, more copies in play, a permanent that is tapped or
used, and one with a counter; the slots after that are for more counters."""
MOST_COUNTERS = 4
SLOTS = COUNTED + MOST_COUNTERS

# A gauge is a number, with a feature for each of its levels.
LEVELS = 16
MANA, LASTING_MANA, NEXT_MANA, NEXT_LASTING_MANA, FLOATING, PEAK = range(6)
DROPS, LANDS, LANDS_HELD, HAND, DRAWN, PICKS, LIFE, LIBRARY, HOLDS, TURN = range(6, 16)
COLOUR, NEXT_COLOUR, HELD_COLOUR, FIRST_TALLY = 16, 22, 28, 34
MOST_TALLIED = 64
FIRST_GOAL = FIRST_TALLY + MOST_TALLIED
SHORT, VERDICT, AT_HAND, GAP, NEXT_GAP, FAR_GAP, PIPS, NEXT_PIPS, FAR_PIPS = range(9)
"""The gauges of one count of the goal."""
GOAL_GAUGES, MOST_GOALS = 9, 64
GAUGES = FIRST_GOAL + GOAL_GAUGES * MOST_GOALS
EVEN = 4
"""The level of a gap of 0."""

HORIZON = 12
"""Turns left that the network tells apart."""
HEADS = 2 * HORIZON
MOST_TASKS = 256
MOST_FEATURES = 96_000
MOST_ACTIVE = 512
"""A position with more features is judged by its first ones."""

MOST_POSITIONS = 512
SEEN_ROOM = 4 * MOST_POSITIONS
LINE = 6
REMEMBERED = 1 << 17
BATCH = 1 << 12
"""The most games in one call."""
MOST_SAMPLES = 4_096
SAMPLE_ROOM = 64 * MOST_SAMPLES
MOST_DECISIONS = 1_024


class Net(Record):
    """Features add up to hidden units. A head, one for each number of turns left, weighs those."""

    output: Annotated[list[Vector], HEADS]
    row: Annotated[list[Vector], MOST_FEATURES]
    bias: Annotated[list[float], HEADS]


class Layout(Record):
    """The number of each feature; 0 for one that cannot occur."""

    first_head: int
    first_task: int
    first_limit: int
    colours: int
    """Those that have gauges."""
    piles: int
    """A bit for each pile whose cards have features."""
    gauge: Annotated[list[int], GAUGES]
    step: Annotated[list[int], MOST_STEPS]
    card: Annotated[list[int], MOST_KINDS * SLOTS]


@dataclass(frozen=True)
class Style(Record):
    """How hard the player thinks."""

    width: int
    """The positions whose moves one search tries."""
    optimism: float
    hope: float
    """A position is opened while its value, times the first plus the second, beats the best end."""
    land_worth: float
    """What a land drop is worth beside the goal, as a share of the doubt that remains."""
    consolation: float
    """The score of a lost game that came as near as can be."""
    curiosity: float = 0
    """The share of the searches that end in a random position."""
    foresight: float = 0
    """How much of a position's target is the game's later course, and not the next value."""


class Position(Record):
    """What a search knows of one of its states."""

    parent: int
    move: int
    is_end: bool
    """Whether the line stops here: the turn is over, or an unknown card comes."""
    is_open: bool
    is_valued: bool
    """Whether the network gave its value."""
    value: float
    worth: float
    """The value, and what breaks ties."""
    best: float
    """The value of the best end below it."""


class Seen(Record):
    key: Long
    search: Long


class Recollection(Record):
    key: Long
    line: Annotated[list[int], LINE]


class Sample(Record):
    head: int
    start: int
    stop: int
    target: float


class Lesson(Record):
    """The positions of some games of practice, with the values that they should have."""

    samples: int
    features: int
    work: Long
    sample: Annotated[list[Sample], MOST_SAMPLES]
    feature: Annotated[list[int], SAMPLE_ROOM]


class Decision(Record):
    """One search of a game of practice."""

    start: int
    stop: int
    """The samples of its line, the end first."""
    ends_in_sample: bool
    is_random: bool
    value: float
    best: float


class Totals(Record):
    counted: Long
    wins: Long
    noted: Long
    noted_wins: Long
    studied: Long
    lands: Long
    mana: Long
    mulligans: Annotated[list[Long], PILE_ROOM]
    failures: Annotated[list[Long], MOST_NODES * REASONS]


class Player(Record):
    """One thread's."""

    net: Net
    layout: Layout
    style: Style
    seed: Long
    studied: int
    """The first games, which are played to their end and give the averages."""
    occasion: Long
    """Tells this run's recollections from those of others."""
    plays_matter: bool
    is_relaxed: bool
    """Whether no move can change the result any more."""
    is_lost: bool
    """Whether a search found no move, which is a fault of the engine."""
    work: Long
    """The moves tried."""
    searches: Long
    positions: int
    chosen: int
    turn: int
    library: int
    idling: int
    """The searches since the turn began or the library last shrank."""
    head: int
    active: int
    length: int
    lands_held: int
    spread_held: Long
    next: Supply
    supply: Supply
    feature: Annotated[list[int], MOST_ACTIVE]
    line: Annotated[list[int], MOST_POSITIONS]
    position: Annotated[list[Position], MOST_POSITIONS]
    seen: Annotated[list[Seen], SEEN_ROOM]
    decision: Annotated[list[Decision], MOST_DECISIONS]
    outcome: Annotated[list[Byte], BATCH]
    totals: Totals
    after: State
    """The opponent's pick, tried out."""
    recollection: Annotated[list[Recollection], REMEMBERED]
    state: Annotated[list[State], MOST_POSITIONS]


class Learner(Record):
    net: Net
    gradient: Annotated[list[Vector], MOST_FEATURES]
    """Since the families last learnt."""
    rate: float
    family_rate: float
    family_calm: float
    output_rate: float
    features: int
    families: int
    is_touched: Annotated[list[bool], MOST_FEATURES]
    head_squares: Annotated[list[float], HEADS]
    squares: Annotated[list[float], MOST_FEATURES]
    family_squares: Annotated[list[float], 4 * MOST_FEATURES]
    family_end: Annotated[list[int], 4 * MOST_FEATURES]
    member: Annotated[list[int], 32 * MOST_FEATURES]
