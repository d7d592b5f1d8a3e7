"""A fork in the road: the ways side by side, each with its risk and its reward."""

from pygame import Rect

from game.files.progress import Progress
from game.modes.campaign import road
from game.modes.campaign.definition import Chapter
from game.ui.screens.campaign import keys
from game.ui.screens.campaign.facts import FactsCache, ground_bar, text_row
from game.ui.screens.campaign.page import CampaignPage, Subpage
from game.ui.screens.campaign.scouting import ScoutingScene
from game.ui.shell.keys import KeyAction
from game.ui.widgets import Run, Ui, columns, cut_bottom, cut_left, cut_right, cut_top, theme


class ForkScene(Subpage):
    def __init__(self, parent: CampaignPage) -> None:
        super().__init__(parent)
        self.facts = FactsCache(self.campaign)

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        body = self.frame(ui, "The road forks", Run("You can change your mind until one of these is won."))
        ways = road.ways(self.campaign, progress)
        for chapter, card, key in zip(ways, columns(body, len(ways), 14), keys.CHOICES, strict=False):
            self._draw_way(ui, ui.panel(card, pad=14), progress, chapter, key)

    def _draw_way(self, ui: Ui, room: Rect, progress: Progress, chapter: Chapter, key: KeyAction) -> None:
        facts, foot, head = self.facts.of(progress, chapter), cut_bottom(room, 46, 10), cut_top(room, 132, 10)
        facts.picture(ui, cut_left(head, room.w * 2 // 5, 14))
        ui.label(cut_top(head, 30, 2), chapter.level.name, 23, theme.GOLD, title=True, terms=False)
        ground_bar(ui, cut_bottom(head, 22, 4), self.estimates.shares(chapter))
        ui.paragraph(head, chapter.question, 15, theme.MUTED, terms=False)
        with ui.scroll(room, f"facts {chapter.id}") as inner:
            ui.heading(cut_top(inner, 20, 4), "Risk", theme.BAD)
            if chapter.risk:
                cut_top(inner, ui.paragraph(inner, chapter.risk, 15, terms=False), 7)
            facts.goal(ui, inner)
            facts.foes(ui, inner)
            facts.lacking(ui, inner)
            ui.heading(cut_top(inner, 20, 4), "Reward", theme.GOOD)
            facts.pay(ui, inner)
            facts.rewards(ui, inner)
            if onward := [self.campaign.by_id[id_].level.name for id_ in chapter.next]:
                text_row(ui, inner, "Leads to", Run(" or ".join(onward), theme.MUTED))
        take, chosen = cut_right(foot, foot.w - 130, 10), chapter.id == progress.way
        label = "Keep to this way" if chosen else "Take this way"
        if ui.button(take, label, id=f"take {chapter.id}", key=key, primary=True, size=18, autofocus=chosen):
            self.run.commit(road.choose_way(progress, chapter))
            self.app.pop()
        if ui.button(foot, "Scout", id=f"scout {chapter.id}", icon="campaign/scout"):
            self.app.push(ScoutingScene(self, chapter))
