"""The turn of each game but Magic, as effects: those that it gives to cards, and its own."""

from dataclasses import dataclass
from typing import NamedTuple

from deckodds.model.effects import (
    Ability,
    Add,
    Create,
    Deed,
    Effect,
    ExtraCost,
    If,
    Limit,
    Move,
    Requires,
    Step,
    Tap,
    Trigger,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.filters import (
    ANY,
    Condition,
    Each,
    Filter,
    Is,
    Measure,
    Named,
    Tagged,
    Test,
    Within,
    of_type,
)

THIS_NAME = Named("")
"""In a duty, the stand-in for the name of the card that gets the duty."""
SUPPORTER = "supporter"
_STARTERS: Filter = ((Tagged("basic"),), (Tagged("may start"),))
POKEMON = of_type("pokemon")
MOST_POKEMON = 6
"""The Active one and a Bench of five."""
_ZONES = 5
_MOST_MANA = 10


class Duty(NamedTuple):
    """What the rules add to each card that fits."""

    cards: Filter
    effects: tuple[Effect, ...]


class Drop(NamedTuple):
    """Once a turn, a card from the hand may become a resource."""

    cards: Filter
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Rulebook:
    rules: str
    """The rules in words, for an answer's assumptions."""
    set_up: tuple[Step, ...] = ()
    """The steps that are taken once the hand is kept."""
    each_turn: tuple[Step, ...] = ()
    duties: tuple[Duty, ...] = ()
    resource: Face | None = None
    """The token that pays costs. To the engine it is a land."""
    drop: Drop | None = None
    gains: tuple[tuple[int, ...], tuple[int, ...]] = ((1,), (1,))
    """Going first and second, the most resources that each turn adds; the last number repeats."""
    most: int | None = None

    def turn_for(self, cost: int, on_the_draw: bool) -> int:
        """The first turn on which the resources could pay the cost, or else reach their most."""
        gains, turn, total = self.gains[on_the_draw], 0, 0
        while not turn or total < min(cost, self.most or cost):
            total += gains[min(turn, len(gains) - 1)]
            turn += 1
        return turn


def _in_play(*tests: Test) -> Filter:
    return ((Is("permanent"), *tests),)


def _controlled(cards: Filter, least: int = 1, most: int | None = None) -> Condition:
    return Condition(Measure.CONTROLLED, cards, least, most)


def _replacing(cards: Filter) -> Effect:
    return ExtraCost((Move(Zone.BATTLEFIELD, Zone.GRAVEYARD, None, cards),))


def _resource(name: str) -> Face:
    ability = Ability(Trigger.ACTIVATED, (Add(("C",)),), (Tap(),))
    return Face(name, None, frozenset({"token", "land"}), effects=(ability,))


def _retreat(cost: int) -> Duty:
    """The ability to retreat at this cost. Paying it uses up the turn's Energy attachment."""
    payment = (Move(Zone.HAND, Zone.GRAVEYARD, 1, of_type("basic", "energy")),) * cost
    conditions = Condition(Measure.ACTIVE), _controlled(POKEMON, 2)
    limits = ("retreat", "energy")[: cost + 1]
    ability = Ability(Trigger.ACTIVATED, (Deed.SWITCH,), payment, conditions, limits=limits)
    return Duty(_in_play(Within("retreat", cost, cost)), (ability,))


_TOOL, _STADIUM = _in_play(Is("tool")), _in_play(Is("stadium"))
_HOLDERS = tuple(
    Ability(
        Trigger.SPELL,
        (),
        conditions=(_controlled(_TOOL, worn, worn), _controlled(POKEMON, worn + 1)),
    )
    for worn in range(MOST_POKEMON)
)
"""The ways to play a Tool: in each, some Pokémon has none yet."""
_POKEMON = Rulebook(
    "You start with a Basic as the Active Pokémon, and have a Bench of five. A Pokémon evolves "
    "from turn 2 on, and not on the turn that it came into play. You play one Supporter, one "
    "Energy and one Stadium a turn. Energy and Tools are in play, on no Pokémon in particular. "
    "Attacks are not played.",
    set_up=(Move(Zone.HAND, Zone.BATTLEFIELD, 1, _STARTERS), Deed.SWITCH),
    duties=(
        Duty(
            _in_play(Is("pokemon"), Is("basic")),
            (Requires((_controlled(POKEMON, 0, MOST_POKEMON - 1),), to_enter=True),),
        ),
        Duty(_in_play(Is("energy")), (Limit("energy"), Requires((_controlled(POKEMON),)))),
        Duty(_TOOL, _HOLDERS),
        Duty(
            _STADIUM,
            (
                Limit("stadium"),
                Requires((_controlled(((THIS_NAME,),), 0, 0),)),
                _replacing(_STADIUM),
            ),
        ),
        _retreat(0),
        _retreat(1),
    ),
)

_MONSTER, _FIELD = _in_play(Is("monster")), _in_play(Is("spell"), Is("field"))
_BACK_ROW = _in_play(Is("spell"), Is("field", negated=True))


def _tributes(number: int, least: int, most: int | None) -> Duty:
    cost = ExtraCost((Move(Zone.BATTLEFIELD, Zone.GRAVEYARD, number, _MONSTER),))
    return Duty(_in_play(Is("monster"), Within("level", least, most)), (cost,))


_YUGIOH = Rulebook(
    "You make one Normal Summon a turn, with one Tribute for Level 5 or 6 and two above that. "
    "Special Summon lines are not played, nor are Traps or battles: tag your starters to count "
    "them. Life Points and Extra Deck cards are always there to pay a cost.",
    duties=(
        Duty(_MONSTER, (Limit("summon"),)),
        Duty(
            _in_play(Is("monster"), Within("level", 0, 4)),
            (Requires((_controlled(_MONSTER, 0, _ZONES - 1),)),),
        ),
        _tributes(1, 5, 6),
        _tributes(2, 7, None),
        Duty(_FIELD, (_replacing(_FIELD),)),
        Duty(_BACK_ROW, (Requires((_controlled(_BACK_ROW, 0, _ZONES - 1),)),)),
    ),
)

_INK, _CRYSTAL, _RESOURCE, _DON = map(_resource, ("ink", "a Mana Crystal", "resource", "DON!!"))
_COIN = Face(
    "The Coin",
    None,
    frozenset({"token", "coin"}),
    effects=(Ability(Trigger.ACTIVATED, (Add(("C",)),), (Move(Zone.THIS, Zone.GRAVEYARD),)),),
)
_SECOND = Condition(Measure.ON_THE_DRAW)
_HAS_ROOM = _controlled(of_type("land"), 0, _MOST_MANA - 1)
_ONE_DON = If((_HAS_ROOM,), (Create(_DON),))

RULEBOOKS = {
    "pokemon": _POKEMON,
    "yugioh": _YUGIOH,
    "lorcana": Rulebook(
        "Once a turn you may put an inkable card into your inkwell, and it then no longer counts. "
        "A card is played for its ink cost alone: nobody sings or shifts.",
        resource=_INK,
        drop=Drop(((Tagged("inkable"),),)),
    ),
    "hearthstone": Rulebook(
        "You gain a Mana Crystal each turn, up to 10, and have The Coin going second. A card is "
        "played for its printed cost. The Hero Power, Overload and the limits of the hand and the "
        "board are not played.",
        set_up=(If((_SECOND,), (Create(_COIN),)),),
        each_turn=(If((_HAS_ROOM,), (Create(_CRYSTAL),)),),
        resource=_CRYSTAL,
        most=_MOST_MANA,
    ),
    "starwars": Rulebook(
        "Two cards of the opening hand become resources, and one more may after each draw; they "
        "then no longer count. A card is played for its printed cost, with no aspect penalty. The "
        "leader is not played.",
        set_up=(Move(Zone.HAND, Zone.EXILE, 2), Create(_RESOURCE, Each(Measure.MOVED))),
        resource=_RESOURCE,
        drop=Drop(ANY, (Condition(Measure.TURN, least=2),)),
        gains=((2, 1), (2, 1)),
    ),
    "onepiece": Rulebook(
        "You gain two DON!! each turn, up to 10, but only one on the first player's first. A card "
        "is played for its printed cost. The Leader, battles and the limit of five Characters are "
        "not played.",
        each_turn=(
            _ONE_DON,
            If((Condition(Measure.TURN, least=2),), (_ONE_DON,), (If((_SECOND,), (_ONE_DON,)),)),
        ),
        resource=_DON,
        gains=((1, 2), (2,)),
        most=_MOST_MANA,
    ),
}
