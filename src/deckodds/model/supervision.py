"""Hooks by which a shared server limits and stops a question while it is answered."""

from collections.abc import Collection
from contextvars import ContextVar
from typing import Any


class Supervisor:
    """The default supervisor, which limits nothing. A server overrides it."""

    def admit(self, given: dict[str, Any], options: Collection[str]) -> dict[str, Any]:
        """The arguments to use in place of `given`, for a question that takes these options."""
        return given

    def checkpoint(self) -> None:
        """Called all through long work. Raising stops it."""

    def service_failed(self) -> None:
        """Called when the card service fails, so that missing data may be put down to that."""


_NOBODY = Supervisor()
SUPERVISOR = ContextVar("supervisor", default=_NOBODY)


def checkpoint() -> None:
    SUPERVISOR.get().checkpoint()
