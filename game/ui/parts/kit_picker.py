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

COLUMNS, NAMED_COLUMNS, CARD_HEIGHT = 5, 3, 60


def plain_kits(weapons: Iterable[str]) -> list[NamedKit]:
    return [NamedKit(Kit(weapon)) for weapon in weapons]


class KitPicker(Scene):
    """`tabs` maps each tab's name to its kits; empty tabs are hidden. The dialog closes before `on_pick` runs."""

    overlay = True

    def __init__(
        self,
        app: App,
        rules: Ruleset,
        tabs: Mapping[str, Sequence[NamedKit]],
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
        self.tabs = {name: kits for name, kits in tabs.items() if kits} or {"": ()}
        self.tab = next((name for name, kits in self.tabs.items() if current in kits), next(iter(self.tabs)))

    def draw(self, ui: Ui) -> None:
        row_count = min(7, max(-(-len(kits) // _column_count(kits)) for kits in self.tabs.values()))
        inside = ui.panel(centred(ui.rect, 1160, 136 + row_count * (CARD_HEIGHT + theme.GAP)))
        bar = cut_top(inside, 40, 14)
        if ui.button(centred(cut_right(bar, 100, 16), 100, theme.ROW), "Cancel"):
            self.back()
        if len(self.tabs) > 1:
            self.tab = ui.tabs(cut_right(bar, 150 * len(self.tabs), 16), "tab", list(self.tabs), self.tab)
        ui.label(bar, self.title, 24, theme.GOLD, title=True, terms=False)
        foot = cut_bottom(inside, 44, 4)
        if self.pointed:
            details = weapon_details(self.rules, self.pointed.kit, "    ·    ", not self.weapons_only)
            ui.paragraph(foot, details, align="centre")
        kits = self.tabs[self.tab]
        per_row = _column_count(kits)
        with ui.scroll(inside, f"tab {self.tab}") as room:
            for start in range(0, len(kits), per_row):
                cells = columns(cut_top(room, CARD_HEIGHT, theme.GAP), per_row)
                for cell, entry in zip(cells, kits[start : start + per_row], strict=False):
                    self._card(ui, cell, entry, entry == (self.current if self.current in kits else kits[0]))

    def _card(self, ui: Ui, rect: Rect, entry: NamedKit, first: bool) -> None:
        pointer = ui.area(rect, f"kit {entry.title}", True, label=entry.title, kind="button", autofocus=first)
        ui.button_face(rect, pointer, selected=entry == self.current)
        kit_row(ui, inset(rect, 4, 2), self.rules, entry, self.side)
        if ui.input.pointed_at == pointer.id:
            self.pointed = entry
        if ui.activated(pointer):
            ui.play("select")
            self.app.pop()
            self.on_pick(entry)


def _column_count(kits: Sequence[NamedKit]) -> int:
    """Named fighters need wider cards, since their whole kit is written under the name."""
    return NAMED_COLUMNS if any(entry.name for entry in kits) else COLUMNS
