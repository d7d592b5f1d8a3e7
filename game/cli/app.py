"""What every command shares: the application, and its two consoles."""

import typer
from rich.console import Console

from game.errors import printable

app = typer.Typer(
    help="At Bay: a halberd owns a field, a sword a room, a dagger a tunnel. With no command, opens the main menu.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

results = Console(highlight=False, markup=False, emoji=False)
"""Standard output. Markup is off, so a level's text stays text."""

notices = Console(stderr=True, highlight=False, markup=False, emoji=False)
"""Standard error, for progress and errors."""


def print_line(text: str = "", style: str | None = None) -> None:
    """Print one line, which may hold a user's text. It is wrapped for a terminal, but not for a pipe."""
    results.print(printable(text), style=style, soft_wrap=not results.is_terminal)
