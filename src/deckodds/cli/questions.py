"""A command for each question, made only when it is wanted: loading them all is slow."""

import inspect
from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperGroup

import deckodds
from deckodds.cli.examples import epilog
from deckodds.cli.flags import as_flag, value_of
from deckodds.cli.output import Json, answering
from deckodds.questions import NAMES
from deckodds.questions.answer import Answer

_JSON = inspect.Parameter("json", inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Json)


class WithQuestions(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(dict.fromkeys([*NAMES, *self.commands]))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            # A misspelt name makes them all, so that the nearest can be suggested.
            for name in [cmd_name] if cmd_name in NAMES else NAMES:
                self.commands[name] = _command_for(getattr(deckodds, name))
        return self.commands.get(cmd_name)


def _command_for(ask: Callable[..., Answer]) -> Any:
    options = inspect.signature(ask).parameters

    def command(json: bool, **typed: Any) -> None:
        given = {name: value for name, value in typed.items() if value not in (None, [])}
        answering(
            lambda: ask(**{name: value_of(options[name], value) for name, value in given.items()}),
            json=json,
        )

    flags = [*map(as_flag, options.values()), _JSON]
    vars(command)["__signature__"] = inspect.Signature(flags)
    command.__annotations__ = {each.name: each.annotation for each in flags}
    name = ask.__name__
    # So that `outs -1 2` hears of its negative count, and not of an unknown flag.
    settings = {"ignore_unknown_options": name in ("outs", "lands")}
    alone = typer.Typer(add_completion=False, rich_markup_mode=None)
    alone.command(
        name,
        help=ask.__doc__,
        # Given in full, or the list of commands would cut it short.
        short_help=(ask.__doc__ or "").partition("\n")[0],
        epilog=epilog(name),
        context_settings=settings,
    )(command)
    return typer.main.get_command(alone)
