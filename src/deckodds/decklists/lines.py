"""What one line of a plain text list says."""

import re
from dataclasses import dataclass

from deckodds.decklists.files import ADDRESS
from deckodds.decklists.headings import Zone, is_category, zone_named
from deckodds.decklists.marks import PRINTING_LAST, read_marks
from deckodds.model import limits


@dataclass(frozen=True, slots=True)
class CardLine:
    name: str
    copies: int | None
    """The count; None if the line has none, and so may not be a card at all."""
    tags: tuple[str, ...] = ()
    zone: Zone | None = None
    """Where a mark on the line itself puts the card."""
    subtitle: str = ""
    """What follows a bar: in Star Wars part of the name, and elsewhere a set."""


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

    may_be_heading: bool = False


Line = CardLine | Heading | Remark

_COMMENT = re.compile(r"(?://+|#+|;) ?(.*)")
_ABOUT = re.compile(
    r"(?:deck ?name|name|author|format|creator|layout main|layout sideboard) ?[:=].*"
    r"|(?:total|totale|karten insgesamt)\b[\w ]{0,20}[:=-] ?[0-9]+"
    r"|total [0-9]+|[0-9]+ cards(?: total)?"
    r"|about|(?:card )?name|[-=_*~ ]+|\*{4,} .* \*{4,}",
    re.I,
)
_HEADING = re.compile(
    r"(?P<label>(?![0-9]+x? )\w[^():\[\]]*?)(?P<colon> ?:)?"
    r"(?:(?: ?- ?| )(?P<stated>[0-9]{1,4})(?: cards?)?"
    r"| ?[(\[](?P<aside>[0-9]{1,4})(?: cards?)?[)\]])?"
    r"(?P<last_colon> ?:)?",
    re.I,
)
_COUNTED_HEADING = re.compile(r"([0-9]{1,3}) ([^\W\d][\w &.]*?):?")
_ZONE_PREFIX = re.compile(r"([A-Za-z &]{2,32}): ?(?=\S)")
_COUNT_FIRST = re.compile(
    r"(?:([0-9]{1,9})(?:[xX]| ?[x\u00d7*]| -|:)?|[xX]([0-9]{1,9})) "
    r"|([0-9]{1,2})x(?=[A-Z])|([0-9]{1,2})[xX](?=[A-Za-z]+[0-9]*-[0-9])"
)
_SET_FIRST = re.compile(r"\[[A-Za-z0-9_]{0,8}(?:[:#][^\]]*)?\] ?")
_TAG = re.compile(r" #(?=\S)")
_BULLET = re.compile(r"^(?:> ?)*(?:[-*+\u2022] )?")
_MARKDOWN = re.compile(
    r"\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]\(https?://\S*\)|\*\*([^*]+)\*\*|`([^`]+)`"
)
_DECORATED = re.compile(r"(\*\*|__|==|--).*\1:?|\[[^\[\]]*\]")
_NUMBERED = re.compile(r"[0-9]+(?: \(.*| [A-Z][A-Z0-9]+ [0-9]+)?")  # perhaps with a printing
_ASIDE = re.compile(r"^([A-Z][^/]*?) // ?[a-z].*")  # a second face would start with a capital
_LONGEST_HEADING = 50
_LONGEST_LINE = 1000


def read_line(text: str, *, hash_is_comment: bool = False) -> Line | None:
    """Read a line that is not blank, and has single spaces. None if it makes no sense."""
    if comment := _COMMENT.fullmatch(text):
        return _heading(comment[1], is_comment=True) or Remark(comment[1][:1].isalpha())
    heading = _heading(text, is_comment=False)
    if heading and heading.is_usual:
        return heading
    if _ABOUT.fullmatch(text[:_LONGEST_LINE]):
        return Remark()
    if heading or len(text) > _LONGEST_LINE or ADDRESS.match(text):
        return heading
    card = _card(text, hash_is_comment)
    is_name = len(card.name) <= limits.NAME_LENGTH and re.search(r"\w", card.name)
    return card if is_name else None


def _heading(text: str, *, is_comment: bool) -> Heading | None:
    if len(text) > _LONGEST_HEADING:
        return None
    is_decorated = bool(_DECORATED.fullmatch(text))
    text = text.replace("**", "").strip("*=_ -")
    text = text[1:-1] if text.startswith("[") and text.endswith("]") else text
    if counted := _COUNTED_HEADING.fullmatch(text):
        heading = Heading(counted[2], int(counted[1]), is_comment)
        # With no mark, "24 Lands" could as well be a card that stands for them all.
        is_marked = is_comment or text.endswith(":")
        is_zone = heading.label.lower() in ("sideboard", "mainboard", "maindeck", "commander")
        return heading if is_zone or (is_marked and heading.is_usual) else None
    match = _HEADING.fullmatch(text)
    if match is None:
        return None
    stated = match["stated"] or match["aside"]
    heading = Heading(match["label"].strip(), int(stated) if stated else None, is_comment)
    if heading.is_usual:
        return heading
    if match["stated"] and not match["last_colon"]:
        return None  # "Opt 4", or "May 2018"
    if is_comment or is_decorated:
        return heading if len(heading.label.split()) <= 3 else None
    return heading if match["colon"] or match["last_colon"] or match["aside"] else None


def _card(text: str, hash_is_comment: bool) -> CardLine:
    text = _MARKDOWN.sub(lambda mark: mark[mark.lastindex or 1], _BULLET.sub("", text))
    zone = None
    if (prefix := _ZONE_PREFIX.match(text)) and (zone := zone_named(prefix[1])):
        text = text[prefix.end() :]
    copies = 1 if zone else None
    if count := _COUNT_FIRST.match(text):
        copies, text = int(count[count.lastindex or 1]), text[count.end() :]
    text, _, remark = text.partition(" #" if hash_is_comment else " # ")
    text, *tags = _TAG.split(_ASIDE.sub(r"\1", text))
    if tags and _NUMBERED.fullmatch(tags[0]) and not PRINTING_LAST.search(text):
        text += f" #{tags.pop(0)}"  # part of the name, as in "Guardian #1"
    card = read_marks(text, has_count=bool(count))
    zone, tags = card.zone or zone, [*card.tags, *tags]
    if "!commander" in [*remark.lower().split(), *map(str.lower, tags)]:
        zone = Zone.COMMANDER
    name = card.name[printing.end() :] if (printing := _SET_FIRST.match(card.name)) else card.name
    name, subtitle, *_ = (*map(str.strip, name.split("|")), "")
    copies = copies if card.copies is None else card.copies
    tags = [tag.strip("! ") for tag in tags]
    return CardLine(name, copies, tuple(filter(None, tags)), zone, subtitle)
