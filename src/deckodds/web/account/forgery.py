"""Another site's page must not act for a visitor. Either check here would stop it alone."""

from starlette.requests import HTTPConnection

from deckodds.accounts.tokens import proves
from deckodds.web.server.errors import Refused


class StaleFormError(Refused):
    """Its token was not made from the cookie that came with it."""


def check_sender(request: HTTPConnection) -> None:
    """Browsers name the site over HTTPS and on loopback. Elsewhere they give only the origin."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site is not None:
        is_ours = site in ("same-origin", "none")
    else:
        is_ours = origin is None or origin.partition("://")[2] == request.headers.get("host")
    if not is_ours:
        raise Refused("Another site sent this form, so nothing was changed. Use this one's.", 403)


def check_token(token: str, secret: str) -> None:
    if not proves(token, secret):
        raise StaleFormError(
            "The form was out of date, or cookies are blocked, so nothing was changed. Allow "
            "this site's cookies, then open the page afresh and try again.",
            403,
        )
