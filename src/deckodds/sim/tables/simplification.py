"""A deck's effects in fewer forms, and without those that cannot matter in it."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations
from typing import Any

from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Deed, Keyword, Life, LifeChange, Move, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Condition, Each, Measure, Named, of_type
from deckodds.model.mana import ManaCost
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.inspection import abilities_of, moves_itself, parts_of, rewritten, walk

_ATTACKING = {trigger for trigger in Trigger if trigger.name.endswith(("ATTACKS", "HITS"))}
_STOCKS = {"energy": Measure.ENERGY, "experience": Measure.EXPERIENCE}
_OF_GAINING = (Measure.LIFE_GAINED, Measure.LIFE_AHEAD, Trigger.YOU_GAIN_LIFE)
_LIFELINK = Ability(Trigger.HITS, (LifeChange(Each(Measure.CAUSE_POWER), is_gain=True),))
_HAND = 7
_USES = 2
"""Life is counted if `_HAND` cards could spend it all, with each tap ability used `_USES` times."""


class Simplification:
    def __init__(self, setup: Setup) -> None:
        faces = [face for card in setup.cards for face in card.faces]
        spent = [max(map(_life_spent, card.faces), default=0) for card in setup.cards]
        dearest = sorted(spent[at] for at in (*setup.library, *setup.held, *setup.commanders))
        self.counts_life = sum(dearest[-_HAND:]) >= setup.life or any(map(_minds_life, faces))
        """Whether life is counted. That makes more positions differ, so mostly it is not."""
        read = {*parts_of(faces, Measure), *parts_of(faces, Trigger)}
        paid = [each.kind for each in parts_of(faces, fx.PlayerCounters) if _is_payment(each)]
        self._unread = frozenset(
            {kind for kind in _STOCKS if kind not in paid and _STOCKS[kind] not in read}
            | ({Keyword.LIFELINK} if read.isdisjoint(_OF_GAINING) else set[object]())
        )
        """What no card of the deck could notice."""
        has_lifelink = Keyword.LIFELINK in set(parts_of(faces, Keyword)) - self._unread
        self.has_combat = has_lifelink or not _ATTACKING.isdisjoint(read)
        # Without these, only an ability of its own makes a creature's haste matter.
        self._all_act = self.has_combat or bool(
            parts_of(faces, fx.Grant) or parts_of(faces, fx.Gain)
        )

    def of(self, card: PlayedCard) -> PlayedCard:
        flags = self.counts_life, self.has_combat, self._all_act, self._unread
        return replace(card, faces=tuple(_simplified(face, *flags) for face in card.faces))


def _is_payment(counters: fx.PlayerCounters) -> bool:
    number = counters.number
    return (number if isinstance(number, int) else number.times) < 0


def _losses(value: object) -> list[int | Each]:
    amounts: list[int | Each] = []
    for part in walk(value):
        if isinstance(part, Life):
            amounts.append(part.number)
        elif isinstance(part, LifeChange) and not part.is_gain:
            amounts.append(part.amount)
        elif isinstance(part, fx.EntersTapped):
            amounts.append(part.life)
    return amounts


@lru_cache(maxsize=4096)
def _life_spent(face: Face) -> int:
    spent = [2 * str(face.cost).count("/P")]
    for effect in face.effects:
        life = sum(amount for amount in _losses(effect) if isinstance(amount, int))
        is_reused = isinstance(effect, Ability) and fx.Tap() in effect.costs
        spent.append(life * (_USES if is_reused and not _leaves(effect) else 1))
    return spent[0] + max(spent[1:], default=0)


def _leaves(ability: object) -> bool:
    return isinstance(ability, Ability) and any(map(moves_itself, ability.costs))


@lru_cache(maxsize=4096)
def _minds_life(face: Face) -> bool:
    """Whether it reads life, or could spend any amount of it."""
    parts = parts_of([face], object)
    if any(each in parts for each in (Measure.LIFE, *_OF_GAINING)) or parts_of(
        [face], fx.LifeForMana
    ):
        return True
    if any(
        isinstance(each, Each) and each.measure is not Measure.IDENTITY
        for each in _losses(face.effects)
    ):
        return True
    return any(way.cards and _losses(way) for way in parts_of([face], fx.Way)) or any(
        _is_endless(each) and (_losses(each) or "/P" in str(each.costs))
        for each in parts_of([face], Ability)
    )


def _is_endless(ability: Ability) -> bool:
    is_spent = fx.Tap() in ability.costs or ability.once_a_turn or _leaves(ability)
    return (ability.trigger is Trigger.ACTIVATED and not is_spent) or Deed.REPEAT in walk(ability)


@lru_cache(maxsize=4096)
def _simplified(
    face: Face, counts_life: bool, has_combat: bool, all_act: bool, unread: frozenset[object]
) -> Face:
    dropped: set[object] = set() if has_combat else {Keyword.VIGILANCE, Keyword.DEFENDER}
    dropped |= unread
    taps = fx.Tap() in parts_of([face], fx.Tap)
    dropped |= set() if all_act or taps else {Keyword.HASTE}
    if not any(each.steps for each in abilities_of(face, Trigger.SPELL)):
        dropped.add(Keyword.STORM)
    simple: Face = rewritten(_converging(face), partial(_plainer, face.name, counts_life, dropped))
    return simple


def _converging(face: Face) -> Face:
    """The face with the colours spent on it as X, and a way to cast it for each set of them."""
    symbols = face.cost.symbols if face.cost else ()
    pips = [each for each in symbols if not each.isdigit()]
    if Measure.COLOURS_SPENT not in parts_of([face], Measure) or not {*pips} <= {*"WUBRGC"}:
        return face
    generic = sum(int(each) for each in symbols if each.isdigit())
    others = [colour for colour in "WUBRG" if colour not in pips]
    ways = [
        fx.Way(costs=(ManaCost((str(generic - size), *pips, *more)),), x=5 - len(others) + size)
        for size in range(min(generic, len(others)) + 1 if symbols else 0)
        for more in combinations(others, size)
    ]
    effects = rewritten(face.effects, lambda p: Measure.X if p is Measure.COLOURS_SPENT else p)
    return replace(face, effects=(*effects, *(way for way in ways if way.x)))


def _plainer(name: str, counts_life: bool, dropped: set[object], part: Any) -> Any:
    match part:
        case Keyword.LANDS_FROM_TOP:
            return fx.Way(Zone.TOP, keeps_cost=True, cards=of_type("land"))
        case Keyword() if part in dropped:
            return None
        case Keyword.LIFELINK:
            return _LIFELINK
        case fx.PlayerCounters(kind) if kind in dropped:
            return None
        case fx.Suspend():
            return _suspending(part, name)
        case fx.Gain(_, (), (), size=None, lost=()) | fx.Once(()):
            return None
        case Life() | LifeChange() if not counts_life:
            return None
        case fx.EntersTapped(_, life) if life and not counts_life:
            return None
        case fx.If(_, (), ()) | fx.Taxed(()) | fx.Flip((), ()) | fx.Later(()) | fx.Lasting(()):
            return None
        case fx.Either(options) if not any(options):
            return None
        case Ability(trigger, (), costs):
            has_point = any(isinstance(cost, Move | fx.Counters | fx.Untap) for cost in costs)
            has_point |= bool(part.casts)
            return part if has_point or trigger is Trigger.SPELL else None
        case _:
            return part


def _suspending(suspend: fx.Suspend, name: str) -> Ability:
    """Suspend as an ability from the hand, which makes an emblem that counts the turns."""
    cast = Move(Zone.EXILE, Zone.CAST, 1, ((Named(name),),), declined=Zone.EXILE)
    last = fx.If((Condition(Measure.COUNTERS, ANY, 0, 0),), (Move(Zone.THIS, Zone.EXILE), cast))
    tick = fx.Counters(-1), last
    sooner = (Ability(Trigger.ACTIVATED, tick, suspend.sooner),) * bool(suspend.sooner)
    timer: tuple[fx.Effect, ...] = (
        fx.Counters(suspend.turns),
        Ability(Trigger.UPKEEP, tick),
        *sooner,
    )
    costs = suspend.cost, Move(Zone.THIS, Zone.EXILE)
    return Ability(Trigger.FROM_HAND, (fx.Lasting(timer, None),), costs)
