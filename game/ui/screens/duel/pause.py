"""A match's pause menu, and the page of its controls."""

from collections.abc import Sequence

from pygame import Rect

from game.modes.duel.match import Match
from game.modes.duel.orders import KEYS
from game.rules.level import SIDES
from game.rules.orders import ACTION_NAMES
from game.ui.parts.dialogs import Answer, card
from game.ui.screens.duel import keys
from game.ui.screens.duel.devices import KEY_INKS, Devices
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_right, cut_top, theme

_OUT_OF_REACH = (
    *("Advance", "Retreat 2 tiles", "Step in 1 tile", "Draw"),
    *("Sidestep up or left", "Hold", "Sidestep down or right", "Fetch, then Pick up"),
)
"""In the order of `KEYS`."""

_SHARES = 1.6, 1.8, 1, 1, 1


class PauseMenu(Scene):
    """`more` are further buttons. Each closes the menu, and then acts."""

    overlay = True

    def __init__(self, app: App, match: Match, devices: Devices, more: Sequence[Answer] = ()) -> None:
        super().__init__(app)
        self.devices, self.more = devices, more
        saved = match.save()
        self.text = "The match is saved: Continue resumes it." if saved else match.failure or "It has ended elsewhere."

    def draw(self, ui: Ui) -> None:
        height = ui.paragraph_height(self.text, 372, terms=False)
        room = card(ui, centred(ui.rect, 420, 312 + height + 52 * len(self.more)), "Paused")
        ui.paragraph(cut_top(room, height, 14), self.text, colour=theme.MUTED, terms=False)
        if ui.button(cut_top(room, 48, 8), "Fight on", primary=True, autofocus=True):
            self.app.pop()
        if ui.button(cut_top(room, 44, 8), "Controls"):
            self.app.push(Controls(self.app, self.devices))
        if ui.button(cut_top(room, 44, 8), "Settings"):
            routes.settings(self.app)
        for label, then in (*self.more, ("Leave", self.app.pop)):
            if ui.button(cut_top(room, 44, 8), label):
                self.app.pop()
                if then:
                    then()


class Controls(Scene):
    overlay = True

    def __init__(self, app: App, devices: Devices) -> None:
        super().__init__(app)
        self.devices = devices

    def draw(self, ui: Ui) -> None:
        room = card(ui, centred(ui.rect, 860, 680), "Controls")
        foot = cut_bottom(room, 44, 8)
        if ui.button(cut_right(foot, 140, 16), "Done", primary=True, autofocus=True):
            self.app.pop()
        advice = "Nobody sees which key you press, and you may press another until the fuse has burnt. "
        ui.paragraph(foot, advice + "One that cannot be used means Set up, or Hold.", 15, theme.MUTED, terms=False)
        heads = "In reach", "Out of reach", "Red keys", "Blue keys", "Gamepad"
        for head, cell in zip(heads, _row(room), strict=True):
            ui.heading(cell, head)
        for key, apart in zip(KEYS, _OUT_OF_REACH, strict=True):
            near, far, *caps, pad = _row(room)
            ui.label(near, ACTION_NAMES[key], bold=True)
            ui.label(far, apart, colour=theme.MUTED, terms=False)
            for side, cell in zip(SIDES, caps, strict=True):
                ui.keycap(cell, ui.keys.cap(keys.ORDER_KEYS[side][key]), KEY_INKS[side])
            ui.keycap(pad, self.devices.pad_cap(key))
        cut_top(room, 12)
        for action in (keys.GO_ON, keys.ODDS, keys.AGAIN, keys.HINT, keys.GROUND, keys.PAUSE):
            near, far, red, blue, pad = _row(room)
            ui.label(near.union(far), action.name, bold=True, terms=False)
            ui.keycap(red.union(blue), ui.keys.cap(action))
            ui.keycap(pad, self.app.pads.label(action.pad) if action.pad else "Pause menu")


def _row(room: Rect) -> list[Rect]:
    return columns(cut_top(room, 28, 6), _SHARES, 12)
