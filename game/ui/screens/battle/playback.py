"""A fought round, played on a board one moment at a time: the reveal, the action, and only then the words."""

from collections.abc import Mapping

from game.battle import Round
from game.rules.level import Level
from game.rules.secrecy import known_level
from game.rules.view import View
from game.text.names import names_of
from game.text.narration import Beat, beats_of
from game.ui.board import marks
from game.ui.board.view import BoardView
from game.ui.parts.reveal import Progress
from game.ui.screens.battle.close_up import CloseUp
from game.ui.screens.battle.moments import Moment, Stage, haste, moments_of

_LAST_WORDS = 0.4  # extra seconds on the last words of a round with exchanges


class Playback:
    """Updates the board itself, and runs at the board's speed."""

    def __init__(self, board: BoardView, level: Level, fought: Round, names: Mapping[str, str] | None = None) -> None:
        self.board, self.level, self.round = board, level, fought
        self.names = names or names_of(known_level(level, fought.after))
        self.beats = beats_of(level, fought, self.names)
        self.moments = moments_of(self.beats)
        self.index = 0
        self.stage = Stage.FLIP
        self.done = False
        self.paused = False
        """While paused, the current moment is played to its words and the next does not start."""
        self.close_ups = False
        """Whether the camera may move in on the exchanges that draw blood."""
        self._before = View(level, fought.before)
        self._haste = haste(self.moments, self.names)
        self._close_up = CloseUp(board.camera)
        self._aimed = False  # whether the camera has been sent to this moment
        self._waited = 0.0
        self.restart()

    @property
    def moment(self) -> Moment:
        return self.moments[self.index]

    @property
    def told(self) -> list[Beat]:
        """The beats that have been seen, and so may be put into words."""
        return [beat for moment in self.moments[: self.index + (self.stage is Stage.WORDS)] for beat in moment.beats]

    @property
    def progress(self) -> Progress:
        """Of the current moment's reveal."""

        def share(stage: Stage) -> float:
            if stage is not self.stage or self.board.reduced_motion:
                return float(stage < self.stage or (stage is self.stage and stage is not Stage.ROLL))
            return min(0.99, max(0.01, self._waited / self._seconds()))

        return Progress(share(Stage.FLIP), share(Stage.CALL), share(Stage.ROLL))

    @property
    def resting(self) -> bool:
        """Nothing will change until it is stepped or played on."""
        return self.done or (self.paused and self.stage is Stage.WORDS)

    def update(self, dt: float) -> None:
        self._steer(dt * self.board.speed)
        unhurried = self.moment.news or (self.moment.fells and self.stage >= Stage.ACTION)
        dt *= 1 if unhurried else self._haste
        self.board.update(dt)
        self._waited += dt * self.board.speed
        self._advance()

    def step(self, by: int) -> None:
        """Play a later or an earlier moment. Past the last, it is done."""
        if self.index + by >= len(self.moments) or (self.done and by > 0):
            self.skip()
        else:
            self.go_to(max(0, (len(self.moments) if self.done else self.index) + by))

    def go_to(self, index: int) -> None:
        if index != self.index + 1 or self.done or self.stage < Stage.ACTION:
            self.board.show(self._before)
            self.board.actors.expect(known_level(self.level, self.round.after))
            for moment in self.moments[:index]:
                self.board.animate(*(beat.events for beat in moment.beats))
        self.board.skip()
        self.index, self.done, self._aimed = index, False, False
        self._enter(Stage.FLIP if self.moment.tests else Stage.ACTION)

    def restart(self) -> None:
        self.go_to(0)

    def skip(self) -> None:
        self.index, self.stage, self.done = len(self.moments) - 1, Stage.WORDS, True
        self._close_up.end()
        self.board.follow = True
        self.board.skip()
        self.board.show(View(self.level, self.round.after))

    def marks(self) -> list[marks.Mark]:
        """Highlights for the fighters in the current exchanges."""
        standing, tests = self.board.actors.by_id, self.moment.tests
        if self.done or not tests:
            return []
        tint = marks.Tint([standing[id_].at for id_ in self.moment.fighters if id_ in standing], (*marks.GOLD[:3], 90))
        pairs = [(test.first.fighter, test.second.fighter) for test in tests if self.stage < Stage.ACTION]
        return [tint, *(marks.Link(*pair) for pair in pairs if all(id_ in standing for id_ in pair))]

    def _seconds(self) -> float:
        seconds = self.moment.seconds(self.stage, self.names)
        last = self.stage is Stage.WORDS and self.moment is self.moments[-1] and any(beat.test for beat in self.beats)
        return seconds + _LAST_WORDS if last else seconds

    def _advance(self) -> None:
        while not self.resting:
            if self.stage is Stage.ACTION:
                if self.board.playing:
                    return
                self._enter(Stage.WORDS)
            elif (over := self._waited - self._seconds()) < 0:
                return
            elif self.stage is Stage.WORDS:
                self.step(1)
            else:
                self._enter(Stage(self.stage + 1))
                self._waited = over

    def _enter(self, stage: Stage) -> None:
        self.stage, self._waited = stage, 0.0
        if stage is Stage.ROLL:
            self.board.play_sound("dice")
        elif stage is Stage.ACTION:
            self.board.animate(*(beat.events for beat in self.moment.beats))

    def _steer(self, seconds: float) -> None:
        board, close_up = self.board, self._close_up
        tiles = [board.actors.by_id[id_].at for id_ in self.moment.fighters if id_ in board.actors.by_id]
        if not self.close_ups or board.reduced_motion or self.done:
            close_up.let_go()
        elif not self._aimed:
            self._aimed, everybody = True, [actor.at for actor in board.actors.by_id.values()]
            if self.moment.bloody and tiles:
                close_up.move_in(tiles, everybody)
            else:
                close_up.move_out(tiles if self.moment.tests else (), everybody)
        close_up.update(seconds)
        board.follow = not close_up.active
        if board.follow and self.stage < Stage.ACTION and len(self.moment.tests) == 1:
            board.camera.reveal(*tiles, share=1 if board.reduced_motion else min(1, seconds * 9))
