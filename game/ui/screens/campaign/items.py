"""Items as pictures and chips."""

from collections import Counter
from collections.abc import Iterable

from pygame import Rect

from game.rules.items import ARMOURS, SHIELD
from game.text.campaign import counted, item_facts, item_name
from game.ui.board import pictures
from game.ui.widgets import Ui, cut_left, inset, theme

_ARMOUR_TINTS = dict(zip(ARMOURS, ((190, 134, 84), (164, 178, 198), (222, 230, 240), (240, 220, 160)), strict=True))
CHIP = 30  # its height


def item_icon(ui: Ui, rect: Rect, item: str) -> None:
    size = min(ui.px(rect).size)
    if item in ARMOURS:
        ui.icon(rect, "campaign/armour", _ARMOUR_TINTS[item])
    else:
        ui.image(pictures.shield_icon(size) if item == SHIELD else pictures.weapon_icon(item, size), rect)


def item_chips(ui: Ui, room: Rect, items: Iterable[str], colour: theme.Colour = theme.TEXT) -> int:
    """Each kind of item with its count, wrapped from the top. Returns the height taken."""
    chip = Rect(room.x, room.y, 0, CHIP)
    for item, count in Counter(items).items():
        chip.w = min(room.w, ui.text_width(counted(item, count), 14) + CHIP + 12)
        if chip.right > room.right:
            chip.topleft = room.x, chip.bottom + 4
        ui.box(chip, theme.SUNKEN, theme.LINE if colour == theme.TEXT else theme.mix(colour, theme.INK, 0.4), 5)
        inside = inset(chip, 3, 2)
        item_icon(ui, cut_left(inside, inside.h, 4), item)
        ui.label(inside, counted(item, count), 14, colour, terms=False)
        ui.tip(chip, item_facts(item), item_name(item))
        chip = chip.move(chip.w + 4, 0)
    return chip.bottom - room.y
