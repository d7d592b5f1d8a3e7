"""Opening a match, new or saved."""

from pathlib import Path

from game.modes.duel.match import Match
from game.ui.screens.duel.bout import BoutScene
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.draft import DraftScene
from game.ui.screens.duel.handicap import opening_scene
from game.ui.screens.duel.kit_pick import PickScene
from game.ui.screens.duel.summary import SummaryScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene


def scene_for(app: App, match: Match, devices: Devices | None = None) -> Scene:
    """The screen on which a match goes on, or its summary if it is over."""
    if match.over:
        return SummaryScene(app, match, devices)
    if match.bout:
        return BoutScene(app, match, devices)
    if match.terms.fixed:
        return opening_scene(app, match, devices, {})
    return (DraftScene if match.terms.draft else PickScene)(app, match, devices)


def resume_match(app: App, path: Path) -> None:
    app.push(scene_for(app, Match.resume(path)))
