"""The text of cards that are not Magic's, as effects."""
