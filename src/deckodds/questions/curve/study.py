"""From a request for `curve` to its answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from deckodds.cards.built_in import built_in
from deckodds.cards.card_effects import reading_of
from deckodds.cards.data.record import store_key
from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.games import GAMES
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.model.terms import WITH_RESOURCES
from deckodds.model.words import counted, listed
from deckodds.optimize.basics.search import BASICS, best_counts, swapped
from deckodds.optimize.basics.sources import ColourSources
from deckodds.optimize.basics.spells import Castable, castables
from deckodds.optimize.libraries import cards_between
from deckodds.questions.curve.answer import CurveAnswer, LaterTurn, Spell
from deckodds.questions.curve.colours import colour_rows, splashed
from deckodds.questions.curve.comparison import basics_change, comparison_of
from deckodds.questions.curve.games import CostGames, Plan, Played
from deckodds.questions.curve.notes import add_notes, caption, headline, mispriced
from deckodds.questions.curve.openings import Openings, with_best_mulligans
from deckodds.questions.curve.request import CurveRequest
from deckodds.questions.played.answer import caveat, no_verdict
from deckodds.questions.played.cards import check_goals, known_cards, no_spell_error
from deckodds.questions.played.effort import admit_games, effort_of
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.options import seed_or_new
from deckodds.questions.played.setups import compared, setup_of
from deckodds.questions.scenario.situation import Situation, situation_of
from deckodds.sim.intervals import wilson
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.build import Tables

_LATER_TURNS = 3
_HANDS_A_GAME = 2
"""About the most that whole games look at, on average."""


def measure(request: CurveRequest) -> CurveAnswer:
    notes = Notes()
    situation = situation_of(request.scenario(), notes, is_played=True)
    _check_game(situation)
    cards = known_cards(situation, notes)
    check_goals(situation, cards.played)
    setup = other = setup_of(situation, cards)
    if request.compare is not None:
        idle, unread = Tables(setup).idle_cards(), Gaps(cards, setup).lines
        other = compared(setup, situation, idle, unread, notes)
    spells = _spells(setup, other, notes)
    costs, seed = (
        CostGames(_with_basics(setup) if setup.is_magic else setup, spells),
        seed_or_new(request.seed),
    )
    base, is_commander = ColourSources(costs), situation.game.name == "commander"
    games = request.games or costs.usual_games()
    libraries, change, replayed = [setup.library], Counter[int](), []
    if request.compare is not None:
        libraries, replayed = [*libraries, other.library], [range(games)] * len(costs.groups)
    elif setup.is_magic and +(
        change := Counter({c: n - base.lands[c] for c, n in best_counts(costs, base).items()})
    ):
        libraries, replayed = [*libraries, swapped(costs, change)], costs.sampled_games(games)
    later = {at: _later_turns(costs, at) for at in splashed(costs, base, is_commander=is_commander)}
    plan = Plan(games, replayed, later)
    played = _play(request, costs, plan, [Openings(each, seed) for each in libraries])
    add_notes(situation, cards, costs, notes)

    groups = zip(costs.groups, played, strict=True)
    rows = [_row(spell, each) for group, each in groups for spell in group if spell.copies]
    rows.sort(key=lambda row: (row.probability, row.name))
    copies = [row.copies for row in rows]
    average = fmean([row.probability for row in rows], copies)
    # The spells share their shuffles, so their errors may all lean one way.
    interval = [fmean([row.interval[end] for row in rows], copies) for end in (0, 1)]
    gaps = Gaps(cards, setup, [spell.card for spell in mispriced(spells, cards)])
    changed = cards_between(setup, other)
    unplayed, reason = gaps.of_deck(changed), no_verdict(gaps.among(changed))
    if reason:
        notes.warn(f"The comparison gives no verdict: {reason}")
    changes = request.compare
    return CurveAnswer(
        headline=headline(situation, average, interval) + caveat(unplayed),
        caption=caption(situation, interval),
        spells=rows,
        average=average,
        average_interval=interval,
        colours=colour_rows(costs, base, is_commander=is_commander),
        basics=basics_change(costs, change, plan, played) if +change else None,
        compare=None if changes is None else comparison_of(changes, costs, played, reason),
        lands=base.lands.total(),
        games=games,
        seed=seed,
        player=effort_of(request).name,
        game=situation.game.name,
        deck_size=situation.deck.size,
        not_played_in_full=unplayed,
        shows_cards=request.cards,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _check_game(situation: Situation) -> None:
    if not (situation.game.is_magic or situation.game.name in WITH_RESOURCES):
        raise InputError(
            Message(
                "A curve needs cards with costs, and this is {}. To have cards in time, ask "
                "{deckodds chance}.",
                situation.game.title,
            ),
            "game",
        )


def _play(
    request: CurveRequest, costs: CostGames, plan: Plan, openings: list[Openings]
) -> list[Played]:
    """The games of each cost, unless all of them together pass a limit."""
    setup, number = costs.setup, len(costs.groups)
    total = plan.total(number) + setup.chooses_hand * _HANDS_A_GAME * len(openings) * plan.games
    admit_games(
        total, f"With {counted(number, 'mana cost')} this", Message("Lower {games}"), "curve"
    )
    effort = effort_of(request)
    if setup.chooses_hand and setup.bottoms[1:] and not setup.swaps:
        openings = with_best_mulligans(openings, setup, plan.games, effort, request.threads)
    return costs.play(plan, openings, effort, request.threads)


def _with_basics(setup: Setup) -> Setup:
    """The setup with 0 copies of each basic land that it lacks, so that one can be tried."""
    names = {card.name for card in setup.cards}
    has_snow = any(f"Snow-Covered {name}" in names for name in BASICS.values())
    wanted = ["Snow-Covered " * has_snow + name for name in BASICS.values()]
    facts = [built_in(store_key(name)) for name in wanted if name not in names]
    basics = [PlayedCard(each.name, faces=reading_of(each).faces) for each in facts if each]
    return replace(setup, cards=[*setup.cards, *basics])


def _lasts_until(turn: int, setup: Setup) -> bool:
    return turn <= limits.TURN and setup.draws[turn] <= len(setup.library) - setup.hand


def _later_turns(costs: CostGames, group: int) -> list[int]:
    turns = [costs.groups[group][0].turn + more for more in range(1, _LATER_TURNS + 1)]
    return [turn for turn in turns if _lasts_until(turn, costs.setup)]


def _spells(setup: Setup, other: Setup, notes: Notes) -> Sequence[Castable]:
    found = list(castables(setup, other.library))
    spells = [each for each in found if _lasts_until(each.turn, setup)]
    if late := [each.name for each in found if each not in spells]:
        notes.warn(f"Left out, as the library would not last until their turn: {listed(late)}.")
    if not any(spell.copies for spell in spells):
        raise no_spell_error(GAMES[setup.game])
    if not any(spell.copies_after for spell in spells):
        raise InputError(
            Message("{compare} leaves the deck no spell to pay for. Keep one."), "compare"
        )
    return spells


def _estimate(wins: int, games: int) -> tuple[float, list[float]]:
    return wins / games, list(wilson(wins, games))


def _row(spell: Castable, played: Played) -> Spell:
    won, landed, landed_wins = played.own
    probability, interval = _estimate(int(won.sum()), len(won))
    with_lands, with_lands_interval = _estimate(landed_wins, landed) if landed else (None, None)
    later = [
        LaterTurn(turn, *_estimate(int(each.sum()), len(each)), len(each))
        for turn, each in played.later.items()
    ]
    about = spell.name, spell.copies, str(spell.printed), spell.turn
    return Spell(*about, probability, interval, with_lands, with_lands_interval, spell.x, later)
