"""The Checks tab: the level's faults, warnings and notes, each pointing at its tiles."""

from collections.abc import Sequence

from pygame import Rect

from game.editor.checks import CheckResult, Kind
from game.editor.state import EditorState
from game.text.numbers import plural
from game.ui.screens.editor import forms
from game.ui.widgets import Ui, cut_top, inset, theme

COLOURS: dict[Kind, theme.Colour] = {"fault": theme.BAD, "warning": theme.WARN, "note": theme.MUTED}
_MEANINGS: dict[Kind, str] = {
    "fault": "The game will not open the level until these are mended. It can still be saved.",
    "warning": "The level can be fought, but hardly as it was meant to be.",
    "note": "Things that often surprise a designer.",
}
_MOST_SHOWN = 40


def draw_checks(ui: Ui, inner: Rect, state: EditorState, findings: Sequence[CheckResult]) -> CheckResult | None:
    """Returns the one that was clicked."""
    clicked = None
    if all(finding.kind == "note" for finding in findings):
        forms.note(ui, inner, "No faults and no warnings.", theme.GOOD)
    for kind, meaning in _MEANINGS.items():
        found = [finding for finding in findings if finding.kind == kind]
        if found:
            forms.section(ui, inner, plural(len(found), kind), COLOURS[kind], meaning)
        for number, finding in enumerate(found[:_MOST_SHOWN]):
            id_ = f"{kind} {number + 1}"
            card = cut_top(inner, ui.paragraph_height(finding.text, inner.w - 20, theme.SMALL) + 14, forms.GAP)
            clicked = finding if ui.button(card, "", id=id_) else clicked
            ui.paragraph(inset(card, 10, 7), finding.text, theme.SMALL)
            if ui.input.pointed_at == id_:
                state.highlighted = finding.tiles
        if len(found) > _MOST_SHOWN:
            forms.note(ui, inner, f"And {len(found) - _MOST_SHOWN} more, which will show as these are mended.")
    return clicked
