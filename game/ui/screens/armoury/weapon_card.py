"""One weapon's card in the armoury: a figure, its reach and ranges, and its odds on each ground."""

from statistics import fmean

from pygame import Rect

from game.odds.position import Odds
from game.odds.summary import odds_by_ground
from game.rules.ground import GROUNDS, RANGE_NAMES, Ground
from game.rules.kit import Kit
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.weapons import IGNORES_SHIELD, PIKE, PIKE_LENGTHS, Weapon
from game.text.chances import percent
from game.text.numbers import plural, signed, span
from game.ui.board import pictures
from game.ui.shell.jobs import Answers
from game.ui.widgets import Ui, centred, columns, cut_left, cut_right, cut_top, inset, rows, theme

FOES = ("dagger", "short-sword", "broadsword", "greatsword", "halberd")
"""A spread of lengths, against which a weapon's grounds are compared."""
LONGEST_REACH = PIKE_LENGTHS[-1]


def modifier_cell(ui: Ui, place: Rect, modifier: int | None, size: int) -> None:
    if modifier is None:
        ui.label(place, "X", size, theme.MUTED, align="centre")
        return
    tint, strength = (theme.GOOD, 0.2 + 0.1 * modifier) if modifier >= 0 else (theme.BAD, 0.06 - 0.045 * modifier)
    ui.box(place, theme.mix(theme.SUNKEN, tint if modifier else theme.MUTED, strength), radius=4)
    ui.label(place, signed(modifier), size, bold=modifier > 0, align="centre")


def weapon_card(ui: Ui, room: Rect, rules: Ruleset, weapon: Weapon, answers: Answers) -> None:
    top = cut_top(room, min(300, room.h - 400), 8)
    frame = cut_left(top, top.h, 20)
    ui.box(frame, theme.mix(theme.RAISED, theme.GOOD, 0.12), theme.LINE, 8, sheen=0.12)
    ui.image(pictures.figure(Kit(weapon.id), "red", ui.px(inset(frame, 4)).h), frame)
    ui.label(cut_top(top, 38), weapon_name(weapon.id), theme.TITLE, theme.GOLD, title=True, terms=False)
    ui.label(cut_top(top, 24, 8), _traits(weapon), 15, theme.MUTED)
    numbers = {"Damage": str(weapon.damage), "Pierce": str(weapon.pierce), "Speed": signed(weapon.speed)}
    for place, (name, value) in zip(columns(cut_top(top, 52, 8), 3), numbers.items(), strict=True):
        ui.box(place, theme.SUNKEN)
        ui.explain(place, name)
        ui.label(cut_top(place, 32).move(0, 2), value, 24, bold=True, align="centre")
        ui.label(place.move(0, -3), name, 13, theme.MUTED, align="centre", terms=False)
    _reach(ui, top, weapon)
    _ranges(ui, cut_top(room, 124, 12), weapon)
    _grounds(ui, room, rules, weapon, answers)


def _traits(weapon: Weapon) -> str:
    parts = [("Natural weapon", "One-handed", "Two-handed")[weapon.hands]]
    if IGNORES_SHIELD in weapon.traits:
        parts.append("ignores a shield")
    if weapon.id == PIKE:
        parts.append(f"reach {PIKE_LENGTHS[0]} to {PIKE_LENGTHS[-1]} by length")
    if weapon.extended is not None:
        parts.append("passes friends")
    return ", ".join(parts)


def _reach(ui: Ui, room: Rect, weapon: Weapon) -> None:
    ui.heading(cut_top(room, 24, 2), f"Reach {span(weapon.reach_min, weapon.reach_max)}")
    for reach, place in enumerate(columns(cut_top(room, 24), LONGEST_REACH + 1, 3)):
        within = weapon.reach_min <= reach <= weapon.reach_max
        ui.box(place, theme.GOLD if within else theme.SUNKEN, radius=4)
        ui.label(place, str(reach), theme.SMALL, theme.INK if within else theme.FAINT, bold=within, align="centre")


def _ranges(ui: Ui, room: Rect, weapon: Weapon) -> None:
    ui.heading(cut_top(room, 24, 4), "Range modifiers")
    for tiles, (place, modifier) in enumerate(zip(columns(room, 4), weapon.modifiers, strict=True), start=1):
        ui.box(place, theme.SUNKEN)
        name = f"{RANGE_NAMES[tiles]}, {plural(tiles, 'tile')}"
        ui.label(cut_top(place, 36), name, 15, theme.MUTED, align="centre")
        if modifier is None:
            ui.label(place.move(0, -6), "cannot attack", colour=theme.FAINT, align="centre")
        else:
            modifier_cell(ui, centred(place, 72, 44).move(0, -6), modifier, 26)


def _grounds(ui: Ui, room: Rect, rules: Ruleset, weapon: Weapon, answers: Answers) -> None:
    known: list[dict[Ground, Odds]] = []
    for foe in FOES:  # one job at a time, so that scrolling through the list queues little work
        if (odds := answers.get(odds_by_ground, rules, Kit(weapon.id), Kit(foe))) is None:
            ui.animate()
            break
        known.append(odds)
    complete = len(known) == len(FOES)
    means = {ground: fmean(odds[ground].chance for odds in known) for ground in Ground} if complete else {}
    best = max(means, key=means.__getitem__, default=None)
    ui.heading(cut_top(room, 24, 2), f"Best ground: {'working it out…' if best is None else _name(best)}")
    about = "Duel odds for a standard fighter with this weapon, against each of these."
    ui.label(cut_top(room, 22, 4), about, theme.SMALL, theme.MUTED)
    shares = (1.45, *[1.0] * len(FOES), 1.2)
    for place, name in zip(columns(cut_top(room, 24, 2), shares, 4)[1:], (*FOES, "mean"), strict=True):
        ui.label(place, weapon_name(name), theme.SMALL, theme.MUTED, bold=True, align="centre")
    for ground, row in zip(GROUNDS, rows(cut_top(room, min(room.h, 200)), len(GROUNDS), 6), strict=True):
        ui.box(row, theme.SUNKEN, theme.GOLD if ground is best else None, width=2)
        first, *cells, last = columns(row, shares, 4)
        swatch = cut_left(first, 42)
        ui.image(pictures.ground_swatch(ground, ui.px(centred(swatch, 24, 24)).w), swatch)
        ui.label(first, _name(ground), bold=True, terms=False)
        ui.explain(first, _name(ground))
        for place, odds in zip(cells, known, strict=False):
            chance = odds[ground].chance
            tint = theme.mix(theme.PANEL, theme.GOOD if chance > 0.5 else theme.BAD, abs(chance - 0.5) * 0.8)
            ui.box(inset(place, 2, 7), tint, radius=4)
            ui.label(place, percent(chance), align="centre")
        if means:
            if ground is best:
                ui.icon(centred(cut_right(last.copy(), 30), 14, 14), "star", theme.GOLD)
            ink = theme.GOLD if ground is best else theme.TEXT
            ui.label(last, percent(means[ground]), 18, ink, bold=True, align="centre")


def _name(ground: Ground) -> str:
    return ground.name.title()
