import argparse
from pathlib import Path

from benchmarks import counting, importing, serving

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="run.py bench")
    parser.add_argument("--only", choices=["counting", "importing", "serving"])
    parser.add_argument("--cards", type=Path, help="a .jsonl.gz bulk file; default: a made-up one")
    options = parser.parse_args()
    if options.only in (None, "counting"):
        counting.main()
        print()
    if options.only in (None, "importing"):
        importing.main(options.cards)
        print()
    if options.only in (None, "serving"):
        serving.main()
