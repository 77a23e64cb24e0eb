"""The answer of `mulligan`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from deckodds.model.words import counted
from deckodds.questions.answer import Answer, Exact, ForPrinting
from deckodds.questions.mulligan.phrases import cards_named
from deckodds.questions.played.answer import Gap, gaps_table
from deckodds.show.numbers import Unit
from deckodds.show.report import Cell, Share, Table


@dataclass(frozen=True)
class RuleRow:
    mulligans: int
    cards: int
    """Those left after bottoming."""
    hand: str
    """As in `first 7` or `6`."""
    words: str
    keep: str | None
    """The rule as a query for `--keep`; None if it takes any hand or none, or swaps cards."""
    kept: float
    """The share of these hands that the rule keeps; in a swap, that it keeps whole."""
    probability: float | None = None
    """From this hand on, before it is seen, following the rule."""
    best: float | None = None
    """The same with the best mulligans, if counted."""
    tempo: float | None = None
    agrees: float | None = None
    """If played: the share of these hands on which the player does as the rule says."""


@dataclass(frozen=True)
class Rule:
    words: str
    probability: float | None
    exact: Exact | None
    rows: list[RuleRow]
    tempo: float | None = None
    interval: list[float] | None = None
    sentences: Annotated[Sequence[str], Field(exclude=True)] = ()
    """A counted rule as a player would say it, with no query in it. It is no key of the JSON."""


@dataclass(frozen=True)
class Choice:
    put_back: list[str]
    probability: float | None
    exact: Exact | None
    cost: float
    """How far it is below the advice; 0 if games cannot tell the two apart."""
    tempo: float | None = None
    interval: list[float] | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class MulliganAnswer(Answer):
    probability: float | None
    """With the best choices from here on. With no goal it is None, and `tempo` stands for it."""
    exact: Exact | None
    """None if the games were played."""
    tempo: float | None = None
    interval: list[float] | None = None
    without_mulligans: float
    """If no more are taken. With no goal it is a tempo, as `keep` and `mulligan` are."""
    game: str
    deck_size: int
    turn: int | None
    swaps: bool
    """Whether the game's mulligan swaps single cards."""
    rule: Rule | None = None
    """None for a hand that is held; the rest are only for such a hand."""
    advice: Literal["keep", "mulligan"] | None = None
    keep: float | None = None
    mulligan: float | None = None
    """None if no mulligan is left. In a swap, the best one of a card or more."""
    keep_interval: list[float] | None = None
    mulligan_interval: list[float] | None = None
    is_clear: bool = True
    """False if the games cannot tell keeping from a mulligan."""
    put_back: list[str] = field(default_factory=list)
    """One name a card: what to bottom if you keep, or what to swap."""
    as_good: Annotated[str, Field(exclude=True)] = ""
    """A sentence on the cards that do as well as `put_back`, if any do. It is not in the JSON."""
    choice: Choice | None = None
    """The player's own choice, from `--put-back`."""
    games: int | None = None
    seed: int | None = None
    not_played_in_full: list[Gap] = field(default_factory=list)
    shows_cards: ForPrinting = False

    @property
    def value(self) -> float:
        """The chance or the tempo."""
        return self.probability or self.tempo or 0

    @property
    def unit(self) -> Unit:
        return Unit(is_tempo=self.tempo is not None)

    def _body(self) -> tuple[list[str], list[Table]]:
        lines, tables = self._about_hand() if self.rule is None else self._about_rule(self.rule)
        if self.games:
            each = " for each choice" * (self.rule is None)
            lines.insert(
                0, f"Estimates from {counted(self.games, 'game')}{each}, with seed {self.seed}."
            )
        if self.not_played_in_full:
            tables.append(gaps_table(self.not_played_in_full, is_whole=self.shows_cards))
        return lines, tables

    def _about_rule(self, rule: Rule) -> tuple[list[str], list[Table]]:
        value = rule.tempo if rule.probability is None else rule.probability
        title = "A rule to remember"
        if value is not None:
            title += f", which gives {'about ' * bool(self.games)}{self.unit.figure(value)}"
        if self.swaps:
            return ["", f"{title}:", rule.words], []
        if self.games:
            return [], [rule_table(title, rule.rows)]
        rows: list[list[Cell]] = [
            [
                row.hand,
                row.keep or ("anything" if row.kept else "(always mulligan)"),
                *[Share(each or 0, bar=False) for each in (row.kept, row.probability, row.best)],
            ]
            for row in rule.rows
        ]
        columns = ["On", "Keep hands with", "Kept", "From here", "At best"]
        return [], [Table(title, columns, rows)]

    def _about_hand(self) -> tuple[list[str], list[Table]]:
        lines, unit = [], self.unit
        if self.put_back and self.advice == "mulligan" and not self.swaps:
            lines.append(f"If you keep it, put {cards_named(self.put_back)} on the bottom.")
        if self.as_good:
            lines.append(self.as_good)
        if choice := self.choice:
            same = "as good as the best" + ", as far as these games tell" * bool(self.games)
            cost = unit.change(-choice.cost) if choice.cost else same
            deed = "Swapping" if self.swaps else "Keeping, and bottoming"
            value = unit.figure(choice.probability or choice.tempo or 0)
            lines.append(f"{deed} {cards_named(choice.put_back)}: {value} ({cost})")
        choices = (
            ("Keep", self.keep, self.keep_interval),
            ("Swap" if self.swaps else "Mulligan", self.mulligan, self.mulligan_interval),
        )
        rows: list[list[Cell]] = [
            [deed, unit.figure(value), unit.between(interval)]
            for deed, value, interval in choices
            if value is not None and interval
        ]
        columns = ["", "Tempo" if unit.is_tempo else "Chance", "95% interval"]
        return lines, [Table("The two choices", columns, rows)] * (len(rows) > 1)


def rule_table(title: str, rows: list[RuleRow]) -> Table:
    """The table of a rule that sums up the player's choices."""
    cells: list[list[Cell]] = [
        [
            row.hand,
            row.words.partition(", ")[2].removesuffix("."),
            Share(row.kept, bar=False),
            None if row.agrees is None else Share(row.agrees, bar=False),
        ]
        for row in rows
    ]
    return Table(title, ["On", "Rule", "Kept", "Player agrees"], cells)
