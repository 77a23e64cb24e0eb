"""Sentences that name options and questions, which each door words in its own way.

A `Message` keeps those names as values. As a string it has the command's wording, which Python and
HTTP share. A page or a file of checks passes its own `Wording` to `worded`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Self, SupportsIndex


@dataclass(frozen=True, slots=True)
class OptionName:
    field: str


@dataclass(frozen=True, slots=True)
class OptionValue:
    """The advice to give an option this value, or with none to switch it on."""

    field: str
    value: object = None


@dataclass(frozen=True, slots=True)
class QuestionName:
    name: str


@dataclass(frozen=True, slots=True)
class Hint:
    """A phrase that differs from door to door. Its code is a key of `Wording.hints`."""

    code: str
    values: tuple[object, ...] = ()


Term = OptionName | OptionValue | QuestionName | Hint


def flag(field: str) -> str:
    return "--" + field.replace("_", "-")


class Wording:
    """How the command words each term. Other doors override it."""

    takes_commands = True
    """Whether it shows the parts that are `CommandOnly`."""
    hints: Mapping[str, str] = {
        "all_in_one_turn": "put brackets around them all",
        "cards": "{}",
        "estimate": "ask {deckodds simulate} the same",
        "get_cards": (
            "get {}'s cards with `deckodds cards sync{}` or `deckodds cards import FILE{}`"
        ),
        "give_list": "Give a list with {deck} FILE",
        "goal": "The query",
        "group": 'add {group} "{}=[A, B]"',
        "in_play": 'Ask for "{} in play"',
        "keep_rule": "{}",
        "offline": "DECKODDS_OFFLINE is set",
        "one_set": "one set, as in [A, B]",
        "one_turn": 'To ask for one turn, write "(cast A and cast B) in one turn"',
        "tempo": "leave out the query",
    }

    def option(self, field: str) -> str:
        return flag(field)

    def setting(self, field: str, value: object) -> str:
        return f"add {flag(field)}" + f" {value}" * (value is not None)

    def question(self, name: str) -> str:
        return f"`deckodds {name}`"

    def hint(self, hint: Hint) -> str:
        return worded(Message(self.hints[hint.code], *hint.values), self)

    def term(self, term: Term) -> str:
        match term:
            case OptionName(field):
                return self.option(field)
            case OptionValue(field, value):
                return self.setting(field, value)
            case QuestionName(name):
                return self.question(name)
            case Hint():
                return self.hint(term)


COMMAND = Wording()


class Message(str):
    """`Message("{turn} is {}. Ask {deckodds chance}.", 101)` has an option, a value and a question.

    Values are never read as templates, so what a user typed stays as it is. A value may be a term
    or another message. `+` and `*` keep the terms; an f-string does not.
    """

    parts: tuple[str | Term, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        parts, rest = list[str | Term](), iter(values)
        for text, name, style, _ in Formatter().parse(template):
            parts.append(text)
            if name:
                is_question = name.startswith("deckodds ")
                parts.append(
                    QuestionName(name.partition(" ")[2]) if is_question else OptionName(name)
                )
            elif name is not None:
                value = next(rest)
                parts.append(value if isinstance(value, str | Term) else format(value, style or ""))
        message = super().__new__(cls, _joined(parts, COMMAND))
        message.parts = tuple(parts)
        return message

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return "{}", str(self)

    def __add__(self, other: str) -> "Message":
        return Message("{}{}", self, other)

    def __radd__(self, other: str) -> "Message":
        return Message("{}{}", other, self)

    def __mul__(self, times: SupportsIndex) -> "Message":
        return Message("{}" * times, *[self] * times)


class CommandOnly(Message):
    """A part, such as an example of a flag, that a door with no commands leaves out."""


def _joined(parts: list[str | Term] | tuple[str | Term, ...], wording: Wording) -> str:
    text = ""
    for part in parts:
        if isinstance(part, str):
            text += worded(part, wording)
        else:
            words = wording.term(part)
            opens = text.endswith((". ", "? "))
            text += words[:1].upper() + words[1:] if opens else words
    return text


def worded(sentence: str, wording: Wording) -> str:
    if isinstance(sentence, CommandOnly) and not wording.takes_commands:
        return ""
    return _joined(sentence.parts, wording) if isinstance(sentence, Message) else sentence


def with_hint(sentence: str, hint: str) -> str:
    """The sentence with the hint added before any further lines, which quote what was typed."""
    parts = list(sentence.parts) if isinstance(sentence, Message) else [sentence]
    parts.insert(parts.index("\n") if "\n" in parts else len(parts), hint)
    return Message("{}" * len(parts), *parts)


def mentions(sentence: str, term: Term) -> bool:
    parts = sentence.parts if isinstance(sentence, Message) else ()
    return any(mentions(part, term) if isinstance(part, str) else part == term for part in parts)


def substituted(sentence: str, terms: Mapping[Term, str | Term]) -> str:
    """The sentence with its terms replaced, for a question that passes on another's message."""
    if not isinstance(sentence, Message):
        return sentence
    parts = [
        substituted(part, terms) if isinstance(part, str) else terms.get(part, part)
        for part in sentence.parts
    ]
    return type(sentence)("{}" * len(parts), *parts)
