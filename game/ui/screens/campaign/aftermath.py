"""After a battle: what it did to the band, what it paid, and the choice of spoils."""

from collections import Counter
from dataclasses import replace

from pygame import Rect

from game.files.progress import Member, Outcome, Progress, Victory
from game.modes.campaign import advice, armoury, ending, road, scouting, training
from game.modes.campaign.definition import Chapter
from game.rules.modifiers import INJURIES
from game.rules.notation import weapon_name
from game.text.campaign import effect_text, item_facts, item_name, shillings
from game.text.numbers import listed, plural
from game.ui.board import pictures
from game.ui.screens.campaign import keys, words
from game.ui.screens.campaign.facts import items_row, text_row
from game.ui.screens.campaign.items import item_icon
from game.ui.screens.campaign.page import CampaignPage, Subpage
from game.ui.screens.campaign.scouting import ScoutingScene
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_SPOIL = 76  # a card's height
_LEAST_PICTURE = 130  # of the field, in whatever height the words leave


class AftermathScene(Subpage):
    def __init__(self, parent: CampaignPage, outcome: Outcome) -> None:
        super().__init__(parent)
        progress, self.outcome = self.progress, outcome
        self.chapter = self.campaign.by_id.get(outcome.battle)
        self.victory = progress.victories[-1] if outcome.won and progress.victories else None
        self.limit = min(armoury.SPOILS_TAKEN, len(progress.spoils))
        self.spoils = sorted(  # of each kind, no more than could be taken
            Counter({item: min(count, self.limit) for item, count in Counter(progress.spoils).items()}).elements(),
            key=lambda item: not advice.wanted_for(self.campaign, progress, item),
        )
        self.chosen = list(range(self.limit)) if len(self.spoils) == self.limit else []  # indexes, the oldest first

    def enter(self) -> None:
        self.app.double_press.arm(self.app.ui.input.time)  # Continue lies under the battle's own

    @property
    def stale(self) -> bool:
        return super().stale or self.progress.untold != self.outcome

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        name = words.battle_name(self.campaign, self.outcome.battle)
        body = self.frame(ui, "Victory" if self.outcome.won else "Defeat", Run(name))
        left, foot = cut_left(body, 430, 16), cut_bottom(body, 52, 12)
        self._draw_band(ui, ui.panel(left, "The band", pad=12), progress)
        if self.spoils:
            rows = min(3, -(-len(self.spoils) // 3))
            self._draw_spoils(ui, cut_bottom(body, 58 + rows * (_SPOIL + 6), 12), progress)
        room = ui.panel(body)
        if self.chapter and (height := room.h - ui.scrolled("account").height - 14) >= _LEAST_PICTURE:
            self._draw_field(ui, cut_top(room, height, 14), self.chapter)
        with ui.scroll(room, "account") as inner:
            for fate in ending.band_fates(self.campaign, progress):
                if fate.name in self.outcome.died:
                    told = [Run(f"{fate.name} is dead. ", theme.BAD, True), Run(fate.words)]
                    cut_top(inner, ui.paragraph(inner, told, 20, terms=False), 14)
            if self.victory and self.chapter:
                self._draw_victory(ui, inner, self.victory, self.chapter)
            elif not self.outcome.won:
                self._draw_defeat(ui, inner, progress)
        left_to_choose = self.limit - len(self.chosen)
        why_not = f"Choose {plural(left_to_choose, 'item')} to carry off first." if left_to_choose else None
        place = cut_right(foot, 230, 10)
        if ui.button(place, "Continue", key=keys.GO_ON, primary=True, size=20, disabled=why_not, autofocus=True):
            taken = armoury.take_spoils(progress, [self.spoils[index] for index in self.chosen])
            self.run.commit(replace(taken, untold=None))
            self.app.pop()
        if len(self.spoils) == self.limit or not (ahead := self.run.chapter):
            return
        if ui.button(cut_left(foot, 190), "Scout ahead", key=keys.SCOUT, icon="campaign/scout"):
            self.app.push(ScoutingScene(self, ahead))
        if ui.button(cut_right(foot, 220), "Choose as advised", key=keys.ADVICE):
            self.chosen = []
            for item in advice.best_spoils(self.campaign, progress):
                self.chosen.append(
                    next(i for i, each in enumerate(self.spoils) if each == item and i not in self.chosen)
                )

    def _draw_field(self, ui: Ui, rect: Rect, chapter: Chapter) -> None:
        if ui.scrolled("account").height:  # unknown in the first frame
            ui.image(
                pictures.thumbnail(replace(chapter.level, fighters=(), events=()).with_objectives(), ui.px(rect).size),
                rect,
            )

    def _draw_band(self, ui: Ui, room: Rect, progress: Progress) -> None:
        members = [*(each for each in progress.dead if each.name in self.outcome.died), *progress.band]
        height = max(72, min(104, room.h // max(1, len(members)) - 6))
        with ui.scroll(room, "band") as inner:
            for member in members:
                row = cut_top(inner, height, 6)
                self.draw_face(ui, cut_left(row, height, 12), member)
                lines = self._news(progress, member)
                row = centred(row, row.w, 26 + 21 * len(lines))
                ui.label(cut_top(row, 26), member.name, 20, bold=True, terms=False)
                for line in lines:
                    ui.label(cut_top(row, 21), line, 15, terms=False)

    def _news(self, progress: Progress, member: Member) -> list[Run]:
        """One or two lines."""
        name, outcome, victory = member.name, self.outcome, self.victory
        if member.died_at:
            return [
                Run("Dead: fell, and did not get up.", theme.BAD, True),
                Run(words.record(member.deeds), theme.MUTED),
            ]
        if injury := INJURIES.get(outcome.injured.get(name, "")):
            return [Run(f"Fell: {injury.name.lower()}", theme.BAD, True), Run(effect_text(injury), theme.BAD)]
        trait = [Run("May choose a trait", theme.GOLD, True)] if training.traits_offered(progress, member) else []
        if name in outcome.healed:
            return [Run("Sat it out, and an injury has healed.", theme.GOOD), *trait]
        if name in outcome.fallen:
            return [
                Run("Fell, and is no worse than before." if member.injuries else "Fell, and got up again.", theme.WARN),
                *trait,
            ]
        if name in outcome.absent:
            return [Run("Sat it out.", theme.MUTED), *trait]
        if not victory:
            return [Run("Did not fall.", theme.MUTED)]
        if weapons := [weapon_name(weapon).lower() for weapon in victory.earned.get(name, ())]:
            return [Run(f"+{training.POINTS_PER_WEAPON} points with the {listed(weapons)}", theme.GOOD), *trait]
        return [Run("Came through, but landed no hit.", theme.MUTED), *trait]

    def _draw_victory(self, ui: Ui, room: Rect, victory: Victory, chapter: Chapter) -> None:
        if chapter.aftermath:
            cut_top(room, ui.paragraph(room, chapter.aftermath, 17, terms=False), 14)
        pay = words.pay(chapter, victory.pay - (chapter.bonus_pay if victory.bonus else 0))
        practice = Run(f", and {plural(training.PRACTICE, 'point')} of practice for anyone", theme.MUTED)
        text_row(ui, room, "Pay", [*pay, practice])
        reward = words.bonus_reward(chapter)
        if victory.bonus:
            text_row(ui, room, "Bonus", [Run("Won", theme.GOOD, True), Run(reward and f": {reward}", theme.GOLD, True)])
        elif chapter.bonuses:
            text_row(ui, room, "Bonus", [Run("Missed", theme.WARN, True), Run(reward and f": {reward}", theme.MUTED)])
        if victory.slain:
            text_row(ui, room, "Slain", [Run(listed(victory.slain), theme.BLUE, True), Run(", who will not be back")])
        met = (man.name for man in scouting.known_foes(chapter.level).values())
        if living := [name for name in met if name in self.campaign.enemies and name not in self.progress.slain]:
            text_row(
                ui,
                room,
                "Lives",
                [Run(listed(living), theme.BLUE, True), Run(", who may be met again" if chapter.next else "")],
            )
        items_row(ui, room, "Gained", chapter.gives)

    def _draw_defeat(self, ui: Ui, room: Rect, progress: Progress) -> None:
        if progress.lost_at or not (chapter := self.chapter):
            cut_top(room, ui.paragraph(room, "There is no second try. The road ends here.", 20, terms=False))
            return
        text = "The band falls back, and can try again. The dice will be new."
        cut_top(room, ui.paragraph(room, text, 20, terms=False), 18)
        if (pay := road.pay_for(progress, chapter)) < chapter.pay:
            text_row(
                ui, room, "Pay", Run(f"Winning it would now pay {shillings(pay)}, and not {chapter.pay}.", theme.WARN)
            )
        if any(member.injuries for member in progress.band):
            healing = "One heals when its bearer sits a battle out, when the whole band rests, or under a surgeon."
            text_row(ui, room, "Injuries", healing)
        if chapter.advice:
            text_row(ui, room, "Advice", f"“{chapter.advice}”")
        items_row(ui, room, "You lack", advice.lacking(progress, chapter), theme.WARN)

    def _draw_spoils(self, ui: Ui, rect: Rect, progress: Progress) -> None:
        title = f"Spoils: carry off {self.limit}" if len(self.spoils) > self.limit else "Spoils"
        with ui.scroll(ui.panel(rect, title, pad=12), "spoils") as inner:
            for first in range(0, len(self.spoils), 3):
                cards = columns(cut_top(inner, _SPOIL, 6), 3, 6)
                for index, card in zip(range(first, len(self.spoils)), cards, strict=False):
                    self._draw_spoil(ui, card, progress, index)

    def _draw_spoil(self, ui: Ui, card: Rect, progress: Progress, index: int) -> None:
        item, chosen = self.spoils[index], index in self.chosen
        pointer = ui.area(card, f"spoil {index}", True, label=item_name(item), kind="button")
        if ui.activated(pointer):
            self.chosen = [each for each in self.chosen if each != index] if chosen else [*self.chosen, index]
            del self.chosen[: -self.limit]
            ui.play("select")
        ui.button_face(card, pointer, selected=chosen)
        ui.tip(card, item_facts(item), item_name(item), pointer.id)
        room = inset(card, 8, 6)
        item_icon(ui, cut_left(room, 50, 8), item)
        top = cut_top(room, 24, 2)
        if chosen:
            ui.icon(centred(cut_right(top, 18, 2), 18, 18), "check", theme.GOLD)
        elif owned := armoury.owned(progress)[item]:
            ui.label(cut_right(top, 48, 2), f"own {owned}", 13, theme.MUTED, align="right", terms=False)
        ui.label(top, item_name(item), 17, bold=True, terms=False)
        others = [self.spoils[each] for each in self.chosen if each != index][: self.limit - 1]
        why = words.why_it_matters(self.campaign, armoury.take_spoils(progress, others), item)
        ui.paragraph(room, why, 14, terms=False)
