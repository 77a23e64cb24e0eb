"""The rules: legal moves, apply and copy, on a small state. They know no player."""
