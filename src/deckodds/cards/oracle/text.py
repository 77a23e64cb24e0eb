"""Splits a card's text into lines and sentences, and makes their wording uniform."""

import re
from dataclasses import dataclass

from deckodds.cards.oracle.phrases import UnreadError
from deckodds.cards.oracle.wordings import in_uniform_wording

_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split())}

_FULL, _SHORT = "\ue000", "\ue001"  # stand for the card's name, which may hold a full stop
_MARKS = str.maketrans(f"\u2019\u2018\u201c\u201d\u2212\u2013{_FULL}{_SHORT}", "''\"\"-\u2014~~")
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
    r"(?=,? (?:and )?(?:put|reveal|then|from|in|on|you|draws)\b|[.:]?$|:)",
    re.I,
)
_QUOTED_NAME = re.compile(r'(?<=[Aa]dd [0-9] )("[^"]+")(?= from your)')
_QUOTED = re.compile(r'"([^"]+?)[.,]?"')
_NOT_ONE_NAME = re.compile(r"\b(?:or|named|with|that|cards?|enters|gets?|have|has|add|instead)\b")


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
    """The card's lines, without reminder text and ability words."""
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
        is_station = any(each.words.startswith("station") for each in lines)
        if lines and _BRANCH.match(bare) and not (is_station and bare[0].isdigit()):
            lines[-1] = Line(lines[-1].sentences, (*lines[-1].branches, line))
        else:
            lines.append(line)
    return lines


def _curly_free(text: str) -> str:
    return text.replace("\u201c", '"').replace("\u201d", '"')


def _marked(text: str, name: str, mark: str) -> str:
    """The text with `mark` for the card's name, except where that is an ordinary word."""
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
    return in_uniform_wording(sentence.translate(_MARKS).lower().rstrip(". "))


def _packed_name(found: re.Match[str], own_name: str) -> str:
    """The name as one word that keeps its capitals and matches no other wording."""
    name = (found[1] or found[2]).replace(_FULL, own_name).replace("~", own_name)
    if _SHORT in name or (found[2] and name != own_name and _NOT_ONE_NAME.search(name)):
        return found[0]
    return "@" + name.rstrip(",").encode(errors="replace").hex()


def packed(words: str) -> str:
    """The words with each quoted ability as one word, so that nothing splits it."""
    return _QUOTED.sub(lambda quoted: "&" + quoted[1].encode(errors="replace").hex(), words)


def unpacked_quotes(words: str) -> str:
    return re.sub(r"&\w+", lambda word: f'"{unpacked(word[0])}"', words)


def unpacked(word: str) -> str:
    """The name or quoted ability that a packed word stands for."""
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
