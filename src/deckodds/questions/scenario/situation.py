"""A question's scenario, read and checked: the deck, the game, the goal and the deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from deckodds.cards.data.lookup import Lookup
from deckodds.exact.budget import Budget
from deckodds.exact.odds import Deal, chances
from deckodds.model.deck import Card, Deck, merged
from deckodds.model.errors import InputError
from deckodds.model.games import Game, Mulligan
from deckodds.model.goal import Cards, Count, Goal, Place, Several, When, counts_of, tempo_of
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, quoted
from deckodds.query.finder import Finder
from deckodds.query.parser import parse_query
from deckodds.questions.scenario.card_finder import data_for, finder_for
from deckodds.questions.scenario.changes import cards_changed, read_changes
from deckodds.questions.scenario.clashes import check_deadlines, check_has_tempo, check_options
from deckodds.questions.scenario.known_cards import read_known, take_out, with_others_named
from deckodds.questions.scenario.library import library_of
from deckodds.questions.scenario.mulligan_rules import (
    USUAL_MOST,
    basic_in_hand,
    cards_dealt_first,
    check_mulligans,
    check_not_first,
    hand_rule,
    means_best,
    no_basic_error,
)
from deckodds.questions.scenario.request import ScenarioRequest
from deckodds.questions.scenario.timeline import Timeline


@dataclass(frozen=True, slots=True)
class Situation:
    request: ScenarioRequest
    finder: Finder
    game: Game
    goal: Goal
    deadlines: frozenset[When]
    """The deadlines that the query itself names."""
    deal: Deal
    timeline: Timeline
    schedule: dict[When, int]
    changes: Sequence[Card]
    """The changes that --compare asks for."""
    redraw: Count | None
    """What a hand is redrawn for. It is the last part of the deal's condition."""
    chooses_hand: bool
    """Whether the player takes its own mulligans, for --keep best."""

    @property
    def deck(self) -> Deck:
        return self.finder.deck

    @property
    def cards_seen(self) -> int:
        return self.timeline.seen(self.schedule, self.deadlines)

    @property
    def prizes(self) -> int:
        """The prizes or the Life cards, which cannot be drawn."""
        are_dealt = self.request.draws is None or Place.PRIZES in self.timeline.deadlines
        return self.game.set_aside if are_dealt else 0

    def chance(self, goal: Goal, deal: Deal, budget: Budget) -> Fraction | None:
        return chances(goal, deal, [self.schedule], budget)[0]

    def headline_chance(self) -> Fraction:
        chance = self.chance(self.goal, self.deal, Budget())
        if chance is not None:
            return chance
        if self.request.given is None:
            raise no_basic_error()
        raise InputError(
            Message(
                "The condition {} can never hold with this deck and {} seen. Ask for less in "
                "{given}.",
                quoted(self.request.given),
                counted(self.cards_seen, "card"),
            ),
            "given",
        )


def situation_of(
    request: ScenarioRequest,
    notes: Notes,
    *,
    is_played: bool = False,
    for_tempo: bool = False,
    more: Sequence[Card] = (),
) -> Situation:
    """The request's deck and goal, read and checked against its game.

    If `is_played`, the commanders end the deck's cards, with no copies. If `for_tempo`, the query
    is left aside and the request's turn is the last. `more` cards join the deck with no copies.
    """
    lookup = Lookup(notes)
    deck, game = library_of(request, lookup, notes)
    if for_tempo:
        check_has_tempo(game)
    check_options(request, game)
    changes: list[Card] = []
    if request.compare is not None:
        is_card = lookup.for_game(game).is_card if game.has_turns else None
        deck, changes = read_changes(request.compare, deck, is_card, notes)
    deck = replace(deck, cards=merged([*deck.cards, *more])) if more else deck
    deck = with_others_named(deck, request.group, request.holding, request.gone)
    if is_played:
        leaders = [
            replace(card, copies=0, tags=(*card.tags, "commander")) for card in deck.commanders
        ]
        deck = replace(deck, cards=(*deck.cards, *leaders))
    data = data_for(deck, game, request, lookup, notes)
    finder = finder_for(deck, data, request, notes, is_whole=request.deck is not None)
    finder.is_played = is_played
    if for_tempo:
        goal: Goal = tempo_of(Cards(frozenset(range(len(deck.cards)))), request.turn or 1)
    else:
        goal = parse_query(request.query, finder)
    counts = counts_of(goal)
    check_deadlines(counts, request, game, "query")
    chooses_hand = means_best(request.keep, finder, is_forced=for_tempo)
    keep = None if request.keep is None or chooses_hand else hand_rule(request.keep, finder, "keep")
    given = None if request.given is None else parse_query(request.given, finder, "given")
    check_deadlines(counts_of(given), request, game, "given")
    is_dealt = request.draws is None and request.holding is None
    redraw = basic_in_hand(game, finder, notes) if is_dealt else None
    given = Several(2, (given, redraw)) if given and redraw else given or redraw
    all_counts = counts + counts_of(keep, given)
    deal = _deal(request, game, finder, all_counts, _bottoms(request, game, chooses_hand))
    deal = replace(deal, keep=keep, given=given) if keep or given else deal
    if is_dealt and (first := cards_dealt_first(game, finder, notes)):
        deal = replace(deal, first=first)
        for change in changes if is_played else ():
            check_not_first(cards_changed(change, finder).members, deal.first, "compare")
    finder.properties.warn_of_changed_sources(deal.copies)

    deadlines = frozenset([count.when for count in counts])
    turns = [when for when in deadlines if isinstance(when, int)]
    turn = max(turns, default=0) if request.turn is None else request.turn
    timeline = Timeline(
        game,
        frozenset([count.when for count in all_counts]),
        turn,
        latest=max([*turns, turn] if None in deadlines else turns, default=None),
        held=None if deal.held is None else sum(deal.held),
        draws=request.draws,
        extra=request.extra_draws + request.looks,
    )
    schedule = timeline.schedule(request.on_the_draw)
    situation = Situation(
        request,
        finder,
        game,
        goal,
        deadlines,
        deal,
        timeline,
        schedule,
        changes,
        redraw,
        chooses_hand,
    )
    _check_fits(situation)
    return situation


def _deal(
    request: ScenarioRequest,
    game: Game,
    finder: Finder,
    counts: Sequence[Count],
    bottoms: tuple[int, ...],
) -> Deal:
    copies = tuple([card.copies for card in finder.deck.cards])
    takes_one = request.mulligans > 0 or len(bottoms) > 1
    swaps = game.mulligan is Mulligan.SWAP and takes_one and request.holding is None
    if request.holding is None and request.gone is None:
        return Deal(copies, finder.deck.size, bottoms=bottoms, is_grid=finder.is_poker, swaps=swaps)
    held, gone = take_out(
        read_known(request.holding, finder, "holding"),
        read_known(request.gone, finder, "gone"),
        copies,
        [count.cards.members for count in counts],
    )
    if request.holding is not None:
        # A short hand after a mulligan has already lost its cards to the bottom.
        bottoms = (max(0, bottoms[0] - max(0, game.hand - sum(held))),)
    return Deal(
        tuple(there - out for there, out in zip(copies, gone, strict=True)),
        finder.deck.size - sum(gone),
        None if request.holding is None else held,
        bottoms,
        is_grid=finder.is_poker,
        swaps=swaps,
    )


def _bottoms(request: ScenarioRequest, game: Game, chooses_hand: bool) -> tuple[int, ...]:
    if request.draws is not None:
        return (0,)
    most = taken = request.mulligans
    check_mulligans(game, taken, "mulligans")
    if request.max_mulligans is not None:
        check_mulligans(game, request.max_mulligans, "max_mulligans")
    if request.keep is not None:
        check_mulligans(game, 1, "keep")
        usual = max(
            taken, game.most_mulligans if chooses_hand else min(USUAL_MOST, game.most_mulligans)
        )
        most = usual if request.max_mulligans is None else request.max_mulligans
    return tuple([game.bottomed_after(number) for number in range(taken, most + 1)])


def _check_fits(situation: Situation) -> None:
    request, timeline, size = situation.request, situation.timeline, situation.deal.size
    seen = timeline.seen(situation.schedule, timeline.deadlines)
    if seen + situation.prizes <= size:
        return
    hand = timeline.hand(request.on_the_draw)
    room = f"the deck has only {counted(size, 'card')}"
    room += " left" if size < situation.deck.size else ""
    aside = "Life cards" if situation.game.life else "prizes"
    room += f", and {situation.prizes} of them are {aside}" if situation.prizes else ""
    if hand + situation.prizes > size:
        field = "size" if request.hand_size is None else "hand_size"
        raise InputError(f"The hand takes {counted(hand, 'card')}, but {room}.", field)
    field, fewer = (
        ("turn", "an earlier turn") if request.draws is None else ("draws", "fewer draws")
    )
    raise InputError(f"You would see {counted(seen, 'card')}, but {room}. Ask for {fewer}.", field)
