"""The buttons that hand the map over to pointing at something, and what the map says meanwhile."""

from typing import assert_never

from pygame import Rect

from game.editor.marking import EventKey, KeyOf, Marking, MembersOf, RouteOf, TargetOf
from game.editor.state import EditorState
from game.ui.shell.keys import KeyAction
from game.ui.widgets import Ui, centred, cut_right, cut_top, inset, theme

_EVENT_PROMPTS: dict[EventKey, str] = {
    "enters": "Mark the tiles that set it off",
    "falls": "Point at the fighter whose fall sets it off",
    "opened": "Point at the door that sets it off",
    "arrive": "Point at the fighters whom it brings",
    "stance": "Point at the fighters who change their stance",
    "open": "Point at the doors that it opens",
    "shut": "Point at the doors that it shuts",
}


def prompt(marking: Marking) -> str:
    match marking:
        case RouteOf():
            return "Point at his waypoints, in order. Drag one to move it"
        case MembersOf():
            return "Point at the fighters of the group"
        case TargetOf():
            return "Point at the fighter who is to be slain"
        case KeyOf(_, key):
            return _EVENT_PROMPTS[key]
        case _:
            assert_never(marking)


def mark_button(
    ui: Ui, rect: Rect, state: EditorState, marking: Marking, id_: str, label: str = "", key: KeyAction | None = None
) -> None:
    """Starts that marking, or ends it. With no label it is an icon."""
    active, tip = state.marking == marking, f"{prompt(marking)}."
    icon = "" if label else "editor/select"
    if ui.button(rect, label, id=id_, icon=icon, key=key, selected=active, size=14, tip=tip):
        start_marking(ui, state, None if active else marking)


def start_marking(ui: Ui, state: EditorState, marking: Marking | None) -> None:
    state.mark(marking)
    ui.blur()  # the arrows go back to the map


def draw_prompt(ui: Ui, room: Rect, state: EditorState) -> None:
    """A strip at the top of the map that says what to point at."""
    if state.marking is None:
        return
    text = prompt(state.marking)
    strip = centred(cut_top(room.copy(), 46), ui.text_width(text, 15, True) + 124, 34)
    ui.block(strip)
    ui.box(strip, theme.INK, theme.GOLD)
    inside = inset(strip, 4)
    if ui.button(cut_right(inside, 92), "Done", id="done marking", hint="Esc", size=14):
        start_marking(ui, state, None)
    ui.label(inside, text, 15, theme.GOLD, bold=True, align="centre", terms=False)
