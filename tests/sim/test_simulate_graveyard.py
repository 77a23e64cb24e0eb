"""What comes back from the graveyard, and what works there. Keys count the cards drawn."""

from scenarios import (
    artifact,
    can,
    cannot,
    card,
    check,
    creature,
    each_of,
    first_on,
    most_keys,
    most_mana,
    only,
    spell,
)

CARDS = {
    "Giant": creature(cost="{9}"),
    "Ogre": creature(cost="{3}{R}"),
    "Sprite": creature(),
    "Pitch": spell("discard 1"),
    "Dump": spell("discard all"),
    "Mill": spell("mill 3"),
    "Peek": spell("draw 1"),
    "Dear Peek": spell("draw 1", "{1}"),
    "Altar": artifact("sacrifice 1 creature: nothing"),
    "Bury": spell("search 1 creature to graveyard"),
    "Raise": spell("move 1 creature from graveyard to battlefield", "{B}"),
    "Raise Small": spell(
        "move 1 creature with mana value at most X from graveyard to battlefield", "{X}"
    ),
    "Cover": spell(
        'discard 1 "Giant"; discard 1 "Ogre"; move 1 creature from top of graveyard to battlefield'
    ),
    "Raise All": spell("move all creature from graveyard to battlefield"),
    "Swap": spell(
        "move all creature from graveyard to pile; sacrifice all creature; rest to battlefield"
    ),
    "Borrow": spell(
        "move 1 creature from graveyard to battlefield; that gains haste; "
        "at your next end step (exile that)"
    ),
    "Last Life": spell(
        "move 1 creature from graveyard to battlefield; that is exiled if it would die"
    ),
    "Regrow": spell("move 1 from graveyard to hand"),
    "Druid": creature("tap: add {G}", "{9}"),
    "Seer": creature("enters: draw 1", "{9}"),
    "Echo": spell("draw 1 | flashback {1}"),
    "Dread": spell("draw 1 | flashback sacrifice 2 creature", "{9}"),
    "Hound": creature("escape {1}, exile 2 other cards from graveyard", "{9}"),
    "Titan": creature(
        "escape {1} | enters: draw 1; sacrifice this if the special cost was not paid"
    ),
    "Jab": spell("draw 1 | you may cast this from graveyard for its cost plus discard 1 land"),
    "Digger": creature("unearth {1} | tap: add {G}{G}", "{9}"),
    "Imp": creature("dredge 3", "{9}"),
    "Snap": spell("give flashback to 1 sorcery"),
    "Will": spell(
        "until end of turn (you may play card from graveyard | exile what would go to graveyard)"
    ),
    "Breach": artifact(
        "you may cast spell from graveyard for its cost plus exile 2 other cards from graveyard"
    ),
    "Cat": artifact("you may cast artifact from graveyard, once a turn"),
    "Crucible": artifact("you may play land from graveyard"),
    "Wurm": creature("madness {1}", "{9}"),
    "Moeba": creature("milled: move this to battlefield", "{9}"),
    "Colossus": creature("goes to graveyard: move this to library", "{9}"),
    "Star": artifact("goes to graveyard: draw 1 | sacrifice: nothing"),
    "Ghast": creature("another land enters, in graveyard: move this to battlefield", "{9}"),
    "Squire": creature("upkeep, in graveyard: draw 1"),
    "Memory": spell("in graveyard, {1}, exile this: draw 2", "{9}"),
    "Portal": card("Creature", "{9}", "each land is also a Swamp while this is in graveyard"),
    "Frog": artifact("another land goes to graveyard: draw 1"),
    "Census": spell("draw (card types in your graveyard)"),
    "Wake": spell("draw (creature died this turn)"),
    "Zenith": spell("draw 1; exile this"),
    "Shade": creature("in graveyard, exile this: make a copy of this | enters: draw 1", "{9}"),
    "Effigy": spell("make a copy of creature from graveyard"),
    "Phoenix": creature("dies: move this to hand"),
    "Raise Any": spell("move 1 from graveyard to battlefield"),
    "Hydra": artifact("enters with X counters | -1 counter: draw 1", "{X}{9}"),
    "Cruise": spell("delve | draw 1", "{2}"),
    "Hollow": spell("until end of turn (exile what would go to graveyard); mill 3"),
    "Bomb": artifact("sacrifice: draw 1"),
}


@each_of(
    can("a discarded card", "Giant in graveyard by turn 1", "Pitch, Giant"),
    cannot("no discarding at will", "Giant in graveyard by turn 3", "Peek, Giant"),
    can("a spell that has resolved", "Peek in graveyard by turn 1", "Peek"),
    only(
        "a spell that exiles itself",
        "Key by turn 1",
        "Zenith in graveyard by turn 1",
        "Zenith",
        "9 Key",
    ),
    can("bury and raise", "Giant in play by turn 1", "Swamp, Bury, Raise", "Giant, 9 Blank"),
    cannot("nothing to raise", "Giant in play by turn 2", "Swamp, Raise, Giant"),
    cannot("raising is no casting", "cast Giant by turn 1", "Swamp, Pitch, Raise, Giant"),
    only(
        "one is raised",
        "Giant in play by turn 1",
        "2 Giant in play by turn 2",
        "Swamp, Dump, Raise, Pitch, 2 Giant",
    ),
    cannot(
        "what is raised has left",
        "Giant in play by turn 1 and Giant in graveyard by turn 1",
        "Swamp, Pitch, Raise, Giant",
    ),
    first_on("raising for X", 4, "Ogre in play", "4 Swamp, Pitch, Raise Small, Ogre"),
    can("all are raised", "2 Giant in play by turn 1", "2 Pitch, Raise All, 2 Giant"),
    only("the top card", "Ogre in play by turn 1", "Giant in play by turn 1", "Cover, Giant, Ogre"),
    can(
        "the dead trade places with the living",
        "Giant in play by turn 1 and Sprite in graveyard by turn 1",
        "Pitch, Swap, Giant, Sprite",
    ),
    most_keys("a raised creature enters", 1, 1, "Swamp, Pitch, Raise, Seer"),
    cannot(
        "a raised creature is summoning sick", "cast {G} by turn 1", "Swamp, Pitch, Raise, Druid"
    ),
    can("raised with haste", "cast {G} by turn 1", "Pitch, Borrow, Druid"),
    cannot(
        "raised for one turn",
        "Giant in play by turn 1 and Giant in play by turn 2",
        "Pitch, Borrow, Giant",
    ),
    most_keys("exiled if it would die", 1, 1, "Pitch, Last Life, Altar, Seer"),
    cannot(
        "exiled if it would die",
        "Key by turn 1 and Seer in graveyard by turn 1",
        "Pitch, Last Life, Altar, Seer",
        "9 Key",
    ),
    most_keys("a spell is returned", 2, 1, "Peek, Regrow"),
    cannot("a spell does not return itself", "cast 2 Regrow by turn 1", "Regrow"),
    most_keys("a token from the graveyard", 1, 1, "Pitch, Shade"),
    most_keys("a copy of a dead creature", 1, 1, "Pitch, Effigy, Seer"),
    cannot("a copy of a card in hand", "Key by turn 1", "Effigy, Seer", "9 Key"),
    can("back when it dies", "cast 2 Phoenix by turn 1", "Phoenix, Swap"),
    cannot("X is 0 when raised", "Key by turn 1", "Forest, Pitch, Hydra, Raise Any", "9 Key"),
    cannot("a returned card is still one", "2 Peek by turn 1", "Peek, Regrow"),
)
def test_returning(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    most_keys("flashback", 2, 1, "Forest, Echo"),
    most_keys("flashback has a cost", 1, 1, "Echo"),
    only("flashback exiles", "cast 2 Echo by turn 3", "cast 3 Echo by turn 3", "3 Forest, Echo"),
    can("flashback by sacrifice", "cast Dread by turn 1", "Pitch, Dread, 2 Sprite"),
    cannot("too few to sacrifice", "cast Dread by turn 1", "Pitch, Dread, Sprite"),
    cannot("no flashback from the hand", "cast Dread by turn 1", "Dread, 2 Sprite"),
    can("escape", "Hound in play by turn 1", "Forest, Pitch, Peek, Hound"),
    cannot("escape needs other cards", "Hound in play by turn 1", "Forest, Pitch, Hound"),
    can("it stays if it escaped", "Titan in play by turn 1", "Forest, Titan"),
    only("it goes unless it escaped", "cast Titan by turn 1", "Titan in play by turn 1", "Titan"),
    most_keys("retrace", 3, 1, "2 Forest, Jab"),
    most_mana("unearth gives haste", 2, 1, "Forest, Pitch, Digger"),
    cannot(
        "unearth is for one turn",
        "Digger in play by turn 1 and Digger in play by turn 2",
        "2 Forest, Pitch, Digger",
    ),
    cannot("unearth only once", "cast {G}{G}{G} by turn 1", "Forest, Pitch, Altar, Digger"),
    most_keys("given flashback", 2, 1, "Peek, Snap"),
    most_keys("given flashback costs mana", 1, 1, "Forest, Dear Peek, Snap"),
    cannot(
        "given flashback ends",
        "cast Snap by turn 1 and cast 2 Dear Peek by turn 2",
        "Forest, Dear Peek, Snap",
    ),
    most_keys("everything once more", 2, 1, "Peek, Will"),
    cannot(
        "only this turn",
        "cast Will by turn 1 and cast 2 Dear Peek by turn 2",
        "Forest, Dear Peek, Will",
    ),
    most_keys("escape for all", 2, 1, "Breach, Peek, 3 Sprite, Altar"),
    can(
        "a land from the graveyard",
        "2 Forest in play by turn 2",
        "Crucible, Evolving Wilds, Pitch, Mill",
        "20 Forest",
    ),
    only(
        "it takes the land drop",
        "Forest in play by turn 1",
        "2 Forest in play by turn 1",
        "Crucible, Mill",
        "20 Forest",
    ),
    cannot("only lands", "cast 2 Peek by turn 1", "Crucible, Peek"),
    can("madness", "cast Wurm by turn 1", "Forest, Pitch, Wurm"),
    only("madness unpaid", "Wurm in graveyard by turn 1", "cast Wurm by turn 1", "Pitch, Wurm"),
    cannot("madness is for discarding", "cast Wurm by turn 1", "Forest, Mill", "9 Wurm"),
    cannot(
        "madness does not wait",
        "Wurm in graveyard by turn 1 and cast Wurm by turn 2",
        "2 Forest, Pitch, Wurm",
    ),
    cannot("a card cast twice is still one", "2 Echo by turn 1", "Forest, Echo"),
    most_keys("a permanent once more", 2, 1, "Will, Bomb"),
    most_keys("once a turn", 2, 1, "Cat, Bomb"),
    only("once each turn", "cast 3 Bomb by turn 2", "cast 4 Bomb by turn 2", "Cat, Bomb"),
    cannot("flashback given twice", "cast 3 Peek by turn 1", "Peek, 2 Snap"),
    cannot(
        "escape and delve share no cards",
        "cast 2 Cruise by turn 1",
        "Breach, Cruise, 4 Sprite, Altar",
    ),
    cannot(
        "an unearthed creature never dies",
        "Digger in graveyard by turn 1 and cast {G}{G} by turn 1",
        "Forest, Pitch, Altar, Digger",
    ),
)
def test_casting_from_there(expected, asked, options):
    check(CARDS, expected, asked, options)


@each_of(
    only(
        "dredge",
        "3 Key in graveyard by turn 2",
        "4 Key in graveyard by turn 2",
        "Pitch, Imp",
        "20 Key",
    ),
    cannot(
        "dredge replaces the draw",
        "3 Key in graveyard by turn 2 and Key by turn 2",
        "Pitch, Imp",
        "20 Key",
    ),
    can(
        "dredge returns the card",
        "3 Key in graveyard by turn 1 and Imp by turn 1",
        "Pitch, Peek, Imp",
        "20 Key",
    ),
    cannot(
        "dredge needs enough cards", "2 Key in graveyard by turn 1", "Pitch, Peek, Imp", "2 Key"
    ),
    only("milled", "3 Moeba in play by turn 1", "4 Moeba in play by turn 1", "Mill", "9 Moeba"),
    cannot("discarded is not milled", "Moeba in play by turn 1", "Pitch, Moeba"),
    can("put there by a search", "Moeba in play by turn 1", "Bury", "Moeba, 9 Blank"),
    cannot("it never stays there", "Colossus in graveyard by turn 1", "Pitch, Colossus"),
    most_keys("from the battlefield", 1, 1, "Star"),
    can("landfall in the graveyard", "Ghast in play by turn 1", "Forest, Pitch, Ghast"),
    cannot("no landfall in the hand", "Ghast in play by turn 1", "Forest, Ghast"),
    most_keys("an upkeep in the graveyard", 2, 2, "Pitch, Squire"),
    most_keys("not on the battlefield", 1, 2, "Squire"),
    most_keys("an ability in the graveyard", 2, 1, "Forest, Pitch, Memory"),
    most_keys("it is used once", 3, 2, "2 Forest, Pitch, Memory"),
    can("a gift from the graveyard", "cast {B} by turn 1", "Forest, Pitch, Portal"),
    cannot("no gift from the hand", "cast {B} by turn 1", "Forest, Portal"),
    most_keys("another card goes there", 2, 1, "Frog, Dump, 2 Forest, Giant"),
    most_keys("card types", 3, 1, "Census, 2 Pitch, Forest, Giant, Ogre"),
    most_keys("died this turn", 2, 1, "Wake, Altar, Pitch, 2 Sprite, Giant"),
    cannot(
        "died last turn",
        "2 Sprite in graveyard by turn 1 and not cast Wake by turn 1 and 2 Key by turn 2",
        "Wake, Altar, 2 Sprite",
        "9 Key",
    ),
    cannot("exiled instead", "Key in graveyard by turn 1", "Hollow", "9 Key"),
    cannot("exiled is not milled", "Moeba in play by turn 1", "Hollow", "9 Moeba"),
)
def test_what_works_there(expected, asked, options):
    check(CARDS, expected, asked, options)
