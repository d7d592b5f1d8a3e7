"""The screen before a battle, where the band is armed and placed, and its prospects are shown."""

from collections.abc import Callable

from pygame import Rect

from game.files.progress import Member, Progress
from game.modes.campaign import advice, deployment, scouting
from game.modes.campaign.definition import BAND, FOE, Chapter
from game.rules.items import items_of
from game.rules.level import Level
from game.rules.modifiers import INJURIES
from game.rules.secrecy import known_level
from game.rules.terrain import Tile
from game.text.campaign import effect_text, items_text
from game.text.numbers import listed
from game.ui.board import marks
from game.ui.screens.battle.board_frame import ground_key
from game.ui.screens.campaign import keys, words
from game.ui.screens.campaign.arming import Arming
from game.ui.screens.campaign.field import Field
from game.ui.screens.campaign.items import item_icon
from game.ui.screens.campaign.page import CampaignPage, Subpage, stepped
from game.ui.screens.campaign.prospects import draw_prospects
from game.ui.screens.campaign.scouting import ScoutingScene
from game.ui.screens.campaign.ways_back import WaysBack
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_SETTLING = 1.0  # seconds without a change, before trial battles are begun
_NAMED_CARD = 112  # a narrower card shows only a face, and perhaps a weapon


class DeploymentScene(Subpage):
    def __init__(self, parent: CampaignPage, chapter: Chapter, on_fight: Callable[[], object]) -> None:
        super().__init__(parent)
        self.chapter, self.on_fight = chapter, on_fight
        self.index = 0
        self.arming, self.field = Arming(self, chapter), Field()
        self._level = self.progress, deployment.battle_level(self.progress, chapter)
        self._unchanged_for = 0.0

    @property
    def stale(self) -> bool:
        return super().stale or self.run.chapter is not self.chapter

    @property
    def level(self) -> Level:
        """The chapter's level with the band as it is now."""
        if self.progress is not self._level[0] and not self.stale:
            self._level, self._unchanged_for = (self.progress, deployment.battle_level(self.progress, self.chapter)), 0
        return self._level[1]

    def update(self, dt: float) -> None:
        self._unchanged_for += dt
        super().update(dt)

    def draw_page(self, ui: Ui, progress: Progress) -> None:
        body = self.frame(ui, self.chapter.level.name, Run(self.chapter.question))
        side = cut_right(body, 452, 14)
        buttons, outlook = cut_bottom(side, 50, 8), cut_bottom(side, 52, 8)
        self._draw_goal(ui, cut_top(body, 44, 4), progress)
        self._draw_band(ui, cut_bottom(body, 68, 6), progress)
        member, foot = progress.band[self.index], cut_bottom(body, 34, 6)
        ground_key(ui, cut_right(foot, 370, 12))
        ui.label(foot, "Pick a fighter, then a lit tile. The arrow keys move one too.", 14, theme.MUTED, terms=False)
        room = ui.panel(side, pad=12)
        self._draw_member(ui, cut_top(room, 52, 8), progress, member)
        self.arming.draw(ui, room, progress, member)
        self._draw_field(ui, body, member)
        level, settled = self.level, self._unchanged_for >= _SETTLING
        if not settled:
            ui.animate()
        if draw_prospects(ui, outlook, progress, self.estimates.trials(self.chapter, level) if settled else []):
            self.app.push(WaysBack(self))
        self.undo_button(ui, cut_left(buttons, 72, 6))
        if ui.button(cut_left(buttons, 92, 6), "Scout", key=keys.SCOUT):
            self.app.push(ScoutingScene(self, self.chapter))
        if ui.button(cut_left(buttons, 100, 6), "Advice", key=keys.ADVICE):
            self._advise()
        if ui.button(buttons, "Fight", key=keys.GO_ON, primary=True, size=24):
            self._confirm_fight()

    def _advise(self) -> None:
        progress, chapter = self.progress, self.chapter
        lacking = advice.lacking(progress, chapter)
        text = [Run(f"“{chapter.advice}”\n\n" if chapter.advice else "")]
        text.append(Run(f"Advised: {items_text(advice.advised_items(chapter).elements())}. "))
        text.append(Run(f"The band lacks: {items_text(lacking)}." if lacking else "", theme.WARN))

        def follow() -> None:
            self.change(advice.as_advised(self.progress, chapter))

        label = "Arm as near as we can" if lacking else "Arm as advised"
        self.app.ask(f"{progress.band[0].name}’s advice", text, [("I will arm them", None), (label, follow)])

    def _confirm_fight(self) -> None:
        if self.progress.difficulty != "deadly":
            self._fight()
            return
        hurt = [member.name for member in deployment.lineup(self.progress, self.chapter) if member.injuries]
        text = [
            Run("There is no second try: a defeat ends the campaign, and so does giving up. Whoever falls may die.")
        ]
        text.append(Run(f"\n\nAnother fall will kill {listed(hurt, 8)}." if hurt else "", theme.BAD, True))
        self.app.ask("Fight, with no way back?", text, [("Not yet", None), ("Fight", self._fight)])

    def _fight(self) -> None:
        if not self.stale:
            self.app.pop()
            self.on_fight()

    def _draw_goal(self, ui: Ui, room: Rect, progress: Progress) -> None:
        ui.label(cut_top(room, 23), words.goal(known_level(self.level)), terms=False)
        if self.chapter.bonuses:
            ui.label(room, [Run("Bonus: ", theme.GOLD, True), *words.bonus(progress, self.chapter)], 14, terms=False)

    def _draw_band(self, ui: Ui, row: Rect, progress: Progress) -> None:
        band, fighting = progress.band, deployment.lineup(progress, self.chapter)
        self.index, row.w = stepped(ui, self.index, len(band)), min(row.w, 190 * len(band))
        for index, (member, card) in enumerate(zip(band, columns(row, len(band), 5), strict=True)):
            pointer = ui.area(card, member.name, True, label=member.name, kind="button")
            if ui.activated(pointer):
                self.index = index
                ui.play("select")
            ui.button_face(card, pointer, selected=index == self.index)
            inside, named = inset(card, 5), card.w >= _NAMED_CARD
            face = cut_left(inside, min(58, card.w * 2 // 5 if named else inside.w), 5 if named else 0)
            self.draw_face(ui, face, member)
            if member not in fighting:
                ui.fill(face, theme.alpha(theme.RAISED, 170))
            if not named:
                if inside.w >= 20 and member in fighting:
                    item_icon(ui, inside, member.kit.weapon)
                ui.tip(card, "Fights" if member in fighting else "Sits out", member.name, pointer.id)
                continue
            ui.label(cut_top(inside, 24, 2), member.name, 15, bold=True, terms=False)
            if member not in fighting:
                ui.label(inside, "Sits out", 14, theme.MUTED, terms=False)
            for item in items_of(member.kit) if member in fighting else ():
                item_icon(ui, cut_left(inside, min(30, (card.w - face.w - 15) // len(items_of(member.kit)))), item)

    def _draw_member(self, ui: Ui, row: Rect, progress: Progress, member: Member) -> None:
        fighting = deployment.lineup(progress, self.chapter)
        self.draw_face(ui, cut_left(row, row.h, 10), member)
        place = centred(cut_right(row, 108, 6), 108, theme.ROW)
        if member in fighting:
            alone = "Somebody has to fight." if sum(not each.resting for each in progress.band) < 2 else None
            tip = "Whoever sits a battle out heals one injury, and earns nothing."
            if ui.button(place, "Sit out", id="sit out", key=keys.SIT_OUT, disabled=alone, tip=tip):
                self.change(deployment.sit_out(progress, member.name))
        elif ui.button(place, "Join in", id="sit out", key=keys.SIT_OUT, tip=f"There is room for {self.chapter.room}."):
            self.change(deployment.join_in(progress, self.chapter, member.name))
        ui.label(cut_top(row, 30), member.name, 22, theme.GOLD, title=True, terms=False)
        hurts = [INJURIES[injury] for injury in member.injuries]
        health = Run(f"Health {member.fighting_kit.health}   ", theme.MUTED)
        tip = "\n".join(f"{each.name}: {effect_text(each)}" for each in hurts)
        ui.label(
            row, [health, Run(", ".join(each.name for each in hurts), theme.BAD)], 14, terms=False, tip=tip or None
        )

    def _draw_field(self, ui: Ui, rect: Rect, member: Member) -> None:
        zone, names, foes = self.chapter.zone, [each.name for each in self.progress.band], self.arming.foes
        pointer, tile, under = pointed = self.field.point(ui, rect, known_level(self.level), focusable=True)
        if pointer.pressed and pointer.button == 1 and under and under.side == FOE:
            self.arming.foe = next((foe for foe in foes if foe.kit == under.kit), self.arming.foe)
            ui.play("select")
        elif pointer.pressed and pointer.button == 1 and under and under.name in names:
            self.index = names.index(under.name)
            ui.play("select")
        elif pointer.released and pointer.button == 1 and tile and (tile in zone or not under):
            self._place(ui, member.name, tile)
        placed = member.name in deployment.places(self.progress, self.chapter)
        for key, way in keys.WAYS.items():
            if ui.pressed(key, repeat=True) and placed:
                self._place(ui, member.name, deployment.step_from(self.progress, self.chapter, member.name, way))
        level, target = known_level(self.level), self.arming.foe and self.arming.foe.kit
        shown: list[marks.Mark] = [marks.Tint(zone, (255, 255, 255, 44)), marks.Outline(zone)]
        shown += [
            marks.Selected(id_) for id_, man in level.roster.items() if (man.side, man.name) == (BAND, member.name)
        ]
        shown += [marks.Target(id_) for id_, man in scouting.known_foes(level).items() if man.kit == target]
        if placed and tile and tile in zone and not under:
            shown.append(marks.Ghost(member.kit, BAND, tile, self.face_of(member.name)))
        self.field.draw(ui, rect, level, pointed, shown)

    def _place(self, ui: Ui, name: str, tile: Tile) -> None:
        places = deployment.places(self.progress, self.chapter)
        if tile not in self.chapter.zone or name not in places:
            ui.play("refuse")
        elif tile != places[name]:
            self.change(deployment.placed(self.progress, self.chapter, name, tile))
            ui.play("step")
