"""The rows that the editor's panels are made of."""

from pygame import Rect

from game.ui.widgets import Ui, cut_left, cut_top, theme

ROW_HEIGHT, GAP, CAPTION_WIDTH = 30, 5, 84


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
