"""Markers on the board's edge for the fighters who are out of view. A click brings one into view."""

from collections.abc import Sequence

from pygame import Rect, Vector2

from game.modes.battle.reading import Reading
from game.text.numbers import listed
from game.ui.board import pictures
from game.ui.board.camera import Camera
from game.ui.screens.battle.danger_text import fall_tag
from game.ui.widgets import Ui, centred, inset, theme

_SIDE, _POINT = 34, 9
_SLIDES = (0, 1, -1, 2, -2, 3, -3, 4, -4)  # in markers' widths along the edge, to get off a face or another marker


def draw_edge_markers(ui: Ui, board: Rect, camera: Camera, reading: Reading, avoid: Sequence[Rect]) -> str | None:
    """Those of one side who would share a place share a marker. Returns a fighter whose marker was clicked."""
    view, dangers, bounds = reading.view, reading.dangers, inset(board, _POINT + 1)
    groups: list[tuple[Rect, Vector2, list[str]]] = []
    for man in sorted(view.state.fighters, key=lambda man: (man.id not in dangers, not view.engagements[man.id])):
        at = Vector2(ui.units(camera.centre_of(man.at)))
        if board.collidepoint(at):
            continue
        wanted = Rect(0, 0, _SIDE, _SIDE).move_to(center=at).clamp(bounds)
        way = (at - wanted.center).normalize()
        along = Vector2(_SIDE + 4, 0) if board.left <= at.x < board.right else Vector2(0, _SIDE + 4)
        near = (ids for place, _, ids in groups if place.colliderect(wanted))
        if ids := next((ids for ids in near if view.fighters[ids[0]].side == man.side), None):
            ids.append(man.id)
            continue
        taken = [*avoid, *(place for place, _, _ in groups)]
        places = (wanted.move(along * slide).clamp(bounds) for slide in _SLIDES)
        groups.append((next((place for place in places if place.collidelist(taken) < 0), wanted), way, [man.id]))
    clicked = None
    for place, way, ids in groups:
        colour, middle = theme.SIDES[view.fighters[ids[0]].side], Vector2(place.center)
        tip = middle + way * (_SIDE / 2 / max(abs(way.x), abs(way.y)) + _POINT)
        corners = tip, middle + way.rotate(90) * 18, middle - way.rotate(90) * 18
        ui.polygon([(corner.x, corner.y) for corner in corners], colour)
        ui.box(place, theme.INK, colour, 6, 2)
        ui.image(pictures.portrait(view.level, ids[0], ui.px(inset(place, 4)).w), place)
        ui.tip(place, f"Out of view: {listed([reading.names[id_] for id_ in ids])}.")
        if len(ids) > 1:
            count = Rect(place.right - 8, place.bottom - 8, 17, 15).clamp(board)
            ui.box(count, theme.INK, colour, 7)
            ui.label(count, str(len(ids)), 12, bold=True, align="centre", terms=False)
        if ids[0] in dangers and dangers[ids[0]].falls:
            inward = -_SIDE * 0.8 if place.centery > board.centery else _SIDE * 0.8
            fall_tag(ui, centred(place, 56, 18).move(0, inward).clamp(board), reading, dangers[ids[0]], 18)
        if ui.area(place, f"out of view {ids[0]}").clicked:
            clicked = ids[0]
    return clicked
