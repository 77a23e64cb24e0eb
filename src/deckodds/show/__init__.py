"""Answers as people read them: in a terminal or a notebook."""
