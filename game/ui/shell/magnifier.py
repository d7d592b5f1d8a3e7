"""The magnifier: any screen at twice its size, round whatever the player is pointing at."""

import pygame
from pygame import Rect, Surface

from game.ui.widgets import Ui

ZOOM = 2


class Magnifier:
    """The point under the mouse stays where it is, so clicks need no translating."""

    def __init__(self) -> None:
        self.on = False
        self._page: Surface | None = None  # the screen at its usual size
        self._anchor = (0, 0)

    def page(self, window: Surface) -> Surface:
        """What the next frame is drawn on. It holds the last frame, as the window would."""
        if not self.on:
            if self._page:
                window.blit(self._page, (0, 0))
            self._page = None
        elif self._page is None or self._page.size != window.size:
            self._page = window.copy()
        return self._page or window

    def show(self, ui: Ui, window: Surface) -> None:
        if self._page is None:
            return
        whole = window.get_rect()
        if ui.tooltips.card and (ui.input.focus_visible or ui.tooltips.tour_index is not None):
            pointed: Rect | None = ui.px(ui.tooltips.card)
        else:
            pointed = (
                spot.visible if ui.input.focus_visible and (spot := ui.input.memory.spot(ui.input.focused)) else None
            )
        part = Rect(0, 0, whole.w // ZOOM, whole.h // ZOOM)
        if pointed:
            part.center = pointed.center
        else:
            self._anchor = ui.input.mouse_px if whole.collidepoint(ui.input.mouse_px) else self._anchor
            part.topleft = self._anchor[0] - self._anchor[0] // ZOOM, self._anchor[1] - self._anchor[1] // ZOOM
        pygame.transform.smoothscale(self._page.subsurface(part.clamp(whole)), whole.size, window)
