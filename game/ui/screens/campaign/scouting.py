"""Scouting: the ground, the known foes and the advised arms of the battles just ahead."""

from pygame import Rect

from game.files.progress import Progress
from game.modes.campaign import road
from game.modes.campaign.definition import Chapter
from game.text.numbers import listed
from game.ui.screens.battle.board_frame import ground_key
from game.ui.screens.campaign import keys
from game.ui.screens.campaign.facts import FactsCache, ground_bar, text_row
from game.ui.screens.campaign.field import Field
from game.ui.screens.campaign.page import CampaignPage, Subpage, stepped
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_right, cut_top, theme


class ScoutingScene(Subpage):
    def __init__(self, parent: CampaignPage, chapter: Chapter) -> None:
        super().__init__(parent)
        self.chapters = road.ahead(self.campaign, self.progress)
        self.index = self.chapters.index(chapter) if chapter in self.chapters else 0
        self.facts, self.field = FactsCache(self.campaign), Field()

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        body = self.frame(ui, "Scouting", Run("The next two battles on any road. Scouts never find an ambush."))
        self._draw_tabs(ui, cut_top(body, 52, 12), progress)
        chapter, side = self.chapters[self.index], cut_right(body, 470, 14)
        facts, foot = self.facts.of(progress, chapter), cut_bottom(body, 34, 8)
        ground_key(ui, cut_right(foot, 370, 14))
        ground_bar(ui, centred(foot, foot.w, 26), self.estimates.shares(chapter))
        self.field.draw(ui, body, facts.level, self.field.point(ui, body, facts.level))
        if ui.button(cut_bottom(side, 46, 10), "Done", key=keys.GO_ON, primary=True, size=20, autofocus=True):
            self.back()
        with ui.scroll(ui.panel(side, pad=14), f"facts {chapter.id}") as inner:
            cut_top(inner, ui.paragraph(inner, chapter.level.briefing, 15, theme.MUTED, terms=False), 10)
            facts.goal(ui, inner)
            facts.foes(ui, inner)
            facts.wanted(ui, inner)
            facts.lacking(ui, inner)
            if chapter.advice:
                text_row(ui, inner, "Advice", f"“{chapter.advice}”")
            facts.pay(ui, inner)
            facts.rewards(ui, inner)

    def _draw_tabs(self, ui: Ui, row: Rect, progress: Progress) -> None:
        ways, count = road.ways(self.campaign, progress), len(self.chapters)
        self.index, row.w = stepped(ui, self.index, count), min(row.w, 300 * count)
        for index, (chapter, cell) in enumerate(zip(self.chapters, columns(row, count, 6), strict=True)):
            before = [way.level.name for way in ways if chapter.id in way.next]
            when = (
                "Next" if chapter in ways else "After that" if len(before) == len(ways) else f"After {listed(before)}"
            )
            if ui.button(cell, chapter.level.name, id=chapter.id, caption=when, selected=index == self.index):
                self.index = index
