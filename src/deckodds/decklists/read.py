"""The way in: a file, an example's name or a list's text becomes a Deck."""

import re
from pathlib import Path

from deckodds.decklists.files import text_of
from deckodds.decklists.plain import read_plain
from deckodds.model.deck import Deck
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes
from deckodds.model.words import listed, quoted

_EXAMPLES = Path(__file__).with_name("examples")
_FILE_NAME = re.compile(r"(?![0-9]+x? ).{1,500}\.(?:txt|dec|dek|dck|cod|csv|ydk|json)", re.I)
_OTHER_FORMAT = re.compile(
    r'<|\{|ydke://|(?:.*\n)?#main\n|.*\b(?:name|card)"?[,;]|.*[,;]"?name', re.I
)


def read_deck(source: Path | str, notes: Notes) -> Deck:
    if str(source).startswith("example:"):
        source = _example(str(source).removeprefix("example:"))
    if isinstance(source, str) and _FILE_NAME.fullmatch(source):
        raise InputError(
            f"{quoted(source)} looks like a file's name, but a string is read as the list itself. "
            "Give the list's text or, in Python, a pathlib.Path.",
            "deck",
        )
    text = text_of(source, "deck")
    if _OTHER_FORMAT.match(text.lstrip()[:500]):
        raise InputError("Only plain text lists can be read. Export the deck as text.", "deck")
    return read_plain(text, notes).deck(notes)


def _example(name: str) -> Path:
    examples = {path.stem: path for path in sorted(_EXAMPLES.glob("*.txt"))}
    if name not in examples:
        known = listed([f"example:{known}" for known in examples], "or")
        raise InputError(f"There is no example deck {quoted(name)}. Try {known}.", "deck")
    return examples[name]
