"""The deck's sources of each colour, beside what Frank Karsten's model asks."""

from collections.abc import Iterator

from deckodds.exact.karsten import fewest_sources
from deckodds.model.deck import COLOURS
from deckodds.optimize.basics.sources import ColourSources
from deckodds.optimize.basics.spells import Castable, CostGroups
from deckodds.questions.curve.answer import Colour

_NAMES = dict(zip(COLOURS, ("White", "Blue", "Black", "Red", "Green", "Colourless"), strict=True))
_SPLASH, _MOST_SPLASHED = 2 / 3, 5
"""A splash has less than this share of the sources asked. So many costs are taken for one."""


def _demands(spell: Castable, base: ColourSources, is_commander: bool) -> Iterator[Colour]:
    """A row for each colour that the spell asks for. Hybrid and Phyrexian symbols ask for none."""
    for colour in COLOURS:
        if pips := spell.cost.symbols.count(colour):
            needed = fewest_sources(base.size, base.lands.total(), spell.turn, pips, is_commander)
            made = base.sources(colour, spell), base.others[colour]
            yield Colour(colour, _NAMES[colour], *made, needed, spell.name, str(spell.printed))


def colour_rows(costs: CostGroups, base: ColourSources, *, is_commander: bool) -> list[Colour]:
    """A row for each colour, about the spell that is furthest short of it."""
    found: dict[str, list[tuple[tuple[int, ...], Colour]]] = {colour: [] for colour in COLOURS}
    for spell in costs.spells:
        for row in _demands(spell, base, is_commander) if spell.copies else ():
            pips = spell.cost.symbols.count(row.colour)
            # A spell with X can wait, so nobody builds a mana base for its first turn.
            key = spell.x is None, (row.needed or 0) - row.lands, pips, spell.copies
            found[row.colour].append((key, row))
    return [max(rows, key=lambda each: each[0])[1] for rows in found.values() if rows]


def splashed(costs: CostGroups, base: ColourSources, *, is_commander: bool) -> list[int]:
    """The numbers of the groups that have far fewer sources than the model asks."""
    shares = {
        at: min(
            (r.lands / r.needed for r in _demands(group[0], base, is_commander) if r.needed),
            default=1,
        )
        for at, group in enumerate(costs.groups)
        if costs.copies[at]
    }
    return sorted((at for at in shares if shares[at] < _SPLASH), key=shares.__getitem__)[
        :_MOST_SPLASHED
    ]
