"""What a reader makes of one card's text."""

from typing import NamedTuple

from deckodds.model.effects import Effect


class Text(NamedTuple):
    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()
    """The unread text that playing the card would set off, or that could forbid playing it."""
    can_be_played: bool = True
    """From the hand, by the game's usual rule."""
