"""What a visitor sees while a question waits for the card data."""

from http import HTTPStatus

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from deckodds.web.downloads import Downloads
from deckodds.web.pages.rendering import frame_of, render

router = APIRouter(include_in_schema=False)


@router.get("/download-progress")
async def download_progress(request: Request) -> Response:
    """For the script, while its own request is held."""
    downloads: Downloads = request.app.state.downloads
    return JSONResponse({"awaited": downloads.waiting > 0, "megabytes": downloads.megabytes})


async def waiting_page(request: Request, _error: Exception) -> Response:
    """It stands in for a link's page, and loads that again until it has the answer."""
    megabytes = request.app.state.downloads.megabytes
    html = render("waiting", megabytes=megabytes, shared={}, **frame_of(request))
    return HTMLResponse(html, HTTPStatus.ACCEPTED, {"Refresh": "1"})
