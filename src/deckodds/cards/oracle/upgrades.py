"""Tells whether an unread "instead" only makes an effect better, so that it can be left out."""

import re

from deckodds.cards.oracle import hazards
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.sentences import Place, plain, replacements
from deckodds.cards.oracle.steps import Steps
from deckodds.model.effects import Add, Move, Step, Zone

_TAKES_MORE = re.compile(r"put (?:each|both|two|three) of (?:them|those cards) into your hand")
_FINDS_MORE = re.compile(
    r"if [^,]*, search your library for (?:up to )?(?:three|four) [\w ]+ instead of (?:one|two)"
)


def is_upgrade(words: str, place: Place) -> bool:
    state, old = place.state, place.latest
    if state.searched and _FINDS_MORE.fullmatch(words):
        return True
    if re.search(r"would be put|you would", words):
        return False
    for _, body in replacements(words):
        if state.seen and _TAKES_MORE.match(body):
            return True
        try:
            new = plain(body, Steps(), place.setting).steps
        except UnreadError:
            if not hazards.binds_ability(body) and not re.search(r"\b(add|draw)", body):
                return True
            continue
        return not new or (len(new) <= len(old) and all(map(_is_no_less, new[::-1], old[::-1])))
    return False


def _is_no_less(new: Step, old: Step) -> bool:
    match new, old:
        case Add(), Add():
            colours = set("".join(map(str, new.mana)))
            return colours >= set("".join(map(str, old.mana))) or colours == set("WUBRG")
        case Move(), Move():
            return new.origin is old.origin and old.origin in (Zone.LIBRARY, Zone.GRAVEYARD)
    amounts = getattr(new, "amount", 0), getattr(old, "amount", 0)
    lesser = isinstance(amounts[0], int) and isinstance(amounts[1], int) and amounts[0] < amounts[1]
    return type(new) is type(old) and not lesser
