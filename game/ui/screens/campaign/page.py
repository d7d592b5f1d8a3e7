"""What the campaign's screens share: the run, its estimates, the title bar with the purse, and undo."""

from pygame import Rect

from game.files.progress import Member, Progress
from game.modes.campaign import deployment
from game.modes.campaign.run import CampaignRun
from game.text.campaign import shillings
from game.ui.board import pictures
from game.ui.board.faces import Face, named_faces
from game.ui.screens.campaign import keys
from game.ui.screens.campaign.estimates import Estimates
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Text, Ui, centred, cut_left, cut_right, inset, theme

_PURSE = 170  # its width


class CampaignPage(Scene):
    def __init__(self, app: App, run: CampaignRun, estimates: Estimates) -> None:
        super().__init__(app)
        self.run, self.campaign, self.estimates = run, run.campaign, estimates
        self._faces: tuple[Progress | None, dict[str, Face]] = None, {}

    @property
    def progress(self) -> Progress:
        return self.run.progress

    def update(self, dt: float) -> None:
        self.estimates.sweep()
        self.report_save_error()

    def report_save_error(self) -> None:
        if error := self.run.take_save_error():
            self.app.toast(error, bad=True)

    def frame(self, ui: Ui, title: str, subtitle: Text = "") -> Rect:
        """`Ui.page`, with the purse."""
        body = ui.page(title, subtitle, _PURSE + 16)
        purse = Rect(body.right - _PURSE, 14, _PURSE, 36)
        ui.box(purse, theme.mix(theme.INK, theme.GOLD, 0.12), theme.mix(theme.INK, theme.GOLD, 0.45), 18)
        purse = inset(purse, 10, 0)
        ui.icon(centred(cut_left(purse, 22, 4), 22, 22), "campaign/coin", theme.GOLD)
        ui.label(purse, shillings(self.progress.purse), 18, theme.GOLD, bold=True, align="centre", terms=False)
        return body

    def face_of(self, name: str) -> Face:
        """As in the coming battle."""
        if self._faces[0] is not (progress := self.progress):
            fighting = deployment.lineup(progress, chapter) if (chapter := self.run.chapter) else []
            hands = (hand.member for hand in self.campaign.hands)
            everyone = (*fighting, *progress.band, *progress.dead, *self.campaign.band, *hands)
            self._faces = progress, named_faces(list(dict.fromkeys(member.name for member in everyone)))
        return self._faces[1].get(name) or named_faces([name])[name]

    def draw_face(self, ui: Ui, rect: Rect, member: Member) -> None:
        """A square portrait, with a drop for each injury. It is grey if he is dead."""
        rect = centred(rect, min(rect.size), min(rect.size))
        ui.image(
            pictures.kit_portrait(member.kit, self.face_of(member.name), ui.px(rect).w, bool(member.died_at)), rect
        )
        ui.box(rect, None, theme.BAD if member.injuries and not member.died_at else theme.LINE, 2)
        side = max(12, min(26, rect.w // 4))
        marks = Rect(rect.x + 2, rect.bottom - side - 2, rect.w - 4, side)
        for _ in () if member.died_at else member.injuries:
            mark = cut_right(marks, side, 1)
            ui.disc(mark.center, side / 2, theme.TEXT)
            ui.icon(inset(mark, side // 7), "campaign/injury", (190, 30, 30))

    def about(self, name: str) -> str:
        return self.campaign.people[name].about if name in self.campaign.people else ""


class Subpage(CampaignPage):
    """A screen above the road. It closes when the band is no longer where it was, as after a move in another window."""

    def __init__(self, parent: CampaignPage) -> None:
        super().__init__(parent.app, parent.run, parent.estimates)
        self.first = self.progress
        self._history: list[tuple[Progress, Progress]] = []  # before and after each change

    @property
    def stale(self) -> bool:
        return (self.progress.run, self.progress.attempt) != (self.first.run, self.first.attempt)

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.stale:
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        if not self.stale:
            self.draw_page(ui, self.progress)
        elif not self.overlay:
            ui.backdrop()

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        raise NotImplementedError

    def change(self, progress: Progress) -> None:
        """Commit a change that Undo can take back."""
        if progress != (before := self.progress):
            self.run.commit(progress)
            self._history.append((before, progress))

    def undo_button(self, ui: Ui, rect: Rect) -> None:
        if self._history and self._history[-1][1] is not self.progress:  # something else has changed it since
            self._history.clear()
        why_not = None if self._history else "There is nothing to take back."
        tip = "Take back the last change. That is possible until you leave this screen."
        if ui.button(rect, "Undo", key=keys.UNDO, disabled=why_not, tip=tip):
            self.run.commit(self._history.pop()[0])


def stepped(ui: Ui, index: int, count: int) -> int:
    """The index, after any press of the keys for the next and the previous."""
    return (index + ui.pressed(keys.NEXT) - ui.pressed(keys.LAST)) % count
