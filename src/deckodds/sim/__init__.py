"""Plays games out: cards and goals become flat tables, on which one compiled loop runs."""
