"""Timing and memory, each measured in a process of its own so that every cache is cold."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The whole process at its largest; NaN where the system does not tell."""
    result: Any


def in_fresh_process(prepare: Callable[..., Callable[[], Any]], *arguments: Any) -> Run:
    """`prepare` does the imports and returns the work to be timed."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(_run, prepare, *arguments).result()


def cpu_seconds(work: Callable[[], object]) -> Callable[[], float]:
    """On a shared machine the processor's time is steadier than the clock's."""

    def timed() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return timed


def _run(prepare: Callable[..., Callable[[], Any]], *arguments: Any) -> Run:
    work = prepare(*arguments)
    start = time.perf_counter()
    result = work()
    return Run(time.perf_counter() - start, _peak_megabytes(), result)


def _peak_megabytes() -> float:
    if sys.platform == "win32":
        return float("nan")
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)
