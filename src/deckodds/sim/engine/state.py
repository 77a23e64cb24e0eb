"""What changes in a game, and the one record that holds it with the tables."""

from typing import Annotated

from deckodds.sim.engine.codes import MASKS, REASONS
from deckodds.sim.engine.layout import (
    ROOM,
    Ability,
    Aim,
    Amount,
    Kind,
    Mode,
    Node,
    Standing,
    Step,
    Weight,
)
from deckodds.sim.engine.quick.records import (
    MOST_IDEAS,
    MOST_WISHES,
    Idea,
    Means,
    Needs,
    Role,
    Wish,
)
from deckodds.sim.engine.records import Bits, Byte, Record
from deckodds.sim.engine.rules import SLOTS, Rules
from deckodds.sim.engine.scratch import BOARD_ROOM, Growth, Matching, Purse, Survey

MOST_TOKENS = 200
MOST_NODES = 8_000
MOST_FILTERS = 250
LINE = 6
"""The moves in a plan; a longer turn takes several plans."""
DEPTH, BEAM = 14, 24
"""The most moves in a line of the search, and the most lines that it keeps."""
MEMORY = 1 << 17
"""The plans and choices remembered."""
JOKERS = 3
"""Each aim has a chance for no tutor, for one, and for two."""
ENDINGS, TURNS_AHEAD = 5, 2
"""The ways to end a turn that are played on from, and how far."""
TRACE_ROOM = 50_000
STACK_ROOM = 200
BATCH = 1 << 14
"""The most games in one call."""


class Pile(Record):
    size: int
    cards: Annotated[list[int], ROOM]


class Permanent(Record):
    kind: int
    counters: int
    serial: int
    tapped: bool
    sick: bool
    used: bool
    was_cast: bool


class State(Record):
    """All that the player knows. The hand and the board are kept in order of kind, so that equal
    positions are equal in memory."""

    role: int
    turn: int
    drops: int
    life: int
    looks: int
    """In a plan, the unseen cards gone through, in percent of a card."""
    glimpses: int
    """The same for scries, which count once a draw follows."""
    early_looks: int
    thinned: int
    """In a plan, the lands searched out of the library."""
    standing: int
    """Permanents with standing effects."""
    serial: int
    permanents: int
    value: float
    promise: float
    key: Bits
    line: Annotated[list[int], DEPTH]
    hand: Pile
    top: Pile
    """Known cards on the library, the topmost last."""
    looked_at: Pile
    aside: Pile
    pool: Pile
    """Each is its colours, plus MASKS times one more than the filter that restricts it."""
    tallies: Pile
    left: Pile
    """By kind, the cards that a search may find, as far as the player knows."""
    offers: Pile
    later: Pile
    limits: Pile
    board: Annotated[list[Permanent], BOARD_ROOM]


class Trigger(Record):
    ability: int
    serial: int


class Memory(Record):
    key: Bits
    line: Annotated[list[int], LINE]


class Endings(Record):
    """The best ways found to end one turn with no card dug for, the best first."""

    size: int
    tried: int
    order: Annotated[list[int], ENDINGS]
    state: Annotated[list[State], ENDINGS]


class Event(Record):
    what: int
    kind: int
    first: int
    second: int


class Totals(Record):
    counted: int
    wins: int
    noted: int
    noted_wins: int
    studied: int
    misplays: int
    """Planned moves that could not be made. There are none, unless the engine is at fault."""
    mulligans: Annotated[list[int], ROOM]
    by_turn: Annotated[list[int], SLOTS]
    lands: Annotated[list[int], SLOTS]
    mana: Annotated[list[int], SLOTS]
    failures: Annotated[list[int], MOST_NODES * REASONS]


class Game(Record):
    rules: Rules
    library: Pile
    """The cards to shuffle."""
    held: Pile
    commanders: Pile
    searchable: Pile
    copies: Pile
    """Of each kind in the library, if any card searches."""
    buried: Pile
    """The tallies of the graveyard."""
    is_deadline: Annotated[list[Byte], SLOTS]
    kind: Annotated[list[Kind], ROOM]
    ability: Annotated[list[Ability], 4_000]
    step: Annotated[list[Step], 10_000]
    amount: Annotated[list[Amount], 10_000]
    mode: Annotated[list[Mode], 4_000]
    standing: Annotated[list[Standing], 1_000]
    node: Annotated[list[Node], MOST_NODES]
    aim: Annotated[list[Aim], MOST_NODES]
    leaf: Annotated[list[int], MOST_NODES]
    mana_goal: Annotated[list[int], MOST_NODES]
    wish: Annotated[list[Wish], MOST_WISHES]
    role: Annotated[list[Role], ROOM]
    link: Annotated[list[int], 100_000]
    weight: Annotated[list[Weight], 300_000]
    fits: Annotated[list[Byte], MOST_FILTERS * ROOM]
    price: Annotated[list[int], MASKS]
    favourite: Annotated[list[int], MASKS]
    """The colour to name, out of each set of colours."""

    order: Bits
    luck: Bits
    """Two random streams: for the order of the library, and for all else."""
    upcoming: Pile
    """Unseen cards whose order is settled, the topmost first. They lie on the rest."""
    slots: Pile
    unseen: int
    """The rest, with NONE where a card has left, and their number."""
    bottom: Pile
    prizes: Pile
    dearest: int
    was_met: bool
    """Whether the goal was met before the latest search."""
    has_learnt: bool
    is_quick: bool
    may_stop: bool
    is_over: bool
    """Whether no play can change the outcome any more."""
    is_last_move: bool
    due: int
    """The turn's draws, while the player thinks in the upkeep."""
    searched: int
    moved: Pile
    """By the latest step that moves cards."""
    last_counters: int
    """Of the permanent whose ability this is, in case its cost takes it away."""
    value_sought: int
    entered: int
    peak: int
    is_studied: bool
    waiting: int
    stack: Annotated[list[Trigger], STACK_ROOM]
    history: Annotated[list[int], SLOTS * ROOM]
    verdict: Annotated[list[int], MOST_NODES]
    why: Annotated[list[int], MOST_NODES]
    blame: Annotated[list[int], MOST_NODES]
    lands: Annotated[list[int], SLOTS]
    mana: Annotated[list[int], SLOTS]
    coming: Annotated[list[int], ROOM]
    odds: Annotated[list[float], MOST_NODES * JOKERS]
    spread: Annotated[list[float], MOST_NODES]
    needs: Needs
    means: Means
    idea: Annotated[list[Idea], MOST_IDEAS]
    survey: Survey
    growth: Growth
    matching: Matching
    purse: Purse
    plan: Annotated[list[int], LINE]
    found: Annotated[list[int], LINE]
    """The best line of the latest search."""
    moves: Pile
    real: State
    trial: State
    future: State
    endings: Annotated[list[Endings], TURNS_AHEAD + 1]
    beam: Annotated[list[State], 2 * BEAM + 1]
    slot: Annotated[list[int], 2 * BEAM + 1]
    memory: Annotated[list[Memory], MEMORY]

    totals: Totals
    outcome: Annotated[list[int], BATCH]
    events: int
    event: Annotated[list[Event], TRACE_ROOM]
