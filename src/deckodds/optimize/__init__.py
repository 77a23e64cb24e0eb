"""Searches over decks. They count or play games, and know nothing of requests or answers."""
