"""How much of the most played cards' text is read, by kind of effect.

    python -m benchmarks.reading CARDS_FILE [DECKLIST_FOLDER] [--missed]

Which lines count is decided by their wording alone, with patterns that owe nothing to the grammar.
A line is read if the card's reading lists none of its sentences with that wording as unread.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from deckodds.cards.card_effects import reading_of
from deckodds.cards.data.bulk import BulkFile
from deckodds.cards.data.record import facts_of, store_key
from deckodds.cards.data.source import Record, source_of
from deckodds.decklists.read import read_deck
from deckodds.model.errors import InputError
from deckodds.model.notes import Notes

_MOST_PLAYED = 2000
_KINDS = {
    "mana": r"\badds? (?:\{|an? |\w+ mana|\w+ \{|that much)|create [^.]*(?:treasure|gold|powerstone"
    r"|eldrazi s\w+ creature) token|creates a treasure|for mana, it produces"
    r"|(?<!can't )untap (?:\w+ ){1,4}lands?\b",
    "land drops": r"play [^.]*additional lands?|put [^.]*land cards? from your hand onto",
    "draw": r"\bdraws? (?:\w+ ){0,3}cards?\b|\binvestigate|\bconnives"
    r"|create [^.]*(?:clue|blood) token",
    "selection": r"\bscry \w|\bsurveil \w|(?:look at|reveal|exile) (?:the top|cards from the top)"
    r" [^.]*your library|look at the top [^.]*target player's library|\bexplores|\bdiscover \w"
    r"|^cascade|(?:play|cast) [^.]* from the top of your library"
    r"|from among the (?:milled cards|cards milled)|milled this way into your hand",
    "search": r"search your library|(?:each|target) player (?:may search|searches) their library"
    r"|create [^.]*lander token",
    "cycling": r"cycling[ —]+(?:\{|pay|sacrifice)|^transmute \{",
    "graveyard": r"(?:return|put|cast|play)s? [^.]*\b(?:from|in) (?:your|their|a|all) graveyards?"
    r"|(?:choose|exile) [^.]*in your graveyard\.|graveyard (?:gains?|has|have) \w+"
    r"|^(?:flashback|escape|unearth|dredge|retrace|jump-start|encore|embalm|eternalize|disturb"
    r"|harmonize|aftermath|mayhem)\b|\bmill \w+ cards?|(?:target|each) player mills"
    r"|return enchanted creature card|graveyard into (?:your|their) library",
    "into play": r"puts? [^.]*onto the battlefield",
    "other costs": r"(?:^|, )(?:evoke|suspend|warp|plot|dash|blitz|foretell|madness|miracle|emerge"
    r"|impending|convoke|improvise|delve|multikicker)\b|\b(?:has|have|gain) \"?(?:cascade|evoke"
    r"|blitz|convoke|improvise)|rather than pay|without paying|can't spend mana to cast"
    r"|next upkeep, pay",
    "tokens": r"\bcreate [^.]*tokens?\b|\b(?:amass|populate|incubate)\b"
    r"|^(?:living weapon|fabricate|mobilize|offspring|afterlife)",
    "lands and copies": r"\blands?\b[^.]* in addition to (?:its|their) other (?:land )?types"
    r"|land is (?:the chosen|every)|basic land types? among|enter untapped|enters tapped, untap"
    r"|enters? (?:tapped )?as a copy|becomes? a copy|^imprint|^hideaway",
    "opening hand": r"opening hand",
}
_TAPPED = r"enters (?:the battlefield )?tapped"
# Words that only watch for something or forbid it, or that see the top card and leave it or lose
# it, or that an opponent carries out.
_MENTION = re.compile(
    r"(?:when(?:ever)?|if) [\w ]*? (?:would )?draws? [^,]*,|can't draw[^.]*"
    r"|look at the top card of your library"
    r"(?: any time|\. you may reveal that card\.[^.]*transform)"
    r"|: exile the top card of your library\.$"
    r"|(?:whenever you create|if you put|if this spell was cast from) [^,]*,|^blitz costs"
    r"|(?:its controller|that player|that land's controller) may search their library[^.]*",
    re.I,
)
# The opponents only play lands, draw and cast noncreature spells, and nothing blocks.
_NEEDS_OTHERS = re.compile(
    r"\b(?:when|whenever|if|at the beginning of) [^,.]*(?:attacks? you|is attacked|\bblocked"
    r"|(?<!or )\bblocks|(?:is|was) dealt|another player|opponent(?! casts| draws| plays"
    r"| controls more lands| controls enters|s?,))|creature an opponent controls"
    r"|(?:for each|number of|among) [^,.]*opponent|the owner of target"
    r"|(?:counter|destroy|exile|gain control of) target(?![\w' ]* (?:graveyard|you control))"
    r"|(?:deals? \w+ damage to|return) target"
    r" (?:creature|nonland|permanent|spell)(?![\w ]* cards?\b| you control)"
    r"|(?:its controller|opponent|defending player) (?:may )?(?:draws?|creates?|investigates)"
    r"(?! a card,)|opponent (?:separates|chooses|may have)|choose an opponent|each other player"
    r"|(?:opponent|that player|each player)'s (?:graveyard|library|hand)"
    r"|opponent casts their second|target opponent (?:exiles|reveals) the top"
    r"|counters a spell|you don't own|players who control more",
    re.I,
)
_OWN_LINE = re.compile(
    r"ycling|rather than pay|this spell without paying|^[\w-]+(?:$|[ —][{0-9A-Z])"
)
"""On a spell, these do not depend on what it does."""
_REMINDER = re.compile(r" ?\([^()]*\)")


@dataclass(frozen=True)
class _Line:
    kind: str
    text: str
    is_read: bool


@dataclass(frozen=True)
class _Card:
    name: str
    is_land: bool
    lines: tuple[_Line, ...]
    has_drawback: bool


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, _MENTION.sub("", _REMINDER.sub("", text)), re.I))


def _measured(record: Record) -> _Card:
    facts = facts_of(record)
    reading = reading_of(facts)
    is_land = "land" in facts.types
    unread = [_REMINDER.sub("", text) for text in reading.unread]
    kinds = _KINDS | {"tapped": _TAPPED} if is_land else _KINDS
    lines = []
    for side in facts.printed:
        # The spell on the other side of a land is not what it is counted for.
        if is_land and "Land" not in side.type_line:
            continue
        for text, context in _lines_of(side.text, side.type_line):
            if is_land or not _NEEDS_OTHERS.search(context):
                for kind, pattern in kinds.items():
                    if _has(pattern, text):
                        missed = any(part in text and _has(pattern, part) for part in unread)
                        lines.append(_Line(kind, text.replace(side.name, "~"), not missed))
        if is_land and re.search("Plains|Island|Swamp|Mountain|Forest", side.type_line):
            lines.append(_Line("mana", side.type_line, is_read=True))
    return _Card(facts.name or "", is_land, tuple(lines), bool(reading.unread_drawbacks))


def _lines_of(text: str, type_line: str) -> Iterator[tuple[str, str]]:
    """Each line, and the text that it depends on: a mode's heading, or the rest of a spell."""
    lines = [_REMINDER.sub("", line).strip() for line in text.splitlines()]
    plain = [line for line in lines if not line.startswith(("•", "+ "))]
    heading = ""
    for line in lines:
        if line not in plain:
            yield line, f"{heading} {line}"
        elif re.search("Instant|Sorcery", type_line) and not _OWN_LINE.search(line):
            yield line, " ".join(plain)
        else:
            yield line, line
        heading = line if line in plain else heading


def _share(part: int, whole: int) -> str:
    return f"{part} ({part / whole:.1%})" if whole else "0"


def _row(label: str, cards: Iterable[list[bool]]) -> None:
    counted = [lines for lines in cards if lines]
    whole, some = sum(map(all, counted)), sum(map(any, counted))
    size = len(counted)
    print(f"| {label} | {size} | {_share(whole, size)} | {_share(some, size)} |")


def _report(title: str, records: list[Record], *, missed: bool) -> None:
    cards = [_measured(record) for record in records]
    lands = [card for card in cards if card.is_land]
    others = [card for card in cards if not card.is_land]
    print(f"\n{title}: {len(cards)} cards\n")
    print("| kind | cards | every such line read | at least one |\n| --- | ---: | ---: | ---: |")
    _row("lands", ([ln.is_read for ln in c.lines] or [not c.has_drawback] for c in lands))
    _row("other cards", ([line.is_read for line in card.lines] for card in others))
    for kind in _KINDS:
        _row(f"- {kind}", ([ln.is_read for ln in c.lines if ln.kind == kind] for c in others))
    unread = [(c.name, line.text) for c in cards for line in c.lines if not line.is_read]
    print("\nUnread lines, by their first words:")
    openings = Counter(_opening(text) for _, text in dict.fromkeys(unread))
    for opening, count in openings.most_common(12):
        print(f"{count:5}  {opening}")
    for name, text in dict.fromkeys(unread) if missed else ():
        print(f"{name}: {text}")


def _opening(text: str) -> str:
    """Without its cost or ability word."""
    effect = re.sub(r"^[^.:]*: |^[^.,]* — |^• ", "", text)
    return " ".join(re.sub(r"\b[Tt]his \w+", "~", effect).split()[:4])


def _in_decklists(folder: Path, by_name: dict[str, Record]) -> list[Record]:
    found = {}
    for file in sorted(folder.iterdir()):
        with suppress(InputError):
            deck = read_deck(file, Notes(), lambda name: store_key(name) in by_name)
            is_magic = deck.game in (None, "magic", "commander", "brawl", "limited")
            for card in deck.cards + deck.commanders if is_magic else ():
                if record := by_name.get(store_key(card.name)):
                    found[record["name"]] = record
    return list(found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description="How much of the cards' text is read.")
    parser.add_argument("cards_file", type=Path, help="a Scryfall bulk file")
    parser.add_argument("decklist_folder", type=Path, nargs="?")
    parser.add_argument("--missed", action="store_true", help="list every unread line")
    options = parser.parse_args()
    with options.cards_file.open("rb") as stream:
        rows = sorted(BulkFile(stream, source_of("magic")), key=lambda row: -row[1])
    by_name = {key: record for key, _, record in rows}
    records = {record["name"]: record for _, _, record in rows}.values()
    ranked = sorted((r for r in records if "edhrec_rank" in r), key=lambda r: r["edhrec_rank"])
    _report("The most played", ranked[:_MOST_PLAYED], missed=options.missed)
    if options.decklist_folder:
        listed = _in_decklists(options.decklist_folder, by_name)
        _report("In the decklists", listed, missed=options.missed)


if __name__ == "__main__":
    main()
