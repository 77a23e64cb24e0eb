import argparse
from pathlib import Path

from benchmarks import counting, importing

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="run.py bench")
    parser.add_argument("--only", choices=["counting", "importing"])
    parser.add_argument("--cards", type=Path, help="a .jsonl.gz bulk file; default: a made-up one")
    options = parser.parse_args()
    if options.only != "importing":
        counting.main()
        print()
    if options.only != "counting":
        importing.main(options.cards)
