"""Which player a key or a gamepad button belongs to."""

import re
from collections.abc import Sequence

import pygame
from pygame import Event

from game.rules.level import Side
from game.rules.orders import Action
from game.ui.screens.duel.keys import ORDER_KEYS, PAD_BUTTONS
from game.ui.shell.app import App
from game.ui.shell.pads import PAD
from game.ui.widgets import theme

_PAD_CAPS = {"up": "↑", "down": "↓", "left": "←", "right": "→"}
_SHORT_CAPS = {"PgUp": "PU", "PgDn": "PD", "Enter": "Ent"}
_LONGEST_CAP = 3
_BUTTON_OF = {key: button for button, key in PAD_BUTTONS.items()}

KEY_INKS = {**theme.SIDES, "red": theme.mix(theme.RED, theme.WHITE, 0.25)}
"""Without colour, plain red is as dim as a key that cannot be used."""


class Devices:
    """The first pad is the first human's, and the second the second's. One who plays alone may use anything."""

    def __init__(self, app: App, humans: Sequence[Side]) -> None:
        self._app, self._humans = app, humans
        self._on_pad: dict[Side, bool] = {}

    def press(self, event: Event) -> tuple[Side, Action] | None:
        """The side and the key, if the event presses an order key."""
        if not self._humans:
            return None
        if event.type == PAD and event.button in PAD_BUTTONS:
            side = self._humans[event.pad % len(self._humans)]
            self._on_pad[side] = True
            return side, PAD_BUTTONS[event.button]
        if event.type == pygame.KEYDOWN:
            for owner, block in ORDER_KEYS.items():
                for key, action in block.items():
                    # One player's Shift must not swallow the other's key.
                    if self._app.keys.matches(event, action, any_modifiers=True):
                        side = owner if owner in self._humans else self._humans[0]
                        self._on_pad[side] = False
                        return side, key
        return None

    def on_pad(self, side: Side) -> bool:
        """Whether he last used a gamepad; before his first press, whether he has one."""
        return self._on_pad.get(side, side in self._humans[: self._app.pads.count])

    def full_cap(self, side: Side, key: Action) -> str:
        """What is printed on his key or button for that order."""
        if self.on_pad(side):
            return self.pad_cap(key, self._humans.index(side))
        return self._app.keys.cap(ORDER_KEYS[side][key])

    def cap(self, side: Side, key: Action) -> str:
        """The same in two letters or so, for a card or a tile: `Num 5` is `N5`."""
        cap = self.full_cap(side, key).replace("Num ", "N")
        cap = re.sub(r"([A-Z])[a-z]+\+(?=.)", r"\1", cap)  # a modifier's initial
        return _SHORT_CAPS.get(cap) or (cap if len(cap) <= _LONGEST_CAP else cap[:2])

    def pad_cap(self, key: Action, pad: int = 0) -> str:
        button = _BUTTON_OF[key]
        return _PAD_CAPS.get(button) or self._app.pads.label(button, pad)
