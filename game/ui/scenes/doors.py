"""The screens that the menu leads to. Each is imported when it is first opened, so that the menu is up quickly."""

from game.ui.app import App


def continue_latest(app: App) -> None:
    from game.ui.battle import resume

    resume.continue_latest(app)


def lessons(app: App) -> None:
    from game.ui.lessons.menu import LessonsScene

    app.push(LessonsScene(app))


def campaign(app: App) -> None:
    from game.ui.campaign.scene import CampaignScene

    app.push(CampaignScene(app))


def skirmish(app: App) -> None:
    from game.ui.battle.skirmish import SkirmishScene

    app.push(SkirmishScene(app))


def custom_skirmish(app: App) -> None:
    from game.ui.fighters.custom import CustomSkirmishScene

    app.push(CustomSkirmishScene(app))


def duel(app: App) -> None:
    from game.ui.duel.setup import DuelSetupScene

    app.push(DuelSetupScene(app))


def fighters(app: App) -> None:
    from game.ui.fighters.roster import FightersScene

    app.push(FightersScene(app))


def armoury(app: App) -> None:
    from game.ui.scenes.armoury import ArmouryScene

    app.push(ArmouryScene(app))


def library(app: App) -> None:
    from game.ui.battle.library import LibraryScene

    app.push(LibraryScene(app))


def editor(app: App) -> None:
    from game.ui.editor.scene import EditorScene

    app.push(EditorScene(app))


def settings(app: App) -> None:
    from game.ui.scenes.settings import SettingsScene

    app.push(SettingsScene(app))
