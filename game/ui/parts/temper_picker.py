"""The control that chooses a fighter's temper."""

from pygame import Rect

from game.rules.kit import Kit
from game.rules.level import TEMPERS, Temper, default_temper
from game.rules.ruleset import Ruleset
from game.text.tempers import HABITS
from game.ui.widgets import Ui


def temper_dropdown(ui: Ui, rect: Rect, id_: str, rules: Ruleset, kit: Kit, temper: Temper | None) -> Temper | None:
    """Returns None for his default, so that the temper goes on following his weapon."""
    default = default_temper(rules, kit)
    shown = temper or default
    tip = f"{HABITS[shown]} A temper counts only when the veteran leads him."
    chosen = ui.dropdown(rect, id_, TEMPERS, shown, _name, tip=tip)
    if chosen == shown:
        return temper
    return None if chosen == default else chosen


def _name(temper: Temper) -> str:
    return "No temper" if temper == "none" else temper.capitalize()
