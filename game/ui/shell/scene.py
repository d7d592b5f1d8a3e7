"""A Scene: one screen on the app's stack."""

from typing import TYPE_CHECKING

from pygame import Event

if TYPE_CHECKING:
    from game.rules.level import Level
    from game.rules.ruleset import Ruleset
    from game.ui.shell.app import App
    from game.ui.widgets import Ui


class Scene:
    """Only the top scene is updated and gets input. Every hook is optional."""

    overlay = False
    """The scene below shows through, dimmed and inert."""

    dims = True
    """False for an overlay that leaves the scene below as bright as it was."""

    takes_every_key = False
    """Even those for full screen and for explanations, which the app otherwise keeps."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def ruleset(self) -> "Ruleset | None":
        """The rules of the level that it shows, by which tooltips explain terms. None if it shows no one level."""
        return None

    @property
    def place(self) -> "Level | None":
        """The level whose ambience is heard while this scene is on the stack."""
        return None

    def enter(self) -> None:
        """It has been put on the stack."""

    def resume(self) -> None:
        """It is on top again."""

    def leave(self) -> None:
        """It has been taken off the stack."""

    def handle(self, event: Event) -> bool:
        """See an event before the widgets do. True keeps it from them."""
        return False

    def update(self, dt: float) -> None:
        """`dt` seconds have passed."""

    def draw(self, ui: "Ui") -> None:
        """Paint the whole screen, and act on what its widgets return."""

    def back(self) -> None:
        """Esc, or a gamepad's B."""
        self.app.pop()

    def closing(self) -> bool:
        """The window is about to close: save. False keeps it open, to ask first and then call `app.quit`."""
        return True

    def rescue(self) -> str | None:
        """The program is in trouble: keep the player's work, and return a sentence that says where it is."""
        return None
