"""One step of a lesson: the battle screen, with pages to turn in the coach's banner."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame import Rect

from game.modes.battle.coach import Banner
from game.modes.battle.plan import Plan
from game.modes.battle.session import Session
from game.modes.lessons.coach import LessonCoach
from game.modes.lessons.script import Lesson, common_lines
from game.rules.view import View
from game.ui.screens.battle import keys as battle_keys
from game.ui.screens.battle.board_frame import FOOT_PAD, SIDE_PAD, Layout
from game.ui.screens.battle.round_log import ROLLS_HEIGHT, draw_log, draw_rolls
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.lessons import keys
from game.ui.shell.app import App
from game.ui.shell.keys import ACTIONS
from game.ui.widgets import Ui, cut_left, cut_right, cut_top, inset, theme

LessonCallback = Callable[[Lesson], object]
_ROLLS = ROLLS_HEIGHT - 26  # without its heading


class LessonScene(BattleScene):
    def __init__(
        self, app: App, coach: LessonCoach, session: Session, on_passed: LessonCallback, on_done: LessonCallback
    ) -> None:
        """`on_passed` is called as soon as the last step is passed, and `on_done` once its verdict is read."""
        super().__init__(app, session, coach=coach, leave="Leave the lesson")
        self.lesson_coach, self.on_passed, self.on_done = coach, on_passed, on_done
        self._judged = False

    @classmethod
    def of(cls, app: App, lesson: Lesson, on_passed: LessonCallback, on_done: LessonCallback) -> "LessonScene":
        coach = LessonCoach(lesson, key_caps(app))
        return cls(app, coach, coach.begin(), on_passed, on_done)

    def start_over(self, session: Session) -> None:
        scene = LessonScene(self.app, self.lesson_coach, session, self.on_passed, self.on_done)
        scene.board_frame.pace, scene.board_frame.board.ground = self.board_frame.pace, self.board_frame.board.ground
        self.close()
        self.app.push(scene)

    def finish(self) -> None:
        if self.lesson_coach.on_last_step:
            self.close()
            self.on_done(self.lesson_coach.lesson)
        else:
            self.start_over(self.lesson_coach.advance(self.session))

    def resume(self) -> None:
        self.lesson_coach.keys = key_caps(self.app)  # the settings are reached from the pause menu

    def handle(self, event: pygame.Event) -> bool:
        """While there is more to read, the Fight key turns the page."""
        if self.awaits_orders and self._unread and self.app.keys.matches(event, battle_keys.FIGHT):
            self._turn_page(1)
            self.app.sound.play("page")
            return True
        return super().handle(event)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if (verdict := self.lesson_coach.verdict) and not self._judged:
            self._judged = True
            self._hide_speed_dice()
            if verdict.passed and self.lesson_coach.on_last_step:
                self.on_passed(self.lesson_coach.lesson)

    def _hide_speed_dice(self) -> None:
        """The next round's Speed dice would be mistaken for those that the verdict refers to."""
        state = self.session.view.state
        fighters = tuple(replace(man, die=None) for man in state.fighters)
        self.board_frame.board.show(View(self.session.level, replace(state, fighters=fighters)))

    @property
    def _unread(self) -> bool:
        return self.lesson_coach.page < len(self.lesson_coach.pages(self.session.view)) - 1

    def _turn_page(self, by: int) -> None:
        self.lesson_coach.page += by
        self.drop_objection()

    def draw_waiting(self, ui: Ui, layout: Layout) -> None:
        """The round's last rolls stay up, since the verdict refers to them."""
        tested = [beat for beat in self.last_beats if beat.test]
        if not (self.lesson_coach.verdict and tested) or self.lesson_coach.step.against:
            return super().draw_waiting(ui, layout)
        level = self.session.level
        self.board_frame.steer(ui, layout)
        self.board_frame.board.draw(ui.surface, ui.px(layout.board), [])
        ui.fill(layout.side, theme.PANEL)
        ui.fill(layout.foot, theme.BACK)
        if test := tested[-1].test:
            draw_rolls(ui, cut_top(inset(layout.side, SIDE_PAD, 10), _ROLLS), level, test, self.names)
        draw_log(ui, inset(layout.foot, FOOT_PAD, 12), level, self.last_beats, self.names, latest=True)
        return None

    def draw_banner(self, ui: Ui, rect: Rect, banner: Banner, plan: Plan | None) -> None:
        lesson_coach, beside = self.lesson_coach, cut_right(rect, 136, 8)
        super().draw_banner(ui, rect, banner, plan)
        dice = cut_top(beside, 20, 2)
        if lesson_coach.step.against:
            ui.chip(dice, "Fair dice", theme.GOOD, common_lines().fair)
        else:
            ui.chip(dice, "Loaded dice", theme.WARN, common_lines().loaded)
            step = f"Step {lesson_coach.index + 1} of {len(lesson_coach.lesson.steps)}"
            ui.label(Rect(beside.x, beside.y, beside.w, 18), step, 13, theme.MUTED, align="centre", terms=False)
        cut_top(beside, 18, 2)
        if plan is None:
            return
        back, unread = cut_left(beside, 36, 4), self._unread
        if lesson_coach.page and ui.button(back, "", id="Read back", icon="left", key=keys.BACK, tip="Read back."):
            self._turn_page(-1)
        elif unread and ui.button(beside, "Next", key=keys.NEXT, primary=True):
            self._turn_page(1)


def key_caps(app: App) -> dict[str, str]:
    """The battle's keys and the lessons', as they are bound now, by the last part of their ids."""
    named = ((id_.partition("."), action) for id_, action in ACTIONS.items())
    return {name: app.keys.cap(action) for (area, _, name), action in named if area in ("battle", "lessons")}
