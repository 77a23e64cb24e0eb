"""Work in the background. It is done in child processes, which leave the GIL to the pages."""

import asyncio
import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from deckodds.cards.data.freshness import is_offline
from deckodds.cards.data.lookup import REFRESH
from deckodds.cards.data.store import home
from deckodds.web.server.downloads import Downloads
from deckodds.web.server.guard import log, log_fault
from deckodds.web.server.jobs import Job

SYNC_SECONDS = 12 * 3600.0
"""Scryfall makes a new bulk file about this often."""
RETRY_SECONDS = 900.0
_CHILD_SECONDS = 1800
_POLL_SECONDS = 0.1


async def sync_cards(game: str) -> bool:
    complaint = await _child("-m", "deckodds", "cards", "sync", "--game", game)
    if complaint is not None:
        log.warning("The card data was not updated; serving goes on. %s", complaint)
    return complaint is None


async def keep_cards_current(downloads: Downloads) -> None:
    """The worker that gets the lock keeps it, and the others stand by in case that one ends."""
    while not is_offline():
        with _alone(home() / "sync.lock") as is_ours:
            while is_ours:
                await asyncio.sleep(SYNC_SECONDS if await downloads.run() else RETRY_SECONDS)
        await asyncio.sleep(RETRY_SECONDS)


async def warm_up() -> None:
    """A failure here costs only time: the first simulation then does the same work."""
    try:
        file = await asyncio.to_thread(_engine_file)
        while not file.exists():
            with _alone(file.with_name("engine.lock")) as is_ours:
                if is_ours:
                    log.info("Compiling the simulator, once. The other pages work meanwhile.")
                    await _child("-c", "from deckodds.sim.crew import ENGINE; ENGINE.load()")
                    break
            await asyncio.sleep(_POLL_SECONDS)
        job = Job(_load, may_compile=True)
        await asyncio.wait([job.ended])
        job.result()
    except Exception as error:
        log_fault(error)


def _engine_file() -> Path:
    from deckodds.sim.native.loader import cache_file

    return cache_file()


def _load() -> None:
    """A first question loads the engine and the grammars. Its cards are all built in."""
    from deckodds.questions.simulate.ask import simulate

    REFRESH.set(lambda _store: None)  # downloads are a child's work
    custom = '["Trial"]\ntext = "Draw a card."'
    simulate("cast Trial by turn 1", copies="4 Trial, 20 land", custom=custom, games=1)


@contextlib.contextmanager
def _alone(file: Path) -> Iterator[bool]:
    """Whether no other process is at this work."""
    lock, is_ours = FileLock(file), True
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        is_ours = False
    except (OSError, NotImplementedError):
        pass  # the work itself will find out whether the folder can be used
    try:
        yield is_ours
    finally:
        lock.release()


async def _child(*arguments: str) -> str | None:
    """Runs Python, and returns why it failed, if it did."""
    try:
        with (
            tempfile.TemporaryFile() as errors,
            subprocess.Popen(
                [sys.executable, "-P", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,  # so that Ctrl-C is not taken for its failure
            ) as child,
        ):
            try:
                async with asyncio.timeout(_CHILD_SECONDS):
                    while child.poll() is None:
                        await asyncio.sleep(_POLL_SECONDS)
            finally:
                child.kill()
            errors.seek(0)
            said = " ".join(errors.read().decode(errors="replace").split())
            return said if child.returncode else None
    except TimeoutError:
        return "It took too long."
    except OSError as error:
        return str(error)
