"""The row of each kind."""

from deckodds.model import effects
from deckodds.model.effects import Keyword
from deckodds.model.faces import Face
from deckodds.sim.tables.abilities import Abilities
from deckodds.sim.tables.codes import GENERIC, MANY, NONE, SNOW, Gift, Palette, Trigger, Zone
from deckodds.sim.tables.draft import Draft, add, add_all
from deckodds.sim.tables.inspection import is_permanent
from deckodds.sim.tables.mana import (
    bits_of,
    makings_of,
    makings_on,
    mode_of,
    outdoes,
    spread_of,
    union,
)
from deckodds.sim.tables.rows import Kind, Standing

_HAS_OTHER_USE = 60
"""The price of tapping for mana what could be tapped for something else."""


def kind_rows(draft: Draft) -> list[Kind]:
    sides = draft.kinds.sides
    rows = [_row(draft, kind) for kind in range(len(sides))]
    for front, side in enumerate(sides):
        if side.front == front:
            faces = list(enumerate(side.card.faces, front))
            uses = [use for kind, face in faces for use in Abilities(draft, kind, face).in_hand()]
            lands = [rows[kind] for kind, _ in faces if rows[kind].is_land]
            rows[front].in_hand = add_all(draft.abilities, uses)
            rows[front].has_land = bool(lands)
            rows[front].land_spread = spread_of(union(land.makes for land in lands))
    return rows


def _row(draft: Draft, kind: int) -> Kind:
    side = draft.kinds.sides[kind]
    face = side.face
    # Outside Magic, whatever a search may find can go onto the field or the bench.
    row = Kind(side.front, can_enter=not draft.kinds.setup.is_magic)
    if face is None:
        return row
    row.is_land = side.is_land
    row.is_legend = "legendary" in face.types
    row.waits = "creature" in face.types
    row.power = max(0, min(MANY, face.power or 0))
    row.value = min(MANY, side.card.mana_value)
    row.colours = bits_of(face.colours)
    row.snow = SNOW * ("snow" in face.types)
    has_toll = any(isinstance(each, effects.ExtraCost) and each.to_enter for each in face.effects)
    row.can_enter |= is_permanent(face) and not has_toll and "aura" not in face.types
    standings = [each for effect in face.effects for each in _trait(draft, kind, row, effect)]
    row.standing = add_all(draft.standings, standings)
    abilities = Abilities(draft, kind, face).on_board()
    row.on_board = add_all(draft.abilities, abilities)
    row.triggers = union(1 << each.trigger for each in abilities)
    is_tapped_too = any(each.taps and each.trigger is Trigger.ACTIVATED for each in abilities)
    row.price = _HAS_OTHER_USE * is_tapped_too
    _add_modes(draft, kind, row, face)
    return row


def _trait(draft: Draft, kind: int, row: Kind, effect: effects.Effect) -> list[Standing]:
    """Writes it into the row, or gives what it does for other cards."""
    match effect:
        case effects.Ability() | effects.ExtraCost() | effects.ChooseColour() | Keyword.DELVE:
            pass  # these become abilities
        case effects.Enchant():
            row.is_aura = True
        case effects.EntersTapped(unless):
            row.enters_tapped |= not unless
            row.unless = draft.conditions(unless)
        case effects.ExtraLands(number):
            row.extra_lands += number
        case effects.Counters(number):
            row.counters += number
        case Keyword.HASTE:
            row.waits = False
        case Keyword.STAYS_TAPPED:
            row.stays_tapped = True
        case Keyword.SKIP_DRAW:
            row.skips_draw = True
        case Keyword.LANDS_FROM_TOP:
            row.shows_top = True
        case effects.Discount(amount, spells):
            if spells is not None:
                row.gives_discount = True
                cards = draft.filter(spells, Zone.STACK)
                return [Standing(Gift.DISCOUNT, cards, draft.amount(amount, kind))]
        case effects.Bonus(mana, permanents):
            row.gives_mana |= permanents is not None
            mode = add(draft.modes, mode_of(makings_of(mana, draft.kinds)[0], draft, kind))
            return [Standing(Gift.BONUS, draft.filter(permanents, Zone.BOARD), mode)]
        case effects.Grant(permanents, mana, conditions):
            row.gives_mana = True
            cards, rows = draft.filter(permanents, Zone.BOARD), draft.conditions(conditions, kind)
            modes = [mode_of(each, draft, NONE) for each in makings_of(mana, draft.kinds)]
            return [Standing(Gift.ABILITY, cards, add(draft.modes, each), rows) for each in modes]
    return []


def _add_modes(draft: Draft, kind: int, row: Kind, face: Face) -> None:
    makings = makings_on(face, draft.kinds)
    modes = [mode_of(each, draft, kind) for each in makings]
    if makings and all(outdoes(makings[-1], other) for other in makings[:-1]):
        modes.insert(0, modes.pop())
        modes[0].is_best = True
    row.modes = add_all(draft.modes, modes)
    lots = [mana for each in makings for mana, palette in each.lots if palette is Palette.FIXED]
    row.makes = union(lots)
    if len(makings) == 1 and makings[0].is_plain:
        row.plain = min(MANY, makings[0].net)
        row.plain_colours = row.makes | row.snow | GENERIC
        row.plain_spread = sum(map(spread_of, (lots * min(2, row.plain))[: min(3, row.plain)]))
