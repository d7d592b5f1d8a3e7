"""Drives an App as a player would: through real pygame events, a fixed time step apart."""

from typing import ClassVar

import pygame

from game.ui.screens.menu.scene import MenuScene
from game.ui.shell import keys, pads
from game.ui.shell.app import App
from game.ui.widgets.audit import Audit
from game.workers import Workers

DT = 1 / 30
MODS = {"ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT, "shift": pygame.KMOD_LSHIFT}
PAD_BUTTONS = {name: number for number, name in pads.BUTTONS.items()}
TRIGGERS = {"lt": pygame.CONTROLLER_AXIS_TRIGGERLEFT, "rt": pygame.CONTROLLER_AXIS_TRIGGERRIGHT}


class Driver:
    """Opens the menu, with the scene that `first(app)` makes above it. Positions are pixels.

    There is one window, so a new Driver closes the last. `first_launch` leaves the lessons to be offered.
    """

    _open: ClassVar[list[App]] = []

    def __init__(self, first=None, size=(1280, 720), workers=None, first_launch=False):
        Driver.close_all()
        self.app = App(size, workers or Workers(size=0))
        Driver._open.append(self.app)
        pygame.event.clear()
        self.app.settings.lessons_offered |= not first_launch
        self.app.ui.canvas.audit = Audit()
        self.sounds = []
        self.app.sound.play = lambda name, volume=1.0: self.sounds.append(name)
        self.mouse = (0, 0)
        self.app.push(MenuScene(self.app))
        if first:
            self.app.push(first(self.app))
        self.step(2)

    @staticmethod
    def close_all():
        while Driver._open:
            Driver._open.pop().close()

    @property
    def scene(self):
        return self.app.scene

    @property
    def ui(self):
        return self.app.ui

    def step(self, frames=1, dt=DT):
        """So many frames, and as many more as it takes to use up the events."""
        while self.app.running and (frames > 0 or self.app.events):
            self.app.frame(dt)
            frames -= 1

    def wait(self, seconds, dt=0.1):
        self.step(max(1, round(seconds / dt)), dt)

    def until(self, condition, seconds=60, dt=0.1):
        for _ in range(round(seconds / dt)):
            if found := condition():
                return found
            self.step(1, dt)
        raise AssertionError(f"still waiting after {seconds} s on {type(self.scene).__name__}: {self.texts()}")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def settle(self):
        """Use up the events, and draw what came of them."""
        self.step()
        self.step()

    def texts(self):
        """What the top scene, its tooltip and the toasts show."""
        return [shown.text for shown in self.ui.canvas.audit.shown]

    def sees(self, part):
        return any(part.lower() in text.lower() for text in self.texts())

    def audit(self):
        return self.ui.canvas.audit.faults()

    def screenshot(self, path):
        pygame.image.save(self.ui.surface, path)

    def spots(self):
        return [spot for spot in self.ui.input.memory.spots if spot.kind != "block"]

    def find(self, name):
        """The widget with that id or label, or else that text. A widget in a pane is scrolled to with the wheel."""
        for _ in range(200):
            spots = self.spots()
            spot = next((s for s in spots if s.id == name), None) or next((s for s in spots if s.label == name), None)
            if spot is None or spot.pane is None or spot.visible.h >= min(spot.rect.h, 16):
                break
            pane = self.ui.input.memory.spot(f"{spot.pane}:pane").visible
            self.move((pane.right - 4, pane.centery))
            self.wheel(1 if spot.rect.y < pane.y else -1)
        if spot:
            return spot.visible
        for shown in self.ui.canvas.audit.shown:
            if shown.text == name:
                return shown.ink[0]
        raise AssertionError(f"no {name!r} on {type(self.scene).__name__}, which has {[s.id for s in self.spots()]}")

    def _motion(self, pos, buttons=(0, 0, 0)):
        pos = round(pos[0]), round(pos[1])
        self.post(pygame.MOUSEMOTION, pos=pos, rel=(pos[0] - self.mouse[0], pos[1] - self.mouse[1]), buttons=buttons)
        self.mouse = pos

    def move(self, pos):
        self._motion(pos)
        self.step()

    def hover(self, name):
        """Rest on it until its tooltip shows."""
        self.move(self.find(name).center if isinstance(name, str) else name)
        self.step(2, 0.4)

    def click(self, name, button=1):
        self.click_at(self.find(name).center, button)

    def click_at(self, pos, button=1, times=1):
        """Two calls are two clicks; `times=2` is a double click."""
        self.ui.input.time += 0.5
        self._motion(pos)
        for _ in range(times):
            self.post(pygame.MOUSEBUTTONDOWN, pos=self.mouse, button=button)
            self.post(pygame.MOUSEBUTTONUP, pos=self.mouse, button=button)
        self.settle()

    def double_click(self, name):
        self.click_at(self.find(name).center, times=2)

    def drag(self, start, *through, button=1):
        self.move(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.mouse, button=button)
        self.step()
        for pos in through:
            self._motion(pos, tuple(int(button == number) for number in (1, 2, 3)))
            self.step()
        self.post(pygame.MOUSEBUTTONUP, pos=self.mouse, button=button)
        self.settle()

    def wheel(self, notches):
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches), flipped=False)
        self.settle()

    def key(self, kind, chord, prints=None):
        """Post one KEYDOWN or KEYUP. `prints` is the key's character on a layout that is not the US one."""
        *held, name = keys.chord(self.app.keys.bound(chord)[0] if isinstance(chord, keys.KeyAction) else chord).split(
            "+"
        )
        letter = prints or (name if len(name) == 1 else "")
        named = getattr(pygame, "K_" + {"enter": "return"}.get(name, name).upper(), 0)
        mod = sum(MODS[word] for word in held) if kind == pygame.KEYDOWN else 0
        self.post(kind, scancode=keys.SCANCODES[name], key=ord(letter) if letter else named, mod=mod, unicode=letter)

    def press(self, *chords, prints=None):
        """Each is a KeyAction, or a place on the keyboard such as `q` or `ctrl+z`."""
        for chord in chords:
            self.key(pygame.KEYDOWN, chord, prints)
            self.key(pygame.KEYUP, chord, prints)
            self.settle()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.settle()

    def pad(self, button, pad=0):
        for number in range(pad + 1):  # pads are numbered as they are first heard from
            self.app.pads._number(100 + number)
        if button in TRIGGERS:
            for value in (32767, 0):
                self.post(pygame.CONTROLLERAXISMOTION, instance_id=100 + pad, axis=TRIGGERS[button], value=value)
        else:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                self.post(kind, instance_id=100 + pad, button=PAD_BUTTONS[button])
        self.settle()

    def resize(self, size):
        self.app.display.window.size = size
        self.settle()

    def close_window(self):
        self.post(pygame.QUIT)
        self.settle()
