"""The prologue, the band as it sets out, and the choice of difficulty."""

from pygame import Rect

from game.files.progress import DEFAULT_DIFFICULTY, DIFFICULTIES, Difficulty, Progress
from game.ui.screens.campaign import keys, words
from game.ui.screens.campaign.page import CampaignPage, Subpage
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme


class BeginningScene(Subpage):
    """If `choosing`, taking the road starts a new run. Otherwise it only tells the story again."""

    def __init__(self, parent: CampaignPage, *, choosing: bool) -> None:
        super().__init__(parent)
        self.choosing, self.difficulty = choosing, DEFAULT_DIFFICULTY

    def enter(self) -> None:
        self.app.sound.play("page")

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        ui.backdrop()
        room, campaign = centred(ui.rect, 1180, 684), self.campaign
        ui.label(cut_top(room, 62, 4), campaign.title, 50, theme.GOLD, title=True, align="centre", terms=False)
        foot = cut_bottom(room, 52, 14)
        label = "Take the road" if self.choosing else "Back to the road"
        if ui.button(centred(foot, 280, 52), label, key=keys.GO_ON, primary=True, size=20, autofocus=True):
            self._go_on()
        if self.choosing:
            if ui.button(centred(cut_left(foot, 92), 92, theme.ROW), "Back", icon="left", align="left"):
                self.back()
            note = "You can move to an easier difficulty later, but never to a harder."
            ui.label(cut_right(foot, 420), note, 14, theme.MUTED, align="right", terms=False)
            for difficulty, card in zip(DIFFICULTIES, columns(cut_bottom(room, 92, 14), 3, 12), strict=True):
                self._draw_difficulty(ui, card, difficulty)
        self._draw_band(ui, cut_bottom(room, 236, 10))
        text = inset(room, 130, 0)
        text = centred(text, text.w, min(text.h, ui.paragraph_height(campaign.prologue, text.w, 19, terms=False)))
        with ui.scroll(text, "prologue") as inner:
            cut_top(inner, ui.paragraph(inner, campaign.prologue, 19, align="centre", terms=False))

    def _go_on(self) -> None:
        if self.choosing:
            self.run.start_afresh(self.difficulty)
        self.app.pop()

    def _draw_band(self, ui: Ui, row: Rect) -> None:
        band = self.campaign.band
        row = centred(row, min(row.w, 240 * len(band)), row.h)
        for member, card in zip(band, columns(row, len(band), 12), strict=True):
            room = ui.panel(card, pad=10)
            self.draw_face(ui, cut_top(room, 116, 6), member)
            ui.label(cut_top(room, 28, 2), member.name, 21, theme.GOLD, title=True, align="centre", terms=False)
            ui.paragraph(room, self.about(member.name), 14, theme.MUTED, align="centre", terms=False)

    def _draw_difficulty(self, ui: Ui, card: Rect, difficulty: Difficulty) -> None:
        name, accent = difficulty.capitalize(), theme.BAD if difficulty == "deadly" else theme.GOLD
        pointer, chosen = ui.area(card, name, True, label=name, kind="button"), difficulty == self.difficulty
        if ui.pressed(keys.CHOICES[DIFFICULTIES.index(difficulty)]) | ui.activated(pointer):
            self.difficulty = difficulty
            ui.play("select")
        ui.button_face(card, pointer, accent, selected=chosen)
        room = inset(card, 14, 10)
        top = cut_top(room, 26, 4)
        if chosen:
            ui.icon(centred(cut_right(top, 20, 6), 20, 20), "check", accent)
        used = ui.label(top, name, 20, accent if chosen else theme.TEXT, bold=True, terms=False)
        if difficulty == DEFAULT_DIFFICULTY:
            cut_left(top, used.w, 10)
            ui.label(top.move(0, 2), "as it is meant to be played", 13, theme.MUTED, terms=False)
        ui.paragraph(room, words.DIFFICULTIES[difficulty], 14, terms=False)
