"""The synthesised sounds."""

import re
from pathlib import Path

import numpy as np
import pygame
import pytest

import game.ui
from game.files.settings import Settings
from game.ui.shell.sound import RATE, RECIPES, Sound
from game.ui.shell.synth import variants

NAMES = sorted(path.stem for path in RECIPES.glob("*.toml"))


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_is_short_audible_unclipped_and_ends_in_silence(name):
    for variant in variants(RECIPES / f"{name}.toml", RATE):
        loudness = np.abs(variant / 32767)
        assert 0.05 < len(variant) / RATE < 3
        assert 0.1 < loudness.max() < 0.9
        assert loudness[-RATE // 50 :].max() < 0.05 * loudness.max()


def test_every_sound_that_is_played_by_name_has_a_recipe():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(game.ui.__file__).parent.rglob("*.py"))
    played = set(re.findall(r'\bplay\("([\w-]+)"', sources))
    assert {"click"} < played <= set(NAMES)


def test_sounds_play_once_they_are_made():
    sound = Sound(Settings())
    sound.start()
    sound._synthesiser.join()
    sound.play("victory")
    assert sorted(sound.variants) == NAMES
    assert sound.variants["victory"][0].get_num_channels() == 1
    pygame.mixer.quit()


def test_with_no_device_the_game_is_silent(monkeypatch, capfd):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sound = Sound(Settings())
    sound.start()
    sound.play("parry")
    sound.close()
    assert (pygame.mixer.get_init(), capfd.readouterr().err) == (None, "")
