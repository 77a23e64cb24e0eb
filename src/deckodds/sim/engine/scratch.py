"""Records that are worked out anew for each payment and each forecast."""

from typing import Annotated

from deckodds.model import limits
from deckodds.sim.engine.layout import Cost
from deckodds.sim.engine.records import Bits, Record

BOARD_ROOM = limits.LIBRARY + 250
MOST_MANA = limits.MANA
MOST_DEMANDS = 62
MOST_PROMISES = 12


class Option(Record):
    """A mode of one permanent, as it could be used now."""

    mode: int
    start: int
    size: int
    input: int
    price: int


class Source(Record):
    owner: int
    start: int
    options: int
    chosen: int


class Unit(Record):
    colours: int
    source: int
    """NONE for the pool."""
    at: int
    price: int
    is_spent: bool


class Matching(Record):
    """Each demand is given a supply of its own."""

    open: Bits
    taker: Annotated[list[int], MOST_DEMANDS]
    accepts: Annotated[list[Bits], MOST_DEMANDS]
    """What the supply in `taker` could serve."""
    came_from: Annotated[list[int], MOST_DEMANDS]
    queue: Annotated[list[int], MOST_DEMANDS]


class Purse(Record):
    """The mana at hand, worked out anew for each payment."""

    lasting: int
    dear: int
    colours: int
    combinations: int
    has_converter: bool
    sources: int
    options: int
    made: int
    units: int
    source: Annotated[list[Source], BOARD_ROOM]
    option: Annotated[list[Option], 4 * BOARD_ROOM]
    mana: Annotated[list[int], 4 * MOST_MANA]
    unit: Annotated[list[Unit], 5 * MOST_MANA]
    order: Annotated[list[int], 5 * MOST_MANA]
    demand: Annotated[list[int], MOST_DEMANDS]
    demand_source: Annotated[list[int], MOST_DEMANDS]
    no_colours: Cost


class Promises(Record):
    size: int
    kinds: Annotated[list[int], MOST_PROMISES]
    """Twice the kind, plus one if it is on the battlefield."""


class Survey(Record):
    """The position, summed up for one deadline."""

    stage: int
    due: int
    steady: int
    stored: int
    now: int
    stored_now: int
    board_colours: int
    colours: int
    land_colours: int
    fix_cost: int
    """The colours that need no fixer, and the least that a fixer takes for the others."""
    drops: int
    has_drop: bool
    within_reach: int
    """The mana by the deadline, with a land on every turn."""
    early_drops: int
    """Before the deadline's turn."""
    quick_colours: int
    sure_lands: int
    """Those that enter untapped on any turn."""
    lost_mana: int
    """To permanents that will have left by the deadline."""
    quick_lands: int
    slow_lands: int
    rich_lands: int
    late_lands: int
    looks: float
    looks_today: float
    looks_a_turn: float
    lands: int
    coming: int
    is_met: bool
    is_doubtful: bool
    """Whether colours or tapped lands could make the forecast wrong."""
    lacks_cards: bool
    """Whether a card that the goal cannot do without is still to be found."""
    colours_now: int
    colours_today: int
    ramp: Promises
    digs: Promises
    tutors: Promises


class Growth(Record):
    """The turns to come, as the player imagines them."""

    deadline: int
    counts_lands: bool
    turn: int
    mana: int
    steady: int
    lands: int
    drops: int
    drops_a_turn: int
    quick: int
    slow: int
    rich: int
    playable: int
    drawn: int
    """Unseen lands that are taken to come, and are not played yet."""
    first_drawn: int
    used: int
