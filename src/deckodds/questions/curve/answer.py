"""The answer of `curve`."""

from dataclasses import dataclass, replace

from deckodds.model.messages import Message
from deckodds.model.terms import WITH_RESOURCES, terms_of
from deckodds.model.words import counted, listed, shortened
from deckodds.questions.answer import Answer, ForPrinting
from deckodds.questions.played.answer import Gap, gaps_table
from deckodds.show.numbers import between, percent, points, signed_between
from deckodds.show.report import Cell, Share, Table, first_rows


@dataclass(frozen=True)
class LaterTurn:
    turn: int
    probability: float
    interval: list[float]
    games: int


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
    x: int | None
    """What X is taken to be, if the cost has one."""
    later: list[LaterTurn]
    """Empty unless the spell is splashed."""

    def short_cost(self, brackets: str = "{}") -> str:
        return short_cost(self.cost, brackets) + f" X={self.x}" * bool(self.x)


@dataclass(frozen=True)
class ChangedSpell:
    """A spell of the deck that is compared, with its chance there."""

    name: str
    copies: int
    turn: int
    probability: float
    interval: list[float]
    difference: float
    """From its chance in the present deck."""
    difference_interval: list[float]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    changes: str
    average: float
    average_interval: list[float]
    difference: float
    difference_interval: list[float]
    spells: list[ChangedSpell]
    """The spells that change most come first."""
    no_verdict: str | None
    """Why the numbers mean nothing, if a card that changes was not played in full."""

    @property
    def verdict(self) -> str:
        if self.no_verdict:
            return f"no verdict. {self.no_verdict}"
        low, high = self.difference_interval
        return (
            f"about {percent(self.average)}, {points(self.difference)} (95% interval "
            f"{signed_between([low, high])}){', which may be luck' * (low <= 0 <= high)}."
        )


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
    compare: Comparison | None
    lands: int
    games: int
    seed: int
    player: str
    game: str
    deck_size: int
    not_played_in_full: list[Gap]
    shows_cards: ForPrinting = False

    @property
    def colours_left_short(self) -> list[str]:
        """The short colours that no change of basic lands mends."""
        is_mended = self.compare or (self.basics and self.basics.is_clear)
        return [each.name for each in self.colours if each.short and not is_mended]

    def later_turns(self) -> Table:
        """The table of splashed spells, with a column for each turn after a spell's own."""
        spells = [spell for spell in self.spells if spell.later]
        width = max((len(spell.later) for spell in spells), default=0)
        rows: list[list[Cell]] = []
        for spell in spells:
            chances: list[Cell] = [Share(each.probability, False) for each in spell.later]
            chances += [None] * (width - len(chances))
            rows.append([spell.name, spell.turn, Share(spell.probability, False), *chances])
        columns = ["Spell", "Turn", "On curve", *[f"{n + 1} later" for n in range(width)]]
        return Table("Splashed spells, on later turns", columns, rows)

    def later_margin(self) -> str:
        turns = [each for spell in self.spells for each in spell.later]
        margin = max((abs(end - t.probability) for t in turns for end in t.interval), default=0)
        return f"95% intervals within {100 * margin:.1f} points"

    def _body(self) -> tuple[list[str], list[Table]]:
        weakest = self.spells[0]
        lines = [
            f"Estimates from {counted(self.games, 'game')} for each cost, with seed {self.seed}.",
            f"The weakest is {weakest.name}: {percent(weakest.probability)} on turn "
            f"{weakest.turn}.",
            *self._worst_colours(),
        ]
        if self.compare:
            lines.insert(0, f"With {self.compare.changes}: {self.compare.verdict}")
        elif self.game not in WITH_RESOURCES:
            lines.append(self._advice())
        if short := self.colours_left_short:
            lines.append(
                Message(
                    "{} {} short of sources. To try other lands than basics, ask "
                    "{deckodds manabase}.",
                    listed(short),
                    "are" if short[1:] else "is",
                )
            )
        later = self.later_turns()
        later = replace(later, title=f"{later.title} ({self.later_margin()})")
        tables = [self.changes_table(), self.colours_table(), self.spells_table(), later]
        if self.shows_cards:
            tables.append(gaps_table(self.not_played_in_full, is_whole=True))
        else:
            tables = list(map(first_rows, tables))
            lines += [Message("{cards} shows the text that was not played.")] * bool(
                self.not_played_in_full
            )
        return lines, [table for table in tables if table.rows]

    def changes_table(self, name_width: int = 24) -> Table:
        rows: list[list[Cell]] = [
            [
                *(
                    shortened(spell.name, name_width),
                    spell.turn,
                    Share(spell.probability, bar=False),
                ),
                *(f"{100 * spell.difference:+.1f}", signed_between(spell.difference_interval)),
            ]
            for spell in (
                self.compare.spells if self.compare and not self.compare.no_verdict else ()
            )
        ]
        columns = ["Spell", "Turn", "On curve", "Difference", "95% interval"]
        return Table("With the changes, the largest difference first", columns, rows)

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

    def colours_table(self) -> Table:
        rows: list[list[Cell]] = [
            [
                *(each.name, each.lands, each.others, each.needed, each.short),
                f"{shortened(each.spell, 26)} {each.cost}",
            ]
            for each in self.colours
        ]
        title = f"Sources among your {counted(self.lands, 'land')}, and what Karsten's model asks"
        return Table(title, ["Colour", "Lands", "Other cards", "Asked", "Short", "For"], rows)

    def spells_table(self, name_width: int = 24) -> Table:
        rows: list[list[Cell]] = [
            [
                *(shortened(spell.name, name_width), spell.short_cost(), spell.turn),
                *(Share(spell.probability, bar=False), between(spell.interval)),
                None if spell.with_lands is None else Share(spell.with_lands, bar=False),
            ]
            for spell in self.spells
        ]
        noun, width = terms_of(self.game).spell.title(), 5 if self.game in WITH_RESOURCES else 6
        columns = [noun, "Cost", "Turn", "On curve", "95% interval", "With lands"]
        return Table("On curve, the weakest first", columns[:width], [row[:width] for row in rows])


def short_cost(cost: str, brackets: str = "{}") -> str:
    """`2GG` for `{2}{G}{G}`. Only a hybrid keeps brackets."""
    symbols = cost[1:-1].split("}{")
    return "".join(f"{brackets[0]}{each}{brackets[1]}" if "/" in each else each for each in symbols)
