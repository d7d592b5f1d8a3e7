"""The wheel and trackpads, on both kinds of map."""

from itertools import pairwise

import pygame
import pytest

from game import load_level
from game.modes.battle.session import Session
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.editor.scene import EditorScene
from game.ui.screens.menu.settings import SettingsScene
from game.ui.widgets.panes import NOTCH
from game.ui.widgets.wheel import Wheel
from tests.ui.driver import Driver


def swipe(across, up, events, all_arrive=False):
    """A trackpad's events, as SDL makes them. pygame passes on only those that complete a whole notch."""
    for count in range(events):
        x, y = (int(step * (count + 1)) - int(step * count) for step in (across, up))
        if x or y or all_arrive:
            yield pygame.Event(pygame.MOUSEWHEEL, x=x, y=y, precise_x=across, precise_y=up)


def play(d, events):
    for event in events:
        pygame.event.post(event)
    d.wait(0.5, 1 / 30)


@pytest.fixture(params=["editor", "battle"])
def on_map(request):
    """A driver with the mouse on a map, and that map's camera, zoomed in far enough to pan."""
    if request.param == "editor":
        d = Driver(EditorScene)
        camera = d.scene.map_view.board.camera
    else:
        d = Driver(lambda app: BattleScene(app, Session(load_level("postern"), seed=1)))
        camera = d.scene.board_frame.board.camera
    d.move(camera.rect.center)
    d.wheel(3)
    d.wait(0.5)
    return d, camera


@pytest.mark.parametrize("all_arrive", [False, True])
@pytest.mark.parametrize("step", [0.125, -0.125, 0.75, 1.5])
def test_a_swipe_counts_in_full_whichever_of_its_events_arrive(step, all_arrive):
    wheel = Wheel()
    for event in swipe(0, step, 16, all_arrive):
        wheel.feed(event, 0, 0)
    for frame in range(60):
        wheel.glide(frame / 60)
    assert wheel.turned.y == pytest.approx(16 * step) and not wheel.gliding


def test_ten_notches_and_the_buttons_sent_with_them_take_one_frame():
    d = Driver(SettingsScene)
    d.move(d.find("explain").center)
    for _ in range(10):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            d.post(kind, pos=d.mouse, button=pygame.BUTTON_WHEELDOWN)
        d.post(pygame.MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-1.0)
    d.app.frame(1 / 60)
    assert not d.app.events and d.ui.scrolled("keys").offset == 10 * NOTCH


def test_a_swipe_up_zooms_by_small_steps_to_where_a_notch_would(on_map):
    d, camera = on_map
    sizes = [camera.size]
    for event in swipe(0, -0.125, 8):
        pygame.event.post(event)
    for _ in range(15):
        d.step(1, 1 / 60)
        sizes.append(camera.size)
    assert sizes[-1] == pytest.approx(sizes[0] / 1.2, abs=1)
    assert len(set(sizes)) > 3 and all(later <= earlier for earlier, later in pairwise(sizes))


def test_a_swipe_that_starts_sideways_or_with_shift_pans_and_with_ctrl_zooms(on_map):
    d, camera = on_map
    size, (x, y) = camera.size, camera.origin
    play(d, [*swipe(0.5, 0, 2), *swipe(0, 0.5, 2)])
    assert (camera.size, camera.origin) == (size, (x - 32, y + 32))
    d.key(pygame.KEYDOWN, "shift+f12")
    play(d, swipe(0, -0.5, 2))
    assert (camera.size, camera.origin) == (size, (x - 32, y))
    d.key(pygame.KEYDOWN, "ctrl+f12")
    play(d, [*swipe(0.5, 0, 2), *swipe(0, -0.5, 2)])
    assert camera.size < size
