"""The training screen, where the band spends the points that it has earned. It also follows each victory."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.files.fighters import NamedKit
from game.files.progress import Member, Progress, Victory
from game.modes.campaign import training
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.run import CampaignRun
from game.modes.campaign.training import PARRY_CAP, RULES
from game.rules.notation import weapon_name
from game.text.kits import kit_name
from game.text.numbers import listed, plural, signed
from game.ui.board import pictures
from game.ui.board.faces import face_of
from game.ui.parts.kit_cards import portrait
from game.ui.parts.kit_picker import KitPicker, plain_kits
from game.ui.parts.skill_rows import ReferenceDuel, odds_heading, skill_rows
from game.ui.screens.battle import keys
from game.ui.screens.campaign import words
from game.ui.shell.app import App
from game.ui.shell.jobs import Answers
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Text, Ui, centred, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_EARNING_NOTE = (
    "A survivor earns a point for each weapon that hit, and the band one more to give to anyone. Points stay with "
    "their weapon until they are enough for a step."
)
_ODDS_NOTE = "The grid shows what each step adds to the chance of beating a standard fighter with a broadsword."


class BandScene(Scene):
    def __init__(
        self, app: App, campaign: CampaignRun, victory: Victory | None = None, then: Callable[[], object] | None = None
    ) -> None:
        super().__init__(app)
        self.campaign, self.victory, self.then = campaign, victory, then
        self.initial_progress, self._save_tag = campaign.progress, campaign.save_tag
        self.answers = Answers(app.workers)
        self.index = next((at for at, member in enumerate(campaign.progress.band) if training.can_train(member)), 0)
        self.weapon: str | None = None

    def update(self, dt: float) -> None:
        self.answers.sweep()
        words.toast_error(self.app, self.campaign)
        if self.campaign.save_tag != self._save_tag:  # the campaign was advanced in another window
            self.app.pop()

    def leave(self) -> None:
        self.answers.close()

    def back(self) -> None:
        self.app.pop()
        if self.then:
            self.then()

    def draw(self, ui: Ui) -> None:
        progress, chapter = self.campaign.progress, self.victory and load_campaign().chapter(self.victory.battle)
        if self.victory and chapter:
            body = ui.page(chapter.level.name, Run(words.victory_summary(self.victory)))
            height = ui.paragraph_height(chapter.aftermath, body.w - 28, 18) + 28
            ui.paragraph(ui.panel(cut_top(body, height, 12), pad=14), chapter.aftermath, 18, terms=False)
        else:
            body = ui.page(load_campaign().band_name, "Skill belongs to a weapon, and grows by fighting with it")
        foot, index = cut_bottom(body, 52, 12), self.index
        left = cut_left(body, 400, 16)
        height, draw = min(104, (left.h - 8) // len(progress.band)), partial(self._draw_member, ui)
        picked, _ = ui.listbox(left, "band", progress.band, index, lambda each: each.name, row_height=height, draw=draw)
        step = ui.pressed(keys.NEXT_FIGHTER) - ui.pressed(keys.LAST_FIGHTER)
        self.index = ((picked or 0) + step) % len(progress.band)
        self.weapon = self.weapon if self.index == index else None
        self._draw_training(ui, ui.panel(body), progress, progress.band[self.index])
        if ui.button(cut_right(foot, 190, 10), "Continue", primary=True, size=20, autofocus=True):
            self.back()
        unchanged = "Nothing has been given or spent." if progress == self.initial_progress else None
        tip = "Take back all that has been given and spent since this screen was opened."
        if ui.button(cut_right(foot, 110, 20), "Undo", disabled=unchanged, tip=tip):
            self.campaign.commit(self.initial_progress)
        practice = f"{plural(progress.practice, 'point')} of practice to give"
        ui.chip(centred(cut_left(foot, 220, 16), 220, 32), practice, theme.GOLD if progress.practice else theme.FAINT)
        ui.paragraph(inset(foot, 0, 6), _EARNING_NOTE, 14, theme.MUTED, terms=False)

    def _draw_member(self, ui: Ui, row: Rect, member: Member, selected: bool) -> None:
        row = inset(row, 8, 2)
        portrait(ui, cut_left(row, row.h, 8), RULES, member.kit, face=face_of(member.name))
        row = centred(row, row.w, 50)
        top = cut_top(row, 28)
        if training.can_train(member):
            ui.chip(centred(cut_right(top, 92), 92, 22), "can train", theme.GOLD)
        ui.label(top, member.name, 20, bold=True, terms=False)
        ui.label(row, self._status(member), 15, theme.MUTED, terms=False)

    def _status(self, member: Member) -> Text:
        if not self.victory:
            return kit_name(member.kit)
        if member.name in self.victory.fallen:
            return Run("Fell, and earns nothing. Will mend.", theme.WARN)
        if weapons := self.victory.earned.get(member.name):
            return Run(listed([f"+1 {weapon_name(weapon).lower()}" for weapon in weapons]), theme.GOOD, True)
        return "Came through, but landed no hit."

    def _draw_training(self, ui: Ui, room: Rect, progress: Progress, member: Member) -> None:
        weapons = training.known_weapons(member) or [member.kit.weapon]
        if self.weapon is None:
            self.weapon = max(
                weapons,
                key=lambda each: (training.can_train(member, each), each == member.kit.weapon, each in member.banked),
            )
        weapon, head = self.weapon, cut_top(room, 34, 8)
        used = ui.label(head, member.name, 26, theme.GOLD, title=True, terms=False)
        cut_left(head, used.w, 16)
        ui.label(head.move(0, 2), load_campaign().about.get(member.name, ""), 15, theme.MUTED, terms=False)
        self._draw_weapons(ui, cut_left(room, 216, 18), member, training.by_length({*weapons, weapon}))
        banked, kit = member.banked.get(weapon, 0), training.kit_with_only(member, weapon)
        top = cut_top(room, 40, 6)
        why_disabled = None if progress.practice else "The band earns one with each victory."
        if ui.button(cut_right(top, 230, 8), "Give a point of practice", icon="plus", disabled=why_disabled):
            self.campaign.commit(training.practised(progress, member.name, weapon))
        bank = [Run(weapon_name(weapon), bold=True), Run(f"   {plural(banked, 'point')} banked", theme.GOLD)]
        ui.label(top, bank, 19, terms=False)
        picture = cut_top(room, min(110, room.h - 230), 6)
        ui.image(pictures.weapon_to_scale(weapon, ui.px(inset(picture, 20, 0)).size), picture)
        duel, floor = ReferenceDuel(self.answers, RULES), self.initial_progress.member(member.name).kit
        odds_heading(ui, room, kit, duel)
        trained = skill_rows(ui, room, RULES, kit, weapon, banked, floor=floor, duel=duel, parry_cap=PARRY_CAP)
        if trained != kit:
            self.campaign.commit(training.with_member(progress, training.trained(member, weapon, trained)))
        note = f"{_ODDS_NOTE} Dexterity adds {signed(kit.dexterity)} to the Speed that is trained here."
        ui.paragraph(room.move(0, 6), note, 14, theme.MUTED, terms=False)

    def _draw_weapons(self, ui: Ui, room: Rect, member: Member, weapons: list[str]) -> None:
        def draw(ui: Ui, row: Rect, weapon: str, selected: bool) -> None:
            row, points = inset(row, 10, 6), member.banked.get(weapon, 0)
            icon = cut_left(row, row.h, 8)
            ui.image(pictures.weapon_icon(weapon, ui.px(icon).h), icon)
            ui.label(cut_top(row, 22), weapon_name(weapon), bold=True, terms=False)
            enough = training.can_train(member, weapon)
            text = f"{points} banked, enough" if points and enough else f"{points or 'none'} banked"
            ui.label(row, text, 13, theme.GOLD if enough else theme.MUTED, terms=False)

        other = cut_bottom(room, theme.ROW, 8)
        at = weapons.index(self.weapon or weapons[0])
        picked, _ = ui.listbox(room, "weapons", weapons, at, weapon_name, row_height=54, draw=partial(draw, ui))
        self.weapon = weapons[picked or 0]
        if ui.button(other, "Another weapon…"):
            tabs = {"": plain_kits(training.CHOOSABLE_WEAPONS)}
            self.app.push(KitPicker(self.app, RULES, tabs, self._choose_weapon, title="Practise with"))

    def _choose_weapon(self, entry: NamedKit) -> None:
        self.weapon = entry.kit.weapon
