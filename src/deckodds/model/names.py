"""When two spellings are the same name, and which names are near a misspelt one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from deckodds.model.words import listed, quoted

Key = tuple[str, ...]
"""A name as its words and marks, with case, accents and spacing taken out."""

_APOSTROPHES = "'\u2019\u2018\u02bc\u00b4`\u2032"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_LETTER = "[\\w\u0300-\u036f\u3099\u309a]"
WORD = re.compile(f"{_LETTER}+(?:[{_APOSTROPHES}]{_LETTER}+)*|/+|[^\\s{_INVISIBLE}]")

_PLAIN = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l"}
    | {"≤": "<=", "≥": ">=", "≠": "!="}
)
_LATIN_ACCENTS = re.compile("[\u0300-\u0337\u0339-\u036f]")
"""Matches combining accents, but not U+0338, the stroke that turns a sign into its opposite."""
_ENDINGS = [("", "s"), ("y", "ies"), ("f", "ves")]
_ENDINGS += [(end, end + "es") for end in ("s", "x", "z", "h", "o")]
_ENDING_LETTERS = "".join(singular + plural for singular, plural in _ENDINGS)


def fold(word: str) -> str:
    """One word or mark in its plainest spelling."""
    if word[0] == "/":
        return "/"
    if word.isascii():
        return word.lower().replace("`", "'")
    decomposed = unicodedata.normalize("NFKD", word.translate(_PLAIN)).casefold()
    return _LATIN_ACCENTS.sub("", decomposed).translate(_PLAIN).strip() or word


def key_of(name: str) -> Key:
    if name.isalnum() and name.isascii():
        return (name.lower(),)
    if name.isascii() and "/" not in name and "`" not in name:  # most names, and twice as fast
        return tuple(WORD.findall(name.lower()))
    return tuple(map(fold, WORD.findall(name)))


def letters_of(name: str) -> str:
    """The name's letters and digits alone, folded."""
    return "".join(filter(str.isalnum, "".join(key_of(name))))


def tag_key(words: Key) -> Key:
    """`card-draw`, `card_draw` and `Card Draw` are one tag."""
    return tuple(" ".join(words).replace("-", " ").replace("_", " ").split())


def faces_of(key: Key) -> list[Key]:
    """The names on a two-faced card's faces; none for any other card."""
    if "/" not in key:
        return []
    return [tuple(face.split()) for face in " ".join(key).split("/")]


def inflections(key: Key) -> Iterator[Key]:
    """What `key` could be the singular or the plural of."""
    if not key:
        return
    *start, last = key
    for singular, plural in _ENDINGS:
        if last.endswith(plural):
            yield (*start, last.removesuffix(plural) + singular)
        if last.endswith(singular) and len(last) > 2:  # "A" is no singular of the card "As"
            yield (*start, last.removesuffix(singular) + plural)


def stem_of(word: str) -> str:
    """A start that the word shares with all its inflections."""
    return word.rstrip(_ENDING_LETTERS)


def forms_of(key: Key) -> tuple[Key, ...]:
    """`key` itself, then its inflections."""
    return (key, *inflections(key))


def near_names(typed: str, names: Iterable[str], *, parts_too: bool = True) -> list[str]:
    """Up to three names like `typed`, nearest first; `parts_too` lets it be part of a name."""
    from rapidfuzz import fuzz  # only a mistake pays for this import

    wanted = " ".join(key_of(typed))
    scores = {}
    for name in names:
        plain = " ".join(key_of(name))
        may_be_part = parts_too and 2 < len(wanted) < len(plain)
        scores[name] = (fuzz.WRatio if may_be_part else fuzz.ratio)(wanted, plain)
    least = max(66 if parts_too else 85, max(scores.values(), default=0) - 4)
    near = [name for name, score in scores.items() if score >= least]
    return sorted(near, key=lambda name: -scores[name])[:3]


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """A sentence that suggests near names, after a space; empty if none is near."""
    return suggestion(near_names(typed, names))


def suggestion(near: Sequence[str]) -> str:
    return f" Did you mean {listed([quoted(name) for name in near], 'or')}?" if near else ""
