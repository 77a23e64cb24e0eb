"""The small numbers in the engine's tables."""

NONE = -1
AGAIN = EVERY_LAND = -2
PLAYED_FIRST = -3
MANY = 1_000_000
UNKNOWN = 0
"""The kind of a card that a plan draws: the player has not seen it."""

# Zones. A tally follows those up to CAST.
HAND, BOARD, GRAVEYARD, ASIDE, SPENT, BOTTOMED, CAST = range(7)
"""SPENT is a spell that was cast and has left; BOTTOMED, a card that a mulligan cost."""
TALLIED = 7
LIBRARY, LOOKED_AT, THIS, TAPPED, TOP, BOTTOM, EXILE, ASIDE_LONGER, OFFER = range(7, 16)

# How long a card that is set aside may be played. Its entry is kind * STAYS + one of these.
THIS_TURN, NEXT_TURN, IN_COMMAND, ON_ADVENTURE = range(4)
STAYS = 4

# Mana: a bit for each of WUBRGC, one for snow, and one that every mana has.
FIVE_COLOURS, SIX_TYPES, SNOW, GENERIC = 31, 63, 64, 128
MASKS = 256
NO_SPELL, ANY_SPELL = -1, -2
FIXED_COLOURS, COLOURS_OF, EACH_COLOUR_OF, MADE_BY, SAME = range(5)
DEAR = 1000
"""The price of mana that will not be there next turn."""

# Amounts.
FIXED, TALLY, COLOURS, GREATEST_POWER, COUNTERS, MOVED, MOVED_POWER, MOVED_VALUE = range(8)

# Steps and costs.
DRAW, LOOK, MOVE, SHUFFLE, ADD, CREATE, EXTRA_LANDS, UNTAP, COUNT = range(9)
SKIP_UNLESS, SKIP, LATER, TAP_OTHERS, LIFE = range(9, 14)
ANY_NAMES, SAME_NAME, DIFFERENT_NAMES = range(3)

# What starts an ability.
PLAY_LAND, CAST_SPELL, FROM_HAND, ACTIVATED = range(4)
WHEN_CAST, ENTERS, DIES, UPKEEP, DRAW_STEP, END_STEP, YOU_CAST, ANOTHER_ENTERS = range(4, 12)
ANOTHER_DIES, YOU_DISCARD, DELAYED = range(12, 15)

# Standing effects.
GRANT, BONUS, DISCOUNT = range(3)

# Goals, and the player's aims.
HAVE, IN_PLAY, LANDS, MANA, CASTING, ALL, SOME, NOT, SEPARATE = range(9)
OPENING_HAND, PRIZES = -2, -1
"""Deadlines before turn 0."""
MET, MISSING, TOO_MANY, LITTLE_MANA, WRONG_COLOURS = range(5)
REASONS = 5

# A state is the game itself, a line that the player thinks through, or one choice tried out.
REAL, PLAN, TRIAL = range(3)

# Whether the rest of this turn is still to come.
ENDED, LIVE = range(2)

LOST, WON, NOT_COUNTED = range(3)

# What a trace records.
DEALT, MULLIGAN, TURN, PAUSE, MOVES, ACTS, OPPONENT = range(7)
MAKES, FLOATS, PAYS, UNTAPS, SHUFFLES, REACHES = range(7, 13)
