"""Immediate-mode widgets, laid out in units and drawn at the window's real pixels."""

from game.ui.widgets.charts import Series
from game.ui.widgets.inputs import Pointer
from game.ui.widgets.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top, grid, inset, rows
from game.ui.widgets.typeset import Run, Text
from game.ui.widgets.ui import Ui

__all__ = [
    "Pointer", "Run", "Series", "Text", "Ui", "centred", "columns", "cut_bottom", "cut_left", "cut_right", "cut_top",
    "grid", "inset", "rows",
]  # fmt: skip
