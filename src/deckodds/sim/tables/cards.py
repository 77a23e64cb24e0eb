"""The row of each kind."""

from deckodds.model import effects
from deckodds.model.effects import Keyword, Way
from deckodds.model.faces import Face
from deckodds.model.filters import Named
from deckodds.sim.tables.abilities import Abilities, drops_of
from deckodds.sim.tables.codes import (
    GENERIC,
    MANY,
    NONE,
    SNOW,
    Expiry,
    Gift,
    Palette,
    Response,
    Trigger,
    Zone,
)
from deckodds.sim.tables.draft import Draft, add, add_all
from deckodds.sim.tables.forms import tribes_of
from deckodds.sim.tables.inspection import abilities_of, effects_of, is_permanent, parts_of
from deckodds.sim.tables.mana import (
    bits_of,
    help_of,
    makings_of,
    makings_on,
    mode_of,
    outdoes,
    spread_of,
    union,
)
from deckodds.sim.tables.rows import Kind, Span, Standing
from deckodds.sim.tables.ways import Permits

_HAS_OTHER_USE = 60
"""The price of tapping for mana what could be tapped for something else."""
_AT_HAND = (1 << Zone.OFFERED) - 1
_EXPIRIES = {None: Expiry.NEVER, "end of turn": Expiry.END_OF_TURN, "next turn": Expiry.NEXT_TURN}


def kind_rows(draft: Draft) -> list[Kind]:
    sides, permits = draft.kinds.sides, Permits(draft.kinds)
    rows = [_row(draft, kind, permits) for kind in range(len(sides))]
    for front, side in enumerate(sides):
        if side.front == front:
            faces = list(enumerate(side.card.faces, front))
            uses = [
                use for kind, face in faces for use in Abilities(draft, kind, face, permits).plays()
            ]
            lands = [rows[kind] for kind, _ in faces if rows[kind].is_land]
            uses += (drops := drops_of(draft, front))
            rows[front].in_hand = add_all(draft.abilities, [u for u in uses if u.zones & _AT_HAND])
            others = [use for use in uses if not use.zones & _AT_HAND]
            rows[front].elsewhere = add_all(draft.abilities, others)
            rows[front].has_land = bool(lands or drops)
            rows[front].land_spread = spread_of(union(land.makes for land in lands))
    _mark_attackers(draft, rows)
    gains = {gain for each, _ in draft.kinds.gains.values() for gain in each}
    givers = {
        (kind, Zone.GRAVEYARD if gain.in_graveyard else Zone.BOARD): 1
        for gain in gains
        for kind in draft.kinds.having(gain)
    }
    draft.gain_givers = draft.weighted(givers) if givers else NONE
    return rows


def _mark_attackers(draft: Draft, rows: list[Kind]) -> None:
    watching = (effects.Trigger.ONE_ATTACKS, effects.Trigger.ONE_HITS)
    watchers = [a for s in draft.kinds.sides if s.face for a in abilities_of(s.face, *watching)]
    watched = {kind for each in watchers for kind in draft.kinds.fitting(each.watch)}
    for kind, row in enumerate(rows):
        row.is_watched = kind in watched


def _link_forms(draft: Draft, kind: int, row: Kind) -> None:
    kinds = draft.kinds
    forms = kinds.forms.get(row.base, range(0))
    row.forms = Span(forms.start, forms.stop)
    row.back, row.token = kinds.backs.get(row.base, NONE), kinds.copies.get(row.base, NONE)
    gains, row.variants = kinds.gains.get(kind, ([], NONE))
    standings = []
    for gain in gains:
        givers, zone = kinds.having(gain), Zone.GRAVEYARD if gain.in_graveyard else Zone.BOARD
        this = givers[0] if zone is Zone.BOARD else NONE
        conditions = draft.conditions(gain.conditions, this, [draft.tally(givers, zone)])
        attached = draft.filter_of(givers, Zone.BOARD) if gain.cards is None else NONE
        standings.append(Standing(Gift.VARIANT, attached, 0, conditions, is_own=gain.is_own))
    row.gains = add_all(draft.standings, standings)


def _row(draft: Draft, kind: int, permits: Permits) -> Kind:
    side = draft.kinds.sides[kind]
    face = side.face
    # Outside Magic, whatever a search may find can go onto the field or the bench.
    row = Kind(side.front, can_enter=not draft.kinds.setup.is_magic)
    row.base = draft.kinds.base_of(kind)
    if face is None:
        return row
    _link_forms(draft, kind, row)
    if isinstance(side.lasting, effects.Lasting):
        row.expiry = _EXPIRIES[side.lasting.until]
    row.is_land = side.is_land
    if "legendary" in face.types:
        row.legend = draft.legends.setdefault(face.name, len(draft.legends))
    row.waits = row.can_attack = "creature" in face.types
    row.waits |= kind in draft.kinds.evolving
    row.power = max(0, min(MANY, face.power or 0))
    row.toughness = max(0, min(MANY, face.toughness or 0))
    row.value = min(MANY, side.card.mana_value)
    if (worth := draft.kinds.worth(kind)) is not None:
        row.worth = worth
        draft.numbers_read.add("worth")
    row.colours = bits_of(face.colours)
    row.tribes = union(draft.kinds.tribes.get(word, 0) for word in tribes_of(face))
    row.snow = SNOW * ("snow" in face.types)
    row.shows_top = any(way.origin is effects.Zone.TOP for way in effects_of(face, Way))
    has_toll = any(isinstance(each, effects.ExtraCost) and each.to_enter for each in face.effects)
    row.can_enter |= is_permanent(face) and not has_toll and "aura" not in face.types
    standings = [each for effect in face.effects for each in _trait(draft, kind, row, effect)]
    row.standing = add_all(draft.standings, standings)
    abilities = Abilities(draft, kind, face, permits).on_board()
    row.on_board = add_all(draft.abilities, abilities)
    row.triggers = union(1 << each.trigger for each in abilities)
    row.has_response = any(each.response is Response.BEFORE_NEW_CARDS for each in abilities)
    is_tapped_too = any(
        each.taps and each.trigger is Trigger.ACTIVATED and not each.is_mana for each in abilities
    )
    row.price = _HAS_OTHER_USE * (is_tapped_too or bool(parts_of([face], effects.Animate)))
    _add_modes(draft, kind, row, face)
    return row


def _trait(draft: Draft, kind: int, row: Kind, effect: effects.Effect) -> list[Standing]:
    """Write an effect into the kind's row, and return any standing rows for other cards."""
    match effect:
        case (
            effects.Ability() | effects.ChooseColour() | effects.ChooseLandType() | effects.Become()
        ):
            pass  # these become abilities
        case effects.ExtraCost() | Way() | effects.Limit() | effects.LifeForMana():
            pass  # and these, ways to cast
        case effects.Ban() | Keyword.NO_DRAWS | Keyword.FIRST_TURN:
            pass  # or their conditions
        case effects.Requires(conditions, to_enter):
            row.room = draft.conditions(conditions) if to_enter else row.room
        case effects.Evolves(names):
            stages = [draft.filter(((Named(name),),), Zone.BOARD) for name in names]
            row.parents, row.grandparents = [*stages, NONE][:2]
        case Keyword.DELVE | Keyword.STORM | Keyword.CONVOKE | Keyword.IMPROVISE:
            pass
        case (
            effects.Assist()
            | effects.TokenSet()
            | Keyword.NO_FREE_SPELLS
            | Keyword.TWICE_THE_TOKENS
        ):
            pass  # what they change asks whether they are in force
        case effects.Gain():
            pass  # it stands on the kinds that it changes
        case effects.Suspend() | Keyword.LANDS_FROM_TOP | Keyword.LIFELINK:
            raise AssertionError("The simplification spells these out.")
        case effects.Enchant():
            row.is_aura = True
        case effects.EntersTapped(unless, life):
            row.enters_tapped |= not unless and not life
            row.unless = draft.conditions(unless)
        case effects.ExtraLands(number):
            row.extra_lands += number
        case effects.Counters(number):
            row.counters += number if isinstance(number, int) else 0
        case effects.Dredge(number):
            row.dredge = number
        case Keyword.STUNNED:
            row.is_stunned = True
        case Keyword.FRAIL:
            row.is_frail = True
        case Keyword.VIGILANCE:
            row.is_vigilant = True
        case Keyword.DEFENDER:
            row.can_attack = False
        case Keyword.NO_MANA:
            row.takes_no_mana = True
        case Keyword.NO_GRAVEYARD:
            row.voids_graveyard = True
        case Keyword.HASTE:
            row.waits = False
        case Keyword.STAYS_TAPPED:
            row.stays_tapped = True
        case Keyword.SKIP_DRAW:
            row.skips_draw = True
        case effects.Discount(amount, spells, conditions):
            if spells is not None:
                row.gives_discount = True
                cards, less = draft.filter(spells, Zone.STACK), draft.amount(amount, kind)
                return [Standing(Gift.DISCOUNT, cards, less, draft.conditions(conditions, kind))]
        case effects.Bonus(mana, permanents, made, is_imprinted):
            row.gives_mana |= permanents is not None
            mode = add(draft.modes, mode_of(makings_of(mana, draft.kinds)[0], draft, kind))
            only = bits_of(made) if isinstance(made, str) else NONE
            draft.named.update(draft.kinds.fitting(permanents or ()) if is_imprinted else ())
            cards = draft.filter(permanents, Zone.BOARD)
            return [Standing(Gift.BONUS, cards, mode, made=only, is_own=is_imprinted)]
        case effects.Multiply(permanents, factor):
            row.gives_mana = True
            return [Standing(Gift.MULTIPLY, draft.filter(permanents, Zone.BOARD), factor)]
        case effects.EnterUntapped(permanents):
            return [Standing(Gift.UNTAPPED, draft.filter(permanents, Zone.STACK), 0)]
        case effects.ExtraDraw(doubles, conditions):
            gift = Gift.TWICE_THE_CARDS if doubles else Gift.MORE_CARDS
            return [Standing(gift, NONE, 0, draft.conditions(conditions, kind))]
        case effects.Grant(permanents, mana, conditions):
            row.gives_mana |= permanents is not None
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
    is_plain = len(makings) == 1 and makings[0].is_plain
    helps = help_of(face, draft, kind, makes_mana=is_plain and not row.waits)
    row.modes = add_all(draft.modes, helps + modes)
    lots = [mana for each in makings for mana, palette in each.lots if palette is Palette.FIXED]
    row.makes = union(lots)
    if is_plain and not helps:
        row.plain = min(MANY, makings[0].net)
        row.plain_colours = row.makes | row.snow | GENERIC
        row.plain_spread = sum(map(spread_of, (lots * min(2, row.plain))[: min(3, row.plain)]))
