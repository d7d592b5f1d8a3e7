"""The screens that the menu leads to. Each is imported when it is first opened, so that the menu is up quickly."""

from game.ui.shell.app import App


def continue_latest(app: App) -> None:
    from game.ui.screens.library import resume

    resume.continue_latest(app)


def lessons(app: App) -> None:
    from game.ui.screens.lessons.menu import LessonsScene

    app.push(LessonsScene(app))


def campaign(app: App) -> None:
    from game.ui.screens.campaign.scene import CampaignScene

    app.push(CampaignScene(app))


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
