"""The types in /openapi.json that FastAPI cannot see, since the questions check their own input."""

import inspect
from collections.abc import Callable
from typing import Any, get_args

from pydantic import ConfigDict, create_model

from deckodds.model import limits
from deckodds.questions.answer import Answer
from deckodds.questions.question import Help
from deckodds.web.errors import ErrorReply
from deckodds.web.jobs import THREADS

_RETRY = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_MEANINGS: dict[int | str, str] = {
    413: "The body, the decklist or the custom file is too large.",
    422: "Bad input, or a card that could not be found.",
    429: "Too many of this visitor's questions are waiting.",
    503: "The server is busy, the question ran out of time, or the card service is down.",
    "default": "Any other failure.",
}
FAILURES: dict[int | str, dict[str, Any]] = {
    status: {"model": ErrorReply, "description": meaning}
    | ({"headers": _RETRY} if status in (429, 503) else {})
    for status, meaning in _MEANINGS.items()
}
_OVER_HTTP: dict[str, dict[str, Any]] = {
    "deck": {
        "description": "A decklist's text; or example:tron, example:cantrips, example:commander."
    },
    "against": {"description": "The text of another version of the list."},
    "custom": {"description": "Your own cards, as TOML text."},
    "pool": {"description": "The text of a list of lands; each count is the most to add."},
    "games": {"maximum": limits.GAMES_OVER_HTTP},
}


def body_of(question: Callable[..., Answer]) -> dict[str, Any]:
    options = [
        option
        for option in inspect.signature(question).parameters.values()
        if option.name != THREADS
    ]
    fields: dict[str, Any] = {
        option.name: (option.annotation, ... if option.default is option.empty else option.default)
        for option in options
    }
    title = f"{question.__name__.title()}Request"
    model = create_model(title, __config__=ConfigDict(extra="forbid"), **fields)
    schema = model.model_json_schema()
    for option in options:
        about = next(each for each in get_args(option.annotation) if isinstance(each, Help))
        described = {"description": about.text} | _OVER_HTTP.get(option.name, {})
        schema["properties"][option.name] |= described
    return {"required": True, "content": {"application/json": {"schema": schema}}}
