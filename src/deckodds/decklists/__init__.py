"""Decklists: bytes or text in, a Deck out."""
