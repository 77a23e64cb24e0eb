"""Made-up Pokémon and Yu-Gi-Oh cards with text to play."""

import json

from other_games import POKEMON_SETS, ability, monster, printing, spell

from deckodds.questions.cards import import_cards

_BASIC = {"stage": "Basic", "hp": 60, "retreat": 2}
_POKEMON = {
    "Eft": _BASIC,
    "Newt": {"stage": "Stage1", "evolveFrom": "Eft", "hp": 90},
    "Drake": {"stage": "Stage2", "evolveFrom": "Newt", "hp": 150},
    "Ox": _BASIC | {"hp": 120},
    "Moth": _BASIC | {"retreat": 0},
    "Owl": _BASIC | {"abilities": ability("Once during your turn, you may draw a card.")},
    "Crow": _BASIC
    | {
        "abilities": ability(
            "Once during your turn, you may draw a card. You can't use more than 1 Knack Ability "
            "each turn."
        )
    },
    "Lark": _BASIC
    | {
        "abilities": ability(
            "Once during your turn, if this Pokémon is in the Active Spot, you may draw 2 cards."
        )
    },
    "Hare": _BASIC
    | {
        "abilities": ability(
            "When you play this Pokémon from your hand onto your Bench during your turn, you may "
            "draw 2 cards."
        )
    },
}
_TRAINERS = {
    "Item": {
        "Key": "Heal 30 damage from 1 of your Pokémon.",
        "Fossil Map": "Search your deck for an Ancient Pokémon, reveal it, and put it into your "
        "hand. Then, shuffle your deck.",
        "Blank": "Heal 10 damage from 1 of your Pokémon.",
        "Candy": "Choose 1 of your Basic Pokémon in play. If you have a Stage 2 card in your hand "
        "that evolves from that Pokémon, put that card onto the Basic Pokémon to evolve it, "
        "skipping the Stage 1. You can't use this card during your first turn or on a Basic "
        "Pokémon that was put into play this turn.",
        "Coin Net": "Flip a coin. If heads, search your deck for a Pokémon, reveal it, and put it "
        "into your hand. Then, shuffle your deck.",
        "Big Net": "You can use this card only if you discard 2 other cards from your hand.\n\n"
        "Search your deck for a Pokémon, reveal it, and put it into your hand. Then, shuffle your "
        "deck.",
        "Crumbs": "Search your deck for up to 2 Basic Pokémon with 70 HP or less and put them "
        "onto your Bench. Then, shuffle your deck.",
        "Lens": "Look at the top 7 cards of your deck. You may reveal a Supporter card you find "
        "there and put it into your hand. Shuffle the other cards back into your deck.",
        "Bike": "Draw cards until you have 6 cards in your hand. Your turn ends.",
        "Riddle": "Draw 3 cards. Then, sing a song.",
    },
    "Supporter": {
        "Friend": "Draw 3 cards.",
        "Rival": "Draw 2 cards.",
        "Scholar": "Discard your hand and draw 7 cards.",
        "Early Bird": "If you go first, you may use this card during your first turn.\n\n"
        "Draw 2 cards.",
    },
    "Stadium": {"Park": "Nothing happens.", "Beach": "Nothing happens."},
    "Tool": {"Hat": "The Pokémon this card is attached to gets +10 HP."},
}
_CARDS = [
    *((name, "Pokemon", more) for name, more in _POKEMON.items()),
    *(
        (name, "Trainer", {"trainerType": kind, "effect": text})
        for kind, texts in _TRAINERS.items()
        for name, text in texts.items()
    ),
    ("Fire Energy", "Energy", {"energyType": "Normal"}),
]
POKEMON = [
    printing(f"new1-{at:03}", name, kind, **more) for at, (name, kind, more) in enumerate(_CARDS, 1)
]

_MONSTERS = {
    "Squire": (4, ""),
    "Knight": (6, ""),
    "King": (8, ""),
    "Moss Sprout": (1, ""),
    "Moss Scout": (
        3,
        'If this card is Normal Summoned: You can add 1 "Moss" monster from your Deck to your '
        'hand, except "Moss Scout".',
    ),
    "Ghost": (4, "Cannot be Normal Summoned/Set. Must be Special Summoned by a card effect."),
    "Herald": (4, "If you control no monsters, you can Special Summon this card (from your hand)."),
}
_SPELLS = {
    "Jar": "Draw 2 cards.",
    "Rare Jar": 'Draw 2 cards. You can only activate 1 "Rare Jar" per turn.',
    "Proud Jar": "At the start of your Main Phase 1: Draw 2 cards. For the rest of this turn after "
    "this card resolves, you cannot draw any cards by card effects.",
    "Swap": "Discard 1 Level 8 monster; draw 2 cards.",
    "Muster": "Add 1 Level 4 or lower Warrior monster from your Deck to your hand.",
    "Dig": "Excavate the top 3 cards of your Deck, add 1 of them to your hand, also, after that, "
    "shuffle the rest back into your Deck.",
    "Dare": "Draw 2 cards. You cannot whistle during the turn you activate this card.",
}
YUGIOH = [
    *(
        monster(name, 100 + at, level=level, desc=text)
        for at, (name, (level, text)) in enumerate(_MONSTERS.items())
    ),
    *(spell(name, 200 + at, desc=text) for at, (name, text) in enumerate(_SPELLS.items())),
    spell("Key", 300, "Trap", desc="Draw 1 card."),
    spell("Blank", 301, "Trap", desc="Nothing happens."),
]


def store(folder, game):
    file = folder / f"{game}.json"
    cards = {"pokemon": [*POKEMON, *POKEMON_SETS], "yugioh": {"data": YUGIOH}}[game]
    file.write_text(json.dumps(cards), "utf-8")
    import_cards(file, game)
