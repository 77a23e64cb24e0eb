"""Reads Oracle text into effects. `read.read_text` is the way in."""
