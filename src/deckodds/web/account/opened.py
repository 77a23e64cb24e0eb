"""The save that a page was opened from. The address holds its id, but never its name."""

from contextlib import suppress
from typing import NamedTuple

from fastapi import Request

from deckodds.accounts.save import ID
from deckodds.model.errors import DeckoddsError
from deckodds.web.account.router import ask_clerk
from deckodds.web.account.visit import Visit


class Opened(NamedTuple):
    id: str = ""
    name: str = ""
    """Empty unless it is in the visitor's account. The script knows those in the browser."""

    def added_to(self, link: str) -> str:
        return f"{link}{'&' if '?' in link else '?'}opened={self.id}" if self.id else link


async def open_save(request: Request, save_id: str, *, is_named: bool = False) -> Opened:
    """Finds the save and keeps it for the reply. A page that `is_named` already needs no name."""
    opened, visit = Opened(save_id if ID.fullmatch(save_id) else ""), Visit(request)
    if opened.id and visit.token and not is_named:
        with suppress(DeckoddsError):  # the calculator works without the accounts
            opened = Opened(save_id, await ask_clerk(visit, lambda: visit.shelf.get(save_id).name))
    request.state.opened = opened
    return opened
