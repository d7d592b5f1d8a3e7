"""The tooltips that widgets register during a frame. `tooltips.py` picks one and draws it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pygame import Rect

from game.text import glossary
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.inputs import Input
from game.ui.widgets.typeset import Text


class Tip(NamedTuple):
    place: Rect  # pixels
    text: Text | glossary.GlossaryEntry
    title: str | None
    owner: str | None  # the control whose focus shows it
    depth: int  # how many widgets were drawn before it


@dataclass
class Tips:
    canvas: Canvas
    input: Input
    offered: list[Tip] = field(default_factory=list)

    def add(
        self, rect: Rect, text: Text | glossary.GlossaryEntry, title: str | None = None, owner: str | None = None
    ) -> None:
        """Show the text while the mouse rests on the rectangle."""
        self.add_px(self.canvas.px(rect), text, title, owner)

    def explain(self, rect: Rect, term: str) -> None:
        self.add(rect, glossary.explain(term))

    def add_px(
        self, place: Rect, text: Text | glossary.GlossaryEntry, title: str | None = None, owner: str | None = None
    ) -> None:
        if self.input.live and text and (place := place.clip(self.canvas.surface.get_clip())):
            self.offered.append(Tip(place, text, title, owner, len(self.input.spots)))
