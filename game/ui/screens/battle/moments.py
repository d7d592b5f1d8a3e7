"""The pacing of a round: which beats are shown together, and how long each stage of them lasts."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import assert_never

from game.rules.events import Announced, Arrived, Fell, Tested, Wounded
from game.text.calls import call_of
from game.text.narration import Beat
from game.text.numbers import plural
from game.text.sentences import Names

_MOST_TOGETHER = 6
_ROUND_SECONDS = 8.0  # a round that would take longer is played faster
_MOST_HASTE = 1.7
_LETTERS_A_SECOND = 22
# Typical lengths of the animations, from which a round's length is estimated.
_ACTION_SECONDS, _HIT_SECONDS, _FALL_SECONDS = 0.6, 0.33, 1.2


class Stage(IntEnum):
    """The stages of a moment, in order."""

    FLIP = 0
    CALL = 1
    ROLL = 2
    ACTION = 3
    WORDS = 4


@dataclass(frozen=True, slots=True)
class Moment:
    """One beat, or several bloodless exchanges that are shown at once."""

    beats: tuple[Beat, ...]

    @property
    def tests(self) -> list[Tested]:
        return [beat.test for beat in self.beats if beat.test]

    @property
    def fighters(self) -> list[str]:
        return list(dict.fromkeys(id_ for beat in self.beats for id_ in beat.fighters))

    @property
    def hits(self) -> int:
        return sum(event.hits for beat in self.beats for event in beat.events if isinstance(event, Wounded))

    @property
    def fells(self) -> bool:
        return any(isinstance(event, Fell) for beat in self.beats for event in beat.events)

    @property
    def news(self) -> bool:
        """A message, an arrival or a lost objective, which must not pass unread."""
        return any(
            beat.lost or any(isinstance(event, Announced | Arrived) for event in beat.events) for beat in self.beats
        )

    @property
    def bloody(self) -> bool:
        return self.fells or self.hits > 0

    @property
    def text(self) -> str:
        return self.beats[0].text if len(self.beats) == 1 else f"No blood in {plural(len(self.beats), 'exchange')}."

    def seconds(self, stage: Stage, names: Names) -> float:
        """How long a stage lasts. The action's is an estimate, since it lasts as long as its animation."""
        tests = self.tests
        match stage:
            case Stage.FLIP:
                return 0.3 if tests else 0
            case Stage.CALL:
                return 0.35 if len(tests) == 1 and call_of(tests[0], names) else 0
            case Stage.ROLL:
                return 0.35 if tests else 0
            case Stage.ACTION:
                return _ACTION_SECONDS + _HIT_SECONDS * self.hits + (_FALL_SECONDS if self.fells else 0)
            case Stage.WORDS if self.news:
                return 0.8 + len(self.text) / _LETTERS_A_SECOND
            case Stage.WORDS:
                return 0.9 if self.fells else 0.55 if tests else 0.15
            case _:
                assert_never(stage)


def moments_of(beats: Sequence[Beat]) -> list[Moment]:
    moments: list[Moment] = []
    for beat in beats:
        alone, last = Moment((beat,)), moments[-1] if moments else None
        if last and len(last.beats) < _MOST_TOGETHER and all(each.tests and not each.bloody for each in (last, alone)):
            moments[-1] = Moment((*last.beats, beat))
        else:
            moments.append(alone)
    return moments


def haste(moments: Sequence[Moment], names: Names) -> float:
    """How much faster than usual a round is played, so that a busy one does not drag."""
    seconds = sum(moment.seconds(stage, names) for moment in moments if not moment.news for stage in Stage)
    return max(1.0, min(_MOST_HASTE, seconds / _ROUND_SECONDS))
