"""Whether a card fits a filter."""

from deckodds.model.effects import Add, Kinship, Trigger
from deckodds.model.faces import Face
from deckodds.model.filters import COLOUR_WORDS, Filter, Is, Named, Tagged, Test, Within
from deckodds.model.names import faces_of, forms_of, key_of, tag_key
from deckodds.sim.setup import PlayedCard
from deckodds.sim.tables.inspection import abilities_of, is_permanent, walk


def fits(cards: Filter, card: PlayedCard, face: Face | None, chosen_type: str) -> bool:
    """Whether the card fits. A blank has no face, and passes only tests of its name and tags."""
    return any(all(_passes(test, card, face, chosen_type) for test in group) for group in cards)


def kin_of(face: Face, kinship: Kinship) -> Filter:
    """The cards that are so related to this one."""
    match kinship:
        case Kinship.SAME_NAME | Kinship.OTHER_NAME:
            return ((Named(face.name, "exactly" if kinship is Kinship.SAME_NAME else "except"),),)
        case Kinship.SAME_LEVEL:
            return tuple((Within("level", n, n),) for stat, n in face.numbers if stat == "level")
        case Kinship.QUOTED:
            return tuple((Named(name),) for name in face.quotes)


def _passes(test: Test, card: PlayedCard, face: Face | None, chosen_type: str) -> bool:
    match test:
        case Tagged(tag):
            forms = set(forms_of(tag_key(key_of(tag))))
            return any(tag_key(key_of(own)) in forms for own in card.tags)
        case Named(name, "name" | "nonname" as how):
            titles = face.known_as if face and face.known_as else (card.name,)
            return any(name in title for title in titles) == (how == "name")
        case Named(name, "text"):
            return face is not None and name in face.quotes
        case Named(name, how):
            own = key_of(card.name)
            names = own, *faces_of(own)[:1], *map(key_of, face.known_as if face else ())
            return (key_of(name) in names) == (how == "exactly")
        case Is(word, negated):
            return face is not None and _is(word, card, face, chosen_type) != negated
        case Within(stat, least, most):
            if face is None:
                return False
            number = _number(stat, card, face)
            return number is not None and least <= number <= (number if most is None else most)


def _number(stat: str, card: PlayedCard, face: Face) -> int | None:
    if stat == "cost":
        return face.cost.value if face.cost and str(face.cost)[1:-1].isdigit() else None
    printed = {"mv": card.mana_value, "power": face.power, "toughness": face.toughness}
    return (printed | dict(face.numbers)).get(stat)


def _is(word: str, card: PlayedCard, face: Face, chosen_type: str) -> bool:
    match word:
        case "colorless":
            return not face.colours
        case "monocolored":
            return len(face.colours) == 1
        case "multicolored":
            return len(face.colours) > 1
        case "permanent":
            return is_permanent(face)
        case "historic":
            return bool(face.types & {"artifact", "legendary", "saga"})
        case "commander":
            return card.is_commander
        case "manasource":
            uses = abilities_of(face, Trigger.ACTIVATED) * ("planeswalker" not in face.types)
            return any(isinstance(part, Add) for use in uses for part in walk(use.steps))
        case "chosen":
            return chosen_type in face.types
        case _:
            return (
                COLOUR_WORDS[word] in face.colours if word in COLOUR_WORDS else word in face.types
            )
