"""The Fighters tab when a fighter is selected: who he is, how he is led, what he carries and how he looks."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.design.bands import band_of
from game.editor import fighter_edits, group_edits, references, scene_text
from game.editor.marking import RouteOf
from game.editor.state import EditorState
from game.modes import builder
from game.rules.arms import arms_of
from game.rules.kit import LEAST_SKILL, MOST_ARMOUR, MOST_DEXTERITY, MOST_HEALTH, MOST_MOVE, Kit, skill_with, skills_of
from game.rules.level import FIGURES, SIDES, SIZES, STANCES, Fighter, Figure, Level, Side, Stance
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.skills import TOP_RUNG
from game.rules.terrain import Tile
from game.rules.weapons import family
from game.text.names import names_of
from game.text.numbers import plural, signed
from game.text.stances import DUTIES
from game.ui.board import pictures
from game.ui.board.faces import faces_of
from game.ui.parts.kit_editor import KitEditor
from game.ui.parts.temper_picker import temper_dropdown
from game.ui.screens.editor import forms, keys
from game.ui.screens.editor.marking_controls import mark_button
from game.ui.widgets import Ui, columns, cut_left, cut_right, cut_top, theme

_ONE_HAND = "This needs a one-handed main weapon."


def draw_inspector(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    level, fighter = state.level, state.level.fighters[index]
    top = cut_top(inner, 2 * forms.ROW_HEIGHT + forms.GAP, forms.GAP)
    portrait = cut_left(top, forms.CAPTION_WIDTH, 4)
    drawn = state.shown.fighters[index].kit if index < len(state.shown.fighters) else Kit("dagger")
    face = faces_of(level)[list(level.roster)[index]]
    ui.image(pictures.figure(drawn, fighter.side, ui.px(portrait).h, level.rules, face=face), portrait)
    why_not, default = partial(fighter_edits.why_not_named, level, index), names_of(level)[list(level.roster)[index]]
    name, refusal = forms.name_field(ui, forms.line(top), "fighter name", fighter.name, why_not, default)
    if refusal:
        forms.note(ui, inner, refusal, theme.WARN)
    side = ui.choice(forms.line(top), "side", SIDES, fighter.side, str.capitalize)
    stance = stance_dropdown(ui, forms.row(ui, inner, "Stance"), "stance", fighter.stance) or fighter.stance
    route = _route(ui, forms.row(ui, inner, "Route"), state, index)
    group = _group(
        ui, forms.row(ui, inner, "Group", "An event can bring a group in, or change its stance."), level, fighter
    )
    temper = temper_dropdown(ui, forms.row(ui, inner, "Temper"), "temper", level.rules, fighter.kit, fighter.temper)
    kit = _skills(ui, inner, level.rules, _body(ui, inner, _weapons(ui, inner, level.rules, fighter.kit)))
    changed = replace(fighter, name=name, side=side, stance=stance, temper=temper, route=route, group=group, kit=kit)
    changed = _creature(ui, inner, level.rules, drawn, changed)
    if changed != fighter:
        step = forms.typing_group("fighter name", name) if name != fighter.name else "equip"
        description = "Equip a fighter" if changed.kit != fighter.kit else "Change a fighter"
        state.change(fighter_edits.update(level, index, changed), description, step)
    _actions(ui, inner, state, index)


def stance_dropdown(ui: Ui, rect: Rect, id_: str, stance: Stance | None) -> Stance | None:
    """None stands for a band of mixed stances."""
    options: list[Stance | None] = [*STANCES] if stance else [None, *STANCES]
    tip = f"{DUTIES[stance]} A stance counts only when the veteran or the master leads him." if stance else None
    return ui.dropdown(rect, id_, options, stance, lambda each: (each or "mixed").capitalize(), tip=tip)


def fighter_dropdown(
    ui: Ui, rect: Rect, id_: str, level: Level, now: str | None, side: Side | None = None
) -> int | None:
    """Shows the fighter whose id is `now`. Returns the index of another, once he is chosen."""
    names, ids = names_of(level), list(level.roster)
    options: list[str | None] = [each for each, fighter in level.roster.items() if side in (None, fighter.side)]

    def place(each: str | None) -> str:
        fighter = level.roster[str(each)]
        return f"{fighter.side.capitalize()}, at {list(fighter.at)}"

    chosen = ui.dropdown(rect, id_, options, now, lambda each: names.get(each or "", "Choose one"), caption=place)
    return ids.index(chosen) if chosen and chosen != now else None


def _route(ui: Ui, rect: Rect, state: EditorState, index: int) -> tuple[Tile, ...]:
    route = state.level.fighters[index].route
    if route and ui.button(cut_right(rect, 56, 4), "Clear", id="clear route", size=14):
        return ()
    label = plural(len(route), "waypoint") if route else "Draw one"
    mark_button(ui, rect, state, RouteOf(index), "route", label, keys.ROUTE)
    return route


def _group(ui: Ui, rect: Rect, level: Level, fighter: Fighter) -> str:
    new = group_edits.new_name(level)
    labels = {"": "None", new: "A new group"}
    options = ["", *references.groups_of(level), new]
    return ui.dropdown(rect, "group", options, fighter.group, lambda name: labels.get(name) or scene_text.short(name))


def _creature(ui: Ui, inner: Rect, rules: Ruleset, drawn: Kit, fighter: Fighter) -> Fighter:
    """`drawn` is his kit with any unknown weapons replaced."""
    forms.section(ui, inner, "Move and look")
    kit, place = fighter.kit, forms.row(ui, inner, "Move", "The tiles that he covers in a March.")
    auto = cut_right(place, 58, 6)
    usual = arms_of(rules, replace(drawn, move=None)).move if kit.move is None else kit.move
    if (move := ui.stepper(place, "move", usual, 1, MOST_MOVE)) != usual:
        kit = replace(kit, move=move)
    if ui.button(
        auto, "Auto", id="auto move", selected=kit.move is None, size=14, tip="The usual Move, less his armour."
    ):
        kit = replace(kit, move=usual if kit.move is None else None)
    figures: list[Figure | None] = [None, *FIGURES]
    place = forms.row(ui, inner, "Figure")
    figure = ui.dropdown(place, "figure", figures, fighter.figure, lambda each: (each or "by his weapon").capitalize())
    place, tip = forms.row(ui, inner, "Size"), "Only how he is drawn: every fighter takes one tile."
    size = ui.dropdown(place, "figure size", SIZES, fighter.size, str.capitalize, tip=tip)
    return replace(fighter, kit=kit, figure=figure, size=size)


def _weapons(ui: Ui, inner: Rect, rules: Ruleset, kit: Kit) -> Kit:
    editor = KitEditor(ui, rules, kit, fighter_edits.with_main, fighter_edits.with_second)
    editor.main_dropdown(forms.row(ui, inner, "Weapon"))
    editor.hand_dropdown(forms.row(ui, inner, "Sidearm"), "sidearm")
    off_hand, shield = forms.row(ui, inner, "Off-hand"), forms.row(ui, inner, "Shield")
    main = rules.by_id.get(editor.kit.weapon)
    if main and main.hands != 1 and not (editor.kit.shield or editor.kit.off_hand):
        for rect, id_ in ((off_hand, "off-hand"), (shield, "shield")):
            ui.button(rect, "No hand free", id=id_, disabled=_ONE_HAND, size=14, align="left")
    else:
        editor.hand_dropdown(off_hand, "off_hand")
        editor.set_shield(ui.toggle(shield, "", editor.kit.shield, id="shield"))
    return editor.kit


def _body(ui: Ui, inner: Rect, kit: Kit) -> Kit:
    health, armour, dexterity = _three_columns(ui, inner, ("Health", "Armour", "Dexterity"))
    return replace(
        kit,
        health=ui.stepper(health, "health", kit.health, 1, MOST_HEALTH),
        armour=ui.stepper(armour, "armour", kit.armour, 0, MOST_ARMOUR),
        dexterity=ui.stepper(dexterity, "dexterity", kit.dexterity, 0, MOST_DEXTERITY, name=signed),
    )


def _three_columns(ui: Ui, inner: Rect, captions: tuple[str, str, str] | None) -> list[Rect]:
    if captions:
        for caption, place in zip(captions, columns(cut_top(inner, 20), 3, 6), strict=True):
            ui.label(place, caption, 13, theme.MUTED, align="centre")
    return columns(forms.line(inner), 3, 6)


def _skills(ui: Ui, inner: Rect, rules: Ruleset, kit: Kit) -> Kit:
    held = [name for name in (kit.weapon, kit.second) if name]
    if not all(name in rules.by_id for name in held):
        forms.note(ui, inner, "Choose a weapon that exists, and his skills will show here.", theme.BAD)
        return kit
    for number, name in enumerate({family(name): name for name in held}.values()):
        forms.section(ui, inner, f"Skill with the {weapon_name(family(name))}")
        skill = skill_with(rules, kit, name)
        places = _three_columns(ui, inner, None if number else ("Speed", "Attack", "Parry"))
        speed, attack, parry = (
            ui.stepper(place, stat, getattr(skill, stat), LEAST_SKILL, TOP_RUNG, name=signed, tip=stat.capitalize())
            for stat, place in zip(("speed", "attack", "parry"), places, strict=True)
        )
        if (trained := replace(skill, speed=speed, attack=attack, parry=parry)) != skill:
            kit = builder.with_skill(rules, kit, trained)
    standard = "His skills are the standard fighter's, and follow his weapons."
    if ui.toggle(forms.line(inner), "Standard skills", kit.skills is None, tip=standard) != (kit.skills is None):
        return replace(kit, skills=skills_of(rules, kit) if kit.skills is None else None)
    return kit


def _actions(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    fighter = state.level.fighters[index]
    copy, remove = columns(forms.line(inner), 2, 6)
    everyone, done = columns(forms.line(inner), 2, 6)
    if ui.button(everyone, "Same kit for all", size=14, tip="Give his whole side this kit and these skills."):
        band = (fighter.kit,) * len(band_of(state.level, fighter.side))
        state.change(fighter_edits.set_band(state.level, fighter.side, band), "Equip a side")
    if ui.button(copy, "Copy", hint=ui.keys.cap(keys.COPY), size=14, tip="Put his double on the nearest free tile."):
        state.copy_selected()
    if ui.button(remove, "Remove", hint=ui.keys.cap(keys.REMOVE), size=14, danger=True):
        state.remove_selected()
    if ui.button(done, "Both bands", hint="Esc", size=14, tip="Back to each side's number, weapon and stance."):
        state.select(None)
