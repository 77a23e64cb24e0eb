"""Gets the text of a file, however it was saved."""

import os
import re
from pathlib import Path
from typing import BinaryIO

from deckodds.model import limits
from deckodds.model.errors import InputError, OversizeError
from deckodds.model.names import suggestion

ADDRESS = re.compile(r"https?:/|www\.|[\w.-]{1,60}\.(?:com|net|org|gg|io)/", re.I)
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
"""The encodings to try. With ASCII listed, valid UTF-8 is taken without weighing the others."""
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.M)
_BINARY = re.compile("[\x00-\x08\ud800-\udfff]")


def text_of(source: Path | str, field: str) -> str:
    """The text of a file, or text as given; a string is never opened.

    Line ends become plain, and so does what comes with text copied from a page or a chat.
    """
    if isinstance(source, Path):
        source = _read_path(source, field)
    elif len(source.encode(errors="replace")) > limits.FILE_BYTES:
        raise _too_large(field)
    if _BINARY.search(source) or source.startswith(("%PDF", "{\\rtf")):
        raise _not_text(field)
    text = _LINE_END.sub("\n", _INVISIBLE.sub("", source))
    return _FENCE.sub("", text.replace("\xa0", " "))


def read_stream(stream: BinaryIO, field: str) -> str:
    from charset_normalizer import from_bytes  # a question with no file does without it

    data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise _too_large(field)
    text = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if text is None:
        raise _not_text(field)
    return str(text)


def _as_on_disk(path: Path) -> Path:
    """The path as the system can open it: in UTF-8, if the locale cannot spell its accents."""
    try:
        os.fsencode(path)
    except UnicodeEncodeError:
        return Path(os.fsdecode(str(path).encode(errors="surrogateescape")))
    return path


def _read_path(path: Path, field: str) -> str:
    try:
        with _as_on_disk(path).expanduser().open("rb") as stream:
            return read_stream(stream, field)
    except FileNotFoundError:
        raise InputError(f"There is no file {path}.{_near_files(path)}", field) from None
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {reason}. Name a text file.", field) from None


def _near_files(path: Path) -> str:
    from difflib import get_close_matches  # only a mistake pays for this import

    try:
        names = [other.name for other in path.parent.iterdir()]
    except OSError:
        names = []
    wanted = _stem(path.name)
    alike = [
        name
        for name in names
        if get_close_matches(wanted, [_stem(name)], cutoff=0.7)
        or (len(wanted) > 2 and wanted in _stem(name))
    ]
    near = get_close_matches(path.name, alike, cutoff=0)
    return suggestion(near) or " Check its name and folder."


def _stem(name: str) -> str:
    """A file's name without its endings, which unrelated files share."""
    return name.lstrip(".").partition(".")[0].casefold()


def _not_text(field: str) -> InputError:
    return InputError(
        f"The {field} file is not plain text. Save or export it as text in UTF-8, or a spreadsheet "
        "as CSV.",
        field,
    )


def _too_large(field: str) -> OversizeError:
    return OversizeError(
        f"The {field} file is past the limit of 1 MB ({limits.FILE_BYTES:,} bytes). "
        "Give one deck's cards, not a collection.",
        field,
    )
