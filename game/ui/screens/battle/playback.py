"""A fought round, played on a board one beat at a time."""

from collections.abc import Mapping

from game.battle import Round
from game.rules.level import Level
from game.rules.view import View
from game.text.names import names_of
from game.text.narration import Beat, beats_of
from game.ui.board import marks
from game.ui.board.view import BoardView

_READING = 0.016  # seconds a letter, on top of the animation
_LINGER = 1.0  # seconds more on a round's last rolls, before they go


class Playback:
    """It updates the board itself, and keeps to the board's speed."""

    def __init__(self, board: BoardView, level: Level, fought: Round, names: Mapping[str, str] | None = None) -> None:
        self.board, self.level, self.round = board, level, fought
        self.names = names or names_of(level)
        self.beats = beats_of(level, fought, self.names)
        self.index = 0
        self.done = False
        self.paused = False
        """The beat in hand is played out, and then it waits."""
        self._before = View(level, fought.before)
        self._last_exchange = next((beat for beat in reversed(self.beats) if beat.test), None)
        self._rested = 0.0
        self.restart()

    @property
    def beat(self) -> Beat:
        return self.beats[self.index]

    def update(self, dt: float) -> None:
        self.board.update(dt)
        if self.done or self.paused or self.board.playing:
            return
        self._rested += dt * self.board.speed
        rest = _READING * len(self.beat.text) + _LINGER * (self.beat is self._last_exchange) if self.beat.test else 0.3
        if self._rested >= rest:
            self.step(1)

    def step(self, by: int) -> None:
        """Play a later or an earlier beat. Past the last, it is done."""
        if self.index + by >= len(self.beats) or (self.done and by > 0):
            self.skip()
        else:
            self.go_to(max(0, self.index + by + self.done))

    def go_to(self, index: int) -> None:
        if index != self.index + 1 or self.done:
            self.board.show(self._before)
            for beat in self.beats[:index]:
                self.board.animate(beat.events)
        self.board.skip()
        self.index, self.done, self._rested = index, False, 0.0
        self.board.animate(self.beat.events)

    def restart(self) -> None:
        self.go_to(0)

    def skip(self) -> None:
        self.index, self.done = len(self.beats) - 1, True
        self.board.skip()
        self.board.show(View(self.level, self.round.after))

    def marks(self) -> list[marks.Mark]:
        """Who is in the exchange."""
        test = self.beat.test
        if self.done or test is None:
            return []
        first, second = test.first, test.second
        if first.action is None:
            first, second = second, first
        pair = [self.board.actors.by_id[id_].at for id_ in self.beat.fighters if id_ in self.board.actors.by_id]
        lit = marks.Tint(pair, (*marks.GOLD[:3], 110))
        return [
            lit,
            marks.Link(first.fighter, second.fighter),
            marks.Selected(first.fighter),
            marks.Target(second.fighter),
        ]
