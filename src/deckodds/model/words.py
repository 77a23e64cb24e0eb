"""Small helpers for the sentences in answers and errors."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def copies_of(number: int) -> str:
    return counted(number, "copy", "copies")


def listed(items: Sequence[str], joint: str = "and", most: int = 6) -> str:
    """`A, B and C`, cut short after `most` items. Semicolons part names that hold commas."""
    shown = list(items) if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} more"]
    if len(shown) < 2:
        return "".join(shown)
    comma = "; " if any("," in item for item in shown) else ", "
    return f"{comma.join(shown[:-1])} {joint} {shown[-1]}"


def shortened(text: str, width: int = 60) -> str:
    """One line of a user's text, short enough to quote."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 3] + "..."


def quoted(text: str) -> str:
    """The text shortened and in quotes: single ones if it holds double ones, and never twice."""
    text = shortened(text)
    if '"' not in text:
        return f'"{text}"'
    return text if text[0] == text[-1] == '"' and text.count('"') == 2 else f"'{text}'"
