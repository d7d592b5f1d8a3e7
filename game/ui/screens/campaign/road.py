"""The campaign's map: the road from battle to battle, and how far along it the band has come."""

from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.modes.campaign.definition import BAND, FOLDER, Chapter, load_campaign
from game.ui.board import pictures
from game.ui.board.faces import face_of
from game.ui.widgets import Ui, centred, theme
from game.ui.widgets.canvas import paint, svg

SIZE = (920, 600)
"""The size of the map image, in the units of `Chapter.on_map`."""

_INK, _PAPER, _RED = (62, 44, 28), (240, 226, 190), (158, 44, 34)
_BEND = 0.12


def draw_road(ui: Ui, room: Rect, won: Collection[str], ahead: Chapter | None, shown: Chapter) -> Chapter:
    """Returns the battle that is picked."""
    map_area, chapters = Rect((0, 0), SIZE).fit(room), load_campaign().chapters
    ui.image(_map_image(ui.px(map_area).size, chapters.index(ahead) if ahead else len(chapters)), map_area)
    picked = shown
    for number, chapter in enumerate(chapters, 1):
        centre = Vector2(map_area.topleft) + Vector2(chapter.on_map) * map_area.w / SIZE[0]
        marker, name = Rect(0, 0, 36, 36).move(centre - (18, 18)), chapter.level.name
        pointer = ui.area(marker, f"battle {number}", True, label=name, kind="button")
        if ui.activated(pointer):
            picked = chapter
            ui.play("select")
        if chapter is shown or pointer.hovered:
            ui.disc(marker.center, 21, _INK, 2.5 if chapter is shown else 1)
        ui.focus_ring(marker.inflate(6, 6), pointer)
        ui.disc(marker.center, 16, _INK)
        ui.disc(marker.center, 14.5, _RED if chapter.id in won else theme.GOLD if chapter is ahead else _PAPER)
        if chapter.id in won:
            ui.icon(centred(marker, 17, 17), "check", _PAPER)
        else:
            ui.label(marker, str(number), 16, _INK, bold=True, align="centre")
        tag = centred(marker, ui.text_width(name, 13, True) + 14, 20).move(0, 34).clamp(map_area.inflate(-16, -16))
        lit = chapter is ahead
        ui.box(tag, _INK if lit else theme.alpha(_PAPER, 225), theme.alpha(_INK, 110), 4)
        ui.label(tag, name, 13, theme.GOLD if lit else _INK, bold=True, align="centre", terms=False)
        if lit:
            banner = centred(marker, 58, 58).move(0, -45)
            leader = load_campaign().band[0]
            ui.image(pictures.figure(leader.kit, BAND, ui.px(banner).h, face=face_of(leader.name)), banner)
    return picked


@lru_cache(maxsize=1)
def _map_image(size: tuple[int, int], legs_walked: int) -> Surface:
    image, scale, roads = Surface(size, pygame.SRCALPHA), size[0] / SIZE[0], ""
    image.blit(pygame.image.load_sized_svg(FOLDER / "map.svg", size))
    for leg, (start, end) in enumerate(pairwise(Vector2(chapter.on_map) for chapter in load_campaign().chapters)):
        bend = (start + end) / 2 + (end - start).rotate(90) * _BEND * (-1) ** leg
        look = f'{paint("stroke", _RED)} stroke-width="5"'
        if leg >= legs_walked:
            look = f'{paint("stroke", _INK)} stroke-width="3" stroke-dasharray="2 8"'
        roads += f'<path d="M{start.x} {start.y}Q{bend.x} {bend.y} {end.x} {end.y}" {look}/>'
    image.blit(svg(f'<g transform="scale({scale})" fill="none" stroke-linecap="round">{roads}</g>', size))
    return image
