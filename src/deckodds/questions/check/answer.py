"""The answer of `check`."""

from dataclasses import dataclass

from deckodds.model.words import copies_of, shortened
from deckodds.questions.answer import Answer, Exact
from deckodds.questions.played.answer import Gap, not_played
from deckodds.show.numbers import between, percent
from deckodds.show.report import Cell, Table


@dataclass(frozen=True, kw_only=True)
class GoalResult:
    name: str
    query: str
    passed: bool
    too_close: bool
    """Whether a threshold lies within a simulated goal's interval. It then does not pass."""
    at_least: float | None
    """In percent, as is `at_most`."""
    at_most: float | None
    probability: float
    exact: Exact | None
    """None if simulated; the three below are None if not."""
    interval: list[float] | None
    games: int | None
    seed: int | None
    target: float | None
    copies_for_target: int | None
    """For an exact goal of one count: the copies that reach `target`, by default `at_least`."""
    compared: float | None
    """The chance with the changes of `compare`."""
    no_verdict: str | None
    """Why `compared` means nothing, if a card that changes was not played in full."""
    not_played_in_full: list[Gap]


@dataclass(frozen=True, kw_only=True, repr=False)
class CheckAnswer(Answer):
    passed: bool
    goals: list[GoalResult]
    not_played_in_full: list[Gap]
    """Those of all the goals."""

    def _body(self) -> tuple[list[str], list[Table]]:
        lines = []
        rows: list[list[Cell]] = []
        for number, goal in enumerate(self.goals, 1):
            result = "pass" if goal.passed else "FAIL" + "?" * goal.too_close
            rows.append([number, result, _chance(goal), _wanted(goal), shortened(goal.name, 120)])
            if goal.copies_for_target is not None and (
                not goal.passed or goal.target != goal.at_least
            ):
                needed = copies_of(goal.copies_for_target)
                lines.append(f"Goal {number} reaches {goal.target:g}% with {needed}.")
            if goal.not_played_in_full and len(self.goals) > 1:
                lines.append(f"Goal {number}: {not_played(goal.not_played_in_full)}.")
            if goal.no_verdict:
                lines.append(f"Goal {number} with its changes: no verdict.")
            elif goal.compared is not None:
                about = "about " * bool(goal.interval)
                lines.append(f"Goal {number} with its changes: {about}{percent(goal.compared)}.")
        return lines, [Table("Goals", ["", "Result", "Chance", "Needs", "Goal"], rows)]


def _chance(goal: GoalResult) -> str:
    if goal.interval:
        return f"about {percent(goal.probability)} ({between(goal.interval)})"
    # With as many decimals as it takes to tell it from a threshold.
    limits = [each for each in (goal.at_least, goal.at_most) if each is not None]
    gap = min(abs(100 * goal.probability - limit) for limit in limits)
    if not 1e-12 < gap < 0.1 or not 0.01 < goal.probability < 0.99:
        return percent(goal.probability)
    return f"{goal.probability:.{next(n for n in range(2, 14) if gap >= 10**-n)}%}"


def _wanted(goal: GoalResult) -> str:
    if goal.at_least is None:
        return f"at most {goal.at_most:.12g}%"
    return f"{goal.at_least:.12g}%" + ("" if goal.at_most is None else f" to {goal.at_most:.12g}%")
