"""The title screen and its menu."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame import Rect

from game.files import saves
from game.ui.screens.menu import title
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.shell.keys import EXPLAIN
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Text, Ui, columns, cut_bottom, cut_left, cut_top, inset, theme

CREDIT = (
    "Built on ", Run("Mike Sellers’", theme.TEXT), " Speed and reach rules and ", Run("Kiz’s", theme.TEXT),
    " melee ranges for Nuclear Beasts.",
)  # fmt: skip
LESSONS_OFFER = (
    "Here the length of a weapon, and the room to swing it, decide most fights. The lessons teach that one idea "
    "at a time, in about two minutes each.\n\nThey stay on the menu. Point at any term to have it explained."
)
RESIZE_DELAY = 0.25  # seconds that the window must keep its size before the picture is painted afresh


@dataclass(frozen=True)
class Item:
    name: str
    about: str
    open: Callable[[App], object]


PLAY = (
    Item("Lessons", "Learn the rules by playing them, one idea at a time.", routes.lessons),
    Item("Campaign", "Lead five people down a forking road, with too few arms and too little pay.", routes.campaign),
    Item("Skirmish", "One battle, against the computer or a friend.", routes.skirmish),
    Item("Custom skirmish", "Choose the map, both bands, the opponent and the rule options.", routes.custom_skirmish),
    Item("Duel", "One against one with kits picked unseen, on one keyboard or two gamepads.", routes.duel),
)
MORE = (
    Item("Fighters", "Spend skill points on fighters of your own.", routes.fighters),
    Item("Armoury", "Every weapon’s reach, ranges and best ground, and every term explained.", routes.armoury),
    Item("Saves and replays", "Go on with a saved battle, or watch a finished one.", routes.library),
    Item("Own campaigns", "Play a campaign from a folder or a zip.", routes.own_campaigns),
    Item("Editor", "Paint a level, and see in seconds who holds it.", routes.editor),
    Item("Settings", "Display, motion, sound and keys.", routes.settings),
    Item("Quit", "Leave the game.", App.close_window),
)


class MenuScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.latest: saves.RecordEntry | None = None
        self.stale = True  # the saves are read only when the menu is actually shown
        self._painted: tuple[int, int] | None = None
        self._resized: tuple[tuple[int, int], float] = (0, 0), 0.0

    def resume(self) -> None:
        self.stale = True

    def back(self) -> None:
        self.app.confirm("Leave At Bay?", "", self.app.close_window, "Quit", "Stay")

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            routes.campaign_at(self.app, Path(event.file))
        return False

    def update(self, dt: float) -> None:
        if self.stale:
            self.latest, self.stale = saves.latest(), False
        if not self.app.settings.lessons_offered:
            self.app.settings.lessons_offered = True
            self.app.confirm(
                "New to At Bay?", LESSONS_OFFER, lambda: routes.lessons(self.app), "Start the lessons", "Not now"
            )

    def draw(self, ui: Ui) -> None:
        self._picture(ui)
        column = Rect(64, (ui.rect.h - 720) // 2 + 34, 372, 630)
        ui.label(cut_top(column, 104), "At Bay", 96, theme.GOLD, title=True, align="centre", terms=False)
        self._divider(ui, cut_top(column, 12, 6))
        motto = "A halberd owns a field, a sword a room, a dagger a tunnel."
        ui.label(cut_top(column, 22, 18), motto, 15, theme.mix(theme.TEXT, theme.GOLD, 0.3), align="centre")
        items = [*self._continue(ui, column), *PLAY, *MORE]
        if not self.latest:
            cut_top(column, 24)
        for item in PLAY:
            self._item(ui, cut_top(column, 40, 6), item, 19)
        cut_top(column, 10)
        for row in (MORE[:2], MORE[2:4], MORE[4:]):
            for item, place in zip(row, columns(cut_top(column, 34, 6), len(row), 6), strict=True):
                self._item(ui, place, item, 15)
        if about := next((item.about for item in items if item.name == ui.input.pointed_at), ""):
            place = Rect(column.x, column.y + 4, column.w, 42)
            ui.paragraph(place, about, 15, theme.MUTED, align="centre", terms=False)
        foot = cut_bottom(ui.rect, 32)
        ui.fill(foot, theme.alpha(theme.INK, 215))
        foot = inset(foot, 24, 0)
        if cap := self.app.keys.cap(EXPLAIN):
            hint: Text = [Run(cap, theme.TEXT, True), " explains the terms on any screen"]
            ui.label(cut_left(foot, 480), hint, theme.SMALL, theme.MUTED)
        ui.label(foot, CREDIT, theme.SMALL, theme.MUTED, align="right", terms=False)

    def _continue(self, ui: Ui, column: Rect) -> list[Item]:
        if not (self.latest and (summary := self.latest.summary)):
            return []
        item = Item("Continue", "Go on exactly where you left off.", routes.continue_latest)
        caption = f"{summary.name or 'A battle'}, round {summary.round}"
        if ui.button(cut_top(column, 52, 6), item.name, caption=caption, primary=True, size=19, autofocus=True):
            item.open(self.app)
        return [item]

    def _item(self, ui: Ui, place: Rect, item: Item, size: int) -> None:
        ui.box(place, theme.alpha(theme.PANEL, 170), theme.alpha(theme.GOLD, 70 if item in PLAY else 30))
        if ui.button(place, item.name, flat=True, size=size, autofocus=item is PLAY[0]):
            item.open(self.app)

    def _divider(self, ui: Ui, row: Rect) -> None:
        x, y = row.center
        for way in (-1, 1):
            ui.polygon([(x + way * 12, y - 1), (x + way * row.w / 2, y), (x + way * 12, y + 1)], theme.GOLD)
        ui.polygon([(x - 6, y), (x, y - 5), (x + 6, y), (x, y + 5)], theme.GOLD)

    def _picture(self, ui: Ui) -> None:
        size = ui.surface.size
        if size != self._resized[0]:
            self._resized = size, ui.input.time
        if self._painted is None or ui.input.time - self._resized[1] >= RESIZE_DELAY:
            self._painted = size
        picture = title.picture(self._painted)
        ui.surface.blit(picture if picture.size == size else pygame.transform.scale(picture, size))
