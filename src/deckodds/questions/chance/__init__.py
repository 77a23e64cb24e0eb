"""The chance that a query holds, with its side tables."""
