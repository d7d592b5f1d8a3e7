"""Resuming a saved campaign battle."""

from pathlib import Path

from game.modes.battle.session import Session
from game.modes.campaign.run import CampaignRun
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.shell.app import App


def resume_battle(app: App, path: Path) -> None:
    """Open the battle on top of the campaign screen, or only that screen if the battle has ended."""
    session, campaign = Session.resume(path), CampaignRun.open()
    is_current = campaign.battle is not None and campaign.battle.path == path
    if is_current or not path.exists() or (session.result and campaign.has_counted(session)):
        scene = CampaignScene(app, campaign)
        app.push(scene)
        if is_current:
            scene.fight()
        return
    session.owner, session.extra = "", {}
    app.push(BattleScene(app, session))
    app.toast("This battle is no part of the campaign as it now stands, and goes on as a skirmish.")
