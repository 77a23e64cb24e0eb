"""The plain fields of the forms. Each takes its label and its bounds from a question's request."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, get_args

from pydantic.fields import FieldInfo

from deckodds.model import limits
from deckodds.model.games import Game, Mulligan
from deckodds.questions.catalogue import QUESTIONS
from deckodds.questions.question import Help

_ON_A_SERVER = {"games": limits.GAMES_OVER_HTTP}
_MEANS_SOMETHING: dict[str, Callable[[Game], bool]] = {
    **dict.fromkeys(("players", "opponents_pay", "destroy_land_on"), lambda game: game.is_magic),
    **dict.fromkeys(("extra_draws", "looks"), lambda game: game.has_turns),
    "mulligans": lambda game: game.most_mulligans > 0,
    "keep": lambda game: game.most_mulligans > 0,
    "max_mulligans": lambda game: game.mulligan is Mulligan.LONDON,
}


class PlainField(NamedTuple):
    label: str
    least: int
    most: int


def means_something(name: str, game: Game) -> bool:
    """Whether the option can change an answer in this game."""
    return name not in _MEANS_SOMETHING or _MEANS_SOMETHING[name](game)


def _parts(annotation: Any) -> Iterator[Any]:
    """All that an annotation is made of, however deep."""
    for part in annotation.metadata if isinstance(annotation, FieldInfo) else get_args(annotation):
        yield part
        yield from _parts(part)


def _labelled() -> Iterator[tuple[str, PlainField]]:
    for question in QUESTIONS:
        for name, option in inspect.signature(question).parameters.items():
            parts = list(_parts(option.annotation))
            least = max((part.ge for part in parts if hasattr(part, "ge")), default=0)
            most = min((part.le for part in parts if hasattr(part, "le")), default=limits.LIBRARY)
            for about in parts:
                if isinstance(about, Help) and about.label:
                    yield name, PlainField(about.label, least, _ON_A_SERVER.get(name, most))


FIELDS = dict(_labelled())
"""By the option's name. An option that several requests declare is labelled in one of them."""
