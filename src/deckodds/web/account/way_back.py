"""The calculation that a visitor left for the account pages. Their addresses hand it on."""

from collections.abc import Mapping
from urllib.parse import parse_qsl

from deckodds.accounts.save import LINK
from deckodds.web.pages.form import LONGEST_ADDRESS, Values

_ACCOUNT_PAGES = ("/account", "/saves", "/sign")


def own_link(wanted: str) -> str:
    """Only ever a page of this site."""
    return wanted if len(wanted) <= LONGEST_ADDRESS and LINK.fullmatch(wanted) else ""


def way_back(given: Mapping[str, str]) -> str:
    links = (own_link(given.get(name, "")) for name in ("from", "next"))
    return next((link for link in links if link and not link.startswith(_ACCOUNT_PAGES)), "")


def values_in(link: str) -> Values:
    return dict(parse_qsl(link.partition("?")[2]))
