"""Your fighters: the list of them, and the builder. Every change is saved as it is made."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import Rect

from game.errors import AtBayError
from game.files import fighters
from game.files.fighters import FighterEntry, NamedKit
from game.modes import builder
from game.modes.duel.kit_pool import standard_kits
from game.odds.summary import REFERENCE_FOE
from game.rules.kit import Kit
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.skills import STARTING_POINTS
from game.text.kits import weapon_details
from game.text.numbers import plural, signed
from game.ui.parts.kit_cards import kit_row, portrait
from game.ui.parts.kit_editor import KitEditor
from game.ui.parts.kit_picker import KitPicker, plain_kits
from game.ui.parts.skill_rows import ReferenceDuel, gear_rows, odds_heading, skill_rows
from game.ui.shell.app import App
from game.ui.shell.jobs import Answers
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_WELCOME = (
    f"Give a fighter a weapon and spend {STARTING_POINTS} points on Speed, Attack and Parry, a shield or armour. "
    "Beside each purchase you see what it buys in a duel. He can then fight in duels and custom skirmishes."
)


class FightersScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.rules = Ruleset()
        self.answers = Answers(app.workers)
        self.foe = NamedKit(REFERENCE_FOE)
        self.entries = fighters.listing()
        self.index = 0
        self._unsaved: dict[Path, FighterEntry] = {}  # changes that could not be written yet

    @property
    def entry(self) -> FighterEntry | None:
        return self.entries[self.index] if self.entries else None

    def update(self, dt: float) -> None:
        self.answers.sweep()

    def leave(self) -> None:
        self.answers.close()

    def back(self) -> None:
        try:
            self._save()
        except AtBayError as error:
            self.app.ask("Not everything was saved", str(error), [("Stay", None), ("Leave anyway", self.app.pop)])
        else:
            self.app.pop()

    def closing(self) -> bool:
        self._save()
        return True

    def rescue(self) -> None:
        self._save()

    def draw(self, ui: Ui) -> None:
        unsaved = Run("Some changes could not be saved yet.", theme.WARN)
        body = ui.page("Your fighters", unsaved if self._unsaved else "Changes are saved as you make them.")
        self._list(ui, cut_left(body, 270, 16))
        entry = self.entry
        if entry and entry.fighter:
            self._equipment(ui, ui.panel(cut_left(body, 330, 16)), entry.fighter)
            self._points(ui, ui.panel(body), entry.fighter.kit)
            return
        note = centred(ui.panel(body), 560, 260)
        title = "This file cannot be opened" if entry else "Make a fighter of your own"
        ui.label(cut_top(note, 40, 12), title, 26, theme.GOLD, title=True, align="centre", terms=False)
        ui.paragraph(note, (entry and entry.problem) or _WELCOME, 18, align="centre", terms=not entry)

    def _list(self, ui: Ui, room: Rect) -> None:
        entry = self.entry
        if ui.button(cut_top(room, 44, 10), "New fighter", icon="plus", primary=not entry, autofocus=not entry):
            tabs = {"": plain_kits(weapon.id for weapon in self.rules.weapons if not weapon.natural)}
            picker = KitPicker(self.app, self.rules, tabs, self._create, title="His main weapon", weapons_only=True)
            self.app.push(picker)
        foot = columns(cut_bottom(room, theme.ROW, 10), 3)
        draw = partial(self._row, ui)
        picked, _ = ui.listbox(
            room, "fighters", self.entries, self.index, _name, row_height=58, draw=draw, autofocus=bool(entry)
        )
        self.index = picked or 0
        fighter = entry and entry.fighter
        if ui.button(foot[0], "Rename", disabled=not fighter) and entry and fighter:
            self.app.prompt("Rename", "His new name:", fighter.name, lambda name: self._rename(entry.path, name))
        if ui.button(foot[1], "Copy", disabled=not fighter) and fighter:
            self._show(fighters.create(fighter))
        if ui.button(foot[2], "Delete", danger=True, disabled=not entry) and entry:
            question = f"{_name(entry)} will be gone for good."
            self.app.confirm("Delete this fighter?", question, lambda: self._delete(entry.path), yes="Delete")

    def _row(self, ui: Ui, rect: Rect, entry: FighterEntry, selected: bool) -> None:
        rect = inset(rect, 6, 2)
        if entry.fighter:
            kit_row(ui, rect, self.rules, entry.fighter)
        else:
            ui.icon(centred(cut_left(rect, rect.h, 6), 22, 22), "warning", theme.WARN)
            ui.label(rect, _name(entry), colour=theme.MUTED, terms=False)

    def _equipment(self, ui: Ui, room: Rect, fighter: NamedKit) -> None:
        ui.label(cut_top(room, 32, 6), fighter.name, 24, bold=True, align="centre", terms=False)
        frame = cut_top(room, min(300, room.h - 372), 10)
        ui.box(frame, theme.SUNKEN)
        portrait(ui, frame, self.rules, fighter.kit)
        KitEditor(ui, self.rules, fighter.kit, builder.with_main, builder.with_second, self._change).picker_rows(room)
        ui.paragraph(room, weapon_details(self.rules, fighter.kit), theme.SMALL, theme.MUTED)

    def _points(self, ui: Ui, room: Rect, kit: Kit) -> None:
        rules, left = self.rules, builder.points_left(self.rules, kit)
        bar = cut_top(room, 32, 10)
        if ui.button(cut_right(bar, 110, 10), "Start again", disabled=left == STARTING_POINTS, size=theme.SMALL):
            self._change(replace(kit, skills=(), shield=False, armour=0))
        words = f"{plural(left, 'point')} to spend" if left > 0 else "All points spent"
        colour = theme.GOLD if left > 0 else theme.MUTED
        ui.label(cut_left(bar, 180), words, theme.LARGE, colour, bold=True, terms=False)
        for point in range(STARTING_POINTS):
            centre = bar.x + 10 + 22 * point, bar.centery
            ui.disc(centre, 8, theme.GOLD if point < left else theme.LINE, 0 if point < left else 2)
        if faults := builder.build_faults(rules, kit):
            ui.label(cut_top(room, 20, 4), f"{'; '.join(faults).capitalize()}.", theme.SMALL, theme.WARN)
        bar = cut_top(room, 32, 6)
        ui.label(cut_left(bar, 188, 6), "In a duel against", theme.SMALL, theme.MUTED)
        if ui.button(bar, self.foe.title, id="foe", icon="down", align="left", size=theme.SMALL):
            self._choose_foe()
        duel = ReferenceDuel(self.answers, rules, self.foe.kit)
        odds_heading(ui, room, kit, duel)
        note = f"Each bar is what one more step adds to his chance. Dexterity adds {signed(kit.dexterity)} to Speed."
        ui.label(cut_bottom(room, 18, 2), note, 13, theme.MUTED, align="right")
        with ui.scroll(room, "skills") as rows:
            for weapon in builder.trained_in(rules, kit):
                ui.heading(cut_top(rows, 24, 2), weapon_name(weapon))
                self._change(skill_rows(ui, rows, rules, kit, weapon, left, duel=duel), kit)
            ui.heading(cut_top(rows, 24, 2), "Protection")
            self._change(gear_rows(ui, rows, rules, kit, left, duel), kit)

    def _choose_foe(self) -> None:
        def chosen(foe: NamedKit) -> None:
            self.foe = foe

        own = [entry.fighter for entry in self.entries if entry.fighter]
        tabs = {"Standard kits": [NamedKit(kit) for kit in standard_kits()], "Your fighters": own}
        title = "Measure him against"
        self.app.push(KitPicker(self.app, self.rules, tabs, chosen, title=title, side="blue", current=self.foe))

    def _create(self, armed: NamedKit) -> None:
        def named(name: str) -> None:
            self._show(fighters.create(NamedKit(builder.novice(armed.kit.weapon), name)))

        self.app.prompt("New fighter", "His name:", fighters.free_name("Fighter"), named)

    def _change(self, kit: Kit, before: Kit | None = None) -> None:
        """Apply a change and save it. If the write fails, it is retried at the next change or on leaving."""
        entry = self.entry
        if kit == before or not (entry and entry.fighter):
            return
        self.entries[self.index] = self._unsaved[entry.path] = replace(entry, fighter=replace(entry.fighter, kit=kit))
        try:
            self._save()
        except AtBayError as error:
            self.app.toast(str(error), bad=True)

    def _save(self) -> None:
        failures = []
        for path, entry in list(self._unsaved.items()):
            try:
                written = fighters.update(entry)
            except AtBayError as error:
                failures.append(f"{_name(entry)} could not be saved. {error}")
                continue
            del self._unsaved[path]
            if entry.file and entry.file.changed:
                self.app.toast(f"{_name(entry)} was changed or deleted in another window. Yours is saved apart.")
                self._show(written)
        if failures:
            raise AtBayError("\n".join(failures))

    def _rename(self, path: Path, name: str) -> None:
        if path in self._unsaved:
            self._save()
        fighters.rename(path, name)
        self._show(path)

    def _delete(self, path: Path) -> None:
        fighters.delete(path)
        self._unsaved.pop(path, None)
        self._show(path)

    def _show(self, path: Path) -> None:
        """Read the folder again, and select that file or else its neighbour."""
        self.entries = [self._unsaved.get(each.path, each) for each in fighters.listing()]
        paths = [entry.path for entry in self.entries]
        self.index = paths.index(path) if path in paths else max(0, min(self.index, len(paths) - 1))


def _name(entry: FighterEntry) -> str:
    return entry.fighter.name if entry.fighter else entry.path.name
