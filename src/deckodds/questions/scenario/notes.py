"""The assumptions and warnings that follow from a question's scenario."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from deckodds.exact.budget import Budget
from deckodds.exact.separate import hall_conditions
from deckodds.model.deck import Deck, total
from deckodds.model.games import Game
from deckodds.model.goal import Count, Goal, Place, counts_of, terms_of
from deckodds.model.messages import CommandOnly, Hint, Message, OptionValue
from deckodds.model.notes import Notes
from deckodds.model.words import copies_of, counted, listed, quoted
from deckodds.questions.scenario.known_cards import name_the_rest
from deckodds.questions.scenario.mulligan_rules import assume_taken, describe_mulligan
from deckodds.questions.scenario.situation import Situation
from deckodds.show.numbers import percent


def occasion(situation: Situation) -> str:
    """The deadline and the seat in words, as in `by turn 3 on the play`."""
    timeline = situation.timeline
    if situation.deadlines == {Place.PRIZES}:
        return "in the prizes"
    if timeline.draws is not None:
        return f"in {counted(timeline.draws + timeline.extra, 'draw')}"
    if timeline.latest:
        return f"by turn {timeline.latest} {situation.game.seat(situation.request.on_the_draw)}"
    return "in the opening hand" if situation.game.has_turns else "in the hand"


def _assume_mulligans(situation: Situation, notes: Notes) -> None:
    request, game = situation.request, situation.game
    assume_taken(game, request.mulligans, notes, is_held=request.holding is not None)
    more = len(situation.deal.bottoms) - 1
    if situation.chooses_hand and more and not situation.deal.swaps:
        most = "" if request.max_mulligans is None else f", at most {counted(more, 'time')}"
        notes.assume(f"The player mulligans where its practice says that is better{most}.")
    elif situation.chooses_hand:
        pass
    elif request.keep is not None and more and situation.deal.swaps:
        notes.assume(
            Message(
                "You mulligan unless the hand as dealt has {}.",
                Hint("keep_rule", (quoted(request.keep),)),
            )
        )
    elif request.keep is not None and more:
        notes.assume(
            Message(
                "You mulligan until the hand as dealt has {}, at most {}; the last hand is kept.",
                Hint("keep_rule", (quoted(request.keep),)),
                counted(more, "more time" if request.mulligans else "time"),
            )
        )
    if request.mulligans or more:
        notes.assume(describe_mulligan(game, is_played=situation.finder.is_played))
    elif game.most_mulligans and request.draws is None and request.holding is None:
        notes.assume("No mulligans.")


def add_assumptions(
    situation: Situation,
    notes: Notes,
    assume_mulligans: Callable[[Situation, Notes], None] = _assume_mulligans,
) -> None:
    request, game, deal = situation.request, situation.game, situation.deal
    describe_library(situation.deck, game, notes)
    if request.draws is not None:
        notes.assume(f"{counted(request.draws, 'card')} off the top, with no hand and no turns.")
    elif game.has_turns:
        notes.assume(describe_turns(game))
    if None in situation.deadlines and any(isinstance(when, int) for when in situation.deadlines):
        notes.assume(f"Terms without a deadline count by turn {situation.timeline.turn}.")
    if situation.prizes:
        describe_set_aside(game, notes)
    if request.holding is not None:
        role = "count toward the query" if request.draws is not None else "are your opening hand"
        notes.assume(
            Message("The cards you hold{} {}.", CommandOnly(", {},", quoted(request.holding)), role)
        )
    if request.gone is not None:
        notes.assume(f"Out of the deck, and not counted: {quoted(request.gone)}.")
    assume_mulligans(situation, notes)
    early = " Earlier deadlines do not get them." if len(situation.deadlines) > 1 else ""
    by = f" by turn {situation.timeline.turn}" if situation.timeline.turn else ""
    if request.extra_draws:
        notes.assume(f"You draw {counted(request.extra_draws, 'extra card')}{by}.{early}")
    if request.looks:
        notes.assume(
            f"You look at {counted(request.looks, 'more card')}{by}. They count as drawn, which is "
            f"optimistic: a look seldom lets you keep them all.{early}"
        )
    if request.given is not None:
        bottomed = ", counting cards that you bottom" if any(deal.bottoms) else ""
        is_undated = any(count.when is None for count in counts_of(deal.given))
        when = by if is_undated else ""
        notes.assume(f"Only games with {quoted(request.given)}{when} are counted{bottomed}.")
    if situation.finder.is_played:
        return
    if request.compare is not None:
        notes.assume("Compared cards take the place of cards that the question does not name.")
    if game.has_turns:
        notes.assume("Cards are only counted, not played: none draws or searches for another.")


def warn_of_idle_options(situation: Situation, notes: Notes) -> None:
    """Warns of each option that changed nothing, so that none is dropped in silence."""
    request = situation.request
    if request.max_mulligans and request.keep is None:
        notes.warn(Message("{max_mulligans} changes nothing: without {keep}, nobody mulligans."))
    if request.keep is not None and len(situation.deal.bottoms) == 1:
        notes.warn(Message("{keep} changes nothing: no mulligan is left to take."))
    if request.free_mulligan is not None and request.keep is None and not request.mulligans:
        notes.warn(
            Message("Whether a mulligan is free changes nothing without {keep} or {mulligans}.")
        )
    warn_of_idle_setting(situation, notes)


def warn_of_idle_setting(situation: Situation, notes: Notes) -> None:
    """Warns of the options that changed nothing, but for those about mulligans."""
    request, timeline, game = situation.request, situation.timeline, situation.game
    if request.players is not None and request.draws is not None:
        notes.warn(Message("{players} changes nothing with {draws}."))
    if request.draws is None and (held := situation.deal.held) and game.prizes:
        basics = situation.finder.names.tagged(("basic",))
        if basics and not any(held[card] for card in basics.members):
            notes.warn("The hand that you hold has no #basic, so a real game would redraw it.")
    if request.turn and None not in timeline.deadlines and request.turn not in timeline.deadlines:
        notes.warn(f"Every term has a deadline of its own, so none counts by turn {request.turn}.")
    without = replace(timeline, extra=0).schedule(request.on_the_draw) if timeline.extra else None
    if without and all(without[when] == situation.schedule[when] for when in timeline.deadlines):
        notes.warn("The extra draws and looks come after every deadline, so they change nothing.")
    if request.on_the_draw and (request.draws is not None or not game.has_turns):
        notes.warn(Message("{on_the_draw} changes nothing where there are no turns."))
    hand = game.hand_size(request.on_the_draw)
    usual = (hand, hand - game.bottomed_after(request.mulligans))
    if request.draws is None and timeline.held is not None and timeline.held not in usual:
        is_short = timeline.held < hand
        way_out = name_the_rest(situation.deck, hand - timeline.held)
        notes.warn(
            f"You hold {counted(timeline.held, 'card')}, not {hand}, and they are taken as your "
            f"whole opening hand. {way_out if is_short else 'Give the hand as dealt'}"
            + (
                "."
                if situation.finder.is_played
                else Message(", or give the cards to come with {draws}.")
            )
        )


def warn_of_result(
    situation: Situation, chance: Fraction, notes: Notes, on_turn_one: float | None = None
) -> None:
    """Warns if the goal can never hold, or the seat changes nothing.

    `on_turn_one` is the chance by turn 1 going second, where that was counted.
    """
    request, deal, game = situation.request, situation.deal, situation.game
    falls_short = warn_of_shortfalls([situation.goal, deal.keep, deal.given], deal.copies, notes)
    if not chance and not falls_short:
        notes.warn(
            Message(
                "{} can never hold with these copies and {} seen",
                Hint("goal"),
                counted(situation.cards_seen, "card"),
            )
            + (", given the condition." if request.given is not None else ".")
        )
    if request.on_the_draw and request.draws is None and game.has_turns:
        _say_if_the_seat_is_idle(situation, on_turn_one, notes)


def _say_if_the_seat_is_idle(situation: Situation, on_turn_one: float | None, notes: Notes) -> None:
    game, timeline = situation.game, situation.timeline
    first = timeline.schedule(on_the_draw=False)
    if game.second_hand_bonus or any(
        situation.schedule[at] != first[at] for at in timeline.deadlines
    ):
        return
    if timeline.latest:
        notes.assume("Going first or second makes no difference to the cards seen.")
    elif timeline.latest == 0 and on_turn_one is not None:
        notes.warn(
            Message(
                "{on_the_draw} changes nothing in the opening hand. By turn 1 {} the chance is "
                "{}; {} for that.",
                game.seat(True),
                percent(on_turn_one),
                OptionValue("turn", 1),
            )
        )
    else:
        notes.warn(Message("{on_the_draw} changes nothing before turn 1."))


def warn_of_shortfalls(goals: Sequence[Goal | None], copies: Sequence[int], notes: Notes) -> bool:
    """Warns of each term that the deck has too few copies for. Returns whether there was one."""
    found = False
    for term in terms_of(*goals):
        if not term.text:
            continue
        parts = (term,) if isinstance(term, Count) else term.parts
        wanted = [(sum(1 << card for card in part.cards.members), part.least) for part in parts]
        for cards, need in hall_conditions(wanted, Budget()).items():
            there = sum(number for card, number in enumerate(copies) if cards >> card & 1)
            if need > there:
                notes.warn(
                    f"{quoted(term.text)} can never hold: it needs {copies_of(need)}, and the "
                    f"library has {f'only {there}' if there else 'none'}."
                )
                found = True
                break
    return found


def describe_turns(game: Game) -> str:
    match game.first_draws, game.second_draws:
        case True, _:
            first = "everyone draws on turn 1"
        case False, True:
            first = "the first player does not draw on turn 1"
        case _:
            first = "nobody draws on turn 1"
    hand = f"{game.hand}" + (f" ({game.hand_size(True)} going second)" * game.second_hand_bonus)
    players = f"with {game.players} players " if game.is_magic and game.players != 2 else ""
    return (
        f"An opening hand of {hand}, then {counted(game.draws_a_turn, 'card')} a turn; "
        f"{players}{first}."
    )


def describe_set_aside(game: Game, notes: Notes) -> None:
    if game.prizes:
        notes.assume(f"{game.prizes} prizes are set aside unseen, and none is taken.")
    if game.life:
        notes.assume(
            f"The leader's {game.life} Life cards leave the deck unseen after the mulligan, and "
            "none is taken."
        )


def describe_library(deck: Deck, game: Game, notes: Notes) -> None:
    sentence = f"{game.title}, with {counted(deck.size, 'card')} in the shuffled deck"
    if deck.unnamed and deck.cards:
        sentence += f", {deck.unnamed} of them unnamed"
    apart = [f"the commander {card.name}" for card in deck.commanders]
    if game.name == "yugioh" and deck.outside:
        apart.append(f"an Extra Deck of {total(deck.outside)}")
    else:
        apart += [card.name for card in deck.outside]
    if deck.sideboard:
        apart.append(f"a sideboard of {total(deck.sideboard)}")
    notes.assumptions.insert(0, sentence + (f"; not in it: {listed(apart)}." if apart else "."))
