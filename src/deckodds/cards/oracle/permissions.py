"""Reads standing text that gives another cost, or a keyword, to this spell or to others."""

import re
from dataclasses import replace

from deckodds.cards.oracle.card_builder import NONLAND
from deckodds.cards.oracle.clauses import costs_of
from deckodds.cards.oracle.keywords import BLITZ, without_other
from deckodds.cards.oracle.kinds import narrowed
from deckodds.cards.oracle.move_builder import cascading
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import Remark, UnreadError
from deckodds.cards.oracle.text import unpacked_quotes
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Cost, Effect, Move, Trigger, Way, Zone
from deckodds.model.filters import ANY, Condition, Each, Filter, Measure, of_type

Traits = tuple[Effect | Remark, ...]

_SPELLS = r"(?:each |an? )?([^.]*?spells?) you cast( from your hand)?((?: with [^.]*?)?)"
_RATHER = re.compile(r"you may ([^.]+) rather than pay ~'s mana cost")
_RATHER_FOR_OTHERS = re.compile(
    rf"(once (?:each turn|during each of your turns), )?you may ([^.]+) rather than pay the mana"
    rf" cost for {_SPELLS}"
)
_FROM_GRAVEYARD = re.compile(
    r"(.*you may cast [^.]*from your graveyard) by ([^.]+?)"
    r" (?:in addition to paying its other costs|rather than paying its mana cost)"
)
_THEN = re.compile(r"(.*you may [^.]*from (?:your graveyard|the top of your library))\. (.+)")
_EXILED_AFTER = re.compile(
    r"if a spell cast this way would be put into \w+ graveyard, exile it instead"
)
_FOR_LIFE = (
    "if you cast a spell this way, pay life equal to its mana value rather than pay its mana cost"
)
_HASTY = re.compile(r"if you cast a \w+ spell this way, it gains haste until end of turn")
_EACH_TYPE = (
    "during each of your turns, you may play a land and cast a permanent spell of each permanent"
    " type from your graveyard"
)
_ESCAPE = re.compile(
    r"each ([^.]*)card in your graveyard has escape\. the escape cost is equal to the card's mana"
    r" cost plus ([^.]+)"
)
_RETRACE = re.compile(r"(?:each )?([^.]*?)cards? in your graveyard ha(?:s|ve) retrace")
_CASCADE = re.compile(rf'{_SPELLS} ha(?:s|ve) "?((?:cascade(?:, )?)+)"?')
_EVOKE = re.compile(rf"{_SPELLS} (?:gain|have) evoke (\S+)(?: as you cast them)?")
_BLITZ = re.compile(rf"{_SPELLS} has blitz\. the blitz cost is equal to its mana cost")
_ASSIST = re.compile(rf"{_SPELLS} ha(?:s|ve) (convoke|improvise)")
_GAINS = re.compile(r'if you do, it gains "([^"]*)"')
_DOUBLING = re.compile(
    r"if (?:an effect would create one or more tokens|one or more tokens would be created),"
    r" (?:it creates )?twice that many of those tokens (?:are created )?instead"
)
_ING = {"paying": "pay", "discarding": "discard", "sacrificing": "sacrifice", "exiling": "exile"}


def permission(words: str, setting: Setting) -> Traits:
    words = unpacked_quotes(words)
    if words.startswith("if it's not your turn, ") and _RATHER.search(words):
        return ()  # nothing is cast on the opponents' turns
    if found := _RATHER.fullmatch(words):
        return (Way(costs=() if found[1] == "reveal your hand" else _costs(found[1], setting)),)
    if found := _RATHER_FOR_OTHERS.fullmatch(words):
        cards = _spells(found[3] + found[5], setting)
        return (Way(costs=_costs(found[2], setting), cards=cards, once_a_turn=bool(found[1])),)
    if found := _FROM_GRAVEYARD.fullmatch(words):
        paying = re.sub("|".join(_ING), lambda verb: _ING[verb[0]], found[2])
        way = _way(found[1], setting)
        return (replace(way, costs=_costs(paying, setting), keeps_cost="addition" in words),)
    if found := _THEN.fullmatch(words):
        return _with_rider(_way(found[1], setting), found[2], setting)
    if _DOUBLING.fullmatch(words):
        return (fx.Keyword.TWICE_THE_TOKENS,)
    if words == _EACH_TYPE:
        kinds = ("land", "creature", "artifact", "enchantment", "planeswalker")
        each = (narrowed(of_type(kind), *(NONLAND,) * (kind != "land")) for kind in kinds)
        return tuple(Way(Zone.GRAVEYARD, (), True, cards, once_a_turn=True) for cards in each)
    return _granted_keyword(words, setting)


def _granted_keyword(words: str, setting: Setting) -> Traits:
    if found := _ESCAPE.fullmatch(words):
        cards = _spells(f"{found[1]}spell", setting)
        return (Way(Zone.GRAVEYARD, _costs(found[2], setting), True, cards),)
    if found := _RETRACE.fullmatch(words):
        cards = _spells(f"{found[1]}spell", setting)
        return (Way(Zone.GRAVEYARD, _costs("discard a land card", setting), True, cards),)
    if found := _EVOKE.fullmatch(words):
        cards, dies = _spells(found[1] + found[3], setting), Move(Zone.THAT, Zone.GRAVEYARD)
        return (Way(costs=_costs(found[4], setting), cards=cards, afterwards=(dies,)),)
    if (found := _ASSIST.fullmatch(words)) and not found[2]:
        return (fx.Assist(_spells(found[1] + found[3], setting), fx.Keyword[found[4].upper()]),)
    if found := _BLITZ.fullmatch(words):
        return (
            Way(keeps_cost=True, cards=_spells(found[1] + found[3], setting), afterwards=BLITZ),
        )
    if found := _CASCADE.fullmatch(words):
        return _cascade(_spells(found[1] + found[3], setting), found[4], from_hand=bool(found[2]))
    raise UnreadError


def _cascade(spells: Filter, keywords: str, *, from_hand: bool) -> Traits:
    """The triggers that give these spells cascade."""
    conditions = Condition(Measure.CAUSE_VALUE), *(Condition(Measure.FROM_HAND),) * from_hand
    steps = cascading(Each(Measure.CAUSE_VALUE, plus=-1))
    one = Ability(Trigger.YOU_CAST, steps, conditions=conditions, watch=spells)
    return (one,) * keywords.count("cascade")


def _with_rider(way: Way, rider: str, setting: Setting) -> Traits:
    if (gains := _GAINS.fullmatch(rider)) and setting.granting and way.cards:
        granted = setting.granting(gains[1])
        if not granted.is_whole:
            raise UnreadError
        lasting = fx.Lasting((fx.Gain(None, effects=granted.effects),), None, way.cards, None)
        return (replace(way, afterwards=(lasting,)),)
    if _EXILED_AFTER.fullmatch(rider):
        return (replace(way, to=Zone.EXILE),)
    if _HASTY.fullmatch(rider):
        return (replace(way, afterwards=(fx.Deed.HASTE,)),)
    if rider != _FOR_LIFE or way.cards != ANY or way.once_a_turn:
        raise UnreadError
    life = fx.Life(Each(Measure.CAUSE_VALUE))
    return Way(way.origin, (), True, of_type("land")), Way(way.origin, (life,), cards=((NONLAND,),))


def _way(words: str, setting: Setting) -> Way:
    way = parse("trait", words, setting)
    if not isinstance(way, Way):
        raise UnreadError
    return way


def _spells(words: str, setting: Setting) -> Filter:
    spells: Filter = parse("spells", words, setting)
    return spells if all(NONLAND in group for group in spells) else narrowed(spells, NONLAND)


def _costs(words: str, setting: Setting) -> tuple[Cost, ...]:
    if re.search(r"\bx\b|tally|~", words):
        raise UnreadError
    return without_other(costs_of(words, setting))
