"""Cards and decks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from deckodds.model.faces import Printed
from deckodds.model.names import Key, key_of

CARD_TYPES = frozenset(
    {"artifact", "battle", "creature", "enchantment", "instant", "kindred", "land", "planeswalker"}
    | {"sorcery"}
)
COLOURS = "WUBRGC"


@dataclass(frozen=True, slots=True)
class Facts:
    """What is printed on a card."""

    types: frozenset[str]
    """Every word of the type line, folded: supertypes and subtypes too."""
    mana_value: int = 0
    produces: frozenset[str] = frozenset()
    """The colours of its own mana abilities."""
    may_produce_more: bool = False
    """Whether it has a mana ability whose colours the card alone does not settle."""
    name: str = ""
    """The full name, with all its faces."""
    identity: frozenset[str] = frozenset()
    produces_identity: bool = False
    """Whether it also makes the colours of the commander's identity."""
    is_spell_or_land: bool = False
    can_be_commander: bool = False
    is_companion: bool = False
    printed: tuple[Printed, ...] = ()
    """The faces as printed. Their text is read only for a simulation, to keep counting quick."""
    layout: str = "normal"
    is_custom: bool = False
    once_a_turn: str | None = None
    """The word of its once-a-turn limit; empty for a limit on this name alone, None for none."""
    game: str = "magic"
    """The game that its text is written for. Every format of Magic is `magic`."""
    tags: tuple[str, ...] = ()
    """The tags that the card data gives it, such as `basic`, `inkable` or an archetype."""
    numbers: tuple[tuple[str, int], ...] = ()
    """Other games' figures by name: `level`, `atk`, `def`, `hp`, `retreat`, `life`."""
    evolves_from: tuple[str, ...] = ()
    """A Pokémon's earlier stages by name, the nearest first."""


@dataclass(frozen=True, slots=True)
class Card:
    """All the copies of one name."""

    name: str
    copies: int
    tags: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()
    """The list's headings that it stood under. They are tags too, and may tell its type."""
    aliases: tuple[str, ...] = ()
    """Other names that find it: its numbers, or a short name that other cards may share."""
    printings: tuple[tuple[str, int], ...] = ()
    """The list's numbers or lines for it, each with its copies, where they say more than a name."""

    @property
    def lines(self) -> tuple[tuple[str, int], ...]:
        return self.printings or ((self.name, self.copies),)

    @property
    def line(self) -> str:
        """The name, number or printing under which its card data is looked up."""
        return self.lines[0][0]

    @property
    def all_tags(self) -> tuple[str, ...]:
        return self.headings + self.tags

    @property
    def is_filler(self) -> bool:
        """Whether it is `other`, which stands for the cards that nobody named."""
        return self.name.lower() in ("other", "others")


@dataclass(frozen=True, slots=True)
class Hunch:
    """Cards that a list does not mark as commanders, but lays out like them."""

    names: tuple[str, ...]
    reason: str
    needs_data: bool = False
    """Whether the layout alone is too little to go on."""


@dataclass(frozen=True, slots=True)
class Deck:
    """The library is `cards` and `unnamed` more that nobody named."""

    cards: tuple[Card, ...]
    unnamed: int = 0
    commanders: tuple[Card, ...] = ()
    sideboard: tuple[Card, ...] = ()
    game: str | None = None
    """The game that the list shows, if it does."""
    hunch: Hunch | None = None
    outside: tuple[Card, ...] = ()
    """The Extra Deck, or a leader and a base: part of the deck, but never shuffled in."""
    coded: tuple[Card, ...] = ()
    """The library again by the ids of a deck code, until card data has matched the two."""

    @property
    def size(self) -> int:
        return total(self.cards) + self.unnamed


def total(cards: Iterable[Card]) -> int:
    return sum([card.copies for card in cards])


def merged(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Add up the cards that share a name, in the order first met."""
    by_name: dict[Key, list[Card]] = {}
    for card in cards:
        by_name.setdefault(key_of(card.name), []).append(card)
    return tuple(same[0] if len(same) == 1 else added_up(same) for same in by_name.values())


def added_up(same: list[Card]) -> Card:
    has_printings = any(card.printings for card in same)
    return replace(
        same[0],
        copies=total(same),
        tags=tuple(dict.fromkeys(tag for card in same for tag in card.tags)),
        headings=tuple(dict.fromkeys(heading for card in same for heading in card.headings)),
        aliases=tuple(dict.fromkeys(alias for card in same for alias in card.aliases)),
        printings=tuple(line for card in same for line in card.lines) if has_printings else (),
    )
