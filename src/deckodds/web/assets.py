"""Serves the style sheet, the script and the icons."""

from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=Path(__file__).with_name("static"))

    async def get_response(self, path: str, scope: Scope) -> Response:
        reply = await super().get_response(path, scope)
        # An address with a version changes with its file. Others are checked by their ETag.
        is_versioned = scope["query_string"].startswith(b"v=")
        caching = "public, max-age=31536000, immutable" if is_versioned else "public, no-cache"
        reply.headers["Cache-Control"] = caching
        return reply
