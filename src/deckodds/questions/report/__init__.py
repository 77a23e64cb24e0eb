"""`report`: how a deck plays, with no question asked."""
