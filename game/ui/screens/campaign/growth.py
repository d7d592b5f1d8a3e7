"""A member's choice of a trait, and the skill steps that he can take, each with what it does to his duel odds."""

from pygame import Rect

from game.files.progress import Member, Progress
from game.modes.campaign import advice, market, road, training
from game.rules.items import ITEMS, RULES, is_weapon
from game.rules.kit import Kit, skill_with
from game.rules.modifiers import TRAITS
from game.rules.notation import weapon_name
from game.rules.weapons import family
from game.text.campaign import effect_text, item_facts, shillings
from game.text.chances import percent
from game.text.numbers import plural, signed
from game.ui.screens.campaign import keys
from game.ui.screens.campaign.duel_foe import ODDS_TIP, Foe, foe_dropdown, foes_in
from game.ui.screens.campaign.items import item_icon
from game.ui.screens.campaign.page import Subpage
from game.ui.shell.keys import KeyAction
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_WEAPONS = training.by_length({family(item) for item in ITEMS if is_weapon(item)})
_MOST_TABS = 5
_TRAIT, _SKILL = "Choose a trait", "Skill"


class Growth:
    def __init__(self, page: Subpage) -> None:
        self.page, progress = page, page.progress
        self.foes = foes_in(progress, road.intended(page.campaign, progress))
        self.foe = next(iter(self.foes), None)
        self._foe_chosen = False  # by the player; until then the foe follows the weapon
        self._name, self._weapon, self._tab = "", "", _TRAIT

    def draw(self, ui: Ui, room: Rect, progress: Progress, member: Member) -> None:
        if member.name != self._name:
            held, weapons = family(member.kit.weapon), training.known_weapons(member)
            self._choose_weapon(max(weapons, key=lambda each: (training.can_train(member, each), each == held)))
            self._name, self._tab = member.name, _TRAIT
        head, offered = cut_top(room, 36, 10), training.traits_offered(progress, member)
        tabs = cut_left(head, 260, 16)
        if offered:
            self._tab = ui.tabs(tabs, "growth", (_TRAIT, _SKILL), self._tab)
        else:
            ui.label(tabs, "Skill with each weapon", 18, bold=True, terms=False)
        if self.foe:
            foe = foe_dropdown(ui, cut_right(head, min(head.w, 520)), self.foes, self.foe, with_battle=True)
            self.foe, self._foe_chosen = foe, self._foe_chosen or foe != self.foe
        if offered and self._tab == _TRAIT:
            for trait, card, key in zip(offered, columns(room, 3, 10), keys.CHOICES, strict=False):
                self._draw_trait(ui, card, progress, member, trait, key)
            return
        self._draw_weapons(ui, cut_top(room, 52, 10), member)
        steps = training.steps(member, self._weapon)
        for step, card, key in zip(steps, columns(room, 3, 10), keys.CHOICES, strict=False):
            self._draw_step(ui, card, progress, member, step, key)
        if not steps:
            ui.label(room, "There is nothing more to learn with it.", colour=theme.MUTED, align="centre", terms=False)

    def _draw_weapons(self, ui: Ui, row: Rect, member: Member) -> None:
        """Those that he knows, or the likeliest few of them, and a list of the rest."""
        other, held = cut_right(row, 100, 6), family(member.kit.weapon)
        known = sorted(training.known_weapons(member), key=lambda each: (each != held, -member.banked.get(each, 0)))
        weapons = training.by_length(list(dict.fromkeys((self._weapon, *known)))[:_MOST_TABS])
        for weapon, cell in zip(weapons, columns(row, max(4, len(weapons)), 6), strict=False):
            pointer = ui.area(cell, weapon, True, label=weapon_name(weapon), kind="button")
            if ui.activated(pointer):
                self._choose_weapon(weapon)
                ui.play("select")
            ui.button_face(cell, pointer, selected=weapon == self._weapon)
            inside, points = inset(cell, 6), member.banked.get(weapon, 0)
            item_icon(ui, cut_left(inside, 34, 6), weapon)
            ui.label(cut_top(inside, 22), weapon_name(weapon), 15, bold=True, terms=False)
            use = "carried" if weapon == held else "advised ahead" if self._suited_foe(weapon) else ""
            note = Run(f"{plural(points, 'point')} to spend", theme.GOLD, True) if points else Run(use, theme.MUTED)
            ui.label(inside, note, 13, terms=False)
        if ui.button(other, "Another…", size=15, tip="Practise with any other weapon."):
            ui.app.pick("Practise with", _WEAPONS, self._choose_weapon, weapon_name, caption=item_facts)

    def _choose_weapon(self, weapon: str) -> None:
        """Its odds are shown in the nearest battle for which it is advised: elsewhere no step may be felt."""
        self._weapon = weapon
        if not self._foe_chosen:
            self.foe = self._suited_foe(weapon) or next(iter(self.foes), None)

    def _suited_foe(self, weapon: str) -> Foe | None:
        return next((foe for foe in self.foes if advice.is_advised(foe.chapter, weapon)), None)

    def _draw_trait(self, ui: Ui, card: Rect, progress: Progress, member: Member, trait: str, key: KeyAction) -> None:
        room, after = ui.panel(card, pad=12, fill=theme.SUNKEN), training.take_trait(progress, member.name, trait)
        ui.label(cut_top(room, 34, 2), TRAITS[trait].name, 24, theme.GOLD, title=True, align="centre", terms=False)
        if ui.button(cut_bottom(room, 44, 8), "Choose", id=f"trait {trait}", key=key, colour=theme.GOLD):
            ui.app.double_press.arm(ui.input.time)  # a skill step comes to lie under this button
            self.page.change(after)
        ui.paragraph(cut_top(room, 44, 4), effect_text(TRAITS[trait]), 16, align="centre")
        self._draw_odds(ui, room, member.fighting_kit, after.member(member.name).fighting_kit)

    def _draw_step(
        self, ui: Ui, card: Rect, progress: Progress, member: Member, step: training.Step, key: KeyAction
    ) -> None:
        room = ui.panel(card, pad=12, fill=theme.SUNKEN)
        before, after = (training.kit_with(each, step.weapon) for each in (member, step.member))
        dexterity = member.kit.dexterity if step.stat == "speed" else 0
        now, then = (dexterity + getattr(skill_with(RULES, kit, step.weapon), step.stat) for kit in (before, after))
        title = [Run(f"{step.stat.capitalize()}  ", bold=True), Run(f"{signed(now)} → {signed(then)}", theme.MUTED)]
        ui.label(cut_top(room, 26, 2), title, 19, align="centre")
        price, lacking = market.step_price(progress, step), training.points_lacking(progress, step)
        practice = min(lacking, progress.practice)
        parts = (
            step.cost - lacking and plural(step.cost - lacking, "point"),
            practice and f"{practice} practice",
            price and shillings(price),
        )
        cost = " + ".join(part for part in parts if part)
        why_not = f"The purse holds only {shillings(progress.purse)}." if price > progress.purse else None
        tip = (
            f"It takes {plural(step.cost, 'point')}: first those earned with this weapon, then the band’s practice. "
            f"Any more cost {shillings(market.PRACTICE_PRICE)} each."
        )
        label, colour = ("Pay and learn", None) if price else ("Learn", theme.GOLD)
        place, id_ = cut_bottom(room, 48, 6), f"learn {step.stat}"
        if ui.button(place, label, id=id_, key=key, caption=cost, colour=colour, disabled=why_not, tip=tip):
            self.page.change(market.learn(progress, step))
        self._draw_odds(ui, room, before, after)

    def _draw_odds(self, ui: Ui, room: Rect, before: Kit, after: Kit) -> None:
        if not self.foe:
            return
        chapter, foe, _ = self.foe
        now, then = (self.page.estimates.duel(chapter, kit, foe, urgent=kit is before) for kit in (before, after))
        room = centred(room, room.w, 62)
        ui.label(cut_top(room, 18), "wins the duel", 13, theme.MUTED, align="centre", tip=ODDS_TIP)
        figures, bar = cut_top(room, 32, 4), inset(room, 10, 0)
        ui.box(bar, theme.PANEL, radius=0)
        if now is None or then is None:
            ui.label(figures, "…", 24, theme.FAINT, align="centre")
            return
        ink = theme.TEXT if percent(now) == percent(then) else theme.GOOD if then > now else theme.BAD
        ui.label(figures, [Run(f"{percent(now)} → ", theme.MUTED), Run(percent(then), ink, True)], 24, align="centre")
        for chance, colour in ((max(now, then), ink), (min(now, then), theme.FAINT)):
            ui.fill(Rect(bar.topleft, (round(bar.w * chance), bar.h)), colour)
