"""A bout at a glance: a column for each round, with both orders, who read whom, and the wounds."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.battle import Round
from game.modes.duel.reads import Unmeant, reader_of
from game.modes.duel.verdict import action_given
from game.rules.events import Fell, Wounded
from game.rules.level import SIDES, Side
from game.ui.screens.duel.scoreboard import draw_order
from game.ui.widgets import Ui, centred, cut_left, cut_top, inset, rows, theme

_NAMES, _CARD, _GAP = 150, 112, 6  # widths
_HEIGHT, _HEAD = 214, 30


def draw_round_cards(
    ui: Ui, room: Rect, rounds: Sequence[Round], players: Mapping[Side, str], turning: int | None, unmeant: Unmeant
) -> None:
    """The round numbered `turning` is outlined. A long bout scrolls, a row of rounds at a time."""
    across = max(1, (room.w - _NAMES - 16) // (_CARD + _GAP))
    lines = [rounds[start : start + across] for start in range(0, len(rounds), across)]
    height = _HEIGHT if len(lines) == 1 else max(110, min(_HEIGHT, room.h // 2 - _GAP))
    with ui.scroll(room, "cards") as inside:
        for line in lines:
            width = _NAMES + len(lines[0]) * (_CARD + _GAP)
            row = centred(cut_top(inside, height, _GAP), width, height)
            for side, place in zip(SIDES, _halves(cut_left(row, _NAMES - 12, 12)), strict=True):
                ui.label(place, players[side], 20, theme.SIDES[side], bold=True, align="right", terms=False)
            for fought in line:
                _card(ui, cut_left(row, _CARD, _GAP), fought, fought.before.round == turning, unmeant)


def _halves(card: Rect) -> list[Rect]:
    head = min(_HEAD, card.h // 6)
    return rows(inset(Rect(card.x, card.y + head, card.w, card.h - head), 4), 2, 4)


def _card(ui: Ui, card: Rect, fought: Round, turning: bool, unmeant: Unmeant) -> None:
    ui.box(card, theme.SUNKEN, theme.GOLD if turning else None, 8, 2)
    head, ink = Rect(card.x, card.y + 3, card.w, min(_HEAD, card.h // 6)), theme.GOLD if turning else theme.MUTED
    ui.label(head, f"Round {fought.before.round}", theme.SMALL, ink, bold=turning, align="centre", terms=False)
    men = {man.side: man.id for man in fought.before.fighters}
    for side, half in zip(SIDES, _halves(card), strict=True):
        read, colour = reader_of(fought, unmeant) == side, theme.SIDES[side]
        ui.box(half, theme.mix(theme.INK, colour, 0.16) if read else theme.PANEL, colour if read else None)
        slip = ("not meant", theme.MUTED) if (fought.before.round, side) in unmeant else None
        notes = [note for note in (("read it", theme.GOLD) if read else slip, _harm(fought, men[side])) if note]
        lines = centred(half, half.w, min(half.h - 2, 26 + 20 * len(notes)))
        order, *places = rows(lines, (1.3, *(1 for _ in notes)), 0)
        draw_order(ui, order, action_given(fought, side), theme.TEXT, 16)
        for (text, tint), place in zip(notes, places, strict=True):
            ui.label(place, text, min(15, place.h), tint, bold=True, align="centre", terms=False)


def _harm(fought: Round, man: str) -> tuple[str, theme.Colour] | None:
    if any(isinstance(event, Fell) and event.fighter == man for event in fought.events):
        return "fell", theme.BAD
    taken = sum(event.total for event in fought.events if isinstance(event, Wounded) and event.fighter == man)
    return (f"took {taken}", theme.BAD) if taken else None
