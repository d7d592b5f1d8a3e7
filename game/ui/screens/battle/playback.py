"""A fought round, played on a board one beat at a time."""

from collections.abc import Mapping

from game.battle import Round
from game.rules.level import Level
from game.rules.view import View
from game.text.names import names_of
from game.text.narration import Beat, beats_of
from game.ui.board import marks
from game.ui.board.view import BoardView

_SECONDS_PER_LETTER = 0.016  # reading time, on top of the animation
_LAST_ROLLS_PAUSE = 1.0  # extra seconds on a round's last rolls


class Playback:
    """Updates the board itself, and runs at the board's speed."""

    def __init__(self, board: BoardView, level: Level, fought: Round, names: Mapping[str, str] | None = None) -> None:
        self.board, self.level, self.round = board, level, fought
        self.names = names or names_of(level)
        self.beats = beats_of(level, fought, self.names)
        self.index = 0
        self.done = False
        self.paused = False
        """While paused, the current beat's animation finishes and the next does not start."""
        self._before = View(level, fought.before)
        self._last_exchange = next((beat for beat in reversed(self.beats) if beat.test), None)
        self._waited = 0.0
        self.restart()

    @property
    def beat(self) -> Beat:
        return self.beats[self.index]

    def update(self, dt: float) -> None:
        self.board.update(dt)
        if self.done or self.paused or self.board.playing:
            return
        self._waited += dt * self.board.speed
        pause = _SECONDS_PER_LETTER * len(self.beat.text) if self.beat.test else 0.3
        if self.beat is self._last_exchange:
            pause += _LAST_ROLLS_PAUSE
        if self._waited >= pause:
            self.step(1)

    def step(self, by: int) -> None:
        """Play a later or an earlier beat. Past the last, it is done."""
        if self.index + by >= len(self.beats) or (self.done and by > 0):
            self.skip()
        else:
            self.go_to(max(0, (len(self.beats) if self.done else self.index) + by))

    def go_to(self, index: int) -> None:
        if index != self.index + 1 or self.done:
            self.board.show(self._before)
            for beat in self.beats[:index]:
                self.board.animate(beat.events)
        self.board.skip()
        self.index, self.done, self._waited = index, False, 0.0
        self.board.animate(self.beat.events)

    def restart(self) -> None:
        self.go_to(0)

    def skip(self) -> None:
        self.index, self.done = len(self.beats) - 1, True
        self.board.skip()
        self.board.show(View(self.level, self.round.after))

    def marks(self) -> list[marks.Mark]:
        """Highlights for the two fighters in the current exchange."""
        test = self.beat.test
        if self.done or test is None:
            return []
        first, second = test.first, test.second
        if first.action is None:
            first, second = second, first
        pair = [self.board.actors.by_id[id_].at for id_ in self.beat.fighters if id_ in self.board.actors.by_id]
        tint = marks.Tint(pair, (*marks.GOLD[:3], 110))
        return [
            tint,
            marks.Link(first.fighter, second.fighter),
            marks.Selected(first.fighter),
            marks.Target(second.fighter),
        ]
