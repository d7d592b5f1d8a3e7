"""What interrupts a battle: the pause menu, the controls, the hand-over and a lesson's verdict."""

from collections.abc import Callable, Sequence
from typing import Protocol

import pygame

from game.modes.battle.coach import Coach, Verdict
from game.modes.battle.session import Session
from game.rules.level import OTHER, SIDES, Side
from game.rules.orders import Action
from game.text.goals import at_the_limit, goal_of
from game.ui.board import pictures
from game.ui.parts.dialogs import card
from game.ui.screens.battle import keys
from game.ui.screens.menu.settings import SettingsScene
from game.ui.shell.app import App
from game.ui.shell.keys import EXPLAIN, KeyAction
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, theme

_CONTROLS: tuple[tuple[str, str, tuple[KeyAction, ...]], ...] = (
    ("Choose a fighter", "Click him", (keys.LAST_FIGHTER, keys.NEXT_FIGHTER)),
    ("Choose several", "Drag a box, or Shift+click", (keys.EVERYONE, keys.ADD)),
    ("March", "Click a tile", (*keys.WAYS, keys.ACT)),
    ("Turn on a foe", "Click him", (keys.NEXT_FOE,)),
    ("Give an order", "Its button, or its row of odds", (keys.ORDERS[Action.STRIKE], keys.ORDERS[Action.DRAW])),
    ("March at a foe, Wait", "Their buttons", (keys.ORDERS[Action.MARCH], keys.ORDERS[Action.WAIT])),
    ("Open, shut or break a door", "Its card", (keys.ORDERS[Action.DOOR],)),
    ("Take an order back", "Suggested", (keys.SUGGEST,)),
    ("Read the odds", "Point at a cell", (keys.MEASURE, keys.REPLY)),
    ("Ask for a hint, follow it", "Hint, Follow", (keys.HINT, keys.FOLLOW)),
    ("Fight, or skip the showing", "The big button", (keys.FIGHT,)),
    ("Pause, faster, again", "Their buttons", (keys.PAUSE, keys.FASTER, keys.AGAIN)),
    ("Pan", "Drag with the right button", tuple(keys.PANS)[:1]),
    ("Zoom", "Wheel", (keys.ZOOM_OUT, keys.ZOOM_IN, keys.FIT)),
    ("Explain a term", "Rest on it", (EXPLAIN,)),
)


class BattleHost(Protocol):
    """What a dialog needs of the `BattleScene` under it."""

    session: Session
    names: dict[str, str]
    leave_label: str
    on_finish: Callable[[Session], object] | None

    def close(self) -> None: ...
    def finish(self) -> None: ...
    def start_over(self, session: Session) -> None: ...


class PauseMenu(Scene):
    overlay = True

    def __init__(self, app: App, battle: BattleHost) -> None:
        super().__init__(app)
        self.battle = battle

    def draw(self, ui: Ui) -> None:
        battle, level = self.battle, self.battle.session.view.level
        inside = card(ui, centred(ui.rect, 780, 380), level.name or "Paused")
        buttons = cut_right(inside, 220, 24)
        for side in SIDES:
            goal = [
                Run(f"{side.capitalize()}: ", theme.SIDES[side], True),
                Run(f"{goal_of(level, side, battle.names, battle.session.view.state)}."),
            ]
            cut_top(inside, ui.paragraph(inside, goal, terms=False), 4)
        ui.label(cut_top(inside, 22, 12), f"The limit is round {level.last_round}; {at_the_limit(level)}.", terms=False)
        with ui.scroll(inside, "briefing") as inner:
            cut_top(inner, ui.paragraph(inner, level.briefing, colour=theme.MUTED))
        if ui.button(cut_top(buttons, 48, 8), "Resume", primary=True, autofocus=True):
            self.app.pop()
        if ui.button(cut_top(buttons, 44, 8), "Controls"):
            self.app.push(Controls(self.app))
        if ui.button(cut_top(buttons, 44, 8), "Settings"):
            self.app.push(SettingsScene(self.app))
        kept = battle.session.saved and bool(battle.session.rounds or battle.session.owner)
        caption = "it could not be saved" if battle.session.failure else "the battle is kept" if kept else ""
        if ui.button(cut_bottom(buttons, 56), battle.leave_label, caption=caption):
            battle.close()


class Controls(Scene):
    overlay = True

    def draw(self, ui: Ui) -> None:
        inside = card(ui, centred(ui.rect, 860, 690), "Controls")
        foot = cut_bottom(inside, 44, 8)
        if ui.button(cut_right(foot, 140, 16), "Done", primary=True, autofocus=True):
            self.app.pop()
        ui.label(
            foot, "Everyone starts a round with a suggested order: change only those you want to.", 15, theme.MUTED
        )
        shares = 1, 1, 1.1
        for title, cell in zip(("To", "Mouse", "Keys"), columns(cut_top(inside, 26, 4), shares, 12), strict=True):
            ui.heading(cell, title)
        for purpose, mouse, actions in _CONTROLS:
            what, how, caps = columns(cut_top(inside, 27, 6), shares, 12)
            ui.label(what, purpose, bold=True, terms=False)
            ui.label(how, mouse, colour=theme.MUTED, terms=False)
            for action in actions:
                if action is keys.ORDERS[Action.DRAW]:
                    ui.label(cut_left(caps, 18, 4), "to", colour=theme.MUTED)
                cap = ui.keys.cap(action)
                ui.keycap(cut_left(caps, max(28, ui.text_width(cap, bold=True) + 14), 5), cap)
            if actions[0] in keys.PANS:
                ui.label(caps, "and so on", 14, theme.MUTED)


class _Curtain(Scene):
    """Hides the board until its button is pressed. A double press neither skips it nor reaches the next screen."""

    def __init__(self, app: App, battle: BattleHost, on_ready: Callable[[], object] = lambda: None) -> None:
        super().__init__(app)
        self.battle, self.on_ready = battle, on_ready

    def enter(self) -> None:
        ui = self.app.ui
        self.app.double_press.arm(ui.input.time)
        # The pointer may lie on the last tile that the other player clicked.
        ui.input.mouse_px, ui.input.focus_visible = ui.px(self._button(ui)).center, False
        if pygame.mouse.get_focused():
            pygame.mouse.set_pos(ui.input.points(ui.input.mouse_px))

    def back(self) -> None:
        self.app.push(PauseMenu(self.app, self.battle))

    def _show(self, ui: Ui, sides: Sequence[Side], title: str, advice: str, label: str) -> None:
        colour = theme.SIDES[sides[0]] if len(sides) == 1 else theme.GOLD
        ui.backdrop()
        room = centred(ui.rect, 640, 380)
        emblems = centred(cut_top(room, 110, 12), 130 * len(sides), 110)
        for side, emblem in zip(sides, columns(emblems, len(sides)), strict=True):
            ui.image(pictures.side_emblem(side, ui.px(emblem).h), emblem)
        ui.label(cut_top(room, 60), title, 44, colour, title=True, align="centre", terms=False)
        subtitle = f"Round {self.battle.session.view.state.round}. {advice}"
        ui.label(cut_top(room, 34), subtitle, theme.LARGE, theme.MUTED, align="centre", terms=False)
        if ui.button(pygame.Rect(12, 9, 92, 34), "Menu", hint="Esc", size=15):
            self.back()
        if ui.button(self._button(ui), label, key=keys.FIGHT, primary=True, colour=colour, size=22, autofocus=True):
            self.app.double_press.arm(ui.input.time)
            self.app.pop()
            self.on_ready()

    def _button(self, ui: Ui) -> pygame.Rect:
        return centred(ui.rect, 280, 64).move(0, 110)


class HandOver(_Curtain):
    """One player gives the screen to the other."""

    def __init__(self, app: App, battle: BattleHost, side: Side, on_ready: Callable[[], object]) -> None:
        super().__init__(app, battle, on_ready)
        self.side = side

    def draw(self, ui: Ui) -> None:
        name, other = self.side.capitalize(), OTHER[self.side].capitalize()
        self._show(ui, [self.side], f"{name} gives orders", f"{other}, look away.", f"I am {name}")


class LookBack(_Curtain):
    """Both have given their orders, and the one who looked away is called back to watch."""

    def draw(self, ui: Ui) -> None:
        self._show(ui, SIDES, f"{SIDES[0].capitalize()}, look back", "Both sides have their orders.", "Play the round")


class VerdictCard(Scene):
    """The coach's verdict on a lesson's step. It covers the side panel, so that the board stays visible."""

    overlay, dims = True, False

    def __init__(self, app: App, battle: BattleHost, coach: Coach, verdict: Verdict) -> None:
        super().__init__(app)
        self.battle, self.coach, self.verdict = battle, coach, verdict

    def enter(self) -> None:
        self.app.sound.play("victory" if self.verdict.passed else "refuse")

    def back(self) -> None:
        self.battle.finish() if self.verdict.passed else self.battle.close()

    def draw(self, ui: Ui) -> None:
        passed, place = self.verdict.passed, cut_right(ui.rect, 372).inflate(-16, 0)
        height = min(place.h - 16, ui.paragraph_height(self.verdict.text, place.w - 40, 18) + 210)
        inside = card(ui, cut_bottom(place.move(0, -8), height), "Well done" if passed else "Not yet", 20)
        main, other = cut_bottom(inside, 56, 8), cut_bottom(inside, 40, 12)
        ui.paragraph(inside, self.verdict.text, 18)
        ui.pressed(keys.FIGHT)  # a press that was meant to skip the round must not skip the verdict
        main_clicked = ui.button(
            main, "Continue" if passed else "Try again", hint="Enter", primary=True, size=20, autofocus=True
        )
        other_clicked = ui.button(other, "Try again" if passed else self.battle.leave_label)
        if main_clicked or other_clicked:
            self.back() if main_clicked == passed else self.battle.start_over(self.coach.again(self.battle.session))
