"""Frozen values that every other layer shares. No I/O."""
