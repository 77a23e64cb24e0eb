"""Puts the server together."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

from deckodds.web.pages.routes import router


def create_app() -> FastAPI:
    app = FastAPI(docs_url=None, redoc_url=None)
    app.include_router(router)
    files = StaticFiles(directory=Path(__file__).with_name("static"), check_dir=False)
    app.mount("/static", files, name="static")
    app.add_middleware(GZipMiddleware)
    return app
