"""What a band in trouble can do: rest, take another way, go back to an earlier camp, or make the campaign easier."""

from collections.abc import Callable

from pygame import Rect

from game.files.progress import Difficulty, Progress
from game.modes.campaign import injuries, road
from game.text.campaign import shillings
from game.text.numbers import plural
from game.ui.parts.dialogs import card
from game.ui.screens.campaign import words
from game.ui.screens.campaign.beginning import BeginningScene
from game.ui.screens.campaign.fork import ForkScene
from game.ui.screens.campaign.page import CampaignPage, Subpage
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, cut_bottom, cut_left, cut_right, cut_top, theme

DEFEATS_BEFORE_OFFER = 2


class WaysBack(Subpage):
    overlay = True

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        room = card(ui, centred(ui.rect, 800, 500), "Ways back")
        foot, lead = cut_bottom(room, 44, 12), f"You are playing on {progress.difficulty.capitalize()}."
        if progress.setbacks >= DEFEATS_BEFORE_OFFER:
            lead = f"{progress.setbacks} defeats in a row. Another try as things stand may go no better."
        ui.label(cut_top(room, 24, 12), lead, 17, terms=False)
        if ui.button(cut_right(foot, 140), "Close", primary=True, autofocus=True):
            self.back()
        busy = "Finish the battle in hand first, or give it up." if self.run.battle else ""
        rest = f"Everyone’s oldest injury heals. {words.rest_cost(self.campaign, progress)}."
        unhurt = "" if injuries.is_anyone_hurt(progress) and self.run.chapter else "Nobody needs a rest."
        self._row(ui, room, "Rest the band", rest, unhurt or busy, self._rest)
        straight = "" if len(road.ways(self.campaign, progress)) > 1 else "The road does not fork here."
        self._row(ui, room, "Another way", "Choose again at this fork. It costs nothing.", straight or busy, self._fork)
        text = "Undo the victories since, to choose other spoils, spend otherwise or take another road."
        none = "There is no going back on Deadly." if progress.difficulty == "deadly" else "There is none yet."
        self._row(ui, room, "An earlier camp", text, busy if road.earlier_camps(progress) else none, self._pick_camp)
        text = "Keep the band and its victories. This cannot be undone."
        easiest = "" if road.easier_difficulties(progress) and self.run.chapter else "It can be made no easier."
        self._row(ui, room, "An easier difficulty", text, easiest, self._pick_difficulty)
        self._row(ui, room, "Start afresh", "Begin again from the first battle, on any difficulty.", "", self._restart)

    def _row(self, ui: Ui, room: Rect, label: str, text: str, why_not: str, act: Callable[[], object]) -> None:
        row = cut_top(room, 52, 10)
        if ui.button(cut_left(row, 210, 16), label, disabled=bool(why_not), danger=act == self._restart):
            act()
        row = centred(row, row.w, ui.paragraph_height(why_not or text, row.w, 15, terms=False))
        ui.paragraph(row, why_not or text, 15, theme.FAINT if why_not else theme.TEXT, terms=False)

    def _rest(self) -> None:
        self.run.commit(injuries.rest_band(self.progress))
        self.app.toast("The band has rested.")

    def _fork(self) -> None:
        self.app.replace(ForkScene(self))

    def _camp_name(self, camp: Progress) -> str:
        return f"After {words.battle_name(self.campaign, camp.victories[-1].battle)}" if camp.victories else "The start"

    def _undone(self, camp: Progress) -> str:
        return plural(len(self.progress.victories) - len(camp.victories), "victory", "victories")

    def _pick_camp(self) -> None:
        def caption(camp: Progress) -> str:
            fork = "; the road forks there" if len(road.ways(self.campaign, camp)) > 1 else ""
            stop = f"; at {each.name}" if (each := road.stop_here(self.campaign, camp)) else ""
            return f"Undoes {self._undone(camp)}; you had {shillings(camp.purse)}{fork}{stop}"

        def confirm(camp: Progress) -> None:
            text = Run(f"{self._camp_name(camp)}. That undoes {self._undone(camp)} for good, with all that came of it.")
            self.app.ask("Go back?", text, [("Stay here", None), ("Go back", lambda: self.run.go_back(camp))])

        self.app.pick("Go back to", road.earlier_camps(self.progress)[::-1], confirm, self._camp_name, caption=caption)

    def _pick_difficulty(self) -> None:
        def mover(difficulty: Difficulty) -> Callable[[], object]:
            return lambda: self.run.commit(road.made_easier(self.progress, difficulty))

        easier = road.easier_difficulties(self.progress)[::-1]
        text = [
            run
            for each in easier
            for run in (Run(f"{each.capitalize()}. ", bold=True), Run(f"{words.DIFFICULTIES[each]}\n\n"))
        ]
        answers = [(f"Move to {each.capitalize()}", mover(each)) for each in easier]
        self.app.ask("An easier difficulty?", [*text, Run("There is no moving back.")], [("Stay", None), *answers])

    def _restart(self) -> None:
        confirm_restart(self, self.app.replace)


def confirm_restart(page: CampaignPage, show: Callable[[Scene], object]) -> None:
    text = "Once you take the road again, this band’s victories and all that it has learnt are gone for good."
    answers = [("Keep it", None), ("Start afresh", lambda: show(BeginningScene(page, choosing=True)))]
    page.app.ask("Start the campaign afresh?", text, answers)
