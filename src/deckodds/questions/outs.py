"""`outs`: the chance of hitting at least one."""

from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Annotated

from deckodds.exact.hypergeometric import at_least
from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.words import counted
from deckodds.questions.answer import Answer, Exact
from deckodds.questions.options import Number, Positive
from deckodds.questions.question import Help, question
from deckodds.show.numbers import as_float, odds, one_in, percent
from deckodds.show.report import Share, Table

_USUAL_DRAWS = range(1, 8)


@dataclass(frozen=True)
class OutsRequest:
    outs: Annotated[Number, Help("The unseen cards that help you.", label="Outs")]
    drawn: Annotated[Number, Help("The cards to come.", label="Cards drawn")]
    _: KW_ONLY
    size: Annotated[Positive, Help("Cards in the deck.")] = 52
    seen: Annotated[
        Number, Help("Cards already seen, and so out of the deck.", label="Already seen")
    ] = 0
    jokers: Annotated[
        Number, Help("Jokers that join the deck; they are not outs.", label="Jokers added")
    ] = 0
    replace: Annotated[bool, Help("Shuffle each card back before the next is drawn.")] = False


@dataclass(frozen=True)
class DrawsRow:
    drawn: int
    probability: float
    exactly_one: float


@dataclass(frozen=True, kw_only=True, repr=False)
class OutsAnswer(Answer):
    probability: float
    exact: Exact
    exactly_one: float
    one_in: float | None
    by_draws: list[DrawsRow]

    def _body(self) -> tuple[list[str], list[Table]]:
        table = Table(
            "By cards drawn",
            ["Drawn", "At least one", "Exactly one"],
            [
                [row.drawn, Share(row.probability), Share(row.exactly_one, bar=False)]
                for row in self.by_draws
            ],
        )
        return [f"Exactly one: {percent(self.exactly_one)}"], [table]


@question(OutsRequest)
def outs(request: OutsRequest) -> OutsAnswer:
    """The chance of drawing at least one of your outs."""
    unseen = _unseen(request)

    def hits(drawn: int) -> tuple[Fraction, Fraction]:
        """The chance of at least one, and of exactly one."""
        if request.replace:
            hit = Fraction(request.outs, unseen)
            return 1 - (1 - hit) ** drawn, drawn * hit * (1 - hit) ** max(0, drawn - 1)
        some = at_least(1, request.outs, unseen, drawn)
        return some, some - at_least(2, request.outs, unseen, drawn)

    exact, exactly_one = hits(request.drawn)
    others = [drawn for drawn in _USUAL_DRAWS if request.replace or drawn <= unseen]
    deck = f"A deck of {request.size}"
    deck += f" and {counted(request.jokers, 'joker')}, which are not outs" if request.jokers else ""
    deck += f", less {counted(request.seen, 'card')} seen" if request.seen else ""
    caption = (
        f"to hit in {counted(request.drawn, 'card')}{odds(one_in(exact))}, with "
        f"{counted(request.outs, 'out')} among {unseen} unseen cards"
    )
    return OutsAnswer(
        headline=f"{percent(as_float(exact))} {caption}",
        caption=caption,
        probability=as_float(exact),
        exact=exact,
        exactly_one=as_float(exactly_one),
        one_in=one_in(exact),
        by_draws=[
            DrawsRow(drawn, *map(as_float, hits(drawn)))
            for drawn in sorted({*others, request.drawn})
        ],
        assumptions=[
            f"{deck}. Every unseen card is as likely to come as any other.",
            "Each card is shuffled back before the next is drawn."
            if request.replace
            else "A card that is drawn stays out of the deck.",
        ],
        warnings=[] if request.outs else ["With no outs, you can never hit."],
    )


def _unseen(request: OutsRequest) -> int:
    whole = request.size + request.jokers
    unseen = whole - request.seen
    deck = f"the deck has only {counted(whole, 'card')}"
    left = f"only {unseen} of the deck's {whole} cards are unseen" if request.seen else deck
    if whole > limits.LIBRARY:
        message = f"With its jokers the deck has {whole:,} cards; the limit is {limits.LIBRARY:,}."
        raise InputError(message, "jokers")
    if unseen < 1:
        raise InputError(
            f"{request.seen} cards are seen, but {deck}: none is left to draw.", "seen"
        )
    if request.outs > request.size:
        message = f"There are {request.outs} outs, but only {request.size} cards that can be one."
        raise InputError(message, "outs")
    if request.outs > unseen:
        raise InputError(f"There are {request.outs} outs, but {left}.", "outs")
    if request.drawn > unseen and not request.replace:
        raise InputError(f"{request.drawn} cards are drawn, but {left}.", "drawn")
    return unseen
