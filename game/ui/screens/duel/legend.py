"""A player's legend: his eight keys, laid out as on the keyboard, each with the order that it gives."""

from collections.abc import Mapping

from pygame import Rect

from game.modes.duel.orders import KEYS, Choice
from game.rules.level import Side
from game.rules.orders import ACTION_NAMES, Action
from game.rules.ruleset import Numbers
from game.text import counters, glossary
from game.text.actions import SLIP_INSIDE
from game.ui.board import pictures
from game.ui.screens.duel.devices import KEY_INKS, Devices
from game.ui.widgets import Run, Ui, cut_bottom, cut_left, grid, inset, theme

_CAPTIONS = {
    "Shield rush": "shove back",
    "Slip inside": "no step",
    "Advance": "until in reach",
    "Step in": "1 tile",
    "Retreat": "2 tiles",
    "Hold": "stay put",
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
    highlighted: Action | None = None,
) -> Action | None:
    """It is never told what was pressed, so it cannot show it. Returns the key that was clicked, if any."""
    clicked = None
    captions = {ACTION_NAMES[key]: counters.caption(numbers, key) for key in KEYS} | _CAPTIONS
    for key, cell in zip(KEYS, grid(room, 4, 2, 4), strict=True):
        choice, cap = choices[key], devices.full_cap(side, key)
        pointer = ui.area(cell, f"{side} {key}", label=choice.name, kind="button")
        usable = not choice.why_not
        ui.button_face(cell, pointer, selected=key is highlighted, disabled=not usable)
        inside, ink = inset(cell, 5, 4), theme.TEXT if usable else theme.FAINT
        foot = cut_bottom(inside, 22, 1)
        wide = max(24, min(52, ui.text_width(cap, 13, bold=True) + 8))
        ui.keycap(cut_left(foot, wide, 4), cap, KEY_INKS[side] if usable else theme.FAINT)
        name, _, way = choice.name.partition(" ") if choice.name.startswith("Sidestep") else (choice.name, "", "")
        caption = choice.why_not.brief if choice.why_not else captions.get(name, way)
        if ui.text_width(caption, theme.TINY) <= foot.w + 6:  # a long key's name comes first
            ui.label(foot, caption, 13, theme.MUTED if usable else theme.FAINT, terms=False)
        if choice.name in (ACTION_NAMES[key], SLIP_INSIDE):
            icon = cut_left(inside, 18, 3)
            ui.image(pictures.order_icon(key, ui.px(icon).w, ink), icon)
        ui.label(inside, name, 17, ink, bold=True, terms=False)
        entry = glossary.find(choice.name)
        if choice.why_not:
            means = f"This round the key means {choice.stand_in}."
            ui.tip(cell, [Run(str(choice.why_not), theme.WARN), "\n", means], choice.name)
        elif entry:
            ui.tip(cell, entry)
        clicked = key if pointer.clicked else clicked
    return clicked
