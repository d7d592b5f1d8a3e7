"""A play-test: the battle screen on the open level, never saved, and left again with one key."""

from pygame import Event

from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.editor import keys


class PlayTestScene(BattleScene):
    def handle(self, event: Event) -> bool:
        if self.app.keys.matches(event, keys.RETURN):
            self.close()
            return True
        return super().handle(event)
