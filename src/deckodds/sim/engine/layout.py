"""The tables that describe a deck and a goal. A game only reads them.

Cards that the game cannot tell apart are one kind. Each face of a card, and each choice made as
it enters, is a kind too. Rows refer to one another by number, with NONE for no row.
"""

from typing import Annotated

from deckodds.sim.engine.codes import TALLIED
from deckodds.sim.engine.quick.records import Use
from deckodds.sim.engine.records import Bits, Record

ROOM = 2_100
"""Of a pile, and so the most kinds and tallies."""
MOST_PIPS = 20
MOST_UNITS = 12


class Span(Record):
    start: int
    stop: int


class Cost(Record):
    total: int
    colours: int
    """The bits of the symbols that have one colour."""
    size: int
    pips: Annotated[list[int], MOST_PIPS]


class Amount(Record):
    """A number read off the game. With `least` and `most` it is a condition."""

    measure: int
    of: int
    """A tally or a filter."""
    plus: int
    least: int
    most: int
    held: int
    """For the forecast: the tally of the lands in hand that will add to it; EVERY_LAND; or
    PLAYED_FIRST, where playing lands takes from it."""


class Mode(Record):
    """One way to make mana."""

    conditions: Span
    input: Cost
    size: int
    units: Annotated[list[int], MOST_UNITS]
    times: int
    palette: int
    among: int
    only_for: int
    taps: bool
    sacrifices: bool
    counters: int
    price: int
    is_best: bool
    """Whether the modes after it are pointless while it can be used."""


class Standing(Record):
    what: int
    cards: int
    target: int
    """A mode, or the amount of a discount."""
    conditions: Span


class Step(Record):
    op: int
    amount: int
    origin: int
    to: int
    cards: int
    optional: bool
    at_random: bool
    other: bool
    names: int
    value: int
    """An amount that bounds the cards' mana value, or NONE."""
    is_exact: bool
    target: int
    """A mode, a token's kind, an ability, or the number of steps to skip."""
    conditions: Span
    draws_after: int
    """Cards that the same ability goes on to draw."""
    draws_each: bool
    """Whether it also draws one for each card that this step moves."""
    worth: int
    """In percent of a draw: what one unseen card is worth to this step."""


class Ability(Record):
    """Anything that can be done or can happen, playing and casting included."""

    trigger: int
    kind: int
    cost: Cost
    taps: bool
    costs: Span
    steps: Span
    conditions: Span
    watch: int
    """A trigger's filter, or where a card used from the hand goes."""
    once_a_turn: bool
    limit: int
    """Cards with the same limit are used once a turn between them."""
    discount: int
    delve: bool
    is_free_to_use: bool
    """Whether it has no limit, condition or tap to check."""
    is_optional: bool
    is_adventure: bool
    is_for_upkeep: bool
    """Whether it searches for the card to draw, at instant speed."""
    is_plain_land: bool
    may_come_first: bool
    """Whether there can be a reason to use it before the turn's land."""
    only_spends: bool
    """Whether it leaves no more to do this turn than there was."""
    only_with: int
    """A card with no effect of its own is cast only while this tally is above 0."""
    use: Use


class Promise(Record):
    """Roughly what a card will do once used, for the player's forecast."""

    is_any: bool
    colours: int
    gives: int
    """The colours that using it takes, and those that it brings."""
    gives_at_once: int
    fix_cost: int
    """The least that it takes to bring any."""
    refund: int
    """The mana that it gives back as it is used, as Chromatic Star does."""
    cost: int
    """Of the ramp or the ritual."""
    mana_now: int
    mana_later: int
    burst: int
    lands: int
    """Put in hand."""
    puts: int
    """Lands put onto the battlefield."""
    drops: int
    drops_a_turn: int
    is_ramp: bool
    dig_cost: int
    looks: float
    draws: int
    needs_a_draw: bool
    spends_source: bool
    """Whether the dig gives up mana for good, as cycling a land does."""
    looks_a_turn: float
    tap_draws: int
    """For nothing but a tap."""
    finds: Bits
    """Its bit in each aim's `finders`."""
    find_cost: int
    find_first: int
    """The part of that cost that can be paid on an earlier turn."""
    find_wait: int


class Kind(Record):
    card: int
    """What it is in the hand; NONE for a token."""
    is_land: bool
    is_permanent: bool
    can_enter: bool
    is_legend: bool
    is_fleeting: bool
    """Whether it leaves by itself after some turns, as a Saga does."""
    waits: bool
    """For summoning sickness."""
    stays_tapped: bool
    enters_tapped: bool
    unless: Span
    skips_draw: bool
    lands_from_top: bool
    host: int
    """What an Aura goes on."""
    counters: int
    extra_lands: int
    power: int
    value: int
    colours: int
    snow: int
    plain: int
    """Its mana, if all that it does for mana is to tap for one."""
    makes: int
    """Every type of mana that it could make."""
    mana: int
    """How much it makes a turn."""
    price: int
    modes: Span
    standing: Span
    in_hand: Span
    on_board: Span
    triggers: int
    """A bit for each trigger among `on_board`."""
    tallies: Annotated[list[Span], TALLIED]
    land: int
    """The face that it is as a land, or NONE."""
    land_mana: int
    land_colours: int
    land_is_slow: bool
    worth: int
    is_needed: bool
    worth_in_play: int
    """Where chances are equal, the player prefers more."""
    reach: int
    """The most cards that it can take out of the library, or pass over."""
    most_as_land: int
    most_mana: int
    """The most that it can add at one moment, with a land drop and without."""
    is_key: bool
    held: Promise
    placed: Promise


class Weight(Record):
    tally: int
    weight: int


class Node(Record):
    """A part of a goal, after its own parts."""

    op: int
    tally: int
    least: int
    most: int
    turn: int
    moves: bool
    """Whether the table by turn moves its deadline."""
    parts: Span
    """In `links`: nodes; for a cast, its abilities; for a part of a sum, tallies."""
    mana: int
    at_hand: int
    """For a cast: the tally of its cards that are cast or could be."""


class Aim(Record):
    """A part of what the player works toward: a cast is a card, and mana, and colours."""

    op: int
    tally: int
    least: int
    most: int
    turn: int
    parts: Span
    done: int
    """It is met once this tally reaches `done_at`."""
    done_at: int
    settled: int
    """The tally that keeps its verdict once its turn has passed."""
    rate: float
    """The share of the library that helps."""
    tutor_rate: float
    """The part of that which is tutors."""
    likes_thinning: bool
    finders: Bits
    reserve: int
    """Mana that the goal itself takes on its turn."""
    colours: int
    lands_held: int
    slow_held: int
    """Those of them that help only from the turn after they are played."""
    others_held: int
    spell_rate: float
    rivals: Span
    """Aims that need the same land drops."""
    set_bonus: int
    ability: int
    is_required: bool
