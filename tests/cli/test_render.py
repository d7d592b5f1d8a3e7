"""`atbay render` writes a picture with no display, or says why it cannot."""

import os
import subprocess
import sys

import pygame
import pytest

from game.cli.render import render
from game.errors import AtBayError
from game.files import levels
from game.rules.level import Level
from game.ui.board.level_image import level_image


def test_the_command_needs_no_display_and_prints_nothing_to_stdout(tmp_path):
    bare = {key: value for key, value in os.environ.items() if not key.startswith(("SDL_", "PYGAME", "DISPLAY"))}
    command = [sys.executable, "-m", "game", "render", "postern", "--out", tmp_path / "new" / "map.png"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, check=True)
    image = pygame.image.load(tmp_path / "new" / "map.png")
    assert done.stdout == "" and f"{image.get_width()} × {image.get_height()}" in done.stderr
    assert len({tuple(image.get_at((x, image.get_height() // 2))) for x in range(image.get_width())}) > 100


def test_an_unwritable_path_is_named_with_its_cause(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(AtBayError, match=r"map\.png: cannot be written: a part of its path is a file"):
        render("tunnel", tmp_path / "file" / "map.png")


@pytest.mark.parametrize("name", ["level.toml", "level"])
def test_the_level_is_never_overwritten_by_its_picture(tmp_path, name):
    path, text = tmp_path / name, levels.find("tunnel").read_text(encoding="utf-8")
    path.write_text(text, encoding="utf-8")
    with pytest.raises(AtBayError, match=r"ends in \.png"):
        render(str(path), path)
    assert path.read_text(encoding="utf-8") == text


def test_a_long_name_in_any_script_leaves_the_margin_clear():
    image = level_image(Level(("..",)), "Очень длинное имя 城 " * 40)
    margin = image.subsurface(image.get_width() - 20, 0, 20, 72)
    assert pygame.transform.average_color(margin)[:3] == tuple(image.get_at((0, 0)))[:3]
    assert pygame.transform.average_color(image.subsurface(24, 30, 600, 30))[0] > image.get_at((0, 0))[0] + 10
