"""The settings screen. A change applies at once, and the app saves it."""

from itertools import groupby

import pygame
from pygame import Rect

from game.files.settings import UI_SCALES, Settings
from game.ui.parts.dialogs import card
from game.ui.shell.app import App
from game.ui.shell.keys import EVERYWHERE, MAGNIFY, MODIFIERS, RESERVED, KeyAction, chord_of, every_action, modifier_cap
from game.ui.shell.pads import PAD
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, theme

SPEEDS = (0.5, 1.0, 1.5, 2.0, 4.0)
SCALES = tuple(step / 10 for step in range(round(UI_SCALES[0] * 10), round(UI_SCALES[1] * 10) + 1))
_PREFERENCES = "ui_scale", "full_screen", "animation_speed", "reduced_motion", "suggestions", "volume", "ambience"
HELP = (
    "Tab and the arrows move between controls, Enter presses one, and Esc goes back. On a gamepad the d-pad moves, "
    "{a} presses, {b} goes back and Back explains the terms on screen."
)


class SettingsScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.actions = sorted(every_action(), key=lambda action: (action.group != EVERYWHERE, action.group))

    def draw(self, ui: Ui) -> None:
        body = ui.page("Settings", "Changes are saved as you make them")
        self._preferences(ui, ui.panel(cut_left(body, 440, 16)))
        self._keys(ui, ui.panel(body))

    def _preferences(self, ui: Ui, room: Rect) -> None:
        settings = self.app.settings

        def row(name: str) -> Rect:
            line = cut_top(room, theme.ROW, 4)
            ui.label(cut_left(line, 128), name, terms=False)
            return line

        ui.heading(cut_top(room, 24, 6), "Display")
        tip = "100% is the largest that fits the window; less leaves more room for the board. To see larger, magnify."
        settings.ui_scale = ui.choice(row("UI scale"), "UI scale", SCALES, settings.ui_scale, "{:.0%}".format, tip=tip)
        settings.full_screen = ui.toggle(cut_top(room, theme.ROW, 4), "Full screen", settings.full_screen)
        magnifier, tip = self.app.magnifier, "Everything at twice the size. The view follows the mouse, Tab and F1."
        name = f"Magnifier ({self.app.keys.cap(MAGNIFY) or 'no key'})"
        magnifier.on = ui.toggle(cut_top(room, theme.ROW, 8), name, magnifier.on, id="Magnifier", tip=tip)
        ui.heading(cut_top(room, 24, 6), "Motion")
        speed = ui.choice(row("Animation speed"), "Animation speed", SPEEDS, settings.animation_speed, "{:g}×".format)
        settings.animation_speed = speed
        tip = "No shaking, lunging or drifting. Every exchange is still shown and told."
        line = cut_top(room, theme.ROW, 8)
        settings.reduced_motion = ui.toggle(line, "Reduced motion", settings.reduced_motion, tip=tip)
        ui.heading(cut_top(room, 24, 6), "Orders")
        tip = "In a fight, each fighter starts the round with the order that a veteran would give, not the plain one."
        line = cut_top(room, theme.ROW, 8)
        settings.suggestions = ui.toggle(line, "The veteran suggests orders", settings.suggestions, tip=tip)
        ui.heading(cut_top(room, 24, 6), "Sound")
        before, settings.volume = settings.volume, _volume(ui, row("Volume"), "Volume", settings.volume)
        if settings.volume != before:
            self.app.sound.play("shield")
        settings.ambience = _volume(ui, row("Ambience"), "Ambience", settings.ambience)
        count = self.app.pads.count
        ui.heading(cut_top(room, 24, 6), f"Keyboard and gamepads ({count or 'none'} connected)")
        foot = cut_bottom(room, theme.ROW, 8)
        text = HELP.format(a=self.app.pads.label("a"), b=self.app.pads.label("b"))
        ui.paragraph(room, text, theme.SMALL, theme.MUTED, terms=False)
        if ui.button(foot, "Restore these defaults"):
            for name in _PREFERENCES:
                setattr(settings, name, getattr(Settings(), name))

    def _keys(self, ui: Ui, room: Rect) -> None:
        keys, top = self.app.keys, cut_top(room, theme.ROW, 10)
        reset = cut_right(top, 160, 12)
        ui.label(top, "Choose an action, then press its new key.", colour=theme.MUTED)
        if ui.button(reset, "Restore all keys", disabled=not keys.changed and "Every key is at its default."):
            self.app.confirm("Restore all keys?", "Every key goes back to its default.", keys.changed.clear, "Restore")
        holders: dict[str, list[KeyAction]] = {}
        for action in self.actions:
            for key in keys.bound(action):
                holders.setdefault(key, []).append(action)
        with ui.scroll(room, "keys") as inner:
            for group, members in groupby(self.actions, lambda action: action.group):
                ui.heading(cut_top(inner, 24, 4), group)
                actions = list(members)
                half = (len(actions) + 1) // 2
                sides = columns(cut_top(inner, half * 36, 12), 2, 28)
                for index, action in enumerate(actions):
                    self._binding(ui, cut_top(sides[index // half], 30, 6), action, holders)

    def _binding(self, ui: Ui, row: Rect, action: KeyAction, holders: dict[str, list[KeyAction]]) -> None:
        keys = self.app.keys
        bound = keys.bound(action)
        rivals = [rival.name for key in bound for rival in keys.conflicts(action, key, holders[key])]
        notes = [f"Also: {', '.join(map(keys.cap_of, bound[1:]))}"] if len(bound) > 1 else []
        if action.pad:
            notes.append(f"Gamepad: {self.app.pads.label(action.pad)}")
        notes += [f"Shares its key with {name}." for name in rivals]
        colour = theme.BAD if rivals or not bound else theme.GOLD if action.id in keys.changed else None
        cap, place = keys.cap(action) or "none", cut_right(row, 104, 8)
        ui.label(row, action.name, 15)
        if ui.button(place, cap, id=action.id, size=theme.SMALL, colour=colour, tip="\n".join(notes)):
            self.app.push(KeyCapture(self.app, action))


def _volume(ui: Ui, line: Rect, name: str, volume: float) -> float:
    ui.label(cut_right(line, 48), f"{volume:.0%}" if volume else "Off", bold=True, align="right")
    return ui.slider(line, name, volume, 0, 1)


class KeyCapture(Scene):
    """A dialog that waits for the new key to bind to an action."""

    overlay = takes_every_key = True

    def __init__(self, app: App, action: KeyAction) -> None:
        super().__init__(app)
        self.action, self.error = action, ""

    def handle(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return event.type == PAD and event.button != "b"
        key = chord_of(event)
        if key == "escape":
            self.back()
        elif key in RESERVED:
            self.error = "Tab moves between controls. Press another key."
        elif key and not event.repeat:
            self._bind(key)
        return True

    def _bind(self, key: str) -> None:
        keys = self.app.keys
        self.app.pop()
        for rival in keys.rebind(self.action, key):
            now = f"is now on {keys.cap(rival)}" if keys.bound(rival) else "now has no key"
            self.app.toast(f"{keys.cap_of(key)} was the key for “{rival.name}” ({rival.group}), which {now}.")

    def draw(self, ui: Ui) -> None:
        room = card(ui, centred(ui.rect, 520, 230), "Press a key")
        ui.label(cut_top(room, 26), f"{self.action.group}: {self.action.name}", theme.LARGE, bold=True, terms=False)
        note = self.error or "It may be held with {}, {} or {}.".format(*map(modifier_cap, MODIFIERS))
        ui.label(cut_top(room, 30), note, colour=theme.WARN if self.error else theme.MUTED)
        foot = cut_bottom(room, 40)
        if ui.button(cut_right(foot, 130, 10), "Cancel", hint="Esc"):
            self.back()
        for key in self.action.defaults[:1]:
            if ui.button(cut_right(foot, 190), f"Default: {self.app.keys.cap_of(key)}", id="default"):
                self._bind(key)
