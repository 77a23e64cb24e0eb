"""What a spell is for, by its text: mana, lands, cards, or anything else.

Effects that were read settle it. For unread text it goes by words.
"""

import re
from collections.abc import Iterable
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

from deckodds.model import effects as fx
from deckodds.model.deck import Facts
from deckodds.model.effects import Zone
from deckodds.model.faces import Face, Reading
from deckodds.model.filters import Filter, Is
from deckodds.questions.played.unread_text import deeds_in
from deckodds.sim.tables.forms import LAND_MANA
from deckodds.sim.tables.inspection import walk


class Role(Flag):
    NONE = 0
    RAMP = auto()
    """It makes mana, makes spells cheaper, or puts more lands onto the battlefield."""
    LANDS = auto()
    """It finds a land for the hand."""
    DRAW = auto()
    """It draws or sifts cards."""
    TUTOR = auto()
    OTHER = auto()


_SUPPORT = Role.RAMP | Role.LANDS | Role.DRAW
_IN_PLAY = (Zone.BATTLEFIELD, Zone.TAPPED)
_SPURNED = (Zone.GRAVEYARD, Zone.BOTTOM, Zone.LIBRARY, Zone.EXILE)
_LEAST_POWER = 2
_LAND = r"(?:land|plains|island|swamp|mountain|forest|gate)s? cards?"
_WORDS = {
    Role.RAMP: re.compile(
        r"\badds? (?:\{|[\w ]*mana|an amount|that much|an additional)|\buntap [\w ]*lands?\b"
        r"|\b(?:treasure|gold|powerstone|lander) tokens?|additional lands?|produces? [\w ]*as much"
        rf"|spells [^.]*less to cast|{_LAND}[^.]* onto the battlefield"
    ),
    Role.LANDS: re.compile(rf"search your library for [^.]*{_LAND}[^.]* your hand"),
    Role.DRAW: re.compile(
        r"\b(?:draws? (?!step)|scry|surveil|investigate|look at the top|clue tokens?)"
        r"|\b(?:reveal|exile) the top [\w ]*of your library"
    ),
    Role.TUTOR: re.compile(rf"search your library for (?![^.]*{_LAND})"),
    Role.OTHER: re.compile(
        r"\b(?:damage(?! to you)|destroy|fights?|gain control|prevent|goad|amass|cop(?:y|ies))\b"
        r"|\b(?:counter|exile|return|tap) (?:up to \w+ |another )?(?:target|all|each)\b"
        r"|\bgets? [+-]|[+-]\w/[+-]\w|creature tokens?|^(?:equip|crew)\b"
        r"|(?:opponent|player)s? (?:discards|loses|sacrifices|mills|can't)"
    ),
}
_THEIR_GAIN = re.compile(r"^(?:Exile|Destroy|Counter) target [^.]*\. Its controller ")
_RIDER = re.compile(
    r"^[^.]*$|no maximum hand size|can't be countered|^as an additional cost|\benters tapped"
    r"|^(?:this spell|~) costs|^(?:you may )?cast (?:this spell|~)|^(?:sacrifice|exile) (?:~|this)"
    r"|^(?:activate|spend this mana|this ability)|^(?:then )?discard"
    r"|^(?:if [^,]*, )?you (?:gain|lose) \w+ life\.$"
    r"|(?:doesn't|don't) untap|damage to you\.$"
)
"""A keyword, or a sentence that gives a card no purpose of its own."""


def are_lands(cards: Filter | None) -> bool:
    def names_land(test: object) -> bool:
        if not isinstance(test, Is) or test.negated:
            return False
        return test.word in ("land", "gate", *LAND_MANA)

    return cards is not None and all(any(map(names_land, tests)) for tests in cards)


def _of_move(move: fx.Move) -> Role:
    is_gained = move.to in (*_IN_PLAY, Zone.HAND, Zone.CAST, Zone.FLASHBACK)
    if move.origin in (Zone.THIS, Zone.THAT, Zone.BATTLEFIELD):
        return Role.NONE
    if are_lands(move.cards) and (is_gained or move.origin is Zone.LIBRARY):
        return Role.RAMP if move.to in _IN_PLAY else Role.LANDS
    if move.origin is Zone.LIBRARY:
        return Role.TUTOR
    is_dug = move.origin is Zone.LOOKED_AT and move.to not in (*_IN_PLAY, Zone.CAST)
    if is_dug:
        return Role.NONE if move.to in _SPURNED else Role.DRAW
    return Role.OTHER if is_gained else Role.NONE


def _of_part(part: object) -> Role:
    match part:
        case fx.Add() | fx.Multiply() | fx.ExtraLands() | fx.EnterUntapped() | fx.Assist():
            return Role.RAMP
        case fx.Untap(_, cards) | fx.Discount(_, cards) if cards is not None:
            return Role.RAMP
        case fx.Draw() | fx.Scry() | fx.Surveil() | fx.ExtraDraw():
            return Role.DRAW
        case fx.Move():
            return _of_move(part)
        case fx.Way(cards=cards) if cards is not None:
            return Role.LANDS if are_lands(cards) else Role.OTHER
        case fx.Create(token):  # its own effects are parts too
            is_body = "creature" in token.types and (token.power != 0 or not token.effects)
            return Role.OTHER if is_body else Role.NONE
        case fx.Copy() | fx.Become() | fx.Animate() | fx.Lasting(hosts=tuple()):
            return Role.OTHER
    return Role.NONE


def _of_line(words: str) -> Role:
    found = _joined(role for role, pattern in _WORDS.items() if pattern.search(words))
    return found or (Role.NONE if _RIDER.search(words.strip()) else Role.OTHER)


def _joined(roles: Iterable[Role]) -> Role:
    return reduce(or_, roles, Role.NONE)


@lru_cache(maxsize=4096)
def roles_of(reading: Reading, facts: Facts) -> tuple[Role, ...]:
    """The role of each face when it is cast. Cycling is no part of that."""
    texts = {side.name: side.text for side in facts.printed}

    def of_face(face: Face) -> Role:
        others = [text for name, text in texts.items() if name != face.name]
        own = texts.get(face.name, "")
        lines = [
            line for line in reading.unread if line in own or not any(line in t for t in others)
        ]
        effects = tuple(
            each
            for each in face.effects
            if not (isinstance(each, fx.Ability) and each.trigger is fx.Trigger.FROM_HAND)
        )
        # Removal can be aimed at one's own creature for its rider, which is not what it is for.
        if _THEIR_GAIN.search(own):
            return Role.OTHER
        if reading.game != "magic":  # whose words these patterns do not know
            return _joined([*map(_of_part, walk(effects)), *[Role.OTHER] * bool(lines)])
        unread = [_of_line(deeds_in(line, reading)) for line in lines]
        return _joined([*map(_of_part, walk(effects)), *unread])

    return tuple(map(of_face, reading.faces))


def roles_of_card(reading: Reading, facts: Facts | None) -> Role:
    """The roles of all the card's faces but its lands."""
    pairs = zip(reading.faces, roles_of(reading, facts) if facts else (), strict=True)
    return _joined(role for face, role in pairs if "land" not in face.types)


def scoring_faces(reading: Reading, facts: Facts, *, is_commander: bool) -> tuple[int, ...]:
    """The faces that add to the tempo: all spells but those that only give mana, lands or cards."""
    starred = {side.name for side in facts.printed if "*" in side.power}
    return tuple(
        at
        for at, (face, role) in enumerate(zip(reading.faces, roles_of(reading, facts), strict=True))
        if "land" not in face.types
        and (
            is_commander
            or not role
            or role not in _SUPPORT
            or (
                "creature" in face.types
                and ((face.power or 0) >= _LEAST_POWER or face.name in starred)
            )
        )
    )
