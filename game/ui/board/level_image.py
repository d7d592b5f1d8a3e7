"""A whole level as one picture, with its name and a legend. It needs no display."""

from collections import Counter
from io import BytesIO

import pygame
from pygame import Rect, Surface

from game.rules.arrivals import members
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.level import SIDES, Level, Side
from game.rules.notation import weapon_name
from game.text.numbers import plural, tiles
from game.ui.board import pictures
from game.ui.board.lettering import render_text
from game.ui.board.palette import VOID, Colour
from game.ui.board.scenery import paint
from game.ui.board.view import BoardView
from game.ui.widgets import fonts, theme

_MOST_MAP_PIXELS = 3072  # along a side
_TILE, _PLAYER_TILE = 72, 70
_GRID = (0, 0, 0, 130)
_LEAST_WIDTH = 900
_PAD, _HEAD, _ROW, _SWATCH = 24, 72, 46, 36
_MOST_KINDS = 6


def level_image(level: Level, name: str) -> Surface:
    board = level.board
    size = min(_TILE, _MOST_MAP_PIXELS // max(board.width, board.height))
    # The camera keeps a border, and does not blow up a map of few rows.
    map_area = Rect(0, 0, (board.width + 1) * size, (max(board.height, 6) + 1) * size)
    width = max(_LEAST_WIDTH, map_area.width)
    legend = _laid_out(_legend(level), width - 2 * _PAD)
    map_area.midtop = width // 2, _HEAD
    image = Surface((width, map_area.bottom + legend[-1][1][1] + _ROW + _PAD // 2), depth=32)
    image.fill(VOID)
    view = BoardView()
    view.unlimited_time, view.ground = True, level.rules.options.ranges
    view.show(level)
    view.draw(image, map_area)
    extent = render_text(f"{board.width} × {board.height} tiles", 18, theme.MUTED, fonts.REGULAR)
    image.blit(extent, extent.get_rect(midright=(width - _PAD, _HEAD * 0.6)))
    title = _ellipsised(name, 34, theme.GOLD, fonts.TITLE, width - 3 * _PAD - extent.get_width())
    image.blit(title, title.get_rect(midleft=(_PAD, _HEAD * 0.6)))
    image.fblits([(entry, (_PAD + x, map_area.bottom + y)) for entry, (x, y) in legend])
    return image


def player_map(level: Level) -> Surface:
    """Only the terrain and props, under a grid that starts at the picture's corner, as a virtual tabletop needs."""
    board = level.board
    size = min(_PLAYER_TILE, _MOST_MAP_PIXELS // max(board.width, board.height))
    image = paint(board, Rect(0, 0, board.width, board.height), size, 0, decor=level.decor)
    grid = Surface(image.size, pygame.SRCALPHA)
    for x in range(0, image.width, size):
        grid.fill(_GRID, (x, 0, 1, image.height))
    for y in range(0, image.height, size):
        grid.fill(_GRID, (0, y, image.width, 1))
    image.blit(grid)
    return image


def png_of(image: Surface) -> bytes:
    file = BytesIO()
    pygame.image.save(image, file, "level.png")
    return file.getvalue()


def _legend(level: Level) -> list[list[Surface]]:
    """Groups of entries, each of which starts a new line."""
    marks = [
        _entry(pictures.ground_swatch(ground, _SWATCH), ground.capitalize(), f"up to {tiles(LONGEST_RANGE[ground])}")
        for ground in Ground
        if level.rules.options.ranges
    ]
    for aim in level.objectives:
        who = f"{aim.side.capitalize()} {'may' if aim.bonus or len(level.objectives) > 1 else 'must'}"
        if aim.kind == "slay":
            marks.append(
                _entry(
                    pictures.target_mark(_SWATCH, aim.bonus),
                    "Bonus" if aim.bonus else "Target",
                    f"{who} slay {aim.target}",
                )
            )
        else:
            holds = f"hold it for {plural(aim.rounds, 'round')}"
            task = holds if aim.kind == "hold" else f"get {aim.count} out here"
            marks.append(
                _entry(
                    pictures.goal_swatch(aim.side, _SWATCH, aim.kind), "Bonus" if aim.bonus else "Goal", f"{who} {task}"
                )
            )
    late = [_group_entry(level, group) for group in level.late_groups if members(level, group)]
    return [marks, [_side_entry(level, side) for side in SIDES], late[:_MOST_KINDS]]


def _group_entry(level: Level, group: str) -> Surface:
    fighters, round_ = list(members(level, group).values()), level.late_groups[group]
    when = f"after round {round_}" if round_ else "unannounced"
    emblem = pictures.side_emblem(fighters[0].side, _SWATCH)
    return _entry(emblem, "Arrivals", f"{len(fighters)}, drawn faintly, {when}")


def _side_entry(level: Level, side: Side) -> Surface:
    kinds = Counter(weapon_name(fighter.kit.weapon).lower() for fighter in level.fighters if fighter.side == side)
    named = [f"{count} {weapon}" for weapon, count in kinds.most_common(_MOST_KINDS)]
    if others := sum(count for _, count in kinds.most_common()[_MOST_KINDS:]):
        named.append(f"{others} more")
    title = f"{side.capitalize()} defends" if level.defender == side else side.capitalize()
    return _entry(pictures.side_emblem(side, _SWATCH), title, ", ".join(named) or "nobody")


def _entry(swatch: Surface, title: str, detail: str) -> Surface:
    top = render_text(title, 17, theme.TEXT, fonts.BOLD)
    bottom = _ellipsised(detail, 15, theme.MUTED, fonts.REGULAR, _LEAST_WIDTH - 4 * _PAD - _SWATCH)
    left = _SWATCH + 10
    image = Surface((left + max(top.get_width(), bottom.get_width()), _ROW), pygame.SRCALPHA)
    image.fblits([(swatch, (0, 2)), (top, (left, -1)), (bottom, (left, 19))])
    return image


def _laid_out(groups: list[list[Surface]], width: int) -> list[tuple[Surface, tuple[int, int]]]:
    placed, y = [], 0
    for group in filter(None, groups):
        x = 0
        for entry in group:
            if x and x + entry.get_width() > width:
                x, y = 0, y + _ROW
            placed.append((entry, (x, y)))
            x += entry.get_width() + _PAD * 3 // 2
        y += _ROW
    return placed


def _ellipsised(text: str, height: int, colour: Colour, face: str, width: int) -> Surface:
    line, letters = render_text(text, height, colour, face), min(len(text), 200)
    while line.get_width() > width:
        letters = min(letters - 1, letters * width // line.get_width())
        line = render_text(text[:letters].rstrip() + "…", height, colour, face)
    return line
