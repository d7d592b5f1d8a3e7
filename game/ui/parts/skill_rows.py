"""Rows for buying skills: a stepper, the price of the next step, and how much it improves the duel odds."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pygame import Rect

from game.modes import builder
from game.modes.builder import STATS, Purchase
from game.odds.summary import REFERENCE_FOE, duel_odds
from game.rules.ground import GROUNDS, Ground
from game.rules.kit import Kit, kit_faults, skill_with, skills_of
from game.rules.ruleset import Ruleset
from game.text.chances import percent
from game.text.numbers import signed
from game.ui.shell.jobs import Answers
from game.ui.widgets import Ui, centred, columns, cut_left, cut_top, inset, theme

ROW, STEP = 32, 36
"""The height of a row, and of a row with the gap under it."""

_FULL_BAR = 0.15


@dataclass(frozen=True, slots=True)
class ReferenceDuel:
    """The duel against one foe whose odds measure what a purchase is worth."""

    answers: Answers
    rules: Ruleset
    foe: Kit = REFERENCE_FOE

    def chance(self, kit: Kit, ground: Ground) -> float | None:
        odds = self.answers.get(duel_odds, self.rules, kit, self.foe, ground)
        return odds and odds.chance


def cells(row: Rect, with_odds: bool) -> tuple[Rect, Rect, Rect, list[Rect]]:
    """Split a row into its name, value and price, and one cell for each ground."""
    row = row.copy()
    name, value = cut_left(row, 68, 4), cut_left(row, 116, 6)
    return (name, value, cut_left(row, 68, 6), columns(row, 3, 6)) if with_odds else (name, value, row, [])


def odds_heading(ui: Ui, room: Rect, kit: Kit, duel: ReferenceDuel) -> None:
    """The column headings and the kit's current chances, cut off the top of `room`."""
    names, now = cut_top(room, 20, 2), cut_top(room, ROW, 6)
    name, _, price, places = cells(now, True)
    ui.label(name.union(price), "Chance to win, with best play", theme.SMALL, theme.MUTED, terms=False)
    for ground, top, place in zip(GROUNDS, cells(names, True)[3], places, strict=True):
        ui.label(top, ground.capitalize(), theme.SMALL, theme.GROUNDS[ground], bold=True, align="centre")
        chance = duel.chance(kit, ground)
        ui.progress(place, chance or 0, theme.GROUNDS[ground], "…" if chance is None else percent(chance))


def skill_rows(
    ui: Ui,
    room: Rect,
    rules: Ruleset,
    kit: Kit,
    weapon: str,
    points: int,
    *,
    floor: Kit | None = None,
    duel: ReferenceDuel | None = None,
    parry_cap: int | None = None,
) -> Kit:
    """Speed, Attack and Parry with one weapon, cut off the top of `room`. Returns the kit as it now stands.

    At most `points` can be spent, and no skill can be lowered below its value in `floor`.
    """
    changed = kit
    for stat in STATS:
        value = getattr(skill_with(rules, kit, weapon), stat)
        fixed = floor is not None and value <= getattr(skill_with(rules, floor, weapon), stat)
        less = None if fixed else builder.untrain(rules, kit, weapon, stat)
        more = builder.train(rules, kit, weapon, stat, parry_cap)
        offer = _Offer(stat.capitalize(), f"{weapon} {stat}", value, less, more)
        changed = _row(ui, cut_top(room, ROW, STEP - ROW), offer, kit, points, duel) or changed
    return changed


def gear_rows(ui: Ui, room: Rect, rules: Ruleset, kit: Kit, points: int, duel: ReferenceDuel | None = None) -> Kit:
    """Rows for the shield and the armour, in the manner of `skill_rows`."""
    kept = replace(kit, skills=skills_of(rules, kit))
    bare, lighter = replace(kept, shield=False), replace(kept, armour=kit.armour - 1)
    less, more = bare if kit.shield else None, builder.buy_shield(rules, kit)
    no_hand = any(kit_faults(rules, replace(kept, shield=True)))
    limit_text = "" if kit.shield else "He has no hand free for one" if no_hand else "Lower his Parry first: it counts"
    shield = _Offer("Shield", "shield", int(kit.shield), less, more, ("No", "Yes").__getitem__, limit_text)
    less, more = lighter if kit.armour else None, builder.buy_armour(rules, kit)
    armour = _Offer("Armour", "armour", kit.armour, less, more, str)
    changes = [_row(ui, cut_top(room, ROW, STEP - ROW), offer, kit, points, duel) for offer in (shield, armour)]
    return next(filter(None, changes), kit)


@dataclass(frozen=True, slots=True)
class _Offer:
    name: str
    id: str
    value: int
    less: Kit | None
    more: Purchase | None
    shown: Callable[[int], str] = signed
    limit_text: str = "As high as it goes"


def _row(ui: Ui, row: Rect, offer: _Offer, kit: Kit, points: int, duel: ReferenceDuel | None) -> Kit | None:
    name, control, price, places = cells(row, duel is not None)
    value, more = offer.value, offer.more
    affordable = more is not None and more.cost <= points
    least, most = value - 1 if offer.less else value, value + 1 if affordable else value
    ui.label(name, offer.name)
    moved = ui.stepper(control, offer.id, value, least, most, name=offer.shown)
    if more is None:
        ui.label(price.unionall(places), offer.limit_text, 13, theme.FAINT, terms=False)
    else:
        ui.label(price, f"costs {more.cost}", theme.SMALL, theme.GOLD if affordable else theme.FAINT, terms=False)
        for ground, place in zip(GROUNDS, places, strict=False):
            assert duel
            _gain(ui, place, duel.chance(kit, ground), duel.chance(more.kit, ground), more.cost, affordable)
    return more.kit if more and moved > value else offer.less if moved < value else None


def _gain(ui: Ui, rect: Rect, before: float | None, after: float | None, cost: int, affordable: bool) -> None:
    rect = inset(rect, 0, 2)
    ui.box(rect, theme.SUNKEN, radius=4)
    if before is None or after is None:
        ui.label(rect, "…", colour=theme.FAINT, align="centre")
        return
    gain = after - before
    length = round(rect.w * min(max(gain / _FULL_BAR, 0), 1))
    fill = theme.mix(theme.SUNKEN, theme.GOOD, 0.42 if affordable else 0.16)
    ui.box(Rect(rect.topleft, (length, rect.h)), fill, radius=4)
    text = f"{100 * gain:+.1f}".replace("-0.0", "+0.0").replace("-", "−")
    ink = theme.TEXT if affordable else theme.FAINT
    ui.label(centred(rect, rect.w, 20), text, theme.SMALL, ink, bold=True, align="centre")
    each = f": {100 * gain / cost:.1f} for each point spent" if cost > 1 else ""
    ui.tip(rect, f"His chance to win goes from {before:.1%} to {after:.1%}{each}.")
