"""Parts of a busy screen that are painted when they change, and otherwise shown as they were."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect, Surface

from game.ui.shell.keys import chord_of
from game.ui.shell.pads import PAD
from game.ui.widgets.audit import Shown
from game.ui.widgets.focus import Spot
from game.ui.widgets.labels import Tip
from game.ui.widgets.theme import Colour
from game.ui.widgets.ui import Ui

_UNBROKEN = 0.3  # seconds; after a longer gap, some other screen has been drawn meanwhile


@dataclass(slots=True)
class _Still:
    frame: object  # what it cannot be shown without
    subject: object
    picture: Surface
    spots: list[Spot]
    tips: list[Tip]
    claimed: set[str]
    shown: list[Shown]
    noted: list[str]
    touched: bool


class CachedRegions:
    """Parts that have gone stale take turns, one a frame, so that no frame pays for them all.

    A part keeps its widgets, tooltips and keys while it is still, and is painted whenever one of them is in use.
    """

    def __init__(self) -> None:
        self._stills: dict[str, _Still] = {}
        self._queue: list[str] = []
        self._asked: list[str] = []
        self._spent = self._intact = self._served = False
        self._owed = False  # the last frame gave nobody a turn, so this one must
        self._last: tuple[float, list[Tip], tuple[int, int], bool] = -1.0, [], (0, 0), True

    def begin(self, ui: Ui, spent: bool = False) -> None:
        """Call once a frame. `spent`: the frame has done enough already."""
        self._queue = [name for name in self._queue if name in self._asked]
        self._owed = bool(self._queue) and not self._served
        self._asked, self._spent, self._served = [], spent, False
        when, tips, mouse, was_covered = self._last
        covered = bool(ui.ring or ui.app.toasts.showing or ui.tooltips.touring is not None or not ui.live)
        tipped = any(tip.place.collidepoint(mouse) for tip in tips)
        self._intact = ui.time - when < _UNBROKEN and not (covered or was_covered or tipped)
        self._last = ui.time, ui.tips, ui.mouse_px, covered

    @property
    def busy(self) -> bool:
        """This frame has had its piece of work, or others are waiting for theirs."""
        return self._spent or bool(self._queue)

    def turn(self, ui: Ui, name: str) -> bool:
        """Whether this is the frame for a piece of work. Ask in every frame until it is. An audit waits for nothing."""
        if name not in self._queue:
            self._queue.append(name)
        if ui.audit or (self._queue[0] == name and (self._owed or not self._spent)):
            self._queue.remove(name)
            self._spent, self._served, self._owed = True, True, False
            return True
        self._asked.append(name)
        ui.animate()
        return False

    def show(
        self,
        ui: Ui,
        name: str,
        rect: Rect,
        subject: object,
        paint: Callable[[], object],
        back: Colour | None = None,
        *,
        now: bool = False,
        held: bool = False,
    ) -> None:
        """`subject` is all that `paint` depends on. `now` paints at once, and `held` keeps a stale picture up."""
        area, still = ui.px(rect).clip(ui.surface.get_rect()), self._stills.get(name)
        frame = area, ui.scale, ui.live, ui.audit is None
        touched = still is not None and _touches(ui, still)
        if still and still.frame == frame and not (now or touched):
            stale = still.touched or still.subject != subject
            if held or not (stale and self.turn(ui, name)):
                # The window still holds the picture unless something lay over it, and a busy frame trusts to that.
                if not (self._intact and (self._spent or self._queue or ui.moving)):
                    ui.surface.blit(still.picture, area)
                _repeat(ui, still)
                return
        self._spent |= not touched
        spots, tips, claimed = len(ui._spots), len(ui.tips), ui._claimed
        texts, notes = (len(ui.audit.shown), len(ui.audit.noted)) if ui.audit else (0, 0)
        ui._claimed = set()
        if back:
            ui.fill(rect, back)
        paint()
        picture = still.picture if still and still.picture.size == area.size else Surface(area.size, 0, ui.surface)
        picture.blit(ui.surface, (0, 0), area)
        offered = [tip._replace(depth=tip.depth - spots) for tip in ui.tips[tips:]]
        audit = (ui.audit.shown[texts:], ui.audit.noted[notes:]) if ui.audit else ([], [])
        self._stills[name] = _Still(frame, subject, picture, ui._spots[spots:], offered, ui._claimed, *audit, touched)
        ui._claimed = claimed | ui._claimed


def _touches(ui: Ui, still: _Still) -> bool:
    event, ids = ui.hotkey, (ui.hover, ui._grabbed, ui.focused if ui.ring or ui.key else None)
    if event and (f"pad {event.button}" if event.type == PAD else chord_of(event)) in still.claimed:
        return True
    return any(spot.id in ids for spot in still.spots)


def _repeat(ui: Ui, still: _Still) -> None:
    depth = len(ui._spots)
    ui.tips += [Tip(*tip[:-1], tip.depth + depth) for tip in still.tips]
    ui._spots += still.spots
    ui._claimed |= still.claimed
    if ui.audit:
        ui.audit.shown += still.shown
        ui.audit.noted += still.noted
