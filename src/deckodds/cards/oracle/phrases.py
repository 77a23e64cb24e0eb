"""What the grammar makes of a phrase whose meaning depends on those around it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

from deckodds.model.effects import Effect, Move, Sharing, Step, Trigger, Zone
from deckodds.model.filters import ANY, Amount, Condition, Conditions, Each, Filter, Measure, Named

IN_PLAY = (Zone.BATTLEFIELD, Zone.TAPPED)
PAID_X = Each(Measure.X)
ITSELF = Named("~")
"""In a filter, until the card's name is put in."""
NOT_ITSELF = Named("~", "except")


class UnreadError(Exception):
    """The words are not understood, or the model cannot say what they mean."""


@dataclass(frozen=True, slots=True)
class Some:
    """So many cards: "up to two basic land cards"."""

    amount: Amount | None = 1
    optional: bool = False
    cards: Filter = ANY
    names: Literal["any", "same", "different", "chosen"] = "any"
    value: Each | None = None
    exact_value: bool = False
    other: bool = False
    is_target: bool = False
    is_yours: bool = False
    """Whether the words say "you control"."""
    are_cards: bool = False
    """Whether they say "cards" or "spells", which permanents are never called."""
    total_value: int | None = None
    sharing: Sharing | None = None

    def moved(self, origin: Zone, to: Zone) -> Move:
        may = self.optional and origin is not Zone.LIBRARY
        move = Move(origin, to, self.amount, self.cards, may, other=self.other, names=self.names)
        move = replace(move, total_value=self.total_value, sharing=self.sharing)
        return replace(move, value=self.value, exact_value=self.exact_value)


class Those(Enum):
    IT = auto()
    REST = auto()
    EXILED = auto()


@dataclass(frozen=True, slots=True)
class Granted:
    """Keywords, and abilities in quotes."""

    effects: tuple[Effect, ...] = ()
    is_whole: bool = True


@dataclass(frozen=True, slots=True)
class Aimed:
    """A move of targets, which have to be there before anything else happens."""

    move: Move


@dataclass(frozen=True, slots=True)
class Choose:
    """Cards in the graveyard, which a later clause calls "it"."""

    some: Some


@dataclass(frozen=True, slots=True)
class Delayed:
    clauses: tuple["Clause", ...]
    when: Trigger


@dataclass(frozen=True, slots=True)
class OnThat:
    """A step that speaks of `Zone.THAT`, if that is what "it" means."""

    step: Step


@dataclass(frozen=True, slots=True)
class Search:
    wanted: tuple[Some, ...]
    or_graveyard: bool = False


@dataclass(frozen=True, slots=True)
class Pick:
    """Some of the cards looked at, which a later clause calls "it"."""

    some: Some


@dataclass(frozen=True, slots=True)
class Put:
    """Cards that an earlier clause found or looked at."""

    which: Some | Those
    to: Zone
    optional: bool = False


@dataclass(frozen=True, slots=True)
class FromTop:
    """Mill or exile. A later clause may still take some of the cards."""

    amount: Amount
    to: Zone
    until: Filter | None = None


@dataclass(frozen=True, slots=True)
class MayPlay:
    which: Some | Those
    cards: Filter
    until: Zone


@dataclass(frozen=True, slots=True)
class OnlyFor:
    spells: Filter
    for_abilities: bool = False


class Remark(Enum):
    NOTHING = auto()
    ONCE_A_TURN = auto()
    IN_PART = auto()
    """What is played is less than the words say, so they are listed as unread too."""
    QUOTE_IN_PART = auto()
    """The same for an ability in quotes, which is listed by itself."""
    NOT_ITSELF = auto()
    """The words say "other", which the trait before has no room for."""
    RIDER = auto()
    """A harmless clause that is not played."""
    NEW_SUBJECT = auto()
    """The same, and "it" may mean its target from here on."""


Clause = (Step | Remark | Condition | Delayed | OnlyFor) | (
    Search | Pick | Put | FromTop | MayPlay | Aimed | Choose | OnThat | Granted
)
"""A `Condition` is one for the whole ability: a target, or "activate only if"."""


@dataclass(frozen=True, slots=True)
class Event:
    trigger: Trigger
    watch: Filter = ANY
    itself: bool = False
    """Whether this permanent's own entering or dying counts, if it fits."""
    keeps_mana: bool = True
    """Mana added outside a main phase is gone before it can be spent."""
    conditions: Conditions = ()
    once_a_turn: bool = False


Clauses = tuple[Clause, ...]


def needed_for(some: Some, origin: Zone) -> Conditions:
    if not some.is_target or some.optional or not isinstance(some.amount, int):
        return ()
    if origin is Zone.GRAVEYARD:
        return (Condition(Measure.IN_GRAVEYARD, some.cards, some.amount),)
    measure = Measure.OTHERS if some.other else Measure.CONTROLLED
    return (Condition(measure, some.cards, some.amount),)
