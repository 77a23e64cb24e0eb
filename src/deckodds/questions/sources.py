"""`sources`: how many sources of a colour a cost needs."""

from bisect import bisect_left
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BeforeValidator

from deckodds.cards.data.lookup import Lookup
from deckodds.exact import karsten
from deckodds.exact.hypergeometric import at_least
from deckodds.model.deck import Deck
from deckodds.model.errors import InputError
from deckodds.model.games import Game
from deckodds.model.messages import Message, OptionName, OptionValue
from deckodds.model.notes import Notes
from deckodds.model.words import counted
from deckodds.questions.answer import Answer
from deckodds.questions.options import GameOptions, Percent, Positive
from deckodds.questions.question import Help, question
from deckodds.questions.scenario.library import build_library
from deckodds.questions.scenario.notes import describe_library
from deckodds.questions.scenario.plain_draws import land_count, plain_draws
from deckodds.show.report import Cell, Table

_COSTS = ("C", "CC", "CCC")
_LAST_TURN = 6
_USUAL_TARGET = 90
_HIGHEST_VALUE, _MOST_PIPS = 10, 5
_COMMANDER_SIZES = (98, 99)
_KARSTENS_LANDS = {40: 17, 60: 25, 99: 41}

_Model = Annotated[
    Literal["plain", "karsten"],
    BeforeValidator(lambda name: name.strip().lower() if isinstance(name, str) else name),
]


@dataclass(frozen=True, kw_only=True)
class SourcesRequest(GameOptions):
    target: Annotated[
        Percent | None,
        Help(
            "The percent of games in which to have them. Default: 90; in Karsten's model, 89 plus "
            "the mana value.",
            "P",
        ),
    ] = None
    model: Annotated[
        _Model,
        Help("plain counts draws; karsten adds mulligans, and assumes enough lands.", "MODEL"),
    ] = "plain"
    lands: Annotated[
        Positive | None,
        Help("For Karsten's model, the deck's lands. Default: the list's, else 25 in 60 cards."),
    ] = None


@dataclass(frozen=True)
class SourcesRow:
    cost: str
    turn: int
    sources: int | None


@dataclass(frozen=True, kw_only=True, repr=False)
class SourcesAnswer(Answer):
    game: str
    deck_size: int
    rows: list[SourcesRow]
    model: str = "plain"
    lands: int | None = None
    """None in the plain model, which does not count them."""

    def _body(self) -> tuple[list[str], list[Table]]:
        return [], [self._by_turn() if self.model == "plain" else self._by_mana_value()]

    def _by_mana_value(self) -> Table:
        found = {(row.turn, row.cost.count("C")): row.sources for row in self.rows}
        pips = range(1, _MOST_PIPS + 1)
        return Table(
            "Fewest sources, by the cost's coloured symbols (2CC is CC at mana value 4)",
            ["Mana value", *("C" * number for number in pips)],
            [
                [value, *(found.get((value, number)) for number in pips)]
                for value in dict.fromkeys(row.turn for row in self.rows)
            ],
        )

    def _by_turn(self) -> Table:
        by_cost: dict[str, list[Cell]] = {}
        for row in self.rows:
            by_cost.setdefault(row.cost, [row.cost]).append(row.sources)
        turns = dict.fromkeys(f"Turn {row.turn}" for row in self.rows)
        return Table("Fewest sources", ["Cost", *turns], list(by_cost.values()))


@question(SourcesRequest)
def sources(request: SourcesRequest) -> SourcesAnswer:
    """The fewest sources of a colour that a cost needs, by turn or in Frank Karsten's model."""
    return (_plain if request.model == "plain" else _karstens)(request, Notes())


def _plain(request: SourcesRequest, notes: Notes) -> SourcesAnswer:
    game, deck, turns = plain_draws(request, _LAST_TURN, notes)
    size = deck.size
    percent = request.target or _USUAL_TARGET
    target = Fraction(str(percent)) / 100
    if request.lands is not None:
        notes.warn(
            Message(
                "{lands} changes nothing in the plain model. {}.", OptionValue("model", "karsten")
            )
        )

    def fewest(symbols: int, turn: int) -> int | None:
        seen = game.seen_by(turn, request.on_the_draw)
        if min(turn, seen) < symbols:
            return None
        return bisect_left(range(size), target, key=lambda n: at_least(symbols, n, size, seen))

    rows = [SourcesRow(cost, turn, fewest(len(cost), turn)) for cost in _COSTS for turn in turns]
    notes.assume(
        "C is one coloured symbol. A source counts once drawn, tapped or not, and one is played "
        "a turn. Mana for the rest of the cost is not counted."
    )
    return SourcesAnswer(
        headline=f"Sources of a colour to have it in {percent:g}% of games "
        f"{game.seat(request.on_the_draw)}, in {size} cards",
        game=game.name,
        deck_size=size,
        rows=rows,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _karstens(request: SourcesRequest, notes: Notes) -> SourcesAnswer:
    deck, game = build_library(request.deck, None, request, Lookup(notes), notes)
    size = deck.size
    if not game.is_magic:
        raise InputError(
            Message(
                "Karsten's model is of Magic's lands and mulligans, which {} does not have. "
                "Choose another {model}.",
                game.title,
            ),
            "model",
        )
    if size < karsten.HAND:
        raise InputError(f"The hand takes 7 cards, but the deck has only {size}.", "size")
    lands = request.lands or _lands_in(request, deck, game, notes)
    if lands > size:
        raise InputError(f"There are {lands} lands, but the deck has only {size} cards.", "lands")
    is_commander = game.name == "commander" or size in _COMMANDER_SIZES
    target = None if request.target is None else Fraction(str(request.target)) / 100
    rows = [
        SourcesRow(
            f"{value - pips or ''}{'C' * pips}",
            value,
            karsten.fewest_sources(size, lands, value, pips, is_commander, target),
        )
        for value in range(1, _HIGHEST_VALUE + 1)
        for pips in range(1, min(value, _MOST_PIPS) + 1)
    ]
    describe_library(deck, game, notes)
    _describe_karstens(request, game, notes, is_commander=is_commander)
    if any(row.sources is None for row in rows):
        notes.warn("A cost has no number where the deck cannot have that many lands by its turn.")
    return SourcesAnswer(
        headline=f"Sources of a colour in Frank Karsten's model, with {counted(lands, 'land')} in "
        f"{size} cards" + (f" and a target of {request.target:g}%" if request.target else ""),
        game=game.name,
        deck_size=size,
        rows=rows,
        model="karsten",
        lands=lands,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _lands_in(request: SourcesRequest, deck: Deck, game: Game, notes: Notes) -> int:
    if request.deck is None:
        nearest = min(_KARSTENS_LANDS, key=lambda size: abs(size - deck.size))
        lands = round(deck.size * _KARSTENS_LANDS[nearest] / nearest)
        notes.assume(
            Message(
                "{}, after Karsten's {} in {} cards. Give your own number with {lands}.",
                counted(lands, "land"),
                _KARSTENS_LANDS[nearest],
                nearest,
            )
        )
        return lands
    return land_count(deck, game, Message("Give their number with {lands}"), notes)


def _describe_karstens(
    request: SourcesRequest, game: Game, notes: Notes, *, is_commander: bool
) -> None:
    target = "(89 + M)%"
    if request.target is not None:
        target = f"your {request.target:g}%, in place of the model's {target}"
    notes.assume(
        "C is one coloured symbol. A cost of mana value M gets the fewest sources for which, in "
        f"the games with M lands by turn M, the chance of its colour reaches {target}. Only lands "
        "are sources, tapped or not."
    )
    notes.assume(
        "As in Commander, you draw on turn 1, and a free first hand is kept with 3 to 5 lands."
        if is_commander
        else "You are on the play, and no mulligan is free."
    )
    notes.assume(
        "London mulligans: 7 cards are kept with 2 to 5 lands, 6 or 5 with 2 to 4, and 4 always. "
        "You bottom toward 3 lands, off-colour lands first."
    )
    for option in ("on_the_draw", "hand_size", "players"):
        if (value := getattr(request, option)) is not None and value is not False:
            notes.warn(
                Message(
                    "{} changes nothing: Karsten's model has its own rules.", OptionName(option)
                )
            )
    if game.name == "brawl":
        notes.warn(
            "Karsten's model has no rules for Brawl, so those of "
            f"{'Commander' if is_commander else 'a 60-card deck'} stand in."
        )
