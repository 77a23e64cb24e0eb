"""A Yu-Gi-Oh card's text as effects. Each is read whole, with its limits, or not at all."""

import re
from dataclasses import dataclass, field, replace

from deckodds.cards.notation.parts import mapped, parts_of
from deckodds.cards.other_games.clauses import Text, as_searched
from deckodds.cards.other_games.yugioh_cards import SELF, YUGIOH_WORDS
from deckodds.cards.other_games.yugioh_effects import abilities_in
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Effect, Trigger, Zone
from deckodds.model.filters import ANY, Condition, Measure, Named, both

_OWN = f'"{SELF}"'
_SENTENCE = re.compile(r'(?:"[^"]*"|\([^()]*\)(?<!\.\))|[^."(])*(?:\([^()]*\)|\.|$)|.+')
_NOTE = re.compile(
    r"\(This card(?:\'s name)? is (?:always|not) treated as [^()]*\)|Cannot be Special Summoned\."
    r"|Neither player can activate cards or effects in response to this effect's activation\."
)
"""Matches sentences to skip: other names, which `with_facts` reads, and ones with no effect here.
"""
_ALSO = r"(?:, also (.*))?\."
_CARD_LIMIT = re.compile(rf"You can only (?:activate|use) 1 {_OWN} per turn{_ALSO}")
_LAST_LIMIT = re.compile(rf"You can only use this effect of {_OWN} once per turn{_ALSO}")
_EACH_LIMIT = re.compile(
    rf"You can only use each (?:of (?:the following|the preceding|these) effects|effect) of {_OWN} "
    rf"once per turn{_ALSO}"
)
_SHARED_LIMIT = re.compile(
    rf"You can only use (?:1 (?:{_OWN} effect|of (?:the following|these) effects of {_OWN}) per "
    rf"turn, and only once that turn|the effect of {_OWN} once per turn){_ALSO}"
)
_ONLY_ONE = f"You can only control 1 {_OWN}."
_OF_SPECIAL_SUMMONS = re.compile(rf"You can only Special Summon {_OWN}")
_OF_EVERY_EFFECT = re.compile(
    r"^You can only (?!\w+ (?:this|the previous) effect|activate this card if)|this card's effects"
    r"|activate this card(?! if)(?! from)|Activate this card"
)
_RIDER = re.compile(
    r"●|\(|(?:Then|Otherwise|Also|After|Until|Next|It|Its|They|That|Those|These|This effect"
    r"|There must|For the rest|If you d(?:o|id)|If not|You (?:cannot|must|can only))\b"
    r"|During the End Phase(?: of this turn)?,[^:]*$|.*\b(?:instead|this effect)\b[^:]*$"
)
_ELSEWHERE = re.compile(
    r"this card (?:from|(?:is )?in) (?:your|the) (?:GY|Graveyard)"
    r"|(?:If|When) this (?:Set )?card (?:in [\w' ]+ )?is "
    r"(?:sent|banished|destroyed|discarded|added)"
)
"""Matches an effect that a used-up Spell has once it is in the GY or banished."""
_NO_NORMAL_SUMMON = re.compile(
    r"(?:^|\. )(?:This card )?Cannot be Normal Summoned|(?:^|\. )(?:This card )?Must (?:first )?be "
    r"(?:\w+ )Summoned|This card can only be (?:\w+ )?Summoned"
    r"|(?:^|\. )(?:This card )?Cannot be Summoned",
    re.I | re.M,
)
_OWN_SUMMON = re.compile(r"Requires \d Tributes|to Normal Summon this card, you must", re.I)
_EXTRA_DECK = frozenset({"fusion", "synchro", "xyz", "link"})
_PENDULUM = re.compile(
    r"\[ ?Pendulum Effect ?\](.*?)(?:-{5,}\s*)?(?:\[ ?Monster Effect ?\]|\Z)", re.S
)
_MODES = re.compile(r"(.*?)(?:, then )?[Aa]ctivate 1 of these effects[;.] ● (.*)")
_BONUS = re.compile(
    r"(.*), ((?:then|but|also,?) you can (?!only)(?:(?!\b(?:also|but|cannot)\b)[^.;])*\.)"
)
"""A last clause that the player may decline, so the rest holds without it."""
_NOT_AT_ONCE = re.compile(r", except the turn (?:this card|it) was sent (?:to the GY|there)")
_WAITING = Ability(Trigger.BURIED, (fx.Lasting((fx.Ban(((Named(SELF),),)),)),))
_EXTRA_DECK_COST = re.compile(
    r"Banish \d or (\d) (?:random face-down cards|cards of your choice) from your Extra Deck, "
    r"face-down; "
)


@dataclass
class _Effect:
    sentences: list[str]
    limits: list[str] = field(default_factory=list)


def is_unsummonable(text: str, types: frozenset[str]) -> bool:
    """Whether it is a monster that cannot be Normal Summoned by the usual rule."""
    is_special = bool(types & (_EXTRA_DECK | {"ritual"}) or _NO_NORMAL_SUMMON.search(text))
    return "monster" in types and is_special


def _sentences(text: str) -> list[str]:
    found: list[str] = []
    for line in map(str.strip, text.splitlines()):
        found += [line] if line.startswith("●") else map(str.strip, _SENTENCE.findall(line))
    return [each for each in found if each]


def _is_idle(clause: str | None) -> bool:
    return not clause or YUGIOH_WORDS.read("idle_lock", clause.removesuffix(".")) is not None


class _Card:
    """A card's sentences, sorted into effects and the limits on them."""

    def __init__(self, name: str, text: str, *, is_used_up: bool) -> None:
        self._name, self._is_used_up = name, is_used_up
        self.effects: list[_Effect] = []
        self.traits: list[Effect] = []
        self.unread: list[str] = []
        self.is_void = False
        """Whether an unread sentence could limit any of its effects."""
        self._each = self._shared = False
        for sentence in _sentences(text):
            if not (_NOTE.fullmatch(sentence) or _is_idle(sentence) or self._limits(sentence)):
                self._sort(sentence)
        for number, effect in enumerate(self.effects, 1):
            effect.limits += [f"{name} {number}"] * self._each + [name] * self._shared

    def _limits(self, sentence: str) -> bool:
        if sentence == _ONLY_ONE:
            self.traits.append(
                fx.Requires((Condition(Measure.CONTROLLED, ((Named(SELF),),), 0, 0),))
            )
            return True
        for pattern in (_CARD_LIMIT, _LAST_LIMIT, _EACH_LIMIT, _SHARED_LIMIT):
            if (match := pattern.fullmatch(sentence)) and _is_idle(match[1]):
                self.traits += [fx.Limit(self._name)] * (pattern is _CARD_LIMIT)
                self._each |= pattern is _EACH_LIMIT
                self._shared |= pattern is _SHARED_LIMIT
                for effect in self.effects[-1:] if pattern is _LAST_LIMIT else ():
                    effect.limits.append(f"{self._name} {len(self.effects)}")
                return True
        return False

    def _sort(self, sentence: str) -> None:
        is_own = self._is_used_up and not _ELSEWHERE.search(sentence)
        if _OF_SPECIAL_SUMMONS.match(sentence):
            self.unread.append(sentence)
        elif is_own and "activate this card" in sentence and self.effects:
            self.effects[0].sentences.append(sentence)
        elif _OF_EVERY_EFFECT.search(sentence) and not (is_own and not self.effects):
            self.unread.append(sentence)
            self.is_void = True
        elif self.effects and (is_own or (not self._is_used_up and _RIDER.match(sentence))):
            self.effects[-1].sentences.append(sentence)
        else:
            self.effects.append(_Effect([sentence]))


def _with_most_banished(text: str) -> str:
    """The text with an Extra Deck cost paid in full, which is free as that deck is not played."""
    if not (match := _EXTRA_DECK_COST.search(text)):
        return text
    most, text = int(match[1]), text.replace(match[0], "")
    text = text.replace("equal to the number of cards banished", f"equal to {most}")
    return re.sub(
        r"1 card for every ([1-9]) cards banished",
        lambda each: f"{most // int(each[1])} cards",
        text,
    )


def _read(text: str) -> tuple[list[Ability], list[str]]:
    """The abilities, and the text left unread. Of a choice of effects, some may be read."""
    if not (modes := _MODES.fullmatch(text)):
        plain = _NOT_AT_ONCE.sub("", _with_most_banished(text))
        if found := abilities_in(plain):
            return found, []
        bonus = _BONUS.fullmatch(plain)
        found = abilities_in(f"{bonus[1]}.") if bonus else None
        return (found, [bonus[2]]) if bonus and found else ([], [text])
    head, bullets = modes[1], modes[2].split(" ● ")
    if re.search(r"\. \w", bullets[-1]):  # a sentence that may hold for all
        return [], [text]
    head += "; " * bool(re.search(r"\w$", head))
    read = [abilities_in(head + bullet) for bullet in bullets]
    abilities = [ability for each in read for ability in each or ()]
    unread = [f"● {bullet}" for bullet, each in zip(bullets, read, strict=True) if not each]
    is_trigger = any(
        each.trigger not in (Trigger.ACTIVATED, Trigger.FROM_HAND) for each in abilities
    )
    return ([], [text]) if not abilities or (is_trigger and abilities[1:]) else (abilities, unread)


def _as_spell(ability: Ability) -> Ability:
    """The ability as a Spell's, with conditions adjusted for the Spell still being in hand."""

    def judged(condition: Condition) -> Condition:
        if condition.measure is Measure.IN_HAND and condition.cards == ANY:
            most = None if condition.most is None else condition.most + 1
            return replace(condition, least=condition.least + 1, most=most)
        if condition.measure is Measure.IN_HAND:
            return replace(condition, cards=both(condition.cards, ((Named(SELF, "except"),),)))
        is_others = condition.measure is Measure.OTHERS
        return replace(condition, measure=Measure.CONTROLLED) if is_others else condition

    conditions = tuple(map(judged, ability.conditions))
    return replace(ability, trigger=Trigger.SPELL, conditions=conditions)


def _placed(ability: Ability, text: str, *, is_first: bool, is_used_up: bool) -> Ability | None:
    """The ability as it works on this kind of card; None if it cannot."""
    is_activated = ability.trigger is Trigger.ACTIVATED
    if is_used_up and is_first and is_activated and not ability.in_graveyard:
        is_plain = not ability.once_a_turn and Zone.THIS not in parts_of(ability)
        return _as_spell(ability) if is_plain else None
    if is_used_up:
        is_away = ability.in_graveyard or ability.trigger in (Trigger.BURIED, Trigger.DISCARDED)
        return ability if is_away else None
    # Without "can", it is no effect to activate but one that holds all the time.
    return ability if not is_activated or " can " in text or ability.once_a_turn else None


def _as_lines(modes: list[Ability]) -> list[Effect]:
    """A Spell's modes as effects. A lone mode's conditions and costs become lines of their own."""
    if len(modes) != 1:
        return list(modes)
    (mode,) = modes
    effects: list[Effect] = [*map(fx.Limit, mode.limits)]
    effects += [fx.Requires(mode.conditions)] * bool(mode.conditions)
    effects += [fx.ExtraCost(mode.costs)] * bool(mode.costs)
    return [*effects, Ability(Trigger.SPELL, mode.steps)]


def read(name: str, text: str, types: frozenset[str]) -> Text:
    text, unread = text.replace(f'"{name}"', _OWN), list[str]()
    if pendulum := _PENDULUM.search(text):
        unread += [
            f"Pendulum Effect: {words}" for words in [" ".join(pendulum[1].split())] if words
        ]
        text = text[pendulum.end() :]
    is_used_up = "sorcery" in types
    card = _Card(name, text, is_used_up=is_used_up)
    is_idle = card.is_void or "trap" in types or ("monster" in types and bool(types & _EXTRA_DECK))
    abilities: list[Ability] = []
    for number, effect in enumerate(card.effects):
        words = " ".join(effect.sentences)
        found, missed = ([], [words]) if is_idle else _read(words)
        placed = [
            _placed(each, words, is_first=not number, is_used_up=is_used_up) for each in found
        ]
        if all(each and each.steps for each in placed):
            limits = tuple(dict.fromkeys(effect.limits))
            abilities += [replace(each, limits=limits) for each in placed if each]
            abilities += [_WAITING] * bool(placed and _NOT_AT_ONCE.search(words))
            unread += missed
        else:
            unread.append(words)
    modes = [each for each in abilities if each.trigger is Trigger.SPELL]
    effects = [*card.traits, *_as_lines(modes), *[each for each in abilities if each not in modes]]
    lines = tuple(line.replace(_OWN, f'"{name}"') for line in unread + card.unread)
    is_unplayed = "trap" in types or "unsummonable" in types or bool(_OWN_SUMMON.search(text))
    return Text(
        mapped(tuple(dict.fromkeys(effects)), lambda part: _finished(part, name))
        if abilities
        else (),
        lines,
        lines[:1] * (is_used_up and not modes) + lines[-1:] * (card.is_void and not is_used_up),
        can_be_played=not (is_unplayed or (is_used_up and bool(abilities) and not modes)),
    )


def _finished(part: object, name: str) -> object:
    is_own = isinstance(part, Named) and part.name == SELF
    return replace(part, name=name) if isinstance(part, Named) and is_own else as_searched(part)
