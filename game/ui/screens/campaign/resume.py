"""A campaign battle's save: resuming it, and giving it up."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from game.errors import AtBayError
from game.files import saves
from game.modes.battle.session import Session
from game.modes.campaign.definition import Campaign
from game.modes.campaign.reading import known_campaigns, load_campaign, shipped_campaign
from game.modes.campaign.run import OWNER, CampaignRun
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.shell.app import App


def resume_battle(app: App, path: Path) -> None:
    """Open the battle on top of the campaign screen, or only that screen if the battle has ended."""
    session = Session.resume(path)
    if campaign := _campaign_of(session.extra):
        run = CampaignRun.open(campaign)
        is_current = run.battle is not None and run.battle.path == path
        if is_current or not path.exists() or (session.result and run.has_counted(session)):
            scene = CampaignScene(app, campaign, run)
            app.push(scene)
            if is_current:
                scene.fight()
            return
    session.owner, session.extra = "", {}
    app.push(BattleScene(app, session))
    why = "This battle is no part of the campaign as it now stands" if campaign else "Its campaign cannot be opened"
    app.toast(f"{why}, so it goes on as a skirmish.")


def run_awaiting(entry: saves.RecordEntry) -> CampaignRun | None:
    """The run whose battle in hand that save is, if any."""
    with suppress(AtBayError):
        if entry.summary and entry.summary.owner == OWNER and (campaign := _campaign_of(saves.read(entry.path).extra)):
            run = CampaignRun.open(campaign)
            return run if run.battle and run.battle.path == entry.path else None
    return None


def _campaign_of(extra: dict[str, Any]) -> Campaign | None:
    """An own campaign is looked for where it was, and then among the known ones."""
    key, source = extra.get("campaign"), extra.get("source")
    if not key:
        return shipped_campaign()
    for path in [Path(source), *known_campaigns()] if isinstance(source, str) else known_campaigns():
        with suppress(AtBayError):
            if (campaign := load_campaign(path)).key == key:
                return campaign
    return None
