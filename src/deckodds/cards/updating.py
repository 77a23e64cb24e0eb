"""Fills the store from a bulk file, on disk or at Scryfall."""

import io
import tempfile
from pathlib import Path

from deckodds.cards.bulk import BadBulkFileError, BulkFile
from deckodds.cards.lookup import is_offline
from deckodds.cards.pace import Pace
from deckodds.cards.scryfall import Progress, Scryfall
from deckodds.cards.store import DamagedStoreError, Store
from deckodds.model.errors import CardDataError, InputError, ServiceError
from deckodds.model.notes import Notes

_UNCHANGED = "The stored card data is unchanged."


def import_file(path: Path, notes: Notes) -> BulkFile:
    store = _sound_store(notes)
    try:
        with path.expanduser().open("rb") as stream:
            bulk = BulkFile(stream)
            store.load(bulk, None)
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {reason}. Name a bulk file.", "file") from None
    except BadBulkFileError as error:
        raise InputError(
            f"{path} {error}. {_UNCHANGED} Give Scryfall's Oracle Cards file, whole.", "file"
        ) from None
    return bulk


def sync(progress: Progress, notes: Notes) -> tuple[BulkFile | None, str]:
    """The file that was read, or None if the store is current; and that file's date."""
    if is_offline():
        raise CardDataError(
            "DECKODDS_OFFLINE is set, so nothing can be downloaded. Unset it, or use "
            "`deckodds cards import FILE`."
        )
    store = _sound_store(notes)
    scryfall = Scryfall(Pace(store))
    try:
        latest = scryfall.bulk()
        if store.state("bulk_date") == latest.date:
            return None, latest.date
        with tempfile.TemporaryFile() as file:
            scryfall.download(latest, file, progress)
            file.seek(0)
            bulk = BulkFile(io.BufferedReader(file))
            store.load(bulk, latest.date)
    except (BadBulkFileError, ServiceError) as error:
        reason = error.message if isinstance(error, ServiceError) else f"The download {error}."
        raise ServiceError(
            f"{reason} {_UNCHANGED} Run this again, or use `deckodds cards import FILE`."
        ) from None
    except OSError as error:
        message = f"The download could not be saved ({error}). {_UNCHANGED} Free some space."
        raise CardDataError(message) from None
    return bulk, latest.date


def _sound_store(notes: Notes) -> Store:
    store = Store()
    try:
        store.check()
    except DamagedStoreError:
        notes.warn(f"The old card data was damaged, and is now in {store.set_aside()}.")
    return store
