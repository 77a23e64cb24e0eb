"""Made-up cards of the six other games, each in its service's shape."""

import base64
import json

from deckodds.questions.cards import import_cards


def monster(name, *passcodes, level=4, kinds=("Warrior", "Effect"), desc="", **more):
    words = [word for word in kinds[1:] if word != "Effect"] or ["Effect"]
    return {
        "id": passcodes[0],
        "name": name,
        "type": f"{' '.join(words).replace('Xyz', 'XYZ')} Monster",
        "typeline": list(kinds),
        "frameType": words[0].lower(),
        "desc": desc,
        "race": kinds[0],
        "attribute": "EARTH",
        "level": level,
        "atk": 1000,
        "def": -1,
        "card_images": [{"id": each} for each in passcodes],
    } | more


def spell(name, passcode, kind="Spell", race="Normal", desc="", **more):
    card = {"id": passcode, "name": name, "type": f"{kind} Card", "race": race, "desc": desc}
    return card | {"frameType": kind.lower(), "card_images": [{"id": passcode}]} | more


YUGIOH = [
    monster(
        "Ember & Spring",
        *(11110001, 11110002, 77770000),
        level=3,
        kinds=("Zombie", "Tuner", "Effect"),
        desc="When a card is activated (Quick Effect): You can discard this card; negate it.",
    ),
    monster("Tin Knight", 4830, kinds=("Warrior", "Normal"), desc="Draw 2 cards, he dreams."),
    monster("Moss Giant", 22220000, level=8, kinds=("Plant", "Effect"), archetype="Moss"),
    monster("Moss Sprout", 22230000, level=1, kinds=("Plant", "Effect"), archetype="Warrior"),
    monster("Twin Blade", 33330000, kinds=("Warrior", "Ritual"), level=8),
    monster("Twin Blade", 33340000, kinds=("Warrior", "Normal"), level=8),
    monster("Gear Tower", 44440000, kinds=("Machine", "Xyz", "Effect")),
    spell('"A Quiet Case"', 55550000, race="Quick-Play", desc="Draw 1 card."),
    spell("Pitfall", 66660000, "Trap", desc='(This card is always treated as a "Moss" card.)'),
    spell("Sheep", 99990000) | {"type": "Token"},
]


def printing(card_id, name, category="Pokemon", **more):
    set_id, _, number = card_id.rpartition("-")
    card = {"id": card_id, "localId": number, "name": name, "category": category}
    return card | {"set": {"id": set_id}} | more


def ability(text):
    return [{"type": "Ability", "name": "Knack", "effect": text}]


POKEMON_SETS = [
    {"id": "old1", "name": "First", "tcgOnline": "RR", "releaseDate": "2004-01-01"},
    {"id": "old2", "name": "Second", "abbreviation": {"official": "RR"}, "tcgOnline": "SEC"},
    {"id": "new1", "name": "New", "abbreviation": {"official": "NEW"}, "releaseDate": "2025-01-01"},
    {"id": "new1gg", "name": "Art", "abbreviation": {"official": "NEW:GG"}, "releaseDate": "2025"},
    {"id": "A1", "name": "Pocket", "releaseDate": "2025-01-01"},
]
POKEMON_SETS = [{"releaseDate": "2009-01-01", "cardCount": {"total": 9}} | s for s in POKEMON_SETS]
POKEMON = [
    printing("old1-7", "Husk", stage="Stage1", evolveFrom="Grub", hp=30),
    printing("old2-7", "Grub", stage="Basic", hp=40),
    printing("old1-8", "Drake ex", stage="Basic", suffix="ex", evolveFrom="Newt", hp=150),
    printing("old1-9", "Sprite", stage="Baby", hp=30),
    printing("old1-10", "Titan-EX", suffix="EX", hp=180),
    printing("old1-11", "Newt GX", suffix="GX", evolveFrom="Eft", hp=200),
    printing("old1-14", "Drake GX", suffix="GX", hp=250),
    printing("old1-15", "Drake-EX", suffix="EX", hp=170),
    printing("old1-12", "Metal Energy", "Energy", energyType="Special", effect="It shields."),
    printing("old1-13", "Net", "Trainer", effect="An old wording."),
    printing("new1-001", "Eft", stage="Basic", hp=60, types=["Fire"], retreat=1),
    printing("new1-002", "Newt", stage="Stage1", evolveFrom="Eft", hp=90),
    printing("new1-003", "Drake", stage="Stage2", evolveFrom="Newt", abilities=ability("Rest.")),
    printing("new1-004", "Husk", stage="Basic", hp=30),
    printing("new1-005", "Net", "Trainer", trainerType="Item", effect="Draw a card."),
    printing(
        "new1-006", "Boss\u2019s Orders (Ana)", "Trainer", trainerType="Supporter", effect="Go."
    ),
    printing("new1-007", "Basic Fire Energy", "Energy", energyType="Normal", stage="Basic"),
    printing("new1-008", "Odd Energy", "Energy", energyType="Normal", effect="It is odd."),
    printing(
        "new1-009",
        "Hare",
        stage="Stage2",
        abilities=ability("If this Pokémon is in your hand when you are setting up to play, go."),
    ),
    printing("new1gg-GG01", "Eft", stage="Basic", hp=60, types=["Fire"], retreat=2),
    printing("A1-001", "Eft", stage="Stage1"),
]


def glimmer(name, cost, inkwell=True, kind="Character", **more):
    card = {"fullName": name, "cost": cost, "inkwell": inkwell, "type": kind, "color": "Amber"}
    return card | {"setCode": "1"} | more


LORCANA = [
    glimmer("Hen - Boat Cook", 1, lore=1),
    glimmer("Hen - Old Salt", 3, inkwell=False, lore=2),
    glimmer("Té Kō - Ember", 5, inkwell=False),
    glimmer("Under the Pier", 2, kind="Action", subtypes=["Song"]),
    glimmer("Storm", 2, color="", setCode="Q1"),
]


def hearth(number, name, cost, kind="MINION", **more):
    return {"dbfId": number, "name": name, "cost": cost, "type": kind, "collectible": True} | more


HEARTHSTONE = [
    hearth(900, "Tall Prince", 0, "HERO", set="HERO_SKINS"),
    hearth(901, "Spark", 5, "SPELL", set="VANILLA"),
    hearth(2, "Spark", 1, "SPELL", text="[x]Deal <b>$3</b>\ndamage.@ Ready!"),
    hearth(300, "Open the Door", 1, "SPELL", mechanics=["QUEST"]),
    hearth(40_000, "Old Mage", 7),
    hearth(500, "Yeti", 4),
    hearth(600, "Tall Prince", 3, text="Your deck size and\nstarting Health are 40."),
    hearth(700, "Busy Imp", 5, text="<b>Start of Game:</b>\nAdd 5 extra minions to your deck."),
]


def deck_code(cards, sideboard=()):
    """By HearthSim's description of the format. `cards` maps ids to copies."""

    def block(entries, owner=()):
        found = []
        for copies in (1, 2, None):
            own = [(i, n) for i, n in entries if n == copies or (not copies and n > 2)]
            found += [len(own), *(x for i, n in own for x in (i, *[n] * (not copies), *owner))]
        return found

    numbers = [0, 1, 2, 1, 637, *block(cards.items())]
    numbers += [1, *block(sideboard, [500])] if sideboard else []
    data = bytearray()
    for number in numbers:
        while number > 127:
            data.append(number % 128 + 128)
            number //= 128
        data.append(number)
    return base64.b64encode(data).decode()


def swu(number, name, kind="Unit", cost=None, **more):
    card = {"Set": "AAA", "Number": number, "Name": name, "Type": kind, "VariantType": "Normal"}
    return card | ({} if cost is None else {"Cost": str(cost)}) | more


STARWARS = [
    swu("001", "Pilot", "Leader", 5, Subtitle="Rebel"),
    swu("020", "Camp", "Base"),
    swu("021", "Hulk", "Base", FrontText="Draw 1 less card in your starting hand."),
    swu("024", "Vault", "Base", FrontText="Your minimum deck size is increased by 10 cards."),
    swu(
        "028",
        "Village",
        "Base",
        FrontText="Draw 3 more cards in your starting hand. You can't take a mulligan. \nWhen the "
        "first action phase starts: Put 3 cards from your hand on the bottom of your deck.",
    ),
    swu("095", "Marine", cost=2, Arenas=["Ground"]),
    swu("096", "Pilot", cost=3, Subtitle="Ace"),
    swu("097", "Pilot", cost=6, Subtitle="Veteran"),
    swu("100", "Blast", "Event", 4),
    swu("358F", "Marine", cost=7, VariantType="Hyperspace"),
]


def pirate(number, name, cost, category="Character", **more):
    card = {"card_id": number, "name": name, "cost": cost, "category": category, "colors": ["Red"]}
    return card | {"counter": None, "types": []} | more


ONEPIECE = [
    pirate("OP01-001", "Captain", 5, "Leader"),
    pirate("OP13-079", "Sovereign", 4, "Leader"),
    pirate("OP01-016", "Navi", 1, counter=2000, types=["Straw Crew"]),
    pirate("OP01-016_p1", "Navi", 1, counter=2000, types=["Straw Crew"]),
    pirate("OP02-036", "Navi", 3),
    pirate("OP01-030", "Tom &amp; Tim", None, "Event"),
    pirate("OP13-099", "Throne", 7, "Stage", types=["Mary Geoise"]),
]

FILES = {
    "yugioh": {"data": YUGIOH},
    "pokemon": [*POKEMON, *POKEMON_SETS],
    "lorcana": {"metadata": {}, "cards": LORCANA},
    "hearthstone": HEARTHSTONE,
    "starwars": {"data": STARWARS},
    "onepiece": {card["card_id"]: card for card in ONEPIECE},
}


def store(folder, *games):
    for game in games or FILES:
        file = folder / f"{game}.json"
        file.write_text(json.dumps(FILES[game]), "utf-8")
        import_cards(file, game)


def ydk(main, extra=()):
    lines = [str(passcode) for passcode, copies in main.items() for _ in range(copies)]
    return "\n".join(["#main", *lines, "#extra", *map(str, extra), "!side"])


def swu_list(base, cards):
    deck = [{"id": number, "count": copies} for number, copies in cards.items()]
    return json.dumps({"leader": {"id": "AAA_1"}, "base": {"id": base}, "deck": deck})


FILE_NAMES = {
    "yugioh": "deck.ydk",
    "pokemon": "pokemon.txt",
    "lorcana": "lorcana.txt",
    "hearthstone": "code.txt",
    "starwars": "starwars.json",
    "onepiece": "onepiece.txt",
}
"""What the manual calls the lists."""
LISTS = {
    "yugioh": ydk({11110001: 2, 11110002: 1, 4830: 30, 22220000: 3, 55550000: 4}, [44440000]),
    "pokemon": "Pokémon: 3\n4 Eft NEW 1\n4 Newt NEW 2\n6 Grub RR 7\n\nTrainer: 2\n4 Net NEW 5\n"
    "1 Boss's Orders NEW 6\n\nEnergy: 1\n41 Basic {R} Energy NEW 7",
    "lorcana": "22 Hen - Boat Cook\n30 Hen - Old Salt\n4 Te Ko - Ember\n4 Under The Pier",
    "hearthstone": deck_code({300: 1, 40_000: 1, 2: 2, 500: 26}),
    "starwars": swu_list("AAA_20", {"AAA_95": 2, "AAA_358": 1, "AAA_096": 3, "AAA_100": 44}),
    "onepiece": "1xOP01-001\n3xOP01-016\n1xOP01-016_p1\n2xOP02-036\n44xOP01-030",
}
