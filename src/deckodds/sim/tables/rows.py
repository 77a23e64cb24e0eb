"""The rows that describe a deck and a goal. A game only reads them.

Each face of a card is a kind, and so is each token, each emblem and each other form of a permanent.
Rows refer to one another by number, with NONE for no row.
"""

from dataclasses import dataclass, field
from typing import Annotated

from deckodds.model import limits
from deckodds.sim.native.records import Byte, Long, Record, Short
from deckodds.sim.tables import codes
from deckodds.sim.tables.codes import (
    MANY,
    NONE,
    Evolution,
    Expiry,
    Gift,
    Measure,
    Names,
    Op,
    Palette,
    Part,
    Phase,
    Response,
    Stat,
    Trigger,
    Zone,
)

PILE_ROOM = 1_024
MOST_KINDS = 2_048
FEW_KINDS = 16
"""With at most so many kinds, the cards left in the library always tell positions apart."""
MOST_TALLIES = 4_096
MOST_FILTERS = 512
MOST_STEPS = 30_000
MOST_NODES = 8_192
MOST_MODES = 4_000
MOST_PIPS = 20
MOST_DEMANDS = 60
"""The most demands in one matching: coloured symbols to pay, or the separate cards of a sum."""
TURNS = limits.TURN + 2


@dataclass(frozen=True)
class Span(Record):
    start: int = 0
    stop: int = 0


@dataclass
class Cost(Record):
    total: int = 0
    colours: int = 0
    spread: Long = 0
    """`colours` and `spread` cover only the symbols that have one colour."""
    size: int = 0
    xs: Byte = 0
    life: Byte = 0
    """The life that is paid in place of some symbols."""
    pips: Annotated[list[Byte], MOST_PIPS] = field(default_factory=list)


@dataclass
class Amount(Record):
    """A number read off the game. With `least` and `most` it is a condition."""

    measure: Measure = Measure.FIXED
    of: int = NONE
    """A tally or a filter."""
    plus: int = 0
    times: int = 1
    stat: Stat = Stat.ONE
    tallies: Span = Span()
    least: int = 0
    most: int = MANY
    is_halved: bool = False


@dataclass
class Lot(Record):
    """Some mana that is all alike."""

    mana: int
    count: int
    palette: Palette = Palette.FIXED


@dataclass
class Mode(Record):
    """One way to make mana."""

    lots: Span
    times: int
    among: int
    only_for: int
    conditions: Span = Span()
    input: Cost = field(default_factory=Cost)
    taps: bool = True
    sacrifices: bool = False
    is_help: bool = False
    """Whether it pays for a spell without being mana, as convoke does."""
    counters: int = 0
    life: int = 0
    energy: int = 0
    price: int = 0
    amount: int = 0
    colours: int = 0
    twice: int = 0
    """`amount` is its mana, `colours` their colours, and `twice` those of which there are two. All
    are 0 if the game settles them."""
    is_best: bool = False
    """Whether the modes after it are pointless while it can be used."""


@dataclass
class Standing(Record):
    gift: Gift
    cards: int
    """The filter of the cards that get the gift; NONE for the permanent that this is attached to.
    """
    target: int
    """A mode, a factor, or the amount of a discount."""
    conditions: Span = Span()
    made: int = 0
    """The only colours that get a bonus; NONE for the chosen one, and 0 for all."""
    is_own: bool = False
    """Whether it asks after its own permanent: its counters, or the card exiled with it."""


@dataclass
class Step(Record):
    op: Op
    amount: int = NONE
    origin: Zone = Zone.BOARD
    to: Zone = Zone.BOARD
    cards: int = NONE
    target: int = 0
    """A kind, the ability with a cost, some colours, a sign, or the steps to skip."""
    declined: Zone = Zone.BOTTOM
    """Where an offered card goes if it is not cast; THIS is where it was."""
    rows: Span = Span()
    """Conditions, modes, or links: to what a search may find, to a token for each kind that
    could be copied, or to the tokens of a set."""
    names: Names = Names.ANY
    evolution: Evolution = Evolution.NONE
    value: int = NONE
    """An amount that bounds the cards' mana value."""
    total: int = NONE
    """The most that their mana values add up to."""
    times: int = NONE
    """An amount: of copies, or of the permanents that make a token into its set."""
    sharing: int = NONE
    """A filter for the permanents with which the cards share a colour, or else a creature type."""
    shares_colour: bool = False
    goes_on: bool = False
    """Whether the cards of the move before count toward its amount."""
    then_exiled: bool = False
    only_tapped: bool = False
    only_new: bool = False
    is_exact: bool = False
    optional: bool = False
    tapped: bool = False
    untapped: bool = False
    topmost: bool = False
    is_entering: bool = False
    is_passing: bool = False
    """`is_entering` and `is_passing` say whether a copy is made as it enters, and lasts one turn.
    """
    is_played: bool = False
    """Whether the card that evolves comes from the hand."""
    at_random: bool = False
    other: bool = False
    is_cost: bool = False
    minds_costs: bool = False
    """Whether it may not pick the cards that the costs moved, since targets are picked first."""
    is_hostile: bool = False
    """Whether the opponent picks."""
    is_mulligan: bool = False
    is_read: bool = False
    """Whether anything asks which cards it moved."""


@dataclass
class Ability(Record):
    """Anything that can be done or can happen, playing and casting included."""

    trigger: Trigger
    first_step: int
    kind: int = NONE
    face: int = 0
    """How far its kind is from the card's front."""
    cost: Cost = field(default_factory=Cost)
    conditions: Span = Span()
    watch: int = NONE
    limit: int = NONE
    """The number of a limit. Abilities with the same one are used once a turn between them."""
    second_limit: int = NONE
    discounts: Span = Span()
    zones: int = 0
    """A bit for each zone from which it is a move."""
    home: Zone = Zone.BOARD
    """Where its card is, if not on the battlefield."""
    is_buried: bool = False
    """Whether it works in the graveyard."""
    is_aware: bool = False
    """Whether it reads its cause, its X or how it was cast. Other frames forget those."""
    is_usual: bool = False
    """Whether it is a spell cast for its mana cost."""
    is_drop: bool = False
    """Whether it takes one of the turn's land drops."""
    is_noted: bool = False
    is_recast: bool = False
    is_mana: bool = False
    """Whether a payment would also use it by itself."""
    response: Response = Response.NONE
    invitation: Response = Response.NONE
    """`response` is the moment at which it may respond, and `invitation` the one that it makes."""
    taps: bool = False
    once_a_turn: bool = False
    delves: bool = False
    is_for_upkeep: bool = False
    """Whether it is an instant that searches for the card to draw."""
    is_idle: bool = False
    """Whether no effect and no goal could notice it, but for the mana and the card it takes."""
    is_batched: bool = False
    is_cast: bool = False
    spender: int = codes.NO_SPELL
    """The kind that restricted mana has to fit: a spell, or the land whose ability it is."""


@dataclass
class Kind(Record):
    card: int = NONE
    """What it is in the hand; NONE for a token."""
    twin: int = 0
    """The first kind that nothing in these games tells from it. Piles are in order of this."""
    plain: int = 0
    plain_colours: int = 0
    plain_spread: Long = 0
    """The `plain` fields give its mana, if its one way to make any is to tap for a fixed amount."""
    modes: Span = Span()
    in_hand: Span = Span()
    elsewhere: Span = Span()
    """Its moves from the other zones off the battlefield."""
    on_board: Span = Span()
    standing: Span = Span()
    triggers: Long = 0
    """A bit for each trigger among `on_board`."""
    is_land: bool = False
    has_land: bool = False
    """Whether any face of the card is a land, or the card can become a resource."""
    can_enter: bool = False
    room: Span = Span()
    """The conditions on which it can enter."""
    parents: int = NONE
    grandparents: int = NONE
    """`parents` and `grandparents` are filters for its earlier stages."""
    legend: int = NONE
    """A number that legendary permanents of one name share; else NONE."""
    base: int = 0
    gains: Span = Span()
    variants: int = NONE
    """The first variant of a base kind, which has one for each set of its `gains`."""
    forms: Span = Span()
    back: int = NONE
    token: int = NONE
    """`forms` are the kinds that it may choose to be, `back` the one that it transforms into, and
    `token` that of a copy of it."""
    expiry: Expiry = Expiry.NEVER
    dredge: int = 0
    can_attack: bool = False
    is_watched: bool = False
    """Whether its attack could trigger another card."""
    is_vigilant: bool = False
    takes_no_mana: bool = False
    voids_graveyard: bool = False
    has_response: bool = False
    is_aura: bool = False
    is_frail: bool = False
    is_stunned: bool = False
    tribes: Long = 0
    """A bit for each of its creature types, if anything compares those."""
    waits: bool = False
    """Whether it has summoning sickness."""
    stays_tapped: bool = False
    enters_tapped: bool = False
    skips_draw: bool = False
    shows_top: bool = False
    gives_mana: bool = False
    gives_discount: bool = False
    unless: Span = Span()
    counters: int = 0
    extra_lands: int = 0
    power: int = 0
    toughness: int = 0
    value: int = 0
    worth: int = NONE
    """What casting it adds to the tempo each turn; NONE if it does not score."""
    colours: int = 0
    snow: int = 0
    price: int = 0
    """The price of tapping it for mana."""
    makes: int = 0
    """Every type of mana that it could make."""
    land_spread: Long = 0
    """The spread of the mana that the card's land faces could make."""
    needs: Long = 0
    cheapest: int = 0
    """`needs` is the spread of its costs, and `cheapest` the least that one could come to."""


@dataclass
class Presence(Record):
    """What it means for a card of one kind to be in one zone."""

    mark: Long
    """What it adds to the key of a position; 0 if nothing could notice it there."""
    weights: Span
    like: int
    """The first kind that is as good there."""


@dataclass
class Weight(Record):
    tally: int
    weight: int


@dataclass
class Reading(Record):
    """A tally as it stands at a deadline. The tally may be `MOST_MANA` or the like."""

    tally: int
    turn: int


@dataclass
class Node(Record):
    """A part of a goal. It comes after its own parts in the task's list."""

    part: Part
    least: int
    most: int = MANY
    reading: int = NONE
    parts: Span = Span()
    """Links to nodes; in a part of a sum, to a reading or NONE for each of its sets of cards."""
    gauge: int = NONE
    """A number that counts of the same thing share, over all the tasks."""
    at_hand: int = NONE
    spells: int = NONE
    spell: int = NONE
    """For a cast: `at_hand` tallies its cards, `spells` filters them, `spell` is the cheapest way.
    """


class Task(Record):
    """One library and one goal for the cards of a `Deck`."""

    number: int
    goal: Span
    keep: Span
    given: Span
    redraw: Span
    noted: Span
    deadline: int
    """The goal's last deadline."""
    last_turn: int
    studied_turn: int
    extra_turn: int
    asks_of_prizes: bool
    has_latches: bool
    most_tempo: int
    """The cap on a game's tempo; 0 unless the goal is tempo."""
    mean_worth: float
    land_share: float
    """`mean_worth` and `land_share` are averages over the library's cards."""
    first_hand: int
    last_hand: int
    """`first_hand` is the mulligans taken at the start, and `last_hand` the most."""
    chooses_hand: bool
    swaps: bool
    hand: int
    held: int
    returned: int
    """Numbers of cards: `hand` are dealt, `held` are known in hand, `returned` go back at once."""
    readings: int
    nodes: int
    links: int
    slots: int
    size: int
    """The cards in the library. Any more of its `slots` hold NONE."""
    commanders: int
    commander: Annotated[list[Short], PILE_ROOM]
    span: Annotated[list[float], 128]
    """By turn: the share of `most_tempo` by which positions may differ in what is to come."""
    known: Annotated[list[Short], PILE_ROOM]
    """The cards held, then those put back."""
    library: Annotated[list[Short], PILE_ROOM]
    home: Annotated[list[Short], MOST_KINDS]
    """The slot where each kind begins, in the library before any change."""
    copies: Annotated[list[Short], MOST_KINDS]
    reading: Annotated[list[Reading], MOST_NODES]
    node: Annotated[list[Node], MOST_NODES]
    link: Annotated[list[int], 8 * MOST_NODES]


class Deck(Record):
    """The cards, and the rules of the game that they are played in."""

    kinds: int
    tallies: int
    prizes: int
    life: int
    extra: int
    is_contested: bool
    """Whether an opponent acts."""
    rules: int
    """The emblem with the game's own abilities, or NONE."""
    buried_triggers: Long
    zones: int
    """`buried_triggers` has a bit for each trigger that works in the graveyard, and `zones` for
    each zone with moves."""
    gifts: int
    gain_givers: int
    doublers: int
    energy: int
    life_gained: int
    expended: int
    """The five fields above are tallies, each NONE if nothing reads it."""
    opponents: int
    on_the_draw: bool
    taxes_paid: int
    """The share of taxes that opponents pay, out of `codes.WHOLE`."""
    is_small: bool
    counts_life: bool
    counts_draws: bool
    alters_draws: bool
    responses: int
    has_expiries: bool
    has_changes: bool
    """Whether a permanent can change its kind."""
    is_graveyard_ordered: bool
    shows_top: bool
    colours: int
    """The colours that some cost asks for. The others are all alike."""
    needs: Long
    """The spread that the goal's spells ask for."""
    bottoming: int
    swapping: int
    destroying: int
    discarding: int
    drawing: int
    legend_rule: int
    """`bottoming` to `legend_rule` are the numbers of the game's own abilities."""
    first_phase: int
    """The place in `phase` where a turn begins."""
    phases: int
    dredgers: Span
    turn_tallies: Span
    mana_goals: Span
    phase: Annotated[list[Phase], 32]
    price: Annotated[list[int], codes.MASKS]
    spread: Annotated[list[Long], codes.MASKS]
    draws: Annotated[list[int], TURNS]
    destroys: Annotated[list[int], TURNS]
    discards: Annotated[list[int], TURNS]
    bottoms: Annotated[list[int], PILE_ROOM]
    kind: Annotated[list[Kind], MOST_KINDS]
    presence: Annotated[list[Presence], MOST_KINDS * codes.ZONES]
    ability: Annotated[list[Ability], 16_000]
    step: Annotated[list[Step], MOST_STEPS]
    amount: Annotated[list[Amount], 10_000]
    mode: Annotated[list[Mode], MOST_MODES]
    lot: Annotated[list[Lot], 10_000]
    standing: Annotated[list[Standing], 8_000]
    link: Annotated[list[int], 100_000]
    weight: Annotated[list[Weight], 300_000]
    fits: Annotated[list[bool], MOST_FILTERS * MOST_KINDS]
