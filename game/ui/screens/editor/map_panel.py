"""The Map tab: a template's parameters, the map's size, and mirroring."""

from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.design.templates import Design, template_named
from game.editor import map_edits
from game.editor.state import EditorState
from game.errors import AtBayError
from game.files import storage
from game.files.levels import MOST_TILES
from game.ui.board.level_image import player_map, png_of
from game.ui.parts.file_browser import FileBrowser
from game.ui.screens.editor import forms
from game.ui.shell.app import App
from game.ui.widgets import Ui, columns, cut_top, theme

_OPPOSITE = {"left": "right", "right": "left", "top": "bottom", "bottom": "top"}


def draw_map_panel(ui: Ui, inner: Rect, state: EditorState) -> None:
    if design := state.design:
        _template(ui, inner, state, design)
    elif state.last_design:
        _painted_over(ui, inner, state, state.last_design)
    _size(ui, inner, state)
    _mirror(ui, inner, state)
    forms.note(ui, inner, "Shift-drag on the map to move, copy, turn or crop a region.")
    if ui.button(forms.line(inner), "Export a player's map…", size=14, tip="A PNG with a grid, and no fighters."):
        _export(ui.app, state)


def _export(app: App, state: EditorState) -> None:
    def write(path: Path) -> None:
        storage.write_atomic(path, png_of(player_map(state.shown)))
        app.toast(f"Wrote {path}")

    document = state.document
    folder = document.path.parent if document.path else storage.folder("levels")
    name = storage.free_path(folder, document.title, ".png").name
    app.push(FileBrowser(app, "Export a player's map", folder, write, name, (".png",)))


def _template(ui: Ui, inner: Rect, state: EditorState, design: Design) -> None:
    template = template_named(design.template)
    forms.section(ui, inner, f"{template.name} template", tip=template.summary)
    for parameter in template.parameters:
        id_, value = f"template {parameter.name}", design.values.get(parameter.name, parameter.default)
        if parameter.switch:
            wanted = int(ui.toggle(forms.line(inner), parameter.label, bool(value), id=id_))
        else:
            place = forms.row(ui, inner, parameter.label, width=inner.w // 2 + 14)
            wanted = ui.stepper(place, id_, value, parameter.least, parameter.most)
        if wanted != value:
            state.apply_design(replace(design, values={**design.values, parameter.name: wanted}), parameter.label, id_)


def _painted_over(ui: Ui, inner: Rect, state: EditorState, design: Design) -> None:
    """Replaces the template's parameters at the same height, so that the controls below do not move."""
    template = template_named(design.template)
    forms.section(ui, inner, f"From the {template.name}", theme.MUTED)
    room = cut_top(inner, len(template.parameters) * (forms.ROW_HEIGHT + forms.GAP))
    ui.label(forms.line(room), "Redrawn, so its measures no longer apply.", theme.SMALL, theme.MUTED, terms=False)
    tip = "Draw the template afresh round these bands, with no objective. Undo takes that back."
    if ui.button(forms.line(room), "Back to the template", size=14, tip=tip):
        state.restore_design(design)


def _size(ui: Ui, inner: Rect, state: EditorState) -> None:
    level = state.level
    forms.section(ui, inner, f"Size: {level.board.width} × {level.board.height}")
    for edges in (map_edits.EDGES[:2], map_edits.EDGES[2:]):
        for edge, place in zip(edges, columns(forms.line(inner), 2), strict=True):
            _edge(ui, place, state, edge)
    forms.section(ui, inner, "Repeat or remove")
    for across, place in zip((False, True), columns(forms.line(inner), 2), strict=True):
        _stretch(ui, place, state, across)


def _edge(ui: Ui, place: Rect, state: EditorState, edge: map_edits.Edge) -> None:
    size = state.level.board.width if edge in ("left", "right") else state.level.board.height
    tip = f"Add or take away tiles at the {edge} edge. New ones repeat the edge, so a corridor runs on."
    if by := ui.stepper(place, f"edge {edge}", size, 1, MOST_TILES, name=lambda _: edge.capitalize(), tip=tip) - size:
        state.change(map_edits.resize(state.level, edge, by), "Resize", edge)


def _stretch(ui: Ui, place: Rect, state: EditorState, across: bool) -> None:
    level, at, kind = state.level, state.anchor[0 if across else 1], "column" if across else "row"
    size = level.board.width if across else level.board.height
    tip = f"Repeat or take out the {kind} of the tile that you last clicked, to widen or lengthen a passage."
    by = ui.stepper(place, kind, size, 1, MOST_TILES, name=lambda _: f"{kind.capitalize()} {at}", tip=tip) - size
    if ui.input.pointed_at and ui.input.pointed_at.partition(":")[0] == kind:
        other = range(level.board.height if across else level.board.width)
        state.highlighted = [(at, each) if across else (each, at) for each in other]
    if by:
        state.change(map_edits.stretch(level, across, at, by), f"{'Repeat' if by > 0 else 'Remove'} a {kind}", kind)


def _mirror(ui: Ui, inner: Rect, state: EditorState) -> None:
    level = state.level
    forms.section(ui, inner, "Mirror")
    for edges in (map_edits.EDGES[:2], map_edits.EDGES[2:]):
        for edge, place in zip(edges, columns(forms.line(inner), 2), strict=True):
            label, other = f"{edge.capitalize()} onto {_OPPOSITE[edge]}", _OPPOSITE[edge]
            tip = f"Copy the {edge} half over the {other}, with its goal tiles. Each fighter gets a twin as his foe."
            if ui.button(place, label, size=14, tip=tip):
                try:
                    state.mirror(edge)
                except AtBayError as error:
                    ui.app.toast(str(error), bad=True)
    for across, place in zip((True, False), columns(forms.line(inner), 2), strict=True):
        label = "Flip sideways" if across else "Flip upside down"
        if ui.button(place, label, size=14, tip="Turn the whole level over. It fights the same."):
            state.change(map_edits.flip(level, across), "Flip")
