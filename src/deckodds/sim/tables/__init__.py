"""Turns a deck and a goal into the tables that the engine plays on."""
