"""What every command shares: the application, and its two consoles."""

from typing import Any

import typer
from rich.console import Console
from typer.core import TyperCommand, TyperGroup

from game.errors import printable


def _bare_flags(params: list[Any]) -> list[Any]:
    """A flag takes no value, but newer typers print `<bool>` beside one that names none."""
    for param in params:
        if getattr(param, "is_flag", False):
            param.metavar = ""
    return params


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _bare_flags(super().get_params(ctx))


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _bare_flags(super().get_params(ctx))


app = typer.Typer(
    cls=_Group,
    help="At Bay: a halberd owns a field, a sword a room, a dagger a tunnel. With no command, opens the main menu.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

results = Console(highlight=False, markup=False, emoji=False)
"""Standard output. Markup is off, so a level's text stays text."""

notices = Console(stderr=True, highlight=False, markup=False, emoji=False)
"""Standard error, for progress and errors."""


def run() -> None:
    """Run the command that the arguments name, once every command has been added."""
    for command in app.registered_commands:
        command.cls = _Command
    app(prog_name="atbay")


def print_line(text: str = "", style: str | None = None) -> None:
    """Print one line, which may hold a user's text. It is wrapped for a terminal, but not for a pipe."""
    results.print(printable(text), style=style, soft_wrap=not results.is_terminal)
