"""The board of a bout: a close view of the pair, with how each stands and the room behind him."""

from collections.abc import Sequence
from math import exp

from pygame import Rect, Vector2

from game.modes.duel.orders import destinations
from game.modes.duel.room import Room, room_behind
from game.rules.level import OTHER, SIDES, Side
from game.rules.speed import SpeedRoll
from game.rules.terrain import Terrain, Tile, distance
from game.text.numbers import tiles, with_minus
from game.ui.board import marks
from game.ui.board.view import BoardView
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.pending_orders import PendingOrders
from game.ui.widgets import Run, Ui, centred, cut_left, inset, theme

_SIZES = 196, 168, 140, 116, 88, 70, 58, 48, 36, 24, 12  # units a tile. They are few, since each one repaints the map.
_MOST_PIXELS = 600  # a tile
_MARGIN = 3.4, 0.12  # tiles kept in view round the pair: across for the room behind them, and down for their heads
_LOWERED = 0.26  # tiles by which they stand below the middle, if there is room, to show their raised weapons
_EASE = 9  # the camera covers all but 1/e of its way in this part of a second
_NEAR_ENOUGH = 0.02  # a zoom ends so near its size, since each further step would stretch the whole map
_PLATE = 148, 34
_STEPS_MARKED = 4


class DuelBoard:
    def __init__(self, board: BoardView, humans: Sequence[Side]) -> None:
        self.board, self.humans = board, humans
        self._shot: tuple[Vector2, float] | None = None  # the camera's centre in tiles, and a tile's size in units
        self._elapsed = 0.0

    def update(self, dt: float) -> None:
        self._elapsed += dt

    def draw(self, ui: Ui, rect: Rect, clear: Rect, turn: PendingOrders, devices: Devices, bare: bool) -> None:
        """The map fills `rect`, and the pair is kept within `clear`, which nothing covers. `bare` has no marks."""
        board, caps = self.board, {} if bare else self._destinations(turn, devices)
        shown: list[marks.Mark] = []
        for tile, keys in caps.items():
            colour = theme.SIDES[keys[0][0]] if len({side for side, _ in keys}) == 1 else theme.WHITE
            shown += [marks.Outline([tile], colour), marks.Label(tile, " ".join(cap for _, cap in keys))]
        if ui.area(rect, "board").hovered and not bare and (pointed := board.fighter_at(ui.input.mouse_px)):
            shown.append(marks.ReachMark(pointed))
        self._aim(ui, rect, clear)
        board.text_scale = ui.scale
        board.draw(ui.surface, ui.px(rect), shown)
        if board.busy:
            ui.animate()
        if not bare:
            with ui.clip(rect):
                self._draw_standing(ui, clear, turn)

    def _destinations(self, turn: PendingOrders, devices: Devices) -> dict[Tile, list[tuple[Side, str]]]:
        """Out of reach: the tiles that the players' keys lead to, each with those keys."""
        caps: dict[Tile, list[tuple[Side, str]]] = {}
        for side in self.humans:
            for key, tile in destinations(turn.choices[side]).items():
                caps.setdefault(tile, []).append((side, devices.cap(side, key)))
        return caps

    def _aim(self, ui: Ui, rect: Rect, clear: Rect) -> None:
        """Follow the fighters as they are shown, so that the camera never tells a result early."""
        actors, camera = self.board.actors.by_id, self.board.camera
        if self._shot and len(actors) < len(SIDES):
            centre, size = self._shot  # it stays on the one who fell
        else:
            xs, ys = zip(*(actor.at for actor in actors.values()), strict=True)
            across, down = max(xs) - min(xs) + 1 + _MARGIN[0], max(ys) - min(ys) + 1 + _MARGIN[1]
            height = clear.h - _PLATE[1]
            size = next((each for each in _SIZES if each <= min(clear.w / across, height / down)), _SIZES[-1])
            lift = (clear.centery - rect.centery) / size + min(_LOWERED, (height / size - down) / 2)
            centre = Vector2(min(xs) + max(xs) + 1, min(ys) + max(ys) + 1) / 2 - (0, lift)
        if self._shot and not self.board.reduced_motion:
            (was, was_size), share = self._shot, 1 - exp(-_EASE * self._elapsed * self.board.speed)
            if was.distance_to(centre) * size > 1 or abs(was_size - size) > 1:
                eased = was_size + (size - was_size) * share
                centre, size = was.lerp(centre, share), size if abs(eased - size) < _NEAR_ENOUGH * size else eased
                ui.animate()
        self._shot, self._elapsed = (centre, size), 0.0
        camera.place(ui.px(rect))
        camera.look_at((centre.x, centre.y), round(size * ui.scale), _MOST_PIXELS)

    def _point(self, ui: Ui, tile: Tile, down: float = 0) -> Vector2:
        """In units: the middle of a tile, or so many tiles below it."""
        return Vector2(ui.units(self.board.camera.centre_of((tile[0], tile[1] + down))))

    def _draw_standing(self, ui: Ui, clear: Rect, turn: PendingOrders) -> None:
        view, size = turn.view, self.board.camera.size / ui.scale
        at = {side: view.fighters[man].at for side, man in turn.men.items()}
        for side in SIDES:
            own, foes, pair = at[side], at[OTHER[side]], view.engagements[turn.men[side]].get(turn.men[OTHER[side]])
            away = 1 if own > foes else -1  # across the screen
            plate = Rect((0, 0), _PLATE).move_to(midtop=self._point(ui, own, 0.5))
            if abs(own[0] - foes[0]) < 2 and own[1] < foes[1]:  # under him, it would cover the foe
                plate = plate.move_to(center=self._point(ui, own, 0.2) + Vector2(away * (plate.w / 2 + 0.45 * size), 0))
            plate.clamp_ip(clear.inflate(0, 8))
            room = room_behind(view.board, own, foes)
            _draw_room(ui, plate, away, clear, room)
            if pair:  # out of reach, the tiles behind him show his keys
                self._draw_steps(ui, side, own, room.steps[:_STEPS_MARKED], size)
                if view.level.rules.options.speed:
                    _draw_speed(ui, plate, side, pair.roll, view.level.rules.numbers.ready)
        if (apart := distance(*at.values())) > 1:
            middle = (self._point(ui, at["red"], 0.3) + self._point(ui, at["blue"], 0.3)) / 2
            ui.chip(Rect(0, 0, 70, 22).move_to(center=middle), tiles(apart), theme.TEXT)

    def _draw_steps(self, ui: Ui, side: Side, at: Tile, steps: Sequence[Tile], size: float) -> None:
        """A chevron on each tile, pointing away from the fighter. `size` is a tile's, in units."""
        for tile in steps:
            way = (Vector2(tile) - at).normalize()
            along, wide = way * min(size * 0.09, 16), way.rotate(90) * min(size * 0.11, 20)
            point = self._point(ui, tile, -0.2 if way.y < 0 else 0.28)  # clear of his head
            corners = point + along, point - along + wide, point - along * 0.25, point - along - wide
            ui.polygon([(round(x), round(y)) for x, y in corners], theme.alpha(theme.SIDES[side], 215))


def _draw_room(ui: Ui, plate: Rect, away: int, bounds: Rect, room: Room) -> None:
    """In words, beside his plate on the side `away` from the foe, or over it at the edge of the screen."""
    pit = room.obstacle is Terrain.PIT and len(room.steps) < 2
    colour = theme.BAD if pit else theme.TEXT if room.steps else theme.WARN
    pill = Rect(0, 0, ui.text_width(room.text, theme.BODY, True) + 26, 28)
    pill.center = plate.centerx + away * ((plate.w + pill.w) // 2 + 12), plate.centery
    pill.clamp_ip(bounds.inflate(0, 8))
    if pill.colliderect(plate):
        pill.bottom = plate.top - 4
    ui.box(pill, theme.INK, theme.mix(colour, theme.INK, 0.5), 14)
    ui.label(pill, room.text, theme.BODY, colour, bold=True, align="centre", terms=False)


def _draw_speed(ui: Ui, rect: Rect, side: Side, roll: SpeedRoll, needed: int) -> None:
    ui.box(rect, theme.INK, theme.GOLD if roll.ready else theme.LINE, 8, 2 if roll.ready else 1)
    ui.tip(rect, f"Speed is {with_minus(roll.total)} this round. It takes {needed} to Strike.", "Speed")
    inside = inset(rect, 6, 0)
    ui.die(centred(cut_left(inside, 30, 4), 30, 30), with_minus(roll.total), theme.SIDES[side], roll.ready)
    words = Run("Ready", theme.GOLD, True) if roll.ready else Run("Not ready", theme.MUTED, True)
    ui.label(inside, words, 19, align="centre", terms=False)
