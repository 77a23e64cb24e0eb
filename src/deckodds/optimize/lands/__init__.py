"""The search for the best swaps of lands."""
