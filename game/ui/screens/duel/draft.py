"""The open draft: six kits under the six left-hand keys. The players ban one each and pick one each, in turn."""

from pygame import Event, Rect

from game.modes.duel.arenas import ground_of
from game.modes.duel.draft import Draft, Step
from game.modes.duel.match import Match
from game.modes.duel.orders import KEYS
from game.odds.summary import duel_odds
from game.rules.level import OTHER, Side
from game.text.chances import percent
from game.text.kits import extras, plain_facts
from game.ui.board import pictures
from game.ui.board.faces import face_of
from game.ui.parts.kit_cards import lines_of, portrait
from game.ui.screens.duel.devices import KEY_INKS, Devices
from game.ui.screens.duel.handicap import opening_scene
from game.ui.screens.duel.match_scene import MatchScene
from game.ui.shell.app import App
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, grid, inset, theme

CARD_KEYS = (*KEYS[:3], *KEYS[4:7])
"""They lie on the keyboard as the cards do on the screen."""

_MOST_FACTS = 6
_LENGTH = "The longer weapon slows the shorter until that gets inside, and is then slowed itself."
_PAUSE = 0.6  # seconds before the AI's choice, and after the last pick


class DraftScene(MatchScene):
    def __init__(self, app: App, match: Match, devices: Devices | None = None) -> None:
        super().__init__(app, match, devices)
        self.draft = Draft(match)
        self.ground = ground_of(match.arena)
        self._waited = 0.0

    @property
    def _chooser(self) -> Side | None:
        """The human whose turn it is."""
        step = self.draft.step
        return step.side if step and step.side in self.match.humans else None

    def handle(self, event: Event) -> bool:
        press = self.devices.press(event)
        if press and self.draft.step and not getattr(event, "repeat", False):
            side, key = press
            place = dict(zip(CARD_KEYS, self.draft.offer, strict=False)).get(key)
            if side == self._chooser and place is not None and self._take(place):
                self.app.sound.play("click")
            else:
                self.app.sound.play("refuse")
        return press is not None

    def _take(self, place: int) -> bool:
        self._waited = 0.0
        return self.draft.take(place)

    def update(self, dt: float) -> None:
        super().update(dt)
        self._waited += dt
        if self._chooser or self._waited < _PAUSE:
            return
        if self.draft.step:
            self._take(self.draft.ai_choice())
            self.app.sound.play("click")
        else:
            self.app.replace(opening_scene(self.app, self.match, self.devices, self.draft.picks))

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, self.match.arena.name, self.bout_label)
        room = centred(room, min(room.w, 1400), min(room.h, 760))
        self._prompt(ui, cut_top(room, 92, 10))
        for index, cell in enumerate(grid(room, 3, 2, 12)[: len(self.draft.offer)]):
            self._card(ui, cell, index)
        if not self._chooser:
            ui.animate()

    def _prompt(self, ui: Ui, room: Rect) -> None:
        arena, step = self.match.arena, self.draft.step
        picture, ground = cut_left(room, 200, 10), cut_right(room, 200, 10)
        ui.image(pictures.thumbnail(arena, ui.px(picture).size), picture)
        ui.chip(centred(ground, 170, 26), f"{self.ground.capitalize()} ground", theme.GROUNDS[self.ground])
        words = f"{self.match.name(step.side)}: {step.does} a kit" if step else "To arms"
        colour = theme.SIDES[step.side] if step else theme.GOLD
        ui.label(cut_top(room, 56, 4), words, 38, colour, title=True, align="centre", terms=False)
        for each, cell in zip(self.draft.steps, columns(centred(room, min(room.w, 780), 26), 4), strict=True):
            ink = theme.SIDES[each.side] if each == step else theme.FAINT
            words = f"{self.match.name(each.side)} {each.does}s"
            ui.label(cell, words, theme.SMALL, ink, bold=each == step, align="centre", terms=False)

    def _card(self, ui: Ui, rect: Rect, index: int) -> None:
        place, rules, chooser = self.draft.offer[index], self.ruleset, self._chooser
        each, taken = self.match.terms.rack[place], self.draft.taken.get(place)
        banned = taken is not None and taken.does == "ban"
        pointer = ui.area(rect, f"card {index}", not taken, label=each.title, kind="button")
        accent = theme.SIDES[taken.side] if taken else theme.GOLD
        ui.button_face(rect, pointer, accent, selected=bool(taken) and not banned, disabled=banned)
        room = inset(rect, 14, 10)
        foot, figure = cut_bottom(room, 38, 6), cut_left(room, room.w * 2 // 5, 12)
        side = taken.side if taken else chooser or "red"
        face = face_of(each.name or self.match.name(side)) if taken and not banned else None
        portrait(ui, figure, rules, each.kit, side, face)
        if banned:
            ui.box(inset(rect, 1), theme.alpha(theme.BACK, 190), radius=6)
        room, ink = centred(room, room.w, min(room.h, 200)), theme.FAINT if banned else theme.TEXT
        ui.label(cut_top(room, 32), lines_of(rules, each)[0], 26, ink, bold=True, terms=False)
        ui.label(cut_top(room, 20, 2), extras(each.kit), 16, theme.FAINT if banned else theme.GOLD, terms=False)
        step = room.h // _MOST_FACTS
        for fact in plain_facts(rules, each.kit, self.ground):
            ui.label(cut_top(room, step), fact, 16, ink, tip=_LENGTH if "(length" in fact else None, terms=False)
        if taken:
            self._taken(ui, foot, taken)
        elif chooser:
            ui.keycap(cut_left(foot, 56, 10), self.devices.cap(chooser, CARD_KEYS[index]), KEY_INKS[chooser])
            self._chance(ui, foot, place, chooser)
            if ui.activated(pointer):
                self._take(place)

    def _taken(self, ui: Ui, rect: Rect, step: Step) -> None:
        name = self.match.name(step.side)
        words, ink = (f"Banned by {name}", theme.MUTED) if step.does == "ban" else (name, theme.SIDES[step.side])
        ui.label(rect, words, theme.LARGE, ink, bold=True, align="centre", terms=False)

    def _chance(self, ui: Ui, rect: Rect, place: int, side: Side) -> None:
        """Against the foe's pick, once there is one. A handicap would make the figure untrue."""
        rack, foe = self.match.terms.rack, self.draft.picks.get(OTHER[side])
        if foe is None or self.match.terms.handicap:
            return
        if odds := self.answers.get(duel_odds, self.ruleset, rack[place].kit, rack[foe].kit, self.ground):
            words = f"Wins {percent(odds.chance)} against {lines_of(self.ruleset, rack[foe])[0].lower()}"
            ui.label(rect, words, 17, theme.GOOD if odds.chance > 0.5 else theme.MUTED, bold=True, terms=False)
