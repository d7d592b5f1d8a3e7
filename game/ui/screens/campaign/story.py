"""The prologue and the ending: a short text above the band's portraits."""

from collections.abc import Callable

from pygame import Rect

from game.files.progress import Member, Progress
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.training import RULES
from game.text.numbers import plural
from game.ui.board.faces import face_of
from game.ui.parts.kit_cards import portrait
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_top, inset, theme


class StoryScene(Scene):
    def __init__(
        self, app: App, progress: Progress, *, ending: bool = False, then: Callable[[], object] | None = None
    ) -> None:
        super().__init__(app)
        self.progress, self.ending, self.then = progress, ending, then

    def enter(self) -> None:
        self.app.sound.play("victory" if self.ending else "page")

    def back(self) -> None:
        if self.then:
            self.then()
        self.app.pop()

    def draw(self, ui: Ui) -> None:
        ui.backdrop()
        room, band, won = centred(ui.rect, 1120, 660), self.progress.band, self.progress.victories
        story = load_campaign()
        title, text = ("Paid in Full", story.ending) if self.ending else (story.title, story.prologue)
        ui.label(cut_top(room, 72, 10), title, 54, theme.GOLD, title=True, align="centre", terms=False)
        label = "The end" if self.ending else "Take the road"
        if ui.button(centred(cut_bottom(room, 52, 14), 240, 52), label, primary=True, size=20, autofocus=True):
            self.back()
        if self.ending:
            rounds, setbacks = sum(each.rounds for each in won), sum(each.setbacks for each in won)
            account = f"{plural(len(won), 'battle')} won in {rounds} rounds, with {plural(setbacks, 'setback')}."
        else:
            account = "Look at the ground before each battle, and choose their weapons to suit it."
        ui.label(cut_bottom(room, 26, 14), account, 17, theme.GOLD, align="centre", terms=False)
        for member, place in zip(band, columns(cut_bottom(room, 270, 10), len(band), 12), strict=True):
            self._member(ui, ui.panel(place, pad=10), member)
        ui.paragraph(inset(room, 170, 0), text, 20, align="centre", terms=False)

    def _member(self, ui: Ui, room: Rect, member: Member) -> None:
        portrait(ui, cut_top(room, 150, 4), RULES, member.kit, face=face_of(member.name))
        ui.label(cut_top(room, 30, 2), member.name, 21, theme.GOLD, title=True, align="centre", terms=False)
        text = load_campaign().about.get(member.name, "")
        if self.ending:
            points = sum(len(each.earned.get(member.name, ())) for each in self.progress.victories)
            falls = sum(member.name in each.fallen for each in self.progress.victories)
            fell = f"Was carried off {plural(falls, 'field')}." if falls else "Never once fell."
            text = f"Earned {plural(points, 'point')} by fighting.\n{fell}"
        ui.paragraph(room, text, 14, theme.MUTED, align="centre", terms=False)
