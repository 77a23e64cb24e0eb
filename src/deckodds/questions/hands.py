"""`hands`: how often an opening hand is worth keeping, mulligan by mulligan."""

from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Annotated

from deckodds.cards.data.lookup import Lookup
from deckodds.exact.budget import Budget
from deckodds.exact.odds import Deal, chances
from deckodds.model.errors import CardDataError, InputError
from deckodds.model.games import Game, Mulligan
from deckodds.model.goal import Cards, Count, Goal, Place
from deckodds.model.messages import CommandOnly, Hint, Message
from deckodds.model.notes import Notes
from deckodds.model.words import counted, quoted
from deckodds.query.finder import Finder
from deckodds.questions.answer import Answer
from deckodds.questions.options import DeckOptions, Number
from deckodds.questions.question import Help, question
from deckodds.questions.scenario.card_finder import data_for, finder_for
from deckodds.questions.scenario.library import library_of
from deckodds.questions.scenario.mulligan_rules import (
    USUAL_MOST,
    basic_in_hand,
    cards_dealt_first,
    check_mulligans,
    describe_mulligan,
    hand_rule,
    no_basic_error,
)
from deckodds.questions.scenario.notes import describe_library, warn_of_shortfalls
from deckodds.show.numbers import as_float, percent
from deckodds.show.report import Share, Table


@dataclass(frozen=True)
class HandsRequest(DeckOptions):
    query: Annotated[
        str | None, Help("What a hand needs. Default: 3-5 land in Commander, else 2-5 land.")
    ] = None
    _: KW_ONLY
    max_mulligans: Annotated[
        Number | None, Help("The most mulligans. Default: 2, if the game allows so many.")
    ] = None


@dataclass(frozen=True)
class HandRow:
    mulligans: int
    cards: int
    this_hand: float
    kept_by_then: float


@dataclass(frozen=True, kw_only=True, repr=False)
class HandsAnswer(Answer):
    game: str
    deck_size: int
    rows: list[HandRow]

    def _body(self) -> tuple[list[str], list[Table]]:
        table = Table(
            "By mulligan",
            ["Mulligans", "Cards", "This hand", "Kept by then"],
            [
                [row.mulligans, row.cards, Share(row.this_hand), Share(row.kept_by_then)]
                for row in self.rows
            ],
        )
        return [], [table]


@question(HandsRequest)
def hands(request: HandsRequest) -> HandsAnswer:
    """The chance of a hand worth keeping, mulligan by mulligan."""
    notes = Notes()
    lookup = Lookup(notes)
    deck, game = library_of(request, lookup, notes)
    data = data_for(deck, game, request, lookup, notes)
    finder = finder_for(deck, data, request, notes, is_whole=request.deck is not None)
    rule = _rule(request.query, game, finder)
    hand = game.hand_size(request.on_the_draw)
    if hand > deck.size:
        raise InputError(
            f"The hand takes {counted(hand, 'card')}, but the deck has only {deck.size}.",
            "hand_size",
        )
    copies = tuple(card.copies for card in deck.cards)
    basic = basic_in_hand(game, finder, notes)
    first = cards_dealt_first(game, finder, notes)
    most = _most_mulligans(request.max_mulligans, game)
    rows, missed, budget = [], Fraction(1), Budget()
    for mulligans in range(most + 1):
        bottom = game.bottomed_after(mulligans)
        swaps = mulligans > 0 and game.mulligan is Mulligan.SWAP
        deal = Deal(
            copies,
            deck.size,
            bottoms=(bottom,),
            given=basic,
            is_grid=finder.is_poker,
            swaps=swaps,
            first=first,
        )
        (chance,) = chances(rule, deal, [{Place.OPENING_HAND: hand}], budget)
        if chance is None:
            raise no_basic_error()
        if swaps and missed:
            # A swap starts from the hand that failed, so the row is about those hands alone.
            chance = 1 - (1 - chance) / missed
            notes.assume("The second row's chance is for the hands that failed, after their swap.")
        missed *= 1 - chance
        rows.append(HandRow(mulligans, hand - bottom, as_float(chance), as_float(1 - missed)))

    describe_library(deck, game, notes)
    if most:
        notes.assume(
            Message(
                "You keep the first hand that has {}; later draws do not count.",
                Hint("keep_rule", (quoted(rule.text),)),
            )
        )
        notes.assume(describe_mulligan(game))
    else:
        notes.assume("No mulligans; later draws do not count.")
    if request.on_the_draw and not game.second_hand_bonus:
        notes.warn(Message("{on_the_draw} changes nothing in the opening hand."))
    warn_of_shortfalls([rule], copies, notes)
    headline = f"{percent(rows[0].this_hand)} of opening hands have {quoted(rule.text)}"
    if most:
        headline += f"; {percent(rows[-1].kept_by_then)} within {counted(most, 'mulligan')}"
    return HandsAnswer(
        headline=headline,
        game=game.name,
        deck_size=deck.size,
        rows=rows,
        assumptions=notes.assumptions,
        warnings=notes.warnings,
    )


def _rule(query: str | None, game: Game, finder: Finder) -> Goal:
    if query is not None:
        return hand_rule(query, finder, "query")
    least = 3 if game.name == "commander" else 2
    usual = f"{least}-5 land"
    try:
        lands = finder.lands()
    except CardDataError:
        if game.is_magic:
            raise
        lands = Cards(frozenset())
    if not (lands.members or game.is_magic):
        raise InputError(
            f'Say which hands are worth keeping, as in "A or 2 B". The default, {quoted(usual)}, '
            f"is for Magic, and this deck is for {game.title}.",
            "query",
        )
    if not lands.members:
        raise InputError(
            Message(
                "With no query, a hand is kept for {}, but no card is known to be a land. Give a "
                "query, or name the lands{}.",
                quoted(usual),
                CommandOnly(', as in {copies} "24 land" or {group} "land=[A, B]"'),
            ),
            "query",
        )
    return Count(lands, least, 5, Place.OPENING_HAND, usual)


def _most_mulligans(asked: int | None, game: Game) -> int:
    if asked is not None:
        check_mulligans(game, asked, "max_mulligans")
        return asked
    return min(USUAL_MOST, game.most_mulligans)
