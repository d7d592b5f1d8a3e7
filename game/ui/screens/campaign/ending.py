"""The end of the road, won or lost: who lived, what was recovered, and what became of the named enemies."""

from pygame import Rect

from game.files.progress import Progress
from game.modes.campaign import ending
from game.text.numbers import plural
from game.ui.screens.campaign import keys, words
from game.ui.screens.campaign.page import Subpage
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_top, theme


class EndingScene(Subpage):
    def enter(self) -> None:
        self.app.sound.play("defeat" if self.progress.lost_at else "victory")

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        ui.backdrop()
        room, lost, won = centred(ui.rect, 1200, 684), bool(progress.lost_at), progress.victories
        title, colour = ("The Road Ends Here", theme.MUTED) if lost else (self.campaign.title, theme.GOLD)
        ui.label(cut_top(room, 58), title, 46, colour, title=True, align="centre", terms=False)
        defeats = sum(each.setbacks for each in won) + progress.setbacks
        account = (
            f"{plural(len(won), 'battle')} won and {defeats or 'none'} lost, on {progress.difficulty.capitalize()}."
        )
        ui.label(cut_top(room, 24, 12), account, 17, theme.MUTED, align="centre", terms=False)
        place = centred(cut_bottom(room, 50, 12), 240, 50)
        if ui.button(place, "The end", key=keys.GO_ON, primary=True, size=20, autofocus=True):
            self.back()
        story, band = columns(room, 2, 16)
        with ui.scroll(ui.panel(story, pad=20), "story") as inner:
            self._draw_story(ui, inner, progress)
        with ui.scroll(ui.panel(band, pad=14), "band") as inner:
            self._draw_band(ui, inner, progress)

    def _draw_story(self, ui: Ui, room: Rect, progress: Progress) -> None:
        campaign, lost = self.campaign, progress.lost_at
        text = campaign.ending
        if lost:
            text = f"The last battle: {words.battle_name(campaign, lost)}.\n\n{campaign.lost_ending}".strip()
        cut_top(room, ui.paragraph(room, text, 17, terms=False), 14)
        if prizes := ending.prizes(campaign, progress):
            ui.heading(cut_top(room, 22, 4), "Recovered")
        for chapter in prizes:
            told = ("" if lost else chapter.prize_ending) or f"{chapter.prize[0].upper()}{chapter.prize[1:]}."
            cut_top(room, ui.paragraph(room, told, 15, terms=False), 8)
        if enemies := ending.enemy_fates(campaign, progress):
            ui.heading(cut_top(room, 22, 4), "Enemies")
        for fate in enemies:
            told = ("" if lost else fate.words) or f"{fate.name} {'lives' if fate.lives else 'was slain'}."
            cut_top(room, ui.paragraph(room, told, 15, terms=False), 8)

    def _draw_band(self, ui: Ui, room: Rect, progress: Progress) -> None:
        """After a loss the campaign's words on the living are left out, since they tell of a victory."""
        fates = ending.band_fates(self.campaign, progress)
        for member, fate in zip((*progress.dead, *progress.band), fates, strict=True):
            row, told = room.copy(), "" if progress.lost_at and fate.lives else fate.words
            self.draw_face(ui, cut_top(cut_left(row, 84, 14), 84), member)
            died = f"   {words.death(self.campaign, member)}" if member.died_at else ""
            ui.label(cut_top(row, 26), [Run(member.name, bold=True), Run(died, theme.BAD)], 18, terms=False)
            if told:
                cut_top(row, ui.paragraph(row, told, 15, terms=False))
            cut_top(row, ui.paragraph(row, words.record(member.deeds), 14, theme.MUTED, terms=False))
            cut_top(room, max(84, row.y - room.y), 10)
