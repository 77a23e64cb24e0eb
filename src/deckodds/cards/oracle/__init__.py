"""Reads Oracle text into effects. `reader.read_text` is the way in."""
