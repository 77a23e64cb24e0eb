"""`--vary size=40..42`: the deck's size as one more range."""

from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.chance.situation import Situation
from deckodds.questions.tune.ranges import Range
from deckodds.questions.tune.typed import TypedRange

SIZE_NAMES = (("size",), ("deck", "size"))


def size_range(typed: TypedRange, situation: Situation, notes: Notes) -> Range:
    """It has no members: what a larger deck adds is unnamed, or comes from the other ranges."""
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
