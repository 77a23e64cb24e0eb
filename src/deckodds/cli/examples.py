"""The examples in each command's `--help`. The tests run them."""

EXAMPLES = {
    "report": [
        "report --deck example:commander",
        'report --deck example:tron --turns 5 --compare "+1 Forest, -1 Karn Liberated"',
    ],
    "chance": [
        'chance "A and B" --copies "4 A, 4 B" --turn 4',
        'chance "2 #search by turn 3" --deck example:tron --keep "2-5 land"',
        'chance "starter + extender" --game yugioh \\\n'
        '    --copies "9 A #starter, 3 B #starter #extender, 6 C #extender"',
        'chance "Star in prizes" --game pokemon \\\n    --copies "1 Star #basic, 9 Other #basic"',
        'chance flush --game poker --holding "Ah, Kh, 7h, 2h, 9c" --draws 2',
    ],
    "simulate": [
        'simulate "cast Karn Liberated by turn 3" --deck example:tron --trace 1',
        'simulate "4 mana by turn 3" --deck example:commander --keep "3-5 land"',
        'simulate "3 land in play by turn 4" --copies "24 land" \\\n'
        '    --destroy-land-on 3 --compare "+2 land"',
    ],
    "mulligan": [
        "mulligan --deck example:cantrips --turns 5",
        'mulligan "2 land and A and B" --copies "22 land, 8 A, 7 B" --turn 3',
        'mulligan "2 land and A and B" --copies "22 land, 8 A, 7 B" --turn 3 \\\n'
        '    --holding "3 land, 1 A, 3 other" --mulligans 1',
        'mulligan "A and B" --game lorcana --copies "4 A, 4 B" --turn 3',
    ],
    "tune": [
        'tune "2-4 land" --copies "24 land" --vary "land=20..30"',
        'tune --deck example:cantrips --vary "land=18..22" --turns 5 --games 1000',
        'tune Starter --game yugioh --copies "12 Starter" \\\n'
        "    --vary size=40..42 --vary Starter=12..14",
        'tune "starter + extender" --game yugioh --slots 15 \\\n'
        '    --copies "9 Starter, 6 Extender" --vary Starter=3..12 --vary Extender=3..12',
        'tune "#search and #threat by turn 3" --deck example:tron',
        'tune "cast Karn Liberated by turn 4" --deck example:tron \\\n'
        '    --vary "Ancient Stirrings=1..4" --games 2000',
    ],
    "curve": [
        "curve --deck example:commander --games 2000",
        'curve --copies "20 Forest, 4 Island, 4 Ponder, 4 Cultivate" --on-the-draw',
        'curve --copies "20 Forest, 4 Island, 4 Ponder, 4 Cultivate" \\\n'
        '    --keep "2-5 land" --compare "+4 Island, -4 Forest"',
    ],
    "manabase": [
        "manabase --game limited --games 2000 \\\n"
        '    --copies "13 Forest, 4 Island, 12 Counterspell, 11 Acidic Slime"',
        'manabase "cast Counterspell by turn 3" --game limited --swaps 2 \\\n'
        '    --copies "13 Forest, 4 Island, 4 Counterspell" --games 2000',
    ],
    "outs": ["outs 9 2 --seen 5", "outs 4 5 --jokers 2"],
    "hands": [
        'hands --copies "37 land" --game commander',
        'hands "2-4 land and #search" --deck example:tron --max-mulligans 3',
    ],
    "sources": [
        "sources",
        "sources --game commander --target 95",
        "sources --model karsten --lands 24",
    ],
    "lands": ["lands 24", "lands 17 --game limited --on-the-draw", "lands --deck example:tron"],
    "deck": ["deck example:tron", "deck example:tron --json"],
    "cards": ['cards show "Sol Ring"'],
}

QUERY_FORMS = """\b
Queries:
  Sol Ring              at least one
  2 land, 2-4 land      two or more, two to four
  no A, at most 1 A     and "exactly 1 A"
  #ramp, type:creature  a card with that tag or type; also mv<=2, produces:G
  level<=4, #inkable    in other games, a figure or a tag of the card data
  flush, two pair       in poker, a hand that the cards contain
  source:G              a card that makes green mana, or fetches a land that does
  2 [A, B, #tag]        two among these cards
  A and B, A or B       also "not A", brackets, and "any 2 of (A, B, C)"
  #starter + #extender  a separate card for each
  A by turn 3           also "in opening hand" and "in prizes"
"""
PLAYED_FORMS = """\
  cast A, cast [A, B]   pay for it; also "cast #ramp" and "cast 2 #ramp"
  4 mana                that much could be spent at once
  3 land in play        on the battlefield; also "A in graveyard"
  (...) in one turn     all in the same turn; also "cast 4 spells in one turn"
"""


def epilog(command: str) -> str:
    """The end of a command's help. `\\b` keeps the formatter from wrapping a paragraph."""
    examples = "\b\nExamples:\n" + "\n".join(f"  deckodds {line}" for line in EXAMPLES[command])
    forms = {
        "chance": QUERY_FORMS,
        "mulligan": QUERY_FORMS,
        "tune": QUERY_FORMS + PLAYED_FORMS,
        "simulate": QUERY_FORMS + PLAYED_FORMS,
    }.get(command)
    return f"{forms}\n{examples}" if forms else examples
