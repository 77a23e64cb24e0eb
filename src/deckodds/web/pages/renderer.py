"""Fills the templates in."""

import re
import zlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import HTTPConnection

from deckodds.accounts import clock, passwords, save, sessions, shelf
from deckodds.model.formats import FORMATS, title_of
from deckodds.model.games import GAMES
from deckodds.model.words import counted
from deckodds.questions.mulligan.phrases import cards_named
from deckodds.show.numbers import percent
from deckodds.show.report import Share, cell_text
from deckodds.web.account.cookies import SESSION
from deckodds.web.forms import goals, options
from deckodds.web.forms.deck_links import EXAMPLES
from deckodds.web.forms.fields import FIELDS, means_something
from deckodds.web.forms.form import LONGEST_ADDRESS, MOST_COMBOS, MOST_ROWS, address
from deckodds.web.forms.options import has_tempo
from deckodds.web.forms.pieces import stand_in
from deckodds.web.forms.usual_decks import usual_keep
from deckodds.web.pages import mulligan, simulation, tune
from deckodds.web.pages.exports import DECK_FILE, POOL_FILE
from deckodds.web.pages.outs import PRESETS
from deckodds.web.pages.page_words import in_page_words
from deckodds.web.pages.views import PAGES
from deckodds.web.server.host import is_local, is_signup_open

_WEB = Path(__file__).parent.parent


@cache
def _static(name: str) -> str:
    """The address changes with the file, so no browser pairs an old script with a new page."""
    return f"/static/{name}?v={zlib.crc32((_WEB / 'static' / name).read_bytes()):x}"


def frame_of(request: HTTPConnection) -> dict[str, object]:
    """What the top and the foot of every page need. The cookie is taken on trust for that."""
    return {
        "here": request.scope["path"],
        "is_first_download": request.app.state.downloads.is_first,
        "is_local": is_local(request),
        "is_signed_in": bool(SESSION.of(request)),
        "is_signup_open": is_signup_open(),
        "owner": sessions.owner_of(SESSION.of(request)),
    }


_TEMPLATES = Environment(
    loader=FileSystemLoader(_WEB / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters |= {"percent": percent, "cell": cell_text, "page_words": in_page_words}
_TEMPLATES.filters |= {"cards_named": cards_named}
_TEMPLATES.tests["matching"] = lambda name, pattern: bool(re.match(pattern, name))
_TEMPLATES.tests["share"] = lambda cell: isinstance(cell, Share)
_TEMPLATES.globals |= {
    "address": address,
    "counted": counted,
    "has_tempo": has_tempo,
    "means_something": means_something,
    "FIELDS": FIELDS,
    "stand_in": stand_in,
    "static": _static,
    "usual_keep": usual_keep,
    "written": clock.written,
    "zip": zip,
    "DECK_FILE": DECK_FILE,
    "EXAMPLES": EXAMPLES,
    "FORMAT_TITLES": [(name, title_of(name)) for name in FORMATS],
    "GAMES": GAMES,
    "GAME_TITLES": [(game.name, game.title) for game in GAMES.values()],
    "LONGEST_ADDRESS": LONGEST_ADDRESS,
    "LONGEST_SAVE_NAME": save.LONGEST_NAME,
    "MODES": mulligan.MODES,
    "MOST_COMBOS": MOST_COMBOS,
    "MOST_ROWS": MOST_ROWS,
    "MOST_SAVES": shelf.MOST,
    "PAGES": PAGES,
    "POOL_FILE": POOL_FILE,
    "PRESETS": PRESETS,
    "SEED": options.SEED,
    "SHORTEST_PASSWORD": passwords.SHORTEST,
    "SIMULATION_GAMES": simulation.GAMES,
    "TITLES": {page.path: page.title for page in PAGES.values()},
    "TUNE_GAMES": tune.GAMES,
    "VERBS": goals.VERBS,
}


def render(template: str, **context: object) -> bytes:
    return _TEMPLATES.get_template(f"{template}.html").render(context).encode(errors="replace")
