"""What can go wrong with an account, besides bad input."""

from deckodds.model.errors import DeckoddsError, InputError


class DatabaseError(DeckoddsError):
    """The database cannot be used. The message is for whoever runs the server."""


class NewerDatabaseError(DatabaseError):
    """A later deckodds has changed its tables."""


class SignedOutError(DeckoddsError):
    def __init__(self) -> None:
        super().__init__("You are signed out. Sign in, then try again.")


class ThrottledError(DeckoddsError):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


class FullError(InputError):
    """The account has no room."""


class NoSuchSaveError(InputError):
    """The account has no such save. Another user's save gives the same error."""

    def __init__(self) -> None:
        super().__init__("This account has no such save. It may have been deleted.")
