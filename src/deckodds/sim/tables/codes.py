"""The small numbers in the engine's tables."""

from enum import IntEnum, auto

NONE = -1
MANY = 1_000_000
WHOLE = 10_000
"""A chance of 1, where chances are whole numbers."""


class Zone(IntEnum):
    """Where a card can be. Those before `BOARD` are piles of a state."""

    HAND = 0
    COMMAND = auto()
    PLAYABLE = auto()
    """Exiled, and may be played this turn."""
    PLAYABLE_LONGER = auto()
    """Exiled, and may be played until the end of the next turn."""
    PLAYABLE_ALWAYS = auto()
    PLOTTED = auto()
    OFFERED = auto()
    """To be cast for free, before anything else happens."""
    SET_ASIDE = auto()
    """A card during a swap, or a plotted card until the end of that turn."""
    TOP = auto()
    """Known cards on the library, the topmost last."""
    LOOKED_AT = auto()
    GRAVEYARD = auto()
    EXILE = auto()
    BOARD = auto()
    LIBRARY = auto()
    BOTTOM = auto()
    STACK = auto()
    PRIZES = auto()
    # These are only counted, for the goals.
    CAST = auto()
    SPENT = auto()
    """A spell that was cast, and is not on the battlefield."""
    BOTTOMED = auto()
    """The cards that a mulligan put on the bottom."""
    LED = auto()
    """Cast from the command zone."""
    # These are counted anew each turn.
    CAST_NOW = auto()
    PLAYED_NOW = auto()
    ENTERED_NOW = auto()
    DIED_NOW = auto()
    # These stand only in a step or a trace.
    THIS = auto()
    THAT = auto()
    HELD = auto()
    """Exiled with this permanent."""
    RECAST = auto()
    """Still in the graveyard, and may be cast from there this turn."""
    NOWHERE = auto()
    """Where a token comes from."""


ZONES = int(Zone.THIS)
AT_HAND = int(Zone.SET_ASIDE)
"""Cards may be played from the zones before this one."""

# A mana is a bit for each of WUBRGC that it may be, one for snow, and one that every mana has.
# If it is restricted, MASKS times one more than its filter is added.
FIVE_COLOURS, SIX_TYPES, SNOW, GENERIC = 31, 63, 64, 128
MASKS = 256
NO_SPELL, ANY_SPELL = -1, -2
DEAR = 1000
"""The price of mana that will not be there next turn."""
SPREAD_BITS = 10
"""The bits for each colour in a *spread*, which packs a count for each of WUBRGC in one number."""


class Palette(IntEnum):
    """What narrows the colours of a mana."""

    FIXED = 0
    CHOSEN = auto()
    COLOURS_OF = auto()
    MADE_BY = auto()
    SAME = auto()


class Measure(IntEnum):
    FIXED = 0
    TALLY = auto()
    COLOURS = auto()
    GREATEST = auto()
    VARIETY = auto()
    """How many of some tallies are above 0."""
    COUNTERS = auto()
    HELD = auto()
    UNTAPPED = auto()
    MOVED = auto()
    CAUSE = auto()
    X = auto()
    WAS_CAST = auto()
    WAS_NOTED = auto()
    TURN = auto()
    LIFE = auto()
    LIBRARY = auto()
    SEARCHABLE = auto()
    NAMES_LEFT = auto()
    """`SEARCHABLE` counts the library's cards that fit, and `NAMES_LEFT` the different ones."""
    BENCHED = auto()
    HAS_ACTED = auto()
    DRAWN_BY_EFFECTS = auto()
    DRAWN = auto()
    OPPONENT_LANDS = auto()
    """The opponent's lands, less the amount's tally if it has one."""
    GIVEN = auto()
    """A number given to the frame: the cards that a spell delves, or that a mulligan costs."""
    ATTACKING = auto()
    TAPPED = auto()
    HIGHEST = auto()
    """The highest of some tallies."""
    EVENT_SIZE = auto()
    SPENT = auto()
    SPENT_BEFORE = auto()
    FROM_HAND = auto()


class Stat(IntEnum):
    """What a measure reads of a card."""

    ONE = 0
    POWER = auto()
    TOUGHNESS = auto()
    VALUE = auto()


class Op(IntEnum):
    """What a step does."""

    END = 0
    CHOOSE = auto()
    """The player picks one of the next steps, each of which skips to an option."""
    CHOOSE_X = auto()
    SET_X = auto()
    USE = auto()
    """Taps the permanent, and uses up a limit."""
    PAY = auto()
    LOSE_LIFE = auto()
    GAIN_LIFE = auto()
    LOSE = auto()
    STOW = auto()
    """A card that is used from the hand goes to its zone."""
    CAST = auto()
    WAIT = auto()
    """The ability waits on the stack for what it has triggered so far."""
    FINISH = auto()
    """A land or a spell goes to its zone."""
    SKIP = auto()
    SKIP_UNLESS = auto()
    SKIP_IF_PAID = auto()
    """Skips if an opponent pays the tax."""
    SKIP_ON_TAILS = auto()
    SKIP_IF_DONE = auto()
    """By this permanent before."""
    END_TURN = auto()
    STORM = auto()
    """Skips back, while the spell has copies left."""
    ARRIVE = auto()
    """The permanent has made its choices, and what its entering triggers can follow."""
    DRAW = auto()
    LOOK = auto()
    SHUFFLE = auto()
    ADD = auto()
    CREATE = auto()
    EXTRA_LANDS = auto()
    COUNT = auto()
    STOCK = auto()
    """Changes a tally that no card adds to, such as your energy."""
    COPY_EACH = auto()
    CHOOSE_COLOUR = auto()
    CHOOSE_FORM = auto()
    IMPRINT = auto()
    TRANSFORM = auto()
    # The rest are done to cards.
    MOVE = auto()
    TAP = auto()
    UNTAP = auto()
    ATTACH = auto()
    COPY = auto()
    BECOME = auto()
    HASTEN = auto()
    NAME = auto()
    """Name a card, which becomes the frame's cause."""
    DOOM = auto()
    """The permanent is exiled if it would die."""
    EXERT = auto()
    HAUNT = auto()
    """Makes an emblem that refers to the permanent."""
    EVOLVE = auto()
    SWITCH = auto()
    """The permanent becomes the Active Pokémon, which is the one with a counter."""


class Evolution(IntEnum):
    """Which Pokémon a step's card may go onto. The `EVOLVE` members match the model's zones."""

    NONE = 0
    OWN = auto()
    """The card is the one that is being played. Elsewhere it is the one that was last moved."""
    EVOLVE = auto()
    EVOLVE_SKIPPING = auto()
    EVOLVE_AT_ONCE = auto()
    EVOLVE_THAT = auto()


class Names(IntEnum):
    """What a step asks of the names of the cards that it picks."""

    ANY = 0
    SAME = auto()
    DIFFERENT = auto()
    AS_THIS = auto()
    CHOSEN = auto()


class Trigger(IntEnum):
    """What starts an ability. Up to `ACTIVATED`, a move does."""

    PLAY_LAND = 0
    CAST_SPELL = auto()
    FROM_HAND = auto()
    ACTIVATED = auto()
    RULE = auto()
    """The game itself: a mulligan, a draw, the opponent."""
    AS_ENTERS = auto()
    # From here on, each has the name of the model's trigger.
    CAST = auto()
    ENTERS = auto()
    DIES = auto()
    LEAVES = auto()
    BURIED = auto()
    MILLED = auto()
    DISCARDED = auto()
    DRAWN_FIRST = auto()
    ATTACKS = auto()
    HITS = auto()
    OPENING_HAND = auto()
    NEXT_UPKEEP = auto()
    UPKEEP = auto()
    DRAW_STEP = auto()
    COMBAT = auto()
    SECOND_MAIN = auto()
    END_STEP = auto()
    YOU_CAST = auto()
    YOU_PLAY = auto()
    YOU_DRAW = auto()
    YOU_GAIN_LIFE = auto()
    YOU_DISCARD = auto()
    ANOTHER_ENTERS = auto()
    ANOTHER_ENTERS_TAPPED = auto()
    ANOTHER_DIES = auto()
    ANOTHER_BURIED = auto()
    ONE_ATTACKS = auto()
    ONE_HITS = auto()
    HOST_ATTACKS = auto()
    HOST_HITS = auto()
    OPPONENT_DRAWS = auto()
    OPPONENT_PLAYS_LAND = auto()
    OPPONENT_CASTS = auto()


class Gift(IntEnum):
    """What a standing effect gives to other cards."""

    ABILITY = 0
    BONUS = auto()
    DISCOUNT = auto()
    MULTIPLY = auto()
    UNTAPPED = auto()
    MORE_CARDS = auto()
    TWICE_THE_CARDS = auto()
    VARIANT = auto()
    """Makes a variant. Unlike the others, it stands on the kind that receives it."""


class Response(IntEnum):
    """The moments at which holding priority can gain something."""

    NONE = 0
    BEFORE_NEW_CARDS = auto()
    BEFORE_IT_LEAVES_THE_GRAVEYARD = auto()


class Expiry(IntEnum):
    NEVER = 0
    END_OF_TURN = auto()
    NEXT_TURN = auto()


class Phase(IntEnum):
    """A game is a list of these, of which those from `NEW_TURN` on repeat."""

    MULLIGAN = 0
    JUDGE_HAND = auto()
    PRIZES = auto()
    OPENING_HAND = auto()
    NEW_TURN = auto()
    OPPONENTS_TURNS = auto()
    DISRUPTION = auto()
    UNTAP = auto()
    UPKEEP = auto()
    BEFORE_DRAW = auto()
    DRAW = auto()
    DRAW_STEP = auto()
    MAIN = auto()
    COMBAT = auto()
    ATTACK = auto()
    DAMAGE = auto()
    AFTER_COMBAT = auto()
    SECOND_MAIN = auto()
    END_STEP = auto()
    JUDGE = auto()
    CLEAN_UP = auto()


class Part(IntEnum):
    """A node of a goal. Those before `ALL` are counts."""

    HAVE = 0
    CAST = auto()
    MANA = auto()
    TEMPO = auto()
    ALL = auto()
    SOME = auto()
    NOT = auto()
    SEPARATE = auto()
    ONE_TURN = auto()


OPENING_HAND, IN_PRIZES = -2, -1
"""`OPENING_HAND` and `IN_PRIZES` are the deadlines before turn 0."""
MOST_MANA, MANA_THIS_TURN, LATCH, TEMPO = -1, -2, -3, -4
"""Readings with no tally: `MOST_MANA` ever reached, `MANA_THIS_TURN`, the `TEMPO`, and a `LATCH`,
which is 0 until its node has held in some turn."""
