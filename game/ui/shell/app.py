"""The App: one window, a stack of scenes, and what they share."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import TypeVar

import pygame
from pygame import Event, Rect

from game.errors import AtBayError
from game.files import settings as settings_file
from game.files.settings import Settings
from game.ui.parts.dialogs import Answer, Dialog, Picker, Prompt
from game.ui.shell import pads
from game.ui.shell.display import Display
from game.ui.shell.double_press import DoublePressGuard
from game.ui.shell.keys import EXPLAIN, FULL_SCREEN, MAGNIFY, Keys, chord_of
from game.ui.shell.magnifier import Magnifier
from game.ui.shell.scene import Scene
from game.ui.shell.sound import Sound
from game.ui.shell.toasts import Toasts
from game.ui.widgets import Text, Ui, theme
from game.ui.widgets.audit import Audit
from game.ui.widgets.focus import DIRECTIONS, Memory
from game.ui.widgets.inputs import PAD_KEYS
from game.workers import Workers

T = TypeVar("T")
PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pads.PAD)
"""The widgets take one of these a frame, so that each acts on the screen as the previous one left it."""

_WHEEL_BUTTONS = (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


class App:
    def __init__(self, size: tuple[int, int] | None = None, workers: Workers | None = None) -> None:
        self.toasts = Toasts()
        self.settings = self._load_settings()
        self._saved = self._save_tried = deepcopy(self.settings)
        self.display = Display(size)
        self.workers = workers or Workers()
        self.sound = Sound(self.settings)
        self.keys = Keys(self.settings.keys)
        self.pads = pads.Pads()
        self.double_press = DoublePressGuard()
        self.magnifier = Magnifier()
        self.ui = Ui(self)
        self.scenes: list[Scene] = []
        self.events: deque[Event] = deque()
        self.running = True
        self._memories: dict[int, Memory] = {}
        self._last_error = ("", 0.0)

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)
        self._memories[id(scene)] = Memory()
        self._changed()
        scene.enter()

    def pop(self) -> None:
        """Popping the last scene quits."""
        if len(self.scenes) == 1:
            self.quit()
            return
        self._remove()
        self.scene.resume()

    def replace(self, scene: Scene) -> None:
        self._remove()
        self.push(scene)

    def home(self) -> None:
        """Back to the bottom scene, which is the menu."""
        while len(self.scenes) > 1:
            self._remove()
        self.scene.resume()

    def start_over(self, scene: Scene) -> None:
        """Drop every scene without running its code, which can no longer be trusted."""
        self.scenes.clear()
        self._memories.clear()
        self.events.clear()
        self.ui.input.clear()
        self.push(scene)

    def quit(self) -> None:
        """At once, with no scene asked."""
        self.running = False

    def close_window(self) -> None:
        """Let every scene save, and quit unless one objects."""
        can_quit = True
        for scene in self.scenes[::-1]:
            try:
                can_quit &= scene.closing()
            except AtBayError as error:
                can_quit = False
                self.confirm("Not everything was saved", str(error), self.quit, "Quit anyway")
        if can_quit:
            self.quit()

    def _remove(self) -> None:
        scene = self.scenes.pop()
        self._memories.pop(id(scene), None)
        self._changed()
        scene.leave()

    def _changed(self) -> None:
        self.ui.input.release_mouse()
        self.ui.tooltips.tour_index = None
        self.ui.animate()

    def toast(self, text: str, bad: bool = False) -> None:
        self.toasts.add(text, bad)

    def ask(self, title: str, text: Text, answers: Sequence[Answer]) -> None:
        """The same question is not asked on top of itself."""
        top = self.scenes[-1] if self.scenes else None
        if not (isinstance(top, Dialog) and (top.title, top.text) == (title, text)):
            self.push(Dialog(self, title, text, answers))

    def message(self, title: str, text: Text, then: Callable[[], object] | None = None) -> None:
        self.ask(title, text, [("OK", then)])

    def confirm(
        self, title: str, text: Text, on_yes: Callable[[], object], yes: str = "Yes", no: str = "Cancel"
    ) -> None:
        self.ask(title, text, [(yes, on_yes), (no, None)])

    def prompt(self, title: str, text: Text, value: str, on_ok: Callable[[str], object]) -> None:
        self.push(Prompt(self, title, text, value, on_ok))

    def pick(
        self,
        title: str,
        options: Sequence[T],
        on_pick: Callable[[T], object],
        name: Callable[[T], str] = str,
        *,
        caption: Callable[[T], Text] | None = None,
        current: T | None = None,
        under: Rect | None = None,
    ) -> None:
        self.push(Picker(self, title, options, on_pick, name, caption, current, under))

    def _load_settings(self) -> Settings:
        try:
            return settings_file.load()
        except AtBayError as error:
            self.toast(f"Using the default settings. {error}", bad=True)
            return Settings()

    def save_settings(self) -> None:
        """If they have changed. Every frame does this, once the mouse has let go."""
        if self.settings != self._save_tried:
            self._save_tried = deepcopy(self.settings)
            try:
                settings_file.save(self.settings, self._saved)
                self._saved = self._save_tried
            except AtBayError as error:
                self.toast(f"The settings hold for now, but were not saved. {error}", bad=True)

    def frame(self, dt: float) -> None:
        """Take input, let `dt` seconds pass, and draw."""
        ui = self.ui
        ui.input.time, ui.input.animating = ui.input.time + dt, False
        self.events.extend(pygame.event.get())
        if not self.events:  # a repeat must not overtake the release that ends it
            self.events.extend(self.pads.repeats(ui.input.time))
        self.display.keep_awake(self.pads.in_use(ui.input.time))  # no system counts a gamepad as activity
        self.toasts.update(dt)
        self.workers.pump()
        window = self.display.surface(self.settings.full_screen)
        ui.attach(self.magnifier.page(window), self.settings.ui_scale)
        ui.input.density = self.display.density
        for part in (self._take_events, lambda: self.scene.update(dt), self._draw):
            try:
                if self.running:
                    part()
            except AtBayError as error:
                self._show_error(str(error))
        self.sound.play_place(next((place for scene in reversed(self.scenes) if (place := scene.place)), None))
        ui.input.clear()
        if not ui.input.dragging:
            self.save_settings()
        self.magnifier.show(ui, window)
        self.display.flip()

    def _show_error(self, message: str) -> None:
        """A scene that fails as soon as its dialog is closed gets a toast, so that the player can leave it."""
        if self._last_error[0] == message and self.ui.input.time - self._last_error[1] < 0.2:
            self.toast(message, bad=True)
        else:
            self.message(
                "That did not work", message, lambda: setattr(self, "_last_error", (message, self.ui.input.time))
            )
        self._last_error = message, self.ui.input.time

    def _take_events(self) -> None:
        while self.events and self.running and not self._dispatch(self.events.popleft()):
            pass

    def _dispatch(self, event: Event) -> bool:
        """True if the next event must wait for the next frame."""
        ui = self.ui
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button in _WHEEL_BUTTONS:
            return False  # pygame sends these beside each MOUSEWHEEL
        if event.type == pygame.WINDOWFOCUSLOST:
            self.pads.release()
        if event.type in pads.EVENTS:
            if (press := self.pads.translate(event, ui.input.time)) is None:
                return False
            event = press
        ui.input.memory = self._memories[id(self.scene)]
        self.keys.track(event)
        ui.input.track(event)
        if self.double_press.drops(event, ui.input.time):
            return False
        if event.type == pygame.QUIT:
            self.close_window()
            return True
        if event.type in PRESSES and self._shell_key(event):
            return True
        repeat = getattr(event, "repeat", False)
        if repeat and chord_of(event) == "escape":
            return False
        typed = ui.input.typing and event.type in (pygame.KEYDOWN, pygame.TEXTINPUT)
        direction = event.type == pads.PAD or chord_of(event) in DIRECTIONS  # on a pad, nothing else repeats
        if typed or (repeat and not direction) or not self.scene.handle(event):
            ui.input.feed(event)
            return event.type in PRESSES or event.type == pygame.TEXTINPUT
        return False

    def _shell_key(self, event: Event) -> bool:
        tooltips = self.ui.tooltips
        if self.scene.takes_every_key or (self.ui.input.typing and len(chord_of(event) or "") == 1):
            return False
        if self.keys.matches(event, FULL_SCREEN):
            self.settings.full_screen ^= not getattr(event, "repeat", False)
        elif self.keys.matches(event, MAGNIFY):
            self.magnifier.on ^= not getattr(event, "repeat", False)
        elif self.keys.matches(event, EXPLAIN):
            if not getattr(event, "repeat", False):
                tooltips.toggle_tour()
        elif tooltips.tour_index is None:
            return False
        elif event.type == pygame.KEYDOWN:
            tooltips.steer(chord_of(event))
        else:
            tooltips.steer(PAD_KEYS.get(event.button, "escape"))
        return True

    def _draw(self) -> None:
        ui, top = self.ui, self.scene
        first = max((index for index, scene in enumerate(self.scenes) if not scene.overlay), default=0)
        if ui.canvas.audit:
            ui.canvas.audit = Audit()
        if self.scenes[first].overlay:
            ui.backdrop()
        for scene in self.scenes[first:]:
            if scene.overlay and scene.dims:
                ui.fill(ui.rect, theme.alpha(theme.INK, 170))
            ui.begin(self._memories.get(id(scene), Memory()), live=scene is top)
            if scene is top:
                scene.draw(ui)
            else:
                with suppress(AtBayError):  # the dialog above it may be saying so
                    scene.draw(ui)
            ui.surface.set_clip(None)
        escaped = ui.input.finish()
        ui.tooltips.draw(
            next((rules.numbers for scene in reversed(self.scenes[first:]) if (rules := scene.ruleset)), None)
        )
        self.toasts.draw(ui)
        if escaped and self.scene is top:
            top.back()

    def close(self) -> None:
        self.workers.close()
        self.sound.close()
        self.display.close()
