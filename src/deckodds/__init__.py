"""The chance that a deck does what it was built to do.

>>> import deckodds
>>> deckodds.chance("A and B", copies="4 A, 4 B", turn=4)
<ChanceAnswer: 26.5% by turn 4 on the play (1 in 3.8), seeing 10 of 60 cards>

Only the names in `__all__` are public; the modules behind them may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from deckodds.model.errors import CardDataError, DeckoddsError, InputError

if TYPE_CHECKING:
    from deckodds.questions.chance.answer import ChanceAnswer
    from deckodds.questions.chance.ask import chance, probability
    from deckodds.questions.check.answer import CheckAnswer
    from deckodds.questions.check.ask import check
    from deckodds.questions.curve.answer import CurveAnswer
    from deckodds.questions.curve.ask import curve
    from deckodds.questions.deck import DeckAnswer, deck
    from deckodds.questions.hands import HandsAnswer, hands
    from deckodds.questions.lands import LandsAnswer, lands
    from deckodds.questions.manabase.answer import ManabaseAnswer
    from deckodds.questions.manabase.ask import manabase
    from deckodds.questions.mulligan.answer import MulliganAnswer
    from deckodds.questions.mulligan.ask import mulligan
    from deckodds.questions.outs import OutsAnswer, outs
    from deckodds.questions.report.answer import ReportAnswer
    from deckodds.questions.report.ask import report
    from deckodds.questions.report.counted.answer import CountedReportAnswer
    from deckodds.questions.simulate.answer import SimulateAnswer
    from deckodds.questions.simulate.ask import simulate
    from deckodds.questions.sources import SourcesAnswer, sources
    from deckodds.questions.tune.answer import TuneAnswer
    from deckodds.questions.tune.ask import tune

__version__ = "0.1.0"

__all__ = [
    "CardDataError",
    "ChanceAnswer",
    "CheckAnswer",
    "CountedReportAnswer",
    "CurveAnswer",
    "DeckAnswer",
    "DeckoddsError",
    "HandsAnswer",
    "InputError",
    "LandsAnswer",
    "ManabaseAnswer",
    "MulliganAnswer",
    "OutsAnswer",
    "ReportAnswer",
    "SimulateAnswer",
    "SourcesAnswer",
    "TuneAnswer",
    "__version__",
    "chance",
    "check",
    "curve",
    "deck",
    "hands",
    "lands",
    "manabase",
    "mulligan",
    "outs",
    "probability",
    "report",
    "simulate",
    "sources",
    "tune",
]

_HOMES = {
    "ChanceAnswer": "chance.answer",
    "chance": "chance.ask",
    "probability": "chance.ask",
    "CheckAnswer": "check.answer",
    "check": "check.ask",
    "CurveAnswer": "curve.answer",
    "curve": "curve.ask",
    "DeckAnswer": "deck",
    "deck": "deck",
    "HandsAnswer": "hands",
    "hands": "hands",
    "LandsAnswer": "lands",
    "lands": "lands",
    "ManabaseAnswer": "manabase.answer",
    "manabase": "manabase.ask",
    "MulliganAnswer": "mulligan.answer",
    "mulligan": "mulligan.ask",
    "OutsAnswer": "outs",
    "outs": "outs",
    "ReportAnswer": "report.answer",
    "CountedReportAnswer": "report.counted.answer",
    "report": "report.ask",
    "SimulateAnswer": "simulate.answer",
    "simulate": "simulate.ask",
    "SourcesAnswer": "sources",
    "sources": "sources",
    "TuneAnswer": "tune.answer",
    "tune": "tune.ask",
}
"""Each name's module in `questions`. It is loaded when the name is first fetched."""

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"deckodds.questions.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
