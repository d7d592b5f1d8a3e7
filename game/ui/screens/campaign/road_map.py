"""The campaign's map: the battles, the roads between them, and how far the band has come."""

from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import Literal

import pygame
from pygame import Rect, Surface, Vector2

from game.modes.campaign import road
from game.modes.campaign.definition import BAND, MAP_SIZE, Campaign, Chapter
from game.ui.board import pictures
from game.ui.screens.campaign.page import CampaignPage
from game.ui.widgets import Ui, centred, theme
from game.ui.widgets.canvas import paint, svg

Standing = Literal["won", "next", "other", "scouted", "far", "passed"]  # "other": at a fork, once a way is chosen
Leg = tuple[str, str]

_INK, _PAPER, _RED, _FADED = (62, 44, 28), (240, 226, 190), (158, 44, 34), (150, 130, 98)
_WHITE = 255, 250, 235
_ICONS = {"won": "check", "next": "play", "other": "campaign/scout", "scouted": "campaign/scout", "passed": "cross"}
_FILLS: dict[Standing, theme.Colour] = {
    "won": _RED, "next": theme.GOLD, "other": _WHITE, "scouted": _WHITE, "far": _PAPER, "passed": (208, 190, 150),
}  # fmt: skip
_RADIUS = 14
_BEND = 0.1
_TUFTS = 70


def standings(page: CampaignPage) -> dict[str, Standing]:
    """By battle."""
    campaign, progress = page.campaign, page.progress
    found: dict[str, Standing] = dict.fromkeys(campaign.by_id, "passed")
    reaches: dict[Standing, int] = {"far": len(campaign.chapters), "scouted": road.SCOUTED, "next": 1}
    for standing, battles in reaches.items():
        found |= {chapter.id: standing for chapter in road.ahead(campaign, progress, battles)}
    if progress.way:
        found |= {way.id: "other" for way in road.ways(campaign, progress) if way is not page.run.chapter}
    return found | {victory.battle: "won" for victory in progress.victories if victory.battle in found}


def draw_map(ui: Ui, room: Rect, page: CampaignPage, shown: Chapter) -> Chapter:
    """Returns the battle that is picked."""
    campaign, standing, area = page.campaign, standings(page), Rect((0, 0), MAP_SIZE).fit(room)
    won = [victory.battle for victory in page.progress.victories]
    ahead = frozenset(id_ for id_, each in standing.items() if each not in ("won", "passed"))
    coming = frozenset((here, id_) for here in won[-1:] for id_, each in standing.items() if each == "next")
    ui.image(_picture(campaign, ui.px(area).size, frozenset(pairwise(won)), coming, ahead | {*won[-1:]}), area)
    markers = {
        chapter: Rect(0, 0, 32, 32).move(area.topleft + Vector2(chapter.on_map) * area.w / MAP_SIZE[0] - (16, 16))
        for chapter in campaign.chapters
    }
    picked = shown
    for chapter, marker in markers.items():
        pointer = ui.area(marker, f"battle {chapter.id}", True, label=chapter.level.name, kind="button")
        if ui.activated(pointer):
            picked = chapter
            ui.play("select")
        if chapter is shown or pointer.hovered:
            ui.disc(marker.center, _RADIUS + 5, _INK, 2.5 if chapter is shown else 1)
        ui.focus_ring(marker.inflate(6, 6), pointer)
        _draw_marker(ui, marker, chapter, standing[chapter.id])
    taken = list(markers.values())
    if page.progress.band:
        at = markers[road.last_won(campaign, page.progress) or campaign.chapters[0]]
        leader, figure = page.progress.band[0], centred(at, 54, 54).move(0, -41).clamp(area)
        ui.image(pictures.figure(leader.kit, BAND, ui.px(figure).h, face=page.face_of(leader.name)), figure)
        taken.append(figure.inflate(-20, -8))
    order = "next", "other", "scouted", "far", "won", "passed"
    for chapter in sorted(markers, key=lambda each: order.index(standing[each.id])):
        _draw_name(ui, area, markers[chapter], chapter.level.name, standing[chapter.id], taken)
    return picked


def _draw_marker(ui: Ui, marker: Rect, chapter: Chapter, standing: Standing) -> None:
    ink = _FADED if standing == "passed" else _INK
    ui.disc(marker.center, _RADIUS, ink)
    ui.disc(marker.center, _RADIUS - 1.5, _FILLS[standing])
    if icon := _ICONS.get(standing):
        side = 11 if standing == "passed" else 16
        ui.icon(centred(marker, side, side), icon, _PAPER if standing == "won" else ink)
    if chapter.stop:
        badge = centred(marker, 19, 19).move(14, -12)
        ui.disc(badge.center, 10, ink)
        ui.icon(centred(badge, 12, 12), "campaign/stop", _PAPER)
        ui.tip(badge, "A stop, once this battle is won.", chapter.stop.name)


def _draw_name(ui: Ui, area: Rect, marker: Rect, name: str, standing: Standing, taken: list[Rect]) -> None:
    """Beside the marker, clear of what is `taken`. With no room for it, the name is a tooltip."""
    tag = centred(marker, ui.text_width(name, 12, True) + 10, 18)
    aside = tag.w // 2 + 20
    shifts = (0, 27), (0, -29), (aside, 4), (-aside, 0), (aside - 24, 27), (24 - aside, 27)
    places = (tag.move(shift).clamp(area.inflate(-16, -16)) for shift in shifts)
    place = next((each for each in places if each.collidelist(taken) < 0), None)
    if place is None:
        ui.tip(marker, name)
        return
    taken.append(place)
    lit, passed = standing == "next", standing == "passed"
    ui.box(place, _INK if lit else theme.alpha(_PAPER, 150 if passed else 225), theme.alpha(_INK, 90), 4)
    ink = theme.GOLD if lit else theme.mix(_INK, _FADED, 0.6) if passed else _INK
    ui.label(place, name, 12, ink, bold=True, align="centre", terms=False)


@lru_cache(maxsize=1)
def _picture(
    campaign: Campaign, size: tuple[int, int], walked: frozenset[Leg], coming: frozenset[Leg], ahead: frozenset[str]
) -> Surface:
    image, body = Surface(size, pygame.SRCALPHA), "" if campaign.picture else _plain_paper(campaign.title)
    if campaign.picture:
        image.blit(pygame.image.load_sized_svg(campaign.picture, size))
    for number, chapter in enumerate(campaign.chapters):
        for id_ in chapter.next:
            start, end = Vector2(chapter.on_map), Vector2(campaign.by_id[id_].on_map)
            bend = (start + end) / 2 + (end - start).rotate(90) * _BEND * (-1) ** number
            look = f'{paint("stroke", theme.alpha(_INK, 70))} stroke-width="2" stroke-dasharray="1 7"'
            if (chapter.id, id_) in walked:
                look = f'{paint("stroke", _RED)} stroke-width="5"'
            elif (chapter.id, id_) in coming:
                look = f'{paint("stroke", _RED)} stroke-width="4.5" stroke-dasharray="7 9"'
            elif chapter.id in ahead:
                look = f'{paint("stroke", _INK)} stroke-width="3" stroke-dasharray="2 7"'
            body += f'<path d="M{start.x} {start.y}Q{bend.x} {bend.y} {end.x} {end.y}" {look}/>'
    scale = size[0] / MAP_SIZE[0]
    image.blit(svg(f'<g transform="scale({scale})" fill="none" stroke-linecap="round">{body}</g>', size))
    return image


def _plain_paper(title: str) -> str:
    """SVG for a campaign with no picture: a framed sheet with tufts of grass, scattered by its title."""
    (width, height), random = MAP_SIZE, Random(title.encode(errors="replace"))
    tufts = "".join(
        f"M{random.randrange(30, width - 40)} {random.randrange(36, height - 24)}l-2 -5m6 5v-7m4 7l2 -5"
        for _ in range(_TUFTS)
    )
    return (
        f'<rect width="{width}" height="{height}" rx="8" {paint("fill", (226, 204, 156))}/>'
        f'<rect x="9" y="9" width="{width - 18}" height="{height - 18}" {paint("stroke", _INK)} stroke-width="2"/>'
        f'<path d="{tufts}" {paint("stroke", _FADED)} stroke-width="1.2"/>'
    )
