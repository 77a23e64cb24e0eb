"""Other ways to say what the grammar reads. They are replaced in turn, in lower case."""

import re

_FINALITY = "put a finality counter on it"
_THIS = (
    "land|creature|artifact|enchantment|permanent|card|spell|aura|equipment|vehicle|token|saga"
    "|planeswalker|class|case|spacecraft|battle|siege"
)

_OLDER = (
    (rf"\bthis (?:{_THIS})\b|\bcardname\b", "~"),
    (r"\b(enters?|entered) the battlefield", r"\1"),
    (r"enters under your control(?! this turn)", "you control enters"),
    (r"is put into (?:a|your) graveyard from the battlefield", "dies"),
    (r" to (?:your|their) mana pool", ""),
    (r"converted mana cost", "mana value"),
    (r"colour", "color"),
    (r"(?<![#\w-])deck\b", "library"),
    (r"activate this ability only", "activate only"),
    (r"any time you could cast a sorcery", "as a sorcery"),
    (r"^then,? ", ""),
    (r"^(if [^,]*, )also ", r"\1"),
)

_CARDS = (
    # One card of three kinds, where a comma alone would start a second search.
    (r"(for an? [\w ]+ card), (an? [\w ]+ card), (or an? )", r"\1 or \2 \3"),
    # These would run into the kinds of card before them.
    (r"with different names", "bearing different names"),
    (r"with different powers", "bearing different powers"),
    (r"(you control \w+ or more \w+) with the same name(?! as)", r"\1 bearing a single name"),
    (r"with the same name as the exiled card", "so imprinted"),
    (r"(?<=card)(s?) with the chosen name|(?<=a card) with that name", r"\1 so named"),
    (r"(?:^|(?<=: ))choose an? ((?:\w+ )?card) name(?=$|, then)", r"name a \1"),
    (r"with total mana value", "totalling"),
    (r"(\w+ cards?) with a mana ability", r"manasource \1"),
    (r"with mana value less than or equal to", "valued at most"),
    (r"with mana value equal to", "valued exactly"),
    (r"with equal or lesser mana value", "valued at most its mana value"),
    (r"with lesser mana value", "valued lower"),
    (r"land card with a basic land type", "plains, island, swamp, mountain, or forest card"),
    (r"\ban? ([\w ]+ card) other than ~", r"another \1"),
    (r"(?<=commander) you own", ""),
    (r"\bone or two target", "up to two target"),
    (r"(?<=you may discard )one or more", "any number of"),
    (r"(that many|x|two|three) cards from the top of", r"the top \1 cards of"),
    (r"(?<=return the top )(\w+ card) of", r"\1 from"),
    (r"(?<=sacrifice)(s? [\w ]+?) of (?:your|their) choice", r"\1"),
)

_REFERENCES = (
    (r"the (?:sacrificed|exiled|discarded) \w+'s (?=mana v|power)", "the sacrificed creature's "),
    (r"\b(?:that \w+'s|his|her) (?=mana value|power|toughness)", "its "),
    (r"\bthat (?:creature|land|permanent|spell) (?:is|was) (?=an? )", "it's "),
    (r"all cards (?:you|they) exiled this way", "the exiled cards"),
    (r"all other cards revealed this way", "the rest"),
    (r"all cards revealed this way that weren't put onto the battlefield", "the rest"),
    (r"(?:(?<=play )|(?<=cast )|(?<=among ))cards (?:exiled|revealed) this way", "them"),
    (r"^put the exiled card (into your hand) if it wasn't cast this way", r"put the rest \1"),
    (r"(?<=the number of )loyalty counters (?=on ~)", "tally "),
    (r"^whenever you put (one or more \S+ counters) on ~", r"whenever \1 are put on ~"),
    (r"(?<=put a )loyalty counter (?=on ~)", "tally "),
    (r"^if its mana value is less than or equal to ([^,]*),", r"if it's a card valued at most \1,"),
    (r"you may have ~ become|(?<=~ attacks, )you may have it become", "you may ~ becomes"),
    (r"(?<=permanent you control )is put into a graveyard,", "dies,"),
    (r"^as it enters", "as ~ enters"),
    (r"((?:~ enters,|on ~,|from ~ and) sacrifice) it\b", r"\1 ~"),
    (r"~ dies or (another [\w ]+ dies)", r"~ or \1"),
)

# All the cards in the game are yours.
_OWNERS = (
    (r" under (?:your|(?:its|his|her|their) owner(?:'s|s')) control(?! this turn)", ""),
    (r"(?:its owner's|their owners'|their owner's) (hand|library|graveyard)s?", r"your \1"),
    (r"\b(?:its|the) owner shuffles it into their", "shuffle it into your"),
    (r"\bits owner shuffles their graveyard into their", "shuffle your graveyard into your"),
    (r"(?<=^whenever a creature dies, )that creature's controller", "you"),
    (r"(?<=cards in )target player's graveyard", "your graveyard"),
    (r"(look at the top \w* ?cards? of) target player's library", r"\1 your library"),
    (r"(put that card on the bottom of) that player's library", r"\1 your library"),
    (r"^you may have that player shuffle$", "you may shuffle"),
    (r"you may have target player mill\b", "target player mills"),
    (r"^each player chooses (a creature type)$", r"choose \1"),
    (r"of a type chosen this way", "of the chosen type"),
    (r"to one of your opponents", "to an opponent"),
    (
        r"(?:^|(?<=: ))each player who controls (an? [^,]*) draws (a card)$",
        r"if you control \1, draw \2",
    ),
)

_MOVES = (
    (
        r"return (to (?:your hand|the battlefield)) (.*?) in (your graveyard)(.*)",
        r"return \2\4 from \3 \1",
    ),
    (
        r"(you may put an? [\w ]+ card) and/or (an? [\w ]+ card)( from .*)",
        r"\1\3, then you may put \2\3",
    ),
    (r"(?<=to the battlefield)( tapped)? with an? [\w+/ ]*(?:\+1|ible) counter on it", r"\1"),
    (
        r"(target [\w ]+ card)( from [\w ]+ battlefield) with a -1/-1 counter on it",
        r"\1 with toughness 2 or greater\2",
    ),
    (r"(?<=battlefield)( tapped)? with a finality counter on it", rf"\1, then {_FINALITY}"),
    (r"^if (?:it|that \w+) would (?:leave the battlefield|die), exile it instead.*", _FINALITY),
    (r'^it gains "if ~ would (?:leave the battlefield|die), exile it instead[^"]*"', _FINALITY),
    (
        r"cast (?:it|the exiled card) (without paying its mana cost) if its mana value is (.*)",
        r"cast a spell with mana value \2 from among them \1",
    ),
    (
        r"cast it (without paying its mana cost) if it's a (spell valued lower)",
        r"cast a \2 from among them \1",
    ),
    (
        r"^any player may (cast .*) (without paying their mana costs) and as though.*",
        r"you may \1 from your hand \2",
    ),
    (
        r"if you have fewer than (\w+) cards in hand, draw cards equal to the difference",
        r"draw cards until you have \1 cards in hand",
    ),
    (r"(?<=\w) at end of combat$", " at the beginning of your second main phase"),
    (r"\btap or untap\b", "untap"),
    (
        r"play a land from your graveyard or cast an? ([^.]*) (from your graveyard)",
        r"play lands and cast \1 \2",
    ),
    (
        r"until end of turn, ((?:~|(?:x )?target [\w ]+?) (?:becomes an? [0-9x]+/|gains? \").*?)"
        r"(, where x .*)?$",
        r"\1 until end of turn\2",
    ),
    (r"\b(all [\w -]*?creatures) get -\w+/-([1-9][0-9]?) until end of turn", r"weaken \1 by \2"),
    (
        r"(?:up to one )?target player puts all the cards from their graveyard (on the bottom) of"
        r" their library",
        r"you may put your graveyard \1 of your library",
    ),
)

_TOKENS_AND_MANA = (
    (r'create [^,"]+(?:, the [^,"]+)?, (an? legendary)', r"create \1"),
    (
        r"([0-9]/[0-9]) ([\w ]+ token) that's all colors",
        r"\1 white, blue, black, red, and green \2",
    ),
    (r'(?<=token)(s?) named (?!@)[^."]*?(?= with |$)', r"\1"),
    (r'(create [^.",]*? tokens?(?: with \w+)?), (?=(?:an?|two|three) [^.,]*token)', r"\1, create "),
    (
        r'(create [^."]*? tokens?(?: with \w+)?),? and ((?:an?|two|three|x) [^.,]*token)',
        r"\1 and create \2",
    ),
    (
        r'except it has haste and "at the beginning of the end step, (sacrifice|exile) ~\."',
        r"except it has haste, then \1 it at the beginning of the next end step",
    ),
    (
        r"for each ([\w ]+ you control(?: that entered this turn)?), create a token that's a copy"
        r" of (?:it|that permanent)$",
        r"copy each \1",
    ),
    (
        r"create an? ([\w ]+ token) with base power and toughness each equal to (.*)",
        r"create an x/x \1, where x is \2",
    ),
    (r"a food token or (a \w+ token)", r"\1"),
    (r"any (?:one|1) color", "any single color"),
    (r"a land's ability causes you to add one or more mana of", "you tap a land for"),
    (r"(of|for) (the chosen color, [\w ]+ additional one mana of) that", r"\1 \2 the chosen"),
)

_CONDITIONS = (
    (r"you controlled as you cast ~", "you control"),
    (r"the greatest number of creatures a player controls", "the number of creatures you control"),
    (r", and you have no maximum hand size for the rest of the game$", ""),
    (r"a spell, if it's the (second [\w ]*spell) you cast this turn,", r"your \1 each turn,"),
    (r"it wasn't the first land you played this turn", "you played two or more lands this turn"),
    (
        r"(?<=: )(?:adapt|monstrosity) ([0-9])",
        r"if there are no +1/+1 counters on ~, put \1 +1/+1 counters on ~",
    ),
)

_AMOUNTS = (
    (r", (rounded (?:up|down))", r" \1"),
    *((rf"\b(get|pay) (?:\{{e\}}){{{n}}}(?!\{{)", rf"\1 {n} energy") for n in range(1, 9)),
    (r"(?<=you may pay )one or more \{e\}", "x energy"),
    (r"an amount of \{e\}", "energy"),
    (r", where x is the amount of \{e\} paid this way", ""),
    (r"(?<=\w) \{e\}(?!\{)", " energy"),
    (r"\bfifty\b", "50"),
)

# Yu-Gi-Oh and Pokémon
_OTHER_GAMES = (
    (r"^you can (?:use|play) ~ only if you ", "as an additional cost to cast ~, "),
    (r"discard another card", "discard a card"),
    (r"shuffle (?:your library|it) afterwards?|shuffle your library$", "shuffle"),
    (r"\bbanish\b", "exile"),
    (r"\bsend (.+?) from your hand to the (?:gy|graveyard)", r"discard \1"),
    (r"\bsend your (?:entire )?hand to the (?:gy|graveyard)", "discard your hand"),
    (r"\b(?:pay [0-9]+ (?:lp|life points))\b", "you lose some life"),
    (
        r"\b(?:your opponent (gains|loses)) [0-9]+ (?:lp|life points)",
        r"each opponent \1 some life",
    ),
    (r"(?<=top of your library),? face-down", ""),
    (r"exile ([0-9]+) cards? from the top of", r"exile the top \1 cards of"),
    (r"into the library", "into your library"),
    (r"\bdraw until you have", "draw cards until you have"),
    (r", also, after that,", ", then"),
    (r"\bexcavate\b", "reveal"),
    (r"you find there", "from among them"),
    (r"back into your", "into your"),
    (r", also (?=shuffle|put)", ", then "),
    (r"show (it|them) to your opponent", r"reveal \1"),
)

_GROUPS = (
    _OLDER,
    _CARDS,
    _REFERENCES,
    _OWNERS,
    _MOVES,
    _AMOUNTS,
    _TOKENS_AND_MANA,
    _CONDITIONS,
    _OTHER_GAMES,
)
_WORDINGS = [(re.compile(pattern), uniform) for group in _GROUPS for pattern, uniform in group]


def in_uniform_wording(words: str) -> str:
    for pattern, uniform in _WORDINGS:
        words = pattern.sub(uniform, words)
    return words
