"""The lessons' menu, and the card at the end of each lesson."""

from functools import partial

from pygame import Rect

from game.errors import AtBayError
from game.files import lessons as progress
from game.modes.battle.session import Session
from game.modes.lessons.facts import fill_in, position_facts
from game.modes.lessons.script import Lesson, lessons
from game.ui.board.view import BoardView
from game.ui.parts.dialogs import card
from game.ui.screens.battle import keys
from game.ui.screens.lessons.scene import LessonScene
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_RECAP_SIZE = 18  # the size of a line of the recap


class LessonsScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.lessons = lessons()
        self.finished: list[str] = []
        try:
            self.finished += progress.load().finished
        except AtBayError as error:
            app.toast(str(error), bad=True)
        self.index = next((at for at, lesson in enumerate(self.lessons) if lesson.id not in self.finished), 0)
        self.board = BoardView()
        self.board.badges = False

    def start(self, lesson: Lesson) -> None:
        self.index = self.lessons.index(lesson)
        self.app.push(LessonScene.of(self.app, lesson, self._record_passed, self._done))

    def draw(self, ui: Ui) -> None:
        count = sum(lesson.id in self.finished for lesson in self.lessons)
        body = ui.page("Lessons", f"About two minutes each · {count} of {len(self.lessons)} finished")
        left = cut_left(body, 400, 16)
        skirmish, campaign = columns(cut_bottom(left, 44, 12), 2, 8)
        picked, opened = ui.listbox(
            left,
            "lessons",
            self.lessons,
            self.index,
            _title,
            row_height=64,
            draw=partial(self._row, ui),
            autofocus=True,
        )
        self.index = picked or 0
        lesson, foot = self.lessons[self.index], cut_bottom(body, 132, 14)
        self.board.show(lesson.level(0))
        self.board.draw(ui.surface, ui.px(body))
        ui.box(body, None, theme.LINE, 0)
        if self.board.busy:
            ui.animate()
        panel = ui.panel(foot)
        start = centred(cut_right(panel, 190, 20), 190, 60)
        ui.label(cut_top(panel, 32, 6), lesson.title, 24, theme.GOLD, title=True, terms=False)
        ui.paragraph(panel, lesson.idea, 17)
        label = "Play again" if lesson.id in self.finished else "Start"
        if ui.button(start, label, id="Start", key=keys.FIGHT, primary=True, size=22) or opened:
            self.start(lesson)
        if ui.button(skirmish, "On to a skirmish"):
            routes.skirmish(self.app)
        if ui.button(campaign, "On to the campaign"):
            routes.campaign(self.app)

    def _row(self, ui: Ui, rect: Rect, lesson: Lesson, selected: bool) -> None:
        row = inset(rect, 12, 8)
        number = str(self.lessons.index(lesson) + 1)
        ui.label(cut_left(row, 28, 10), number, 26, theme.GOLD, title=True, align="centre", terms=False)
        tick = centred(cut_right(row, 26, 8), 26, 26)
        if lesson.id in self.finished:
            ui.disc(tick.center, 13, theme.GOOD)
            ui.icon(inset(tick, 4), "check", theme.INK)
        else:
            ui.disc(tick.center, 13, theme.LINE, 2)
        ui.label(cut_top(row, 26), lesson.title, 18, bold=True, terms=False)
        ui.label(row, lesson.about, 14, theme.MUTED, terms=False)

    def _record_passed(self, lesson: Lesson) -> None:
        self.finished.append(lesson.id)
        try:
            progress.finish(*self.finished)
        except AtBayError as error:
            self.app.toast(f"The finished lesson could not be saved. {error}", bad=True)

    def _done(self, lesson: Lesson) -> None:
        following = self.lessons[self.lessons.index(lesson) + 1 :]
        if following:
            self.index += 1
        self.app.push(Recap(self.app, self, lesson, following[0] if following else None))


class Recap(Scene):
    """A finished lesson's main points, and buttons for what to play next."""

    overlay = True

    def __init__(self, app: App, menu: LessonsScene, lesson: Lesson, following: Lesson | None) -> None:
        super().__init__(app)
        self.menu, self.lesson, self.following = menu, lesson, following
        facts = position_facts(Session(lesson.level(0), saved=False).view)
        self.points = [fill_in(point, facts) for point in lesson.recap]

    def draw(self, ui: Ui) -> None:
        heights = [ui.paragraph_height(point, 720 - 48 - 32, _RECAP_SIZE) for point in self.points]
        inside = card(ui, centred(ui.rect, 720, sum(heights) + 12 * len(heights) + 166), self.lesson.title)
        foot = cut_bottom(inside, 58)
        for point, height in zip(self.points, heights, strict=True):
            row = cut_top(inside, height, 12)
            ui.icon(Rect(cut_left(row, 32).x, row.y + 3, 18, 18), "check", theme.GOOD)
            ui.paragraph(row, point, _RECAP_SIZE)
        if ui.button(cut_left(foot, 150, 100), "All lessons", hint="Esc"):
            self.app.pop()
        elif self.following:
            on = cut_right(foot, 320)
            if ui.button(on, "Next lesson", caption=self.following.title, primary=True, size=19, autofocus=True):
                self.app.pop()
                self.menu.start(self.following)
        else:
            modes = (
                ("Skirmish", "one battle", routes.skirmish),
                ("Campaign", "one band, many battles", routes.campaign),
            )
            for (name, caption, route), place in zip(modes, columns(foot, 2, 8), strict=True):
                first = route is routes.skirmish
                if ui.button(place, name, caption=caption, primary=first, size=19, autofocus=first):
                    self.app.home()
                    route(self.app)


def _title(lesson: Lesson) -> str:
    return lesson.title
