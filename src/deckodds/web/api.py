"""`POST /api/<question>`, for every question in the catalogue."""

import inspect
import json
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn, get_args

from fastapi import APIRouter, Request, Response
from pydantic import ConfigDict, create_model

from deckodds.model import limits
from deckodds.model.errors import InputError
from deckodds.model.words import quoted
from deckodds.questions.answer import Answer
from deckodds.questions.catalogue import QUESTIONS
from deckodds.questions.question import Help
from deckodds.web.server.desk import ask
from deckodds.web.server.errors import ErrorReply
from deckodds.web.server.jobs import THREADS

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


_EXAMPLE = 'Send the options as one JSON object, as in {"query": "A", "copies": "4 A"}.'
_MOST_BRACKETS = 100_000
"""The JSON parser keeps the GIL, for over a second if a body is all lists."""

router = APIRouter(prefix="/api")


def _add_route(question: Callable[..., Answer]) -> None:
    options = inspect.signature(question).parameters
    kinds = {name: get_args(option.annotation)[0] for name, option in options.items()}
    others = {name for name, kind in kinds.items() if kind not in (bool, bool | None)}

    def answer(body: bytes) -> str:
        given = _options(body)
        for name in given.keys() & others:
            # Python would take true for 1.
            if any(isinstance(each, bool) for each in _values(given[name])):
                raise InputError(f"{quoted(name)} takes a number or text, not true or false.", name)
        return json.dumps(question(**given).to_dict(), separators=(",", ":"))

    async def endpoint(request: Request) -> Response:
        for name in request.query_params:
            # Passing over it would answer another question than the one that was meant.
            raise InputError(f"{quoted(name)} is in the address. {_EXAMPLE}", name)
        text = await ask(request, answer, body=await request.body())
        return Response(text, media_type="application/json")

    name = question.__name__
    router.add_api_route(
        f"/{name}",
        endpoint,
        methods=["POST"],
        name=f"api_{name}",
        operation_id=name,
        summary=name,
        description=inspect.getdoc(question),
        response_model=inspect.signature(question).return_annotation,
        response_description="The same JSON as the command's --json.",
        responses=FAILURES,
        openapi_extra={"requestBody": body_of(question)},
    )


def _options(body: bytes) -> dict[str, Any]:
    """A null is an option left out."""
    if body.count(b"[") > _MOST_BRACKETS:
        raise InputError(f"The body has over {_MOST_BRACKETS:,} square brackets. {_EXAMPLE}")
    try:
        given = json.loads(body or b"{}", object_pairs_hook=_object, parse_constant=_no_number)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"The body is not JSON, from {place}. {_EXAMPLE}") from None
    except UnicodeDecodeError:
        raise InputError(f"The body is not UTF-8. {_EXAMPLE}") from None
    except (ValueError, RecursionError):
        raise InputError(f"The body has a number too long or lists too deep. {_EXAMPLE}") from None
    if not isinstance(given, dict):
        raise InputError(f"The body is not a JSON object. {_EXAMPLE}")
    for name, value in given.items():
        if any(isinstance(each, list | dict) for each in _values(value)):
            message = f"{quoted(name)} is nested. Give text, a number, or a list of those."
            raise InputError(message, name)
    return {name: value for name, value in given.items() if value is not None}


def _values(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(name, times)] = Counter(name for name, _ in pairs).most_common(1)
        raise InputError(f"{quoted(name)} is given {times} times. Give it once.", name)
    return found


def _no_number(word: str) -> NoReturn:
    raise InputError(f"The body has {word}, which is not JSON. Give a number.")


for _question in QUESTIONS:
    _add_route(_question)
