"""Options that contradict each other or the game."""

from collections.abc import Sequence

from deckodds.model.errors import InputError
from deckodds.model.games import Game
from deckodds.model.goal import Count, Place, deadline_words
from deckodds.model.messages import Message, OptionName, OptionValue
from deckodds.model.terms import WITH_RESOURCES
from deckodds.model.words import quoted
from deckodds.questions.scenario.request import ScenarioRequest


def check_options(request: ScenarioRequest, game: Game) -> None:
    if request.turn and not game.has_turns:
        raise InputError(
            Message("{} has no turns. Give the cards to come with {draws}.", game.title), "turn"
        )
    if request.draws is not None:
        for field in ("turn", "hand_size", "mulligans", "keep", "max_mulligans"):
            if getattr(request, field):
                raise InputError(
                    Message(
                        "{draws} takes cards off the top instead of a hand and turns, so it "
                        "cannot go with {}. Leave one of them out.",
                        OptionName(field),
                    ),
                    field,
                )
    if request.holding is not None and request.keep is not None:
        raise InputError(
            Message(
                "{holding} fixes the opening hand, so {keep} has nothing to decide. Leave one of "
                "them out."
            ),
            "keep",
        )
    if request.max_mulligans is not None and request.max_mulligans < request.mulligans:
        raise InputError(
            Message(
                "{mulligans} {} is more than {max_mulligans} {}, which includes those taken.",
                request.mulligans,
                request.max_mulligans,
            ),
            "max_mulligans",
        )


def check_has_tempo(game: Game) -> None:
    if not (game.is_magic or game.name in WITH_RESOURCES):
        raise InputError(
            Message(
                "Whole games need cards with costs, and this is {}. For the chance of a goal, ask "
                "{deckodds chance}.",
                game.title,
            ),
            "game",
        )


def check_deadlines(
    counts: Sequence[Count], request: ScenarioRequest, game: Game, field: str
) -> None:
    for count in counts:
        if count.when is Place.PRIZES and not game.prizes:
            reason = Message("{} has no prizes. {}.", game.title, OptionValue("game", "pokemon"))
        elif count.when in (None, Place.PRIZES):
            continue
        elif request.draws is not None:
            reason = Message(
                "{draws} has no hand and no turns. Leave out the deadline, or {draws}."
            )
        elif count.when is not Place.OPENING_HAND and not game.has_turns:
            reason = Message("{} has no turns. Give the cards to come with {draws}.", game.title)
        else:
            continue
        assert count.when is not None
        raise InputError(
            f"{quoted(deadline_words(count.when))} cannot be counted: " + reason, field
        )
