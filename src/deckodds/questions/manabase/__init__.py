"""`manabase`: the best swaps of lands."""
