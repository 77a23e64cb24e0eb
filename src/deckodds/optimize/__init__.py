"""Searches over decks. They play games, and know nothing of requests or wording."""
