"""Splits a phrase into the grammar's terminals, and parses it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

from lark import Lark, Token, UnexpectedInput

from deckodds.cards.notation.parts import LARGEST
from deckodds.cards.oracle.builder import Builder
from deckodds.cards.oracle.hazards import KEYWORDS
from deckodds.cards.oracle.kinds import HEADS, JOINS, filter_of, kind_of
from deckodds.cards.oracle.phrases import Granted, UnreadError
from deckodds.cards.oracle.text import NUMBER_WORDS, packed, unpacked
from deckodds.cards.parser_cache import parser_for, terminals_of
from deckodds.model.effects import Keyword
from deckodds.model.errors import InputError
from deckodds.model.filters import Amount
from deckodds.model.mana import ManaCost
from deckodds.model.supervision import checkpoint

Start = Literal["clause", "cost", "event", "trait", "condition", "amount", "spells"]
_LONGEST_PHRASE = 500

_WORD = re.compile(r"\{[tq]\}|(?:\{[^{}]*\})+|and/or|\+?[0-9x]+/\+?[0-9x]+|[#@&]?\w[\w'-]*|\S")
_SAME_WORD = {"an": "a", "him": "it", "her": "it", "afterwards": "afterward", "tallies": "tally"}
_SAME_WORD |= {f"{noun}s": noun for noun in ("color", "opponent", "turn", "type")}
_SAME_WORD |= {f"{noun}s": noun for noun in ("graveyard", "phase", "step")}
_KEYWORDS = {
    word: Granted((keyword,) if keyword else ())
    for word, keyword in {
        **dict.fromkeys(KEYWORDS),
        "haste": Keyword.HASTE,
        "vigilance": Keyword.VIGILANCE,
        "defender": Keyword.DEFENDER,
        "lifelink": Keyword.LIFELINK,
    }.items()
}
_ONE_KEYWORD = re.compile(
    r"\b(?:first|double) strike\b|\b(?:ward|toxic|crew|firebending) [{0-9}]+|\b\w+walk\b"
)
_VALUED = re.compile(r"(?:each )?with mana value x( or less)?(?! or)")


@dataclass(frozen=True, slots=True)
class Setting:
    """What words mean on one card."""

    x: Amount | None = None
    """None if nothing that is understood says what X is."""
    own_types: frozenset[str] = frozenset()
    """They count as kinds of card, even if they are new."""
    power: str = ""
    """As printed, since nothing in the game changes it."""
    noted: str = ""
    """The keyword of the way to cast it that "~ is noted" asks after."""
    granting: Callable[[str], Granted] | None = None
    """Reads an ability in quotes."""


def parse(start: Start, phrase: str, setting: Setting) -> Any:
    """What `Builder` makes of the whole phrase."""
    checkpoint()
    phrase = packed(phrase)
    is_short = len(re.sub(r"&\w+", "", phrase)) <= _LONGEST_PHRASE
    parsed = _parsed(start, phrase, setting) if is_short else None
    if parsed is None:
        raise UnreadError
    return parsed


@lru_cache(maxsize=4096)
def _parsed(start: Start, phrase: str, setting: Setting) -> Any:
    try:
        return _parser().parse(list(_tokens(phrase, setting)), start)
    except (UnexpectedInput, UnreadError, InputError):
        return None


@cache
def _parser() -> Lark:
    source = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    grammar = re.sub(r'"[^"\n]*"', _word_by_word, re.sub("//.*", "", source))
    return parser_for("oracle", grammar, list(get_args(Start)), Builder())


def _word_by_word(string: re.Match[str]) -> str:
    return "(" + string[0].replace(" ", '" "') + ")"


def _terminals() -> dict[str, str]:
    return terminals_of(_parser())


def _tokens(phrase: str, setting: Setting) -> Iterator[Token]:
    if setting.power.isdigit():
        phrase = phrase.replace("~'s power", setting.power)
    phrase = _VALUED.sub(lambda x: "valued at most x" if x[1] else "valued exactly x", phrase)
    phrase = _ONE_KEYWORD.sub("menace", phrase)  # any keyword that is not played
    words = [_SAME_WORD.get(word, word) for word in _WORD.findall(phrase)]
    kinds = [_kind(word, setting.own_types) for word in words]
    at = 0
    while at < len(words):
        if kinds[at]:
            end = _end_of_kinds(words, kinds, at)
            yield _kinds_token([kinds[each] or words[each] for each in range(at, end)])
            at = end
        else:
            yield _word_token(words[at], setting)
            at += 1


@lru_cache(maxsize=4096)
def _kind(word: str, own_types: frozenset[str]) -> str | None:
    return kind_of(word) if word in _terminals() else kind_of(word, own_types)


def _end_of_kinds(words: list[str], kinds: list[str | None], start: int) -> int:
    """The index after a run of kinds. It goes on over "or a", but not over "and a"."""
    end = start + 1
    while True:
        ahead = end
        while ahead < len(words) and words[ahead] in JOINS:
            ahead += 1
        if words[ahead - 1 : ahead + 1] == ["or", "a"]:
            ahead += 1
        if ahead == len(words) or not kinds[ahead]:
            return end
        end = ahead + 1


def _kinds_token(words: list[str]) -> Token:
    if len(words) == 1 and words[0] in HEADS:
        return Token(_terminals()[words[0]], words[0])
    name = {"card": "CARDS", "spell": "SPELLS"}.get(words[-1], "KINDS")
    return _carrying(name, filter_of(words))


def _word_token(word: str, setting: Setting) -> Token:
    if word in _terminals():
        return Token(_terminals()[word], word)
    if word == "x" and setting.x is not None:
        return _carrying("NUMERAL", setting.x)
    if word in NUMBER_WORDS:
        return _carrying("NUMERAL", NUMBER_WORDS[word])
    if re.fullmatch("[0-9]{1,4}", word) and int(word) <= LARGEST:
        return _carrying("NUMERAL", int(word))
    if word[0] == "{" and (mana := ManaCost.read(word)).value <= LARGEST:
        return _carrying("SYMBOLS", mana)
    if word[0] == "@":
        return _carrying("NAME", unpacked(word))
    if word[0] == "&" and setting.granting:
        return _carrying("GRANTED", setting.granting(unpacked(word)))
    if word in _KEYWORDS:
        return _carrying("GRANTED", _KEYWORDS[word])
    if size := re.fullmatch("([0-9]{1,3})/([0-9]{1,3})", word):
        return _carrying("SIZE", (int(size[1]), int(size[2])))
    if word == "x/x" and setting.x is not None:
        return _carrying("SIZE", (setting.x, setting.x))
    if re.fullmatch(r"\+\w+/\+\w+", word):
        return _carrying("BOOST", word)
    raise UnreadError


def _carrying(name: str, value: object) -> Token:
    token = Token(name, name)
    token.value = value
    return token
