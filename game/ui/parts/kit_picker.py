"""The kit picker: a dialog of cards, for any screen that needs a weapon or a fighter chosen."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from pygame import Rect

from game.files.fighters import NamedKit
from game.rules.kit import Kit
from game.rules.level import Side
from game.rules.ruleset import Ruleset
from game.text.kits import weapon_details
from game.ui.parts.kit_cards import kit_row
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_right, cut_top, inset, theme

ACROSS, NAMED_ACROSS, CARD = 5, 3, 60


def weapon_shelf(weapons: Iterable[str]) -> list[NamedKit]:
    return [NamedKit(Kit(weapon)) for weapon in weapons]


class KitPicker(Scene):
    """`shelves` are its tabs; empty ones are left out. It closes, then calls `on_pick`."""

    overlay = True

    def __init__(
        self,
        app: App,
        rules: Ruleset,
        shelves: Mapping[str, Sequence[NamedKit]],
        on_pick: Callable[[NamedKit], object],
        *,
        title: str = "Choose a kit",
        side: Side = "red",
        current: NamedKit | None = None,
        weapons_only: bool = False,
    ) -> None:
        super().__init__(app)
        self.rules, self.on_pick, self.title, self.side, self.current = rules, on_pick, title, side, current
        self.pointed, self.weapons_only = current, weapons_only
        self.shelves = {name: shelf for name, shelf in shelves.items() if shelf} or {"": ()}
        self.shelf = next((name for name, shelf in self.shelves.items() if current in shelf), next(iter(self.shelves)))

    def draw(self, ui: Ui) -> None:
        down = min(7, max(-(-len(shelf) // _across(shelf)) for shelf in self.shelves.values()))
        inside = ui.panel(centred(ui.rect, 1160, 136 + down * (CARD + theme.GAP)))
        bar = cut_top(inside, 40, 14)
        if ui.button(centred(cut_right(bar, 100, 16), 100, theme.ROW), "Cancel"):
            self.back()
        if len(self.shelves) > 1:
            self.shelf = ui.tabs(cut_right(bar, 150 * len(self.shelves), 16), "shelf", list(self.shelves), self.shelf)
        ui.label(bar, self.title, 24, theme.GOLD, title=True, terms=False)
        foot = cut_bottom(inside, 44, 4)
        if self.pointed:
            ui.paragraph(
                foot, weapon_details(self.rules, self.pointed.kit, "    ·    ", not self.weapons_only), align="centre"
            )
        shelf = self.shelves[self.shelf]
        across = _across(shelf)
        with ui.scroll(inside, f"shelf {self.shelf}") as room:
            for start in range(0, len(shelf), across):
                cells = columns(cut_top(room, CARD, theme.GAP), across)
                for cell, each in zip(cells, shelf[start : start + across], strict=False):
                    self._card(ui, cell, each, each == (self.current if self.current in shelf else shelf[0]))

    def _card(self, ui: Ui, rect: Rect, each: NamedKit, first: bool) -> None:
        pointer = ui.area(rect, f"kit {each.title}", True, label=each.title, kind="button", autofocus=first)
        ui.face(rect, pointer, selected=each == self.current)
        kit_row(ui, inset(rect, 4, 2), self.rules, each, self.side)
        if ui.input.pointed_at == pointer.id:
            self.pointed = each
        if ui.activated(pointer):
            ui.play("select")
            self.app.pop()
            self.on_pick(each)


def _across(shelf: Sequence[NamedKit]) -> int:
    """A fighter with a name has his whole kit spelt out under it, and needs a wider card."""
    return NAMED_ACROSS if any(each.name for each in shelf) else ACROSS
