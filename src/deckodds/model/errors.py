"""The errors a user can meet. Each message names the cause and the way out."""


class DeckoddsError(Exception):
    """A question could not be answered. `field` is the option at fault, if one is."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field


class InputError(DeckoddsError):
    """The question is mistyped, impossible or past a limit."""


class CardDataError(DeckoddsError):
    """The question needs facts about cards that could not be had."""


class ServiceError(CardDataError):
    """The card service cannot be reached, or is failing."""


class OversizeError(InputError):
    """A file has too many bytes."""


class TooLargeError(InputError):
    """Counting exactly would take too long."""
