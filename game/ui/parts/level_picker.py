"""Picking a level, a side and an opponent, with a preview of the map. Each screen lays the controls out itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pygame import Rect

from game.ai.commanders import OPPONENTS
from game.errors import AtBayError
from game.files import levels
from game.modes.battle.session import HUMAN, Session
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.secrecy import known_level
from game.ui.board.view import BoardView
from game.ui.widgets import Ui, cut_top, theme

_OPPONENT_TIPS = {
    "recruit": "Marches at the nearest foe and swings.",
    "veteran": "Picks his ground, gangs up, and mixes his orders.",
    "master": "Looks ahead, and learns your habits.",
    HUMAN: "Two players take turns at this screen, each giving orders unseen.",
}


@dataclass(frozen=True, slots=True)
class LevelChoice:
    level: Level
    own: bool = False  # from the user's folder
    problem: str = ""  # why the file cannot be played; `level` then holds only a name
    warning: str = ""  # of a file that is not Unicode

    @classmethod
    def load(cls, path: Path, own: bool = False) -> "LevelChoice":
        try:
            draft = levels.draft(path)
            level = draft.faultless()
        except AtBayError as error:
            return cls(Level((), name=path.stem), own, str(error))
        return cls(replace(level, name=levels.title(level, path)), own, warning=draft.encoding_warning)

    @property
    def known(self) -> Level:
        """What may be shown of it before it is played."""
        return known_level(self.level)

    @property
    def caption(self) -> str:
        if self.problem:
            return "Your level · has faults" if self.own else "Has faults"
        level = self.known
        red, blue = (sum(fighter.side == side for fighter in level.fighters) for side in SIDES)
        kind = level.objective.kind if level.objective else "hold out" if level.defender else "to the last"
        return f"{'Your level · ' if self.own else ''}{red} against {blue} · {kind}"


class LevelPicker:
    def __init__(self, choices: Sequence[LevelChoice] = (), index: int = 0, friend_first: bool = False) -> None:
        """With `friend_first`, a second player is the default opponent and is listed before the AIs."""
        self.choices, self.index = choices, index
        self.side: Side = "red"
        self.opponents: Sequence[str] = (HUMAN, *OPPONENTS) if friend_first else (*OPPONENTS, HUMAN)
        self.opponent: str = HUMAN if friend_first else "veteran"
        self.board = BoardView()
        self.board.badges = False

    @property
    def choice(self) -> LevelChoice:
        return self.choices[self.index]

    def session(self, level: Level) -> Session:
        """A new battle on `level`, with the chosen side and opponent."""
        return Session(level, {self.side: HUMAN, OTHER[self.side]: self.opponent})

    def draw_list(
        self, ui: Ui, rect: Rect, row_height: int, draw_row: Callable[[Rect, LevelChoice, bool], None] | None = None
    ) -> bool:
        """Returns whether a level was opened, by Enter or a double click. A list of plain rows takes the focus."""
        picked, opened = ui.listbox(
            rect, "levels", self.choices, self.index, _title, row_height=row_height, draw=draw_row,
            caption=None if draw_row else lambda choice: choice.caption, autofocus=not draw_row,
        )  # fmt: skip
        self.index = picked or 0
        return opened

    def draw_dropdown(self, ui: Ui, rect: Rect) -> None:
        self.index = self.choices.index(ui.dropdown(rect, "level", self.choices, self.choice, _title))

    def draw_warning(self, ui: Ui, room: Rect) -> None:
        """Cuts the chosen file's warning, if it has one, off the top of `room`."""
        if self.choice.warning:
            cut_top(room, ui.paragraph(room, self.choice.warning, 14, theme.WARN, terms=False), 10)

    def draw_preview(self, ui: Ui, rect: Rect, level: Level, ground_toggle: Rect | None = None) -> None:
        if ground_toggle:
            self.board.ground = ui.toggle(ground_toggle, "Ground", self.board.ground)
        self.board.show(known_level(level))
        self.board.text_scale = ui.scale
        self.board.draw(ui.surface, ui.px(rect))
        if self.board.busy:
            ui.animate()

    def draw_side(self, ui: Ui, rect: Rect, large: bool = False) -> None:
        size = _heading(ui, rect, "You play", large)
        self.side = ui.choice(rect, "side", SIDES, self.side, str.capitalize, size=size)

    def draw_opponent(self, ui: Ui, rect: Rect, large: bool = False) -> None:
        """The large form also describes each opponent in a tooltip."""
        size, tips = _heading(ui, rect, "Against", large), _OPPONENT_TIPS.get if large else None
        self.opponent = ui.choice(rect, "opponent", self.opponents, self.opponent, player_name, tips=tips, size=size)


def player_name(player: str) -> str:
    return "A friend" if player == HUMAN else player.capitalize()


def _title(choice: LevelChoice) -> str:
    return choice.level.name


def _heading(ui: Ui, rect: Rect, title: str, large: bool) -> int:
    """Cuts a heading off the top of `rect`, and returns the text size for the control under it."""
    ui.heading(cut_top(rect, 24, 6) if large else cut_top(rect, 20, 4), title)
    return 17 if large else 15
