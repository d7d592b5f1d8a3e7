"""An editor under a driver, whose live panel fights only a few battles after each change."""

import pygame
import pytest

from game.editor import live_simulation
from game.ui.screens.editor.scene import EditorScene
from game.ui.widgets.audit import Audit
from tests.ui.driver import Driver

TYPED = """\
# The gate, second try
format = 2
name = "Gate"  # not final
defender = "red"
mood = "grim"

map = '''
########..
#,,,,,,,..
########..
..........
'''

# He never leaves his post.
[[fighters]]
side = "red"
at = [3, 1]
weapon = "dagger"
motto = "None shall pass"

[[fighters]]
side = "blue"
at = [9, 1]  # just outside
weapon = "mace"
"""


class EditorDriver(Driver):
    def __init__(self, path=None, **options):
        super().__init__(lambda app: EditorScene(app, path), **options)
        self.editor = self.app.scenes[1]
        self.ui.canvas.audit = None

    def _audited(self, read):
        """Recording the text of every frame is slow, so one frame is drawn for it when it is asked for."""
        self.ui.canvas.audit = Audit()
        self.step(dt=0)
        found, self.ui.canvas.audit = read(), None
        return found

    def texts(self):
        return self._audited(super().texts)

    def audit(self):
        return self._audited(super().audit)

    @property
    def level(self):
        return self.editor.state.level

    def pixel(self, tile):
        return self.editor.map_view.board.camera.centre_of(tile)

    def click_tile(self, tile, button=1):
        self.click_at(self.pixel(tile), button)

    def stroke(self, *tiles, button=1):
        self.drag(*map(self.pixel, tiles), button=button)

    def hold_button(self, tile):
        self.move(self.pixel(tile))
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.mouse, button=1)
        self.step()

    def choose(self, dropdown, option):
        """Typing a letter steps through the options that begin with it."""
        self.click(dropdown)
        for _ in self.scene.options:
            if self.scene.name(self.scene.options[self.scene.selected]) == option:
                break
            self.press(option[0].lower())
        self.press("enter")
        self.step()

    def retype(self, field, text):
        self.click(field)
        self.press("ctrl+a")
        self.type(text)

    def wait_until_idle(self):
        self.until(lambda: not self.editor.live.busy)
        self.step()


@pytest.fixture
def open_editor(monkeypatch):
    monkeypatch.setattr(live_simulation, "BATTLES", 1)
    return EditorDriver


@pytest.fixture
def gate(tmp_path):
    path = tmp_path / "gate.toml"
    path.write_text(TYPED)
    return path
