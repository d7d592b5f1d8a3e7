"""The band under the board: a chip for each fighter with his face, order, health and danger. The fallen are grey."""

from collections.abc import Mapping

from pygame import Rect

from game.modes.battle.poor_defaults import PoorDefault
from game.modes.battle.reading import Reading
from game.odds.outlook import Danger
from game.rules.orders import ACTION_NAMES, Action
from game.text.chances import percent
from game.text.names import shorter_names
from game.ui.board import badges, pictures
from game.ui.screens.battle.danger_text import fall_style, fall_tag, fall_text, health_text
from game.ui.screens.battle.order_status import better_text, order_text, origin_text
from game.ui.screens.battle.ordering import Ordering
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_LEAST, _WORDED, _ROOMY, _WIDEST, _GAP = 33, 104, 168, 180, 4
_PAGER = 24


def draw_band(
    ui: Ui, row: Rect, turn: Ordering, reading: Reading, fallen: Mapping[str, int], poor: Mapping[str, PoorDefault]
) -> None:
    """`fallen` has the round in which each fell. If not all fit, it shows the page that the chosen fighter is on."""
    plan, dangers = turn.plan, reading.dangers
    band = [id_ for id_, man in turn.view.level.roster.items() if man.side == plan.side and id_ in fallen]
    band = sorted([*plan.band, *band], key=list(turn.view.level.roster).index)
    if len(band) * _LEAST > row.w:
        band = [*plan.band, *(id_ for id_ in band if id_ in fallen)]
        pager, count = cut_right(row, _PAGER, _GAP), row.w // _LEAST
        start = band.index(turn.fighter) // count * count
        if ui.button(pager, "", id="More fighters", icon="right", tip="The next page of the band."):
            turn.choose(band[start + count] if start + count < len(plan.band) else band[0])
        band = band[start : start + count]
    row.w = min(row.w, len(band) * _WIDEST)
    for id_, cell in zip(band, columns(row, len(band), _GAP), strict=True):
        if id_ in plan.band:
            _chip(ui, cell, turn, reading, id_, dangers.get(id_), poor.get(id_))
        else:
            _fallen_chip(ui, cell, reading, id_, fallen[id_])


def _portrait(ui: Ui, cell: Rect, reading: Reading, id_: str, fallen: bool) -> Rect:
    """Returns the room beside it, or under it on a narrow chip."""
    inside = inset(cell, 5 if cell.w >= _WORDED else 3, 5 if cell.w >= _WORDED else 3)
    side = inside.h if cell.w >= _ROOMY else 36 if cell.w >= _WORDED else min(inside.w, 30)
    place = centred(cut_left(inside, side, 5) if cell.w >= _WORDED else cut_top(inside, side), side, side)
    ui.image(pictures.portrait(reading.view.level, id_, ui.px(place).w, fallen), place)
    return inside


def _chip(
    ui: Ui, cell: Rect, turn: Ordering, reading: Reading, id_: str, danger: Danger | None, poor: PoorDefault | None
) -> None:
    plan, name, man = turn.plan, reading.names[id_], turn.view.fighters[id_]
    pointer = ui.area(cell, f"fighter {id_}", label=name)
    ink, muted = ui.button_face(cell, pointer, selected=id_ in turn.chosen)
    order = order_text(plan, id_, plan.orders[id_], reading.names)
    tip = f"{order} ({origin_text(plan, id_)}). Health {man.health} of {man.kit.health}."
    if danger:
        lead = "At worst, falls" if reading.outlook.worst_case else "Falls"
        tip += f"\n{lead} {percent(danger.falls)}, and loses about {health_text(danger.wounds)}."
    if poor:
        tip += f"\nA much better card is {better_text(poor, reading.names)}"
    ui.tip(cell, tip, name)
    room = _portrait(ui, cell, reading, id_, False)
    if poor:
        poor_mark(ui, Rect(cell.x + 1, cell.bottom - 20 if cell.w >= _WORDED else cell.y + 17, 19, 19))
    bar = ui.px(cut_bottom(room, 6, 1))
    ui.surface.blit(badges.health_bar(man.health, man.kit.health, danger.wounds if danger else 0, bar.size), bar)
    may_fall = danger if danger and danger.falls else None
    if cell.w >= _WORDED:
        top = cut_top(room, 22)
        if may_fall and cell.w >= _ROOMY:
            fall_tag(ui, cut_right(top, 58), reading, may_fall, 19)
        ui.label(top, _short_name(ui, name, top.w), 15, ink, bold=True, terms=False)
    if may_fall and cell.w < _WORDED:
        ui.box(room, theme.mix(theme.INK, (220, 40, 28), 0.85 if fall_style(may_fall) == "danger" else 0.4), None, 4)
        text = fall_text(reading, may_fall)
        ui.label(room, text if room.w > 40 else text.strip("≤%"), 12, bold=True, align="centre", terms=False)
    else:
        tint, action = muted if plan.on_default(id_) else theme.GOLD, plan.orders[id_].action
        place = centred(cut_left(room, 14, 3) if cell.w >= _WORDED else room, 14, 14)
        posted = id_ in plan.posts and action is Action.WAIT
        size = ui.px(place).w
        ui.image(pictures.mark_icon("post", size, tint) if posted else pictures.order_icon(action, size, tint), place)
        if may_fall and cell.w < _ROOMY:
            fall_tag(ui, room, reading, may_fall, 17)
        elif cell.w >= _WORDED:
            short = "Relieve" if id_ in plan.reliefs else "Hold" if posted else ACTION_NAMES[action]
            brief = order if ui.text_width(order, 12) <= room.w else short
            ui.label(room, _shortened(ui, brief, room.w), 13, muted, terms=False)
    if pointer.clicked:
        turn.toggle(id_) if ui.input.adding else turn.choose(id_)
        ui.play("select")


def poor_mark(ui: Ui, place: Rect) -> None:
    """An exclamation mark on a disc: the default is much worse than another card."""
    (x, y), radius = place.center, place.w / 2
    ui.disc((x, y), radius, theme.INK)
    ui.disc((x, y), radius - 1.5, theme.WARN)
    ui.box(Rect(x - 1, y - 5, 3, 7), theme.INK, radius=1)
    ui.box(Rect(x - 1, y + 3, 3, 3), theme.INK, radius=1)


def _fallen_chip(ui: Ui, cell: Rect, reading: Reading, id_: str, round_: int) -> None:
    ui.box(cell, theme.mix(theme.BACK, theme.RAISED, 0.35))
    ui.tip(cell, f"Fell in round {round_}.", reading.names[id_])
    room = _portrait(ui, cell, reading, id_, True)
    if cell.w >= _WORDED:
        ui.label(
            cut_top(room, 22), _short_name(ui, reading.names[id_], room.w), 15, theme.FAINT, bold=True, terms=False
        )
        text = f"fell in round {round_}" if cell.w >= _ROOMY else "fell"
        ui.label(cut_top(room, 20), text, 13, theme.FAINT, terms=False)
    else:
        ui.image(pictures.mark_icon("skull", round(14 * ui.scale), theme.FAINT), room)


def _short_name(ui: Ui, name: str, width: int) -> str:
    forms = shorter_names(name)
    return _shortened(ui, next((each for each in forms if ui.text_width(each, 12, True) <= width), forms[-1]), width)


def _shortened(ui: Ui, text: str, width: int) -> str:
    """As many of its words as fit in small type, or else the first few letters. The chip's tooltip has it all."""
    while len(text) > 2 and ui.text_width(text, 12, True) > width:
        text = text.rpartition(" ")[0] if " " in text else f"{text[:-2]}…"
    return text
