"""Whether the server is someone's own, or a site for others."""

import os
import re
from ipaddress import IPv6Address, ip_address

from starlette.requests import HTTPConnection

HOSTED = "DECKODDS_HOSTED"
"""Set by `deckodds serve` for its workers, when others can reach it."""
NO_SIGNUP = "DECKODDS_NO_SIGNUP"
"""Likewise, for --no-signup."""
HOST = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::[0-9]+)?")
"""A Host header. One of its two groups is the name."""

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower().removesuffix(".").rpartition(".")[2] == "localhost"


def is_signup_open() -> bool:
    return os.environ.get(NO_SIGNUP) != "1"


def is_private(request: HTTPConnection) -> bool:
    """It came in on loopback, to a server that is not meant for others."""
    host, _ = request.scope.get("server") or ("", None)
    return os.environ.get(HOSTED) != "1" and is_loopback(host)


def is_local(request: HTTPConnection) -> bool:
    """The visitor is at this machine, so a page may say that the question stays on it."""
    return is_private(request) and not any(name in request.headers for name in _PROXY_HEADERS)


def is_safe_for_passwords(request: HTTPConnection) -> bool:
    """Over HTTPS, or from a browser at this machine with no proxy between."""
    if request.scope["scheme"] == "https":
        return True
    client = request.client.host if request.client else ""
    host = HOST.fullmatch(request.headers.get("host", ""))
    is_direct = not any(name in request.headers for name in _PROXY_HEADERS)
    return bool(is_direct and is_loopback(client) and host and is_loopback(host[1] or host[2]))


def visitor_of(request: HTTPConnection) -> str:
    """Who shares one allowance of work. With IPv6 a household has a whole /64 to choose from."""
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or address.packed[:8].hex())
    return host
