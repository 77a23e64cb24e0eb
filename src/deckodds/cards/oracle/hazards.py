"""Judges text that is not understood: is it harmless, or could it cost the player something?

These patterns can only take benefits away or leave text out. They never add an effect.
"""

import re
from enum import IntEnum


class Harm(IntEnum):
    NONE = 0
    ITSELF = 1
    """The permanent may leave or stop working. What it did on entering stands."""
    YOURS = 2
    """Other cards, lands, mana or untapping of yours."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


_OPPONENT = (
    r"(?:(?:each|target|an|that|the chosen) opponent|(?:target|defending|each other) player"
    r"|any number of target (?:players|opponents) each|your opponents|its controller)"
)
_PLAYER = re.compile(
    r"(?P<again>\bthat player\b)"
    r"|(?P<anyone>target player (?:draws|at random)|its controller|each other player)"
    rf"|(?P<theirs>{_OPPONENT})|\b(?:each|an?|any|the) \w* ?player"
)
_WHO = r"(?:~|it|(?:up to \w+ )?(?:another |other )?target [\w -]{1,40}?|[\w -]{1,40} you control)"
_LIFE = (
    r"(?:(?:half )?\w+ life(?: for each [\w ]+| rounded \w+)?|life equal to [\w' ~]+"
    r"|that much life)"
)

KEYWORDS = (
    *("flying", "reach", "trample", "lifelink", "deathtouch", "menace", "hexproof", "shroud"),
    *("indestructible", "prowess", "changeling", "infect", "devoid", "flash", "fear"),
)
"""These make no difference in a simulated game."""

RIDER = _any_of(
    rf"(?:you )?gain {_LIFE}|(?:you )?lose some life",
    rf"(?:{_OPPONENT}|that player) (?:loses|gains) {_LIFE}",
    rf"(?:{_OPPONENT}|that player) (?:discards|mills|draws) \w+ cards?",
    r"that player exiles the top \w+ cards of their library",
    r"exile the top card of that player's library",
    r"(?:~|it) deals (?:\w+ damage|damage equal to [\w' ~]+) to (?:any target|that player"
    r"|(?:each|target) opponent|target player(?: or planeswalker)?)",
    r"destroy target (?:nonbasic )?land an opponent controls",
    rf"put (?:\w+|that many) (?:\+1/\+1|(?!stun|finality)[a-z]+) counters? on {_WHO}",
    r"put a -1/-1 counter on up to one target creature",
    rf"{_WHO} gets? \+\w+/\+\w+(?: until end of turn)?",
    rf"{_WHO} (?:gets? \+\w+/\+\w+ and )?gains? [a-z ,]+ until end of turn",
    rf"{_WHO} can't (?:be blocked|block) this turn",
    r"(?:create \w+|an?) (?:tapped )?(?:\w+/\w+ [a-z ]+ creature|food|map) tokens?"
    r'(?: with \w+(?: strike)?| with "~ crews [^"]*")?',
    r"proliferate|(?:you )?get \w+ energy|amass \w+ \w+|attach ~ to it|the ring tempts you",
    r"exile (?:target player's|each opponent's) graveyard",
    r"each opponent who didn't draws? a card|round (?:up|down) each time",
)
"""Clauses that may share a sentence with a benefit."""

_NOT_YOURS = _any_of(
    rf"(?<!to )(?<!and ){_OPPONENT} (?:(?!you\b|each player).)*",
    r"\b(?:destroy|exile|return|tap) (?:(?!you control|you own)[^,.])*"
    r"(?:opponents? controls?|you don't control|target player controls)",
    r"[\w-]+ (?:your opponents control|an opponent controls)[^.]*",
    r"\b(?:destroy|exile|return|tap) (?:up to \w+ |any number of |two |three )?"
    r"(?:another |other )?target "
    r"(?:(?!you control|you own)[^.])*?(?=$|\.|, then| and )",
    r"\byou may (?:(?!unless)[^.])*",
    r"\b(?:return|put|exile(?! all| each)) [^.]*? from (?:your|a|all) graveyards?",
    r"\b(?:exile|shuffle) (?:that|target|each) (?:player|opponent)'s graveyard",
    r"\bexile [^.]*? from (?:that|target) opponent's hand",
    r"up to \w+ (?:other )?target [\w ]+ phases? out",
    r"sacrificed|discarded|exiled",
)
_TAKES_ITSELF = _any_of(
    r"\b(?:sacrifices?|exile|return|destroy|transform|convert|flip|shuffles?|tap|put) ~",
    r"~ (?:phases out|doesn't untap|loses|becomes|can't be activated|gets -)",
    r"gains? control of (?:~|it)|exchange control|stun counter|-\w/-\w counters? on (?:~|it)",
    r"\bremove [^.]*tally|\b(?:transform|convert|flip) (?:it|him|her)\b",
)
_TAKES_YOURS = _any_of(
    r"\b(?:discards?|sacrifices?|destroy|weaken|skips?|phases? out|send|tribute (?![0-9]))\b",
    r"\b(?:exiles?|returns?|taps?) (?:all|each|an?|another|two|three|four|five|half|the rest)\b",
    r"\b(?:exile|return|tap) [^.]*(?:you control|you own)",
    r"\b(?:exiles?|shuffles?|puts?) [^.]*"
    r"(?:(?:from|in) (?:your|their) hands?|(?<!into your )hand (?:and|into|on))",
    r"\bexiles? (?:your|their) (?:hand|library|graveyard)|shuffles? (?:your|their) graveyard",
    r"\bputs? (?:all|an?|each|target) [^.]*(?:on top|on the bottom) of",
    r"damage to (?:each|all) (?:other )?(?!opponent|player\b(?! and))",
    r"(?:creatures|each creature|creatures you control) gets? [-+]\w/-|-1 counters? on each",
    r"(?:don't|doesn't|can't) untap|lose the game|end the turn|turn ends|lose all unspent mana",
    r"(?:permanents|lands) enter tapped|spells (?:you|they) cast[^.]* more to cast",
    r"(?:you|players?) can't (?:cast|play|draw|search|activate)|counter (?:it|that spell)\b",
)
_STANDING = _any_of(
    r"(?<!chosen name )can't be (?:activated|cast|played)|costs? [^.]*more to|\bspend only\b",
    r"(?:you|players?) can (?:cast|play)[^.]* (?:only|no more)",
    r"(?:you|a player) would (?:draw|search)(?![^.]*\bmay\b|[^.]*no cards in it)",
    r"tapped for (?:\w+ or more )?mana, it produces",
    r"(?<!~ )\benter tapped|don't cause abilities|maximum hand size is",
    r"\b(?:lands|plains|islands|swamps|mountains|forests)(?: you control)? are "
    r"(?![^.]*in addition)",
    r"loses? all (?:other )?(?:land types|abilities|card types)",
    r"enchanted \w+ (?:is an? (?![^.]*in addition)|is the|gets [-+]\w/-(?!0)|has phasing)",
    r"if ~ would enter|^epic$|^champion an?\b",
)
_UPKEEP_KEYWORDS = re.compile(
    r"(?:cumulative upkeep|echo|fading|vanishing|phasing|daybound|living metal)\b"
)
_NEVER_HAPPENS = _any_of(
    r"attacks? you|\bblock|\bdeals? (?:\w+ )?damage|is dealt|becomes the target",
    r"opponent(?! or| casts (?:an?|their first) (?:noncreature )?spell| draws| plays)",
    r"turned face up|mutates|monstrous|exploits|you (?:cycle|unlock)|specializes",
    r"enchanted player|becomes (?:crewed|saddled|plotted|unattached)|you commit a crime",
)
_OPTION_NOT_TAKEN = _any_of(
    r"if (?:~|it) was (?:kicked|bargained|cast using)",
    r"if you cast it any time a sorcery couldn't",
    r"if (?:the gift was promised|tribute)",
    r"if (?:~'s|its|the|that) (?!madness|evoke|dash|blitz|surge)[\w{} ]*cost was paid",
)
_BINDS_ABILITY = _any_of(
    r"\b(?:activate|spend|only|instead|unless|otherwise|repeat|rather|cannot|finality)\b",
    r"if you don't(?! have| control)|\blose (?:an?|all) ",
    r"\b(?:this|that) mana\b(?! is spent| as steps)|x can't be|\bpay\b|\bexile (?!~)",
    r"\b(?:library|the rest|your hand|shuffle)\b|can't be spent",
    r"^x is|^remove |^tap (?:it|that)\b|to (?:itself|himself|herself)|any target that",
)
_STANDS_APART = _any_of(
    r"you may (?!.*\binstead\b).*",
    rf"{_OPPONENT} (?!.*\byour?\b).*",
    r"(?:until end of turn, )?you may (?:cast|play) (?!.*\binstead\b).*",
    r"(?:that player|that land's controller) may search their library.*",
    r"if [^,]*, (?:you win the game|you gain \w+ life|create an? [^.]*)",
    r"reveal a card from your hand",
    rf"if you don't, (?:{RIDER.pattern})",
    r"(?:destroy|exile|return) up to \w+ (?:other )?target (?!.*\b(?:then|instead|unless)\b).*",
)
ONLY_ADDS = _any_of(
    r"(?:it|they|(?:that|those|the) \w+) (?:gains?|has|have|gets?) (?![^.]*(?:\"|-|base|decayed))"
    r"[^.]*",
    r"(?:it|they|(?:that|those) \w+)(?:'s|'re| is| are) (?![^.]*[0-9])[^.]* in addition to [^.]*",
    r"(?:if [^,]*, )?(?:put (?![^.]*(?:-|stun|time))[^.]* counters? on (?:it|them|each of them)"
    r"(?: if .*)?|it enters with [^.]*\+1/\+1 counters? on it)",
    r"(?:you may )?attach ~ to it|(?:it|they) can't be blocked this turn",
)
"""Of a permanent that the ability has just put onto the battlefield."""
_COSTS_LIFE = _any_of(
    r"(?<!whenever )\b(?:you|each player) (?:\w+ (?:\w+ ){1,3}and )?loses? [^.]*\blife",
    r"damage (?:equal to [^.]* )?to (?:you\b|each player)",
)


def unquoted(words: str) -> str:
    """The words without the abilities that they grant, which stand in quotes."""
    return re.sub(r'"[^"]*"', "", words)


def effect_harm(words: str) -> Harm:
    """The worst harm of sentences that will be carried out."""
    harm = Harm.NONE
    optional = False
    for sentence in _with_opponents_named(unquoted(words)).split(". "):
        declined = optional and sentence.startswith(("if you do,", "when you do,"))
        optional = "you may " in sentence
        if not declined and not is_option_not_taken(sentence):
            harm = max(harm, _sentence_harm(sentence))
    return harm


def _with_opponents_named(words: str) -> str:
    """The words, with "that player" as "that opponent" where one was named last."""
    is_opponent = False

    def named(found: re.Match[str]) -> str:
        nonlocal is_opponent
        if found["again"]:
            return "that opponent" if is_opponent else found[0]
        is_opponent = found["theirs"] is not None
        return found[0]

    return _PLAYER.sub(named, words)


def _sentence_harm(sentence: str) -> Harm:
    yours = _NOT_YOURS.sub("", sentence)
    if re.search(r"gains? control of ~", sentence):
        yours += " sacrifice ~"
    if _TAKES_YOURS.search(re.sub(r"(?:sacrifices?|destroy) ~|~ doesn't untap", "", yours)):
        return Harm.YOURS
    return Harm.ITSELF if _TAKES_ITSELF.search(yours) else Harm.NONE


def never_happens(words: str) -> bool:
    """Whether it is a trigger that waits for a block, damage or an opponent's deed."""
    event = words.partition(", ")[0]
    waits = event.startswith(("when", "at ")) and _NEVER_HAPPENS.search(event)
    return bool(waits) and not re.search(r"enters|\bor dies|becomes tapped", event)


def is_on_attacking(words: str) -> bool:
    """Whether it is a trigger that nothing sets off but an attack of yours."""
    event = words.partition(", ")[0]
    attacks = re.search(
        r"attack|combat damage(?! to a creature)|deals damage to an? (?:player|opponent)", event
    )
    return bool(attacks) and not re.search(
        r"attacks? you|to you\b|opponent (?:att|con)|enters|\bor dies|becomes tapped", event
    )


def costs_life(words: str) -> bool:
    return bool(_COSTS_LIFE.search(unquoted(words)))


def may_alter_it(words: str) -> bool:
    """Whether an unread sentence could take from what was just put onto the battlefield."""
    refers = re.search(r"\b(?:it|they|them|th(?:at|ose|e) (?:card|creature|token|perman))", words)
    return bool(refers) and not ONLY_ADDS.fullmatch(words)


def trigger_harm(words: str) -> Harm:
    event, _, effect = words.partition(", ")
    if re.search(r"(?:an?|another) [\w ]*enters", event) and re.search(r"damage to it\b", effect):
        return Harm.YOURS
    if re.search("opponent|damage to a player", event):
        effect = effect.replace("that player", "that opponent")
    if "you control" in event and re.match(r"exile (?:it|that)|put it on (?:the|top)", effect):
        return Harm.YOURS
    if "~" in event:
        effect = re.sub(r"^(sacrifice|exile|return|transform|tap|put) it\b", r"\1 ~", effect)
    return effect_harm(effect)


def standing_harm(words: str) -> Harm:
    """The harm of a permanent's text that is neither activated nor triggered."""
    if _UPKEEP_KEYWORDS.match(words):
        return Harm.ITSELF
    granted = re.findall(r'"((?:when|at the|cumulative)[^"]*)"', words)
    if any(trigger_harm(ability) or "cumulative" in ability for ability in granted):
        return Harm.YOURS
    yours = re.sub(
        r"[^.]*(?:opponent|enchanted player|attack|block)(?![^.]*activated)[^.]*",
        "",
        unquoted(words),
    )
    if _STANDING.search(re.sub(r"you may have ~ enter.*", "", yours)):
        return Harm.YOURS
    return effect_harm(yours)


def is_option_not_taken(sentence: str) -> bool:
    return bool(_OPTION_NOT_TAKEN.match(sentence))


def binds_ability(sentence: str) -> bool:
    """Whether an unread sentence may limit or alter the rest of its ability."""
    own = unquoted(sentence)
    if re.match(r'(?:it|that \w+) gains .*"[^"]*(?:sacrifice|exile) ~', sentence):
        return True
    return bool(_BINDS_ABILITY.search(own)) and not _STANDS_APART.fullmatch(own)
