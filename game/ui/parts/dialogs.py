"""Modal dialogs: a question with its answers, a line to type, and a list to pick from."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

import pygame
from pygame import Rect

from game.ui.shell.scene import Scene
from game.ui.widgets import Text, Ui, centred, cut_bottom, cut_right, cut_top, inset, theme

if TYPE_CHECKING:
    from game.ui.shell.app import App

T = TypeVar("T")
Answer = tuple[str, Callable[[], object] | None]


def card(ui: Ui, rect: Rect, title: str = "", pad: int = 24) -> Rect:
    """A dialog's frame. Returns the room inside it."""
    ui.block(rect)
    ui.box(rect, theme.PANEL, theme.mix(theme.GOLD, theme.INK, 0.5), 10)
    inside = inset(rect, pad)
    if title:
        ui.label(cut_top(inside, 32, 12), title, 24, theme.GOLD, title=True, terms=False)
    return inside


class Dialog(Scene):
    """Enter chooses the first answer. Esc closes the dialog, and runs the answer only if there is just one."""

    overlay = True
    extra = 0  # height below the text

    def __init__(self, app: "App", title: str, text: Text, answers: Sequence[Answer]) -> None:
        super().__init__(app)
        self.title, self.text, self.answers = title, text, answers

    def back(self) -> None:
        self.answer(self.answers[0][1] if len(self.answers) == 1 else None)

    def answer(self, then: Callable[[], object] | None) -> None:
        self.app.pop()
        if then:
            then()

    def draw(self, ui: Ui) -> None:
        widths = [max(104, ui.text_width(label, bold=True) + 36) for label, _ in self.answers]
        width = min(max(540, sum(widths) + 10 * len(widths) + 40), ui.rect.w - 40)
        if ui.paragraph_height(self.text, width - 48) > 160:
            width = max(width, 800)
        height = min(ui.paragraph_height(self.text, width - 48), ui.rect.h - 280) if self.text else 0
        inside = card(ui, centred(ui.rect, width, height + self.extra + 154), self.title)
        foot = cut_bottom(inside, 40, 22)
        self.draw_extra(ui, cut_bottom(inside, self.extra))
        places = [cut_right(foot, width, 10) for width in reversed(widths)][::-1]
        for index, ((label, then), place) in enumerate(zip(self.answers, places, strict=True)):
            if ui.button(place, label, primary=index == 0, autofocus=index == 0):
                self.answer(then)
        with ui.scroll(inside, "text") as inner:
            cut_top(inner, ui.paragraph(inner, self.text))

    def draw_extra(self, ui: Ui, rect: Rect) -> None:
        pass


class Prompt(Dialog):
    extra = 52

    def __init__(self, app: "App", title: str, text: Text, value: str, on_ok: Callable[[str], object]) -> None:
        super().__init__(app, title, text, [("OK", lambda: on_ok(self.value)), ("Cancel", None)])
        self.value = value

    def draw_extra(self, ui: Ui, rect: Rect) -> None:
        typing, escaping = ui.input.typing, ui.input.key == "escape"
        self.value = ui.field(cut_bottom(rect, 40), "answer", self.value, limit=500, autofocus=True)
        if ui.submitted("answer"):
            self.answer(self.answers[0][1])
        elif ui.input.live and typing and escaping:
            self.back()


class Picker(Scene, Generic[T]):
    """A list to pick from, centred or as a dropdown `under` a control. Typing jumps to a name."""

    overlay = True

    def __init__(
        self,
        app: "App",
        title: str,
        options: Sequence[T],
        on_pick: Callable[[T], object],
        name: Callable[[T], str],
        caption: Callable[[T], Text] | None,
        current: T | None,
        under: Rect | None,
    ) -> None:
        super().__init__(app)
        self.title, self.options, self.on_pick, self.name, self.caption = title, list(options), on_pick, name, caption
        self.selected: int | None = self.options.index(current) if current in self.options else 0
        self.under, self.dims = under, under is None

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and 32 < event.key < 0x3000 and chr(event.key).isalnum():
            count, after = len(self.options), (self.selected or 0) + 1
            order = (index % count for index in range(after, after + count))
            starts = (index for index in order if self.name(self.options[index]).lower().startswith(chr(event.key)))
            self.selected = next(starts, self.selected)
            return True
        return False

    def draw(self, ui: Ui) -> None:
        if ui.area(ui.rect, "outside").clicked:
            self.back()
        row = 48 if self.caption else 32
        height = min(max(len(self.options), 1) * row, 448) + 8
        if self.under:
            widest = max(ui.text_width(self.name(option), bold=True) for option in self.options[:200]) + 52
            if caption := self.caption:
                widest = max(widest, *(ui.text_width(caption(option), 13) + 52 for option in self.options[:200]))
            frame = Rect(self.under.x, self.under.bottom + 2, max(self.under.w, min(widest, 560)), height + 4)
            if frame.bottom > ui.rect.bottom and self.under.top > frame.h:
                frame.bottom = self.under.top - 2
            inside = card(ui, frame.clamp(inset(ui.rect, 6)), pad=2)
        else:
            inside = card(ui, centred(ui.rect, 560, height + 144), self.title)
        foot = None if self.under else cut_bottom(inside, 40, 12)
        self.selected, opened = ui.listbox(
            inside, "options", self.options, self.selected, self.name,
            caption=self.caption, row_height=row, autofocus=True, one_click=True,
        )  # fmt: skip
        if opened and self.selected is not None:
            self.app.pop()
            self.on_pick(self.options[self.selected])
        elif foot and ui.button(cut_right(foot, 104), "Cancel"):
            self.back()
