"""`mulligan` with the cards played: for the deck, or for one hand."""

from dataclasses import replace
from math import hypot
from typing import Any

from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.questions.mulligan.answer import Choice, MulliganAnswer
from deckodds.questions.mulligan.decision import Decision
from deckodds.questions.mulligan.habits import played_rule, swap_habits
from deckodds.questions.mulligan.hand_games import HandGames, cards_put_back
from deckodds.questions.mulligan.phrases import cards_named
from deckodds.questions.played import cautions
from deckodds.questions.played.answer import caveat
from deckodds.questions.played.assumptions import assume_play
from deckodds.questions.played.cards import KnownCards, check_goals, known_cards, no_spell_error
from deckodds.questions.played.effort import admit_games, effort_of
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.options import seed_or_new
from deckodds.questions.played.setups import setup_of
from deckodds.questions.scenario.mulligan_rules import BEST
from deckodds.questions.scenario.notes import occasion, warn_of_idle_setting
from deckodds.show.numbers import Unit
from deckodds.sim.crew import Crew
from deckodds.sim.intervals import Mean, gain_of, mean_of
from deckodds.sim.player.search import FREE_MULLIGAN_GAIN
from deckodds.sim.practice import practised
from deckodds.sim.setup import Setup
from deckodds.sim.tables.build import Tables

_GAMES_FOR_DECK, _GAMES_FOR_HAND = 20_000, 10_000
_WORK_FOR_DECK, _WORK_FOR_HAND = 2_000_000, 600_000
_FEWEST_GAMES = 300
_RUNS = 4
"""All the runs of one answer come to at most so many times --games."""


def played_answer(decision: Decision, notes: Notes) -> MulliganAnswer:
    request, situation = decision.request, decision.situation
    cards = known_cards(situation, notes)
    check_goals(situation, cards.played)
    if request.query is None and not any(face.cost for face in cards.faces):
        raise no_spell_error(situation.game)
    admit_games(_RUNS * (request.games or 0), "This advice", Message("Lower {games}"), "mulligan")
    held = setup_of(situation, cards)
    tables = Tables(_whole_deck(held, decision))
    unit, is_hand = Unit(tables.kinds.is_tempo), request.holding is not None
    with Crew(tables, request.threads) as crew:
        skill = practised(crew, tables.tasks, effort_of(request))
        most, work = (
            (_GAMES_FOR_HAND, _WORK_FOR_HAND) if is_hand else (_GAMES_FOR_DECK, _WORK_FOR_DECK)
        )
        games = request.games or skill.affords(work, _FEWEST_GAMES, most)
        table = HandGames(crew, skill, games, seed_or_new(request.seed), tables.tasks[0])
        keys = (
            _for_hand(decision, table, held, unit)
            if is_hand
            else _for_deck(decision, table, cards, unit)
        )
    gaps = Gaps(cards, tables.setup)
    unplayed = gaps.of_deck()
    deal = replace(situation.deal, bottoms=decision.bottoms, swaps=tables.setup.swaps)
    told = replace(
        situation, request=replace(situation.request, keep=BEST), deal=deal, chooses_hand=True
    )
    assume_play(told, tables, skill, notes)
    warn_of_idle_setting(situation, notes)
    cautions.warn_of_goals(situation, cards, tables, gaps, notes)
    cautions.warn_of_cards(situation, cards, tables.kinds, notes)
    if any(decision.bottoms) and not unit.is_tempo:
        notes.assume("Only this goal counts: a small hand that meets it is as good as a full one.")
    keys["headline"] += caveat(unplayed)
    return MulliganAnswer(
        **keys,
        exact=None,
        game=situation.game.name,
        deck_size=situation.deck.size,
        turn=situation.timeline.latest,
        swaps=decision.swaps,
        games=games,
        seed=table.seed,
        not_played_in_full=unplayed,
        shows_cards=request.cards,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _whole_deck(setup: Setup, decision: Decision) -> Setup:
    """The setup before any hand is dealt, so that every hand shares one practice."""
    game, request = decision.situation.game, decision.request
    most = game.most_mulligans if request.max_mulligans is None else request.max_mulligans
    return replace(
        setup,
        library=sorted([*setup.library, *setup.held]),
        held=[],
        hand=game.hand_size(request.on_the_draw),
        bottoms=tuple(game.bottomed_after(number) for number in range(most + 1)),
        last_row=0,
        swaps=decision.swaps and most > 0,
        chooses_hand=True,
    )


def _value(unit: Unit, found: Mean) -> dict[str, Any]:
    return {
        "probability": None if unit.is_tempo else found.mean,
        "tempo": found.mean if unit.is_tempo else None,
        "interval": found.interval,
    }


def _for_deck(
    decision: Decision, table: HandGames, cards: KnownCards, unit: Unit
) -> dict[str, Any]:
    taken = 0 if decision.swaps else decision.request.mulligans
    results, first = (
        table.from_hand(taken),
        table.keeping_any(taken, table.games),
    )
    best, without = mean_of(results), mean_of(first)
    if decision.swaps and decision.may_mulligan:
        rule = swap_habits(table)
    else:
        rule = played_rule(table, decision.situation, cards, first)
    how = "the player's swap" if decision.swaps else "the player's mulligans"
    none = "no more" if taken else "none"
    headline = (
        f"{'A tempo of about' if unit.is_tempo else 'About'} {unit.figure(best.mean)} "
        f"{occasion(decision.situation)} "
        f"{f'with {how}' if decision.may_mulligan else 'with no mulligan to take'} "
        f"(95% interval {unit.between(best.interval)})"
    )
    headline += f"; {unit.figure(without.mean)} with {none}" * decision.may_mulligan
    return _value(unit, best) | {
        "headline": headline,
        "without_mulligans": without.mean,
        "rule": rule,
    }


def _for_hand(decision: Decision, table: HandGames, setup: Setup, unit: Unit) -> dict[str, Any]:
    held, taken = setup.held, decision.request.mulligans
    is_swap = decision.swaps and decision.may_mulligan
    number = None if is_swap else setup.bottoms[0]
    own = cards_put_back(decision, held, number)
    back = table.best_to_put_back(held, taken, number)
    kept = table.holding(held, taken, [] if is_swap else back)
    if is_swap:
        changed = table.holding(held, taken, back) if back else None
    else:
        changed = table.from_hand(taken + 1) if decision.may_mulligan else None
    keep, other = mean_of(kept), mean_of(changed) if changed else None
    is_free = unit.is_tempo and other is not None and not (is_swap or decision.bottoms[1])
    best = other if other and _is_better(other, keep, is_free=is_free) else keep
    is_clear = other is None or (_are_apart(keep, other) and best.mean >= other.mean)
    choice = None
    if own is not None:
        results = table.holding(held, taken, own)
        found = mean_of(results)
        is_paired = best is keep and not is_swap
        is_worse = gain_of(results, kept).interval[0] > 0 if is_paired else _are_apart(found, best)
        cost = max(0, best.mean - found.mean) * is_worse
        names = [setup.cards[card].name for card in own]
        choice = Choice(names, exact=None, cost=cost, **_value(unit, found))
    put_back = [] if is_swap and best is keep else [setup.cards[card].name for card in back]
    return _value(unit, best) | {
        "headline": _advice(
            decision, unit, keep, other, put_back, is_keep=best is keep, is_clear=is_clear
        ),
        "without_mulligans": keep.mean,
        "advice": "keep" if best is keep else "mulligan",
        "keep": keep.mean,
        "keep_interval": keep.interval,
        "mulligan": other and other.mean,
        "mulligan_interval": other and other.interval,
        "is_clear": is_clear,
        "put_back": put_back,
        "choice": choice,
    }


def _is_better(other: Mean, keep: Mean, *, is_free: bool) -> bool:
    """Whether a mulligan beats keeping. A free one for tempo must gain clearly, by a margin."""
    if not is_free:
        return other.mean > keep.mean
    factor = 1 + FREE_MULLIGAN_GAIN
    bar = Mean(factor * keep.mean, [factor * end for end in keep.interval])
    return other.mean > bar.mean and _are_apart(other, bar)


def _are_apart(one: Mean, other: Mean) -> bool:
    """Whether two estimates from separate games differ by more than luck."""
    low, high = sorted([one, other])
    return high.mean - low.mean > hypot(high.mean - high.interval[0], low.interval[1] - low.mean)


def _advice(
    decision: Decision,
    unit: Unit,
    keep: Mean,
    other: Mean | None,
    back: list[str],
    *,
    is_keep: bool,
    is_clear: bool,
) -> str:
    def about(found: Mean) -> str:
        when = occasion(decision.situation)
        return f"{'a tempo of ' * unit.is_tempo}about {unit.figure(found.mean)} {when}"

    deed = f"Keep, and put {cards_named(back)} on the bottom" if back else "Keep"
    if other is None:
        reason = "The player would swap nothing" if decision.may_mulligan else "No mulligan is left"
        return f"{reason}. {deed}: {about(keep)}"
    if not is_keep:
        deed = f"Swap {cards_named(back)}" if decision.swaps else "Mulligan"
        figures = f"{about(other)}, against {unit.figure(keep.mean)} if you keep"
    else:
        instead = "a swap" if decision.swaps else "a mulligan"
        figures = f"{about(keep)}, against {unit.figure(other.mean)} with {instead}"
    return f"{'Too close to call. ' * (not is_clear)}{deed}: {figures}"
