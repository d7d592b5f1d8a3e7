"""Parts of a busy screen that are repainted only when they change, and otherwise blitted from a saved picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import thread_time

from pygame import Rect, Surface

from game.ui.shell.keys import chord_of
from game.ui.shell.pads import PAD
from game.ui.widgets.audit import Shown
from game.ui.widgets.cache import opaque_surface
from game.ui.widgets.focus import Spot
from game.ui.widgets.theme import Colour
from game.ui.widgets.tips import Tip
from game.ui.widgets.ui import Ui

_LONGEST_GAP = 0.3  # seconds; after a longer gap, some other screen has been drawn meanwhile
_FIRST_SECONDS = 0.003  # of processor time in a frame, after which a region that was never painted waits its turn


@dataclass(slots=True)
class _Region:
    geometry: object  # the picture is unusable if this changes
    subject: object
    picture: Surface
    spots: list[Spot]
    tips: list[Tip]
    claimed: set[str]
    shown: list[Shown]
    noted: list[str]
    in_use: bool
    offered: tuple[int, Sequence[Tip]] = -1, ()  # the tips as they were last registered, and the depth that they had


class CachedRegions:
    """Stale regions are repainted in turn, one a frame, so that no frame pays for them all.

    A cached region keeps its widgets, tooltips and shortcuts, and is repainted whenever one of them is in use.
    """

    def __init__(self) -> None:
        self._regions: dict[str, _Region] = {}
        self._waiting: list[str] = []
        self._asked_this_frame: list[str] = []
        self._frame_used = self._window_intact = self._turn_given = False
        self._turn_owed = False  # the last frame gave nobody a turn, so this one must
        self._began = 0.0
        self._last: tuple[float, list[Tip], tuple[int, int], bool] = -1.0, [], (0, 0), True

    def begin(self, ui: Ui, frame_used: bool = False) -> None:
        """Call once a frame. `frame_used`: this frame has already done an expensive piece of work."""
        self._began = thread_time()
        self._waiting = [name for name in self._waiting if name in self._asked_this_frame]
        self._turn_owed = bool(self._waiting) and not self._turn_given
        self._asked_this_frame, self._frame_used, self._turn_given = [], frame_used, False
        when, tips, mouse, was_covered = self._last
        covered = bool(
            ui.input.focus_visible or ui.app.toasts.showing or ui.tooltips.tour_index is not None or not ui.input.live
        )
        tooltip_possible = any(tip.place.collidepoint(mouse) for tip in tips)
        self._window_intact = ui.input.time - when < _LONGEST_GAP and not (covered or was_covered or tooltip_possible)
        self._last = ui.input.time, ui.tips.offered, ui.input.mouse_px, covered

    @property
    def busy(self) -> bool:
        """This frame has had its piece of work, or others are waiting for theirs."""
        return self._frame_used or bool(self._waiting)

    def hurry(self, name: str) -> None:
        """Give the next turn to this piece of work or region, which has been waiting for another."""
        self._waiting = [name, *(other for other in self._waiting if other != name)]

    def take_turn(self, ui: Ui, name: str) -> bool:
        """Whether this is the frame for a piece of work. Ask in every frame until it is. An audit never waits."""
        if name not in self._waiting:
            self._waiting.append(name)
        if ui.canvas.audit or (self._waiting[0] == name and (self._turn_owed or not self._frame_used)):
            self._waiting.remove(name)
            self._frame_used, self._turn_given, self._turn_owed = True, True, False
            return True
        self._asked_this_frame.append(name)
        ui.animate()
        return False

    def show(
        self,
        ui: Ui,
        name: str,
        rect: Rect,
        subject: object,
        paint: Callable[[], object],
        background: Colour | None = None,
        *,
        now: bool = False,
        keep_stale: bool = False,
    ) -> None:
        """`subject` is all that `paint` depends on. `now` repaints at once, and `keep_stale` puts repainting off."""
        area, region = ui.px(rect).clip(ui.surface.get_rect()), self._regions.get(name)
        geometry = area, ui.scale, ui.input.live, ui.canvas.audit is None
        may_wait = region is None and not now and not ui.canvas.audit
        if background and may_wait and (keep_stale or not self._may_start(ui, name)):
            ui.fill(rect, background)
            ui.animate()
            return
        in_use = region is not None and _in_use(ui, region)
        if region and region.geometry == geometry and not (now or in_use):
            stale = region.in_use or region.subject != subject
            if keep_stale or not (stale and self.take_turn(ui, name)):
                # The window still holds the picture unless something lay over it, so a busy frame skips the blit.
                if not (self._window_intact and (self._frame_used or self._waiting or ui.input.animating)):
                    ui.surface.blit(region.picture, area)
                _register_again(ui, region)
                return
        self._frame_used |= not in_use
        spots, tips, claimed = len(ui.input.spots), len(ui.tips.offered), ui.input.claimed_keys
        texts, notes = (len(ui.canvas.audit.shown), len(ui.canvas.audit.noted)) if ui.canvas.audit else (0, 0)
        ui.input.claimed_keys = set()
        if background:
            ui.fill(rect, background)
        paint()
        picture = region.picture if region and region.picture.size == area.size else opaque_surface(area.size)
        picture.blit(ui.surface, (0, 0), area)
        offered = [tip._replace(depth=tip.depth - spots) for tip in ui.tips.offered[tips:]]
        audit = (ui.canvas.audit.shown[texts:], ui.canvas.audit.noted[notes:]) if ui.canvas.audit else ([], [])
        self._regions[name] = _Region(
            geometry, subject, picture, ui.input.spots[spots:], offered, ui.input.claimed_keys, *audit, in_use
        )
        ui.input.claimed_keys = claimed | ui.input.claimed_keys

    def _may_start(self, ui: Ui, name: str) -> bool:
        """On a slow machine every frame is late, so a region that was never painted may also take a turn."""
        return thread_time() - self._began <= _FIRST_SECONDS or self.take_turn(ui, name)

    def show_over(
        self, ui: Ui, name: str, rect: Rect, subject: object, paint: Callable[[], object], background: Colour
    ) -> None:
        """For a part that is painted over in every frame. It takes no turns, and so needs no `begin`."""
        region, intact, used = self._regions.get(name), self._window_intact, self._frame_used
        self._window_intact = False
        self.show(
            ui, name, rect, subject, paint, background, now=not region or region.in_use or region.subject != subject
        )
        self._window_intact, self._frame_used = intact, used


def _in_use(ui: Ui, region: _Region) -> bool:
    input, event = ui.input, ui.input.hotkey
    ids = input.hover, input.grabbed, input.focused if input.focus_visible or input.key else None
    if event and (f"pad {event.button}" if event.type == PAD else chord_of(event)) in region.claimed:
        return True
    return any(spot.id in ids for spot in region.spots)


def _register_again(ui: Ui, region: _Region) -> None:
    """Register a cached region's widgets, tooltips and text, as painting it would have."""
    depth = len(ui.input.spots)
    if region.offered[0] != depth:
        region.offered = depth, [tip._replace(depth=tip.depth + depth) for tip in region.tips]
    ui.tips.offered += region.offered[1]
    ui.input.spots += region.spots
    ui.input.claimed_keys |= region.claimed
    if ui.canvas.audit:
        ui.canvas.audit.shown += region.shown
        ui.canvas.audit.noted += region.noted
