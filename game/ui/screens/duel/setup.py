"""Setting up a duel: the arena, the opponent and the length of the match."""

from functools import partial

from pygame import Rect

from game.files import fighters
from game.modes.battle.session import HUMAN, fresh_seed
from game.modes.duel.arenas import ground_of, plain_arena, shipped_arenas
from game.modes.duel.kit_pool import MOST_SAVED, kit_pool_for
from game.modes.duel.match import BEST_OF, Match, MatchTerms
from game.modes.duel.orders import KEYS
from game.rules.level import SIDES, Level, Side
from game.rules.terrain import Terrain
from game.text.kits import kit_name
from game.ui.board import pictures
from game.ui.parts.level_picker import LevelChoice, LevelPicker
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.resume import scene_for
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, grid, inset, theme

_LENGTHS = (1, 3, 5, 7)
_HOW = (
    "Each bout, pick a kit unseen. Each round, see the Speed dice, then both press an order at once. "
    "A kit that has won is retired."
)


class DuelSetupScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.arenas = shipped_arenas()
        choices = [LevelChoice(arena) for arena in self.arenas]
        self.picker = LevelPicker(choices, self.arenas.index(plain_arena()), friend_first=True)
        self.best_of = BEST_OF
        self.rotate_arenas = False
        self.own = fighters.saved()
        self.selected_fighters = self.own[:MOST_SAVED]

    def update(self, dt: float) -> None:
        self.picker.board.update(dt)

    def draw(self, ui: Ui) -> None:
        body = ui.page("Duel", "One against one, at one keyboard or on two gamepads.")
        side = ui.panel(cut_right(body, 372, 16))
        arenas = cut_left(body, 250, 16)
        opened = self.picker.draw_list(ui, arenas, min(96, (arenas.h - 8) // len(self.arenas)), partial(_arena_row, ui))
        self._arena(ui, body, self.picker.choice.level)
        begin = cut_bottom(side, 48, 10)
        self._terms(ui, side)
        if ui.button(begin, "Begin", primary=True, size=theme.LARGE, autofocus=True) or opened:
            self.app.push(scene_for(self.app, Match(self.terms())))

    def terms(self) -> MatchTerms:
        arenas = [self.picker.choice.level]
        if self.rotate_arenas:  # every third, so that the ground changes from bout to bout
            rest = self.arenas[self.picker.index :] + self.arenas[: self.picker.index]
            arenas = [arena for start in range(3) for arena in rest[start::3]]
        kits = kit_pool_for(arenas, self.selected_fighters)
        return MatchTerms(tuple(arenas), kits, fresh_seed(), self.best_of, blue=self.picker.opponent)

    def _arena(self, ui: Ui, room: Rect, arena: Level) -> None:
        bar = cut_top(room, 34, 6)
        toggle = cut_right(bar, 112, 8)
        ui.label(bar, arena.name, 26, title=True, terms=False)
        ui.paragraph(cut_bottom(room, 44, 10), arena.briefing, colour=theme.MUTED)
        self.picker.draw_preview(ui, room, arena, toggle)

    def _terms(self, ui: Ui, room: Rect) -> None:
        self.picker.draw_opponent(ui, cut_top(room, 24 + theme.ROW, 12))
        ui.heading(cut_top(room, 20, 4), "Best of")
        self.best_of = ui.choice(cut_top(room, theme.ROW, 8), "best of", _LENGTHS, self.best_of)
        self.rotate_arenas = ui.toggle(cut_top(room, 30, 10), "Another arena for each bout", self.rotate_arenas)
        humans: tuple[Side, ...] = SIDES if self.picker.opponent == HUMAN else ("red",)
        ui.heading(cut_top(room, 20, 4), "Keys")
        devices = Devices(self.app, humans)
        for side, place in zip(humans, columns(cut_top(room, 80, 10), 2, 24), strict=False):
            device = f"gamepad {humans.index(side) + 1}" if devices.on_pad(side) else "keyboard"
            ui.label(cut_top(place, 20, 3), f"{side.capitalize()}: {device}", theme.SMALL, theme.SIDES[side], bold=True)
            for key, cap in zip(KEYS, grid(place, 4, 2, 3), strict=True):
                ui.keycap(cap, devices.cap(side, key), theme.SIDES[side])
        cut_top(room, ui.paragraph(room, _HOW, theme.SMALL, theme.MUTED), 10)
        ui.heading(cut_top(room, 20, 4), f"Your fighters: {len(self.selected_fighters)} of {MOST_SAVED} places")
        if not self.own:
            ui.paragraph(room, "Build one under Fighters, and he joins the standard kits.", theme.SMALL, theme.MUTED)
            return
        with ui.scroll(room, "own") as rows:
            for number, each in enumerate(self.own):
                was = each in self.selected_fighters
                now = ui.toggle(cut_top(rows, 28, 2), each.name, was, id=f"own {number}", tip=kit_name(each.kit))
                if now and not was:
                    self.selected_fighters = [*self.selected_fighters, each][-MOST_SAVED:]
                elif was and not now:
                    self.selected_fighters.remove(each)


def _arena_row(ui: Ui, rect: Rect, choice: LevelChoice, selected: bool) -> None:
    arena, room = choice.level, inset(rect, 8, 6)
    picture = cut_left(room, 92, 10)
    ui.image(pictures.thumbnail(arena, ui.px(picture).size), picture)
    words, ground = centred(room, room.w, 42), ground_of(arena)
    ui.label(cut_top(words, 22), arena.name, bold=True, terms=False)
    pits = ", pits" if any(Terrain.PIT in row for row in arena.map) else ""
    ui.label(words, f"{ground.capitalize()}{pits}", theme.SMALL, theme.GROUNDS[ground])
