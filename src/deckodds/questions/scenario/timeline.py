"""How many cards have been seen by each deadline."""

from dataclasses import dataclass

from deckodds.model.games import Game
from deckodds.model.goal import Place, When


@dataclass(frozen=True, slots=True)
class Timeline:
    game: Game
    deadlines: frozenset[When]
    """The deadlines of the query, the keep rule and the condition."""
    turn: int
    """The deadline of terms that have none."""
    latest: int | None
    """The query's latest deadline; None if it asks only about the opening hand or the prizes."""
    held: int | None
    """How many cards --holding names."""
    draws: int | None
    """The cards that --draws takes off the top."""
    extra: int
    """The extra draws and the looks together."""

    def schedule(self, on_the_draw: bool, moved_to: int | None = None) -> dict[When, int]:
        """The cards seen by each deadline, or as they are if the latest is `moved_to` a turn."""
        hand = self.hand(on_the_draw)
        schedule: dict[When, int] = {Place.OPENING_HAND: hand, Place.PRIZES: self.game.prizes}
        if self.draws is not None:
            return schedule | {None: hand + self.draws + self.extra}
        main_turn = self.moved(self.turn, moved_to)
        for when in self.deadlines | {None}:
            if not isinstance(when, Place):
                turn = main_turn if when is None else self.moved(when, moved_to)
                drawn = self.game.draws_by(turn, on_the_draw)
                schedule[when] = hand + drawn + (self.extra if turn >= main_turn else 0)
        return schedule

    def hand(self, on_the_draw: bool) -> int:
        if self.held is not None:
            return self.held
        return self.game.hand_size(on_the_draw) if self.draws is None else 0

    def seen(self, schedule: dict[When, int], deadlines: frozenset[When]) -> int:
        """The cards seen by the last of these deadlines."""
        return max(schedule[when] for when in deadlines - {Place.PRIZES} | {Place.OPENING_HAND})

    def moved(self, turn: int, moved_to: int | None) -> int:
        # A turn past the query's latest belongs to the condition, or to nothing; it stays.
        if moved_to is None or self.latest is None or turn > self.latest:
            return turn
        return moved_to if turn == self.latest else min(turn, moved_to)
