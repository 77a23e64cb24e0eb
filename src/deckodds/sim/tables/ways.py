"""Every way in which a card can be cast or played: its own, and those that other cards allow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from deckodds.model import effects
from deckodds.model.effects import Enchant, ExtraCost, LifeForMana, Limit, Move, Requires, Way
from deckodds.model.faces import Face
from deckodds.model.filters import Condition, Measure, Named
from deckodds.sim.tables.codes import Zone
from deckodds.sim.tables.inspection import abilities_of, effects_of, parts_of, walk
from deckodds.sim.tables.kinds import Kinds

_PLAIN_CAST = effects.Ability(effects.Trigger.SPELL, ())
_USUAL = Way(keeps_cost=True)
_RECAST = Way(effects.Zone.GRAVEYARD, keeps_cost=True, to=effects.Zone.EXILE)
_PLAYABLE = Zone.HAND, Zone.COMMAND, Zone.PLAYABLE, Zone.PLAYABLE_LONGER
_ORIGINS = {
    effects.Zone.GRAVEYARD: Zone.GRAVEYARD,
    effects.Zone.PLOTTED: Zone.PLOTTED,
    effects.Zone.TOP: Zone.TOP,
}


@dataclass(frozen=True)
class Play:
    """One mode of a spell, with all its costs and conditions; for a land, playing it."""

    mode: effects.Ability
    way: Way
    zones: tuple[Zone, ...]

    @property
    def is_usual(self) -> bool:
        return self.way is _USUAL

    @property
    def is_recast(self) -> bool:
        return self.way is _RECAST


class Permits:
    """What the deck's cards allow other cards."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._ways = [way for way in dict.fromkeys(parts_of(kinds.faces, Way)) if way.cards]
        self.bleeding = list(dict.fromkeys(parts_of(kinds.faces, LifeForMana)))
        self.bans = list(dict.fromkeys(parts_of(kinds.faces, effects.Ban)))
        self._offered: set[int] = set()
        self._recast: set[int] = set()
        for move in parts_of(kinds.faces, Move):
            if move.to is effects.Zone.FLASHBACK:
                self._recast |= kinds.fitting(move.cards)
            elif move.to is effects.Zone.CAST and move.origin is not effects.Zone.THIS:
                self._offered |= kinds.fitting(move.cards)

    def plays(self, kind: int, face: Face) -> Iterator[Play]:
        kinds = self._kinds
        modes = _modes(face, is_named=kinds.setup.is_magic and face in kinds.goal_faces)
        for way, zones in self._ways_of(kind, face):
            if way.keeps_cost and face.cost is None and "land" not in face.types:
                continue
            costs = (face.cost,) if face.cost and way.keeps_cost else ()
            for mode in modes:
                conditions = (*way.conditions, *mode.conditions)
                paid = replace(mode, costs=(*costs, *way.costs, *mode.costs), conditions=conditions)
                yield Play(paid, way, zones)

    def _ways_of(self, kind: int, face: Face) -> Iterator[tuple[Way, tuple[Zone, ...]]]:
        is_land, is_adventure = "land" in face.types, "adventure" in face.types
        yield _USUAL, _PLAYABLE + (Zone.PLAYABLE_ALWAYS,) * (not is_adventure)
        for way in effects_of(face, Way):
            if way.cards is None:
                # Of a card's own ways, only warp is held to the hand itself.
                is_warp = effects.Zone.PLAYABLE_ALWAYS in walk(way.afterwards)
                zones = (Zone.HAND,) if is_warp else _PLAYABLE
                yield way, (_ORIGINS[way.origin],) if way.origin in _ORIGINS else zones
        for way in self._ways:
            if kind in self._kinds.fitting(way.cards or ()) and (
                way.origin in _ORIGINS or not is_land
            ):
                yield way, (_ORIGINS.get(way.origin, Zone.HAND),)
        moves = parts_of([face], Move)
        offers_itself = any(
            (m.origin, m.to) == (effects.Zone.THIS, effects.Zone.CAST) for m in moves
        )
        if kind in self._offered or offers_itself:
            yield Way(), (Zone.OFFERED,)
        if kind in self._recast:
            yield _RECAST, (Zone.GRAVEYARD,)


def _modes(face: Face, *, is_named: bool) -> list[effects.Ability]:
    costs = [cost for extra in effects_of(face, ExtraCost) for cost in extra.costs]
    needs = [Condition(Measure.CONTROLLED, each.cards) for each in effects_of(face, Enchant)]
    for each in effects_of(face, effects.Evolves):
        needs.append(Condition(Measure.CONTROLLED, ((Named(each.names[0]),),)))
    needs += [condition for each in effects_of(face, Requires) for condition in each.conditions]
    limits = [each.word for each in effects_of(face, Limit)]
    modes = abilities_of(face, effects.Trigger.SPELL)
    # A goal's spell is taken to have a target, even where its effect would need one of ours.
    if not modes or (is_named and all(mode.conditions and not mode.costs for mode in modes)):
        modes.append(_PLAIN_CAST)
    return [
        replace(
            mode,
            costs=(*costs, *mode.costs),
            conditions=(*needs, *mode.conditions),
            limits=(*limits, *mode.limits),
        )
        for mode in dict.fromkeys(modes)
    ]
