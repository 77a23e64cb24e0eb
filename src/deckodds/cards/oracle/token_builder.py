"""Builds the grammar's tokens, copies and granted abilities."""

from dataclasses import replace
from typing import NamedTuple

from deckodds.cards.land_types import mana_of_types
from deckodds.cards.oracle.card_builder import always, plain, scaled, sole_word, with_values
from deckodds.cards.oracle.kinds import TYPES
from deckodds.cards.oracle.mana_builder import ManaBuilder
from deckodds.cards.oracle.phrases import (
    Clause,
    Clauses,
    Granted,
    OnThat,
    Remark,
    Some,
    UnreadError,
    needed_for,
)
from deckodds.model import effects as fx
from deckodds.model.effects import Ability, Create, Move, Trigger, Zone
from deckodds.model.faces import Face
from deckodds.model.filters import (
    ANY,
    COLOUR_WORDS,
    Amount,
    Condition,
    Each,
    Filter,
    Is,
    Measure,
    of_type,
)
from deckodds.model.mana import ManaCost
from deckodds.model.tokens import TOKENS

_SACRIFICE = Move(Zone.THIS, Zone.GRAVEYARD)
_EXPLORING = (
    fx.Look(),
    Move(Zone.LOOKED_AT, Zone.HAND, 1, of_type("land")),
    Move(Zone.LOOKED_AT, Zone.GRAVEYARD, optional=True),
)
_MORE_TOKENS = {
    "Map": Ability(
        Trigger.ACTIVATED,
        _EXPLORING,
        (ManaCost(("1",)), fx.Tap(), _SACRIFICE),
        (Condition(Measure.CONTROLLED, of_type("creature")),),
    ),
    "Junk": Ability(
        Trigger.ACTIVATED,
        (fx.Look(), Move(Zone.LOOKED_AT, Zone.PLAYABLE, None)),
        (fx.Tap(), _SACRIFICE),
    ),
    "Vibranium": TOKENS["Powerstone"].effects[0],
    "Mutagen": None,
}
_BY_TYPES = {token.types - {"artifact", "creature"}: token for token in TOKENS.values()} | {
    frozenset({"token", name.lower()}): Face(
        name, None, frozenset({"token", "artifact", name.lower()}), effects=(does,) if does else ()
    )
    for name, does in _MORE_TOKENS.items()
}


class _Token(NamedTuple):
    face: Face
    is_whole: bool
    size: Each | None = None
    """Of an X/X, which dies at once if that is 0."""


class Original(NamedTuple):
    """What is copied."""

    origin: Zone
    some: Some = Some()


def _face(kind: Filter, name: str | None, granted: Granted | None) -> _Token:
    """The token that the words describe. In "red and white Spirit" each colour is a group."""
    groups = [[test.word for test in group if isinstance(test, Is)] for group in kind]
    plain_groups = {tuple(w for w in group if w not in COLOUR_WORDS) for group in groups}
    if len(plain_groups) > 1 or "token" not in groups[0]:
        raise UnreadError
    words = [word for word in plain_groups.pop() if word != "colorless"]
    colours = {COLOUR_WORDS[word] for group in groups for word in group if word in COLOUR_WORDS}
    subtypes = [word for word in words if word not in TYPES and word not in ("legendary", "snow")]
    granted = granted or Granted()
    name = name or " ".join(subtypes).title() or "Token"
    effects = (*mana_of_types(frozenset(words)), *granted.effects)
    face = Face(name, None, frozenset(words), frozenset(colours), effects=effects)
    return _Token(face, granted.is_whole)


def words_of(kind: Filter) -> tuple[str, ...]:
    """The types and colours that describe one permanent."""
    tests = [test for group in kind for test in group]
    if not all(isinstance(test, Is) and not test.negated for test in tests):
        raise UnreadError
    words = (test.word for test in tests if isinstance(test, Is) and test.word != "colorless")
    return tuple(sorted(dict.fromkeys(words), key=lambda word: word not in COLOUR_WORDS))


def types_of(kind: Filter) -> tuple[str, ...]:
    """The same, where the model has no room for a colour."""
    if not COLOUR_WORDS.keys().isdisjoint(words := words_of(kind)):
        raise UnreadError
    return words


def _for_target(some: Some, gain: fx.Gain, granted: Granted) -> Clauses:
    if not some.is_target or some.other or some.are_cards or some.amount is None:
        raise UnreadError
    lasting = fx.Lasting((gain,), hosts=some.cards, number=some.amount)
    remarks = Remark.NEW_SUBJECT, *(Remark.QUOTE_IN_PART,) * (not granted.is_whole)
    return *needed_for(some, Zone.BATTLEFIELD), lasting, *remarks


@with_values
class TokensBuilder(ManaBuilder):
    copy_of_this = always(Original(Zone.THIS))
    copy_of_it = always(Original(Zone.THAT))
    copy_of_host = always(Original(Zone.THAT, Some(is_yours=True)))

    populate = always(fx.Copy(cards=of_type("creature", "token")))

    def abilities(self, *each: Granted) -> Granted:
        effects = tuple(effect for granted in each for effect in granted.effects)
        return Granted(effects, all(granted.is_whole for granted in each))

    def plain_token(self, kind: Filter, name: str | None, granted: Granted | None) -> _Token:
        face, is_whole, _ = _face(kind, name, granted)
        if face.types in _BY_TYPES and not granted and not name:
            return _Token(_BY_TYPES[face.types], True)
        return _Token(face, is_whole)

    def creature_token(
        self,
        before: Filter | None,
        size: tuple[Amount, Amount],
        kind: Filter,
        name: str | None,
        granted: Granted | None,
    ) -> _Token:
        first = before[0] if before else ()
        face, is_whole, _ = _face(tuple(first + group for group in kind), name, granted)
        power, toughness = size
        if isinstance(power, Each) or isinstance(toughness, Each):
            return _Token(face, is_whole, toughness if isinstance(toughness, Each) else None)
        if toughness:
            return _Token(replace(face, power=power, toughness=toughness), is_whole)
        # A 0/0 artifact that counts the artifacts counts itself. Any other may die at once.
        if not granted or granted.is_whole or not {"artifact", "construct"} <= face.types:
            raise UnreadError
        return _Token(replace(face, power=1, toughness=1), False)

    def tokens(
        self, amount: Amount, tapped: bool | None, token: _Token, attacking: bool | None
    ) -> Clauses:
        if not token.face.types & (TYPES - {"token"}):
            raise UnreadError
        step: Clause = Create(token.face, amount, bool(tapped or attacking))
        if token.size and isinstance(step, Create):
            step = fx.If(self.x_is(token.size, (1, None)), (step,))
        return (step,) if token.is_whole else (step, Remark.QUOTE_IN_PART)

    def tokens_equal(self, tapped: bool | None, token: _Token, amount: Amount) -> Clauses:
        return self.tokens(amount, tapped, token, None)

    def amass(self, kind: Filter, number: Amount) -> fx.If:
        """The step that creates an Army unless you have one."""
        size = plain(number)
        types = frozenset({"token", "creature", "army", sole_word(kind)})
        army = Face("Army", None, types, frozenset("B"), size, size)
        return fx.If((Condition(Measure.CONTROLLED, of_type("army"), 0, 0),), (Create(army),))

    def tokens_per(self, clauses: Clauses, count: Each) -> Clauses:
        if not isinstance(clauses[0], Create):
            raise UnreadError
        return tuple(
            replace(each, amount=scaled(count, plain(each.amount)))
            if isinstance(each, Create)
            else each
            for each in clauses
        )

    def per_tokens(self, count: Each, clauses: Clauses) -> Clauses:
        return self.tokens_per(clauses, count)

    def investigate(self, times: Amount | None) -> Create:
        return Create(TOKENS["Clue"], 1 if times is None else times)

    def copy_of_yours(self, some: Some) -> Original:
        return Original(Zone.BATTLEFIELD, some)

    def copy_of_buried(self, some: Some) -> Original:
        if some.sharing or some.names == "chosen":
            raise UnreadError
        return Original(Zone.GRAVEYARD, some)

    def copy_valued(self, some: Some, value: Amount) -> Original:
        return Original(Zone.BATTLEFIELD, self.valued(some, value))

    def form(self, size: tuple[Amount, Amount], kind: Filter | None, adds: bool | None) -> fx.Form:
        if not plain(size[1]):
            raise UnreadError  # it would die at once
        return fx.Form(words_of(kind or ANY), (plain(size[0]), plain(size[1])), bool(adds))

    def copy(
        self, amount: Amount, tapped: bool | None, token: _Token, of: Original, form: fx.Form | None
    ) -> Clauses:
        origin, some = of
        if token.face.types != {"token"} or some.amount != 1 or some.value:
            raise UnreadError
        copy = fx.Copy(origin, some.cards, some.other, bool(tapped), amount, form)
        return *needed_for(some, origin), OnThat(copy) if of == Original(Zone.THAT) else copy

    def copy_each(self, cards: Filter, newly: bool | None) -> fx.Copy:
        return fx.Copy(cards=cards, each="newcomer" if newly else "permanent")

    def become(self, of: Original, for_the_turn: bool | None) -> Clauses:
        origin, some = of
        step = fx.Become(some.cards, origin, until_end_of_turn=bool(for_the_turn), value=some.value)
        if of == Original(Zone.THAT):
            return (OnThat(step),)
        is_exact = some.exact_value or not some.value
        if origin in (Zone.THIS, Zone.THAT) or some.amount != 1 or not is_exact:
            raise UnreadError
        return *needed_for(some, origin), step

    def animate(
        self, size: tuple[Amount, Amount], kind: Filter, granted: Granted | None
    ) -> Clauses:
        granted = granted or Granted()
        step = fx.Animate(self.form(size, kind, True), granted.effects)
        return (step,) if granted.is_whole else (step, Remark.QUOTE_IN_PART)

    def animate_target(
        self,
        some: Some,
        size: tuple[Amount, Amount],
        kind: Filter,
        granted: Granted | None,
        *_: Filter,
    ) -> Clauses:
        """An X/X has no size in the model, as with tokens, and needs an X of at least 1."""
        granted = granted or Granted()
        gain = fx.Gain(None, types_of(kind), granted.effects)
        if isinstance(size[1], Each):
            return *self.x_is(size[1], (1, None)), *_for_target(some, gain, granted)
        return _for_target(some, replace(gain, size=self.form(size, None, None).size), granted)

    def target_gains(self, some: Some, *parts: object) -> Clauses:
        granted = self.it_gains(*parts)
        effects = tuple(each for each in granted.effects if each is not fx.Keyword.LIFELINK)
        if not any(each is fx.Keyword.HASTE or isinstance(each, Ability) for each in effects):
            raise UnreadError
        return _for_target(some, fx.Gain(None, effects=effects), granted)

    def it_gains(self, *parts: object) -> Granted:
        return next(part for part in parts if isinstance(part, Granted))

    def emblem(self, granted: Granted) -> Clauses:
        if not granted.effects:
            raise UnreadError
        lasting = fx.Lasting(granted.effects, None)
        return (lasting,) if granted.is_whole else (lasting, Remark.QUOTE_IN_PART)
