"""The effect notation: what a card does, in a shorthand that people read and write."""
