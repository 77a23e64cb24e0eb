"""`tune` with no query: the counts with the best tempo."""

from collections.abc import Sequence

from deckodds.model.errors import InputError
from deckodds.model.messages import CommandOnly, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.optimize.counts.space import Space
from deckodds.optimize.counts.tempo_search import race_for_tempo
from deckodds.optimize.counts.typical_cards import Typical
from deckodds.optimize.libraries import is_land
from deckodds.query.parser import parse_cards
from deckodds.questions.played.cautions import warn_of_no_land
from deckodds.questions.scenario.situation import Situation
from deckodds.questions.tune.answer import TuneAnswer
from deckodds.questions.tune.range_syntax import TypedRange
from deckodds.questions.tune.ranges import ranges_of
from deckodds.questions.tune.request import TuneRequest
from deckodds.questions.tune.room import space_of
from deckodds.questions.tune.tournament import Tournament
from deckodds.sim.setup import Setup

_EITHER_WAY = 3
_SPARES = "that score tempo, are played in full and are not varied"
_MOST_NAMED = 8


def tune_for_tempo(
    request: TuneRequest, typed: Sequence[TypedRange], situation: Situation, notes: Notes
) -> TuneAnswer:
    """The counts with the best tempo. With no ranges, it tries a few lands more and fewer."""
    tournament = Tournament(request, situation, notes)
    setup, typical = tournament.setup, Typical(tournament.tables, tournament.gaps.lines)
    ranges = ranges_of(typed or [_lands(situation, notes)], situation, notes, typical.movers)
    varied = frozenset[int]().union(*[each.members for each in ranges])
    _check_deck(setup, varied, situation, notes)
    spares = typical.spares(varied)
    space = space_of(ranges, request.slots, len(spares), _SPARES, situation, notes)
    stand_ins = typical.stand_ins(varied, space.most_going)
    with tournament.player(space, spares, stand_ins) as player:
        result = race_for_tempo(player, space, request.games)
    _describe_room(setup, space, spares, stand_ins, notes)
    return tournament.answer(result, player, space)


def _lands(situation: Situation, notes: Notes) -> TypedRange:
    if not situation.game.is_magic:
        raise InputError(
            Message("Say which counts to try{}.", CommandOnly(', as in {vary} "A=0..4"')), "vary"
        )
    members = parse_cards("land", situation.finder, "deck").members
    now = sum(situation.deck.cards[card].copies for card in members)
    notes.assume(
        f"With no counts to try, it tries up to {_EITHER_WAY} lands more and fewer than your {now}."
    )
    return TypedRange("land", max(0, now - _EITHER_WAY), now + _EITHER_WAY)


def _check_deck(setup: Setup, varied: frozenset[int], situation: Situation, notes: Notes) -> None:
    there = {*setup.library, *setup.commanders, *varied}
    if not any(setup.cards[card].scoring for card in there):
        raise InputError(
            Message(
                "No spell of this deck scores any tempo, so every count is as good. Give a whole "
                "list{}, or ask about a goal.",
                CommandOnly(" with {deck}"),
            ),
            "deck",
        )
    has_lands = any(is_land(setup.cards[card]) for card in there)
    if setup.is_magic and not has_lands:
        warn_of_no_land(notes)
    if unnamed := situation.deck.unnamed:
        notes.warn(
            f"The deck has {counted(unnamed, 'unnamed card')}, never played. Tempo depends on "
            "every spell, so the best counts of the whole deck may be quite different."
        )


def _describe_room(
    setup: Setup, space: Space, spares: Sequence[int], stand_ins: Sequence[int], notes: Notes
) -> None:
    def named(cards: Sequence[int]) -> str:
        played = [setup.cards[card] for card in cards]
        return listed([f"{card.name} ({card.mana_value})" for card in played], most=_MOST_NAMED)

    coming = max(0, space.most - sum(space.now))
    if leaving := [setup.library[at] for at in spares[:coming]]:
        notes.assume(
            "The deck keeps its size. Cards that come in take the place of spells spread over its "
            f"curve, in this order and with these mana values: {named(leaving)}."
        )
    if stand_ins:
        notes.assume(
            "Where cards go, extra copies of typical spells fill in, which stand for any spell of "
            f"that mana value: {named(stand_ins)}."
        )
    elif space.most_going:
        notes.warn("Every spell that scores is varied, so blanks fill in for cards that go.")
