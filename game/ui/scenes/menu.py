"""The title screen and its menu."""

from game.ui.scene import Scene
from game.ui.widgets import Ui


class MenuScene(Scene):
    def draw(self, ui: Ui) -> None:
        ui.page("At Bay")
