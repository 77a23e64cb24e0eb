"""Reads a sentence of an ability: its "if", "unless" or "instead", then its clauses."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from deckodds.cards.notation.parts import measures_in, own_parts, swapped
from deckodds.cards.oracle.clauses import (
    AT_MOMENT,
    MOMENTS,
    as_yours,
    clauses_of,
    ways_to_pay,
)
from deckodds.cards.oracle.parser import Setting, parse
from deckodds.cards.oracle.phrases import Put, Remark, Those, UnreadError
from deckodds.cards.oracle.steps import Steps
from deckodds.cards.oracle.text import NUMBER_WORDS, unpacked_quotes
from deckodds.cards.oracle.top_cards import Seen
from deckodds.model import effects as fx
from deckodds.model.effects import Draw, Either, If, Look, Move, Pay, Step, Zone
from deckodds.model.filters import ANY, Condition, Conditions, Measure

IF_DONE = re.compile(r"(?:if|when) you do, (.+)")

_NONE_MOVED = Condition(Measure.MOVED, ANY, 0, 0)
_IF_IT_IS = re.compile(r"if (?:it's|it is|that card is) an? ((?:.+? )?card[^,]*), (you may )?(.+)")
_IF_NOT = re.compile(
    r"(?:otherwise|if you don't(?: put (?:it|the card|that card) [a-z ]+| cast it)?), (.+)"
)
_IF_EITHER = re.compile(
    r"if you ([^,]+?) or (?:if )?(?:you )?((?:control|have|gained|returned) [^,]+), (.+)"
)
_OFFER = re.compile(r"you may ([^.]+)\. (?:if|when) you do, (.+)")
_PRICE_AND_GAIN = re.compile(
    r"you may ((?:discard|sacrifice) (?!any number|up to).+?)(?: and|, then)"
    r" ((?:draw|add|search|put|create|return) .+)"
)
_LATER = re.compile(rf"{AT_MOMENT}, (.+)")
_LASTING = re.compile(
    r"until (end of turn|your next turn), (.+)|((?:whenever|if a card) [^,]*) this turn(, .+)"
)
_TO_BATTLEFIELD = re.compile(r"return that card (?:from your graveyard )?to the battlefield")
_TAX = re.compile(r"(?:that player|they) pays? \{[1-9x]\}")


@dataclass(frozen=True, slots=True)
class Place:
    """Where a sentence stands in its ability."""

    state: Steps
    setting: Setting
    last: int = 0
    """Where the steps of the last sentence that had any begin."""
    follows: str = ""
    """The sentence before, if it was understood."""

    @property
    def latest(self) -> tuple[Step, ...]:
        return self.state.steps[self.last :]


def conditional(words: str, setting: Setting) -> tuple[Conditions, str]:
    """The conditions of "if you control a Gate, draw a card", and the words after them."""
    for comma in re.finditer(", ", words):
        with suppress(UnreadError):
            return parse("condition", words[3 : comma.start()], setting), words[comma.end() :]
    raise UnreadError


def replacements(words: str) -> Iterator[tuple[str, str]]:
    """The ways to read a sentence with "instead" as a condition and an effect."""
    if " instead if " in words:
        body, _, condition = words.partition(" instead if ")
        yield condition, body
    elif words.startswith("if ") and "instead" in words:
        for comma in re.finditer(", ", words):
            body = words[comma.end() :].removeprefix("instead ").removesuffix(" instead")
            yield words[3 : comma.start()], body


def plain(words: str, state: Steps, setting: Setting) -> Steps:
    for clause in clauses_of(as_yours(words), setting):
        state = state.then(clause)
    return state


def read_sentence(words: str, place: Place) -> Steps:
    state, setting = place.state, place.setting
    if ". " in words:
        return _offer(words, place)
    if lasting := _LASTING.fullmatch(words):
        with suppress(UnreadError):
            return _lasting(lasting, place)
    if later := _LATER.fullmatch(words):
        start = Steps(that="made" if state.that and not state.seen_first else None)
        return state.putting_off(read_sentence(later[2], Place(start, setting)), MOMENTS[later[1]])
    if "instead" in words:
        for condition, body in replacements(words):
            with suppress(UnreadError):
                return _instead(parse("condition", condition, setting), body, place)
        raise UnreadError
    if state.chosen and state.chosen.amount == 1 and _IF_IT_IS.fullmatch(words):
        state = replace(state.then(Put(Those.IT, Zone.LOOKED_AT)), seen=Seen(1))
    if (it := _IF_IT_IS.fullmatch(words)) and state.looked_at == 1:
        (pick,) = clauses_of(f"{it[2] or ''}choose a {it[1]} from among them", setting)
        return _taking(state.then(pick), it[3], setting)
    if done := IF_DONE.fullmatch(words):
        after = _if_done(done[1], place)
        # "When you do" is a trigger of its own, whose targets are chosen only then.
        is_late = words.startswith("when") and after.conditions == state.conditions
        return replace(after, aimed=state.aimed) if is_late else after
    if other := _IF_NOT.fullmatch(words):
        return _if_not(other[1], place, is_otherwise=words.startswith("otherwise"))
    if words.startswith("if "):
        with suppress(UnreadError):
            return _if_either(words, place)
        return _only_if(*conditional(words, setting), place)
    if " unless " in words:
        return _unless(*words.split(" unless ", 1), place=place)
    if " if " in words and not words.startswith("activate"):
        body, _, condition = words.partition(" if ")
        if state.looked_at == 1 and condition.startswith("it's a"):
            return read_sentence(f"if {condition}, {body}", place)
        if re.search(r", | and ", body):
            raise UnreadError
        return _only_if(parse("condition", condition, setting), body, place)
    if both := _PRICE_AND_GAIN.fullmatch(words):
        return _offer(f"you may {both[1]}. if you do, {both[2]}", place, always=True)
    return plain(words, state, setting)


def _only_if(conditions: Conditions, words: str, place: Place) -> Steps:
    match place.state.steps[-2:] if Measure.MOVED in measures_in(conditions) else ():
        case (Look(), Move(Zone.LOOKED_AT, Zone.GRAVEYARD, None)):  # the cards that were milled
            place = replace(place, state=replace(place.state, seen=None, moved=True))
    state = place.state
    if state.seen and any(each.measure is Measure.CAUSE for each in conditions):
        raise UnreadError
    match place.latest if place.follows and state.moved else ():
        case (Move(Zone.GRAVEYARD | Zone.BATTLEFIELD, amount=1, optional=False),):
            conditions = swapped(conditions, {Measure.CAUSE: Measure.MOVED})
    return state.only_if(
        state.resolved(conditions), read_sentence(words, replace(place, follows=""))
    )


def _if_either(words: str, place: Place) -> Steps:
    """The steps so far, with "if you control a Gate or gained life this turn, ..." as a branch."""
    found, state = _IF_EITHER.fullmatch(words), place.state
    if not found:
        raise UnreadError
    first, second = (parse("condition", f"you {found[at]}", place.setting) for at in (1, 2))
    after = plain(found[3], Steps(), place.setting)
    if not after.steps or after != replace(after, remarks=(), conditions=(), found=None, seen=None):
        raise UnreadError
    # Cards that were taken from those milled are the latest moved only until the rest follow.
    kept = len(state.steps) - bool(state.seen and state.seen.has_rest and len(state.steps) > 2)
    replace(state, moved=state.moved or kept < len(state.steps)).resolved((first, second))
    if kept < len(state.steps) and not all(isinstance(step, fx.Create) for step in after.steps):
        raise UnreadError
    branch = If(first, after.steps, (If(second, after.steps),))
    return replace(state.forgetting(), steps=(*state.steps[:kept], branch, *state.steps[kept:]))


def _lasting(found: re.Match[str], place: Place) -> Steps:
    words = found[2] or found[3] + found[4]
    if not place.setting.granting or re.search("~|target|that (?!card|player|are)|\\bx\\b", words):
        raise UnreadError
    granted = place.setting.granting(unpacked_quotes(words))
    # What an effect grants goes only to the permanents that are there when it resolves.
    if not granted.effects or any(isinstance(e, fx.Gain | fx.Grant) for e in granted.effects):
        raise UnreadError
    is_long = found[1] == "your next turn"
    state = place.state.then(fx.Lasting(granted.effects, "next turn" if is_long else "end of turn"))
    return state if granted.is_whole else state.then(Remark.IN_PART)


def _offer(words: str, place: Place, *, always: bool = False) -> Steps:
    """The steps so far, with "You may pay {1}. If you do, ..." as a choice."""
    offer, state = _OFFER.fullmatch(words), place.state
    if not offer or re.search(r"\{x\}|x energy", offer[1]) or "onto the battlefield" in offer[1]:
        raise UnreadError
    ways, is_whole = ways_to_pay(offer[1], place.setting)
    moves = [[cost for cost in way if isinstance(cost, Move)] for way in ways]
    is_plain_move = len(ways) == 1 and moves[0] == list(ways[0]) and moves[0][0].amount == 1
    if not ways or (is_plain_move and not always and Zone.THIS not in own_parts(ways)):
        raise UnreadError
    state.resolved(ways)
    paid = replace(state, moved=False, cause=state.cause and not any(moves))
    after = read_sentence(offer[2], Place(paid, place.setting))
    added, _ = state.added_by(after)
    if not added:
        raise UnreadError
    state = state.branching(Either((*((Pay(way), *added) for way in ways), ())), after)
    return state if is_whole else state.then(Remark.IN_PART)


def _unless(words: str, way_out: str, *, place: Place) -> Steps:
    state, setting = place.state, place.setting
    if re.search(r", | and ", words) and not _TAX.fullmatch(way_out):
        before, _, words = words.rpartition(", then ")
        if not before:
            raise UnreadError
        state = plain(before, state, setting)
    after = plain(words, state, setting)
    added, _ = state.added_by(after)
    if not added:
        raise UnreadError
    if _TAX.fullmatch(way_out):
        return state.branching(fx.Taxed(added), after)
    with suppress(UnreadError):
        conditions = state.resolved(parse("condition", way_out, setting))
        return state.branching(If(conditions, (), added), after)
    ways, is_whole = ways_to_pay(way_out.removeprefix("you "), setting)
    ways = [way for way in state.resolved(tuple(ways)) if "{x}" not in way_out]
    if ways:
        after = state.branching(Either((*((Pay(way),) for way in ways), added)), after)
    elif not all(map(_is_loss, added)):
        raise UnreadError
    return after if ways and is_whole else after.then(Remark.IN_PART)


def _is_loss(step: Step) -> bool:
    is_own = isinstance(step, Move) and step.origin in (Zone.THIS, Zone.THAT, Zone.HAND)
    return isinstance(step, Move) and is_own and step.to in (Zone.GRAVEYARD, Zone.EXILE)


def _taking(state: Steps, words: str, setting: Setting) -> Steps:
    """The steps with one more move of the card looked at. Raises if the words do more."""
    after = plain(words, state, setting)
    if after.is_open or len(after.steps) != len(state.steps) + 1:
        raise UnreadError
    return after


def _if_not(words: str, place: Place, *, is_otherwise: bool) -> Steps:
    state, setting = place.state, place.setting
    was_offered = place.follows.startswith("you may ")
    was_sorted = bool(re.search(r"if (?:it's|it is|that card is) an? ", place.follows))
    match place.latest if place.follows else ():
        case (*_, Move(Zone.LOOKED_AT, Zone.CAST) as cast) if state.looked_at == 1:
            return _if_not_cast(cast, words, place)
        case (Move(Zone.LOOKED_AT, Zone.CAST) as cast, Move(amount=None) as rest) if (
            state.seen and state.seen.last and words == "put that card into your hand"
        ):
            kept = (
                replace(cast, declined=Zone.HAND),
                Move(cast.origin, Zone.HAND, 1, state.seen.last),
            )
            return replace(state, steps=(*state.steps[:-2], *kept, rest))
        case (*_, Move(Zone.LOOKED_AT) as taken) if was_sorted or (was_offered and taken.optional):
            # "If it's a land, you may ... Otherwise" is not about a land that was declined.
            if taken.optional and is_otherwise and not was_offered:
                raise UnreadError
            after = plain(words, replace(state, that=None), setting)
            added, _ = state.added_by(after)
            takes = all(isinstance(step, Move) and step.origin is Zone.LOOKED_AT for step in added)
            return after if takes and was_sorted else state.only_if((_NONE_MOVED,), after)
        case (If(conditions, then, ()),) if is_otherwise and "you may" not in place.follows:
            return _last_as(state, words, setting, lambda steps: If(conditions, then, steps))
        case (Either((*paid, ())),) if was_offered and not is_otherwise:
            return _last_as(state, words, setting, lambda steps: Either((*paid, steps)))
    raise UnreadError


def _last_as(
    state: Steps, words: str, setting: Setting, branch: Callable[[tuple[Step, ...]], Step]
) -> Steps:
    """The steps, with these words as the other branch of the last one."""
    start = replace(state.forgetting(subject=state.that != "cause"), steps=state.steps[:-1])
    after = plain(words, start, setting)
    return start.branching(branch(start.added_by(after)[0]), after).forgetting()


def _if_not_cast(cast: Move, words: str, place: Place) -> Steps:
    after = plain(words, place.state, place.setting)
    match place.state.added_by(after)[0]:
        case (Move(Zone.LOOKED_AT, to, optional=False) as rest,):
            steps = (*place.state.steps[:-1], replace(cast, declined=to), rest)
            return replace(after, steps=steps)
    raise UnreadError


def _if_done(words: str, place: Place) -> Steps:
    state = place.state
    rest = replace(place, follows="")
    match place.latest if place.follows else ():
        case (Draw() | Look(until=None),) | (Look(), Move(amount=None)) if place.follows.startswith(
            "you may "
        ):
            return read_sentence(words, rest)
        case (Move(Zone.THIS, optional=False) | fx.Deed.RETURN_TRANSFORMED,):
            return read_sentence(words, rest)
        case (Move(Zone.HAND | Zone.BATTLEFIELD | Zone.GRAVEYARD, amount=amount, optional=may),):
            is_all_or_none = (
                may and amount != 1 and not re.search("up to|any number", place.follows)
            )
            if is_all_or_none or (not may and not isinstance(amount, int)):
                raise UnreadError
            moved = Condition(
                Measure.MOVED, ANY, amount if isinstance(amount, int) and not may else 1
            )
            return state.only_if((moved,), read_sentence(words, rest))
    raise UnreadError


def _instead(conditions: Conditions, words: str, place: Place) -> Steps:
    state, old = place.state, place.latest
    conditions = state.resolved(conditions)
    start = Steps(seen=state.seen if "them" in words or "those" in words else None)
    varied = _varied(words, old[-1]) if old else ()
    after = Steps(varied) if varied else plain(words, start, place.setting)
    new = after.steps
    if after.is_open or after.remarks or not new or not place.follows or not conditions:
        raise UnreadError
    if varied:
        old = old[-1:]
    elif start.seen:  # what is taken of the cards looked at
        old = tuple(s for s in state.steps if isinstance(s, Move) and s.origin is Zone.LOOKED_AT)
        if state.steps[-len(old) :] != old or start.seen.has_rest:
            raise UnreadError
    elif old != (fx.Shuffle(),) and not set(old) < set(new):
        old = old[-len(new) :]
        if len(old) != len(new) or not all(map(_same_way, new, old)):
            raise UnreadError
    if set(after.conditions) - set(state.conditions):
        raise UnreadError
    steps = (*state.steps[: -len(old)], If(conditions, new, old))
    return replace(state.forgetting(), steps=steps, aimed=state.aimed + after.aimed)


def _varied(words: str, old: Step) -> tuple[Step, ...]:
    """The same step with another number or another place, if that is all the words say."""
    more = re.fullmatch(
        r"create (\w+) of those tokens|add (\w+) mana of that (?:type|color)", words
    )
    number = NUMBER_WORDS.get(more[1] or more[2], 0) if more else 0
    match old:
        case fx.Add((_,), 1) if number and "mana" in words:
            return (replace(old, times=number, one_colour=True),)
        case fx.Create() | fx.Copy() if number:
            return (replace(old, amount=number),)
        case Move(Zone.GRAVEYARD, Zone.HAND) if _TO_BATTLEFIELD.fullmatch(words):
            return (replace(old, to=Zone.BATTLEFIELD),)
    return ()


def _same_way(new: Step, old: Step) -> bool:
    if isinstance(new, Move) and isinstance(old, Move):
        return new.origin is old.origin
    return type(new) is type(old) or {type(new), type(old)} == {fx.Create, fx.Copy}
