"""How a door that many people share keeps a hand on a question while it is answered."""

from collections.abc import Collection
from contextvars import ContextVar
from typing import Any


class Supervisor:
    """This one lets everything be."""

    def admit(self, given: dict[str, Any], options: Collection[str]) -> dict[str, Any]:
        """What to ask instead of `given`, of a question that takes these options."""
        return given

    def checkpoint(self) -> None:
        """Called all through long work. Raising stops it."""

    def service_failed(self) -> None:
        """Any card data that is now missing may be the card service's fault."""


_NOBODY = Supervisor()
SUPERVISOR = ContextVar("supervisor", default=_NOBODY)


def checkpoint() -> None:
    SUPERVISOR.get().checkpoint()
