"""A query once its words have become this deck's cards."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple, TypeGuard


class Place(Enum):
    """Deadlines that are not turns."""

    OPENING_HAND = "in opening hand"
    PRIZES = "in prizes"


When = int | Place | None
"""A turn or a place. None stands for the question's own turn."""


class Verb(Enum):
    """What a count asks of its cards. All but the first need the game played out."""

    HAVE = "have"
    CAST = "cast"
    IN_PLAY = "in play"
    IN_GRAVEYARD = "in graveyard"
    MANA = "mana"
    """A count of mana, not of cards: `least` is the amount."""
    TEMPO = "tempo"
    """A score, and no yes or no: more is better, up to `least`. It is a goal by itself."""


class Cards(NamedTuple):
    """A set of the deck's cards, and what the user called it."""

    members: frozenset[int]
    """Positions in `Deck.cards`."""
    text: str = ""


@dataclass(frozen=True, slots=True)
class Count:
    """Between `least` and `most` of these cards."""

    cards: Cards
    least: int = 1
    most: int | None = None
    when: When = None
    text: str = ""
    verb: Verb = Verb.HAVE


@dataclass(frozen=True, slots=True)
class Separate:
    """`A + B`: no card counts for two of the parts."""

    parts: tuple[Count, ...]
    text: str = ""


@dataclass(frozen=True, slots=True)
class Not:
    part: "Goal"
    text: str = ""


@dataclass(frozen=True, slots=True)
class Several:
    """At least `need` of the parts hold: all for `and`, one for `or`."""

    need: int
    parts: tuple["Goal", ...]
    joint: Literal["and", "or", "any", "poker hand", "one turn"] = "any"
    """With "one turn" it has one part, which holds within some one turn. Its counts share a
    deadline."""
    text: str = ""


Goal = Count | Separate | Not | Several


def is_one_turn(goal: Goal) -> TypeGuard[Several]:
    return isinstance(goal, Several) and goal.joint == "one turn"


def nodes_of(*goals: Goal | None) -> list[Goal]:
    """The goals and all their parts, at any depth."""
    nodes: list[Goal] = []
    for goal in filter(None, goals):
        nodes.append(goal)
        if not isinstance(goal, Count):
            nodes += nodes_of(goal.part) if isinstance(goal, Not) else nodes_of(*goal.parts)
    return nodes


def operands_of(goal: Goal) -> tuple[Goal, ...]:
    """The parts as they were typed; a lone term is its own."""
    is_joined = isinstance(goal, Several) and goal.joint not in ("poker hand", "one turn")
    if isinstance(goal, Separate) or (isinstance(goal, Several) and is_joined):
        return goal.parts
    return (goal,)


def terms_of(*goals: Goal | None) -> list[Count | Separate]:
    """Every count and sum in the goals, in the order typed."""
    terms: list[Count | Separate] = []
    for goal in goals:
        if isinstance(goal, Several):
            terms += terms_of(*goal.parts)
        elif isinstance(goal, Not):
            terms += terms_of(goal.part)
        elif goal:
            terms.append(goal)
    return terms


def counts_of(*goals: Goal | None) -> list[Count]:
    """Every count in the goals, those inside sums too."""
    counts: list[Count] = []
    for goal in goals:
        if isinstance(goal, Count):
            counts.append(goal)
        elif isinstance(goal, Not):
            counts += counts_of(goal.part)
        elif goal:
            counts += counts_of(*goal.parts)
    return counts


def with_deadline(goal: Goal, when: When) -> Goal:
    """The goal with `when` on each count that has no deadline of its own."""
    return rescheduled(goal, lambda own: when if own is None else own)


def rescheduled(goal: Goal, move: Callable[[When], When]) -> Goal:
    match goal:
        case Count():
            return _rescheduled_count(goal, move)
        case Separate(parts, text):
            return Separate(tuple(_rescheduled_count(part, move) for part in parts), text)
        case Not(part, text):
            return Not(rescheduled(part, move), text)
        case Several(need, parts, joint, text):
            return Several(need, tuple([rescheduled(part, move) for part in parts]), joint, text)


def _rescheduled_count(count: Count, move: Callable[[When], When]) -> Count:
    return Count(count.cards, count.least, count.most, move(count.when), count.text, count.verb)


def tempo_of(cards: Cards, turns: int) -> Count:
    """The tempo goal. Its cap is the score of 25 mana a turn, since some decks loop for ever."""
    return Count(cards, 25 * turns * (turns + 1) // 2, None, turns, "tempo", Verb.TEMPO)


def is_tempo(goal: Goal) -> TypeGuard[Count]:
    return isinstance(goal, Count) and goal.verb is Verb.TEMPO


def deadline_words(when: int | Place) -> str:
    return when.value if isinstance(when, Place) else f"by turn {when}"
