"""The log of a round: the rolls of the current exchange, and the sentences so far."""

import re
from collections.abc import Mapping, Sequence
from typing import assert_never

from pygame import Rect

from game.rules import events
from game.rules.events import Result, Tested, Throw
from game.rules.level import Level
from game.text.calls import order_name
from game.text.narration import Beat
from game.text.numbers import plural, signed, with_minus
from game.text.orders import MODIFIER_NAMES
from game.ui.board import pictures
from game.ui.screens.battle.playback import Playback
from game.ui.widgets import Run, Text, Ui, centred, columns, cut_left, cut_top, inset, theme

ROLLS_HEIGHT = 256
_EXCHANGE = "A test between one pair: each adds to his die, and the higher total wins."


def draw_round_log(ui: Ui, room: Rect, playback: Playback) -> None:
    """For a panel of about 340 units by 420 or more."""
    draw_exchange(ui, cut_top(room, exchange_height(playback)), playback)
    draw_so_far(ui, room, playback)


def exchange_height(playback: Playback) -> int:
    return ROLLS_HEIGHT + 8 if any(beat.test for beat in playback.beats) else 0


def draw_exchange(ui: Ui, room: Rect, playback: Playback) -> None:
    """The sums of the last exchange that has been told."""
    tests, count = [beat.test for beat in playback.told if beat.test], sum(bool(beat.test) for beat in playback.beats)
    if count:
        rolls = cut_top(room, ROLLS_HEIGHT)
        title = f"Exchange {len(tests)} of {count}" if tests else plural(count, "exchange")
        ui.heading(cut_top(rolls, 22, 4), title, tip=_EXCHANGE)
        if tests:
            draw_rolls(ui, rolls, playback.level, tests[-1], playback.names)


def draw_so_far(ui: Ui, room: Rect, playback: Playback) -> None:
    ui.heading(cut_top(room, 22, 4), f"Round {playback.round.before.round}")
    draw_log(ui, room, playback.level, playback.told, playback.names, latest=not playback.done)


def draw_rolls(ui: Ui, rect: Rect, level: Level, test: Tested, names: Mapping[str, str]) -> None:
    halves = columns(cut_top(rect, rect.h - 30, 6), 2, 8)
    for throw, half in zip((test.first, test.second), halves, strict=True):
        _draw_throw(ui, half, level, throw, names[throw.fighter], throw.fighter == test.winner)
    margin = abs(test.first.total - test.second.total)
    if test.winner:
        levels = plural(test.levels, "success level")
        verdict: Text = [Run(f"Won by {margin}: ", theme.MUTED), Run(levels, bold=True)]
    else:
        verdict = "A distracted fighter wins nothing" if margin else "A tie is nothing"
    ui.label(rect, verdict, align="centre")


def draw_log(
    ui: Ui, room: Rect, level: Level, beats: Sequence[Beat], names: Mapping[str, str], latest: bool = False
) -> None:
    """As many of the last sentences as fit. With `latest`, the last stands out."""
    lines: list[tuple[Beat, list[Run], int]] = []
    left = room.h
    for beat in reversed(beats):
        text = coloured(level, beat, names)
        height = ui.paragraph_height(text, room.w - 14, 15, terms=False)
        if height > left:
            break
        lines.insert(0, (beat, text, height))
        left -= height + 6
    for beat, text, height in lines:
        line = cut_top(room, height, 6)
        draw_bullet(ui, cut_left(line, 14), beat)
        ui.paragraph(line, text, 15, theme.TEXT if latest and beat is beats[-1] else theme.MUTED, terms=False)


def draw_bullet(ui: Ui, line: Rect, beat: Beat) -> None:
    """A dot at the start of a line: solid if the beat drew blood, and otherwise hollow."""
    hurt = any(map(_is_injury, beat.events))
    ui.disc((line.x + 4, line.y + 10), 3.5, theme.BAD if hurt else theme.FAINT, 0 if hurt else 1)


def _is_injury(event: events.Event) -> bool:
    match event:
        case events.Wounded() | events.Fell():
            return True
        case Tested() | events.Shaken() | events.Stepped() | events.GotInside() | events.Foiled() | events.Rearmed():
            return False
        case events.Engaged() | events.Parted() | events.SetUp() | events.Escaped() | Result():
            return False
        case events.DoorMoved() | events.DoorStruck() | events.DoorFoiled() | events.Arrived() | events.Announced():
            return False
        case _:
            assert_never(event)


def coloured(level: Level, beat: Beat, names: Mapping[str, str]) -> list[Run]:
    """A beat's sentence, with the names of those in it in their sides' colours."""
    return with_names(level, beat.text, beat.fighters[:6], names)


def with_names(level: Level, text: str, fighters: Sequence[str], names: Mapping[str, str]) -> list[Run]:
    """Text with these fighters' names in their sides' colours."""
    runs = [Run(text)]
    for id_ in sorted(fighters, key=lambda id_: -len(names[id_])):
        name = Run(names[id_], theme.SIDES[level.roster[id_].side], True)
        runs = [piece for run in runs for piece in ([run] if run.colour else _split(run.text, name))]
    return runs


def _split(text: str, name: Run) -> list[Run]:
    parts = re.split(rf"(?<!\w){re.escape(name.text)}(?!\w)", text)
    return [run for part in parts for run in (name, Run(part))][1:]


def _draw_throw(ui: Ui, rect: Rect, level: Level, throw: Throw, name: str, won: bool) -> None:
    colour = theme.SIDES[level.roster[throw.fighter].side]
    ui.box(rect, theme.mix(theme.PANEL, colour, 0.14) if won else theme.SUNKEN, colour if won else None, width=2)
    inside = inset(rect, 10, 6)
    ui.label(cut_top(inside, 24), name, 18, colour, bold=True, align="centre", terms=False)
    order = order_name(throw)
    line = centred(
        cut_top(inside, 22, 4), min(inside.w, ui.text_width(order, bold=True) + (24 if throw.action else 0)), 22
    )
    if throw.action:
        icon = cut_left(line, 20, 4)
        ui.image(pictures.order_icon(throw.action, ui.px(icon).w, theme.TEXT), icon)
    ui.label(line, order, bold=True)
    total = Rect(inside.x, inside.bottom - 32, inside.w, 32)
    step = min(18, (total.y - inside.y) // (len(throw.terms) + 1))
    line = cut_top(inside, step)
    ui.label(cut_left(line, 44, 6), str(throw.die), min(14, step), bold=True, align="right", terms=False)
    ui.label(line, "the die", min(14, step), theme.MUTED, terms=False)
    for term, value in throw.terms:
        line = cut_top(inside, step)
        ink = theme.GOOD if value > 0 else theme.BAD if value else theme.MUTED
        ui.label(cut_left(line, 44, 6), signed(value), min(14, step), ink, bold=True, align="right", terms=False)
        ui.label(line, MODIFIER_NAMES.get(term, term), min(14, step), theme.MUTED)
    ui.line(total.topleft, total.topright, theme.LINE)
    text = with_minus(throw.total)
    ui.label(total.move(0, 2), text, 26, theme.TEXT if won else theme.MUTED, bold=True, align="centre", terms=False)
