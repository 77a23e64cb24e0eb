"""How a card's unread text could bear on a goal: by your mana, a cost, or your cards.

It goes by words, not by understanding, so it leans towards saying that text could matter.
"""

import re
from enum import Flag, auto
from functools import lru_cache, reduce
from operator import or_

from deckodds.cards.built_in import OTHER_COST
from deckodds.model.faces import Reading


class Bearing(Flag):
    NONE = 0
    MANA = auto()
    """It makes mana, or changes lands or what other spells cost."""
    CARDS = auto()
    """It moves your cards."""
    OWN_COST = auto()
    """It changes how this card is cast, which matters only if casting it does."""
    ENABLES = auto()
    """It is what the card's other abilities may wait for: crewing, equipping, counters."""
    OUTLET = auto()
    """It can put your cards into the graveyard, though that is not what it is for."""
    BODIES = auto()
    """It makes tokens that do nothing but be there."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


_LABEL = re.compile(r"^(?:• |\+ )?(?:(?!prototype)[^.:\"]{1,40} — (?=\S))?")
"""A mode's bullet, an ability word, or a chapter's number."""
_ACTIVATION = re.compile(r'^([^".]*?): ')
_COUNTED = _any_of(
    # What is only waited for or counted is not done.
    r'(?:^|(?<=[".] )|(?<="))(?:when|whenever|at the beginning)\b[^,]*,'
    r"(?:(?: [\w-]+,)+ or[^,]*,)?",
    r"\b(?:if|as long as) (?![^,.]*\b(?:would|tap a)\b)[^,.]*",
    r"\b(?:for each|where x is|(?<!or )equal to)\b"
    r"(?:(?! and (?:you|draw|create)| then | from your | onto | into your)[^,.])*",
    r"\b(?:activate only|this ability costs) [^.]*",
)
_OPPONENT = (
    r"(?:(?:each|target|an|that|the chosen) opponent|defending player|each other player"
    r"|that \w+'s controller|(?:your )?opponents)"
)
_THEIRS = _any_of(
    rf"(?<!to )(?<!and )(?<!of )\b{_OPPONENT} (?!controls?\b|owns?\b)"
    r"(?:(?!\byou\b|under your)[^.])*",
    r"\b(?:destroy|exile|return|tap|put) (?:up to \w+ |any number of |two |three |x )?"
    r"(?:another |other )?target (?:(?!you control|you own|\bcards?\b|, then| and (?:you|draw|put))"
    r"[^.])*(?=$|\.|, then| and )",
    r"\b(?:exile|return) (?:all|each) (?:(?!you control|you own|\bcards?\b)[^.])*(?=$|\.)",
    r"\bexile [^.]*(?:from (?:a|a single|all|their|target player's) graveyards?|'s graveyard)",
    r"\byou choose [^.]* from (?:it|among them)[^.]*",
    r"\b(?:spells|abilities) (?:your opponents|that target)[^.]*",
    r"\bward\b[^.]*|can't be countered|no maximum hand size|you win the game instead",
    r"\bexile (?:it|that \w+) instead[^.]*|^exile ~\.$|can't lose the game|empties graveyards",
    r"\bmay cast [^.]* as though (?:it|they) had flash",
    r"look at target \w+'s hand|\bput it [^.]*instead of into that \w+'s graveyard",
)
_REMOVAL = re.compile(r"\b(?:counter|destroy|exile|return|damage to) [\w ]*target")
_ANYONE = re.compile(
    r"\btarget player (?:may )?(?:reveals|discards|mills|sacrifices|chooses|exiles)\b"
    r"(?:(?!\b(?:you|draws?|puts?|returns?)\b)[^.])*"
)
"""Meant for an opponent, but it can be aimed at you."""
_FODDER = re.compile(r"\b(?:discard|sacrifice|mill) (?!~|this |it\b)")

_TEXTS = {
    Bearing.MANA: _any_of(
        r"\badds? (?:\{|\w+ mana|an? (?:additional|amount)|that much|mana|x\b)",
        r"\bmana (?!value|cost|abilit)|\bproduces?\b|\buntaps?\b|\benters? (?:un)?tapped",
        r"\b(?:treasure|gold|powerstone|spawn|scion|lander|land|vibranium)\b[\w ]* tokens?",
        r"\b(?:less|more) to (?:cast|activate)|rather than pay|without paying|costs you pay",
        r"\b(?:spells?|cards?)\b[^.]* (?:have|has|gains?) (?!flash\b)",
        r"land is the chosen|additional lands?|land types?",
        r"\blands? (?:you control )?(?:is|are) (?!\d)|\bearthbend",
        r"\b(?:is|are|becomes?) (?:an? )?(?:plains|island|swamp|mountain|forest)",
        r"extra turn|additional (?:upkeep|beginning)|end the turn|\bskips?\b|lose the game",
        r"(?:you|players?) can(?:'t)? (?:cast|play)|an additional time",
        r"\bcop(?:y|ies)\b|activated abilities of (?:all|that|the exiled)|has all activated",
    ),
    Bearing.CARDS: _any_of(
        r"\b(?:draws?|search(?:es)?|scry|surveils?|mills?|discards?|sacrifices?|shuffles?)\b",
        r"\b(?:library|libraries|graveyards?|hands?(?! size)|command zone)\b",
        r"(?:outside|begin) the game",
        r"\b(?:on)?to the battlefield|\bmay (?:cast|play)\b|\bexile\b|\btransform\b",
        r"\b(?:clue|blood|map|junk)\b[\w ]* tokens?",
        r"\b(?:investigates?|explores?|connives?|discover|cascade|learn|manifests?|cloak|seek)\b",
        r"\b(?:conjure|venture|the initiative|become the monarch|ring tempts|airbend|prepared)\b",
    ),
    Bearing.ENABLES: _any_of(r"(?<!/1) counters? (?:on|from) (?:~|this|it)\b|^level \d"),
    Bearing.BODIES: _any_of(r"\b(?:creates?|amass|populate|incubate)\b"),
}
_OWN_COST = _any_of(
    r"^as an additional cost(?! to cast [^,]*, you may (?![^.]*\. [^.]*less))",
    r"(?:this spell|~) costs|(?:this spell|~)'s mana cost|\bcast (?:this spell|this card|~)\b",
    r"^the cost |^spend only",
)

_FIGHTING = _any_of(
    r"\b(?:flying|trample|reach|menace|deathtouch|lifelink|strike|hexproof|indestructible|ward)\b",
    r"\b(?:flash|prowess|protection|damage|block(?:ed)?)\b|\+\w/\+\w",
    r"\b(?:counter|destroy|exile) target",
)
_KEYWORDS = {
    Bearing.NONE: _any_of(
        r"(?:ward|outlast|scavenge|get)\b",
        r"(?:kicker|multikicker|entwine|escalate|overload|bestow|awaken|splice|squad)\b",
        r"(?:annihilator|toxic|bushido|rampage|afflict|poisonous|renown|bloodthirst|modular)\b",
        r"(?:backup|graft|tribute|absorb|frenzy|protection|hexproof|enchant|gift|companion)\b",
        r"(?:partner(?! with)|reinforce|devour|amplify|casualty|choose|spree|tiered)\b",
    ),
    Bearing.ENABLES: _any_of(r"(?:equip|crew|saddle|reconfigure|fortify|level|station)\b"),
    Bearing.MANA: _any_of(r"(?:firebending|cumulative upkeep|echo|sunburst|epic)\b"),
    Bearing.CARDS: _any_of(
        r"[\w ]*cycling|(?:cascade|storm|dredge|transmute|transfigure|hideaway|partner with)\b",
        r"(?:unearth|embalm|eternalize|encore|ninjutsu|commander ninjutsu|ripple|soulshift)\b",
        r"(?:persist|undying|exploit|champion|craft|recover|forecast|vanishing|fading|cipher)\b",
    ),
    Bearing.BODIES: _any_of(
        r"(?:fabricate|afterlife|living weapon|for mirrodin|job select|offspring|mobilize)\b"
    ),
    Bearing.OWN_COST: _any_of(
        r"(?:affinity|convoke|improvise|delve|assist|undaunted|retrace|jump-start|rebound)\b",
        r"(?:aftermath|fuse|compleated|mayhem|conspire|demonstrate|[\w ]+ offering)\b",
        # Any other keyword with a price is taken for another way to cast.
        r"[\w' -]+(?: \{| \d+—|—)",
    ),
}


UNTAGGED = (
    "No card is tagged #{}, which the card data lacks. Put its cards in a group of that name."
)
_DIGS = r"\bdraws?\b|your deck|(?:in)?to your hand"
_OTHER_GAMES = {
    "pokemon": {
        Bearing.CARDS: _any_of(
            _DIGS,
            r"their deck|(?<!n't )\b(?:d?evolve|as if it were)\b|onto your bench|card is tagged",
        ),
        Bearing.BODIES: _any_of(r"\battach\b[^.]*energy|\bmove\b[^.]*energy"),
    },
    "yugioh": {
        Bearing.CARDS: _any_of(r"\bdraws? (?!phase)|excavate|to your hand|(?:from|of) your deck"),
        Bearing.BODIES: _any_of(r"(?<!cannot )(?<!or )(?:special|normal|ritual|fusion) summon\b"),
    },
}
_WITH_COSTS = {
    Bearing.CARDS: _any_of(_DIGS, r"\bdiscover\b|\btradeable\b|\bdredge\b|start of game"),
    Bearing.MANA: _any_of(
        r"your inkwell|mana crystal|\boverload\b|as a resource|ready[^.]* resources?|\bcoin\b",
        r"don!! cards?[^.]* (?:don!! deck|as active)|(?:pay|costs?) [^.]*\bless\b(?<!or less)",
    ),
    Bearing.OWN_COST: _any_of(r"\bshift\b|sing this song|\bexploit \d|\bsmuggle\b|\bplot\b"),
}
_NEEDS_OPPONENT = _any_of(
    r"^[^:.]*(?:by an attack|from an attack|by battle|battle damage|this card attacks)[^:]*[:,].*",
    r"^(?:when|if|during) (?:your opponent|an opponent's)(?! controls)[^:]*:.*",
    r"(?:your opponent|they) (?:may |can )?(?:draws?|shuffles?|reveals?|counts?)\b"
    r"(?:(?!\byou\b)[^.])*",
    r"each time your opponent[^.]*",
    r"^[^:]*: you can [^;]*; negate.*|^when a card or effect is activated.*",
)
"""Nobody attacks in Pokémon or Yu-Gi-Oh, and the opponent does nothing."""


def _in_other_game(line: str, game: str) -> Bearing:
    words = re.sub("^ability: [^:]*: ", "", line.lower().replace("\u2019", "'"))
    if game in _OTHER_GAMES:
        words = _NEEDS_OPPONENT.sub("", words)
    patterns = _OTHER_GAMES.get(game, _WITH_COSTS).items()
    return reduce(or_, (kind for kind, each in patterns if each.search(words)), Bearing.NONE)


def bearings_of(reading: Reading) -> dict[str, Bearing]:
    """Each unread line that could matter, with how it could."""
    found = {
        line: bearing_of(_unnamed(line, reading))
        if reading.game == "magic"
        else _in_other_game(line, reading.game)
        for line in reading.unread
    }
    return {line: bearing for line, bearing in found.items() if bearing}


def is_plainly_idle(line: str) -> bool:
    """Whether the line is only about fighting.

    Text that merely has no telling word is not, since it may be a slip in a user's own card.
    """
    return not bearing_of(line) and bool(_FIGHTING.search(line.lower()))


def deeds_in(line: str, reading: Reading) -> str:
    """What an unread line does, in lower case: without its label, cost, trigger and conditions."""
    words = _LABEL.sub("", _unnamed(line, reading).lower().replace("\u2019", "'"))
    return _COUNTED.sub("", _ACTIVATION.sub("", words))


def _unnamed(line: str, reading: Reading) -> str:
    """The line with ~ for the card's name, which says nothing of what the card does."""
    names = [name for face in reading.faces for name in (face.name, face.name.partition(",")[0])]
    for name in filter(None, names):
        line = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)(?! (?:a|\w+) cards?| \{{)", "~", line)
    return line


@lru_cache(maxsize=8192)
def bearing_of(line: str) -> Bearing:
    if line.startswith(OTHER_COST):
        return Bearing.OWN_COST
    words = _LABEL.sub("", line.lower().replace("\u2019", "'"))
    if (keywords := _of_keywords(words)) is not None:
        return keywords
    bearing = Bearing.NONE
    if cost := _ACTIVATION.match(words):
        words = words[cost.end() :]
        if _FODDER.search(cost[1]) or re.search(r"discard (?:~|this card)", cost[1]):
            bearing = Bearing.OUTLET
    if _OWN_COST.search(_COUNTED.sub("", words)) or words.startswith("the cost "):
        return bearing | Bearing.OWN_COST
    if words.startswith("as an additional cost"):  # one that may be declined
        return bearing
    if _REMOVAL.search(words):
        words = words.replace("its controller", "that opponent")
    if "opponent" in words or "damage to a player" in words:
        words = words.replace("that player", "that opponent")
    elif "target player" in words:
        words = words.replace("that player", "target player")
    words = _THEIRS.sub("", _COUNTED.sub("", words))
    if _ANYONE.search(words):
        words, bearing = _ANYONE.sub("", words), bearing | Bearing.OUTLET
    for kind, pattern in _TEXTS.items():
        if pattern.search(words):
            bearing |= kind
    return bearing


def _of_keywords(words: str) -> Bearing | None:
    """The bearing of a list of keywords; None if the line is a sentence."""
    if words.endswith((".", '"')) and not re.match(r"[\w' -]+—", words):
        return None
    found = [
        next((kind for kind, pattern in _KEYWORDS.items() if pattern.match(keyword)), None)
        for keyword in re.split("[,;] ", words.partition("—")[0] + "—" * ("—" in words))
    ]
    if not (known := [each for each in found if each is not None]) or ": " in words:
        return None
    return reduce(or_, known)
