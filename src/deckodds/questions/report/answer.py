"""The answer of `report`."""

from dataclasses import dataclass, field, replace
from typing import Literal

from deckodds.questions.answer import Answer, ForPrinting
from deckodds.questions.mulligan.answer import RuleRow
from deckodds.questions.played.answer import Gap, TracedTurn
from deckodds.questions.report.counted.answer import CountedReportAnswer, Section
from deckodds.questions.report.counted.answer import Finding as Finding
from deckodds.show.report import Table

Reason = Literal["too little mana", "wrong colours", "other spells first", "held back"]
Topic = Literal["lands", "ramp", "colours", "commander", "mana", "spell", "mulligans", "look"]


@dataclass(frozen=True)
class Tempo:
    mean: float
    interval: list[float]
    """95%, for the mean."""
    spread: list[int]
    """The least and the most of the middle 80% of the games, as every spread is."""


@dataclass(frozen=True)
class TurnRow:
    """The means as one turn ends."""

    turn: int
    lands: float
    mana: float
    """All that the turn could make."""
    spent: float
    hand: float
    lands_spread: list[int]
    mana_spread: list[int]
    spent_spread: list[int]
    hand_spread: list[int]


@dataclass(frozen=True)
class ByTurn:
    turn: int
    probability: float
    interval: list[float]


@dataclass(frozen=True)
class Commander:
    name: str
    mana_value: int
    by_turn: list[ByTurn]
    """The chance that it has left the command zone."""


@dataclass(frozen=True)
class Trouble:
    name: Literal["short of lands", "flooded", "short of a colour", "an idle turn"]
    probability: float
    interval: list[float]
    definition: str


@dataclass(frozen=True)
class HandsKept:
    mulligans: int
    cards: int
    share: float


@dataclass(frozen=True)
class Mulligans:
    share: float
    """The share of games with a mulligan or more."""
    interval: list[float]
    kept: list[HandsKept]
    rule: str
    rows: list[RuleRow]


@dataclass(frozen=True)
class Figures:
    """How one version of the deck plays."""

    tempo: Tempo
    by_turn: list[TurnRow]
    commanders: list[Commander]
    trouble: list[Trouble]
    mulligans: Mulligans


@dataclass(frozen=True)
class Comparison(Figures):
    changes: str
    deck_size: int
    difference: float
    difference_interval: list[float]
    no_verdict: str | None
    """Why the numbers mean nothing, if a card that changes was not played in full."""


@dataclass(frozen=True)
class CardRow:
    name: str
    copies: int
    mana_value: int
    roles: list[str]
    """`land`, `ramp`, `land search`, `draw` and `tutor`."""
    scores: bool
    wait: float | None
    """The turns that it stays in hand each time it is drawn. None if it is seldom seen or is no
    spell that the player casts."""
    late: float | None
    """The turns of `wait` from that of its mana value on. None if it is kept back on purpose."""
    reason: Reason | None
    """The commonest reason for those late turns."""
    effects: list[str]
    unread: list[str]


@dataclass(frozen=True)
class Group:
    name: str
    copies: int
    cards: list[str]


@dataclass(frozen=True)
class CurveStep:
    mana_value: int
    """The last step takes in all above it."""
    copies: int


@dataclass(frozen=True)
class Look:
    """A card that looks at the top of the library. These are exact."""

    name: str
    cards: int
    hits: int
    """The cards of the library that it could take."""
    probability: float
    """The chance of at least one hit."""
    two_or_more: float | None
    """None if it takes only one."""


@dataclass(frozen=True)
class Experiment:
    topic: Literal["more lands", "fewer lands", "more ramp"]
    changes: str
    difference: float
    difference_interval: list[float]


@dataclass(frozen=True)
class SampleGame:
    game: int
    tempo: int
    turns: list[TracedTurn]


@dataclass(frozen=True, kw_only=True, repr=False)
class ReportAnswer(Answer):
    advice: list[Finding]
    """The most useful first."""
    tempo: Tempo
    by_turn: list[TurnRow]
    commanders: list[Commander]
    trouble: list[Trouble]
    mulligans: Mulligans
    experiments: list[Experiment]
    compare: Comparison | None
    curve: list[CurveStep]
    groups: list[Group]
    looks: list[Look]
    cards: list[CardRow]
    not_played_in_full: list[Gap]
    traces: list[SampleGame]
    turns: int
    games: int
    seed: int
    practice: int
    game: str
    deck_size: int
    counts: list[Section] = field(default_factory=list)
    """For the games other than Magic."""
    shows_cards: ForPrinting = False

    def with_counts(self, counted: CountedReportAnswer) -> "ReportAnswer":
        return replace(
            self,
            advice=[*counted.advice, *self.advice],
            counts=counted.counts,
            assumptions=list(dict.fromkeys([*self.assumptions, *counted.assumptions])),
            warnings=list(dict.fromkeys([*self.warnings, *counted.warnings])),
        )

    def _body(self) -> tuple[list[str], list[Table]]:
        from deckodds.questions.report.tables import body_of  # which needs the classes above

        return body_of(self)
