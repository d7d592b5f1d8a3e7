"""The panel that arms one member from what the band owns, with each weapon's odds against a coming foe."""

from contextlib import suppress
from functools import partial

from pygame import Rect

from game.errors import AtBayError
from game.files.progress import Member, Progress
from game.modes import builder
from game.modes.campaign import advice, armoury, training
from game.modes.campaign.definition import Chapter
from game.rules.items import ARMOURS, RULES, SHIELD, is_weapon
from game.rules.weapons import family
from game.text.campaign import counted, item_facts, item_name
from game.text.chances import percent
from game.text.kits import kit_name, weapon_details
from game.text.numbers import listed
from game.ui.parts.kit_editor import HANDS, Second, second_name, second_of
from game.ui.screens.campaign.duel_foe import ODDS_TIP, foe_dropdown, foes_in
from game.ui.screens.campaign.items import item_icon
from game.ui.screens.campaign.page import Subpage
from game.ui.widgets import Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme


class Arming:
    def __init__(self, page: Subpage, chapter: Chapter) -> None:
        self.page, self.chapter, self.foes = page, chapter, foes_in(page.progress, [chapter])
        self.foe = next(iter(self.foes), None)
        self._row: int | None = None  # the keyboard's place in the list: only Enter or a click takes a weapon
        self._for: tuple[Progress | None, str] = None, ""
        self._outcomes: dict[str, Progress | None] = {}

    def draw(self, ui: Ui, room: Rect, progress: Progress, member: Member) -> None:
        if self._for[0] is not progress or self._for[1] != member.name:
            self._for, self._outcomes = (progress, member.name), _outcomes(progress, self.chapter, member)
            self._row = list(self._outcomes).index(member.kit.weapon)
        head, gear = cut_top(room, 32, 6), cut_bottom(room, theme.ROW, 8)
        if self.foe:
            ui.label(cut_right(head, 96, 6), "Wins the duel", 14, theme.MUTED, align="right", tip=ODDS_TIP)
            self.foe = foe_dropdown(ui, head, self.foes, self.foe)
        weapons, draw = list(self._outcomes), partial(self._draw_weapon, ui, progress, member)
        self._row, taken = ui.listbox(
            room, "weapons", weapons, self._row, item_name, row_height=46, draw=draw, one_click=True
        )
        self._draw_gear(ui, gear, progress, member)
        if taken and weapons[self._row or 0] != member.kit.weapon:
            self._arm(member, armoury.with_main(progress, member.name, weapons[self._row or 0]))

    def _arm(self, member: Member, armed: Progress) -> None:
        """Commit it, and say what became of any friend who gave something up."""
        for before, after in zip(self.page.progress.band, armed.band, strict=False):
            if before.kit != after.kit and after.name != member.name:
                self.page.app.toast(f"{after.name} is left with: {kit_name(after.kit).lower()}.")
        self.page.change(armed)

    def _draw_weapon(self, ui: Ui, progress: Progress, member: Member, row: Rect, weapon: str, selected: bool) -> None:
        armed, held, row = self._outcomes[weapon], weapon == member.kit.weapon, inset(row, 8, 3)
        icon = cut_left(row, 36, 8)
        item_icon(ui, icon, weapon)
        if armed:
            kit = armed.member(member.name).fighting_kit
            ui.tip(icon, weapon_details(RULES, kit), kit_name(kit))
        if armed and self.foe:
            chance = self.page.estimates.duel(self.foe.chapter, kit, self.foe.kit, urgent=held)
            _draw_chance(ui, centred(cut_right(row, 58, 6), 58, 30), chance)
        skilled = training.points_in(member, family(weapon)) > 0
        name = Run(counted(weapon, armoury.owned(progress)[weapon]), theme.TEXT if skilled else theme.MUTED, skilled)
        ui.label(cut_top(row, 21), [name, Run("" if skilled else "   untrained", theme.FAINT)], 15, terms=False)
        where = Run("In hand", theme.GOLD, True) if held else Run(_whereabouts(progress, weapon), theme.MUTED)
        ui.label(row, [where, Run("" if armed else ", who has no other", theme.MUTED)], 13, terms=False)

    def _draw_gear(self, ui: Ui, row: Rect, progress: Progress, member: Member) -> None:
        """The shield, the armour and the second weapon."""
        kit, name, owned = member.kit, member.name, armoury.owned(progress)
        shield, armour, second = columns(row, (1, 1.25, 1.95), 6)
        why_not = None if owned[SHIELD] else "The band owns no shield."
        if RULES.by_id[kit.weapon].hands != 1:
            why_not = "A two-handed weapon leaves no hand for a shield."
        icon, tip = "check" if kit.shield else "", f"{item_facts(SHIELD)}.\n{_whereabouts(progress, SHIELD)}"
        if ui.button(shield, "Shield", icon=icon, selected=kit.shield, disabled=why_not, size=15, tip=tip.strip()):
            self._arm(member, armoury.with_shield(progress, name, not kit.shield))

        def armour_caption(grade: int) -> str:
            return f"{item_facts(ARMOURS[grade - 1])}. {_whereabouts(progress, ARMOURS[grade - 1])}" if grade else ""

        grades = [0, *(grade for grade, item in enumerate(ARMOURS, 1) if owned[item])]
        if (
            grade := ui.dropdown(armour, "armour", grades, kit.armour, _armour_name, caption=armour_caption)
        ) != kit.armour:
            self._arm(member, armoury.with_armour(progress, name, grade))

        def second_caption(each: Second) -> str:
            if each is None:
                return "Nothing but the main weapon"
            use = "Drawn when there is no room" if each[0] == "sidearm" else "Used at 1 tile, and inside"
            return f"{use}. {_whereabouts(progress, each[1])}"

        seconds: list[Second] = [None]
        for hand in HANDS:
            fitting = builder.second_weapons(RULES, kit, hand)
            seconds += [(hand, weapon) for weapon in fitting if owned[weapon] > (weapon == kit.weapon)]
        held = second_of(kit)
        if (chosen := ui.dropdown(second, "second", seconds, held, second_name, caption=second_caption)) != held:
            self._arm(member, armoury.with_second(progress, name, *chosen or ("sidearm", None)))


def _outcomes(progress: Progress, chapter: Chapter, member: Member) -> dict[str, Progress | None]:
    """For each weapon that the band owns: the progress if he took it, or None if he cannot.

    Those that he is trained in come first, and then those that are advised.
    """
    weapons = training.by_length(filter(is_weapon, armoury.owned(progress)))
    weapons.sort(
        key=lambda each: (not training.points_in(member, family(each)), not advice.is_advised(chapter, family(each)))
    )
    found: dict[str, Progress | None] = dict.fromkeys(weapons)
    for weapon in weapons:
        with suppress(AtBayError):
            found[weapon] = armoury.with_main(progress, member.name, weapon)
    return found


def _whereabouts(progress: Progress, item: str) -> str:
    """`1 spare; with Wren`"""
    spare, names = progress.spare.count(item), [member.name for member in armoury.carriers(progress, item)]
    text = "; ".join(part for part in (spare and f"{spare} spare", names and f"with {listed(names, 3)}") if part)
    return text[:1].upper() + text[1:]


def _armour_name(grade: int) -> str:
    return item_name(ARMOURS[grade - 1]).removesuffix(" armour") if grade else "No armour"


def _draw_chance(ui: Ui, cell: Rect, chance: float | None) -> None:
    if chance is None:
        ui.label(cell, "…", colour=theme.FAINT, align="centre")
        return
    ui.box(cell, theme.mix(theme.PANEL, theme.GOOD if chance > 0.5 else theme.BAD, abs(chance - 0.5) * 1.1), radius=4)
    ui.label(cell, percent(chance), 15, bold=True, align="centre")
