"""The rows that the editor's panels are made of."""

from collections.abc import Callable

from pygame import Rect

from game.ui.widgets import Ui, cut_left, cut_top, theme

ROW_HEIGHT, GAP, CAPTION_WIDTH = 30, 5, 84
_MOST_LETTERS = 60


def line(inner: Rect) -> Rect:
    return cut_top(inner, ROW_HEIGHT, GAP)


def row(ui: Ui, inner: Rect, caption: str, tip: str | None = None, width: int = CAPTION_WIDTH) -> Rect:
    """Draw a caption, and return the rectangle for its control."""
    rect = line(inner)
    ui.label(cut_left(rect, width, 4), caption, 15, theme.MUTED, tip=tip)
    return rect


def section(ui: Ui, inner: Rect, title: str, colour: theme.Colour = theme.GOLD, tip: str | None = None) -> None:
    ui.heading(cut_top(inner, 26, 2), title, colour, tip)


def note(ui: Ui, inner: Rect, text: str, colour: theme.Colour = theme.MUTED) -> None:
    cut_top(inner, ui.paragraph(inner, text, theme.SMALL, colour), GAP)


def typing_group(id_: str, text: str) -> tuple[str, int]:
    """The history group that makes each typed word one undo step."""
    return id_, len(text.split())


def name_field(
    ui: Ui, rect: Rect, id_: str, name: str, why_not: Callable[[str], str | None], placeholder: str = ""
) -> tuple[str, str | None]:
    """A name that others refer to. Returns the name to use, and why what has been typed is not used, if it is not.

    A refused name stays in the field while it has the focus, since it may be half of one that will do.
    """
    memory, key = ui.input.memory.state, f"typed {id_}"
    used, typed = memory.pop(key, (name, name))
    shown = typed if used == name and ui.input.focused == id_ else name
    typed = ui.field(rect, id_, shown, placeholder, limit=max(_MOST_LETTERS, len(name)))
    refusal = None if typed == name else why_not(typed.strip())
    used = name if refusal or typed == name else typed.strip()
    memory[key] = used, typed
    return used, refusal
