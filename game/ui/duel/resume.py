"""The way into a match, new or saved."""

from pathlib import Path

from game.modes.duel import Match
from game.ui.app import App
from game.ui.duel.bout import BoutScene
from game.ui.duel.hands import Hands
from game.ui.duel.picking import PickScene
from game.ui.scene import Scene


def scene_for(app: App, match: Match, hands: Hands | None = None) -> Scene:
    """The screen on which an unfinished match goes on."""
    if match.terms.fixed and not match.bout:
        match.begin()
    return BoutScene(app, match, hands) if match.bout else PickScene(app, match, hands)


def resume_match(app: App, path: Path) -> None:
    app.push(scene_for(app, Match.resume(path)))
