"""`check`. It reads files, so no server offers it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

from deckodds.decklists.files import text_of
from deckodds.model.errors import DeckoddsError
from deckodds.model.messages import Wording, worded
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.answer import adapter_for
from deckodds.questions.chance.answer import ChanceAnswer
from deckodds.questions.chance.ask import chance
from deckodds.questions.check.answer import CheckAnswer, GoalResult
from deckodds.questions.check.goals import OPTIONS, Goal, place_of, read_goals
from deckodds.questions.options import File
from deckodds.questions.played.answer import Gap, caveat
from deckodds.questions.played.options import USUAL_GAMES, Games
from deckodds.questions.question import Help, question
from deckodds.questions.simulate.answer import SimulateAnswer
from deckodds.questions.simulate.ask import simulate
from deckodds.show.numbers import between

SEED = 1
MOST_GAMES = 1_000_000
"""The most that a close goal is played for, unless the file asks for more."""
_GROWTH = 4
_CAUTION = 1.5
"""Every look is a chance to stop on luck, so stopping early takes an interval so much wider."""
_SIDE_TABLES = re.compile("[Tt]he table by turn|The averages|Each part alone|The overlap")
"""Notes on what a check does not show."""


@dataclass(frozen=True)
class CheckRequest:
    file: Annotated[File, Help("A TOML file of goals.")]


@question(CheckRequest)
def check(request: CheckRequest) -> CheckAnswer:
    """Whether a deck meets the goals in a TOML file.

    Give the file's path, or its text. Paths in text are taken from the current folder.
    """
    file, notes = request.file, Notes()
    if isinstance(file, str) and file and not re.search(r"[\n\r]|=\s*\[", file):
        file = Path(file)
    folder = file.parent if isinstance(file, Path) else Path()
    goals = read_goals(text_of(file, "check"), folder, notes)
    answers = list(map(_settled, goals))
    results = [_result(goal, answer) for goal, answer in zip(goals, answers, strict=True)]
    for goal, result in zip(goals, results, strict=True):
        if result.too_close and result.interval:
            notes.warn(
                f"Goal {goal.number} is too close to call, so it does not pass: its threshold lies "
                f"within the 95% interval, {between(result.interval)}. Move the threshold out of "
                "it, or raise `games` further."
            )
    played = [
        [f"Estimated from {counted(r.games, 'game')}, with seed {r.seed}."] if r.games else []
        for r in results
    ]
    assumed = [[*own, *answer.assumptions] for own, answer in zip(played, answers, strict=True)]
    unplayed = _gaps(results)
    return CheckAnswer(
        headline=_headline(results) + caveat(unplayed),
        passed=all(result.passed for result in results),
        goals=results,
        not_played_in_full=unplayed,
        assumptions=_merged(assumed),
        warnings=notes.warnings + _merged([answer.warnings for answer in answers]),
    )


def _settled(goal: Goal) -> ChanceAnswer | SimulateAnswer:
    """The goal's answer. A simulated one gets more games while it is near a threshold."""
    answer = _asked(goal, {})
    if isinstance(answer, ChanceAnswer):
        return answer
    games = adapter_for(Games).validate_python(goal.options.get("games", USUAL_GAMES))
    while games < MOST_GAMES and isinstance(answer, SimulateAnswer):
        margins = [_CAUTION * (end - answer.probability) for end in answer.interval]
        if not _is_close(goal, [answer.probability + margin for margin in margins]):
            break
        games = min(games * _GROWTH, MOST_GAMES)
        answer = _asked(goal, {"games": games})
    return answer


def _bounds(goal: Goal) -> tuple[Fraction, Fraction]:
    least = Fraction(0) if goal.at_least is None else goal.at_least / 100
    return least, Fraction(1) if goal.at_most is None else goal.at_most / 100


def _is_close(goal: Goal, interval: Sequence[float]) -> bool:
    least, most = _bounds(goal)
    low, high = max(0, interval[0]), min(1, interval[1])
    return low < least <= high or low <= most < high


def _asked(goal: Goal, more: dict[str, Any]) -> ChanceAnswer | SimulateAnswer:
    target = float(goal.at_least) if goal.at_least and goal.at_least > 1 else 90
    defaults: dict[str, Any] = {"seed": SEED} if goal.is_simulated else {"target": target}
    try:
        return (simulate if goal.is_simulated else chance)(**defaults | goal.options | more)
    except DeckoddsError as error:
        place = place_of(
            goal.number, goal.name, error.field, is_inherited=error.field in goal.inherited
        )
        raise type(error)(place + worded(error.message, _KEYS), error.field) from None


class _Keys(Wording):
    """Words an option as a key of the file, where the command has a flag."""

    hints: Mapping[str, str] = {**Wording.hints, "estimate": "add `simulate = true`"}

    def option(self, field: str) -> str:
        return f"`{field}`" if field in OPTIONS else super().option(field)

    def setting(self, field: str, value: object) -> str:
        return f"add `{field} = {json.dumps(True if value is None else value)}`"

    def question(self, name: str) -> str:
        return "`simulate = true`" if name == "simulate" else super().question(name)


_KEYS = _Keys()


def _result(goal: Goal, answer: ChanceAnswer | SimulateAnswer) -> GoalResult:
    least, most = _bounds(goal)
    exact = target = copies = interval = games = seed = no_verdict = None
    unplayed: list[Gap] = []
    if isinstance(answer, ChanceAnswer):
        found = exact = answer.exact
        if len(answer.parts) == 1 and ("target" in goal.options or 100 * least > 1):
            target, copies = answer.target, answer.parts[0].copies_for_target
    else:
        interval, games, seed = answer.interval, answer.games, answer.seed
        found = Fraction(round(answer.probability * games), games)
        unplayed = answer.not_played_in_full
        no_verdict = answer.compare.no_verdict if answer.compare else None
    too_close = interval is not None and _is_close(goal, interval)
    return GoalResult(
        name=goal.name,
        query=goal.options["query"],
        passed=least <= found <= most and not too_close,
        too_close=too_close,
        at_least=None if goal.at_least is None else float(goal.at_least),
        at_most=None if goal.at_most is None else float(goal.at_most),
        probability=answer.probability,
        exact=exact,
        interval=interval,
        games=games,
        seed=seed,
        target=target,
        copies_for_target=copies,
        compared=answer.compare.probability if answer.compare else None,
        no_verdict=no_verdict,
        not_played_in_full=unplayed,
    )


def _gaps(results: Sequence[GoalResult]) -> list[Gap]:
    """Each card once, with the text that could bear on any goal."""
    lines: dict[str, list[str]] = {}
    for gap in (gap for result in results for gap in result.not_played_in_full):
        lines[gap.name] = list(dict.fromkeys([*lines.get(gap.name, ()), *gap.unread]))
    return [Gap(*each) for each in lines.items()]


def _headline(results: Sequence[GoalResult]) -> str:
    failed = sum(not result.passed for result in results)
    close = sum(result.too_close for result in results)
    goals = counted(len(results), "goal")
    headline = f"Failed: {failed} of {goals}" if failed else f"Passed: {len(results)} of {goals}"
    return headline + f", with {close} too close to call" * bool(close)


def _merged(by_goal: Sequence[Sequence[str]]) -> list[str]:
    """Each sentence once, after the numbers of its goals unless it is for all."""
    goals: dict[str, list[str]] = {}
    for number, sentences in enumerate(by_goal, 1):
        for sentence in sentences:
            if not _SIDE_TABLES.search(sentence):
                goals.setdefault(worded(sentence, _KEYS), []).append(str(number))
    return [
        sentence
        if len(numbers) == len(by_goal)
        else f"Goal{'s' * (len(numbers) > 1)} {listed(numbers, most=20)}: {sentence}"
        for sentence, numbers in goals.items()
    ]
