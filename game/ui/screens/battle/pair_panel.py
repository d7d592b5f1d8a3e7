"""The pair panel: two fighters face to face, with their Speed dice, the range ladder and the odds."""

from collections.abc import Mapping

from pygame import Rect

from game.modes.battle.coach import Banner
from game.rules.ground import LONGEST_RANGE, RANGE_NAMES, Ground
from game.rules.notation import weapon_name
from game.rules.orders import Action, Orders
from game.rules.reach import Reach
from game.rules.speed import SpeedRoll
from game.rules.view import EngagementView, View
from game.text.kits import extras, range_of
from game.text.numbers import signed, tiles, with_minus
from game.ui.board import pictures
from game.ui.screens.battle.odds_grid import OddsGrid
from game.ui.widgets import Run, Ui, centred, columns, cut_left, cut_right, cut_top, inset, theme

NO_BANNER = Banner("")
_PENALTIES = {Reach.AT_BAY: "at bay", Reach.CROWDED: "crowded"}


class PairPanel:
    """Needs about 340 by 500 units, and 80 more to spell out a chosen order."""

    def __init__(self) -> None:
        self.grid = OddsGrid()
        self.shown = False
        """In a battle it is hidden until asked for."""
        self._pointed_at = False

    def point_at(self, pointed_at: bool) -> None:
        """It opens when a lesson begins to speak of it, and shuts when the lesson moves on."""
        if pointed_at != self._pointed_at:
            self.shown = self._pointed_at = pointed_at

    def draw(self, ui: Ui, room: Rect, view: View, fighter: str, foe: str, names: Mapping[str, str]) -> None:
        """Draw it with no order chosen. Cuts what it needs off the top of `room`."""
        draw_matchup(ui, room, view, fighter, foe, names)
        if foe in view.engagements[fighter] and not view.state.result:
            self.draw_odds(ui, room, view, fighter, foe)

    def draw_odds(
        self,
        ui: Ui,
        room: Rect,
        view: View,
        fighter: str,
        foe: str,
        orders: Orders | None = None,
        hovered_order: Action | None = None,
        banner: Banner = NO_BANNER,
    ) -> Action | None:
        """`orders` are his side's. Returns an order that was clicked on."""
        part, self.grid.framed = room.copy(), banner.reply
        clicked = self.grid.draw(ui, room, view, fighter, foe, orders, hovered_order)
        _apply_banner(ui, cut_top(part, room.y - part.y), "odds", banner)
        return clicked


def matchup_height(view: View) -> int:
    """The greatest height that `draw_matchup` takes."""
    return 88 + 80 + (98 if view.level.rules.options.ranges else 0)


def draw_matchup(
    ui: Ui, room: Rect, view: View, fighter: str, foe: str, names: Mapping[str, str], banner: Banner = NO_BANNER
) -> None:
    """The two fighters, their Speed and the range ladder, cut off the top of `room`."""
    pair, options = view.engagements[fighter].get(foe), view.level.rules.options
    for id_, half, mirrored in zip((fighter, foe), columns(cut_top(room, 84, 4), 2, 12), (False, True), strict=True):
        _card(ui, half, view, id_, names[id_], mirrored)
    if pair and options.speed and not view.state.result:
        _speed(ui, part := cut_top(room, 76, 4), view, fighter, foe, pair)
        _apply_banner(ui, part, "speed", banner)
    elif pair and not options.speed:
        ui.label(cut_top(room, 76, 4), "No Speed roll here: everyone is ready.", 14, theme.MUTED, align="centre")
    if options.ranges:
        _ladder(ui, part := cut_top(room, 92, 6), view, fighter, foe, pair)
        _apply_banner(ui, part, "range", banner)


def spotlight(ui: Ui, rect: Rect, highlighted: bool) -> None:
    """Outline the part of the screen that a lesson points at."""
    if highlighted:
        ui.box(rect.inflate(12, 6), None, theme.alpha(theme.WHITE, 70), 10, 5)
        ui.box(rect.inflate(8, 2), None, theme.WHITE, 8, 2)


def _apply_banner(ui: Ui, rect: Rect, part: str, banner: Banner) -> None:
    if part in banner.dimmed:
        ui.fill(rect.inflate(12, 2), theme.alpha(theme.PANEL, 195))
    spotlight(ui, rect, part in banner.highlight)


def _card(ui: Ui, rect: Rect, view: View, id_: str, name: str, mirrored: bool) -> None:
    man, align, cut = view.fighters[id_], "right" if mirrored else "left", cut_right if mirrored else cut_left
    colour, weapon = theme.SIDES[man.side], view.arms[id_].main.weapon
    top = cut_top(rect, 48, 1)
    portrait = cut(top, 48, 4)
    ui.image(pictures.portrait(view.level, id_, ui.px(portrait).w), portrait)
    size = 19 if ui.text_width(name, 16, True) <= top.w else 13
    ui.label(cut_top(top, 27), name, size, colour, bold=True, align=align, terms=False)
    share = man.health / man.kit.health
    ui.progress(cut_top(top, 17), share, theme.GOOD if share > 1 / 3 else theme.BAD, f"{man.health} / {man.kit.health}")
    arms = [Run(weapon_name(weapon.id), bold=True), Run(f", {range_of(view.level.rules, man.kit)}", theme.MUTED)]
    ui.label(cut_top(rect, 18), arms, 14, align=align)
    ui.label(rect, extras(man.kit), 13, theme.MUTED, align=align)


def _speed(ui: Ui, rect: Rect, view: View, fighter: str, foe: str, pair: EngagementView) -> None:
    numbers = view.level.rules.numbers
    ui.heading(cut_top(rect, 20, 1), f"Speed: {numbers.ready} or more is ready")
    halves = zip((fighter, foe), (pair.roll, pair.foe_roll), columns(rect, 2, 8), (False, True), strict=True)
    for id_, roll, half, mirrored in halves:
        align, colour = "right" if mirrored else "left", theme.SIDES[view.fighters[id_].side]
        ui.die(centred((cut_right if mirrored else cut_left)(half, 42, 6), 42, 42), roll.die, colour, roll.ready)
        verdict = Run("ready", theme.GOOD, True) if roll.ready else Run("not ready", theme.WARN, True)
        total = Run(f"{with_minus(roll.total)}  ", bold=True)
        ui.label(cut_top(half, 22), [total, verdict], 17, align=align)
        for terms in _speed_terms(roll):
            ui.label(cut_top(half, 16), terms, 13, theme.MUTED, align=align)


def _speed_terms(roll: SpeedRoll) -> tuple[str, str]:
    terms = [f"{signed(roll.speed)} Speed"]
    if roll.penalty:
        terms.append(f"{signed(-roll.penalty)} {_PENALTIES.get(roll.reach, 'reach')}")
    if roll.edge:
        terms.append(f"{signed(roll.edge)} edge")
    terms += {"inside": ["now inside"], "opening": ["opening"], None: []}[roll.gain]
    split = 1 if len(terms) < 3 else 2
    return ", ".join(terms[:split]), ", ".join(terms[split:])


def _ladder(ui: Ui, rect: Rect, view: View, fighter: str, foe: str, pair: EngagementView | None) -> None:
    ground = pair.footing.gap.ground if pair else Ground.OPEN
    room = (
        f"Range: {ground} ground allows {'up to ' if LONGEST_RANGE[ground] > 1 else ''}{tiles(LONGEST_RANGE[ground])}"
    )
    ui.heading(cut_top(rect, 20, 3), room if pair else "Range, once they meet")
    for distance, cell in enumerate(columns(rect, 4, 4), 1):
        here, cramped = pair is not None and pair.footing.gap.distance == distance, distance > LONGEST_RANGE[ground]
        ui.box(cell, theme.SUNKEN if cramped else theme.RAISED, theme.GOLD if here else None, width=2 if here else 1)
        ui.tip(cell, _rung_tip(ground, distance, cramped), f"{tiles(distance)}: {RANGE_NAMES[distance]} range")
        inside, ink = inset(cell, 2, 3), theme.TEXT if here else theme.MUTED
        ui.label(cut_top(inside, 17), tiles(distance), 14, ink, bold=not cramped, align="centre", terms=False)
        name = "no room" if cramped and not here else RANGE_NAMES[distance]
        ui.label(cut_top(inside, 15, 1), name, 12, theme.MUTED, align="centre", terms=False)
        for id_, other, half in zip((fighter, foe), (foe, fighter), columns(inside, 2, 0), strict=True):
            arms = view.arms[id_]
            hand = (
                view.engagements[id_][other].footing.hand
                if here
                else arms.off
                if arms.off and distance == 1
                else arms.main
            )
            modifier, colour = hand.weapon.modifiers[distance - 1], theme.SIDES[view.fighters[id_].side]
            text = "X" if modifier is None else signed(modifier)
            ink = theme.mix(colour, theme.SUNKEN, 0.2 if cramped else 0)
            ui.label(half, text, 19, ink, bold=not cramped, align="centre", terms=False)


def _rung_tip(ground: str, distance: int, cramped: bool) -> str:
    text = f"What each weapon adds to its tests at {tiles(distance)}: this fighter's on the left. X cannot attack."
    return f"{text} On {ground.capitalize()} ground nobody can attack from this far." if cramped else text
