"""Reads the sentences of one ability in order, and passes over those that it can do without."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import eq

from deckodds.cards.notation.parts import OF_MOVED, asks_for_name, measures_in, own_parts, swapped
from deckodds.cards.oracle import hazards
from deckodds.cards.oracle.clauses import as_yours, targets_needed, without_options
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import PAID_X, Remark, UnreadError
from deckodds.cards.oracle.sentences import IF_DONE, Place, plain, read_sentence, replacements
from deckodds.cards.oracle.steps import Steps
from deckodds.cards.oracle.text import Sentence, packed
from deckodds.cards.oracle.worth import any_help
from deckodds.model.effects import (
    Add,
    Animate,
    Cost,
    Deed,
    Either,
    If,
    LifeChange,
    Look,
    Move,
    NameCard,
    Shuffle,
    Step,
    Surveil,
    Zone,
)
from deckodds.model.filters import ANY, Condition, Conditions, Each, Measure

_WHERE_X = re.compile(r", where x is (.+?)(?=, (?:then|put|reveal|and)\b|$)")
_SAYS_NOTHING = re.compile(
    r"if you search(?:ed)? your library this way, shuffle"
    r"|the flashback cost is equal to (?:its|that card's) mana cost"
    r"|until end of turn, you don't lose this mana as steps and phases end"
    r"|you have no maximum hand size for the rest of the game|they can't be regenerated"
)
_EXILED_AFTER = re.compile(
    r"if (?:that|a) spell (?:cast this way )?would be put into \w+ graveyard, exile it instead"
)
_WHOLE_SEARCH = re.compile(r"search your library for [^.]*, put it into your hand, then shuffle")
_NTH_TIME = re.compile(r"if (?:this is|it's) the (?:second|third) time")
_IF_LARGE = re.compile(r"if x is ([1-9][0-9]?) or more")
_MAY_GOVERN = re.compile(r"(?:if|when|whenever|at the beginning|for each)\b(?! ~ was kicked)")
_REFLEXIVE = re.compile(r"when you [^,]* this way,")
"""A trigger of its own, without whose targets the rest still happens."""
_MANA_RIDER = re.compile(r"(?:if|when) (?:that|this) mana is spent|(?:if|when) you spend this mana")
_FIXED = (
    Measure.X,
    Measure.CAUSE_POWER,
    Measure.CAUSE_VALUE,
    Measure.COUNTERS,
    Measure.OPPONENTS,
    Measure.COLOURS_SPENT,
    Measure.MANA_SPENT,
    Measure.EVENT_SIZE,
)
"""Measures that an ability's own steps leave as they are, as far as its X goes."""
_TAKES_MORE = re.compile(r"put (?:each|both|two|three) of (?:them|those cards) into your hand")
_FINDS_MORE = re.compile(
    r"if [^,]*, search your library for (?:up to )?(?:three|four) [\w ]+ instead of (?:one|two)"
)
_PUT_BACK = Move(Zone.LOOKED_AT, Zone.GRAVEYARD, None)


@dataclass(frozen=True, slots=True)
class Script:
    """An ability without its cost or trigger."""

    steps: tuple[Step, ...]
    conditions: Conditions
    once_a_turn: bool
    unread: tuple[str, ...]
    aimed: tuple[Move, ...] = ()
    """The moves of targets in the graveyard."""
    is_known: bool = True
    """Whether all that is not played is known to be harmless."""

    @property
    def is_harmless(self) -> bool:
        """Whether, as a mode, it can always be chosen and costs nothing."""
        return not self.conditions and (any_help(self.steps) or not self.steps)


def script_of(
    paragraphs: Sequence[Sequence[Sentence]], setting: Setting, start: Steps | None = None
) -> Script:
    """Raises `UnreadError` if what is not understood voids the rest.

    `start` says what the cost or the trigger has left to refer to.
    """
    reader = _Reader(Place(start or Steps(), setting))
    for sentences in paragraphs:
        reader.governed = False
        left = list(sentences)
        while left:
            del left[: reader.read(left)]
    state = reader.place.state
    if state.is_open or state.leaves_revealed or state.chosen or _may_never_end(state.steps):
        raise UnreadError
    naming = [step for step in state.steps if isinstance(step, NameCard)]
    if not any(map(asks_for_name, own_parts(state.steps))):
        state = replace(state, steps=tuple(step for step in state.steps if step not in naming))
    elif not naming:
        raise UnreadError
    if _counts_twice(state.steps, reader.place.setting):
        raise UnreadError
    steps = chosen_first(state.steps, state.aimed)
    conditions = tuple(dict.fromkeys(state.conditions))
    once = Remark.ONCE_A_TURN in state.remarks
    return Script(steps, conditions, once, tuple(reader.unread), state.aimed, reader.is_known)


def _may_never_end(steps: tuple[Step, ...]) -> bool:
    """Whether a repeat depends on neither a choice nor cards that were there to be moved."""
    return any(
        Deed.REPEAT in own_parts(step)
        and not isinstance(step, Either)
        and not (isinstance(step, If) and step.conditions[0].measure is Measure.MOVED)
        for step in steps
    )


def _counts_twice(steps: tuple[Step, ...], setting: Setting) -> bool:
    """Whether X could change between steps: the rules settle it once, the model each time."""
    x = setting.x
    if not isinstance(x, Each) or x.measure in _FIXED:
        return False
    counting = [step for step in steps if x in own_parts(step)]
    return any(isinstance(step, Move) or _adds_to(step, x) for step in counting[:-1])


def _adds_to(step: Step, x: Each) -> bool:
    is_hand = x.measure is Measure.IN_HAND
    return not isinstance(step, LifeChange) and (is_hand or hasattr(step, "token"))


class _Reader:
    def __init__(self, place: Place) -> None:
        self.place = place
        self.unread: list[str] = []
        self.is_known = True
        self.governed = False
        """Whether an unread "if" came earlier, which the next sentences may belong to."""

    def read(self, sentences: list[Sentence]) -> int:
        """Reads the first and those that belong to it. Gives how many that was."""
        first, rest = sentences[0], ". ".join(each.words for each in sentences)
        if _NTH_TIME.match(rest) and not hazards.effect_harm(rest) and "instead" not in rest:
            self.unread += [each.shown for each in sentences]
            return len(sentences)
        if len(sentences) > 1 and "you may " in first.words and IF_DONE.match(sentences[1].words):
            with suppress(UnreadError):
                self._take(sentences[:2])
                return 2
        try:
            self._take([first])
        except UnreadError:
            self._skip(first.words)
            self.is_known = False
            self.unread.append(first.shown)
        return 1

    def _take(self, sentences: list[Sentence]) -> None:
        words, is_whole = without_options(". ".join(each.words for each in sentences))
        before = self.place.state
        if _EXILED_AFTER.fullmatch(words) and (exiling := _exiling_afterwards(before)):
            self.place = replace(self.place, state=exiling)
            return
        if self._says_nothing(words):
            return
        words, place = _without_x(packed(as_yours(words)), self.place)
        state = read_sentence(words, place)
        if state.steps != before.steps:
            if self.governed:
                raise UnreadError
            same = takewhile(bool, map(eq, before.steps, state.steps))
            place = replace(place, last=max(0, min(len(list(same)), len(state.steps) - 1)))
        remarks = set(state.remarks[len(before.remarks) :])
        is_rider = remarks & {Remark.RIDER, Remark.NEW_SUBJECT} and state.steps == before.steps
        if not is_whole or is_rider or Remark.IN_PART in remarks:
            self.unread += [each.shown for each in sentences]
        elif Remark.QUOTE_IN_PART in remarks:
            self.unread += re.findall('"[^"]*"', " ".join(each.shown for each in sentences))
        self.place = replace(place, state=state, follows=words)

    def _says_nothing(self, words: str) -> bool:
        if _EXILED_AFTER.fullmatch(words):
            return Zone.FLASHBACK in own_parts(self.place.state.steps)
        if words == "it's still a land":
            return any(isinstance(step, Animate) for step in self.place.state.steps)
        return bool(_SAYS_NOTHING.fullmatch(words))

    def _skip(self, words: str) -> None:
        """Pass over an unread sentence, or raise if the rest cannot stand without it."""
        place, state = self.place, self.place.state
        setting = replace(place.setting, x=None) if "where x is" in words else place.setting
        self.place = replace(place, setting=setting, follows="")
        if hazards.is_option_not_taken(words) or _MANA_RIDER.match(words):
            return
        if _WHOLE_SEARCH.fullmatch(words) and not state.is_open and not self.governed:
            # Any search for a kind of card may fail to find one.
            state = state.forgetting().then(Shuffle())
            self.place = replace(self.place, state=state, last=len(state.steps) - 1, follows=words)
            return
        if (large := _IF_LARGE.match(words)) and setting.x == PAID_X and self._voids(words, place):
            small = (Condition(Measure.X, ANY, 0, int(large[1]) - 1),)
            self.place = replace(self.place, state=Steps().only_if(small, state).forgetting())
            self.governed = True
            return
        if not (IF_DONE.match(words) and self._declined(place)):
            if self._voids(words, place):
                raise UnreadError
            for condition in () if _REFLEXIVE.match(words) else targets_needed(words, setting):
                state = state.then(condition)
        keeps_subject = state.that is not None and hazards.ONLY_ADDS.fullmatch(words)
        self.place = replace(self.place, state=state.forgetting(subject=not keeps_subject))
        self.governed |= bool(_MAY_GOVERN.match(words))

    def _voids(self, words: str, place: Place) -> bool:
        state = place.state
        if hazards.effect_harm(words) or hazards.costs_life(words) or state.is_open:
            return True
        if (
            state.has_made
            and Remark.NEW_SUBJECT not in state.remarks
            and hazards.may_alter_it(words)
        ):
            return True
        moves = re.search(r"\bput(?! \w+ \S+ counter)|\bmill|(?<!in your )graveyard", words)
        binds = hazards.binds_ability(words) or (state.seen is not None and moves)
        return bool(binds) and not is_upgrade(words, place)

    def _declined(self, place: Place) -> bool:
        """Whether the sentence before was an unread "you may", which is never taken up."""
        return not place.follows and bool(self.unread) and "you may " in self.unread[-1].lower()


def _exiling_afterwards(state: Steps) -> Steps | None:
    """The state in which the spell that its last step casts is exiled; None if that casts none."""
    match state.steps[-1:]:
        case (Move(to=Zone.CAST) as cast,):
            return swapped(state, {cast: replace(cast, then_exiled=True)})
    return None


def _without_x(words: str, place: Place) -> tuple[str, Place]:
    where = _WHERE_X.search(words)
    if not where:
        return words, place
    x = parse("amount", where[1], replace(place.setting, x=None))
    words = words[: where.start()] + words[where.end() :]
    return words, replace(place, setting=replace(place.setting, x=x))


def is_upgrade(words: str, place: Place) -> bool:
    """Whether an unread "instead" only makes the effect better, so that it can be left out."""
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


def _buries(part: object) -> bool:
    is_move = isinstance(part, Move) and part.to is Zone.GRAVEYARD
    return is_move or isinstance(part, Surveil)


def chosen_first(steps: tuple[Step, ...], aimed: tuple[Move, ...]) -> tuple[Step, ...]:
    """The steps, with a graveyard target set aside before the ability buries other cards."""
    parts = list(own_parts(steps))
    late = [
        move for move in aimed if move in parts and any(map(_buries, parts[: parts.index(move)]))
    ]
    if not late:
        return steps
    move = late[0]
    if len(late) > 1 or move.to is Zone.FLASHBACK or any(isinstance(p, Look) for p in parts):
        raise UnreadError
    if measures_in(move) & OF_MOVED:
        raise UnreadError
    held = swapped(steps, {move: Move(Zone.LOOKED_AT, move.to, None)})
    return replace(move, to=Zone.LOOKED_AT), *held, *(() if move in steps else (_PUT_BACK,))


def check_costs(costs: Iterable[Cost], steps: tuple[Step, ...], aimed: tuple[Move, ...]) -> None:
    """Raises `UnreadError` if a card that pays for the ability could become its target."""
    if aimed and any(map(_buries, costs)):
        first = next(part for part in own_parts(steps) if isinstance(part, Move))
        if first.origin is not Zone.GRAVEYARD or first.amount is None or len(aimed) > 1:
            raise UnreadError
