"""Pokémon's words for which cards, how many, and on what condition."""

from dataclasses import replace

from deckodds.cards.other_games.clauses import Steps, one_of
from deckodds.cards.other_games.grammar import Grammar
from deckodds.model.effects import Move, Zone
from deckodds.model.filters import (
    ANY,
    Condition,
    Conditions,
    Filter,
    Is,
    Measure,
    Named,
    Tagged,
    Within,
    both,
    of_type,
)
from deckodds.model.rulebooks import POKEMON

Picks = tuple[tuple[Move, ...], ...]
"""A choice among lists of moves, whose zones are still to be filled in."""

POKEMON_WORDS = Grammar()
ENERGY_TYPES = {
    **{"G": "grass", "R": "fire", "W": "water", "L": "lightning", "P": "psychic", "F": "fighting"},
    **{"D": "darkness", "M": "metal", "Y": "fairy", "N": "dragon", "C": "colorless"},
}
UNMARKED = ("Ancient", "Future", "Tera", "Fusion Strike", "Single Strike", "Rapid Strike")
"""Labels that the card data lacks, so they are read as tags."""
FIRST_TURN = Condition(Measure.TURN, ANY, 0, 1)
_WORDS = "Basic|Stage|Evolution|Pokémon|Energy|Item|Supporter|Stadium|Trainer|Tool|Special|Prize"
_CAPITAL = rf"(?!(?:{_WORDS})\b)(?-i:[A-Z])[\w'-]*"
_rule, _add, _words = POKEMON_WORDS.rule, POKEMON_WORDS.add, POKEMON_WORDS.words


def moved(picks: Picks, origin: Zone, to: Zone) -> Steps:
    return one_of(tuple(replace(move, origin=origin, to=to) for move in each) for each in picks)


def _pick(amount: int | None, cards: Filter, *, optional: bool = False) -> Move:
    return Move(Zone.HAND, Zone.HAND, amount, cards, optional)


_add("number", r"(\d{1,2})\b", int)
_words("number", {r"an?\b": 1, "another": 1})

_words(
    "label",
    {
        "basic": of_type("basic"),
        "stage 1": of_type("stage1"),
        "stage 2": of_type("stage2"),
        "mega evolution": of_type("mega"),
        "evolution": of_type("evolution"),
        "special": of_type("special"),
        **{rf"\{{{sign}\}}|{word}": of_type(word) for sign, word in ENERGY_TYPES.items()},
        **{label: ((Tagged(label.lower()),),) for label in UNMARKED},
    },
)
_add("label", rf"((?:{_CAPITAL} )?{_CAPITAL}(?<='s))", lambda owner: ((Named(owner, "name"),),))
_words(
    "noun",
    {
        "Pokémon Tool(?: cards?)?": of_type("tool"),
        "Pokémon (?-i:ex)": of_type("pokemon", "ex"),
        "Pokémon (?-i:V)\\b": tuple((Is("pokemon"), Is(each)) for each in ("v", "vmax", "vstar")),
        "Pokémon(?: cards?)?": POKEMON,
        "Energy(?: cards?)?": of_type("energy"),
        **{f"{word} cards?": of_type(word) for word in ("item", "supporter", "stadium", "trainer")},
        "Stadium": of_type("stadium"),
        "(?:other )?cards?": ANY,
    },
)
_add("detail", r" with (\d{1,3}) HP or less", lambda hp: ((Within("hp", 0, int(hp)),),))
_add(
    "detail",
    r' that (?:has|have) "([^"]+)" in (?:its|their) names?',
    lambda part: ((Named(part, "name"),),),
)
_words("detail", {" that (?:doesn't|don't) have a Rule Box": ((Is("rulebox", negated=True),),)})
_add("plain", "<noun><detail?>", both)
_add("plain", "<label> <plain>", both)
_add("cards", "<plain>", both)
_add("cards", "<plain> or <plain>", lambda one, other: one + other)


@_rule("cards", rf"({_CAPITAL}(?: {_CAPITAL})*(?: (?-i:ex))?)(?: cards?)?")
def _named(name: str) -> Filter | None:
    return None if POKEMON_WORDS.read("label", name) else ((Named(name),),)


_add("pick", "<number> <cards>", _pick)
_add("pick", "an? <cards> or an? <cards>", lambda one, other: _pick(1, one + other))
_add("pick", "up to <number> <cards>", lambda most, cards: _pick(most, cards, optional=True))
_add("pick", "any number of <cards>", lambda cards: _pick(None, cards, optional=True))


@_rule("pick", "(up to )?<number> in any combination of <cards> and <cards>")
def _combination(up_to: str | None, number: int, one: Filter, other: Filter) -> Move:
    return _pick(number, one + other, optional=bool(up_to))


@_rule("typed_pick", "<pick>( of different types)?")
def _of_types(pick: Move, different: str | None) -> Move | None:
    """The pick, with "of different types" read as different names; only basic Energy allows it."""
    if not different:
        return pick
    return replace(pick, names="different") if pick.cards == of_type("basic", "energy") else None


_add("pick_list", "<typed_pick>", lambda pick: (pick,))
_add("pick_list", "<typed_pick>(?:,? and|,) <pick_list>", lambda pick, rest: (pick, *rest))
_add("picks", "<pick_list>", lambda picks: (picks,))
_add("picks", "<pick> or <pick>", lambda one, other: ((one,), (other,)))

_words("holder", {"(?:1 of )?your Pokémon(?: in any way you like)?|this Pokémon": ()})


@_rule("holder", "(?:1 of )?your (Benched )?<plain>(?: in any way you like)?")
def _holder(benched: str | None, cards: Filter) -> Conditions:
    """What has to be in play for Energy to be attached."""
    return (Condition(Measure.BENCHED if benched else Measure.CONTROLLED, cards),)


def _in_hand(least: int, most: int | None) -> Conditions:
    return (Condition(Measure.IN_HAND, ANY, least, most),)


_SECOND = Condition(Measure.ON_THE_DRAW)
_words(
    "condition",
    {
        "this Pokémon is (?:in the Active Spot|your Active Pokémon)": (Condition(Measure.ACTIVE),),
        "this Pokémon is on your Bench": (Condition(Measure.ACTIVE, ANY, 0, 0),),
        "you go second(?: and it's|, and only during) your first turn": (_SECOND, FIRST_TURN),
        "(?:it's|during) your first turn": (FIRST_TURN,),
        "you have no cards in your hand": _in_hand(0, 0),
        "none of your Pokémon have any Energy attached": (
            Condition(Measure.CONTROLLED, of_type("energy"), 0, 0),
        ),
    },
)
_add(
    "condition", "you have <number> or more cards in your hand", lambda least: _in_hand(least, None)
)
_add(
    "condition",
    "you have (?:an? |any )?<cards> in play",
    lambda cards: (Condition(Measure.CONTROLLED, cards),),
)
_add(
    "condition",
    "you played (?:an? )?<cards> from your hand (?:during )?this turn",
    lambda cards: (Condition(Measure.CAST_THIS_TURN, cards),),
)
_add(
    "condition",
    "you have exactly <number> Prize cards remaining",
    lambda number: (Condition(Measure.PRIZES, ANY, number, number),),
)
_add(
    "condition",
    "your opponent has <number> or fewer Prize cards remaining",
    lambda most: (Condition(Measure.OPPONENT_PRIZES, ANY, 0, most),),
)
_add(
    "condition",
    "(?:any|1) of your <plain> (?:were|was) Knocked Out during your opponent's last turn",
    lambda _cards: (Condition(Measure.KNOCKED_OUT),),
)


@_rule("condition", "all of your Pokémon in play are <plain>")
def _all_are(cards: Filter) -> Conditions | None:
    match cards:
        case ((Named(owner, "name"), Is("pokemon")),):
            others = both(POKEMON, ((Named(owner, "nonname"),),))
            return (Condition(Measure.CONTROLLED, others, 0, 0),)
    return None
