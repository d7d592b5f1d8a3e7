"""A player's legend: his eight keys, laid out as on the keyboard, each with the order that it gives."""

from collections.abc import Mapping

from pygame import Rect

from game.modes.duel.orders import KEYS, Choice
from game.rules.level import Side
from game.rules.orders import ACTION_NAMES, Action
from game.rules.ruleset import Numbers
from game.text import counters, glossary
from game.ui.screens.duel.devices import KEY_INKS, Devices
from game.ui.widgets import Run, Ui, cut_left, cut_top, grid, inset, theme

_CAPTIONS = {
    "Shield rush": "shove him",
    "Slip inside": "no step",
    "Advance": "until in reach",
    "Step in": "1 tile",
    "Retreat": "2 tiles",
    "Hold": "let him come",
    "Pick up": "the weapon",
    "Fetch": "the weapon",
}


def legend(
    ui: Ui,
    room: Rect,
    side: Side,
    choices: Mapping[Action, Choice],
    devices: Devices,
    numbers: Numbers,
    *,
    live: bool,
    highlighted: Action | None = None,
) -> Action | None:
    """It is never told what was pressed, so it cannot show it. Returns the key that was clicked, if any."""
    clicked = None
    captions = {ACTION_NAMES[key]: counters.caption(numbers, key) for key in KEYS} | _CAPTIONS
    for key, cell in zip(KEYS, grid(room, 4, 2, 5), strict=True):
        choice, cap = choices[key], devices.cap(side, key)
        pointer = ui.area(cell, f"{side} {key}", label=choice.name, kind="button")
        usable = key is highlighted or (live and not choice.why_not)
        ui.button_face(cell, pointer, selected=key is highlighted, disabled=not usable)
        inside = inset(cell, 5, 4)
        top = cut_top(inside, 22, 1)
        wide = max(26, min(48, ui.text_width(cap, 13, bold=True) + 8))
        ui.keycap(cut_left(top, wide, 3), cap, KEY_INKS[side] if usable else theme.FAINT)
        name, _, way = choice.name.partition(" ") if choice.name.startswith("Sidestep") else (choice.name, "", "")
        caption = choice.why_not.brief if choice.why_not else captions.get(name, way)
        ui.label(top, caption, theme.TINY, theme.MUTED if usable else theme.FAINT, align="right", terms=False)
        ui.label(inside, name, 18, theme.TEXT if usable else theme.FAINT, bold=True, align="centre", terms=False)
        entry = glossary.find(choice.name)
        if choice.why_not:
            means = "Hold" if choice.order.action is Action.WAIT else "Set up"
            ui.tip(
                cell, [Run(str(choice.why_not), theme.WARN), "\n", f"This round the key means {means}."], choice.name
            )
        elif entry:
            ui.tip(cell, entry)
        clicked = key if pointer.clicked and live else clicked
    return clicked
