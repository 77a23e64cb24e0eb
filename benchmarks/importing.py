"""`cards import` beside just parsing the same file, and a question on the store that it makes."""

import gzip
import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import in_fresh_process

_REPEATS = 3
_MADE_UP = 35_000
_DECK = 100


def _made_up_file(folder: Path) -> Path:
    """About as many cards as there are, of about their size."""
    file = folder / "made-up.jsonl.gz"
    with gzip.open(file, "wt", encoding="utf-8") as lines:
        for number in range(_MADE_UP):
            card = {
                "object": "card",
                "name": f"Warden of the Reach No{number}",
                "layout": "normal",
                "cmc": number % 7,
                "type_line": "Creature — Elf" if number % 3 else "Land",
                "oracle_text": "{T}: Add {G}. " * (number % 20),
                "legalities": {f"format{n}": "legal" for n in range(12)},
            }
            lines.write(json.dumps(card) + "\n")
    return file


def _parse(file: Path) -> Callable[[], int]:
    def parse() -> int:
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            return sum(bool(json.loads(line)) for line in lines)

    return parse


def _import(file: Path, home: Path) -> Callable[[], int]:
    os.environ["DECKODDS_HOME"] = str(home)
    from deckodds.questions.cards import import_cards

    return lambda: import_cards(file).cards


def _ask(home: Path) -> Callable[[], int]:
    """The work returns how many stored cards it decoded."""
    os.environ |= {"DECKODDS_HOME": str(home), "DECKODDS_OFFLINE": "1"}
    from unittest.mock import patch

    import deckodds
    from deckodds.cards.data.store import Store

    names = [name for name in dict.fromkeys(Store().names().values()) if name[0].isalpha()]
    deck = "\n".join(f"1 {name}" for name in names[:: len(names) // _DECK][:_DECK])

    def ask() -> int:
        with patch("json.loads", wraps=json.loads) as decode:
            deckodds.chance("3 land and type:creature", deck=deck, game="magic")
        return decode.call_count

    return ask


def main(file: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file = file or _made_up_file(folder)
        parses, imports = [], []
        for repeat in range(_REPEATS):
            parses.append(in_fresh_process(_parse, file))
            imports.append(in_fresh_process(_import, file, folder / str(repeat)))
        asked = in_fresh_process(_ask, folder / "0")
    parse, load = min(parses), min(imports)
    print(f"| {file.name}, {load.result:,} cards | |\n| --- | ---: |")
    print(f"| parsing its JSON | {parse.seconds:.2f} s |")
    print(f"| importing it | {load.seconds:.2f} s, {load.seconds / parse.seconds:.1f} times that |")
    print(f"| peak memory of the import | {max(run.megabytes for run in imports):.0f} MB |")
    print(f"| a question on a {_DECK}-card deck | {asked.seconds * 1000:.0f} ms |")
    print(f"| stored cards that it read | {asked.result} |")
