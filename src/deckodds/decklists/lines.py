"""What one line of a plain text list says."""

import re
from dataclasses import dataclass

from deckodds.decklists.headings import Zone, is_category, zone_named
from deckodds.model.names import key_of


@dataclass(frozen=True, slots=True)
class CardLine:
    name: str
    copies: int | None
    """None if the line has no count, so it may not be a card at all."""
    tags: tuple[str, ...] = ()
    zone: Zone | None = None
    """Where a mark on the line itself puts the card."""


@dataclass(frozen=True, slots=True)
class Heading:
    label: str
    stated: int | None = None
    """The number of cards that it announces."""
    is_comment: bool = False

    @property
    def is_usual(self) -> bool:
        return bool(zone_named(self.label)) or is_category(self.label)


@dataclass(frozen=True, slots=True)
class Remark:
    """A comment, or a fact about the list such as its name."""


Line = CardLine | Heading | Remark

_COMMENT = re.compile(r"(?://+|#+|;)\s*(.*)")
_ABOUT = re.compile(
    r"(?:deck ?name|name|author|format|creator|total(?: cards)?)\s*[:=-].*|about|[-=_*~ ]+", re.I
)
_HEADING = re.compile(
    r"[\[*=_ -]*(?P<label>[^\W\d][^():\[\]]*?)"
    r"(?: ?[-:]? ?\(?(?<![^\W\d])(?<!\d)(?P<stated>[0-9]{1,4})(?: cards?)?\)?)?"
    r"(?P<colon> ?:)?[\]*=_ -]*"
)
_ZONE_PREFIX = re.compile(r"([A-Za-z]+) ?: ?(?=\S)")
_COUNT_FIRST = re.compile(r"(?:[-*\u2022] )?(?:([0-9]{1,9})(?: ?[x\u00d7*])?|x([0-9]{1,9})) ", re.I)
_COUNT_JOINED = re.compile(r"([0-9]{1,2})x(?=[A-Z])")
_COUNT_LAST = re.compile(r" (?:[x\u00d7*] ?([0-9]{1,9})|([0-9]{1,9})x)$", re.I)
_SET_FIRST = re.compile(r"\[[A-Za-z0-9_]{0,8}(?:[:#][^\]]*)?\] ?")
_SET_LAST = re.compile(
    r" [(\[](?:[A-Z0-9_]{2,7}|[a-z0-9]{3,5})[)\]](?: [\w\u2605\u2020*-]*[0-9][\w\u2605\u2020*-]*)?$"
)
_MARK = re.compile(r" \*([A-Za-z:-]+)\*| \^[^^]*\^| \((?:F|foil)\)$")
_CATEGORIES = re.compile(r" \[([^\[\]]*[a-z][^\[\]]*)\]$")
_TAG = re.compile(r" #(?=[^\s0-9])")
_LONGEST_HEADING = 50


def read_line(text: str) -> Line:
    """Read a line that is not blank, with single spaces."""
    if comment := _COMMENT.fullmatch(text):
        heading = _heading(comment[1], is_comment=True)
        return heading or Remark()
    if _ABOUT.fullmatch(text):
        return Remark()
    return _heading(text, is_comment=False) or _card(text)


def _heading(text: str, *, is_comment: bool) -> Heading | None:
    match = _HEADING.fullmatch(text) if len(text) <= _LONGEST_HEADING else None
    if match is None:
        return None
    stated = int(match["stated"]) if match["stated"] else None
    heading = Heading(match["label"].strip(), stated, is_comment)
    if heading.is_usual:
        return heading
    if is_comment:
        return heading if len(key_of(heading.label)) <= 3 else None
    return heading if match["colon"] or (stated is not None and text.endswith(")")) else None


def _card(text: str) -> CardLine:
    zone = None
    if (prefix := _ZONE_PREFIX.match(text)) and (zone := zone_named(prefix[1])):
        text = text[prefix.end() :]
    copies = 1 if zone else None
    if count := _COUNT_FIRST.match(text) or _COUNT_JOINED.match(text):
        copies, text = int(count[count.lastindex or 1]), text[count.end() :]
    text, _, remark = text.partition(" # ")
    text, *tags = _TAG.split(text)
    tags = [tag.lstrip("!").strip() for tag in tags]
    marks = [mark.lower() for mark in _MARK.findall(text)]
    text = _MARK.sub("", text)
    if categories := _CATEGORIES.search(text):
        text = text[: categories.start()]
        first, *others = categories[1].split(",")
        # Only the first category places a card, and a deck may have a category called Tokens.
        placed = zone_named(first.partition("{")[0])
        if "{noDeck}" in first and placed is not Zone.SIDEBOARD:
            zone = Zone.OUTSIDE
        elif placed is not Zone.OUTSIDE or first.lower().startswith("maybe"):
            zone = placed or zone
        tags += [category.partition("{")[0].strip() for category in (first, *others)]
    if "cmdr" in marks or "!commander" in remark.lower():
        zone = Zone.COMMANDER
    if not count and (count := _COUNT_LAST.search(text)):
        copies, text = int(count[count.lastindex or 1]), text[: count.start()]
    if printing := _SET_FIRST.match(text):
        text = text[printing.end() :]
    name = _SET_LAST.sub("", text.partition("|")[0]).strip()
    return CardLine(name, copies, tuple(filter(None, tags)), zone)
