"""Splits a card's text into lines and sentences, and makes their wording uniform."""

import re
from dataclasses import dataclass

from deckodds.cards.oracle.phrases import UnreadError

_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split())}

_FULL, _SHORT = "\ue000", "\ue001"  # stand for the card's name, which may hold a full stop
_MARKS = str.maketrans("\u2019\u2018\u201c\u201d\u2212\u2013", "''\"\"-\u2014")
_REMINDER = re.compile(r"\s?\([^()]*\)")
_SENTENCE = re.compile(
    r'(?:"[^"]*[^".]"|"[^"]*\."(?! [A-Z\ue000\ue001])|[^".]|\.(?! |$))*(?:"[^"]*"|[."]|$)'
)
_BRANCH = re.compile(r"•|\+ ?\{|(?:\{P\})+ —|[0-9]+(?:[—-][0-9]+|\+| or less)? \|")
_LABEL = re.compile(r"(• )?(?!choose|when|at the)([^—:\"{•|]{1,45}) — (?=.)")
# These look like ability words, but they have rules of their own.
_RULED_LABEL = re.compile(
    r"[ivx, ]+|[-+0-9].*|.*, choose .*|max speed|solved|to solve|boast|exhaust|forecast|power-up"
    r"|team .*|visit|prize|companion|∞"
)
_NAMED = re.compile(
    r'(?<=named )(?:"([^"]+)"|(.+?))'
    r"(?=,? (?:and )?(?:put|reveal|then|from|in|on|you)\b|[.:]?$|:)",
    re.I,
)
_QUOTED_NAME = re.compile(r'(?<=[Aa]dd [0-9] )("[^"]+")(?= from your)')
_QUOTED = re.compile(r'"([^"]+?)[.,]?"')
_NOT_ONE_NAME = re.compile(r"\b(?:or|named|with|that|cards?|enters|gets?|have|has|add|instead)\b")
_THIS = (
    "land|creature|artifact|enchantment|permanent|card|spell|aura|equipment|vehicle|token|saga"
    "|planeswalker|class|case|spacecraft|battle|siege"
)
_RETURN = r"return \2\4 from \3 \1"
_BOTH = r"\1\3, then you may put \2\3"
_IF_CHEAP = r"cast a spell with mana value \2 from among them \1"
_IF_NO_COUNTERS = r"if there are no +1/+1 counters on ~, put \1 +1/+1 counters on ~"
_SURVIVES = r"\1 with toughness 2 or greater\2"
_FINAL = "put a finality counter on it"
_A_TOKEN = r"((?:an?|two|three|x) [^.,]*token)"
_WORDINGS = [
    (re.compile(pattern), uniform)
    for pattern, uniform in (
        (rf"\bthis (?:{_THIS})\b|\bcardname\b|[{_FULL}{_SHORT}]", "~"),
        (r"\b(enters?) the battlefield", r"\1"),
        (r"enters under your control(?! this turn)", "you control enters"),
        (r"is put into (?:a|your) graveyard from the battlefield", "dies"),
        (r"entered the battlefield", "entered"),
        (r" to (?:your|their) mana pool", ""),
        (r"converted mana cost", "mana value"),
        (r"colour", "color"),
        # One card of three kinds, where a comma alone would start a second search.
        (r"(for an? [\w ]+ card), (an? [\w ]+ card), (or an? )", r"\1 or \2 \3"),
        # These two would run into the kinds of card before them.
        (r"with different names", "bearing different names"),
        (r"with mana value less than or equal to", "valued at most"),
        (r"with mana value equal to", "valued exactly"),
        (r"with equal or lesser mana value", "valued at most its mana value"),
        (r"with lesser mana value", "valued lower"),
        (r"(?<=card) with a basic land type", " that is a plains"),
        (r"land card that is a plains", "plains, island, swamp, mountain, or forest card"),
        (
            r"the (?:sacrificed|exiled|discarded) \w+'s (?=mana v|power)",
            "the sacrificed creature's ",
        ),
        (r"\b(?:that \w+'s|his|her) (?=mana value|power|toughness)", "its "),
        (r"\bthat (?:creature|land|permanent|spell) (?:is|was) (?=an? )", "it's "),
        (r" under (?:your|(?:its|his|her|their) owner(?:'s|s')) control(?! this turn)", ""),
        (r"(?<=to the battlefield)( tapped)? with an? [\w+/ ]*(?:\+1|ible) counter on it", r"\1"),
        (r"(?<=battlefield)( tapped)? with (a finality counter on it)", r"\1, then put \2"),
        (r"return (to (?:your hand|the battlefield)) (.*?) in (your graveyard)(.*)", _RETURN),
        (r"(?<=^whenever a creature dies, )that creature's controller", "you"),
        (r"\b(?:its|the) owner shuffles (it|their graveyard) into their", r"shuffle \1 into your"),
        (r"shuffle their graveyard", "shuffle your graveyard"),
        (r"^if (?:it|that \w+) would (?:leave the battlefield|die), exile it instead.*", _FINAL),
        (r"all cards (?:you|they) exiled this way", "the exiled cards"),
        (
            r"all (?:other cards revealed this way|cards revealed this way that weren't put .*?field)",
            "the rest",
        ),
        (r"(?:(?<=play )|(?<=cast )|(?<=among ))cards (?:exiled|revealed) this way", "them"),
        (r"(that many|x|two|three) cards from the top of", r"the top \1 cards of"),
        (r"(?<=sacrifice)(s? [\w ]+?) of (?:your|their) choice", r"\1"),
        (r"(?<=return the top )(\w+ card) of", r"\1 from"),
        (r"(?<=token)(s?) named (?!@)[^.\"]*?(?= with |$)", r"\1"),
        (r"^(if [^,]*, )also ", r"\1"),
        (r"~ dies or (another [\w ]+ dies)", r"~ or \1"),
        (r"(you may put an? [\w ]+ card) and/or (an? [\w ]+ card)( from .*)", _BOTH),
        (
            r"cast (?:it|the exiled card) (without paying its mana cost) if its mana value is (.*)",
            _IF_CHEAP,
        ),
        (
            r"(?<=^put )the exiled card(?= into your hand if it wasn't cast this way)(.{15}).*",
            r"the rest\1",
        ),
        (r"(?<=: )(?:adapt|monstrosity) ([0-9])", _IF_NO_COUNTERS),
        (
            r"(?<=tapped for mana of the chosen color, its controller adds an additional one mana of )that",
            "the chosen",
        ),
        (r"(target [\w ]+ card)( from [\w ]+ battlefield) with a -1/-1 counter on it", _SURVIVES),
        (r"to one of your opponents", "to an opponent"),
        (r"\bone or two target", "up to two target"),
        (r"(?<=commander) you own", ""),
        (r"(?<=you may discard )one or more", "any number of"),
        (r"create [^,\"]+, (an? legendary)", r"create \1"),
        (rf"(create [^.\"]*? tokens?(?: with \w+)?),? and {_A_TOKEN}", r"\1 and create \2"),
        (r"a land's ability causes you to add one or more mana of", "you tap a land for"),
        (r"(?<=chosen color, add an additional one mana of )that", "the chosen"),
        (r"\btap or untap\b", "untap"),
        (r"(?<=cards in )target player's graveyard", "your graveyard"),
        (r"you controlled as you cast ~", "you control"),
        (r"(look at the top \w* ?cards? of) target player's library", r"\1 your library"),
        (r"(put that card on the bottom of) that player's library", r"\1 your library"),
        (r"^you may have that player shuffle$", "you may shuffle"),
        (
            r"if you have fewer than (\w+) cards in hand, draw cards equal to the difference",
            r"draw cards until you have \1 cards in hand",
        ),
        (r"a food token or (a \w+ token)", r"\1"),
        (r"any (?:one|1) color", "any single color"),
        (r"(?<![#\w-])deck\b", "library"),
        (r"(?:its owner's|their owners'|their owner's) (hand|library|graveyard)s?", r"your \1"),
        (r"activate this ability only", "activate only"),
        (r"any time you could cast a sorcery", "as a sorcery"),
        (r"^then,? ", ""),
        (r"^as it enters", "as ~ enters"),
        (r"((?:~ enters,|on ~,|from ~ and) sacrifice) it\b", r"\1 ~"),
        # Yu-Gi-Oh and Pokémon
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
]


@dataclass(frozen=True, slots=True)
class Sentence:
    shown: str
    """As printed."""
    words: str
    """In lower case and the uniform wording, with `~` for the card and no full stop."""
    is_apart: bool = False
    """Whether it was printed on another line."""


@dataclass(frozen=True, slots=True)
class Line:
    sentences: tuple[Sentence, ...]
    branches: tuple["Line", ...] = ()
    """The modes or the table of dice rolls below it."""

    @property
    def words(self) -> str:
        return ". ".join(sentence.words for sentence in self.sentences)

    @property
    def shown(self) -> str:
        return " ".join(dict.fromkeys(each.shown for each in self.sentences if not each.is_apart))

    @property
    def whole(self) -> list[str]:
        """As printed, with its branches."""
        apart = dict.fromkeys(each.shown for each in self.sentences if each.is_apart)
        return [*(line.shown for line in (self, *self.branches)), *apart]


def lines_of(text: str, name: str, *, legendary: bool) -> list[Line]:
    """Without reminder text and ability words."""
    if name not in text:
        name = name.removeprefix("A-")  # Arena's rebalanced cards keep the old name in their text
    short = re.split(",| the | of ", name)[0] if legendary else name
    lines: list[Line] = []
    for printed in text.splitlines():
        marked = _marked(_marked(" ".join(printed.split()), name, _FULL), short, _SHORT)
        bare = _REMINDER.sub("", marked).strip()
        parts = [part.strip() for part in _SENTENCE.findall(_curly_free(bare))]
        sentences = [
            Sentence(part.replace(_FULL, name).replace(_SHORT, short), _uniform(part, name))
            for part in parts
            if part.strip(". ")
        ]
        if not sentences:
            continue
        sentences[0] = _unlabelled(sentences[0], printed)
        line = Line(tuple(sentences))
        if lines and _BRANCH.match(bare) and not lines[-1].words.startswith("station"):
            lines[-1] = Line(lines[-1].sentences, (*lines[-1].branches, line))
        else:
            lines.append(line)
    return lines


def _curly_free(text: str) -> str:
    return text.replace("\u201c", '"').replace("\u201d", '"')


def _marked(text: str, name: str, mark: str) -> str:
    """A card may be called Sacrifice or Forest, and use the word in its usual sense too."""
    if not name.strip() or len(name) > len(text) or name.lower() not in text.lower():
        return text
    before = r"(?<![\w#])(?<!\ba )(?<!\ban )(?<!\bbasic )(?<!\btarget )(?<!\bother )(?<!\banother )"
    after = r"(?!\w| (?:an?|cards?|your|target|[0-9]+|two|three|tokens?|counters?|creatures?)\b)"
    return re.sub(before + re.escape(name) + after, mark, text, flags=re.I if " " in name else 0)


def _uniform(sentence: str, name: str) -> str:
    sentence = _QUOTED_NAME.sub(r"card named \1", sentence)
    if "named " in sentence.lower():
        sentence = _NAMED.sub(lambda found: _packed_name(found, name), sentence)
    # In a granted ability the card's name is not the permanent that has the ability.
    sentence = _QUOTED.sub(
        lambda quoted: re.sub(f"[{_FULL}{_SHORT}]", "Granter", quoted[0]), sentence
    )
    words = sentence.translate(_MARKS).lower().rstrip(". ")
    for pattern, uniform in _WORDINGS:
        words = pattern.sub(uniform, words)
    return words


def _packed_name(found: re.Match[str], own_name: str) -> str:
    """As one word that keeps its capitals, and that no other wording can be found in."""
    name = (found[1] or found[2]).replace(_FULL, own_name).replace("~", own_name)
    if _SHORT in name or (found[2] and name != own_name and _NOT_ONE_NAME.search(name)):
        return found[0]
    return "@" + name.rstrip(",").encode(errors="replace").hex()


def packed(words: str) -> str:
    """With each ability in quotes as one word, so that nothing splits it."""
    return _QUOTED.sub(lambda quoted: "&" + quoted[1].encode(errors="replace").hex(), words)


def unpacked_quotes(words: str) -> str:
    return re.sub(r"&\w+", lambda word: f'"{unpacked(word[0])}"', words)


def unpacked(word: str) -> str:
    """A name, or what stood in quotes."""
    try:
        name = bytes.fromhex(word[1:]).decode()
    except ValueError:
        raise UnreadError from None
    if not name:
        raise UnreadError
    return name


def _unlabelled(sentence: Sentence, printed: str) -> Sentence:
    label = _LABEL.match(sentence.words)
    if not label or _RULED_LABEL.fullmatch(label[2]) or re.search(r"\(Activate .*only", printed):
        return sentence
    return Sentence(sentence.shown, (label[1] or "") + sentence.words[label.end() :])
