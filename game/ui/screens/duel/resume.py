"""Opening a match, new or saved."""

from pathlib import Path

from game.modes.duel.match import Match
from game.ui.screens.duel.bout import BoutScene
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.kit_pick import PickScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene


def scene_for(app: App, match: Match, devices: Devices | None = None) -> Scene:
    """The screen on which an unfinished match goes on."""
    if match.terms.fixed and not match.bout:
        match.begin()
    return BoutScene(app, match, devices) if match.bout else PickScene(app, match, devices)


def resume_match(app: App, path: Path) -> None:
    app.push(scene_for(app, Match.resume(path)))
