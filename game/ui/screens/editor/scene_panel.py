"""The Scene tab: the level's events, groups and doors, and the form of the one that is chosen."""

from typing import assert_never

from pygame import Rect

from game.editor import door_edits, event_edits, group_edits, references, scene_text
from game.editor.marking import MembersOf
from game.editor.state import EditorState
from game.editor.subjects import DoorAt, EventAt, GroupNamed, Subject, subjects_of, tiles_of
from game.errors import AtBayError
from game.rules.faults import MOST_STRENGTH
from game.rules.level import SIDES, Door, Level, Side
from game.rules.terrain import Terrain, Tile
from game.text.numbers import plural
from game.ui.screens.editor import forms, keys
from game.ui.screens.editor.event_form import draw_event
from game.ui.screens.editor.inspector import stance_dropdown
from game.ui.screens.editor.marking_controls import mark_button, start_marking
from game.ui.screens.editor.scene_marks import event_colour
from game.ui.widgets import Ui, columns, cut_left, cut_top, inset, theme

_BARS: tuple[Side | None, ...] = (None, *SIDES)
_MOST_DOORS_LISTED = 30


def draw_scene_panel(ui: Ui, inner: Rect, state: EditorState) -> Subject | None:
    """Returns the subject that was clicked in the list."""
    subject = state.subject
    if subject is None:
        return _lists(ui, inner, state)
    back = ui.button(forms.line(inner), "Events, groups and doors", id="whole scene", icon="left", hint="Esc", size=14)
    match subject:
        case EventAt(index):
            draw_event(ui, inner, state, index)
        case GroupNamed(name):
            _group(ui, inner, state, name)
        case DoorAt(tile):
            _door(ui, inner, state, tile)
        case _:
            assert_never(subject)
    if back:
        state.choose(None)
    return None


def add_event(ui: Ui, state: EditorState, arrive: str = "") -> None:
    try:
        state.change(event_edits.add(state.level, arrive), "Add an event")
    except AtBayError as error:
        ui.app.toast(str(error), bad=True)
    else:
        state.choose(EventAt(len(state.level.events) - 1))


def _lists(ui: Ui, inner: Rect, state: EditorState) -> Subject | None:
    subjects = subjects_of(state.level)
    events, groups, doors = (
        [each for each in subjects if isinstance(each, kind)] for kind in (EventAt, GroupNamed, DoorAt)
    )
    forms.section(ui, inner, "Events", tip="Each fires once. Those of one round fire in this order.")
    clicked = [each for each in events if _card(ui, inner, state, each)]
    if not events:
        forms.note(ui, inner, "Help that comes in round 5, an ambush, a gate that shuts behind the foe.")
    adding = ui.button(forms.line(inner), "Add an event", hint=ui.keys.cap(keys.ADD_EVENT), size=14)
    forms.section(ui, inner, "Groups", tip="Fighters whom an event can bring in, or give a new stance.")
    clicked += [each for each in groups if _card(ui, inner, state, each)]
    if ui.button(forms.line(inner), "Add a group", size=14, tip="Then point at its fighters."):
        name = group_edits.new_name(state.level)
        state.choose(GroupNamed(name))
        start_marking(ui, state, MembersOf(name))
    forms.section(ui, inner, "Doors")
    clicked += [each for each in doors[:_MOST_DOORS_LISTED] if _card(ui, inner, state, each)]
    if len(doors) > _MOST_DOORS_LISTED:
        forms.note(ui, inner, f"And {len(doors) - _MOST_DOORS_LISTED} more. Click one with the Select tool.")
    elif not doors:
        shut, open_ = (ui.keys.cap(keys.TERRAINS[each]) for each in (Terrain.SHUT_DOOR, Terrain.OPEN_DOOR))
        forms.note(ui, inner, f"Paint one ({shut} shut, {open_} open), and bar it here.")
    if adding:
        add_event(ui, state)
    return next(iter(clicked), None)


def _card_face(level: Level, subject: Subject) -> tuple[str, str, str, theme.Colour]:
    """Its id, its two lines and its colour."""
    match subject:
        case EventAt(index):
            event, effects = level.events[index], scene_text.effects_text(level.events[index])
            title = f"{index + 1}. {scene_text.condition_text(event)}"
            return f"event {index + 1}", title, effects[0].upper() + effects[1:], event_colour(index)
        case GroupNamed(name):
            caption = f"{scene_text.members_text(level, name)}, {scene_text.start_text(level, name)}"
            bringer = next((index for index, event in enumerate(level.events) if event.arrive == name), None)
            return (
                f"group {name}",
                scene_text.short(name),
                caption,
                theme.TEXT if bringer is None else event_colour(bringer),
            )
        case DoorAt(tile):
            colour = theme.SIDES.get(door_edits.door_at(level, tile).barred_by or "", theme.FAINT)
            return f"door {list(tile)}", f"Door at {list(tile)}", scene_text.door_text(level, tile), colour
        case _:
            assert_never(subject)


def _card(ui: Ui, inner: Rect, state: EditorState, subject: Subject) -> bool:
    id_, title, caption, colour = _card_face(state.level, subject)
    card = cut_top(inner, 30 + ui.paragraph_height(caption, inner.w - 26, 13, terms=False), 4)
    clicked = ui.button(card, "", id=id_)
    inside = inset(card, 6, 5)
    ui.box(cut_left(inside, 4, 8), colour, radius=2)
    ui.label(cut_top(inside, 20), title, 15, bold=True, terms=False)
    ui.paragraph(inside, caption, 13, theme.MUTED, terms=False)
    if ui.input.pointed_at == id_:
        state.highlighted = tiles_of(state.level, subject)
    return clicked


def _group(ui: Ui, inner: Rect, state: EditorState, group: str) -> None:
    level, fighters = state.level, references.members(state.level, group)
    forms.section(ui, inner, "Group")
    place = forms.row(ui, inner, "Name")
    name, refusal = forms.name_field(
        ui, place, "group name", group, lambda new: group_edits.why_not_named(level, group, new)
    )
    if refusal:
        forms.note(ui, inner, refusal, theme.WARN)
    label = scene_text.members_text(level, group) if fighters else "Point at them"
    mark_button(ui, forms.row(ui, inner, "Fighters"), state, MembersOf(group), "mark members", label, keys.MARK)
    if name != group:
        state.rename_group(group, name, forms.typing_group("group name", name))
    elif fighters:
        _group_details(ui, inner, state, group)


def _group_details(ui: Ui, inner: Rect, state: EditorState, group: str) -> None:
    level = state.level
    stances = {fighter.stance for fighter in references.members(level, group)}
    stance = min(stances) if len(stances) == 1 else None
    if (wanted := stance_dropdown(ui, forms.row(ui, inner, "Stance"), "group stance", stance)) and wanted != stance:
        state.change(group_edits.set_stance(level, group, wanted), "A group's stance")
    forms.note(ui, inner, f"It is {scene_text.start_text(level, group)}.")
    if group not in level.late_groups and ui.button(forms.line(inner), "Bring it in by an event", size=14):
        add_event(ui, state, group)
    disband, remove = columns(forms.line(inner), 2, 6)
    if ui.button(disband, "Disband", hint=ui.keys.cap(keys.REMOVE), size=14, tip="Its fighters stay, on the board."):
        state.remove_subject()
    if ui.button(remove, "Remove", id="remove group", size=14, danger=True, tip="Remove its fighters too."):
        state.change(group_edits.remove(level, group), "Remove a group")
        state.choose(None)


def _door(ui: Ui, inner: Rect, state: EditorState, tile: Tile) -> None:
    level, door = state.level, door_edits.door_at(state.level, tile)
    forms.section(ui, inner, f"Door at {list(tile)}")
    if (standing := level.starting_doors.get(tile)) is None:
        forms.note(ui, inner, "The file lists a door here, but the map has none. Paint one, or forget it.", theme.WARN)
        if ui.button(forms.line(inner), "Forget it", size=14, danger=True):
            state.change(door_edits.update(level, Door(tile)), "Door")
        return
    place = forms.row(ui, inner, "Starts")
    is_open = ui.choice(place, "door starts", (False, True), standing.open, lambda each: "Open" if each else "Shut")
    tip = f"That side uses it as any door. The other must break it down. Key: {ui.keys.cap(keys.BAR)}"
    place = forms.row(ui, inner, "Barred by")
    bar = ui.choice(place, "barred by", _BARS, door.barred_by, lambda side: str(side).capitalize(), tip=tip)
    tip = "Each blow takes off its weapon's damage. At 0 the door is open for good."
    strength = ui.stepper(forms.row(ui, inner, "Strength"), "door strength", door.strength, 1, MOST_STRENGTH, tip=tip)
    if is_open != standing.open:
        state.change(door_edits.set_open(level, tile, is_open), "Door")
    elif (changed := Door(tile, bar, strength)) != door:
        state.change(door_edits.update(level, changed), "Door", ("door", tile))
    if not door.barred_by:
        forms.note(ui, inner, "With no bar any man can open it, and only a beast has to break it.")
    if more := len(door_edits.gate_of(level, tile)) - 1:
        label, tip = f"Same for the {plural(more, 'door')} beside it", "Give the whole gate this bar and strength."
        if ui.button(forms.line(inner), label, id="whole gate", size=14, tip=tip):
            state.change(door_edits.copy_to_gate(level, tile), "Door")
    for subject in (
        EventAt(at) for at, each in enumerate(level.events) if tile in (each.opened, *each.open, *each.shut)
    ):
        if _card(ui, inner, state, subject):
            state.choose(subject)
