"""The answer of `manabase`."""

from collections.abc import Sequence
from dataclasses import dataclass

from deckodds.model.messages import Message
from deckodds.model.words import counted, listed
from deckodds.questions.answer import Answer, ForPrinting
from deckodds.questions.played.answer import Gap, gaps_table
from deckodds.show.numbers import Unit, points, signed_between, tempo_gain
from deckodds.show.report import Cell, Table

_Body = tuple[list[str], list[Table]]
_Lines = list[str]


@dataclass(frozen=True)
class LandChange:
    name: str
    copies: int
    """Negative for a cut."""


@dataclass(frozen=True)
class LandSwap:
    cut: str
    add: str
    copies: int
    difference: float
    """If it is the only one made."""
    difference_interval: list[float]
    alike: list[str]
    """A few other lands that would play the same here, life aside."""
    price: float | None
    """Of one copy, in US dollars."""
    costs_life: bool


@dataclass(frozen=True)
class KeptLand:
    name: str
    reason: str


@dataclass(frozen=True)
class Score:
    """A tempo, or the goal's chance."""

    mean: float
    interval: list[float]


def gain_in_words(gain: float, interval: Sequence[float], *, is_tempo: bool) -> str:
    if is_tempo:
        return f"tempo {tempo_gain(gain, interval)}"
    return f"{points(gain)} (95% interval {signed_between(interval)})"


@dataclass(frozen=True, kw_only=True, repr=False)
class ManabaseAnswer(Answer):
    changes: list[LandChange]
    difference: float
    difference_interval: list[float]
    measure: str
    """`tempo` or `probability`."""
    before: Score
    after: Score
    swaps: list[LandSwap]
    kept: list[KeptLand]
    tried: list[str]
    """One name for each kind of new land that games were played with."""
    formats: list[str]
    games: int
    search_games: int
    seed: int
    player: str
    game: str
    deck_size: int
    not_played_in_full: list[Gap]
    remarks: list[str]
    """Sentences on how far to trust the advice, or on why there is none."""
    shows_cards: ForPrinting = False
    list: str

    def _body(self) -> _Body:
        is_tempo = self.measure == "tempo"
        old, new = (Unit(is_tempo).figure(each.mean) for each in (self.before, self.after))
        what = "Tempo" if is_tempo else "The chance"
        lines = [
            f"{what} {f'goes from {old} to {new}' if self.changes else f'is {old}'}, in "
            f"{counted(self.games, 'game')} with seed {self.seed}"
            + (" that had no part in the choice." if self.changes else "."),
            *self.remarks,
            *self.alike_in_words(),
        ]
        tables = [self.swaps_table(), self.kept_table()]
        if self.shows_cards:
            tables.append(gaps_table(self.not_played_in_full, is_whole=True))
        elif self.not_played_in_full:
            lines.append(Message("{cards} shows the text that was not played."))
        return lines, [table for table in tables if table.rows]

    def _listing(self) -> tuple[str, str] | None:
        return ("The new list", self.list) if self.changes else None

    def alike_in_words(self) -> _Lines:
        groups: dict[tuple[str, ...], dict[str, None]] = {}
        for swap in self.swaps:
            groups.setdefault(tuple(swap.alike), {})[swap.add] = None
        return [
            f"Like {listed([*names], 'or')} in this deck, life aside: {listed(alike)}."
            for alike, names in groups.items()
            if alike
        ]

    def swaps_table(self) -> Table:
        is_tempo = self.measure == "tempo"
        scale, has_prices = 1 if is_tempo else 100, any(swap.price for swap in self.swaps)
        rows: Sequence[Sequence[Cell]] = [
            [
                *(f"{swap.copies} {swap.cut}", f"{swap.copies} {swap.add}"),
                f"{scale * swap.difference:+.2f}",
                " to ".join(f"{scale * end:+.2f}" for end in swap.difference_interval),
                *["-" if swap.price is None else f"${swap.price:.2f}"] * has_prices,
            ]
            for swap in self.swaps
        ]
        columns = ["Out", "In", "Tempo" if is_tempo else "Points", "95% interval"]
        title = "What each swap gains, if it is the only one made"
        return Table(title, [*columns, *["Each"] * has_prices], rows)

    def kept_table(self) -> Table:
        reasons = dict.fromkeys(land.reason for land in self.kept)
        rows: Sequence[Sequence[Cell]] = [
            [reason, listed([land.name for land in self.kept if land.reason == reason], most=100)]
            for reason in reasons
        ]
        return Table(Message("Never cut; {may_cut} NAME frees one"), ["Why", "Lands"], rows)
