"""The campaign's main screen: the map, the selected battle, and the way to each of the other screens."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.errors import AtBayError
from game.files.storage import DamagedFile
from game.modes.battle.session import HUMAN, Session
from game.modes.campaign import road, training
from game.modes.campaign.definition import BAND, FOE, Campaign
from game.modes.campaign.reading import shipped_campaign
from game.modes.campaign.run import CampaignRun
from game.text.numbers import plural
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign import keys
from game.ui.screens.campaign.aftermath import AftermathScene
from game.ui.screens.campaign.band import BandScene, news_of
from game.ui.screens.campaign.beginning import BeginningScene
from game.ui.screens.campaign.deployment import DeploymentScene
from game.ui.screens.campaign.ending import EndingScene
from game.ui.screens.campaign.estimates import Estimates
from game.ui.screens.campaign.facts import FactsCache
from game.ui.screens.campaign.fork import ForkScene
from game.ui.screens.campaign.page import CampaignPage
from game.ui.screens.campaign.road_map import draw_map, standings
from game.ui.screens.campaign.road_panel import draw_battle
from game.ui.screens.campaign.scouting import ScoutingScene
from game.ui.screens.campaign.stop import StopScene
from game.ui.screens.campaign.ways_back import DEFEATS_BEFORE_OFFER, WaysBack, confirm_restart
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_IN_HAND = "A battle is in hand."


class Errand(NamedTuple):
    label: str
    act: Callable[[], object]
    caption: str = ""


class CampaignScene(CampaignPage):
    def __init__(self, app: App, campaign: Campaign | None = None, run: CampaignRun | None = None) -> None:
        """By default the shipped campaign. `run` is its run, if that is open already."""
        campaign = campaign or shipped_campaign()
        self.problem: AtBayError | None = None
        try:
            run = run or CampaignRun.open(campaign)
        except AtBayError as error:
            run, self.problem = CampaignRun(campaign), error
        super().__init__(app, run, Estimates(app.workers))
        self.facts = FactsCache(campaign)
        self._opened: Scene | None = None  # the screen that `update` opened, until it has been left
        self._visited: dict[type[Scene], object] = {}  # the run's `save_tag` when each screen was last opened
        self.resume()

    def resume(self) -> None:
        progress, chapters = self.progress, self.campaign.by_id
        last = chapters.get(progress.lost_at) or road.last_won(self.campaign, progress)
        self.shown = self.run.chapter or last or self.campaign.chapters[0]
        if self.run.begun:
            self.problem = None

    def leave(self) -> None:
        self.estimates.close()
        self.run.flush()

    def closing(self) -> bool:
        self.run.flush()
        return True

    def update(self, dt: float) -> None:
        """Open what cannot wait. A player who backs out of it leaves the campaign."""
        super().update(dt)
        progress, left, self._opened = self.progress, self._opened, None
        if self.problem:
            return
        if left and (not self.run.begun or (isinstance(left, AftermathScene) and not left.stale)):
            self.app.pop()
        elif not self.run.begun:
            self._opened = BeginningScene(self, choosing=True)
        elif progress.untold:
            self._opened = AftermathScene(self, progress.untold)
        elif isinstance(left, AftermathScene) and not self.run.chapter:
            self.app.push(EndingScene(self))
        elif isinstance(left, AftermathScene) and progress.setbacks >= DEFEATS_BEFORE_OFFER:
            self.app.push(WaysBack(self))
        if self._opened:
            self.app.push(self._opened)

    def fight(self) -> None:
        """Open the battle in progress, or else begin the next."""
        battle = self.run.battle or self.run.begin_battle()
        self.app.push(
            BattleScene(
                self.app,
                battle,
                on_result=lambda _: self.report_save_error(),
                on_finish=lambda _: None,  # `update` opens the aftermath; the result must offer no rematch
                leave="Back to the map",
            )
        )

    def draw(self, ui: Ui) -> None:
        campaign, progress = self.campaign, self.progress
        if self.problem:
            self._draw_problem(ui, ui.page(campaign.title))
            return
        won = f"{plural(len(progress.victories), 'battle')} won, on {progress.difficulty.capitalize()}"
        body = self.frame(ui, campaign.title, Run(won))
        side, row = cut_right(body, 372, 14), cut_bottom(body, 58, 8)
        room, standing = ui.panel(side, pad=14), standings(self)[self.shown.id]
        at_fork = len(road.ways(campaign, progress)) > 1
        self._draw_errands(ui, room, standing == "won", at_fork)
        draw_battle(ui, room, self.facts.of(progress, self.shown), self.estimates, standing, at_fork)
        self.shown = draw_map(ui, body, self, self.shown)
        self._draw_foot(ui, row)

    def _draw_errands(self, ui: Ui, room: Rect, won: bool, at_fork: bool) -> None:
        """The main button leads through whatever is due, and at last to the battle."""
        first, *others = self._errands(at_fork)
        place = cut_bottom(room, 52, 8)
        if ui.button(
            place, first.label, id="go on", key=keys.GO_ON, caption=first.caption, primary=True, size=20, autofocus=True
        ):
            first.act()
        if won:
            others = [Errand("Fight it as a skirmish", self._fight_again), *([] if self.run.chapter else others)]
        if self.shown is self.campaign.chapters[0] and len(others) < 2:
            others.append(Errand("How it began", self._tell_beginning))
        cells = columns(cut_bottom(room, theme.ROW, 8), len(others), 6) if others else []
        for errand, cell in zip(others, cells, strict=True):
            if ui.button(cell, errand.label, size=15):
                errand.act()

    def _errands(self, at_fork: bool) -> list[Errand]:
        progress, chapter = self.progress, self.run.chapter
        if battle := self.run.battle:
            back = Errand("Back to the battle", self.fight, f"Round {battle.view.state.round}")
            return [back, Errand("Give up", self._confirm_giving_up)]
        if not chapter:
            ending = Errand("How it ended", lambda: self.app.push(EndingScene(self)))
            return [ending, Errand("Start afresh", lambda: confirm_restart(self, self.app.push))]
        if at_fork and not progress.way:
            return [Errand("Choose the way", self._open_fork)]
        errands, now = [], self.run.save_tag
        if (stop := road.stop_here(self.campaign, progress)) and self._visited.get(StopScene) != now:
            errands.append(Errand("Visit the stop", self._open_stop, stop.name))
        elif (
            any(news_of(progress, each) or each.injuries for each in progress.band)
            and self._visited.get(BandScene) != now
        ):
            errands.append(Errand("See to the band", self._open_band, self._band_news().text))
        errands.append(Errand("Arm and place", self._deploy, chapter.level.name if self.shown is not chapter else ""))
        return [*errands, Errand("Change the way", self._open_fork)] if at_fork else errands

    def _draw_foot(self, ui: Ui, row: Rect) -> None:
        progress, chapter = self.progress, self.run.chapter
        stop, busy = road.stop_here(self.campaign, progress), _IN_HAND if self.run.battle else None
        back, scout, visit = cut_right(row, 116, 6), cut_right(row, 116, 6), cut_right(row, 116, 6)
        self._draw_band_button(ui, row, busy)
        why_not, tip = (
            busy if stop else "There is none here. The map marks each with a house.",
            stop.name if stop else None,
        )
        if ui.button(visit, "The stop", key=keys.STOP, disabled=why_not, tip=tip):
            self._open_stop()
        if ui.button(scout, "Scout", key=keys.SCOUT, disabled=not chapter, tip="The next two battles on any road."):
            self.app.push(ScoutingScene(self, self.shown))
        tip = "Rest, go back to an earlier camp, move to an easier difficulty, or start afresh."
        if ui.button(back, "Ways back", key=keys.WAYS_BACK, tip=tip):
            self.app.push(WaysBack(self))

    def _draw_band_button(self, ui: Ui, rect: Rect, why_not: str | None) -> None:
        if ui.button(
            rect, "", id="The band", key=keys.BAND, disabled=why_not, tip="Deeds, injuries, traits and skill."
        ):
            self._open_band()
        room, members = inset(rect, 6), (*self.progress.band, *self.progress.dead)
        text = cut_right(room, 150, 8)
        side = min(room.h + 4, room.w // len(members))
        for member in members:
            self.draw_face(ui, inset(cut_left(room, side), 2, 0), member)
        text.union_ip(room.move(8, 0))
        ui.keycap(cut_top(cut_right(text, 20, 2), 17), ui.keys.cap(keys.BAND), theme.MUTED)
        ui.label(cut_top(text, 26), "The band", 17, theme.FAINT if why_not else theme.TEXT, bold=True, terms=False)
        ui.label(text, self._band_news(), 13, terms=False)

    def _band_news(self) -> Run:
        progress, over = self.progress, not self.run.chapter
        if not over and (due := sum(bool(training.traits_offered(progress, member)) for member in progress.band)):
            return Run(f"{plural(due, 'trait')} to choose", theme.GOLD, True)
        if not over and (able := sum(map(training.can_train, progress.band))):
            return Run(f"{able} can learn", theme.GOLD, True)
        if hurt := sum(bool(member.injuries) for member in progress.band):
            return Run(f"{hurt} injured", theme.BAD, True)
        return Run(f"{len(progress.dead)} dead" if progress.dead else "All fit", theme.MUTED)

    def _draw_problem(self, ui: Ui, body: Rect) -> None:
        room = ui.panel(centred(body, 720, 300), "The campaign cannot be opened")
        row = cut_bottom(room, 44, 12)
        ui.paragraph(room, str(self.problem), terms=False)
        if not isinstance(self.problem, DamagedFile):
            ui.label(row, "The file has been left as it is.", colour=theme.MUTED, terms=False)
            return
        if ui.button(cut_right(row, 170, 10), "Start afresh", danger=True):
            self.app.push(BeginningScene(self, choosing=True))
        ui.label(row, "The damaged file will be kept beside the new one.", colour=theme.MUTED, terms=False)

    def _open_fork(self) -> None:
        self.app.push(ForkScene(self))

    def _open_stop(self) -> None:
        if stop := road.stop_here(self.campaign, self.progress):
            self._visited[StopScene] = self.run.save_tag
            self.app.push(StopScene(self, stop))

    def _open_band(self) -> None:
        self._visited[BandScene] = self.run.save_tag
        self.app.push(BandScene(self))

    def _deploy(self) -> None:
        if chapter := self.run.chapter:
            self.app.double_press.arm(self.app.ui.input.time)  # Fight comes to lie under the button that was pressed
            self.app.push(DeploymentScene(self, chapter, self.fight))

    def _tell_beginning(self) -> None:
        self.app.push(BeginningScene(self, choosing=False))

    def _fight_again(self) -> None:
        """As a skirmish, with the advised arms."""
        self.app.push(BattleScene(self.app, Session(self.shown.level, {BAND: HUMAN, FOE: self.shown.opponent})))

    def _confirm_giving_up(self) -> None:
        text = {
            "forgiving": "The band loses nothing, and can be armed and placed afresh. The dice will be new.",
            "hard": "It counts as a defeat: whoever has fallen is injured, and the pay is cut. The dice will be new.",
            "deadly": "It counts as a defeat, and that ends the campaign for good.",
        }[self.progress.difficulty]
        self.app.ask("Give up this battle?", text, [("Fight on", None), ("Give up", self.run.give_up)])
