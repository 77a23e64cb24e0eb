"""Reads the sentences of one ability in order, with their conditions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from deckodds.cards.oracle import hazards
from deckodds.cards.oracle.clauses import as_yours, clauses_of, without_options
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.steps import Steps
from deckodds.cards.oracle.targets import targets_needed
from deckodds.cards.oracle.text import Sentence
from deckodds.model.effects import Add, Draw, If, Look, Move, Step, Zone
from deckodds.model.filters import ANY, Condition, Conditions, Each, Measure

_NONE_MOVED = Condition(Measure.MOVED, ANY, 0, 0)
_WHERE_X = re.compile(r", where x is (.+?)(?=, (?:then|put|reveal|and)\b|$)")
_IF_IT_IS = re.compile(r"if (?:it's|it is|that card is) an? (.+? card[^,]*), (you may )?(.+)")
_IF_DONE = re.compile(r"(?:if|when) you do, (.+)")
_IF_NOT = re.compile(r"(?:otherwise|if you don't(?: put (?:the|that) card [a-z ]+)?), (.+)")
_KICKED = re.compile(r"if ~ was kicked, (.+)")
_SAYS_NOTHING = re.compile(
    r'(?:it has|they have) "sacrifice ~: add \{c\}\."'
    r"|if you search(?:ed)? your library this way, shuffle"
)
_TAKES_MORE = re.compile(r"put (?:each|both|two|three) of (?:them|those cards) into your hand")
_FINDS_MORE = re.compile(
    r"if [^,]*, search your library for (?:up to )?(?:three|four) [\w ]+ instead of (?:one|two)"
)
_MAY_GOVERN = re.compile(r"(?:if|when|whenever|at the beginning|for each)\b(?! ~ was kicked)")
_MANA_RIDER = re.compile(
    r"(?:if|when) (?:that|this) mana is spent|(?:if|when) you spend this mana"
    r"|until end of turn, you don't lose this mana"
)


@dataclass(frozen=True, slots=True)
class Script:
    """An ability without its cost or trigger."""

    steps: tuple[Step, ...]
    conditions: Conditions
    once_a_turn: bool
    unread: tuple[str, ...]


def script_of(
    paragraphs: Sequence[Sequence[Sentence]],
    setting: Setting,
    *,
    moved: bool = False,
    kicked: bool = False,
) -> Script:
    """Raises `UnreadError` if what is not understood voids the rest.

    `moved` is whether a cost has moved cards, for "that many" to count.
    """
    reader = _Reader(setting, Steps(moved=moved), kicked)
    for sentences in paragraphs:
        reader.governed = False
        for sentence in sentences:
            reader.read(sentence)
    state = reader.state
    if state.is_open or state.leaves_revealed:
        raise UnreadError
    conditions = tuple(dict.fromkeys(state.conditions))
    return Script(state.steps, conditions, state.once_a_turn, tuple(reader.unread))


def conditional(words: str, setting: Setting) -> tuple[Conditions, str]:
    """ "If you control a Gate, draw a card" as its conditions and the rest."""
    for comma in re.finditer(", ", words):
        try:
            return parse("condition", words[3 : comma.start()], setting), words[comma.end() :]
        except UnreadError:
            continue
    raise UnreadError


class _Reader:
    def __init__(self, setting: Setting, state: Steps, kicked: bool) -> None:
        self.setting, self.state, self.kicked = setting, state, kicked
        self.unread: list[str] = []
        self.last = 0
        """Where the steps of the last sentence that had any begin."""
        self.follows = ""
        """The sentence before, if it was understood."""
        self.governed = False
        """Whether an unread "if" came earlier, which the next sentences may belong to."""

    def read(self, sentence: Sentence) -> None:
        words = without_options(sentence.words)
        before = self.state
        try:
            self.state = self._sentence(self._without_x(as_yours(words)))
        except UnreadError:
            self._skip(sentence.words)
            self.unread.append(sentence.shown)
            self.follows = ""
            return
        if self.state.steps != before.steps:
            if self.governed:
                raise UnreadError
            self.last = min(len(before.steps), len(self.state.steps) - 1)
        is_rider = self.state.steps == before.steps and hazards.RIDER.search(words)
        is_life = hazards.LIFE.fullmatch(words.removeprefix("if you do, "))
        if words != sentence.words or (is_rider and not is_life):
            self.unread.append(sentence.shown)
        self.follows = words

    def _without_x(self, words: str) -> str:
        if self.follows.startswith("sacrifice "):
            words = words.replace("that creature's power", "the sacrificed creature's power")
            words = words.replace("that creature's mana", "the sacrificed creature's mana")
        where = _WHERE_X.search(words)
        if not where:
            return words
        self.setting = replace(self.setting, x=None)  # stays so if the new X is not understood
        self.setting = replace(self.setting, x=parse("amount", where[1], self.setting))
        words = words[: where.start()] + words[where.end() :]
        if isinstance(self.setting.x, Each) and "search" in words:
            words = words.replace("with mana value x or less", "valued at most x")
        return words

    def _skip(self, words: str) -> None:
        """Pass over an unread sentence, or raise if the rest cannot stand without it."""
        if hazards.is_option_not_taken(words) or _MANA_RIDER.match(words):
            return
        declined = words.startswith(("if you do,", "when you do,")) and self._declined()
        if not declined:
            binds = hazards.binds_ability(words) and not self._is_upgrade(words)
            if binds or hazards.effect_harm(words) or self.state.is_open:
                raise UnreadError
            if self._moves_those_seen(words) and not self._is_upgrade(words):
                raise UnreadError
            for condition in targets_needed(words, self.setting):
                self.state = self.state.then(condition)
        self.state = self.state.forgetting()
        self.governed |= bool(_MAY_GOVERN.match(words))

    def _moves_those_seen(self, words: str) -> bool:
        moves = re.search(r"\bput(?! \w+ \S+ counter)|\bmill|(?<!in your )graveyard", words)
        return self.state.looked_at is not None and bool(moves)

    def _declined(self) -> bool:
        """Whether the sentence before was an unread "you may", which is never taken up."""
        return not self.follows and bool(self.unread) and "you may " in self.unread[-1].lower()

    def _is_upgrade(self, words: str) -> bool:
        """Whether the plain effect is the lesser, so that it can stand for both."""
        if self.state.searched and _FINDS_MORE.fullmatch(words):
            return True
        for _, body in _replacements(words):
            old = self.state.steps[self.last :]
            if self.state.looked_at is not None and _TAKES_MORE.match(body):
                return True
            try:
                new = self._plain(body, Steps()).steps
            except UnreadError:
                if not hazards.binds_ability(body) and not re.search(r"\b(add|draw)", body):
                    return True
                continue
            return not new or (len(new) <= len(old) and all(map(_is_no_less, new[::-1], old[::-1])))
        return False

    def _sentence(self, words: str) -> Steps:
        state = self.state
        if _SAYS_NOTHING.fullmatch(words):
            return state
        if (kicked := _KICKED.fullmatch(words)) and self.kicked:
            words = kicked[1]
            return (
                self._instead((), _bare(words)) if "instead" in words else self._plain(words, state)
            )
        if "instead" in words:
            for condition, body in _replacements(words):
                try:
                    return self._instead(parse("condition", condition, self.setting), body)
                except UnreadError:
                    continue
            raise UnreadError
        if (it := _IF_IT_IS.fullmatch(words)) and state.looked_at == 1:
            (pick,) = clauses_of(f"{it[2] or ''}choose a {it[1]} from among them", self.setting)
            return self._taking(state.then(pick), it[3])
        if done := _IF_DONE.fullmatch(words):
            return self._if_done(done[1])
        if (other := _IF_NOT.fullmatch(words)) and _IF_IT_IS.fullmatch(self.follows):
            return self._otherwise(other[1], unconditional=words.startswith("if"))
        if words.startswith("if you don't") and other and self.follows.startswith("you may "):
            return self._if_none_taken(other[1])
        if words.startswith("if "):
            conditions, body = conditional(words, self.setting)
            return state.only_if(conditions, self._plain(body, state))
        if " if " in words and not words.startswith("activate"):
            body, _, condition = words.partition(" if ")
            if re.search(r", | and ", body):
                raise UnreadError
            conditions = parse("condition", condition, self.setting)
            return state.only_if(conditions, self._plain(body, state))
        return self._plain(words, state)

    def _plain(self, words: str, state: Steps) -> Steps:
        for clause in clauses_of(as_yours(words), self.setting):
            state = state.then(clause)
        return state

    def _taking(self, state: Steps, words: str) -> Steps:
        """Only the move of the card depends on its kind, so nothing else may come with it."""
        after = self._plain(words, state)
        if after.picked or len(after.steps) != len(state.steps) + 1:
            raise UnreadError
        return after

    def _otherwise(self, words: str, *, unconditional: bool) -> Steps:
        state, taken = self.state, self.state.steps[-1]
        if not isinstance(taken, Move) or (taken.optional and not unconditional):
            raise UnreadError
        after = self._plain(words, state)
        added = after.steps[len(state.steps) :]
        if all(isinstance(step, Move) and step.origin is Zone.LOOKED_AT for step in added):
            return after
        return state.only_if((_NONE_MOVED,), after)

    def _if_none_taken(self, words: str) -> Steps:
        match self.state.steps[self.last :]:
            case (Move(Zone.LOOKED_AT, optional=True),):
                return self.state.only_if((_NONE_MOVED,), self._plain(words, self.state))
        raise UnreadError

    def _if_done(self, words: str) -> Steps:
        state = self.state
        done = state.steps[self.last :] if self.follows else ()
        match done:
            case (Draw() | Look(until=None),) if self.follows.startswith("you may "):
                return self._plain(words, state)
            case (Move(Zone.THIS, optional=False),):
                return self._plain(words, state)
            case (Move(Zone.HAND | Zone.BATTLEFIELD, amount=int(all_), optional=may),) if (
                all_ == 1 or not may
            ):
                moved = Condition(Measure.MOVED, ANY, all_)
                return state.only_if((moved,), self._plain(words, state))
        raise UnreadError

    def _instead(self, conditions: Conditions, words: str) -> Steps:
        state = self.state
        old = state.steps[self.last :]
        after = self._plain(words, Steps())
        new = after.steps
        if after.is_open or after.conditions or not new or not self.follows:
            raise UnreadError
        if [type(step) for step in new] != [type(step) for step in old[-len(new) :]]:
            raise UnreadError
        if any(
            isinstance(a, Move) and not _same_way(a, b)
            for a, b in zip(new[::-1], old[::-1], strict=False)
        ):
            raise UnreadError
        branch = (If(conditions, new, old[-len(new) :]),) if conditions else new
        return replace(state.forgetting(), steps=state.steps[: -len(new)] + branch)


def _bare(words: str) -> str:
    return words.removeprefix("instead ").removesuffix(" instead")


def _replacements(words: str) -> Iterator[tuple[str, str]]:
    """The ways to read a sentence with "instead" as a condition and an effect."""
    if " instead if " in words:
        body, _, condition = words.partition(" instead if ")
        yield condition, body
    elif words.startswith("if ") and "instead" in words:
        for comma in re.finditer(", ", words):
            yield words[3 : comma.start()], _bare(words[comma.end() :])


def _same_way(new: Step, old: Step) -> bool:
    return isinstance(new, Move) and isinstance(old, Move) and new.origin is old.origin


def _is_no_less(new: Step, old: Step) -> bool:
    match new, old:
        case Add(), Add():
            colours = set("".join(map(str, new.mana)))
            return colours >= set("".join(map(str, old.mana))) or colours == set("WUBRG")
        case Move(), Move():
            return new.origin is old.origin is Zone.LIBRARY
    amounts = getattr(new, "amount", 0), getattr(old, "amount", 0)
    lesser = isinstance(amounts[0], int) and isinstance(amounts[1], int) and amounts[0] < amounts[1]
    return type(new) is type(old) and not lesser
