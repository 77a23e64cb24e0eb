"""Without scripts, Save leads to a page that asks for the name."""

from collections.abc import Sequence

from fastapi import Response

from deckodds.accounts import clock
from deckodds.accounts.errors import SignedOutError
from deckodds.accounts.save import VERSION
from deckodds.accounts.tokens import new_id
from deckodds.model.errors import DeckoddsError
from deckodds.web.account.opened import Opened
from deckodds.web.account.visit import Visit, values_in
from deckodds.web.forms.form import LONGEST_ADDRESS, address
from deckodds.web.pages.page import shared_of


def naming_page(
    visit: Visit,
    link: str,
    error: DeckoddsError | None = None,
    remarks: Sequence[str] = (),
    opened: Opened | None = None,
) -> Response:
    """`remarks` are about a list that was pasted just now. `opened` is the save to update."""
    fresh = {"version": VERSION, "id": new_id(), "saved": clock.written(clock.now())}
    is_short = len(address("/signin", {"next": link})) <= LONGEST_ADDRESS
    return visit.page(
        "naming",
        error,
        kept={name: visit.text(name) or value for name, value in fresh.items()} | {"link": link},
        save_name=visit.text("name"),
        remarks=remarks,
        opened=opened or Opened(),
        is_signed_in=bool(visit.token) and not isinstance(error, SignedOutError),
        back=link if is_short else "",
        shared=shared_of(values_in(link)),
    )
