"""A card of another game than Magic, as it is played."""

import re
from dataclasses import replace

from deckodds.cards.other_games.clauses import Text
from deckodds.cards.printed import words_in
from deckodds.model.deck import Facts
from deckodds.model.effects import Evolves
from deckodds.model.faces import Face, Reading
from deckodds.model.mana import ManaCost

_STAYING = {
    "pokemon": {"pokemon", "energy", "stadium", "tool"},
    "yugioh": {"monster", "continuous", "field", "equip"},
    "lorcana": {"character", "item", "location"},
    "hearthstone": {"minion", "weapon", "location"},
    "starwars": {"unit", "upgrade"},
    "onepiece": {"character", "stage"},
}
"""The types that stay in play."""
_OF_MAGIC = frozenset({"land", "creature", "legendary", "snow", "aura", "instant", "adventure"})
"""Type words that Magic's rules give a meaning to, and so are dropped from other games' cards."""
_TRAINERS = frozenset({"supporter", "item", "stadium", "tool"})
_EVOLVED = frozenset({"stage1", "stage2", "vmax", "vstar", "mega", "break"})
_RULE_BOXES = frozenset({"ex", "gx", "v", "vmax", "vstar", "break", "radiant"})
_ENERGY = frozenset(
    {"grass", "fire", "water", "lightning", "psychic", "fighting", "darkness", "metal", "fairy"}
    | {"dragon"}
)
DERIVED_TYPES = frozenset({"trainer", "evolution", "rulebox", "mega", "ability", "unsummonable"})
"""Types that filters can name, though they may be on no type line."""
_QUOTED = re.compile(r'"([^"]+)"')
_CALLED = re.compile(r"\(This card(?:'s name)? is (always|not) treated as ([^()]*)\)")


def stays_in_play(game: str, types: frozenset[str]) -> bool:
    return "trap" not in types and not types.isdisjoint(_STAYING.get(game, ()))


def types_of(game: str, type_line: str) -> frozenset[str]:
    """The type line's words, with those that Pokémon's text uses but a type line may leave out."""
    types = frozenset(words_in(type_line))
    if game != "pokemon":
        return types
    if types & _TRAINERS:
        return types - {"pokemon"} | {"trainer"}
    added = {"evolution": types & _EVOLVED, "rulebox": types & _RULE_BOXES}
    return types | {word for word, holds in added.items() if holds and "pokemon" in types}


def with_facts(face: Face, facts: Facts) -> Face:
    """The face with its numbers, names, quotes and evolution, which filters read beside types."""
    text, names = facts.printed[0].text, [facts.name or face.name]
    for how, others in _CALLED.findall(text):
        for other in _QUOTED.findall(others):
            names = (
                [*names, other] if how == "always" else [names[0].replace(other, ""), *names[1:]]
            )
    effects = face.effects
    if (
        facts.evolves_from
        and "sorcery" not in face.types
        and not any(isinstance(each, Evolves) for each in effects)
    ):
        effects = (Evolves(facts.evolves_from[:2]), *effects)
    return replace(
        face,
        effects=effects,
        # So that `colorless` fits only the Pokémon of that type.
        colours=face.types & _ENERGY if facts.game == "pokemon" else face.colours,
        numbers=facts.numbers,
        known_as=tuple(names),
        quotes=tuple(dict.fromkeys(_QUOTED.findall(text))),
    )


def _pokemon(facts: Facts, types: frozenset[str]) -> tuple[frozenset[str], Text]:
    from deckodds.cards.other_games import pokemon  # each grammar is loaded only when needed

    name, text = facts.printed[0].name, facts.printed[0].text
    if "pokemon" in types:
        marks = {"mega": name.startswith("Mega "), "ability": text, "rulebox": "\u25c7" in name}
        types |= {word for word, holds in marks.items() if holds}
        types -= set() if name.endswith(" ex") else {"ex"}  # Pokémon-EX are others
    read = pokemon.read(name, text, types)
    has_way_in = "basic" in types or ("evolution" in types and facts.evolves_from)
    if "pokemon" in types and not has_way_in:
        read = read._replace(can_be_played=False)
    return types, read


def _yugioh(facts: Facts, types: frozenset[str]) -> tuple[frozenset[str], Text]:
    from deckodds.cards.other_games import yugioh

    name, text = facts.printed[0].name, facts.printed[0].text
    types |= {"unsummonable"} if yugioh.is_unsummonable(text, types) else set()
    return types, yugioh.read(name, text, types)


def real_reading(facts: Facts) -> Reading:
    (printed,) = facts.printed
    types = types_of(facts.game, printed.type_line) - _OF_MAGIC
    types |= set() if stays_in_play(facts.game, types) else {"sorcery"}
    if reader := {"pokemon": _pokemon, "yugioh": _yugioh}.get(facts.game):
        types, text = reader(facts, types)
        cost = ManaCost() if text.can_be_played else None
    else:
        text = Text(unread=tuple(filter(None, map(str.strip, printed.text.splitlines()))))
        cost = ManaCost.read(printed.cost) if printed.cost else None
    face = with_facts(Face(printed.name, cost, types, effects=text.effects), facts)
    return Reading((face,), text.unread, text.doubts, game=facts.game)
