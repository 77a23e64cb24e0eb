"""The answer of `mulligan`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from deckodds.questions.answer import Answer, Exact
from deckodds.questions.mulligan.wording import cards_named
from deckodds.show.numbers import percent, points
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
    probability: float
    """From this hand on, before it is seen, following the rule."""
    best: float
    """The same with the best mulligans."""


@dataclass(frozen=True)
class Rule:
    words: str
    probability: float
    exact: Exact
    rows: list[RuleRow]


@dataclass(frozen=True)
class Choice:
    put_back: list[str]
    probability: float
    exact: Exact
    cost: float
    """How far it is below the advice."""


@dataclass(frozen=True, kw_only=True, repr=False)
class MulliganAnswer(Answer):
    probability: float
    """With the best choices from here on."""
    exact: Exact
    without_mulligans: float
    """If no more are taken."""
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
    put_back: list[str] = field(default_factory=list)
    """One name a card: what to bottom if you keep, or what to swap."""
    as_good: Annotated[str, Field(exclude=True)] = ""
    """A sentence on the cards that do as well as `put_back`, if any do. It is not in the JSON."""
    choice: Choice | None = None
    """That of `--put-back`."""

    def _body(self) -> tuple[list[str], list[Table]]:
        return self._about_hand() if self.rule is None else self._about_rule(self.rule)

    def _about_rule(self, rule: Rule) -> tuple[list[str], list[Table]]:
        title = f"A rule to remember, which gives {percent(rule.probability)}"
        if self.swaps:
            return ["", f"{title}:", rule.words], []
        rows: list[list[Cell]] = [
            [
                row.hand,
                row.keep or ("anything" if row.kept else "(always mulligan)"),
                *[Share(each, bar=False) for each in (row.kept, row.probability, row.best)],
            ]
            for row in rule.rows
        ]
        columns = ["On", "Keep hands with", "Kept", "From here", "At best"]
        return [], [Table(title, columns, rows)]

    def _about_hand(self) -> tuple[list[str], list[Table]]:
        lines = []
        if self.put_back and self.advice == "mulligan" and not self.swaps:
            lines.append(f"If you keep it, put {cards_named(self.put_back)} on the bottom.")
        if self.as_good:
            lines.append(self.as_good)
        if choice := self.choice:
            cost = points(-choice.cost) if choice.cost else "as good as the best"
            deed = "Swapping" if self.swaps else "Keeping, and bottoming"
            lines.append(
                f"{deed} {cards_named(choice.put_back)}: {percent(choice.probability)} ({cost})"
            )
        return lines, []
