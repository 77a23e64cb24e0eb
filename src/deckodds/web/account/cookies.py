"""The cookies. None is set until a visitor comes to sign in or up."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection
from starlette.responses import Response

from deckodds.accounts.sessions import DAYS

_DAY = 24 * 3600


@dataclass(frozen=True)
class Cookie:
    name: str
    seconds: int | None

    def of(self, request: HTTPConnection) -> str:
        return request.cookies.get(self._name(request), "")

    def give(self, request: HTTPConnection, response: Response, value: str) -> None:
        self._set(request, response, value, self.seconds)

    def take(self, request: HTTPConnection, response: Response) -> None:
        if self.of(request):
            self._set(request, response, "", 0)

    def _name(self, request: HTTPConnection) -> str:
        """A browser takes a `__Host-` cookie only from this very host, and only over HTTPS."""
        return f"__Host-{self.name}" if _is_secure(request) else self.name

    def _set(self, request: HTTPConnection, reply: Response, value: str, age: int | None) -> None:
        name, secure = self._name(request), _is_secure(request)
        reply.set_cookie(name, value, max_age=age, secure=secure, httponly=True, samesite="lax")


def _is_secure(request: HTTPConnection) -> bool:
    """uvicorn takes the scheme from X-Forwarded-Proto, if a trusted proxy sent it."""
    return bool(request.scope["scheme"] == "https")


SESSION = Cookie("deckodds-session", DAYS * _DAY)
FORM = Cookie("deckodds-form", None)
"""What the forms' tokens are made from, before there is a session."""
KNOWN = Cookie("deckodds-known", 365 * _DAY)
"""It signs nobody in. It spares this browser the throttle that strangers' guesses set off."""
NEWS = Cookie("deckodds-news", 60)
"""What has just been done. The page that says so takes it away."""
