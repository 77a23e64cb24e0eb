"""What the next page says has been done. A cookie carries it, so that it is said only once."""

from dataclasses import dataclass

from deckodds.model.words import counted

_WORDS = {
    "saved": "Saved.",
    "updated": "The save is updated.",
    "renamed": "Renamed.",
    "deleted": "Deleted.",
    "restored": "The save is back.",
    "signed-out": "You are signed out.",
    "ended": "You are no longer signed in. Sign in, then try that again.",
    "signed-out-everywhere": "You are signed out, here and in every other browser.",
    "password": "Your password is changed, and every other browser is signed out.",
    "closed": "Your account is deleted, with all its saves.",
}


@dataclass(frozen=True)
class News:
    code: str
    details: tuple[str, ...] = ()

    @classmethod
    def read(cls, cookie: str) -> "News":
        code, *details = cookie[:100].split(".")
        return cls(code, tuple(details))

    @property
    def cookie(self) -> str:
        return ".".join((self.code, *self.details))

    @property
    def words(self) -> str:
        match self.code, self.details:
            case "imported", (new, given) if new.isdecimal() and given.isdecimal():
                return _imported(int(new), int(given))
            case _:
                return _WORDS.get(self.code, "")


def _imported(new: int, given: int) -> str:
    """The second half of a double click finds nothing new, which is no failure."""
    if new == given:
        return f"Imported {counted(new, 'save')}."
    some = f" {new:,} {'is' if new == 1 else 'are'} new." if new else ""
    return f"Your account has the file's {counted(given, 'save')}.{some}"
