"""What a card does in a simulated game: its abilities, their steps, and its standing traits.

The game has one player and no combat, so nothing here speaks of an opponent's cards. X is 0.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from deckodds.model.filters import ANY, Amount, Condition, Each, Filter
from deckodds.model.mana import ManaCost


class Zone(Enum):
    HAND = auto()
    BATTLEFIELD = auto()
    LIBRARY = auto()
    """From it is a search, and to it is shuffling in. Either shuffles."""
    LOOKED_AT = auto()
    """From only: the cards of the latest `Look`."""
    THIS = auto()
    """From only: this permanent, or this card in hand for a `FROM_HAND` ability."""
    TAPPED = auto()
    """To only, like those below: onto the battlefield tapped."""
    TOP = auto()
    """In the order that the player likes."""
    BOTTOM = auto()
    GRAVEYARD = auto()
    EXILE = auto()
    PLAYABLE = auto()
    """Exiled, and may be played this turn."""
    PLAYABLE_NEXT_TURN = auto()
    """Exiled, and may be played until the end of your next turn."""


@dataclass(frozen=True, slots=True)
class Draw:
    amount: Amount = 1


@dataclass(frozen=True, slots=True)
class Scry:
    amount: Amount = 1


@dataclass(frozen=True, slots=True)
class Surveil:
    amount: Amount = 1


@dataclass(frozen=True, slots=True)
class Look:
    """At the top cards, for the `Move`s that follow. Those never moved go back as they were.

    To mill is to look and move all to the graveyard; to reorder, to move all to the top.
    """

    amount: Amount = 1
    until: Filter | None = None
    """If set, cards are revealed until `amount` of them fit."""


@dataclass(frozen=True, slots=True)
class Move:
    """Search, take, discard, put back, sacrifice, return: the player picks the cards.

    As a step it moves as many as there are, up to the amount. As a cost it needs them all.
    """

    origin: Zone
    to: Zone
    amount: Amount | None = 1
    """None is all of them, or any number if `optional`."""
    cards: Filter = ANY
    optional: bool = False
    """"Up to" or "you may". A search may always find fewer, so it never sets this."""
    at_random: bool = False
    other: bool = False
    """Whether this permanent is left out."""
    names: Literal["any", "same", "different"] = "any"
    value: Each | None = None
    """A mana value that the game settles, before this move: the cards have at most that."""
    exact_value: bool = False


@dataclass(frozen=True, slots=True)
class Shuffle:
    optional: bool = False


class Palette(Enum):
    """Colours that the card alone does not settle."""

    IDENTITY = auto()
    CHOSEN = auto()
    """That of the card's `ChooseColour`."""
    COLOURS_OF = auto()
    """Any colour among your permanents that fit `Add.among`."""
    EACH_COLOUR_OF = auto()
    """One mana of each such colour."""
    MADE_BY = auto()
    """Any type that those permanents could make."""
    SAME = auto()
    """Only in a `Bonus`: a type that the tapped permanent made."""


@dataclass(frozen=True, slots=True)
class Add:
    """Mana, which lasts for the main phase."""

    mana: tuple[str | Palette, ...]
    """For each mana, the colours that it may be: a Signet is ("U", "B"), a dual is ("UB",)."""
    times: Amount = 1
    one_colour: bool = False
    """Whether all of it has to be the same colour."""
    only_for: Filter | None = None
    """The spells that it may be spent on; None is anything, abilities too."""
    among: Filter = ANY


@dataclass(frozen=True, slots=True)
class Create:
    token: str
    """A key of `tokens.TOKENS`."""
    amount: Amount = 1
    tapped: bool = False


@dataclass(frozen=True, slots=True)
class ExtraLands:
    """As a step, this turn; as a trait, on each of your turns."""

    number: int = 1


@dataclass(frozen=True, slots=True)
class Untap:
    """Up to so many of your permanents."""

    amount: Amount = 1
    cards: Filter | None = None
    """None is the permanent that this ability last put onto the battlefield, else this one."""


@dataclass(frozen=True, slots=True)
class Counters:
    """Put on this permanent, or removed if negative. As a trait, those that it enters with."""

    number: int


@dataclass(frozen=True, slots=True)
class If:
    conditions: tuple[Condition, ...]
    """All of them."""
    then: tuple["Step", ...]
    otherwise: tuple["Step", ...] = ()


@dataclass(frozen=True, slots=True)
class Later:
    """Steps put off until the next turn's upkeep."""

    steps: tuple["Step", ...]


Step = (Draw | Scry | Surveil | Look | Move | Shuffle) | (
    Add | Create | ExtraLands | Untap | Counters | If | Later
)


@dataclass(frozen=True, slots=True)
class Tap:
    """A cost: {T}, or so many untapped permanents that fit, summoning sick or not."""

    cards: Filter | None = None
    number: int = 1


@dataclass(frozen=True, slots=True)
class Life:
    """A cost. It limits only abilities that could otherwise be repeated without end."""

    number: int


Cost = ManaCost | Tap | Life | Move | Counters
"""A `Move` here has a plain number or None, and is from the hand, the battlefield or this."""


class Trigger(Enum):
    SPELL = auto()
    """An instant or sorcery resolves. Several are modes, of which the player picks one."""
    CAST = auto()
    """You cast this spell."""
    ENTERS = auto()
    DIES = auto()
    """This permanent goes from the battlefield to the graveyard."""
    UPKEEP = auto()
    DRAW_STEP = auto()
    """After the turn's draw; the start of the first main phase too."""
    END_STEP = auto()
    YOU_CAST = auto()
    """You cast a spell that fits `watch`, while this is on the battlefield."""
    ANOTHER_ENTERS = auto()
    """Another permanent of yours that fits `watch` enters."""
    ANOTHER_DIES = auto()
    """Another that fits goes to the graveyard. With no combat, it was sacrificed."""
    YOU_DISCARD = auto()
    """A card that fits `watch`; cycling is discarding too."""
    ACTIVATED = auto()
    FROM_HAND = auto()
    """Activated in hand, as cycling is. Its costs move `Zone.THIS`."""


@dataclass(frozen=True, slots=True)
class Ability:
    trigger: Trigger
    steps: tuple[Step, ...]
    costs: tuple[Cost, ...] = ()
    """A mode's are paid on top of the spell's. A trigger's may be declined, steps and all."""
    conditions: tuple[Condition, ...] = ()
    watch: Filter = ANY
    once_a_turn: bool = False
    """Of all a permanent's activated abilities so marked, one is used a turn, as with loyalty.
    A trigger so marked shares that limit."""


@dataclass(frozen=True, slots=True)
class EntersTapped:
    unless: tuple[Condition, ...] = ()
    """All of them, judged before it enters. With none it is always tapped."""


@dataclass(frozen=True, slots=True)
class ExtraCost:
    """Paid to cast or play the card. With `to_enter` it cannot enter in any other way."""

    costs: tuple[Cost, ...]
    to_enter: bool = False


@dataclass(frozen=True, slots=True)
class ChooseColour:
    """As it enters, for `Palette.CHOSEN`."""

    colours: str = "WUBRG"
    imprint: Filter | None = None
    """If set, a card of that colour that fits has to be exiled from the hand."""


@dataclass(frozen=True, slots=True)
class Enchant:
    """An Aura that goes on a permanent of yours, and cannot be cast without one."""

    cards: Filter


@dataclass(frozen=True, slots=True)
class Bonus:
    """More mana whenever a permanent of yours that fits is tapped for mana."""

    add: Add
    cards: Filter | None = None
    """None is the enchanted land."""


@dataclass(frozen=True, slots=True)
class Grant:
    """Your permanents that fit have "{T}: Add ..."."""

    cards: Filter
    add: Add
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Discount:
    """Generic mana off the spells that fit."""

    amount: Amount
    spells: Filter | None = None
    """None is this spell."""


class Keyword(Enum):
    HASTE = auto()
    DELVE = auto()
    STAYS_TAPPED = auto()
    """It does not untap in your untap step."""
    SKIP_DRAW = auto()
    LANDS_FROM_TOP = auto()
    """You see the top card of the library, and may play it if it is a land."""


Trait = (EntersTapped | ExtraCost | ChooseColour | Enchant | Bonus | Grant | Discount) | (
    ExtraLands | Counters | Keyword
)
Effect = Ability | Trait
