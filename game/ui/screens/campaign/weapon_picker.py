"""The deployment screen's weapon list: a fighter's skills with each weapon, and its odds on this map."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from game.files.progress import Member
from game.modes.campaign import deployment, scouting, training
from game.modes.campaign.definition import FOE, Chapter
from game.modes.campaign.training import RULES
from game.rules.ground import GROUNDS, Ground
from game.rules.kit import Kit, skill_with
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.secrecy import known_level
from game.rules.weapons import PIKE, family
from game.text.chances import percent
from game.text.kits import kit_name, weapon_details
from game.text.numbers import signed
from game.ui.board import pictures
from game.ui.parts.kit_editor import KitEditor
from game.ui.shell.app import App
from game.ui.shell.jobs import Answers
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme
from game.ui.widgets.panes import BAR

_ODDS_WIDTH = 216  # the width of the four columns
_COLUMN_WEIGHTS = (1, 1.25, 1, 1.1)
_HERE_TIP = "The chance to win a duel with that foe, each ground counted by its share of the fighting on this map."
_SHARE_TIP = "Each ground’s share of the fighting here, in a few trial battles. Where you stand can change it."


def foe_tip(rules: Ruleset, kit: Kit) -> str:
    parts = f"Health {kit.health}", f"armour {kit.armour}" if kit.armour else "", "shield" if kit.shield else ""
    body = ", ".join(filter(None, parts))
    return f"{body}\n{weapon_details(rules, kit)}"


class WeaponPicker:
    def __init__(self, app: App, chapter: Chapter) -> None:
        self.chapter, self.answers = chapter, Answers(app.workers)
        self.foes = scouting.foe_kits(chapter.level)
        self.foe = self.foes[0]
        """The foe that the odds are computed against."""

    @property
    def shares(self) -> dict[Ground, float] | None:
        return self.answers.get(scouting.fighting_ground, self.chapter.id, urgent=True)

    def draw(self, ui: Ui, room: Rect, member: Member) -> Member:
        """Returns the member with any change of weapons."""
        head = cut_top(room, 32, 8)
        foe = cut_right(head, 300, 8)
        tip = "The foe whom the odds are against."
        self.foe = ui.dropdown(foe, "foe", self.foes, self.foe, self._foe_name, tip=tip)
        ui.label(head, member.name, 22, theme.GOLD, title=True, terms=False)
        self._draw_headings(ui, cut_top(room, 38, 2), member.kit.health)
        whole, gear = cut_bottom(room, 30, 8), cut_bottom(room, theme.ROW, 8)
        known = training.known_weapons(member)
        weapons = known + [weapon for weapon in training.CHOOSABLE_WEAPONS if weapon not in known]
        at = weapons.index(held) if (held := family(member.kit.weapon)) in weapons else None
        draw = partial(self._draw_weapon, ui, member, known)
        picked, _ = ui.listbox(room, f"{member.name}’s weapon", weapons, at, weapon_name, row_height=48, draw=draw)
        armed = self._draw_gear(ui, gear, member)
        self._draw_odds(ui, _cut_odds(whole), member.kit, True)
        ui.label(whole, "With all that is carried", 14, theme.MUTED, terms=False)
        return armed if picked in (at, None) else deployment.with_main(member, weapons[picked or 0])

    def _foe_name(self, kit: Kit) -> str:
        fighters = [man for man in known_level(self.chapter.level).fighters if man.side == FOE and man.kit == kit]
        if len(fighters) == 1 and fighters[0].name:
            return f"Against {fighters[0].name}"
        count = f" (×{len(fighters)})" if len(fighters) > 1 else ""
        return f"Against {kit_name(kit).lower()}{count}"

    def _draw_headings(self, ui: Ui, row: Rect, health: int) -> None:
        *cells, here = columns(_cut_odds(row), _COLUMN_WEIGHTS, 3)
        shares = self.shares
        what = f"Chance to deal {health} first, on" if self.foe.health > health else "Chance to win a duel on"
        ui.label(cut_top(row, 19), what, 13, theme.MUTED, align="right", terms=False)
        ui.label(row, "Share of the fighting", 13, theme.MUTED, align="right", terms=False, tip=_SHARE_TIP)
        for ground, cell in zip(GROUNDS, cells, strict=True):
            name = cut_top(cell, 19).inflate(6, 0)
            ui.label(name, ground.capitalize(), 13, theme.GROUNDS[ground], bold=True, align="centre")
            ui.label(cell, f"{shares[ground]:.0%}" if shares else "…", 13, align="centre", tip=_SHARE_TIP)
        ui.label(here, "Here", 15, theme.GOLD, bold=True, align="centre", terms=False, tip=_HERE_TIP)

    def _draw_weapon(self, ui: Ui, member: Member, trained: list[str], row: Rect, weapon: str, selected: bool) -> None:
        held, known = weapon == family(member.kit.weapon), weapon in trained
        kit = replace((member if held else deployment.with_main(member, weapon)).kit, sidearm=None, off_hand=None)
        row = inset(row, 0, 4)
        self._draw_odds(ui, centred(cut_right(row, _ODDS_WIDTH + 2, 2), _ODDS_WIDTH, 30), kit, held)
        ui.tip(row, weapon_details(RULES, kit), weapon_name(kit.weapon) + ("" if known else ", untrained"))
        cut_left(row, 6)
        icon = cut_left(row, 32, 5)
        ui.image(pictures.weapon_icon(weapon, ui.px(icon).w), icon)
        ink = theme.TEXT if known else theme.FAINT
        ui.label(cut_top(row, 21), weapon_name(kit.weapon), 15, ink, bold=known, terms=False)
        skill = skill_with(RULES, kit, weapon)
        numbers = f"Spd {signed(kit.dexterity + skill.speed)}  Att {signed(skill.attack)}  Par {signed(skill.parry)}"
        ui.label(row, numbers, 13, theme.MUTED if known else theme.FAINT, terms=False)

    def _draw_odds(self, ui: Ui, row: Rect, kit: Kit, held: bool) -> None:
        """The held weapon's odds are computed first. Each figure appears as soon as it is known."""
        rules, shares = self.chapter.level.rules, self.shares
        chances = self.answers.get(scouting.duel_chances, rules, kit, self.foe, urgent=held)
        *cells, here = columns(row, _COLUMN_WEIGHTS, 3)
        for ground, cell in zip(GROUNDS, cells, strict=True):
            ink = theme.FAINT if shares and not shares[ground] else theme.MUTED
            ui.label(cell, percent(chances[ground]) if chances else "", 14, ink, align="centre")
        if not chances or not shares:
            ui.label(here, "…", colour=theme.FAINT, align="centre")
            return
        chance = scouting.chance_here(chances, shares)
        tint = theme.mix(theme.PANEL, theme.GOOD if chance > 0.5 else theme.BAD, abs(chance - 0.5) * 1.1)
        ui.box(here, tint, radius=4)
        ui.label(here, percent(chance), 15, bold=True, align="centre")

    def _draw_gear(self, ui: Ui, row: Rect, member: Member) -> Member:
        """The shield, or a pike's length, and the second weapon."""
        kit, place = member.kit, cut_left(row, 150, 8)
        editor = KitEditor(
            ui, RULES, kit,
            lambda _rules, _kit, weapon: deployment.with_main(member, weapon).kit,
            lambda _rules, _kit, hand, weapon: deployment.with_second(member, hand, weapon).kit,
        )  # fmt: skip
        icon = "check" if kit.shield else ""
        if family(kit.weapon) == PIKE:
            editor.pike_stepper(place)
        elif ui.button(place, "Shield", icon=icon, selected=kit.shield, disabled=deployment.why_no_shield(member)):
            editor.set_shield(not kit.shield)
        editor.second_dropdown(row, training.known_weapons(member))
        return replace(member, kit=editor.kit)


def _cut_odds(row: Rect) -> Rect:
    """Cut the odds columns off a row outside the list, aligned with those inside it."""
    cut_right(row, BAR + 5)
    return cut_right(row, _ODDS_WIDTH, 8)
