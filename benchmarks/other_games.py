"""How much of Pokémon's and Yu-Gi-Oh's text is read, and whether every card can be played.

    python -m benchmarks.other_games GAME CARDS_FILE [--missed] [--read] [--check]

Which cards count is decided by their wording alone, with patterns that owe nothing to the grammars.
A card is read in full if its reading has no unread text at all.
"""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from deckodds.cards.card_effects import effect_lines, reading_of
from deckodds.cards.data.bulk import BulkFile
from deckodds.cards.data.source import NAMESAKES, Record, source_of
from deckodds.cards.notation.reader import read
from deckodds.cards.notation.writer import write_all
from deckodds.model import limits
from deckodds.model.deck import Facts
from deckodds.model.goal import Cards, Count, Verb
from deckodds.sim.setup import PlayedCard, Setup
from deckodds.sim.tables.build import Tables

_SCARLET_AND_VIOLET = re.compile(r"(?:sv|me)[\w.]*-")
_POKEMON_DIGS = re.compile(
    r"(?<!opponent )(?<!opponent may )(?<!they )\bdraws?\b|search(?:es)? (?:your|their) deck"
    r"|look at the (?:top|bottom) \w+ cards of your deck",
    re.I,
)
_YUGIOH_DIGS = re.compile(
    r"(?<!opponent )(?<!they )(?<!normal )(?<!must )\bdraws? (?!Phase)|\bexcavate"
    r"|\badd\b[^.;]*\bfrom your Deck[^.;]* to your hand",
    re.I,
)
_LOCK = re.compile(r"\bcannot [^.;]*|\"[^\"]*\"|(?<!gain )(?<!gains )\b\d+ (?:or \w+ )?ATK")
_YUGIOH_OTHER = re.compile(
    r"\bSummon\b|\bSet\b|destroy|negate|\bATK\b|damage|take control|\bequip\b|\bToken|attack|battle"
    r"|change|Counter\b(?! Trap)|\bplace [^.;]*\bZones?\b|\b(?:in|de)crease|reduce|becomes the same"
    r"|\btreat\b|detach|attach|(?:from|in) (?:your|their) opponent's (?:hand|GY)"
    r"|on the field; return|to the Extra Deck face-up",
    re.I,
)
"""An effect that does something else than move your own cards."""
_YUGIOH_SECOND = re.compile(
    r'(?:"[^"]*"|[^."\n])*this card (?:from|is in) (?:your|the) (?:GY|Graveyard)(?:"[^"]*"|[^."])*'
    r"|● (?!Heads|Tails)[^\n]*\."
)
"""An effect in the Graveyard, or one of a list."""
_DECK = 40


def _cards(game: str, file: Path) -> Iterator[tuple[Record, Facts]]:
    source, best = source_of(game), dict[str, tuple[int, Record]]()
    with file.open("rb") as stream:
        rows = list(BulkFile(stream, source))
    for key, rank, record in rows:
        best[key] = min(best.get(key, (rank, record)), (rank, record), key=lambda each: each[0])
    for record in {id(record): record for _, _, record in rows if NAMESAKES not in record}.values():
        yield record, source.found(record, lambda key: best.get(key, (0, None))[1]).facts


def _digs(facts: Facts, pattern: re.Pattern[str]) -> bool:
    return bool(pattern.search(facts.printed[0].text))


def _is_new(record: Record) -> bool:
    return bool(_SCARLET_AND_VIOLET.match(record["id"]))


def _is_normal_spell(facts: Facts) -> bool:
    return facts.types == {"normal", "spell"} and _digs(facts, _YUGIOH_DIGS)


def _only_digs(facts: Facts) -> bool:
    text = facts.printed[0].text
    is_varied = any(not _YUGIOH_DIGS.search(each) for each in _YUGIOH_SECOND.findall(text))
    return not (is_varied or _YUGIOH_OTHER.search(_LOCK.sub("", text)))


def _on_summon(facts: Facts) -> bool:
    effects = re.findall(r"this card is Normal[^:.]*Summoned[^:.]*:([^.]*)", facts.printed[0].text)
    return any(map(_YUGIOH_DIGS.search, effects))


def _in_full(facts: Facts) -> bool:
    return not reading_of(facts).unread


def _enters(facts: Facts) -> bool:
    return any(line.startswith("enters") for line in effect_lines(reading_of(facts)))


_GROUPS: dict[str, dict[str, tuple[Callable[[Record, Facts], bool], Callable[[Facts], bool]]]] = {
    "pokemon": {
        "Trainers from Scarlet & Violet on that draw or search": (
            lambda card, facts: (
                _is_new(card) and "trainer" in facts.types and _digs(facts, _POKEMON_DIGS)
            ),
            _in_full,
        ),
        "Pokémon from then on whose Ability does": (
            lambda card, facts: (
                _is_new(card) and "pokemon" in facts.types and _digs(facts, _POKEMON_DIGS)
            ),
            _in_full,
        ),
        "older Trainers that do": (
            lambda card, facts: (
                not _is_new(card) and "trainer" in facts.types and _digs(facts, _POKEMON_DIGS)
            ),
            _in_full,
        ),
    },
    "yugioh": {
        "Normal Spells whose only effects draw or search": (
            lambda _, facts: _is_normal_spell(facts) and _only_digs(facts),
            _in_full,
        ),
        "Normal Spells that draw or search, whatever else they do": (
            lambda _, facts: _is_normal_spell(facts),
            _in_full,
        ),
        "monsters that do when Normal Summoned (that effect)": (
            lambda _, facts: _on_summon(facts),
            _enters,
        ),
    },
}


def _check(game: str, cards: Sequence[Facts]) -> None:
    """Each card's effects come back from their notation, and give tables in a deck of its kind."""
    for facts in cards:
        (face,) = reading_of(facts).faces
        notation = "\n".join(write_all(face.effects))
        assert not notation or read(notation, face.types) == face.effects, (facts.name, notation)
    for start in range(0, len(cards), _DECK):
        played = [
            PlayedCard(f"{facts.name} {at}", facts.tags, reading_of(facts).faces, facts.mana_value)
            for at, facts in enumerate(cards[start : start + _DECK])
        ]
        library = range(len(played))
        goal = Count(Cards(frozenset(library)), when=2, verb=Verb.CAST)
        draws = range(limits.TURN + 2)
        Tables(
            Setup(
                played, library, (), goal, None, None, None, 0, (0,), draws, 0, 2, 2, 2, game=game
            )
        )
    print(f"{len(cards):,} different cards were read, and their tables built.")


def main() -> None:
    parser = argparse.ArgumentParser(description="How much of another game's text is read.")
    parser.add_argument("game")
    parser.add_argument("cards_file", type=Path, help="as for `deckodds cards import`")
    parser.add_argument("--missed", action="store_true", help="list the cards that were not read")
    parser.add_argument("--read", action="store_true", help="list the others, with their effects")
    parser.add_argument("--check", action="store_true", help="also build every card's tables")
    options = parser.parse_args()
    cards = list(_cards(options.game, options.cards_file))
    for title, (counts, is_read) in _GROUPS.get(options.game, {}).items():
        # Reprints are one card, as are their line breaks and the style of apostrophe.
        group = {
            (facts.name, *re.findall(r"\w+", facts.printed[0].text)): facts
            for record, facts in cards
            if counts(record, facts)
        }.values()
        done = sum(map(is_read, group))
        print(f"| {title} | {len(group)} | {done} ({done / len(group):.1%}) |")
        for facts in group:
            reading = reading_of(facts)
            if options.read if is_read(facts) else options.missed:
                shown = reading.unread if not is_read(facts) else [facts.printed[0].text]
                print(f"{facts.name}:", *shown, *effect_lines(reading), sep="\n    ")
    if options.check:
        _check(options.game, list(dict.fromkeys(facts for _, facts in cards)))


if __name__ == "__main__":
    main()
