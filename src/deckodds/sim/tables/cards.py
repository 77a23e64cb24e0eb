"""The row of each kind."""

from dataclasses import replace

from deckodds.model import effects
from deckodds.model.effects import Keyword, Palette, Trigger
from deckodds.model.faces import Face
from deckodds.sim.engine import codes
from deckodds.sim.tables.abilities import Abilities
from deckodds.sim.tables.amounts import Amounts
from deckodds.sim.tables.inspection import (
    abilities_of,
    effects_of,
    is_permanent,
    moves_itself,
    parts_of,
)
from deckodds.sim.tables.mana import Mode, bits_of, mode_row, outdoes, settled, union
from deckodds.sim.tables.promises import Gains, Promises
from deckodds.sim.tables.rows import Row
from deckodds.sim.tables.steps import Steps

_NEEDED, _USEFUL, _LAND, _LAND_IN_PLAY, _EXTRA_DROP = 6, 2, 1, 8, 15
"""What a card is worth, where chances are equal."""
_STEADY_MANA, _FLEETING = 16, 12
_HAS_OTHER_USE = 60


def _leaves_by_itself(face: Face) -> bool:
    turns = (Trigger.UPKEEP, Trigger.DRAW_STEP, Trigger.END_STEP, Trigger.ANOTHER_ENTERS)
    doing = replace(face, effects=tuple(abilities_of(face, *turns)))
    return any(map(moves_itself, parts_of([doing], effects.Move)))


class CardRows:
    def __init__(self, amounts: Amounts, needed: frozenset[int]) -> None:
        self.kinds = kinds = amounts.kinds
        self.amounts = amounts
        self._needed = needed
        lands = {kind for kind, side in enumerate(kinds.sides) if side.is_land}
        self.steps = Steps(amounts, needed | lands if kinds.is_about_mana else needed)
        self.abilities = Abilities(amounts, self.steps)
        self.promises = Promises(kinds, self.steps)
        self._watched = {
            kind
            for side in kinds.sides
            if side.face
            for ability in abilities_of(side.face, Trigger.YOU_CAST, Trigger.ANOTHER_ENTERS)
            for kind in kinds.fitting(ability.watch)
        }
        self.rows = [self._row(kind) for kind in range(len(kinds.sides))]

    def fetch(self, kind: int) -> Gains | None:
        """A land's search for another, if that is all the mana it has."""
        uses = self.promises.placed[kind] + self.promises.arrivals(kind)
        searches = [use for use in uses if use.mana_later > 0 and not use.cost]
        return searches[0] if searches and not self.promises.steady(kind) else None

    def units(self, kind: int) -> list[list[int]]:
        """The ways that it makes mana as a permanent, a fetch land by what it finds."""
        fetch = self.fetch(kind) if self.kinds.sides[kind].is_land else None
        return [fetch.units] if fetch else self.promises.units(kind)

    def is_slow_for(self, front: int, colours: int) -> bool:
        """Whether, as a land, it cannot make these colours on the turn that it is played."""
        promises = self.promises
        for land in self.lands_of(front):
            fetch, makers = self.fetch(land), [land]
            if fetch and fetch.search:
                makers = promises.land_targets(fetch.search) * bool(fetch.mana_now)
            ways = [
                way for each in makers if not promises.is_slow(each) for way in promises.units(each)
            ]
            if not promises.is_slow(land) and any(unit & colours for way in ways for unit in way):
                return False
        return True

    def lands_of(self, front: int) -> list[int]:
        sides = enumerate(self.kinds.sides)
        return [kind for kind, side in sides if side.front == front and side.is_land]

    def _row(self, kind: int) -> Row:
        side = self.kinds.sides[kind]
        row: Row = {"card": side.front, "host": codes.NONE, "land": codes.NONE}
        is_useful = side.is_cast or bool(side.face and side.face.effects and not side.is_land)
        row["worth"] = max(
            _NEEDED * (kind in self._needed), _USEFUL * is_useful, _LAND * side.is_land
        )
        # Outside Magic, whatever a search may find can go onto the field or the bench.
        enters_anyway = kind != codes.UNKNOWN and not self.kinds.setup.is_magic
        row["is_needed"] = kind in self._needed and not side.is_land
        row |= {"can_enter": enters_anyway, "worth_in_play": row["worth"]}
        if side.face is None:
            return row
        # A card that is cast only to trigger another is best kept until it does.
        placing = -1 if side.fed and kind in self._watched else _LAND_IN_PLAY if side.is_land else 1
        drops = sum(each.number for each in effects_of(side.face, effects.ExtraLands))
        uses = self.promises.placed[kind]
        placing += _STEADY_MANA * any(
            use.mana_later > 0 and not use.cost and not use.search for use in uses
        )
        row["is_fleeting"] = _leaves_by_itself(side.face)
        placing -= _FLEETING * row["is_fleeting"]
        row["worth_in_play"] = row["worth"] + placing + _EXTRA_DROP * drops
        row |= self._printed(side.face, kind) | self._mana(kind, side.face)
        row["can_enter"] |= enters_anyway
        row["on_board"] = self.abilities.on_board(kind)
        row["placed"] = self.promises.row(self.promises.placed[kind])
        own = self.amounts.rows.tables["ability"][slice(*row["on_board"].values())]
        row["triggers"] = union([1 << ability["trigger"] for ability in own])
        row["price"] = _HAS_OTHER_USE * any(ability["taps"] for ability in own)
        if side.front == kind:
            row["in_hand"] = self.abilities.in_hand(kind)
            row["held"] = self.promises.row(self.promises.held[kind])
            row |= self._as_land(kind)
        return row

    def _as_land(self, front: int) -> Row:
        lands = self.lands_of(front)
        if not lands:
            return {}
        land = min(lands, key=self.promises.is_slow)
        fetch = self.fetch(land)
        bounces = any(use.mana_later < 0 for use in self.promises.arrivals(land))
        steady = self.promises.steady(land)
        return {
            "land": land,
            "land_mana": 1 if fetch or (steady and bounces) else steady,
            "land_is_slow": self.promises.is_slow(land) or bool(fetch and not fetch.mana_now),
            "land_colours": union([u for k in lands for m in self.units(k) for u in m]),
        }

    def _printed(self, face: Face, kind: int) -> Row:
        amounts = self.amounts
        tapped = effects_of(face, effects.EntersTapped)
        hosts = effects_of(face, effects.Enchant)
        has_toll = any(extra.to_enter for extra in effects_of(face, effects.ExtraCost))
        row: Row = {
            "is_land": "land" in face.types,
            "is_permanent": is_permanent(face),
            "can_enter": is_permanent(face) and not has_toll and "aura" not in face.types,
            "is_legend": "legendary" in face.types
            and (self.kinds.sides[kind].is_cast or "land" in face.types or bool(face.effects)),
            "waits": "creature" in face.types and Keyword.HASTE not in face.effects,
            "stays_tapped": Keyword.STAYS_TAPPED in face.effects,
            "skips_draw": Keyword.SKIP_DRAW in face.effects,
            "lands_from_top": Keyword.LANDS_FROM_TOP in face.effects,
            "enters_tapped": any(not each.unless for each in tapped),
            "unless": amounts.conditions([unless for each in tapped for unless in each.unless]),
            "counters": sum(each.number for each in effects_of(face, effects.Counters)),
            "extra_lands": sum(each.number for each in effects_of(face, effects.ExtraLands)),
            "power": max(0, face.power or 0),
            "value": min(codes.MANY, self.kinds.card(kind).mana_value),
            "colours": bits_of(face.colours),
            "snow": codes.SNOW * ("snow" in face.types),
            "standing": amounts.rows.add_all("standing", self._standing(face, kind)),
        }
        if hosts:
            fitting = self.kinds.fitting(hosts[0].cards)
            has_mana = [host for host in fitting if self.promises.steady(host)]
            row["host"] = amounts.filter_of(has_mana if self.promises.modes[kind] else fitting)
        return row

    def _standing(self, face: Face, kind: int) -> list[Row]:
        amounts, side = self.amounts, self.kinds.sides[kind]
        rows: list[Row] = []
        for effect in face.effects:
            if isinstance(effect, effects.Discount) and effect.spells is not None:
                row: Row = {"what": codes.DISCOUNT, "cards": amounts.filter(effect.spells)}
                rows.append(row | {"target": amounts.amount(effect.amount, kind)})
            elif isinstance(effect, effects.Grant | effects.Bonus) and effect.cards is not None:
                adds = settled(effect.add, side, self.kinds)
                row = {"what": codes.BONUS, "cards": amounts.filter(effect.cards)}
                if isinstance(effect, effects.Grant):
                    conditions = amounts.conditions(effect.conditions, kind)
                    row |= {"what": codes.GRANT, "conditions": conditions}
                for add in adds if row["what"] == codes.GRANT else adds[:1]:
                    mode = amounts.rows.add("mode", mode_row(Mode(add), amounts, kind))
                    rows.append(row | {"target": mode})
        return rows

    def _mana(self, kind: int, face: Face) -> Row:
        modes = list(self.promises.modes[kind])
        rows = [mode_row(mode, self.amounts, kind) for mode in modes]
        if modes and all(outdoes(modes[-1], other) for other in modes[:-1]):
            rows.insert(0, rows.pop() | {"is_best": True})
        known = [
            bits_of(mana)
            for mode in modes
            for mana in mode.add.mana
            if not isinstance(mana, Palette)
        ]
        is_plain = len(modes) == 1 == len(known) and modes[0] == Mode(
            effects.Add(modes[0].add.mana[:1])
        )
        return {
            "modes": self.amounts.rows.add_all("mode", rows),
            "plain": known[0] | codes.SNOW * ("snow" in face.types) if is_plain else 0,
            "makes": union(known),
            "mana": self.promises.steady(kind),
        }
