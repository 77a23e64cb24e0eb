"""What the quick player is told of the goal and the cards, and what it works out for each move."""

from typing import Annotated

from deckodds.sim.engine.records import Bits, Record

MOST_WISHES = 30
LANES, LANE_FULL = 16, 7
MOST_IDEAS = 24


class Wish(Record):
    """One count of the goal: cards to have, and perhaps to play or to pay for."""

    turn: int
    tally: int
    least: int
    done: int
    """It is open until this tally reaches `done_at`."""
    done_at: int
    finders: Bits
    rarity: int
    is_placed: bool
    """Whether its cards are lands that have to be played."""
    mana: int
    spell: int
    """The ability whose cost that is, or NONE."""
    growth: int
    """The sources that it takes: its mana, or its lands."""


class Role(Record):
    """What a kind is to the wishes. It is small, since every move reads one for each card."""

    supply: Bits
    """On the battlefield; a fetch land by what it finds."""
    held_supply: Bits
    land_supply: Bits
    finds: Bits
    held_finds: Bits
    serves: int
    """A bit for each wish that counts it."""
    steady: int
    makes: int
    colours: int
    """Those that it takes to use."""
    bounces: int
    """The lands that leave the battlefield as it comes."""
    as_lands: int
    """The land drops that it fills."""
    fodder: int
    outlet_mana: int
    """The permanents that it sacrifices for mana, and so much for each."""
    rewards: int
    """The permanents whose arrival it pays a Treasure for, or NONE."""
    has_synergy: bool
    """Whether its mana depends on other permanents."""
    is_plain_land: bool
    is_fetch: bool
    is_slow: bool
    may_be_slow: bool
    digs: bool
    ramps: bool
    puts_back: bool
    """As Brainstorm does, which is best with a shuffle to follow."""


class Use(Record):
    """Roughly what an ability gives."""

    fulfils: int
    """A bit for each wish that it is cast for."""
    mana_now: int
    own_mana: int
    """That of the permanent which it taps, and which `mana_now` has already lost."""
    mana_later: int
    stored: int
    lands: int
    drops: int
    gives: int
    supply: Bits
    looks: float
    only_sorts: bool
    finds: Bits
    sets_up: bool
    """Whether the looks or the search come from a later ability."""
    then_cost: int
    kicker: int
    """The mana to pay as it arrives, without which it does nothing."""
    puts_back: bool
    is_fetch: bool
    is_ritual: bool
    stays: bool
    may_ramp: int
    """From 0 to 3, how likely it is to bring mana in a way that is hard to foresee."""
    is_tricky: bool
    is_risky: bool
    """Whether it costs cards, so that it is tried out first."""


class Needs(Record):
    lack: Annotated[list[int], MOST_WISHES]
    missing: int
    """The wishes that lack cards."""
    finders: Bits
    open: int
    unplaced: int
    to_place: int
    target: int
    """The first open wish that takes mana or lands, or NONE."""
    turns: int
    """After this one, up to its deadline, or else to the last."""
    drops: int
    steady: int
    lands: int
    slow_lands: int
    plain_lands: int
    """On the battlefield, and fit to be bounced."""
    synergies: int
    """The permanents whose mana depends on others."""
    digs: int
    ramp: int
    lands_short: int
    """Of the target, after the lands in hand."""
    board_short: Bits
    short: Bits
    quick_short: Bits
    """The colours still lacking after the lands in hand, and after the untapped ones."""
    mana_left: int
    """Today, for a card that is found now."""
    colours: int
    """Those that cards in hand take, and no source has."""
    unmade: int
    """The same for all the cards of the deck."""
    urgent: int
    """Those lacking for the move in mind."""
    liked: int
    keenness: int
    """That move's colours, and its worth."""
    wants_shuffle: bool
    """To be rid of known cards, or to thin the library."""
    tutors: Bits
    tutors_ready: int
    tutors_held: int
    """Those that find a missing card, on the battlefield and in hand."""
    puts_back: bool
    has_rich_land: bool
    """Whether a bounce land, which makes two mana, is on the battlefield."""


class Means(Record):
    """This turn's mana."""

    now: int
    dear: int
    """From sources that it uses up."""
    mana: int
    """With the land drop and the fetch lands."""
    most: int
    """With rituals and Treasures too."""
    ahead: int
    """Next turn's most; NONE until it is needed."""
    land: int
    land_colours: int
    """What the land drop can bring at once."""
    colours_now: int
    colours: int
    price: int
    """Of the target."""
    has_land: bool
    has_shuffle: bool
    has_tricks: bool
    is_idle: bool
    """Whether nothing can be paid for."""
    is_plain: bool
    """Whether any of the mana pays for anything, and no source is used up."""


class Idea(Record):
    move: int
    worth: int
    cost: int
    net: int
    colours: int
    drains: int
    """The colours that it takes, and those of them that it does not give back."""
    copies: int
    is_search: bool
