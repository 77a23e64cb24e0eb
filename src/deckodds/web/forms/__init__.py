"""What a visitor typed, read as a deck and as a question's options."""
