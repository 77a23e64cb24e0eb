"""Input past these sizes is refused at once."""

LIBRARY = 1_000
LIST_ENTRIES = 5_000
FILE_BYTES = 1_000_000
QUERY_LENGTH = 20_000
QUERY_LEVELS = 50
TURN = 100
GAMES = 100_000_000
MANA = 1_000
GAMES_OVER_HTTP = 1_000_000
TRACES = 100
THREADS = 64
SEED = 2**63 - 1
# The longest printed name has 141 characters.
NAME_LENGTH = 300
