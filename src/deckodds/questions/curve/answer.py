"""The answer of `curve`."""

from dataclasses import dataclass

from deckodds.model.words import counted, shortened
from deckodds.questions.answer import Answer, ForPrinting
from deckodds.questions.gaps import Gap, gaps_table
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table, first_rows


@dataclass(frozen=True)
class Spell:
    name: str
    copies: int
    cost: str
    turn: int
    probability: float
    interval: list[float]
    with_lands: float | None
    """Among the games with a land for each turn by then. None if there were none."""
    with_lands_interval: list[float] | None


@dataclass(frozen=True)
class Colour:
    colour: str
    name: str
    lands: int
    others: int
    """The nonland cards that make it, or find a land that does."""
    needed: int | None
    """The lands that Frank Karsten's model asks for `spell`, the one furthest short."""
    spell: str
    cost: str

    @property
    def short(self) -> int | None:
        """The lands that are lacking."""
        return None if self.needed is None else max(0, self.needed - self.lands)


@dataclass(frozen=True)
class BasicsChange:
    changes: str
    """As `--compare` takes them."""
    difference: float
    """In the average chance."""
    difference_interval: list[float]
    is_clear: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class CurveAnswer(Answer):
    spells: list[Spell]
    """The weakest first."""
    average: float
    average_interval: list[float]
    colours: list[Colour]
    basics: BasicsChange | None
    lands: int
    games: int
    seed: int
    player: str
    game: str
    deck_size: int
    not_played_in_full: list[Gap]
    shows_cards: ForPrinting = False

    def _body(self) -> tuple[list[str], list[Table]]:
        weakest = self.spells[0]
        lines = [
            f"Estimates from {counted(self.games, 'game')} for each cost, with seed {self.seed}.",
            f"The weakest is {weakest.name}: {percent(weakest.probability)} on turn "
            f"{weakest.turn}.",
            *self._worst_colours(),
            self._advice(),
        ]
        if self.shows_cards:
            tables = [self._spells(), gaps_table(self.not_played_in_full, is_whole=True)]
        else:
            tables = [first_rows(self._spells())]
            lines += ["--cards shows the text that was not played."] * bool(self.not_played_in_full)
        return lines, [table for table in (self._colours(), *tables) if table.rows]

    def _worst_colours(self) -> list[str]:
        known = [(spell.with_lands, spell) for spell in self.spells if spell.with_lands is not None]
        chance, spell = min(known, key=lambda each: each[0], default=(1, None))
        if spell is None or chance == 1:
            return []
        return [
            f"Colours and late or tapped lands hold back {spell.name} most: {percent(chance)} "
            f"even with {counted(spell.turn, 'land')}."
        ]

    def _advice(self) -> str:
        if self.basics is None:
            return "No change of basic lands was found to help."
        gain = (
            f"{points(self.basics.difference)} on the average spell (95% interval "
            f"{signed_between(self.basics.difference_interval)})"
        )
        if self.basics.is_clear:
            return f"The change of basic lands that helps most is {self.basics.changes}: {gain}."
        return (
            f"No change of basic lands clearly helps. The likeliest, {self.basics.changes}: {gain}."
        )

    def _colours(self) -> Table:
        rows: list[list[Cell]] = [
            [
                *(each.name, each.lands, each.others, each.needed, each.short),
                f"{shortened(each.spell, 26)} {each.cost}",
            ]
            for each in self.colours
        ]
        title = f"Sources among your {counted(self.lands, 'land')}, and what Karsten's model asks"
        return Table(title, ["Colour", "Lands", "Other cards", "Asked", "Short", "For"], rows)

    def _spells(self) -> Table:
        rows: list[list[Cell]] = [
            [
                *(shortened(spell.name, 24), short_cost(spell.cost), spell.turn),
                *(Share(spell.probability, bar=False), between(spell.interval)),
                None if spell.with_lands is None else Share(spell.with_lands, bar=False),
            ]
            for spell in self.spells
        ]
        columns = ["Spell", "Cost", "Turn", "On curve", "95% interval", "With lands"]
        return Table("On curve, the weakest first", columns, rows)


def short_cost(cost: str, brackets: str = "{}") -> str:
    """`2GG` for `{2}{G}{G}`. Only a hybrid keeps brackets."""
    symbols = cost[1:-1].split("}{")
    return "".join(f"{brackets[0]}{each}{brackets[1]}" if "/" in each else each for each in symbols)
