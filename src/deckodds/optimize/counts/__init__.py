"""The searches for the best numbers of copies: counted exactly, or played."""
