"""What a card does in a simulated game: its abilities, their steps, and its standing traits.

The opponents only play lands, draw and cast, so nothing here speaks of their cards.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from deckodds.model.faces import Face
from deckodds.model.filters import ANY, Amount, Condition, Each, Filter
from deckodds.model.mana import ManaCost


class Zone(Enum):
    HAND = auto()
    BATTLEFIELD = auto()
    GRAVEYARD = auto()
    COMMAND = auto()
    LIBRARY = auto()
    """A move from the library is a search, and one to it shuffles in. Both shuffle."""
    LOOKED_AT = auto()
    """The cards of the latest `Look`, or those put here for the moves that follow."""
    WITH_THIS = auto()
    """The one card that is exiled with this permanent."""
    THIS = auto()
    """From only: this card, where its ability works or has left it. A spell goes to the place
    when it has resolved."""
    THAT = auto()
    """From only: the permanents that this ability's latest move or creation put onto the
    battlefield, else the one that triggered it, else the one that this is attached to."""
    TAPPED = auto()
    """Onto the battlefield tapped. This and the zones below are destinations only."""
    TOP = auto()
    """The top of the library, in the order that the player likes."""
    BOTTOM = auto()
    EXILE = auto()
    PLAYABLE = auto()
    """Exiled, and may be played this turn."""
    PLAYABLE_NEXT_TURN = auto()
    """Exiled, and may be played until the end of your next turn."""
    PLAYABLE_ALWAYS = auto()
    PLOTTED = auto()
    """Exiled, for a `Way` from here on a later turn: plotted or foretold."""
    CAST = auto()
    """It may be cast for free, or played if it is a land, as soon as this ability is over."""
    FLASHBACK = auto()
    """It stays in the graveyard, and may be cast from there this turn for its mana cost. An
    instant or sorcery is then exiled."""
    EVOLVE = auto()
    """Onto a Pokémon that it evolves from and that was in play before this turn; not on turn 1."""
    EVOLVE_SKIPPING = auto()
    """As `EVOLVE`, but onto the stage before that one."""
    EVOLVE_AT_ONCE = auto()
    """As `EVOLVE`, but on any turn, and onto a new Pokémon too."""
    EVOLVE_THAT = auto()
    """Onto the Pokémon that these steps have just evolved."""


class Trigger(Enum):
    SPELL = auto()
    """An instant or sorcery resolves. Several are modes, of which the player picks one."""
    CAST = auto()
    """You cast this spell."""
    ENTERS = auto()
    DIES = auto()
    """This permanent goes from the battlefield to the graveyard."""
    LEAVES = auto()
    BURIED = auto()
    """This card goes to the graveyard from anywhere."""
    MILLED = auto()
    """This card goes to the graveyard from the library."""
    DISCARDED = auto()
    DRAWN_FIRST = auto()
    """This is the first card that you draw in a turn. An X in the costs is that of its cast."""
    ATTACKS = auto()
    HITS = auto()
    """It deals combat damage to a player."""
    OPENING_HAND = auto()
    """It is in the hand that is kept. The player may decline."""
    NEXT_UPKEEP = auto()
    """The next opponent's upkeep. Only `Later` uses it."""
    UPKEEP = auto()
    DRAW_STEP = auto()
    """After the turn's draw; the start of the first main phase too."""
    COMBAT = auto()
    SECOND_MAIN = auto()
    END_STEP = auto()
    YOU_CAST = auto()
    """You cast a spell that fits `watch`, while this is on the battlefield."""
    YOU_PLAY = auto()
    """You play another land that fits `watch`, as a land drop."""
    YOU_DRAW = auto()
    YOU_GAIN_LIFE = auto()
    YOU_DISCARD = auto()
    """You discard a card that fits `watch`; cycling is discarding too."""
    ANOTHER_ENTERS = auto()
    """Another permanent of yours that fits `watch` enters."""
    ANOTHER_ENTERS_TAPPED = auto()
    ANOTHER_DIES = auto()
    """Another that fits goes to the graveyard. Nothing blocks, so it was sacrificed."""
    ANOTHER_BURIED = auto()
    """Another card that fits goes to your graveyard from anywhere."""
    ONE_ATTACKS = auto()
    ONE_HITS = auto()
    """`ONE_ATTACKS` and `ONE_HITS` watch each creature of yours that fits, this one included."""
    HOST_ATTACKS = auto()
    HOST_HITS = auto()
    """`HOST_ATTACKS` and `HOST_HITS` watch the creature that this is attached to."""
    OPPONENT_DRAWS = auto()
    OPPONENT_PLAYS_LAND = auto()
    OPPONENT_CASTS = auto()
    """An opponent casts a noncreature spell, their only spell that turn."""
    ACTIVATED = auto()
    FROM_HAND = auto()
    """Activated in hand, as cycling is. Its costs or its steps move `Zone.THIS`."""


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
    """Look at the top cards, for the `Move`s that follow. Any not moved go back as they were.

    To mill is to look and move all to the graveyard; to reorder, to move all to the top.
    """

    amount: Amount = 1
    until: Filter | None = None
    """If set, cards are revealed until `amount` of them fit."""
    value: Each | None = None
    """To fit, they also have at most this mana value."""
    is_named: bool = False
    """To fit, they also have the name of the latest `NameCard`."""


@dataclass(frozen=True, slots=True)
class NameCard:
    """The player names a card that fits, or one that is not in the library."""

    cards: Filter = ANY


@dataclass(frozen=True, slots=True)
class Sharing:
    """A card has this in common with one of your permanents that fit."""

    what: Literal["colour", "creature type"]
    among: Filter


class Kinship(Enum):
    SAME_NAME = auto()
    OTHER_NAME = auto()
    SAME_LEVEL = auto()
    QUOTED = auto()
    """The text of the card that was last moved quotes their name."""


@dataclass(frozen=True, slots=True)
class Move:
    """Search, take, discard, put back, sacrifice, return: the player picks the cards.

    As a step it moves as many as there are, up to the amount. As a cost it needs them all.
    """

    origin: Zone
    to: Zone
    amount: Amount | None = 1
    """How many cards; None is all of them, or any number if `optional`."""
    cards: Filter = ANY
    optional: bool = False
    """"Up to" or "you may". A search may always find fewer, so it never sets this."""
    at_random: bool = False
    other: bool = False
    """Whether this permanent is left out."""
    names: Literal["any", "same", "different", "chosen"] = "any"
    value: Each | None = None
    """A mana value that the game settles, before this move: the cards have at most that."""
    exact_value: bool = False
    untapped: bool = False
    """From the battlefield: only untapped permanents, which make no mana first."""
    topmost: bool = False
    """From the graveyard: those that came last."""
    declined: Zone | None = None
    """Where a card goes from `Zone.CAST` if it is not cast. None is back where it came from,
    which for the library's cards is the bottom."""
    then_exiled: bool = False
    """To `Zone.CAST`: whether the spell is exiled in place of going to the graveyard."""
    tapped: bool = False
    """From the battlefield: only tapped permanents."""
    total_value: int | None = None
    """The most that the cards' mana values may add up to."""
    sharing: Sharing | None = None
    or_graveyard: bool = False
    """Whether any of the cards may come from the graveyard instead."""
    kinship: Kinship | None = None
    """How the cards are related to the one that was last moved."""


@dataclass(frozen=True, slots=True)
class Shuffle:
    optional: bool = False


class Palette(Enum):
    """Colours that the card alone does not settle."""

    IDENTITY = auto()
    CHOSEN = auto()
    """The colour picked by the card's `ChooseColour`."""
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
    for_abilities: bool = False
    """Whether it is for the activated abilities of the lands that fit `only_for` instead."""


@dataclass(frozen=True, slots=True)
class Create:
    token: Face
    """One of `tokens.TOKENS`, or any other with "token" among its types."""
    amount: Amount = 1
    tapped: bool = False


@dataclass(frozen=True, slots=True)
class ExtraLands:
    """More land drops: as a step, this turn; as a trait, on each of your turns."""

    number: int = 1


@dataclass(frozen=True, slots=True)
class Untap:
    """Up to so many of your permanents. As a cost, exactly so many tapped ones."""

    amount: Amount = 1
    cards: Filter | None = None
    """None is the permanent that this ability last put onto the battlefield, else this one."""
    that: bool = False
    """With no `cards`: `Zone.THAT` instead."""


@dataclass(frozen=True, slots=True)
class Counters:
    """Put on this permanent, or removed if negative. As a trait, those that it enters with."""

    number: Amount
    """An `Each` removes them if its `times` is negative."""


@dataclass(frozen=True, slots=True)
class PlayerCounters:
    """You get them, or pay them if negative, as in `Counters`."""

    kind: Literal["energy", "experience"]
    number: Amount


@dataclass(frozen=True, slots=True)
class Once:
    """Steps that happen only the first time that this permanent comes to them."""

    steps: tuple["Step", ...]


@dataclass(frozen=True, slots=True)
class If:
    conditions: tuple[Condition, ...]
    """The conditions, which all have to hold for `then`."""
    then: tuple["Step", ...]
    otherwise: tuple["Step", ...] = ()


@dataclass(frozen=True, slots=True)
class Later:
    """Steps put off until the next such moment. If they name `Zone.THAT`, once for each."""

    steps: tuple["Step", ...]
    when: Trigger = Trigger.NEXT_UPKEEP


@dataclass(frozen=True, slots=True)
class Lasting:
    """Effects that hold as if a permanent had them: for a while, or as an emblem."""

    effects: tuple["Effect", ...]
    until: Literal["end of turn", "next turn"] | None = "end of turn"
    hosts: Filter | None = None
    """If set, they are attached to each of up to `number` of your permanents that fit."""
    number: Amount | None = 1
    """None is those of `Zone.THAT` that fit."""


@dataclass(frozen=True, slots=True)
class Either:
    """The player picks one option. At least one of them has no `Pay`."""

    options: tuple[tuple["Step", ...], ...]


@dataclass(frozen=True, slots=True)
class Pay:
    """Only as the first step of an option, which can be picked if all of this can be paid."""

    costs: tuple["Cost", ...]
    x: Amount = 0
    """What {X} in them stands for."""


@dataclass(frozen=True, slots=True)
class Taxed:
    """The steps happen unless the opponent pays."""

    steps: tuple["Step", ...]


@dataclass(frozen=True, slots=True)
class Flip:
    """Flip a coin."""

    heads: tuple["Step", ...]
    tails: tuple["Step", ...] = ()


@dataclass(frozen=True, slots=True)
class LifeChange:
    """You gain or lose life. Damage to you is a loss, and at 0 life the game is lost."""

    amount: Amount
    is_gain: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    """How a permanent differs from the card."""

    words: tuple[str, ...] = ()
    """Types and colours."""
    size: tuple[int, int] | None = None
    is_added: bool = False
    """Otherwise any colours replace its own, and any subtypes its creature types."""


@dataclass(frozen=True, slots=True)
class Animate:
    """This permanent takes the form, and has these effects too, until the end of the turn."""

    form: Form
    effects: tuple["Effect", ...] = ()


@dataclass(frozen=True, slots=True)
class Copy:
    """Creates a token that is a copy of a permanent of yours, or of a card in the graveyard."""

    origin: Zone = Zone.BATTLEFIELD
    """Or `GRAVEYARD`, `LOOKED_AT`, `THIS` or `THAT`. What has left is copied as it was."""
    cards: Filter = ANY
    other: bool = False
    tapped: bool = False
    amount: Amount = 1
    form: Form | None = None
    each: Literal["", "permanent", "newcomer"] = ""
    """If set, every permanent that fits is copied, or every one that entered this turn."""


@dataclass(frozen=True, slots=True)
class Become:
    """This permanent becomes a copy. As a trait, it may enter as one."""

    cards: Filter
    origin: Zone = Zone.BATTLEFIELD
    """Or `GRAVEYARD`, or in a step `THAT`."""
    tapped: bool = False
    """For the trait: whether the copy enters tapped."""
    until_end_of_turn: bool = False
    value: Each | None = None
    """What is copied has exactly this mana value."""


@dataclass(frozen=True, slots=True)
class Attach:
    """Attach this Equipment to a permanent of yours."""

    cards: Filter
    that: bool = False
    """Whether it is `Zone.THAT`."""


class Deed(Enum):
    """Steps with nothing to vary."""

    HASTE = auto()
    """`Zone.THAT` gains haste."""
    FINALITY = auto()
    """`Zone.THAT` is exiled if it would die."""
    EXERT = auto()
    """This permanent does not untap in your next untap step."""
    TRANSFORM = auto()
    """This permanent turns to its `Face.back`."""
    RETURN_TRANSFORMED = auto()
    """As `TRANSFORM`, but the permanent enters anew; from the graveyard too."""
    REPEAT = auto()
    """The ability's steps start again. It stands in a branch or an option."""
    LOSE = auto()
    """You lose the game."""
    END_TURN = auto()
    """The turn ends once this ability is over."""
    SWITCH = auto()
    """A Benched Pokémon becomes the Active one."""
    TAP = auto()
    """`Zone.THAT`."""


Step = (
    (Draw | Scry | Surveil | Look | Move | Shuffle)
    | (Add | Create | Copy | Become | Attach | ExtraLands | Untap | Counters | LifeChange | Deed)
    | (If | Either | Pay | Taxed | Flip | Later | Lasting | Once)
    | (NameCard | Animate | PlayerCounters)
)


@dataclass(frozen=True, slots=True)
class Tap:
    """A cost: {T}, or so many untapped permanents that fit, summoning sick or not."""

    cards: Filter | None = None
    number: int = 1


@dataclass(frozen=True, slots=True)
class Life:
    """A cost in life, which has to leave you at least 1."""

    number: Amount


Cost = ManaCost | Tap | Life | Move | Counters | PlayerCounters | Untap
"""A `Move` here has a plain number or None, and is not from the library.

The player chooses X, which `Measure.X` reads.
"""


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
    in_graveyard: bool = False
    """Whether it works in the graveyard, and not on the battlefield."""
    limits: tuple[str, ...] = ()
    """As in `Limit`."""
    is_batched: bool = False
    """Whether it triggers once for all the cards that one ability moves, or that hit together."""
    most_x: Each | None = None
    casts: Literal["", "instant", "sorcery"] = ""
    """If set, using it is casting such a spell, whose mana cost is the ability's."""


@dataclass(frozen=True, slots=True)
class Limit:
    """Of all the cards and abilities with this word, one is played or used a turn."""

    word: str


@dataclass(frozen=True, slots=True)
class Evolves:
    """This Pokémon is played onto one of its earlier stage, which it replaces."""

    names: tuple[str, ...]
    """The names of its earlier stages, the nearest first."""


@dataclass(frozen=True, slots=True)
class Ban:
    """The cards that fit cannot be played, and their abilities do not work."""

    cards: Filter


@dataclass(frozen=True, slots=True)
class EntersTapped:
    unless: tuple[Condition, ...] = ()
    """It enters untapped if all these hold, judged before it enters. With none it is tapped."""
    life: int = 0
    """If set, paying this much life lets it enter untapped."""


@dataclass(frozen=True, slots=True)
class ExtraCost:
    """Paid to cast or play the card. With `to_enter` it cannot enter in any other way."""

    costs: tuple[Cost, ...]
    to_enter: bool = False


@dataclass(frozen=True, slots=True)
class ChooseColour:
    """Choose a colour as it enters, for `Palette.CHOSEN`."""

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
    """The permanents that give the bonus; None is the enchanted land."""
    made: str | Palette = ""
    """If set, it has to be tapped for this: a letter, or `Palette.CHOSEN`."""
    is_imprinted: bool = False
    """Whether it also has to have the name of the card exiled with this."""


@dataclass(frozen=True, slots=True)
class Grant:
    """Your permanents that fit have "{T}: Add ..."."""

    cards: Filter | None
    """The permanents that gain it; None is the one that this is attached to."""
    add: Add
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Discount:
    """Generic mana off the spells that fit."""

    amount: Amount
    spells: Filter | None = None
    """The spells that cost less; None is this spell."""
    conditions: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Way:
    """Another way to cast or play: this card, or while this is on the battlefield, others."""

    origin: Zone = Zone.HAND
    """Or `GRAVEYARD`, `PLOTTED` or `TOP`. For others from the top, you see the top card."""
    costs: tuple[Cost, ...] = ()
    keeps_cost: bool = False
    """Whether the mana cost is paid as well. Any `ExtraCost` always is."""
    cards: Filter | None = None
    """The cards that it allows; None is this card. A land is played, as a land drop."""
    conditions: tuple[Condition, ...] = ()
    """The conditions on using it, none of which is about this permanent."""
    to: Zone | None = None
    """Where an instant or sorcery goes instead of the graveyard."""
    afterwards: tuple[Step, ...] = ()
    """Steps that follow once it has resolved. A permanent is then `Zone.THAT`."""
    once_a_turn: bool = False
    is_noted: bool = False
    """Whether `Measure.OTHER_COST` is 1 for it: kicked or escaped."""
    discount: int = 0
    """Generic mana off."""
    x: int = 0
    """If set, what X is."""


@dataclass(frozen=True, slots=True)
class Requires:
    """Conditions on casting the card, even as a goal; with `to_enter`, on entering at all."""

    conditions: tuple[Condition, ...]
    to_enter: bool = False


@dataclass(frozen=True, slots=True)
class Suspend:
    turns: int
    cost: ManaCost
    sooner: tuple[Cost, ...] = ()
    """If set, paying this while it is suspended removes a time counter."""


@dataclass(frozen=True, slots=True)
class Dredge:
    number: int


@dataclass(frozen=True, slots=True)
class Gain:
    """Your permanents that fit have these too. A basic land type brings its mana."""

    cards: Filter | None
    """The permanents that gain them; None is the one that this is attached to."""
    types: tuple[str, ...] = ()
    effects: tuple["Effect", ...] = ()
    conditions: tuple[Condition, ...] = ()
    """They are about this permanent only if `is_own`."""
    in_graveyard: bool = False
    is_own: bool = False
    """Whether only this permanent has them."""
    size: tuple[int, int] | None = None
    lost: tuple[str, ...] = ()
    """Types that they do not have."""


@dataclass(frozen=True, slots=True)
class Assist:
    """Your spells that fit have convoke or improvise."""

    spells: Filter
    keyword: "Keyword"


@dataclass(frozen=True, slots=True)
class TokenSet:
    """Whenever you would create one of these tokens, you create one of each."""

    tokens: tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class ChooseLandType:
    """As it enters, this land gains one of these types."""

    types: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class EnterUntapped:
    cards: Filter


@dataclass(frozen=True, slots=True)
class Multiply:
    """Your permanents that fit make so many times as much mana when they are tapped for it."""

    cards: Filter
    factor: int


@dataclass(frozen=True, slots=True)
class LifeForMana:
    """Each symbol of this colour in your costs may be paid with 2 life."""

    colour: str


@dataclass(frozen=True, slots=True)
class ExtraDraw:
    """Whenever you would draw, you draw more."""

    doubles: bool = False
    """Twice as many, but for the turn's own draw. Otherwise it is one more."""
    conditions: tuple[Condition, ...] = ()


class Keyword(Enum):
    HASTE = auto()
    VIGILANCE = auto()
    DEFENDER = auto()
    DELVE = auto()
    CONVOKE = auto()
    IMPROVISE = auto()
    NO_MANA = auto()
    """No mana can be spent to cast it."""
    STORM = auto()
    """Storm, which only an instant or sorcery may have."""
    NO_GRAVEYARD = auto()
    """Cards that would go to your graveyard are exiled instead."""
    STAYS_TAPPED = auto()
    """It does not untap in your untap step."""
    SKIP_DRAW = auto()
    LANDS_FROM_TOP = auto()
    """You see the top card of the library, and may play it if it is a land."""
    NO_DRAWS = auto()
    """No effect draws you cards."""
    FIRST_TURN = auto()
    """This Supporter may be played on the first player's first turn."""
    LIFELINK = auto()
    STUNNED = auto()
    """While it has counters, it loses one in place of untapping."""
    FRAIL = auto()
    """It dies when nothing is attached to it."""
    TWICE_THE_TOKENS = auto()
    NO_FREE_SPELLS = auto()
    """Your spells are countered if no mana was spent on them."""


Trait = (
    (ExtraCost | Way | Requires | Discount | LifeForMana | Suspend | Dredge)
    | (Limit | Evolves | Ban | Assist | TokenSet)
    | (EntersTapped | EnterUntapped | ChooseColour | ChooseLandType | Become | Enchant | Counters)
    | (Bonus | Grant | Gain | Multiply | ExtraLands | ExtraDraw | Keyword)
)
Effect = Ability | Trait
