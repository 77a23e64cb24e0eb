"""Runs a question off the event loop."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from starlette.requests import Request

Result = TypeVar("Result")


async def ask(request: Request, question: Callable[..., Result], /, **options: Any) -> Result:
    """`question(**options)`, or a DeckoddsError. It may be run twice, so it must change nothing."""
    return await asyncio.to_thread(question, **options)
