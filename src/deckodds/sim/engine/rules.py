"""The figures that hold for a whole game. A game only reads them."""

from typing import Annotated

from deckodds.model import limits
from deckodds.sim.engine.layout import ROOM, Span
from deckodds.sim.engine.records import Bits, Record

SLOTS = limits.TURN + 3


class Rules(Record):
    seed: Bits
    hand: int
    prizes: int
    life: int
    mulligans: int
    """How many hands may be turned down."""
    swaps: bool
    bottoms: Annotated[list[int], ROOM]
    draws: Annotated[list[int], SLOTS]
    """Up to and on each turn."""
    destroys: Annotated[list[int], SLOTS]
    discards: Annotated[list[int], SLOTS]
    barred_limit: int
    """Not to be used on turn 1."""
    latest: int
    last_turn: int
    last_row: int
    studied: int
    """The first games, which are played on to `last_row` and give the averages."""
    extra: int
    extra_turn: int
    goal: Span
    keep: Span
    given: Span
    redraw: Span
    noted: Span
    tallies: int
    nodes: int
    recorded: int
    """The first tallies, which the nodes read."""
    aims: int
    leaves: int
    mana_goals: int
    plays_matter: bool
    plays_in_upkeep: bool
    tricks: int
    """The tally of the cards at hand whose mana the forecast cannot follow."""
    may_rest: bool
    """Whether a goal that is met stays met, whatever is played."""
    may_skip: bool
    """Whether the turns that are left then need not be played."""
    likes_lands: bool
    """Whether no goal is the worse for a land in play."""
    commanders_reach: int
    commanders_mana: int
    most_from_lands: int
    key_mana: int
    key_tally: int
    key_cards: int
    """The goal cannot be met without so many of the kinds that are `is_key`, nor the mana."""
    triggers: int
    needs_clearing: bool
    lands_from_top: bool
    main_spell: int
    """What the mana is being gathered for: a kind, NO_SPELL or ANY_SPELL."""
    graveyard: int
    land_rate: float
    slow_rate: float
    """The part of that which enters tapped."""
    ramp_rate: float
    wanted: int
    is_traced: bool
    is_quick: bool
    may_hurry: bool
    """Whether the quick player may take a game that no play could win."""
    wishes: int
    sources: Bits
    """The lanes of the colours that the goal takes."""
    needs_all: bool
    """Whether the goal holds just when all its wishes do."""
    mana_finders: Bits
    """The searches that can find ramp."""
    delves: bool
    """Whether a goal's spell does."""
    has_ramp: bool
    has_odd_mana: bool
    """Whether some mana is restricted, or hangs on the cards in hand."""
    windfall: int
    """The most mana that one unseen card could add on the day."""
