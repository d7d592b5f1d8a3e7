"""Ways to open a screen without importing it.

Each screen is imported when it is first opened. That keeps start-up quick, and lets two screens lead to each other.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from game.ui.shell.app import App
from game.ui.shell.scene import Scene

if TYPE_CHECKING:
    from game.modes.battle.session import Session
    from game.modes.campaign.definition import Campaign
    from game.modes.duel.match import Match
    from game.ui.screens.duel.devices import Devices


def main_menu(app: App) -> Scene:
    """The menu is the bottom of the stack, so the caller puts it in place."""
    from game.ui.screens.menu.scene import MenuScene

    return MenuScene(app)


def battle(app: App, session: "Session") -> None:
    from game.ui.screens.battle.scene import BattleScene

    app.push(BattleScene(app, session))


def next_bout(app: App, match: "Match", devices: "Devices") -> None:
    """Replaces the top scene."""
    from game.ui.screens.duel.resume import scene_for

    app.replace(scene_for(app, match, devices))


def back_to_tournament(app: App, path: Path) -> None:
    """Leaves the top scene, which is one of its matches. One that Continue opened has no standings beneath it."""
    from game.ui.screens.duel.standings import StandingsScene

    app.pop()
    if not isinstance(app.scene, StandingsScene):
        app.push(StandingsScene(app, path))


def continue_latest(app: App) -> None:
    from game.ui.screens.library import resume

    resume.continue_latest(app)


def lessons(app: App) -> None:
    from game.ui.screens.lessons.menu import LessonsScene

    app.push(LessonsScene(app))


def campaign(app: App) -> None:
    from game.ui.screens.campaign.scene import CampaignScene

    app.push(CampaignScene(app))


def campaign_scene(app: App, campaign: "Campaign") -> Scene:
    """For a window that opens on it, so the caller puts it in place."""
    from game.ui.screens.campaign.scene import CampaignScene

    return CampaignScene(app, campaign)


def own_campaigns(app: App) -> None:
    from game.ui.screens.campaign.own import OwnCampaignsScene

    app.push(OwnCampaignsScene(app))


def campaign_at(app: App, path: Path) -> None:
    """Raises AtBayError if that folder or zip holds no sound campaign."""
    from game.ui.screens.campaign.own import open_campaign

    open_campaign(app, path)


def skirmish(app: App) -> None:
    from game.ui.screens.skirmish.scene import SkirmishScene

    app.push(SkirmishScene(app))


def custom_skirmish(app: App) -> None:
    from game.ui.screens.skirmish.custom import CustomSkirmishScene

    app.push(CustomSkirmishScene(app))


def duel(app: App) -> None:
    from game.ui.screens.duel.setup import DuelSetupScene

    app.push(DuelSetupScene(app))


def fighters(app: App) -> None:
    from game.ui.screens.fighters.roster import FightersScene

    app.push(FightersScene(app))


def armoury(app: App) -> None:
    from game.ui.screens.armoury.scene import ArmouryScene

    app.push(ArmouryScene(app))


def library(app: App) -> None:
    from game.ui.screens.library.scene import LibraryScene

    app.push(LibraryScene(app))


def editor(app: App) -> None:
    from game.ui.screens.editor.scene import EditorScene

    app.push(EditorScene(app))


def settings(app: App) -> None:
    from game.ui.screens.menu.settings import SettingsScene

    app.push(SettingsScene(app))
