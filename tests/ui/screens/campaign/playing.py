"""Opening a campaign in a Driver, and finishing its battles quickly."""

from dataclasses import replace

from game.files import progress
from game.ui.screens.battle.result import ResultScene
from game.ui.screens.campaign.scene import CampaignScene
from tests.modes.campaign.small import SMALL, YARD, after, start
from tests.ui.driver import Driver


def opened(stored=None, campaign=SMALL, **keys):
    if stored:
        progress.write(progress.path(campaign.key), stored)
    return Driver(lambda app: CampaignScene(app, campaign), **keys)


def saved(campaign=SMALL):
    return progress.load(campaign.key)


def at_the_inn(difficulty="hard", **changes):
    """After the yard, where Bob fell."""
    won = after(start(), YARD, fell=("Bob",))
    return replace(won, untold=None, difficulty=difficulty, **changes)


def with_health(stored, health):
    """1 loses a battle of the small campaign, and 99 wins it."""
    return replace(stored, band=tuple(replace(each, kit=replace(each.kit, health=health)) for each in stored.band))


def play_out(driver):
    """With the default orders, up to the result."""
    while not isinstance(driver.scene, ResultScene):
        driver.until(
            lambda: isinstance(driver.scene, ResultScene) or driver.scene.awaits_orders or driver.scene.playback
        )
        driver.press("space")
