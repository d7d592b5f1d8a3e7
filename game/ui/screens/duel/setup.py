"""Setting up a duel: the arena, the players and the terms of the match."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.ai.commanders import OPPONENTS
from game.files import fighters, rivalries
from game.files.fighters import NamedKit
from game.modes.battle.session import HUMAN, fresh_seed
from game.modes.duel.arenas import ground_of, plain_arena, shipped_arenas
from game.modes.duel.kit_pool import MOST_SAVED, kit_pool_for, standard_kits
from game.modes.duel.match import Match
from game.modes.duel.orders import KEYS
from game.modes.duel.rivalry import standing
from game.modes.duel.terms import BEST_OF, LONGEST_NAME, MatchTerms, name_fault, unspent_warning
from game.odds.handicap import EVEN
from game.rules.level import SIDES, Level, Side
from game.rules.terrain import Terrain
from game.text.kits import kit_name
from game.ui.board import pictures
from game.ui.parts.level_picker import LevelChoice, LevelPicker
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.records import RecordsScene
from game.ui.screens.duel.resume import scene_for
from game.ui.screens.duel.tournament_setup import TournamentSetupScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, grid, inset, theme

_LENGTHS = (1, 3, 5, 7)
_CLOCKS = (None, 5, 10, 20)
_HANDICAPS = (None, EVEN, 60, 70, 80, 40, 30, 20)
DRAFT, RACK, OWN = "Open draft", "Hidden rack", "Mine against yours"
_KIT_RULES = {
    DRAFT: "Six kits that suit the arena. Ban one each, then pick one each. A kit that has won is retired.",
    RACK: "Pick unseen from every kit, by typing its two keys. A kit that has won is retired.",
    OWN: "Each keeps one fighter for the whole match.",
}


class DuelSetupScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.arenas = shipped_arenas()
        choices = [LevelChoice(arena) for arena in self.arenas]
        self.picker = LevelPicker(choices, self.arenas.index(plain_arena()), friend_first=True)
        self.best_of = BEST_OF
        self.rotate_arenas = False
        self.kit_rule = DRAFT
        self.handicap: int | None = None
        self.clock: int | None = None
        self.own = fighters.saved()
        self.selected_fighters = self.own[:MOST_SAVED]
        self.all_fighters = [*self.own, *map(NamedKit, standard_kits())]
        self.kept_fighters = self.all_fighters[:2]
        self.resume()
        last = [name for name in self.rivalries[0].names if name.casefold() not in OPPONENTS] if self.rivalries else []
        self.typed_names = [*last, "", ""][:2]

    def resume(self) -> None:
        self.rivalries, _ = rivalries.listing()

    @property
    def humans(self) -> tuple[Side, ...]:
        return SIDES if self.picker.opponent == HUMAN else ("red",)

    @property
    def given_names(self) -> tuple[str, str]:
        red, blue = map(fighters.tidy_name, self.typed_names)
        return red, blue if "blue" in self.humans else ""

    @property
    def names(self) -> list[str]:
        """As they will be shown."""
        (red, blue), opponent = self.given_names, self.picker.opponent
        return [red or "Red", (blue or "Blue") if opponent == HUMAN else opponent.capitalize()]

    def update(self, dt: float) -> None:
        self.picker.board.update(dt)

    def draw(self, ui: Ui) -> None:
        body = ui.page("Duel", "One against one, at one keyboard or on two gamepads.")
        side = ui.panel(cut_right(body, 420, 16))
        arenas = cut_left(body, 250, 16)
        opened = self.picker.draw_list(ui, arenas, min(96, (arenas.h - 8) // len(self.arenas)), partial(_arena_row, ui))
        players = ui.panel(cut_bottom(body, 190, 10), pad=12)
        self._arena(ui, body, self.picker.choice.level)
        fault = self._players(ui, players)
        begin, (tournament, records) = cut_bottom(side, 48, 8), columns(cut_bottom(side, theme.ROW, 10), 2)
        self._terms(ui, side)
        if ui.button(tournament, "Tournament…", tip="A round-robin or a knockout, for three to eight."):
            names = [name for name in self.given_names if name]
            self.app.push(TournamentSetupScene(self.app, self._tournament_terms(), names))
        if ui.button(records, "Records", tip="Matches, streaks, favourite kits and habits."):
            self.app.push(RecordsScene(self.app))
        pressed = ui.button(begin, "Begin", primary=True, size=theme.LARGE, autofocus=True, disabled=fault)
        if (pressed or opened) and not fault:
            self.app.push(scene_for(self.app, Match(self.terms())))

    def terms(self) -> MatchTerms:
        terms = replace(
            self._tournament_terms(), blue=self.picker.opponent, names=self.given_names, handicap=self.handicap
        )
        if self.kit_rule == OWN:
            return replace(terms, rack=tuple(self.kept_fighters), fixed=True, draft=False)
        return terms

    def _tournament_terms(self) -> MatchTerms:
        """The terms that do not depend on who plays."""
        arenas = [self.picker.choice.level]
        if self.rotate_arenas:  # every third, so that the ground changes from bout to bout
            rest = self.arenas[self.picker.index :] + self.arenas[: self.picker.index]
            arenas = [arena for start in range(3) for arena in rest[start::3]]
        draft, handicap = self.kit_rule != RACK, EVEN if self.handicap else None
        kits = kit_pool_for(arenas, () if draft else self.selected_fighters)
        return MatchTerms(
            tuple(arenas), kits, fresh_seed(), self.best_of, draft=draft, handicap=handicap, clock=self.clock
        )

    def _arena(self, ui: Ui, room: Rect, arena: Level) -> None:
        bar = cut_top(room, 34, 6)
        toggle = cut_right(bar, 112, 8)
        ui.label(bar, arena.name, 26, title=True, terms=False)
        ui.paragraph(cut_bottom(room, 44, 10), arena.briefing, colour=theme.MUTED)
        self.picker.draw_preview(ui, room, arena, toggle)

    def _players(self, ui: Ui, room: Rect) -> str | None:
        """Their names, keys and record. Returns why the names cannot be used, if they cannot."""
        devices, note = Devices(self.app, self.humans), cut_bottom(room, 22, 6)
        for seat, (side, place) in enumerate(zip(SIDES, columns(room, 2, 24), strict=True)):
            if side not in self.humans:
                ui.label(place, self.names[seat], 26, theme.SIDES[side], bold=True, align="centre", terms=False)
                continue
            device = f"gamepad {seat + 1}" if devices.on_pad(side) else "keyboard"
            ui.label(cut_top(place, 20, 3), f"{side.capitalize()}: {device}", theme.SMALL, theme.SIDES[side], bold=True)
            field, typed = cut_top(place, theme.ROW, 8), self.typed_names[seat]
            self.typed_names[seat] = ui.field(field, f"{side} name", typed, "Name, if you like", limit=LONGEST_NAME)
            for key, cap in zip(KEYS, grid(place, 4, 2, 3), strict=True):
                ui.keycap(cap, devices.cap(side, key), theme.SIDES[side])
        fault, pair = name_fault(self.names[: len(self.humans)]), {name.casefold() for name in self.names}
        records = (standing(each) for each in self.rivalries if {name.casefold() for name in each.names} == pair)
        text = fault or next(records, "With names, the game keeps your record.")
        ui.label(note, text, 15, theme.WARN if fault else theme.MUTED, align="centre", terms=False)
        return fault

    def _terms(self, ui: Ui, room: Rect) -> None:
        self.picker.draw_opponent(ui, cut_top(room, 24 + theme.ROW, 10))
        length, clock = columns(cut_top(room, 24 + theme.ROW, 8), (1, 1.3), 16)
        ui.heading(cut_top(length, 20, 4), "Best of")
        self.best_of = ui.choice(length, "best of", _LENGTHS, self.best_of)
        ui.heading(cut_top(clock, 20, 4), "Turn clock", tip="When it runs out, whoever has not chosen Sets up.")
        self.clock = ui.choice(clock, "clock", _CLOCKS, self.clock, lambda each: f"{each} s" if each else "Off")
        self.rotate_arenas = ui.toggle(cut_top(room, 30, 8), "Another arena for each bout", self.rotate_arenas)
        ui.heading(cut_top(room, 20, 4), "Handicap", tip="Health and Attack are changed to give each bout these odds.")
        row = cut_top(room, theme.ROW, 10)
        self.handicap = ui.dropdown(row, "handicap", _HANDICAPS, self.handicap, self._handicap_name)
        ui.heading(cut_top(room, 20, 4), "Kits")
        row = cut_top(room, theme.ROW, 8)
        self.kit_rule = ui.choice(row, "kits", tuple(_KIT_RULES), self.kit_rule, tips=_KIT_RULES.get, size=14)
        if self.kit_rule == OWN:
            self._kept_fighters(ui, room)
        elif self.kit_rule == RACK:
            self._rack_fighters(ui, room)
        else:
            ui.paragraph(room, _KIT_RULES[DRAFT], theme.SMALL, theme.MUTED, terms=False)

    def _handicap_name(self, chance: int | None) -> str:
        if chance is None:
            return "None"
        if chance == EVEN:
            return "An even fight, whatever the kits"
        return f"{self.names[0 if chance > EVEN else 1]} has {max(chance, 100 - chance)}% in each bout"

    def _warning(self, fighter: NamedKit) -> str | None:
        return unspent_warning(self.picker.choice.level.rules, fighter)

    def _kept_fighters(self, ui: Ui, room: Rect) -> None:
        for seat, side in enumerate(SIDES):
            row, kept = cut_top(room, theme.ROW, 2), self.kept_fighters[seat]
            ui.label(cut_left(row, 130, 6), self.names[seat], colour=theme.SIDES[side], bold=True, terms=False)
            self.kept_fighters[seat] = ui.dropdown(
                row, f"{side} fighter", self.all_fighters, kept, lambda each: each.title
            )
            ui.label(
                cut_top(room, 20, 2), self._warning(kept) or "", theme.SMALL, theme.WARN, align="right", terms=False
            )

    def _rack_fighters(self, ui: Ui, room: Rect) -> None:
        ui.heading(cut_top(room, 20, 4), f"Your fighters: {len(self.selected_fighters)} of {MOST_SAVED} places")
        if not self.own:
            ui.paragraph(room, "Build one under Fighters, and he joins the standard kits.", theme.SMALL, theme.MUTED)
            return
        with ui.scroll(room, "own") as rows:
            for number, each in enumerate(self.own):
                was = each in self.selected_fighters
                row = cut_top(rows, 28, 2)
                if warning := self._warning(each):
                    ui.label(cut_right(row, 110), "points unspent", theme.SMALL, theme.WARN, tip=warning, terms=False)
                now = ui.toggle(row, each.name, was, id=f"own {number}", tip=kit_name(each.kit))
                if now and not was:
                    self.selected_fighters = [*self.selected_fighters, each][-MOST_SAVED:]
                elif was and not now:
                    self.selected_fighters.remove(each)


def _arena_row(ui: Ui, rect: Rect, choice: LevelChoice, selected: bool) -> None:
    arena, room = choice.level, inset(rect, 8, 6)
    picture = cut_left(room, 92, 10)
    ui.image(pictures.thumbnail(arena, ui.px(picture).size), picture)
    words, ground = centred(room, room.w, 42), ground_of(arena)
    ui.label(cut_top(words, 22), arena.name, bold=True, terms=False)
    pits = ", pits" if any(Terrain.PIT in row for row in arena.map) else ""
    ui.label(words, f"{ground.capitalize()}{pits}", theme.SMALL, theme.GROUNDS[ground])
