import argparse
from collections.abc import Callable
from pathlib import Path

from benchmarks import (
    advice,
    counting,
    growing,
    importing,
    mulligans,
    serving,
    simulating,
    starting,
    tuning,
)

if __name__ == "__main__":
    parts: dict[str, Callable[[], None]] = {
        "counting": counting.main,
        "growing": growing.main,
        "starting": starting.main,
        "simulating": lambda: simulating.main(options.cards, options.lists),
        "mulligans": mulligans.main,
        "tuning": tuning.main,
        "advice": lambda: advice.main(options.cards, options.lists),
        "importing": lambda: importing.main(options.cards),
        "serving": serving.main,
    }
    parser = argparse.ArgumentParser(prog="run.py bench")
    parser.add_argument("--only", choices=list(parts))
    parser.add_argument("--cards", type=Path, help="a .jsonl.gz bulk file; default: a made-up one")
    parser.add_argument("--lists", type=Path, help="a folder of real lists; it needs --cards")
    options: argparse.Namespace = parser.parse_args()
    for name, run in parts.items():
        if options.only in (None, name):
            run()
            print()
