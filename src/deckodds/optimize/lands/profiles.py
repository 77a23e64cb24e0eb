"""What a land would do for one deck, in a few rough numbers, and which lands play alike there."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from deckodds.model import effects as fx
from deckodds.model.deck import COLOURS
from deckodds.model.effects import Ability, EntersTapped, Move, Palette, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.model.filters import Is, Named
from deckodds.model.goal import counts_of, is_tempo
from deckodds.optimize.lands.colour_needs import ColourNeeds, colours_of
from deckodds.optimize.lands.mana_ways import ManaWay, fetch_of, is_borrowed, is_for_mana, mana_ways
from deckodds.optimize.lands.typical_board import TypicalBoard
from deckodds.sim.setup import PlayedCard
from deckodds.sim.tables.filter_match import fits
from deckodds.sim.tables.inspection import effects_of, parts_of, walk

_TURNS = 6
_MOST_MANA = 3
_ONCE, _FILTERED, _PRIMED, _BORROWED, _CHOSEN = 0.3, 0.3, 0.7, 0.5, 0.75
"""What a colour counts for: if it cannot be made each turn, if making it gains no mana, if it
needs other mana first, if another card must have it, and if it is picked once and for all."""
_USEFUL = (Move, fx.Draw, fx.Scry, fx.Surveil, fx.Look, fx.Add, fx.Untap, fx.Lasting, fx.Become)
_FETCH = "fetch"


@dataclass(frozen=True)
class Profile:
    """What a land does for the deck. Two lands with equal profiles play alike."""

    colours: tuple[float, ...]
    """How surely it gives each of `COLOURS` that some cost asks for."""
    ready: float
    """The chance that it enters untapped."""
    mana: float
    ways: Hashable
    marks: frozenset[Hashable]
    """What the deck's cards or the goal can tell of it, such as its land types."""
    abilities: tuple[fx.Effect, ...]
    """Those that could matter, beside its mana."""
    is_steady: bool = True
    """Whether it makes as much mana in every game."""
    counted: int = field(default=0, compare=False)
    """How many of the goal's counts take it in."""


class Profiler:
    def __init__(self, board: TypicalBoard, needs: ColourNeeds, *, is_singleton: bool) -> None:
        self._board, self._needs, self._is_singleton = board, needs, is_singleton
        setup, faces = board.setup, board.kinds.faces
        self._turns = range(1, max(1, min(_TURNS, setup.latest)) + 1)
        self._asked = frozenset(board.kinds.colours)
        self._words = {test.word for test in parts_of(faces, Is)}
        self._words |= {"snow" for face in faces if "{S}" in str(face.cost)} | {"creature"}
        self._names = set(parts_of(faces, Named))
        self._counts = counts_of(None if is_tempo(setup.goal) else setup.goal, setup.keep)
        self._known: dict[int, Profile] = {}

    def of(self, card: int) -> Profile:
        if card not in self._known:
            played = self._board.setup.cards[card]
            sides = [self._of_face(face) for face in played.faces if "land" in face.types]
            profile = sides[0] if len(sides) == 1 else _either(sides)
            counts = {at for at, count in enumerate(self._counts) if card in count.cards.members}
            marks = profile.marks | counts | self._marks(played)
            self._known[card] = replace(profile, marks=marks, counted=len(counts))
        return self._known[card]

    def _marks(self, card: PlayedCard) -> set[Hashable]:
        front = card.faces[0]
        marks: set[Hashable] = {*(front.types & self._words)}
        marks |= {name for name in self._names if fits(((name,),), card, front, "")}
        marks |= {face.name for face in card.faces if "land" not in face.types}
        return marks

    def _of_face(self, face: Face) -> Profile:
        ways = [way for way in mana_ways(face) if any(self._chances(way))]
        sure = [way for way in ways if self._is_plain(way)]
        free = frozenset[str]().union(*map(self._colours, sure))
        others = [
            replace(way, life=0)
            for way in ways
            if not (sure and self._is_single(way) and self._colours(way) <= free)
        ]
        entering = [each for each in effects_of(face, EntersTapped) if not each.life]
        entering += [EntersTapped() for each in effects_of(face, fx.Become) if each.tapped]
        ready = min([self._ready(each) for each in entering], default=1)
        yields = [self._mana(ways, turn) for turn in self._turns]
        is_legend = "legendary" in face.types and not self._is_singleton
        returns_one = any(_returns_a_land(each) for each in face.effects)
        profile = Profile(
            tuple(self._sureness(colour, ways) for colour in COLOURS),
            ready * ("creature" not in face.types),
            fmean(yields) * (0.6 if returns_one else 1),
            (bool(sure), is_legend, frozenset(others), tuple(entering if 0 < ready < 1 else ())),
            frozenset(),
            tuple(each for each in face.effects if _could_matter(each)),
            is_steady=all(isinstance(way.add.times, int) for way in others)
            and len({round(each, 6) for each in yields[1:]}) < 2,
        )
        for search in filter(None, map(fetch_of, face.effects)):
            profile = self._with_search(profile, search)
        return profile

    def _with_search(self, own: Profile, search: Move) -> Profile:
        """A fetch land's profile, which is nearly that of the best land that it finds."""
        board = self._board
        cards = [card for card in board.lands if card in board.fitting(search.cards)]
        cards = [card for card in cards if not any(map(fetch_of, board.fronts[card].effects))]
        if not cards:
            return own
        found = [self.of(card) for card in cards]
        sureness = 1 if len({each.colours for each in found}) == 1 else (1 + _CHOSEN) / 2
        colours = [sureness * max(each) for each in zip(*[p.colours for p in found], strict=True)]
        ready = own.ready * (search.to is Zone.BATTLEFIELD) * max(each.ready for each in found)
        return replace(
            own,
            colours=tuple(map(max, own.colours, colours)),
            ready=max(ready, own.ready / 2 * (own.mana > 0)),
            mana=max(1, own.mana),
            ways=(own.ways, frozenset(cards), search.to),
            marks=frozenset({_FETCH}),
        )

    def _colours(self, way: ManaWay) -> frozenset[str]:
        made = [colours_of(unit, self._board) for unit in way.add.mana]
        return self._asked & frozenset[str]().union(*made)

    def _is_single(self, way: ManaWay) -> bool:
        return len(way.add.mana) == 1 and way.add.times == 1 and way.is_lasting

    def _is_plain(self, way: ManaWay) -> bool:
        is_fixed = all(isinstance(unit, str) or unit is Palette.IDENTITY for unit in way.add.mana)
        is_free = not way.price and way.add.only_for is None
        return is_fixed and is_free and self._is_single(way) and min(self._chances(way)) == 1

    def _chances(self, way: ManaWay) -> list[float]:
        """The chance that this way can be used, on each turn."""
        board, needs = self._board, self._needs
        share = 1 if way.is_lasting else _ONCE
        if way.add.only_for is not None:
            spells = sorted(board.fitting(way.add.only_for))
            share *= sum(needs.weights.get(card, 0) for card in spells) / needs.total
        has_mana = all(colours_of(unit, board) for unit in way.add.mana)
        share *= has_mana and board.amount(way.add.times, _TURNS) > 0
        return [share * board.chance(way.conditions, t) * (t > way.price) for t in self._turns]

    def _net(self, way: ManaWay, turn: int) -> float:
        made = len(way.add.mana) * self._board.amount(way.add.times, turn)
        return max(0, min(_MOST_MANA, made - way.price))

    def _mana(self, ways: Sequence[ManaWay], turn: int) -> float:
        """The mean mana on this turn, from the best way that can be used."""
        mana, left = 0.0, 1.0
        for way in sorted(ways, key=lambda way: -self._net(way, turn)):
            chance = self._chances(way)[turn - 1]
            mana, left = mana + left * chance * self._net(way, turn), left * (1 - chance)
        return mana

    def _sureness(self, colour: str, ways: Sequence[ManaWay]) -> float:
        def of_way(way: ManaWay) -> float:
            factor = _CHOSEN if Palette.CHOSEN in way.add.mana else 1
            factor *= _BORROWED if is_borrowed(way.add) else 1
            if way.price:
                factor *= _PRIMED if self._net(way, self._turns[-1]) >= 1 else _FILTERED
            return factor * fmean(self._chances(way))

        return round(max([of_way(way) for way in ways if colour in self._colours(way)] or [0]), 6)

    def _ready(self, entering: EntersTapped) -> float:
        chances = [self._board.chance(entering.unless, turn) for turn in self._turns]
        return round(fmean(chances), 6) if entering.unless else 0


def _either(sides: Sequence[Profile]) -> Profile:
    """The profile of a card with a land on each side."""
    colours = zip(*[side.colours for side in sides], strict=True)
    return replace(
        sides[0],
        colours=tuple(max(min(each), _CHOSEN * max(each)) for each in colours),
        ways=frozenset(side.ways for side in sides),
    )


def _returns_a_land(effect: fx.Effect) -> bool:
    is_entering = isinstance(effect, Ability) and effect.trigger is Trigger.ENTERS
    moves = [part for part in walk(effect) if isinstance(part, Move)]
    return is_entering and any(move.origin is Zone.BATTLEFIELD for move in moves)


def _could_matter(effect: fx.Effect) -> bool:
    """Whether the effect could change which spells are cast. Life and plain tokens seldom do."""
    if isinstance(effect, EntersTapped) or is_for_mana(effect) or fetch_of(effect):
        return False
    if not isinstance(effect, Ability):
        return True
    return any(isinstance(part, _USEFUL) for part in walk(effect.steps))
