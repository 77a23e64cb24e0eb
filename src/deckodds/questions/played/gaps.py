"""The cards whose unread text could bear on one question's goal."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from deckodds.model.effects import (
    Ability,
    Counters,
    Discount,
    Effect,
    ExtraCost,
    Keyword,
    Move,
    Trigger,
    Way,
    Zone,
)
from deckodds.model.faces import Face
from deckodds.model.goal import Verb, counts_of
from deckodds.questions.played.answer import Gap
from deckodds.questions.played.cards import KnownCards
from deckodds.questions.played.unread_text import Bearing, bearings_of
from deckodds.sim.setup import Setup
from deckodds.sim.tables.inspection import abilities_of, parts_of

_ALWAYS = Bearing.MANA | Bearing.CARDS
_IDLE = (Counters, ExtraCost, Keyword)
_TO_PLAY = (Zone.BATTLEFIELD, Zone.TAPPED)


class Gaps:
    """The unread text that matters to a setup's goal. Cards are numbered as in the setup."""

    def __init__(
        self, cards: KnownCards, setup: Setup, goals: Collection[int] | None = None
    ) -> None:
        """`goals` are the cards to play, if the setup's own goal does not name them."""
        counts = counts_of(setup.goal, setup.given)
        played = [count for count in counts if count.verb is not Verb.HAVE]
        self._cards = cards
        self._goals = {card for count in played for card in count.cards.members}.union(goals or ())
        self._in_deck = {*setup.library, *setup.held, *setup.commanders}
        own = [face for card in self._goals for face in cards.played[card].faces]
        shared = _ALWAYS | _for_goals(own, {count.verb for count in played}, cards.faces)
        shared |= _for_other_games(setup.game, own, cards.faces)
        has_turns = any(isinstance(count.when, int) and count.when for count in counts)
        found = {at: self._lines(at, shared) for at in range(len(cards.played)) if has_turns}
        self.lines: Mapping[int, list[str]] = {at: lines for at, lines in found.items() if lines}
        """The text that could matter, also of cards with no copies."""

    def _lines(self, card: int, wanted: Bearing) -> list[str]:
        reading = self._cards.readings[card]
        bearings = bearings_of(reading)
        is_useful = any(map(_works, reading.faces)) or any(b & wanted for b in bearings.values())
        if is_useful or card in self._goals:
            wanted |= Bearing.OWN_COST
        if parts_of(reading.faces, Ability):
            wanted |= Bearing.ENABLES
        lines = [line for line, bearing in bearings.items() if bearing & wanted]
        # Only a goal makes the player cast a card that could hurt.
        doubts = reading.unread_drawbacks + reading.unread_costs * (reading.game != "magic")
        return list(dict.fromkeys([*lines, *doubts * (card in self._goals)]))

    def among(self, cards: Iterable[int]) -> list[Gap]:
        """The gaps among these cards: the goal's own first, then the cheapest."""
        played = self._cards.played
        found = sorted(
            self.lines.keys() & set(cards),
            key=lambda at: (at not in self._goals, played[at].mana_value, played[at].name),
        )
        return [Gap(played[at].name, self.lines[at]) for at in found]

    def of_deck(self, changed: Collection[int] = ()) -> list[Gap]:
        """The gaps of the whole deck, after those of the cards that a comparison has `changed`."""
        return self.among(changed) + self.among(self._in_deck.difference(changed))


def _works(face: Face) -> bool:
    """Whether playing it does anything here."""
    return not all(map(_is_idle, face.effects))


def _is_idle(effect: Effect) -> bool:
    if isinstance(effect, Discount):
        return effect.spells is None
    return effect.cards is None if isinstance(effect, Way) else isinstance(effect, _IDLE)


def _for_goals(own: Sequence[Face], verbs: Collection[Verb], deck: Sequence[Face]) -> Bearing:
    """The further kinds of text that matter to a goal with these faces and verbs."""
    keywords = parts_of(own, Keyword)
    reanimates = any(
        move.origin is Zone.GRAVEYARD and move.to in _TO_PLAY for move in parts_of(deck, Move)
    )
    bearing = Bearing.NONE
    if (
        Verb.IN_GRAVEYARD in verbs
        or (Verb.IN_PLAY in verbs and reanimates)
        or Keyword.DELVE in keywords
        or any(way.origin is Zone.GRAVEYARD for way in parts_of(own, Way))
    ):
        bearing |= Bearing.OUTLET
    if (
        Keyword.CONVOKE in keywords
        or Keyword.IMPROVISE in keywords
        or any(discount.spells is None for discount in parts_of(own, Discount))
        or any(move.origin is Zone.BATTLEFIELD for move in _cost_moves(own))
    ):
        bearing |= Bearing.BODIES
    return bearing


def _for_other_games(game: str, own: Sequence[Face], deck: Sequence[Face]) -> Bearing:
    """`BODIES` if summons or attachments matter to a goal's card, or would set off an effect."""
    wanted = {"yugioh": "monster", "pokemon": "energy"}.get(game)
    waiting = [face for face in deck if abilities_of(face, Trigger.ENTERS)] * (game == "yugioh")
    return (
        Bearing.BODIES if any(wanted in face.types for face in (*own, *waiting)) else Bearing.NONE
    )


def _cost_moves(faces: Sequence[Face]) -> list[Move]:
    costs = [cost for each in parts_of(faces, ExtraCost) for cost in each.costs]
    costs += [cost for way in parts_of(faces, Way) for cost in way.costs]
    return [cost for cost in costs if isinstance(cost, Move)]
