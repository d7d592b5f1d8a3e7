"""The kit screen. There is no cursor to watch: each player types the two keys on his card, both at once."""

from pygame import MOUSEMOTION, Event, Rect

from game.modes.duel.arenas import ground_of
from game.modes.duel.kit_pool import POOL_COLUMNS, code_of, place_of
from game.modes.duel.match import Match
from game.modes.duel.secret_input import SecretInput
from game.odds.summary import REFERENCE_FOE, duel_odds
from game.rules.level import SIDES, Side
from game.rules.notation import weapon_name
from game.rules.orders import Action
from game.text.chances import percent
from game.ui.board import pictures
from game.ui.parts.kit_cards import kit_tip, lines_of, portrait
from game.ui.screens.duel.devices import KEY_INKS, Devices
from game.ui.screens.duel.handicap import opening_scene
from game.ui.screens.duel.match_scene import MatchScene, choice_badge
from game.ui.shell.app import App
from game.ui.widgets import (
    Run,
    Text,
    Ui,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    grid,
    inset,
    theme,
)

_COUNTDOWN = 1.5
"""Seconds in which to change a pick, once both have picked."""

_DWELL = 0.35  # the mouse must rest so long on a card before the others are compared with it


class PickScene(MatchScene):
    def __init__(self, app: App, match: Match, devices: Devices | None = None) -> None:
        super().__init__(app, match, devices)
        self.entry = SecretInput[Action](match.humans, 2, _COUNTDOWN if len(match.humans) > 1 else _COUNTDOWN / 3)
        self.ground = ground_of(match.arena)
        reference = (place for place in match.on_offer if match.terms.rack[place].kit == REFERENCE_FOE)
        self.compared = next(reference, match.on_offer[0])
        self._pointed: tuple[int, float] | None = None
        self._mouse_in_use = False  # a mouse that was merely left lying on a card must not hide the others with its tip

    def resume(self) -> None:
        self.entry.restart_countdown()

    def handle(self, event: Event) -> bool:
        press = self.devices.press(event)
        self._mouse_in_use = event.type == MOUSEMOTION or (self._mouse_in_use and not press)
        if press and not getattr(event, "repeat", False):
            self.entry.press(*press)
            self.app.sound.play("click")
        return press is not None

    def update(self, dt: float) -> None:
        super().update(dt)
        self.entry.update(dt)
        if (codes := self.entry.revealed()) is not None:
            self._begin({side: place_of(*code) for side, code in codes.items()})

    def _begin(self, picks: dict[Side, int]) -> None:
        dealt = {
            side: "that kit is retired" if place in self.match.retired else "no card has those keys"
            for side, place in picks.items()
            if place not in self.match.on_offer
        }
        self.app.replace(opening_scene(self.app, self.match, self.devices, picks, dealt))

    def draw(self, ui: Ui) -> None:
        match = self.match
        room = self.frame(ui, "Pick your kit", self.bout_label)
        down = -(-len(match.terms.rack) // POOL_COLUMNS)
        top = cut_top(room, max(132, min(230, room.h - 30 - down * 114)), 6)
        red, blue = cut_left(top, 300, 10), cut_right(top, 300, 10)
        self._arena(ui, ui.panel(top, pad=8))
        for side, panel in zip(SIDES, (red, blue), strict=True):
            self._player(ui, ui.panel(panel, pad=12), side)
        name = Run(match.terms.rack[self.compared].title, theme.GOLD, bold=True)
        note: Text = [
            "Each card shows its chance against ",
            name,
            ", with best play. Point at any kit to compare with it.",
        ]
        ui.label(cut_top(room, 22, 4), note, theme.SMALL, theme.MUTED, align="centre", terms=False)
        room.h = min(room.h, down * 170)
        pointed = None
        for place, cell in enumerate(grid(room, POOL_COLUMNS, down, 6)[: len(match.terms.rack)]):
            pointed = place if self._card(ui, cell, place) else pointed
        self._compare_with_pointed(ui, pointed)

    def _compare_with_pointed(self, ui: Ui, pointed: int | None) -> None:
        if pointed is None or pointed == self.compared:
            self._pointed = None
        elif self._pointed is None or self._pointed[0] != pointed:
            self._pointed = pointed, ui.input.time
        elif ui.input.time - self._pointed[1] >= _DWELL:
            self.compared = pointed

    def _arena(self, ui: Ui, room: Rect) -> None:
        arena = self.match.arena
        picture = cut_left(room, min(room.w // 2, room.h * 3 // 2), 14)
        ui.image(pictures.thumbnail(arena, ui.px(picture).size), picture)
        room = centred(room, room.w, min(room.h, 130))
        ui.label(cut_top(room, 28, 2), arena.name, 22, theme.TEXT, title=True, terms=False)
        ground = centred(cut_top(room, 22, 4), room.w, 22)
        ui.chip(cut_left(ground, 150), f"{self.ground.capitalize()} ground", theme.GROUNDS[self.ground])
        ui.paragraph(room, arena.briefing, theme.SMALL, theme.MUTED)

    def _player(self, ui: Ui, room: Rect, side: Side) -> None:
        ui.label(cut_top(room, 24, 2), self.match.name(side), theme.LARGE, theme.SIDES[side], bold=True, terms=False)
        foot = cut_bottom(room, 34, 4)
        if side not in self.match.humans:
            ui.paragraph(room, "Picks without seeing yours.", theme.SMALL, theme.MUTED)
            choice_badge(ui, foot, side, "Picked", True)
            return
        if len(self.match.humans) == 1:
            text = "Click a kit, or type the two keys on its card."
        else:
            text = f"Type the two {side} keys on your kit's card. Nobody sees which. Type again to change."
            if room.h > 56:
                text += " Any other two keys deal you one by lot."
        ui.paragraph(room, text, theme.SMALL, theme.MUTED, terms=False)
        presses = self.entry.presses(side)
        choice_badge(
            ui, foot, side, ("First key…", "Second key…", "Picked")[presses], presses == 2, self.entry.countdown
        )

    def _chance(self, ui: Ui, rect: Rect, place: int) -> None:
        rack, rules = self.match.terms.rack, self.match.arena.rules
        if place == self.compared:
            ui.label(rect, "compared", theme.SMALL, theme.GOLD, bold=True, terms=False)
        elif odds := self.answers.get(duel_odds, rules, rack[place].kit, rack[self.compared].kit, self.ground):
            colour = theme.mix(theme.TEXT, theme.GOOD if odds.chance > 0.5 else theme.BAD, abs(odds.chance - 0.5) * 6)
            ui.label(rect, percent(odds.chance), 19, colour, bold=True)
        else:
            ui.label(rect, "…", 19, theme.FAINT)

    def _card(self, ui: Ui, rect: Rect, place: int) -> bool:
        """True if it is being pointed at."""
        match, rules = self.match, self.match.arena.rules
        each, won_for, alone = match.terms.rack[place], match.retired.get(place), len(match.humans) == 1
        pointer = ui.area(rect, f"kit {place}", not won_for, label=each.title, kind="button")
        ui.button_face(rect, pointer, disabled=bool(won_for))
        inside = inset(rect, 5, 4)
        keys = cut_bottom(inside, 21, 2)
        portrait(ui, cut_left(inside, inside.w * 3 // 8, 3), rules, each.kit, won_for or "red")
        inside = centred(inside, inside.w, min(inside.h, 64))
        chance, ink = cut_bottom(inside, 22), theme.FAINT if won_for else theme.TEXT
        name, caption = lines_of(rules, each)
        caption = weapon_name(each.kit.weapon).lower() if each.name else caption
        ui.label(cut_top(inside, 19), name, 15, ink, bold=True, terms=False)
        ui.label(cut_top(inside, 16), caption, 13, theme.FAINT if won_for else theme.MUTED, terms=False)
        if won_for:
            ui.label(chance, "Retired", colour=theme.WARN, bold=True, terms=False)
            ui.label(keys, f"It won for {self.match.name(won_for)}", 13, theme.MUTED, align="centre", terms=False)
            return False
        self._chance(ui, chance, place)
        for side, half in zip(SIDES, columns(keys, 2, 14), strict=True):
            for key, cap in zip(code_of(place), columns(half, 2, 2), strict=True):
                if side in match.humans:
                    ui.keycap(cap, self.devices.cap(side, key), KEY_INKS[side])
        if pointing := self._mouse_in_use or ui.input.focus_visible:
            kit_tip(ui, rect, rules, each, pointer.id)
        if ui.activated(pointer):
            self.compared = place
            if alone:
                self._begin({match.humans[0]: place})
            else:
                self.app.toast("A click would show your pick: type the two keys on the card.")
        return pointing and ui.input.pointed_at == pointer.id
