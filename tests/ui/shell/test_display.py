"""The window on the screens that players have: task bars, scaled and Retina screens, and the screensaver."""

import os

import pygame
import pytest
from pygame import Rect

from game.ui.screens.menu.settings import SettingsScene
from game.ui.shell import pads, sdl
from game.ui.shell.display import Display, first_place
from tests.ui.driver import Driver

DESKTOPS = {  # the work area, and the height of a title bar there
    "1366x768": (Rect(0, 0, 1366, 728), 31),
    "1366x768 at 125%": (Rect(0, 0, 1366, 708), 38),
    "1080p at 150%": (Rect(0, 0, 1920, 1008), 45),
    "4K at 300%": (Rect(0, 0, 3840, 2016), 90),
    "a task bar on the left": (Rect(120, 0, 1246, 768), 31),
    "a MacBook with its dock": (Rect(0, 25, 1280, 705), 28),
    "a netbook": (Rect(0, 0, 1024, 560), 31),
}


@pytest.mark.parametrize("desktop", DESKTOPS)
def test_the_first_window_and_its_title_bar_fit_the_work_area_and_fill_most_of_it(desktop, monkeypatch):
    area, title_bar = DESKTOPS[desktop]
    Driver.close_all()
    monkeypatch.setattr(sdl, "work_area", lambda: area)
    display = Display(None)
    place = Rect(display.window.position, display.window.size)
    display.close()
    assert place == first_place(area)
    assert area.contains(place) and place.top - title_bar >= area.top
    assert place.w / place.h == pytest.approx(16 / 9, abs=0.01)
    assert max(place.w / area.w, place.h / area.h) > 0.8


def test_sdl_itself_is_asked_for_the_work_area():
    Driver()
    assert sdl.work_area() == Rect((0, 0), pygame.display.get_desktop_sizes()[0])  # the dummy screen has no task bar


@pytest.mark.parametrize(
    ("hint", "value"),
    [("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2"), ("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0")],
)
def test_hints_are_set_before_sdl_starts_unless_the_player_has_set_them(hint, value, monkeypatch):
    seen, init = [], pygame.display.init
    monkeypatch.setattr(pygame.display, "init", lambda: (seen.append(os.environ.get(hint)), init()))
    monkeypatch.delenv(hint, raising=False)
    Driver()
    monkeypatch.setenv(hint, "1")
    Driver()
    assert (seen[0], seen[-1]) == (value, "1")


def test_on_a_retina_screen_a_click_in_points_lands_on_its_pixels(monkeypatch):
    d = Driver()
    real = d.app.display.window

    class Retina:
        size = (640, 360)

        def __getattr__(self, name):
            return getattr(real, name)

    monkeypatch.setattr(d.app.display, "window", Retina())
    x, y = d.find("Settings").center
    d.click_at((x // 2, y // 2))
    assert isinstance(d.scene, SettingsScene)
    assert d.ui.input.points(d.ui.input.mouse_px) == (x // 2, y // 2)


def test_the_screensaver_may_run_except_during_play_on_a_gamepad():
    d = Driver()
    assert pygame.display.get_allow_screensaver()
    d.pad("down")
    assert not pygame.display.get_allow_screensaver()
    d.step(1, pads.IN_USE_SECONDS)
    assert pygame.display.get_allow_screensaver()
