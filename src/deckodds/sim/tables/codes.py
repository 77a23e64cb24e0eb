"""The small numbers in the engine's tables."""

from enum import IntEnum, auto

NONE = -1
MANY = 1_000_000


class Zone(IntEnum):
    """Where a card can be. Those before `BOARD` are piles of a state."""

    HAND = 0
    COMMAND = auto()
    PLAYABLE = auto()
    """Exiled, and may be played this turn."""
    PLAYABLE_LONGER = auto()
    """The same, through the next turn."""
    ADVENTURE = auto()
    SET_ASIDE = auto()
    """While a hand is swapped."""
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
    """By a mulligan."""
    # These stand only in a step or a trace.
    THIS = auto()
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
"""A spread is a count for each of WUBRGC in one number, with so many bits for each."""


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
    GREATEST_POWER = auto()
    COUNTERS = auto()
    MOVED = auto()
    MOVED_POWER = auto()
    MOVED_VALUE = auto()
    GIVEN = auto()
    """To the frame: the cards that a spell delves, or that a mulligan costs."""


class Op(IntEnum):
    """What a step does."""

    END = 0
    MAY = auto()
    """The player may skip some steps."""
    USE = auto()
    """Taps the permanent, and uses up a limit."""
    PAY = auto()
    LIFE = auto()
    STOW = auto()
    """A card that is used from the hand goes to its zone."""
    CAST = auto()
    WAIT = auto()
    """On the stack, for what was triggered so far."""
    FINISH = auto()
    """A land or a spell goes to its zone."""
    SKIP = auto()
    SKIP_UNLESS = auto()
    DRAW = auto()
    LOOK = auto()
    MOVE = auto()
    SHUFFLE = auto()
    ADD = auto()
    CREATE = auto()
    EXTRA_LANDS = auto()
    TAP = auto()
    UNTAP = auto()
    UNTAP_IT = auto()
    ATTACH = auto()
    COUNT = auto()
    LATER = auto()
    CHOOSE_COLOUR = auto()
    IMPRINT = auto()


class Names(IntEnum):
    """What a step asks of the names of the cards that it picks."""

    ANY = 0
    SAME = auto()
    DIFFERENT = auto()
    AS_THIS = auto()


class Trigger(IntEnum):
    """What starts an ability. Up to `ACTIVATED`, a move does."""

    PLAY_LAND = 0
    CAST_SPELL = auto()
    FROM_HAND = auto()
    ACTIVATED = auto()
    RULE = auto()
    """The game itself: a mulligan, the opponent, or what was put off."""
    AS_ENTERS = auto()
    WHEN_CAST = auto()
    ENTERS = auto()
    DIES = auto()
    UPKEEP = auto()
    DRAW_STEP = auto()
    END_STEP = auto()
    YOU_CAST = auto()
    ANOTHER_ENTERS = auto()
    ANOTHER_DIES = auto()
    YOU_DISCARD = auto()


class Gift(IntEnum):
    """What a standing effect gives to other cards."""

    ABILITY = 0
    BONUS = auto()
    DISCOUNT = auto()


class Phase(IntEnum):
    """A game is a list of these, of which those from `NEW_TURN` on repeat."""

    MULLIGAN = 0
    JUDGE_HAND = auto()
    PRIZES = auto()
    NEW_TURN = auto()
    OPPONENT = auto()
    UNTAP = auto()
    UPKEEP = auto()
    BEFORE_DRAW = auto()
    DRAW = auto()
    DRAW_STEP = auto()
    MAIN = auto()
    END_STEP = auto()
    JUDGE = auto()
    CLEAN_UP = auto()


class Part(IntEnum):
    """A node of a goal. Those before `ALL` are counts."""

    HAVE = 0
    CAST = auto()
    MANA = auto()
    ALL = auto()
    SOME = auto()
    NOT = auto()
    SEPARATE = auto()


OPENING_HAND, IN_PRIZES = -2, -1
"""Deadlines before turn 0."""
