"""From a request for `manabase` to its answer."""

from collections import Counter
from dataclasses import replace

from deckodds.decklists.writer import list_text
from deckodds.model.errors import InputError
from deckodds.model.messages import Message
from deckodds.model.notes import Notes
from deckodds.optimize.lands.classes import ManaBase, library_with
from deckodds.optimize.lands.search import MOST_GAMES, Finding, games_in_all, search_lands
from deckodds.optimize.lands.shortlist import shortlist
from deckodds.questions.manabase.answer import LandChange, LandSwap, ManabaseAnswer, Score
from deckodds.questions.manabase.cuts import Cuts
from deckodds.questions.manabase.notes import (
    add_notes,
    headline,
    name_untried,
    remarks_on,
    warn_of_cuts,
)
from deckodds.questions.manabase.request import ManabaseRequest
from deckodds.questions.manabase.supply import Supply
from deckodds.questions.manabase.trial_deck import trial_deck_of
from deckodds.questions.played.answer import caveat
from deckodds.questions.played.effort import admit_games, effort_of
from deckodds.questions.played.gaps import Gaps
from deckodds.questions.played.options import seed_or_new
from deckodds.sim.intervals import Mean
from deckodds.sim.tables.kinds import Kinds

_FEWEST_GAMES = 200
_ALIKE = 4


def advise(request: ManabaseRequest) -> ManabaseAnswer:
    notes, seed, swaps = Notes(), seed_or_new(request.seed), request.swaps
    plain = trial_deck_of(request, notes)
    _check_games(request)
    game, asked = plain.situation.game, Kinds(plain.setup).colours
    cuts = Cuts(request, plain.situation, plain.cards, asked)
    supply = Supply(request, plain.situation, asked, notes)
    # The goal is read again with the new lands, since it may count them: all of them for the
    # screen, and then the few that are played.
    wide = trial_deck_of(request, Notes(), plain.newcomers(supply.most))
    base = ManaBase(wide.setup, supply.most, cuts.most, swaps, is_singleton=game.most_copies == 1)
    lands = shortlist(base, swaps)
    names = [name for each in lands.adds for name in each.adds]
    played = trial_deck_of(request, Notes(), plain.newcomers(names))
    effort = effort_of(request)
    found = search_lands(
        *(played.setup, base, lands),
        swaps=swaps,
        games=request.games,
        seed=seed,
        effort=effort,
        threads=request.threads,
    )
    remarks = remarks_on(found, base, has_cuts=bool(cuts.most), has_adds=bool(lands.adds))
    if not found.is_clear:
        found = replace(found, after=found.before, gain=Mean(0, [0, 0]), changes={})
    library = library_with(list(found.changes), played.setup)
    gaps = Gaps(played.cards, played.setup).of_deck(set(library) - set(played.setup.library))
    add_notes(plain, found, notes)
    warn_of_cuts(plain, found, notes)
    name_untried(supply.pooled, lands, notes)
    return ManabaseAnswer(
        headline=headline(found, played) + caveat(gaps),
        changes=_changes(found),
        difference=found.gain.mean,
        difference_interval=found.gain.interval,
        measure="tempo" if request.query is None else "probability",
        before=Score(*found.before),
        after=Score(*found.after),
        swaps=_swaps(found, base, supply),
        kept=cuts.kept,
        tried=[each.adds[0] for each in lands.adds],
        formats=supply.legality.formats,
        games=found.games,
        search_games=found.searched,
        seed=seed,
        player=effort.name,
        game=game.name,
        deck_size=plain.situation.deck.size,
        not_played_in_full=gaps,
        remarks=remarks,
        shows_cards=request.cards,
        list=list_text(played.deck_with(library)),
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _check_games(request: ManabaseRequest) -> None:
    games = request.games
    admit_games(
        games_in_all(games, request.swaps), "This search", Message("Lower {games}"), "manabase"
    )
    if games is not None and not _FEWEST_GAMES <= games <= MOST_GAMES:
        raise InputError(
            Message(
                "{games} is {:,}, but a search takes {} to {:,}.", games, _FEWEST_GAMES, MOST_GAMES
            ),
            "games",
        )


def _changes(found: Finding) -> list[LandChange]:
    gone, come = Counter[str](), Counter[str]()
    for cut, add, copies in found.changes:
        gone[cut] -= copies
        come[add] += copies
    return [LandChange(*each) for each in [*gone.items(), *come.items()]]


def _swaps(found: Finding, base: ManaBase, supply: Supply) -> list[LandSwap]:
    added = {change.add for change in found.changes}
    alike = {
        name: [other for other in each.names if other not in added][:_ALIKE]
        for each in base.classes
        for name in added.intersection(each.names)
    }
    return [
        LandSwap(
            *change,
            *gain,
            alike[change.add],
            supply.lands[change.add].price,
            base.life[change.add] > 0,
        )
        for change, gain in found.changes.items()
    ]
