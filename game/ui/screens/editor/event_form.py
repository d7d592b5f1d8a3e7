"""The Scene tab when an event is chosen: when it fires, what it does, and its place in the order."""

from dataclasses import replace
from typing import Literal

from pygame import Rect

from game.editor import event_edits, marking, references, scene_text
from game.editor.event_edits import Condition
from game.editor.marking import KeyOf
from game.editor.state import EditorState
from game.editor.subjects import EventAt
from game.errors import AtBayError
from game.files.levels import MOST_ROUNDS
from game.rules.faults import MOST_MESSAGE
from game.rules.level import SIDES, LevelEvent
from game.rules.terrain import Tile
from game.text.numbers import plural
from game.ui.screens.editor import forms, keys
from game.ui.screens.editor.inspector import fighter_dropdown, stance_dropdown
from game.ui.screens.editor.marking_controls import mark_button, start_marking
from game.ui.screens.editor.scene_marks import event_colour
from game.ui.widgets import Ui, columns, cut_right, cut_top, theme

_CONDITIONS: dict[Condition | None, str] = {
    "round": "A round has ended",
    "enters": "A side enters some tiles",
    "falls": "A fighter falls",
    "opened": "A door is opened or broken",
}
_ONCE = "An event fires once, at the end of the round in which this holds."
_ORDER = "Events that fire in the same round do so in this order."


def draw_event(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    forms.section(ui, inner, f"Event {index + 1}: when", event_colour(index), _ONCE)
    _condition(ui, inner, state, index)
    _condition_details(ui, inner, state, index)
    forms.section(ui, inner, "Then", event_colour(index), "It can do any of these at once.")
    _effects(ui, inner, state, index)
    cut_top(inner, 8)
    _actions(ui, inner, state, index)


def _change(state: EditorState, index: int, event: LevelEvent, group: object = None) -> None:
    state.change(event_edits.update(state.level, index, event), "Event", group and (index, group))


def _condition(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    now = event_edits.condition_of(state.level.events[index])
    wanted = ui.dropdown(forms.line(inner), "when", list(_CONDITIONS), now, lambda key: _CONDITIONS.get(key, "Choose"))
    if wanted is None or wanted == now:
        return
    try:
        state.change(event_edits.set_condition(state.level, index, wanted), "Event")
    except AtBayError as error:
        ui.app.toast(str(error), bad=True)
        return
    if wanted != "round":
        start_marking(ui, state, KeyOf(index, wanted))


def _condition_details(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    level, event = state.level, state.level.events[index]
    if event.round is not None:
        round_ = ui.stepper(forms.row(ui, inner, "Round"), "event round", event.round, 1, MOST_ROUNDS)
        _change(state, index, replace(event, round=round_), "round")
    elif event.enters:
        side = ui.choice(forms.row(ui, inner, "Side"), "enters side", SIDES, event.enters.side, str.capitalize)
        tiles = _tiles(ui, forms.row(ui, inner, "Tiles"), state, KeyOf(index, "enters"), event.enters.tiles)
        _change(state, index, replace(event, enters=replace(event.enters, side=side, tiles=tiles)))
    elif event.falls is not None:
        place = forms.row(ui, inner, "Fighter")
        mark_button(ui, cut_right(place, 34, 4), state, KeyOf(index, "falls"), "mark falls", key=keys.MARK)
        now = level.named(event.falls) if event.falls else None
        if (chosen := fighter_dropdown(ui, place, "falls", level, now)) is not None:
            state.change(event_edits.await_fall(level, index, chosen), "Event")
    elif event.opened:
        place, label = forms.row(ui, inner, "Door"), f"At {list(event.opened)}"
        mark_button(ui, place, state, KeyOf(index, "opened"), "mark opened", label, keys.MARK)


def _effects(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    event = state.level.events[index]
    place, limit = cut_top(inner, 80, forms.GAP), max(MOST_MESSAGE, len(event.message))
    message = ui.field(place, "message", event.message, "A message for both players", multiline=True, limit=limit)
    _change(state, index, replace(event, message=message), forms.typing_group("message", message))
    tip = "This group starts off the board. Unless it is due by a round, no player knows of it until it comes."
    _group(ui, forms.row(ui, inner, "Brings", tip), state, index, "arrive")
    event = state.level.events[index]
    opens = _tiles(ui, forms.row(ui, inner, "Opens"), state, KeyOf(index, "open"), event.open)
    shuts = _tiles(ui, forms.row(ui, inner, "Shuts"), state, KeyOf(index, "shut"), event.shut)
    _change(state, index, replace(event, open=opens, shut=shuts))
    _group(ui, forms.row(ui, inner, "Stance of", "This group takes a new stance."), state, index, "stance")
    event = state.level.events[index]
    if event.stance and (to := stance_dropdown(ui, forms.row(ui, inner, "becomes"), "new stance", event.stance.to)):
        _change(state, index, replace(event, stance=replace(event.stance, to=to)))


def _tiles(ui: Ui, place: Rect, state: EditorState, of: KeyOf, tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """A button to mark them, and one to clear them. Returns those that are left."""
    if tiles and ui.button(cut_right(place, 56, 4), "Clear", id=f"clear {of.key}", size=14):
        return ()
    noun, key = ("tile", keys.MARK) if of.key == "enters" else ("door", None)
    if noun == "door" and not tiles and not state.level.starting_doors:
        ui.button(place, "No doors", id=f"mark {of.key}", size=14, disabled="Paint a door first.")
    else:
        label = plural(len(tiles), noun) if tiles else f"Point at {noun}s"
        mark_button(ui, place, state, of, f"mark {of.key}", label, key)
    return tiles


def _group(ui: Ui, place: Rect, state: EditorState, index: int, key: Literal["arrive", "stance"]) -> None:
    event, groups = state.level.events[index], references.groups_of(state.level)
    shortcut = keys.MARK_GROUP if key == "arrive" else None
    now = marking.group_of(event, key)
    if not (groups or now):
        mark_button(ui, place, state, KeyOf(index, key), f"mark {key}", "Point at fighters", shortcut)
        return
    mark_button(ui, cut_right(place, 34, 4), state, KeyOf(index, key), f"mark {key}", key=shortcut)
    chosen = ui.dropdown(place, f"{key} group", ["", *groups], now, lambda name: scene_text.short(name) or "Nobody")
    if chosen != now:
        _change(state, index, marking.with_group(event, key, chosen))


def _actions(ui: Ui, inner: Rect, state: EditorState, index: int) -> None:
    level = state.level
    *places, remove = columns(forms.line(inner), (3, 3, 4), 6)
    for place, label, to, key in zip(places, ("Earlier", "Later"), (index - 1, index + 1), keys.REORDER, strict=True):
        disabled = None if 0 <= to < len(level.events) else f"It is the {'first' if to < 0 else 'last'}."
        if ui.button(place, label, key=key, size=14, tip=_ORDER, disabled=disabled):
            state.change(event_edits.move(level, index, to), "Reorder events")
            state.choose(EventAt(to))
    if ui.button(remove, "Remove", id="remove event", hint=ui.keys.cap(keys.REMOVE), size=14, danger=True):
        state.remove_subject()
    if level.events[index].arrive:
        group = level.events[index].arrive
        text = f"{scene_text.members_text(level, group)}, {scene_text.start_text(level, group)}."
        forms.note(ui, inner, text, theme.FAINT)
