"""From a request for `curve` to its answer."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from statistics import fmean

from deckodds.cards.built_in import built_in
from deckodds.cards.reading import reading_of
from deckodds.cards.record import store_key
from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import counted, listed
from deckodds.questions.chance.situation import Situation, situation_of
from deckodds.questions.curve import wording
from deckodds.questions.curve.answer import CurveAnswer, Spell
from deckodds.questions.curve.basics import gain_of, swapped
from deckodds.questions.curve.colours import ManaBase, colour_rows
from deckodds.questions.curve.playing import Decks
from deckodds.questions.curve.request import CurveRequest
from deckodds.questions.curve.spells import Castable, castables
from deckodds.questions.curve.swaps import BASICS, best_counts
from deckodds.questions.gaps import caveat
from deckodds.questions.options import DeckOptions
from deckodds.questions.simulate.admitting import admit_games
from deckodds.questions.simulate.cards import KnownCards, known_cards
from deckodds.questions.simulate.gaps import Gaps
from deckodds.questions.simulate.request import SimulateRequest, seed_or_new
from deckodds.questions.simulate.setups import setup_of
from deckodds.sim.intervals import wilson
from deckodds.sim.practice import CAREFUL, USUAL
from deckodds.sim.runs import Results
from deckodds.sim.setup import PlayedCard, Setup

_ANY_GOAL = "1 mana by turn 1"


def measure(request: CurveRequest) -> CurveAnswer:
    notes = Notes()
    options = {field.name: getattr(request, field.name) for field in fields(DeckOptions)}
    asked = SimulateRequest(_ANY_GOAL, opponents_pay=request.opponents_pay, **options)
    situation = situation_of(asked, notes, is_played=True)
    _check_game(situation)
    cards = known_cards(situation, notes)
    seed = seed_or_new(request.seed)
    setup = _with_basics(setup_of(asked, situation, cards))
    spells = _spells(situation, cards, setup, notes)
    decks = Decks(setup, spells)
    _check_games(decks, request.games)
    wording.add_notes(request, situation, cards, decks, notes)
    base = ManaBase(decks)
    change = Counter({card: n - base.lands[card] for card, n in best_counts(decks, base).items()})
    played = decks.play(request, seed, swapped(decks, change) if +change else None)
    groups = zip(decks.groups, played, strict=True)
    rows = [_row(spell, each.results) for group, each in groups for spell in group]
    rows.sort(key=lambda row: (row.probability, row.name))
    copies = [row.copies for row in rows]
    average = fmean([row.probability for row in rows], copies)
    # The spells share their shuffles, so their errors may all lean one way.
    interval = [fmean([row.interval[end] for row in rows], copies) for end in (0, 1)]
    mispriced = [spell.card for spell in wording.mispriced(spells, cards)]
    unplayed = Gaps(cards, setup, mispriced).of_deck()
    return CurveAnswer(
        headline=wording.headline(request, average, interval) + caveat(unplayed),
        spells=rows,
        average=average,
        average_interval=interval,
        colours=colour_rows(decks, base, is_commander=situation.game.name == "commander"),
        basics=gain_of(decks, change, played),
        lands=base.lands.total(),
        games=request.games,
        seed=seed,
        player=(CAREFUL if request.careful else USUAL).name,
        game=situation.game.name,
        deck_size=situation.deck.size,
        not_played_in_full=unplayed,
        shows_cards=request.cards,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _check_game(situation: Situation) -> None:
    if not situation.game.is_magic:
        raise InputError(
            f"A curve needs Magic's lands and mana costs, and this is {situation.game.title}. To "
            "have cards in time, ask `chance`.",
            "game",
        )


def _check_games(decks: Decks, games: int) -> None:
    """The limits are for all the costs together, and the change of basics."""
    total = games * len(decks.groups) + 2 * sum(decks.paired_games(games))
    opening = f"With {counted(len(decks.groups), 'mana cost')} this"
    admit_games(total, opening, "Lower --games", "curve")


def _with_basics(setup: Setup) -> Setup:
    """Those that the deck lacks, with no copies, so that one can be tried."""
    names = {card.name for card in setup.cards}
    has_snow = any(f"Snow-Covered {name}" in names for name in BASICS.values())
    wanted = ["Snow-Covered " * has_snow + name for name in BASICS.values()]
    facts = [built_in(store_key(name)) for name in wanted if name not in names]
    basics = [PlayedCard(each.name, faces=reading_of(each).faces) for each in facts if each]
    return replace(setup, cards=[*setup.cards, *basics])


def _spells(
    situation: Situation, cards: KnownCards, setup: Setup, notes: Notes
) -> Sequence[Castable]:
    found = list(castables(cards.played, situation.deal.copies))
    room = len(setup.library) - setup.hand
    spells = [each for each in found if each.turn <= limits.TURN and setup.draws[each.turn] <= room]
    if late := [each.name for each in found if each not in spells]:
        notes.warn(f"Left out, as the library would not last until their turn: {listed(late)}.")
    if not spells:
        raise InputError(
            "The deck has no spell with a known mana cost. Give a whole Magic list with --deck, or "
            'real cards, as in --copies "24 Forest, 4 Craw Wurm".',
            "deck",
        )
    return spells


def _row(spell: Castable, results: Results) -> Spell:
    wins, games = results.noted_wins, results.noted
    return Spell(
        spell.name,
        spell.copies,
        str(spell.cost),
        spell.turn,
        results.wins / results.games,
        list(wilson(results.wins, results.games)),
        wins / games if games else None,
        list(wilson(wins, games)) if games else None,
    )
