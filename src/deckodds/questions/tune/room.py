"""The room that a deck has for the varied cards: its slots, its spare cards and its size."""

from collections.abc import Sequence

from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.optimize.counts.space import Range, Space
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune.range_syntax import TypedRange

SIZE_NAMES = (("size",), ("deck", "size"))


def size_range(typed: TypedRange, situation: Situation, notes: Notes) -> Range:
    """The deck's size as a range. It has no members, since a larger deck adds unnamed cards."""
    if situation.finder.is_played:
        raise InputError(
            Message(
                "Decks of different sizes cannot play the same shuffles, so only a counted goal "
                "can vary the size. Ask to have cards and count exactly, or ask "
                "{deckodds simulate} once for each size."
            ),
            "vary",
        )
    now, timeline, game = situation.deck.size, situation.timeline, situation.game
    gone = now - situation.deal.size
    needed = timeline.seen(situation.schedule, timeline.deadlines) + situation.prizes + gone
    if typed.least < max(1, needed):
        raise InputError(
            f"The question takes {counted(max(1, needed), 'card')} from the deck, so its size "
            f"cannot be {typed.least}. Raise its range.",
            "vary",
        )
    sizes = range(typed.least, typed.most + 1)
    usual = game.usual_sizes(len(situation.deck.commanders))
    if odd := [size for size in sizes if size not in usual]:
        allowed = listed(list(map(str, usual)), "or")
        notes.warn(
            f"{game.title} usually has {f'{usual[0]} to {usual[-1]}' if usual[2:] else allowed} "
            f"cards. Check that your rules allow {listed(list(map(str, odd)), most=3)}."
        )
    return Range(typed.cards, frozenset(), now, typed.least, typed.most, {})


def space_of(
    ranges: Sequence[Range],
    slots: int | None,
    spare: int,
    spares_are: str,
    situation: Situation,
    notes: Notes,
    *,
    is_steps: bool = False,
    size: Range | None = None,
) -> Space:
    """The decks that fit the ranges. `spare` cards may give way; `spares_are` says which."""
    now = tuple(each.now for each in ranges)
    varied = frozenset[int]().union(*[each.members for each in ranges])
    # Cards in two ranges are in the counts' sum twice, but take one slot.
    twice = sum(now) - sum(situation.deck.cards[card].copies for card in varied)
    least, most = sum(each.least for each in ranges), sum(each.most for each in ranges)
    if is_steps:
        most = sum(now) + 1
    if slots is not None:
        if least > slots + twice:
            raise InputError(
                Message(
                    "The ranges take at least {}, but {slots} is {}. Lower a range, or give more "
                    "slots.",
                    counted(least - twice, "card"),
                    slots,
                ),
                "slots",
            )
        most = min(most, slots + twice)
        notes.assume(f"At most {slots} of the varied cards together.")
    if size:
        return _with_size(Space(ranges, most, now, is_steps), size, spare, spares_are, notes)
    room = (
        f"The deck keeps its size, and has {counted(spare, 'card')} that may give way: those "
        f"{spares_are}."
    )
    way_out = Message("To let another card give way, give it a range in {vary}.")
    if least > sum(now) + spare:
        adds = counted(least - sum(now), "card")
        raise InputError(Message("The ranges add at least {}. {} {}", adds, room, way_out), "vary")
    if most > sum(now) + spare:
        say = notes.assume if situation.deck.unnamed else notes.warn
        say(Message("{} Counts that need more room are left out. {}", room, way_out))
    return Space(ranges, min(most, sum(now) + spare), now, is_steps)


def _with_size(space: Space, size: Range, spare: int, spares_are: str, notes: Notes) -> Space:
    """The space with the size as its last range.

    Other cards go only where they must, or the smallest deck would always win.
    """
    least, now = sum(each.least for each in space.ranges), sum(space.now)
    going = max(0, size.now - size.least - (now - least))
    if going > spare:
        raise InputError(
            f"For a deck of {size.least}, {counted(going, 'other card')} would have to go, and "
            f"only {spare} may: those {spares_are}. Raise the size, or lower another range.",
            "vary",
        )
    cuts = f", but for {going} that a deck of {size.least} has no room for" * bool(going)
    varied = "varied ones, or else " * bool(space.ranges)
    notes.assume(
        f"The cards that are not varied stay{cuts}. What a larger deck adds are {varied}cards "
        f"{spares_are}."
    )
    if (largest := now + going + size.most - size.now) < max(
        [least + each.most - each.least for each in space.ranges], default=0
    ):
        notes.warn(
            Message(
                "A deck of {} has room for {} of the varied cards, so higher counts are left out. "
                "To let another card give way, give it a range in {vary}.",
                size.most,
                largest,
            )
        )
    ranges = [*space.ranges, size]
    return Space(ranges, min(space.most, largest), (*space.now, size.now), False, now + going)
