"""What the grammar makes of a phrase whose meaning depends on those around it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from deckodds.model.effects import Step, Trigger, Zone
from deckodds.model.filters import ANY, Amount, Condition, Each, Filter


class UnreadError(Exception):
    """The words are not understood, or the model cannot say what they mean."""


@dataclass(frozen=True, slots=True)
class Some:
    """So many cards: "up to two basic land cards"."""

    amount: Amount | None = 1
    optional: bool = False
    cards: Filter = ANY
    names: Literal["any", "same", "different"] = "any"
    value: Each | None = None
    exact_value: bool = False


class Those(Enum):
    IT = auto()
    REST = auto()


@dataclass(frozen=True, slots=True)
class Search:
    wanted: tuple[Some, ...]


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


@dataclass(frozen=True, slots=True)
class MayPlay:
    which: Some | Those
    cards: Filter
    until: Zone


@dataclass(frozen=True, slots=True)
class OnlyFor:
    spells: Filter


class Remark(Enum):
    NOTHING = auto()
    ONCE_A_TURN = auto()
    UNTAP_IT = auto()


Clause = Step | Search | Pick | Put | FromTop | MayPlay | OnlyFor | Remark | Condition
"""A `Condition` is one for the whole ability: a target, or "activate only if"."""


@dataclass(frozen=True, slots=True)
class Event:
    trigger: Trigger
    watch: Filter = ANY
    itself: bool = False
    """Whether this permanent's own entering or dying counts, if it fits."""
    keeps_mana: bool = True
    """Mana added outside a main phase is gone before it can be spent."""
