"""Opening a battle on screen, and the few moves that every test of it needs."""

from game.modes.battle.session import Session
from game.ui.screens.battle.scene import BattleScene
from tests.drawn import drawn
from tests.ui.driver import Driver

YARD = """
    ..........
    .a......1.
    ....T.....
    .b......2.
    ..........
"""
FRIENDS = {"red": "human", "blue": "human"}


def opened(session=None, size=(1280, 720), workers=None, **hooks):
    session = session or Session(drawn(YARD, name="The Yard"), seed=4)
    driver = Driver(lambda app: BattleScene(app, session, **hooks), size, workers)
    return driver, next(scene for scene in driver.app.scenes if isinstance(scene, BattleScene))


def pixel(scene, tile):
    return scene.phase.screen.board_frame.board.camera.centre_of(tile)


def orders(scene):
    return scene.phase.screen.turn.plan.orders


def fight_round(driver, scene):
    """Commit, and skip the playback."""
    driver.until(lambda: scene.awaits_orders)
    driver.press("space")
    driver.until(lambda: scene.playback)
    driver.press("space")
