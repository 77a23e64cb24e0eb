"""What changes in a game, and the one record that holds it with the tables."""

from enum import IntEnum, auto
from typing import Annotated

from deckodds.sim.native.records import Byte, Long, Record, Short, Signal
from deckodds.sim.tables.codes import Zone
from deckodds.sim.tables.rows import (
    MOST_DEMANDS,
    MOST_KINDS,
    MOST_MODES,
    MOST_NODES,
    MOST_TALLIES,
    PILE_ROOM,
    Cost,
    Deck,
    Task,
)

MOVED, LIMITS, RECASTS, SPENT_CARDS = range(Zone.BOARD, 16)
"""Piles beside the zones. `MOVED` has the cards that abilities have just moved, `LIMITS` the limits
used this turn, `RECASTS` the twins in the graveyard that may be cast this turn, and `SPENT_CARDS`
those that a goal counts as spent."""
PILES = 16
MOST_PERMANENTS = 1_024
CROWD = 100
"""A game for tempo ends with more permanents than this. Some double with each land."""
MOST_WAITING = 1_024
MOST_LOTS = 64
MOST_SIZE = 30_000
"""The largest number that a frame keeps about its event."""
MOST_OPTIONS = 8_192
MOST_STEPS_IN_A_ROW = 100_000
MOST_MOVES = 16_384
TRACE_ROOM = 50_000
JOURNAL_ROOM = 250_000
SIGHTED = 126

PASS = -2
"""The move that ends a phase, or picks no more cards."""


class Pending(IntEnum):
    """What a state waits for."""

    NOTHING = 0
    PRIORITY = auto()
    PICK = auto()
    """A card, for the step that is resolving."""
    OPTION = auto()
    """One of `State.options`: a colour, a payment, a yes or a no, the next trigger."""
    LUCK = auto()
    """Only a copy stops here, since it cannot know what comes."""
    OVER = auto()


class Full(IntEnum):
    """The table that a game ran out of."""

    NOTHING = 0
    PERMANENTS = auto()
    STACK = auto()
    PILE = auto()
    POOL = auto()
    SOURCES = auto()
    STEPS = auto()
    MOVES = auto()
    JOURNAL = auto()


class Happening(IntEnum):
    """What a trace records."""

    DEALT = 0
    MULLIGAN = auto()
    TURN = auto()
    PAUSE = auto()
    MOVES = auto()
    ENTERS = auto()
    ACTS = auto()
    RESOLVES = auto()
    MAKES = auto()
    FLOATS = auto()
    ADDS = auto()
    PAYS = auto()
    TAPS = auto()
    UNTAPS = auto()
    ATTACHES = auto()
    NAMES = auto()
    SHUFFLES = auto()
    REACHES = auto()
    CHOOSES_X = auto()
    DREDGES = auto()
    BECOMES = auto()
    ATTACKS = auto()
    LIFE = auto()
    LOSES = auto()
    TAX = auto()
    FLIPS = auto()
    EVOLVES = auto()
    SWITCHES = auto()
    ENDS_TURN = auto()


class Topic(IntEnum):
    """What a journal records. All but the first three are as a turn ends."""

    DEALT = 0
    """A card of the hand that follows so many mulligans."""
    KEPT = auto()
    DRAWN = auto()
    """A card was kept, or came to the hand in any way."""
    LANDS = auto()
    MANA = auto()
    """All the mana that the turn could have made."""
    SPENT = auto()
    HAND = auto()
    LANDS_HELD = auto()
    # The rest are about a spell at hand, and say why it was not cast.
    LITTLE_MANA = auto()
    WRONG_COLOURS = auto()
    STRANDED = auto()
    """Wrong colours, with enough mana left unspent. Both entries hold the lacking colours."""
    OTHERS_FIRST = auto()
    HELD_BACK = auto()
    """There was mana for it, but it lacked something else, or had no use."""


class Permanent(Record):
    kind: Short
    own: Short
    former: Short
    """For a copy, `own` is what it really is and `former` what it reverts to at end of turn."""
    held: Short
    """The card that is exiled with it."""
    colours: Byte
    """The colours that were chosen for this permanent."""
    done: Byte
    """A bit for each of its once-only steps that has happened."""
    tapped: bool
    sick: bool
    used: bool
    was_cast: bool
    is_host: bool
    is_new: bool
    is_doomed: bool
    is_exerted: bool
    is_attacking: bool
    is_picked: bool
    """Whether the step that is resolving has picked it, and so may not again."""
    counters: int
    serial: int
    host: int


class Frame(Record):
    """An ability that is resolving, or waits to."""

    ability: Short
    step: Short
    kind: Short
    moved_from: Short
    """Where its own cards start in the pile MOVED; NONE until it begins."""
    this: int
    that: int
    last_that: int
    """`this` is its permanent's serial; `that` to `last_that` are those that it calls "that"."""
    cause: Short
    x: Short
    counters: int
    """Its permanent's counters, in case that leaves; for a spell, the copies still to come."""
    wanted: int
    """The picks that the step has left; NONE until it begins."""
    value: int
    """The mana value that the step seeks, or the amount of `Measure.GIVEN`."""
    floor: Short
    """Where the step's cards go in the pile TOP: under those that it put there before."""
    is_tied: bool
    """Whether it was triggered with the one below it, so that either may come first."""
    is_checked: bool
    is_open: bool
    """Whether the player may respond before it goes on."""
    was_cast: bool
    was_noted: bool
    has_named: bool
    """Whether its cause is a name, for which a card stands in the pile SET_ASIDE meanwhile."""
    is_doomed: bool
    """Whether the spell is exiled in place of going to the graveyard."""
    origin: Byte
    spent: Short
    """The zone that the spell was cast from, and the mana spent on it."""
    size: Short
    """The amount in its trigger's event; for a cast, the mana spent on spells this turn."""


class Floating(Record):
    mana: int
    count: int


class Supply(Record):
    """The most mana that could be made, whatever the colours."""

    total: int
    dear: int
    """The part of `total` that will not be there next turn."""
    colours: int
    is_restricted: bool
    has_converter: bool
    spread: Long


class State(Record):
    """All that the player knows, and no more. Equal positions are laid out alike."""

    is_real: bool
    is_blind: bool
    """Whether this copy has come to a card or a chance that it cannot know."""
    has_acted: bool
    has_orphans: bool
    knows_prizes: bool
    has_fought: bool
    """Whether combat has triggered anything, so that a second main phase has a point."""
    is_in_combat: bool
    is_lost: bool
    had_won: bool
    """`is_lost` is whether the player has lost; `had_won`, whether the goal was met for good by
    then."""
    is_crowded: bool
    declined: Zone
    """Where the cards on offer go if they are not cast."""
    offer_is_doomed: bool
    offer_x: Short
    offer_spent: Short
    """What the frame of a card on offer starts with."""
    rival: Short
    """The opponents who have had their turn since the last of the player's."""
    draws: Short
    """The cards drawn this turn."""
    pending: Pending
    options: int
    choices: int
    """How many moves a decision has."""
    answer: int
    turn: int
    phase: int
    drops: int
    life: int
    library: int
    taken: int
    """The mulligans taken."""
    tempo: int
    """What the spells cast so far will have added up to by the deadline."""
    drawn: int
    """The unknown cards that a copy has drawn."""
    peak: int
    """The most mana that could be spent at once this turn."""
    reached: int
    reached_now: int
    """The highest mana goal that has been met: `reached` ever, and `reached_now` this turn."""
    givers: int
    discounters: int
    voiders: int
    variants: int
    """Counts of permanents: `givers` give mana to others, `discounters` make spells cheaper,
    `voiders` keep the graveyard empty, and `variants` have gained something."""
    serial: int
    permanents: int
    waiting: int
    base: int
    """The frames that waited before the present one began."""
    lots: int
    depth: int
    """The greatest length that any pile has had, which bounds a copy."""
    marks: Long
    triggers: Long
    """A bit for each trigger that a permanent has, or a card in the graveyard might."""
    supply: Supply
    """The mana that could be made, as of the latest priority."""
    now: Frame
    size: Annotated[list[Short], PILES]
    pool: Annotated[list[Floating], MOST_LOTS]
    cards: Annotated[list[Short], PILES * PILE_ROOM]
    """The piles' first cards, then their second ones, so that a copy is one short stretch."""
    board: Annotated[list[Permanent], MOST_PERMANENTS]
    stack: Annotated[list[Frame], MOST_WAITING]
    tally: Annotated[list[int], MOST_TALLIES]
    settled: Annotated[list[int], MOST_NODES]
    """Each reading of the task; NONE before its deadline."""
    left: Annotated[list[Short], MOST_KINDS]
    """By kind, the cards in the library, and in the prizes until a search has shown those."""


class Hidden(Record):
    """What no player knows. Only the real state reads or changes it."""

    order: Long
    dealt: Long
    luck: Long
    rolls: Long
    """Two random streams: `order` for the cards and `luck` for all else. `dealt` and `rolls` are
    how far each has got."""
    slots: int
    unseen: int
    bottomed: int
    prized: int
    sighted: Annotated[list[Long], 2]
    """A bit for each slot that the order has come to, modulo `SIGHTED`."""
    slot: Annotated[list[Short], PILE_ROOM]
    """The cards between the known top and the bottom, with NONE where one has left."""
    bottom: Annotated[list[Short], PILE_ROOM]
    prize: Annotated[list[Short], PILE_ROOM]


class Option(Record):
    """A mode that a permanent could use now."""

    mode: int
    start: int
    stop: int
    """`start` and `stop` bound its mana in `Purse.lot`."""
    amount: int
    input: int
    price: int


class Source(Record):
    place: int
    start: int
    options: int
    chosen: int


class Share(Record):
    """What one permanent could add to a supply."""

    most: int
    lasting: int
    converted: int
    input: int
    """`converted` is the most that it nets by turning `input` other mana into its own."""
    colours: int
    twice: int
    """`colours` are those that it makes, and `twice` those of which it makes two."""


class Unit(Record):
    """A lot of mana as it is offered to a cost."""

    mana: int
    count: int
    spent: int
    source: int
    price: int


class Matching(Record):
    open: Long
    accepts: Annotated[list[Long], MOST_DEMANDS]
    came_from: Annotated[list[int], MOST_DEMANDS]
    queue: Annotated[list[int], MOST_DEMANDS]


class Purse(Record):
    """Room for working out a payment."""

    sources: int
    options: int
    lots: int
    units: int
    demands: int
    supply: Supply
    share: Share
    no_colours: Cost
    demand: Annotated[list[int], MOST_DEMANDS]
    taker: Annotated[list[int], MOST_DEMANDS]
    """The source whose input each symbol is; NONE for the cost itself."""
    source: Annotated[list[Source], MOST_PERMANENTS + 1]
    best: Annotated[list[int], MOST_PERMANENTS]
    mode: Annotated[list[int], MOST_MODES]
    option: Annotated[list[Option], MOST_OPTIONS]
    lot: Annotated[list[Floating], MOST_OPTIONS]
    unit: Annotated[list[Unit], MOST_OPTIONS + MOST_LOTS]
    order: Annotated[list[int], MOST_OPTIONS + MOST_LOTS]


class Verdict(Record):
    """The judgement on one node of a goal."""

    holds: bool
    is_final: bool
    reason: int
    """Why it failed."""
    blame: int
    closeness: float


class Event(Record):
    what: Happening
    kind: int
    first: int
    second: int


class Entry(Record):
    game: int
    turn: Byte
    topic: Byte
    kind: Short
    value: int


class Game(Deck):
    """One thread's tables, game and working room."""

    is_stopped: Signal
    full: Full
    is_traced: bool
    is_studied: bool
    is_journaled: bool
    has_opponent: bool
    number: int
    lands: int
    mana: int
    """`lands` and `mana` are as of the task's `studied_turn`."""
    spent: int
    made: int
    at_once: int
    """The real turn's mana: `spent`, the most that could have been `made`, and the most `at_once`.
    """
    entries: int
    moves: int
    picks: int
    events: int
    shifted: Permanent
    matching: Matching
    real: State
    hidden: Hidden
    purse: Purse
    task: Task
    move: Annotated[list[int], MOST_MOVES]
    pick: Annotated[list[int], MOST_KINDS + 1]
    verdict: Annotated[list[Verdict], MOST_NODES]
    event: Annotated[list[Event], TRACE_ROOM]
    entry: Annotated[list[Entry], JOURNAL_ROOM]
