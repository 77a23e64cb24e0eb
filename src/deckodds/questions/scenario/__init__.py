"""The deck, the game and the goal of a question, read and checked."""
