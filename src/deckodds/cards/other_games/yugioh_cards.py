"""Yu-Gi-Oh's words for which cards, where they are, and on what condition."""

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
    Naming,
    Stat,
    Test,
    Within,
    both,
    of_type,
)

Places = tuple[Zone, ...]

YUGIOH_WORDS = Grammar()
SELF = "~"
"""Stands for the card's own name, which may hold quotes."""
MONSTER = of_type("monster")
ATTRIBUTES = ("dark", "light", "earth", "water", "fire", "wind", "divine")
GY = "(?:GY|Graveyard)"
_TYPES: dict[str, tuple[Test, ...]] = {
    **{
        race: tuple(map(Is, race.replace("-", " ").split()))
        for race in (
            *("aqua", "beast-warrior", "cyberse", "dinosaur", "divine-beast", "dragon", "fairy"),
            *("fiend", "fish", "illusion", "insect", "machine", "plant", "psychic", "pyro"),
            *("reptile", "rock", "sea serpent", "spellcaster", "thunder", "winged beast", "wyrm"),
            "zombie",
        )
    },
    "warrior": (Is("warrior"), Is("beast", negated=True)),
    "beast": (Is("beast"), *[Is(word, negated=True) for word in ("warrior", "winged", "divine")]),
}
_FRAMES = (
    *(
        "normal",
        "effect",
        "ritual",
        "fusion",
        "synchro",
        "xyz",
        "link",
        "pendulum",
        "tuner",
        "flip",
    ),
    *("gemini", "union", "spirit", "toon", "field", "continuous", "equip", "counter"),
)
_OPPOSITES: dict[Naming, Naming] = {"exactly": "except", "except": "exactly"}
_OPPOSITES |= {"name": "nonname", "nonname": "name"}
_OR = "(?:,? (?:and/)?or|,) "
_rule, _add, _words = YUGIOH_WORDS.rule, YUGIOH_WORDS.add, YUGIOH_WORDS.words


def opposite(cards: Filter) -> Filter | None:
    """The cards that do not fit; None if no filter can say that."""
    groups = []
    for group in cards:
        tests: list[Test] = []
        for test in group:
            if isinstance(test, Is):
                tests.append(replace(test, negated=not test.negated))
            elif isinstance(test, Named) and test.how in _OPPOSITES:
                tests.append(replace(test, how=_OPPOSITES[test.how]))
            else:
                return None
        groups.append(tuple((test,) for test in tests))
    return both(*groups) or None


def without(cards: Filter, excepted: Filter | None) -> Filter | None:
    if excepted is None:
        return cards
    others = opposite(excepted)
    if others is None:
        return None
    groups = both(cards, others)
    is_empty = [any(opposite(((t,),)) == ((u,),) for t in each for u in each) for each in groups]
    return tuple(each for each, empty in zip(groups, is_empty, strict=True) if not empty) or None


def _within(stat: Stat, number: str, bound: str | None) -> Filter:
    value = int(number)
    if bound is None:
        return ((Within(stat, value, value),),)
    return ((Within(stat, 0, value) if bound in ("lower", "less") else Within(stat, value),),)


def _either(one: Filter, other: Filter) -> Filter:
    return one + other


_add("number", r"(\d{1,2})\b", int)
_words("number", {r"an?\b": 1})

_add(
    "level", r"Level (\d{1,2})(?: or (lower|higher))?", lambda n, bound: _within("level", n, bound)
)
_add(
    "level",
    r"Level (\d{1,2}) or (\d{1,2})",
    lambda one, other: _within("level", one, None) + _within("level", other, None),
)
_words("attribute", {rf"(?-i:{word.upper()})\b": of_type(word) for word in ATTRIBUTES})
_words("type", {rf"{race}(?:-Type)?(?![\w-])": (tests,) for race, tests in _TYPES.items()})
_add("series", '"([^"]+)"', lambda part: ((Named(part, "name"),),))
_words("frame", {rf"{word}\b": of_type(word) for word in _FRAMES})
_words("frame", {"Quick-Play": of_type("quick", "play")})
_add("frame", "non-(Effect|Tuner)", lambda word: ((Is(word.lower(), negated=True),),))
for _kind in ("attribute", "type", "series", "frame"):
    _add(f"{_kind}s", f"<{_kind}>", both)
    _add(f"{_kind}s", f"<{_kind}>{_OR}<{_kind}s>", _either)
    _add("label", f"<{_kind}s>", both)
_add("label", "<level>", both)
_words("label", {"face-up": ANY})

_words(
    "noun",
    {
        r"monster(?:s|\(s\)| cards?)?": MONSTER,
        "Tuners?": of_type("tuner"),
        "Spells?(?:/| or )Traps?(?: Cards?)?": of_type("spell") + of_type("trap"),
        "Spells?(?: Cards?)?": of_type("spell"),
        "Traps?(?: Cards?)?": of_type("trap"),
        "cards?": ANY,
    },
)
_add(
    "stat",
    r"(\d{1,4})(?: or (less|more))? (?-i:(ATK|DEF))",
    lambda n, bound, stat: _within(stat.lower(), n, bound),
)
_add("stats", "<stat>", both)
_add("stats", "<stat>(?:/| and )<stat>", both)
_add("stats", r"(\d{1,4}) ATK or DEF", lambda n: _within("atk", n, None) + _within("def", n, None))
_add("detail", " with <stats>", both)
_add("detail", " with <stats>, or <stats>", _either)
_add(
    "detail",
    ' that (?:mentions?|specifically lists?(?: the card)?) "([^"]+)"(?: in its text)?',
    lambda name: ((Named(name, "text"),),),
)
_words("detail", {" that cannot be Normal Summoned(?:/Set)?": of_type("unsummonable")})
_add("kind", "<noun><detail?>", both)
_add("kind", "<label> <kind>", both)
_add("one_kind", "<kind>", both)
_add("one_kind", '"([^"]+)"', lambda name: ((Named(name),),))
_add("kinds", "<one_kind>", both)
_add("kinds", f"<one_kind>{_OR}(?:1 |an? )?<kinds>", _either)
_add(
    "kinds",
    '"([^"]+)",? or 1 <kind> that mentions it',
    lambda name, cards: ((Named(name),), *both(cards, ((Named(name, "text"),),))),
)
_add("exception", ", except (?:an? |another )?<kinds>", both)
_add("cards", "<kinds><exception?>", without)
_add("cards", "<kinds><exception>,", without)
_add(
    "cards",
    "<kinds><exception>, or 1 <kinds>",
    lambda one, but, other: (without(one, but) or ()) + other,
)


@_rule("pick", "(up to )?<number>( other)? <cards>( with different names(?: from each other)?)?")
def _pick(
    up_to: str | None, number: int, other: str | None, cards: Filter, different: str | None
) -> Move:
    move = Move(Zone.HAND, Zone.HAND, number, cards, bool(up_to), other=bool(other))
    return replace(move, names="different") if different else move


@_rule("pick", "any number of <cards>( with different names)?")
def _any_number(cards: Filter, different: str | None) -> Move:
    return replace(_pick("up to", 1, None, cards, different), amount=None)


_add("picks", "<pick>", lambda pick: (pick,))
_add("picks", "<pick>(?:,? and|,) <picks>", lambda pick, rest: (pick, *rest))

_words(
    "place",
    {
        "(?:Main )?Deck": (Zone.LIBRARY,),
        "hand": (Zone.HAND,),
        GY: (Zone.GRAVEYARD,),
        "(?:face-up )?field|face-up (?:from|on) your (?:side of the )?field": (Zone.BATTLEFIELD,),
        # No card is played from these, which can only lower a result.
        "banishment|(?:your )?face-up Spell & Trap Zone|face-up from your Extra Deck": (),
    },
)
_add("place_list", "<place>", lambda places: places)
_add("place_list", f"<place>{_OR}<place_list>", lambda first, rest: first + rest)
_add("places", ",? (?:from|in) (?:your|the) <place_list>", lambda places: places or None)
_words("places", {" you control": (Zone.BATTLEFIELD,)})


def moved(
    picks: tuple[Move, ...],
    places: Places,
    to: Zone,
    detail: Filter | None = None,
    excepted: Filter | None = None,
) -> Steps | None:
    """Steps that move each pick's cards to `to`, all from one of the places; None if impossible."""
    steps: Steps = ()
    for pick in picks:
        cards = without(both(pick.cards, detail), excepted)
        if cards is None or to in places:
            return None
        steps += one_of(
            (
                replace(
                    pick, origin=place, to=to, cards=cards, other=pick.other and _is_board(place)
                ),
            )
            for place in places
        )
    return steps


def _is_board(place: Zone) -> bool:
    return place in (Zone.BATTLEFIELD, Zone.GRAVEYARD)


COUNTED = {
    Zone.HAND: Measure.IN_HAND,
    Zone.GRAVEYARD: Measure.IN_GRAVEYARD,
    Zone.BATTLEFIELD: Measure.CONTROLLED,
}
_words("range", {r"no\b": (0, 0), r"(?:an?|any)\b": (1, None)})
_add("range", r"(?:at least )?(\d{1,2})(?: or more)?\b", lambda least: (int(least), None))
Choices = tuple[Conditions, ...]
"""Alternative sets of conditions, of which one has to hold."""


@_rule("fact", "you have <range> <cards><places>")
def _have(bounds: tuple[int, int | None], cards: Filter, places: Places) -> Choices | None:
    if Zone.LIBRARY in places or (len(places) > 1 and bounds != (1, None)):
        return None
    return tuple((Condition(COUNTED[place], cards, *bounds),) for place in places)


@_rule("fact", "(?:you )?control(?:led)? <range>( other)? <cards>(?: in your Main Monster Zones?)?")
def _control(bounds: tuple[int, int | None], other: str | None, cards: Filter) -> Choices:
    return ((Condition(Measure.OTHERS if other else Measure.CONTROLLED, cards, *bounds),),)


def _present(measure: Measure, cards: Filter) -> Choices:
    return ((Condition(measure, cards),),)


@_rule(
    "fact",
    r"(?:you )?have (?:at least )?<number>(?: or more)? (?:other cards? in your hand|cards in your "
    r"hand \(other than this card\))",
)
def _other_cards(least: int) -> Choices:
    return ((Condition(Measure.IN_HAND, ANY, least),),)


@_rule("fact", "you control <range> <cards> with different (?:original )?names")
def _control_names(bounds: tuple[int, int | None], cards: Filter) -> Choices:
    return ((Condition(Measure.NAMES_CONTROLLED, cards, *bounds),),)


@_rule("fact", "the only face-up monsters on the field are <number> <cards>")
def _only(number: int, cards: Filter) -> Choices:
    return (
        tuple(Condition(Measure.CONTROLLED, each, number, number) for each in (MONSTER, cards)),
    )


_NOTHING_ELSE = tuple(Condition(each, ANY, 0, 0) for each in (Measure.CONTROLLED, Measure.IN_HAND))
_words(
    "fact",
    {
        "this card was Normal Summoned this turn": (
            (Condition(Measure.ENTERED_THIS_TURN, ((Named(SELF),),)),),
        )
    },
)
_words("fact", {"you had no other cards on your field and in your hand": (_NOTHING_ELSE,)})
_add(
    "fact",
    "<cards> is(?= in your field or)<places>",
    lambda cards, places: _have((1, None), cards, places),
)
_add("fact", "you have <cards><places>", lambda cards, places: _have((1, None), cards, places))
_add("fact", "you control <cards>", lambda cards: _present(Measure.CONTROLLED, cards))
_add(
    "fact", f"(?:an? )?<cards> is in your {GY}", lambda cards: _present(Measure.IN_GRAVEYARD, cards)
)
_add(
    "fact",
    "(?:an? )?<cards> is (?:on the field|in your Field Zone)",
    lambda cards: _present(Measure.CONTROLLED, cards),
)
_add(
    "fact",
    "<range> <cards> are on the field",
    lambda bounds, cards: _control(bounds, None, cards) if bounds[0] else None,
)


@_rule("fact", r"all monsters you control are <cards>( \(min\. 1\))?")
def _all_are(cards: Filter, _least: str | None) -> Choices | None:
    others = without(MONSTER, cards)
    none_else = Condition(Measure.CONTROLLED, others, 0, 0) if others else None
    return ((Condition(Measure.CONTROLLED, MONSTER), none_else),) if none_else else None


_add("condition", "<fact>", lambda choices: choices)
_add(
    "condition",
    "<fact>,? and <condition>",
    lambda first, rest: tuple(one + other for one in first for other in rest),
)
_add("condition", "<fact>,? or (?:if )?<condition>", lambda first, rest: first + rest)
