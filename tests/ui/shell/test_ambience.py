"""The background sound of a place."""

import numpy as np
import pygame
import pytest

from game.files import settings
from game.modes.duel.arenas import plain_arena, shipped_arenas
from game.rules.board import Board
from game.ui.shell.ambience import LOOPS, loop_for
from game.ui.shell.sound import Sound
from game.ui.shell.synth import variants
from tests.ui.screens.duel.playing import new_match, open_match

NAMES = sorted(path.stem for path in LOOPS.glob("*.toml"))
RATE = 11025  # enough to judge loudness by


@pytest.mark.parametrize("name", NAMES)
def test_a_loop_is_quiet_and_never_falls_silent_even_at_its_seam(name):
    (loop,) = variants(LOOPS / f"{name}.toml", RATE)
    loudness = (loop / 32767)[: len(loop) // 2000 * 2000].reshape(-1, 2000).std(axis=1)
    assert np.abs(loop).max() < 0.15 * 32767 and loudness.min() > 0.1 * loudness.max()


def test_each_kind_of_place_has_its_loop():
    heard = {arena.name.removeprefix("The "): loop_for(arena.board, "day") for arena in shipped_arenas()}
    assert heard == {
        **dict.fromkeys(("Catacomb", "Old Mine", "Oubliette"), "tunnel"),
        "Fencing Hall": "hall",
        "Lists": "water",
        "Causeway": "chasm",
        "Glade": "wood",
    }
    field = Board(("....",))
    assert sorted({*heard.values(), loop_for(field, "day"), loop_for(field, "night")}) == NAMES


def test_it_plays_at_its_own_volume_and_stops_when_the_place_is_left():
    sound = Sound(settings.Settings(volume=0, ambience=0.5))
    sound.start()
    sound.play_place(plain_arena())
    sound.ambience.wait()
    sound.play_place(plain_arena())
    assert sound.ambience.playing == "hall" and pygame.Channel(0).get_sound().get_volume() == 0.25
    sound.play_place(None)
    assert sound.ambience.playing is None
    sound.close()
    pygame.mixer.quit()


def test_it_goes_on_under_the_settings_and_ends_at_the_menu():
    d, places = open_match(new_match("mace", "falchion")), []
    d.app.sound.play_place = places.append
    d.press("escape")
    d.click("Settings")
    assert d.sees("Ambience") and d.audit() == [] and places[-1].name == "The Fencing Hall"
    d.press("escape")
    d.click("Leave")
    assert places[-1] is None
