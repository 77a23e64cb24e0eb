"""`deckodds.probability` beside icepool."""

from collections.abc import Callable
from fractions import Fraction
from statistics import geometric_mean

from benchmarks.measure import in_fresh_process
from benchmarks.workloads import WORKLOADS, Workload

_REPEATS = 5
_WARM_UP = Workload("warm-up", "X", {"X": 1}, 3, {"draws": 1}, [{"X": 1}])
"""Loads each library's lazy parts, and shares no card or number with any workload."""


def _ours(number: int, with_tables: bool) -> Callable[[], Fraction]:
    import deckodds

    def solve(workload: Workload) -> Fraction:
        if with_tables:
            return deckodds.chance(workload.query, **workload.keywords).exact
        return deckodds.probability(workload.query, **workload.keywords)

    solve(_WARM_UP)
    return lambda: solve(WORKLOADS[number])


def _icepool(number: int) -> Callable[[], Fraction]:
    from benchmarks.peer_icepool import solve

    solve(_WARM_UP)
    return lambda: solve(WORKLOADS[number])


def main() -> None:
    from benchmarks.peer_icepool import CAN_SOLVE

    print("| workload | `probability` | icepool | times faster | whole `chance` | peak memory |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    ratios = []
    for number, workload in enumerate(WORKLOADS):
        ours, theirs, whole = [], [], []
        for _ in range(_REPEATS):  # in turns, so that a busy moment slows both sides
            ours.append(in_fresh_process(_ours, number, False))
            whole.append(in_fresh_process(_ours, number, True))
            if workload in CAN_SOLVE:
                theirs.append(in_fresh_process(_icepool, number))
        if len({run.result for run in ours + theirs + whole}) != 1:
            raise SystemExit(f"The answers for {workload.name} differ.")
        peer = "- | -"
        if theirs:
            ratios.append(min(theirs).seconds / min(ours).seconds)
            peer = f"{min(theirs).seconds * 1000:,.1f} ms | {ratios[-1]:.1f}"
        print(
            f"| {workload.name} | {min(ours).seconds * 1000:,.1f} ms | {peer} "
            f"| {min(whole).seconds * 1000:,.1f} ms | {max(r.megabytes for r in whole):.0f} MB |",
            flush=True,
        )
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f} times faster than icepool.")
