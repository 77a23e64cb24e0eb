"""The file that holds all of an account's saves."""

import json
from collections.abc import Sequence

from deckodds.accounts import shelf
from deckodds.accounts.save import VERSION, Save, check_version, read_save
from deckodds.model.errors import InputError, OversizeError

FORMAT = "deckodds-saves"
MOST_BYTES = shelf.MOST_BYTES + 1_000 * shelf.MOST
"""The largest export: all the links, plus room for each save's name, date and keys."""

_MOST_MARKS = 250_000
"""The most opening brackets and quotes in a file. On more, parsing could hold the GIL for seconds.
"""
_WAY_OUT = "Choose a file that Export made, as it was downloaded."
TOO_LARGE = f"The file is past the limit of {MOST_BYTES / 1e6:g} MB. {_WAY_OUT}"


def write_export(saves: Sequence[Save]) -> bytes:
    export = {"format": FORMAT, "version": VERSION, "saves": [save.to_dict() for save in saves]}
    return json.dumps(export, ensure_ascii=False, indent=2).encode() + b"\n"


def read_export(data: bytes) -> list[Save]:
    export = _parsed(data)
    if not isinstance(export, dict) or export.get("format") != FORMAT:
        raise _not_ours()
    check_version(export.get("version"), "The file")
    given = export.get("saves")
    if not isinstance(given, list):
        raise _not_ours()
    if len(given) > shelf.MOST:
        raise InputError(
            f"The file has {len(given):,} saves, and an account holds {shelf.MOST:,}. {_WAY_OUT}"
        )
    return [_numbered(number, each) for number, each in enumerate(given, 1)]


def _parsed(data: bytes) -> object:
    if len(data) > MOST_BYTES:
        raise OversizeError(TOO_LARGE)
    if sum(map(data.count, (b"[", b"{", b'"'))) > _MOST_MARKS:
        raise _not_ours()
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"The file is not JSON, from {place}. {_WAY_OUT}") from None
    except UnicodeDecodeError:
        raise InputError(f"The file is not UTF-8 text. {_WAY_OUT}") from None
    except (ValueError, RecursionError):
        raise _not_ours() from None


def _numbered(number: int, given: object) -> Save:
    try:
        return read_save(given if isinstance(given, dict) else {})
    except InputError as error:
        raise InputError(f"Save {number} in the file cannot be read. {error.message}") from None


def _not_ours() -> InputError:
    return InputError(f"The file is not an export of deckodds's saves. {_WAY_OUT}")
