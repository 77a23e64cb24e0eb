"""The questions, each with a typed request and a typed answer, and what they share."""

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
