"""The player searches the known cards, and takes its values from practice. It knows no effect."""
