"""Reports as text. What users typed goes in as `Text`, so it is never read as markup."""

import io
from collections.abc import Sequence
from typing import IO

from rich.console import Console
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from deckodds.show.report import Cell, Report, Share, Table, cell_text, printable

_WIDEST = 100
_BAR = 16
_EIGHTHS = " ▏▎▍▌▋▊▉"


def as_text(report: Report) -> str:
    return _render(report, Console(file=io.StringIO(), width=80, color_system=None))


def show(report: Report, stream: IO[str]) -> None:
    console = Console(file=stream)
    # Rich would take a pipe's width from the terminal behind it.
    console.width = min(console.width, _WIDEST) if console.is_terminal else 80
    if console.no_color:
        console = Console(file=stream, width=console.width, color_system=None)
    stream.write(_render(report, console) + "\n")


def _render(report: Report, console: Console) -> str:
    with console.capture() as capture:
        console.print(Text(printable(report.headline), style="bold"))
        for line in report.details:
            console.print(Text(printable(line)))
        _print_notes(console, "Warnings", report.warnings, "yellow")
        for table in report.tables:
            console.print()
            console.print(Text(printable(table.title), style="bold"))
            console.print(Padding(_grid(table, console), (0, 0, 0, 2), expand=False))
        _print_notes(console, "Assumed", report.assumptions, "")
        if report.listing:
            console.print()
            console.print(Text(report.listing[0], style="bold"))
            console.print(Text(printable(report.listing[1].rstrip())), soft_wrap=True)
    return "\n".join(line.rstrip() for line in capture.get().splitlines())


def _print_notes(console: Console, title: str, notes: Sequence[str], style: str) -> None:
    if not notes:
        return
    console.print()
    console.print(Text(title, style=f"bold {style}"))
    grid = Grid.grid()
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for note in notes:
        grid.add_row("  - ", Text(printable(note), style=style))
    console.print(grid)


def _grid(table: Table, console: Console) -> Grid:
    grid = Grid(box=None, pad_edge=False, header_style="dim", show_header=any(table.columns))
    barred = [table.has_bars(column) for column in range(len(table.columns))]
    width = _BAR if console.width >= 76 else 6
    for column, title in enumerate(table.columns):
        is_text = table.is_text(column)
        grid.add_column(
            Text(printable(title)),
            justify="left" if is_text else "right",
            overflow="fold",
            no_wrap=not is_text,
        )
        if barred[column]:
            grid.add_column(width=width, no_wrap=True)
    for number, row in enumerate(table.rows):
        cells = []
        for cell, has_bar in zip(row, barred, strict=True):
            cells.append(Text(printable(cell_text(cell))))
            if has_bar:
                cells.append(Text(_bar(cell, width, console.options.ascii_only), style="cyan"))
        grid.add_row(*cells, style="bold" if number == table.marked else None)
    return grid


def _bar(cell: Cell, width: int, ascii_only: bool) -> str:
    if not isinstance(cell, Share):
        return ""
    if ascii_only:
        return "#" * round(cell.chance / cell.full * width)
    whole, eighths = divmod(round(cell.chance / cell.full * width * 8), 8)
    return "█" * whole + _EIGHTHS[eighths].strip()
