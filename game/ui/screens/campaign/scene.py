"""The campaign's main screen: the map, the selected battle, and buttons to the other campaign screens."""

from dataclasses import replace

from pygame import Rect

from game.errors import AtBayError
from game.files.progress import Victory
from game.files.storage import DamagedFile
from game.modes.battle.session import HUMAN, Session
from game.modes.campaign import training
from game.modes.campaign.definition import BAND, FOE, Chapter, load_campaign
from game.modes.campaign.run import CampaignRun
from game.text.goals import goal_of
from game.text.names import names_of
from game.ui.board import pictures
from game.ui.screens.battle import keys
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign import words
from game.ui.screens.campaign.band import BandScene
from game.ui.screens.campaign.deployment import DeploymentScene
from game.ui.screens.campaign.road import draw_road
from game.ui.screens.campaign.story import StoryScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, cut_bottom, cut_left, cut_right, cut_top, theme


class CampaignScene(Scene):
    def __init__(self, app: App, campaign: CampaignRun | None = None) -> None:
        super().__init__(app)
        self.problem: AtBayError | None = None
        try:
            self.campaign = campaign or CampaignRun.open()
        except AtBayError as error:
            self.campaign, self.problem = CampaignRun(), error
        self.resume()

    def resume(self) -> None:
        self.shown = self.campaign.chapter or load_campaign().chapters[-1]

    def leave(self) -> None:
        self.campaign.flush()

    def closing(self) -> bool:
        self.campaign.flush()
        return True

    def update(self, dt: float) -> None:
        campaign = self.campaign
        words.toast_error(self.app, campaign)
        if self.problem:
            return
        if not campaign.begun:
            self.app.push(StoryScene(self.app, campaign.progress, then=lambda: campaign.commit(campaign.progress)))
        elif campaign.progress.untold and campaign.progress.victories:
            self.app.push(BandScene(self.app, campaign, campaign.progress.victories[-1], self._rewards_shown))

    def fight(self) -> None:
        """Open the battle in progress, or else begin the next."""
        battle = self.campaign.battle or self.campaign.begin_battle()
        self.app.push(
            BattleScene(
                self.app,
                battle,
                on_result=lambda _: words.toast_error(self.app, self.campaign),
                on_finish=self._battle_finished,
                leave="Back to the map",
            )
        )

    def draw(self, ui: Ui) -> None:
        progress, chapters = self.campaign.progress, load_campaign().chapters
        if self.problem:
            self._draw_problem(ui, ui.page(load_campaign().title))
            return
        won = {victory.battle: victory for victory in progress.victories}
        count = sum(chapter.id in won for chapter in chapters)
        body = ui.page(load_campaign().title, f"{load_campaign().band_name}: {count} of {len(chapters)} battles won")
        side, row = cut_right(body, 356, 16), cut_bottom(body, 44, 12)
        self._draw_chapter(ui, ui.panel(side), self.shown, won.get(self.shown.id))
        self.shown = draw_road(ui, body, won.keys(), self.campaign.chapter, self.shown)
        waiting = progress.practice or any(map(training.can_train, progress.band))
        label, icon = ("The band: points to spend", "star") if waiting else ("The band", "")
        if ui.button(cut_left(row, 250, 8), label, id="The band", icon=icon, colour=theme.GOLD if waiting else None):
            self.app.push(BandScene(self.app, self.campaign))
        if ui.button(cut_left(row, 150), "How it began"):
            self.app.push(StoryScene(self.app, progress))
        if ui.button(cut_right(row, 150), "Start afresh", danger=True):
            self._confirm_restart("The band’s victories and all that it has learnt will be gone for good.")

    def _draw_chapter(self, ui: Ui, room: Rect, chapter: Chapter, victory: Victory | None) -> None:
        level, number = chapter.level, load_campaign().chapters.index(chapter) + 1
        ui.heading(cut_top(room, 20), f"Battle {number}: won" if victory else f"Battle {number}")
        ui.label(cut_top(room, 34, 6), level.name, 24, theme.GOLD, title=True, terms=False)
        if not victory and chapter is not self.campaign.chapter:
            ui.icon(centred(cut_top(room, 150, 8), 56, 56), "lock", theme.LINE)
            cut_top(room, ui.paragraph(room, chapter.question, 18, align="centre", terms=False), 10)
            ui.label(cut_top(room, 24), "Win the battles before it first.", 15, theme.MUTED, align="centre")
            return
        self._draw_buttons(ui, room, chapter, bool(victory))
        picture = cut_top(room, room.w * len(level.map) // len(level.map[0]), 10)
        ui.image(pictures.thumbnail(level, ui.px(picture).size), picture)
        with ui.scroll(room, f"about {chapter.id}") as inner:
            if victory:
                cut_top(inner, ui.paragraph(inner, chapter.aftermath, 15, terms=False), 8)
                cut_top(inner, ui.paragraph(inner, words.victory_summary(victory), 15, theme.GOOD, terms=False))
                return
            cut_top(inner, ui.paragraph(inner, level.briefing, 15), 8)
            goal = [
                Run(f"{goal_of(level, BAND, names_of(level))}.\n", theme.GOLD, True),
                Run(words.opposition(chapter)),
            ]
            cut_top(inner, ui.paragraph(inner, goal, 15, theme.MUTED, terms=False))

    def _draw_buttons(self, ui: Ui, room: Rect, chapter: Chapter, won: bool) -> None:
        campaign = self.campaign

        def main(label: str, caption: str = "") -> bool:
            place = cut_bottom(room, 52, 8)
            return ui.button(place, label, key=keys.FIGHT, caption=caption, primary=True, size=20, autofocus=True)

        if won:
            if not campaign.chapter and main("How it ended"):
                self.app.push(StoryScene(self.app, campaign.progress, ending=True))
            tip = "As a skirmish, with the weapons that the sergeant advises. It earns nothing."
            if ui.button(cut_bottom(room, theme.ROW, 8), "Fight it again", tip=tip):
                self.app.push(BattleScene(self.app, Session(chapter.level, {BAND: HUMAN, FOE: chapter.opponent})))
        elif campaign.battle:
            if main("Back to the battle", f"Round {campaign.battle.view.state.round}"):
                self.fight()
            if ui.button(cut_bottom(room, theme.ROW, 8), "Give up and arm again"):
                text = "The band loses nothing, and can be armed and placed afresh. The dice will be new."
                self.app.ask("Give up this battle?", text, [("Give up", self._give_up), ("Fight on", None)])
        elif main("Arm and place"):
            self._deploy()

    def _draw_problem(self, ui: Ui, body: Rect) -> None:
        room = ui.panel(centred(body, 720, 300), "The campaign cannot be opened")
        row = cut_bottom(room, 44, 12)
        ui.paragraph(room, str(self.problem), terms=False)
        if not isinstance(self.problem, DamagedFile):
            ui.label(row, "The file has been left as it is.", colour=theme.MUTED, terms=False)
        elif ui.button(cut_right(row, 170), "Start afresh", danger=True):
            self._confirm_restart("The damaged file will be kept beside the new one.")

    def _deploy(self) -> None:
        if chapter := self.campaign.chapter:
            self.app.push(DeploymentScene(self.app, self.campaign, chapter, self.fight))

    def _give_up(self) -> None:
        self.campaign.give_up()
        self._deploy()

    def _battle_finished(self, battle: Session) -> None:
        if battle.result and battle.result.winner != BAND:
            self._deploy()
            if isinstance(self.app.scene, DeploymentScene):
                self.app.scene.advise("Everyone gets up again, and nothing is lost.")

    def _rewards_shown(self) -> None:
        self.campaign.commit(replace(self.campaign.progress, untold=False))
        if not self.campaign.chapter:
            self.app.push(StoryScene(self.app, self.campaign.progress, ending=True))

    def _confirm_restart(self, text: str) -> None:
        def restart() -> None:
            self.problem = None
            self.campaign.start_afresh()
            self.app.push(StoryScene(self.app, self.campaign.progress))

        self.app.ask("Start the campaign afresh?", text, [("Keep it", None), ("Start afresh", restart)])
