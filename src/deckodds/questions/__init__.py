"""One module a question: a typed request in, a typed answer out."""

NAMES = (
    "report",
    "chance",
    "simulate",
    "mulligan",
    "tune",
    "curve",
    "manabase",
    "outs",
    "hands",
    "sources",
    "lands",
    "deck",
)
"""The questions that have a command and an address. None may need a file of its own."""
