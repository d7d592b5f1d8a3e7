"""The controls that change a fighter's weapons and shield. Each screen uses the ones that fit its layout."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pygame import Rect

from game.files.fighters import NamedKit
from game.modes import builder
from game.modes.builder import SecondHand
from game.rules.kit import Kit
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.weapons import PIKE, PIKE_LENGTHS, family
from game.text import glossary
from game.text.numbers import signed, span
from game.ui.parts.kit_picker import KitPicker, plain_kits
from game.ui.widgets import Ui, cut_right, cut_top, theme

Second = tuple[SecondHand, str] | None
HANDS: tuple[SecondHand, ...] = ("sidearm", "off_hand")
_HAND_NAMES: dict[SecondHand | None, str] = {None: "None", "sidearm": "Sidearm", "off_hand": "Off-hand"}


@dataclass
class KitEditor:
    """Made anew in each frame. A control that is used updates `kit` and calls `on_change`.

    The builder and the level editor differ in what becomes of a fighter's skills when he changes
    weapon, so each passes its own `with_main` and `with_second`.
    """

    ui: Ui
    rules: Ruleset
    kit: Kit
    with_main: Callable[[Ruleset, Kit, str], Kit]
    with_second: Callable[[Ruleset, Kit, SecondHand, str | None], Kit]
    on_change: Callable[[Kit], object] = lambda kit: None

    def set_main(self, weapon: str) -> None:
        self._set(self.with_main(self.rules, self.kit, weapon))

    def set_second(self, hand: SecondHand, weapon: str | None) -> None:
        self._set(self.with_second(self.rules, self.kit, hand, weapon))

    def set_shield(self, shield: bool) -> None:
        self._set(builder.equip_shield(self.kit, shield))

    def _set(self, kit: Kit) -> None:
        self.kit = kit
        self.on_change(kit)

    def pike_stepper(self, rect: Rect) -> None:
        reach = self.rules.by_id[self.kit.weapon].reach_max
        wanted = self.ui.stepper(rect, "pike", reach, PIKE_LENGTHS[0], PIKE_LENGTHS[-1], name="reach {}".format)
        if wanted != reach:
            self.set_main(f"{PIKE}:{wanted}")

    def main_dropdown(self, rect: Rect) -> None:
        weapon = weapon_dropdown(self.ui, rect, "weapon", self.rules, self.rules.by_id, self.kit.weapon)
        if weapon and weapon != self.kit.weapon:
            self.set_main(weapon)

    def hand_dropdown(self, rect: Rect, hand: SecondHand) -> None:
        """The sidearm, or the off-hand weapon. It also works for a kit whose main weapon is unknown."""
        held = self.kit.sidearm if hand == "sidearm" else self.kit.off_hand
        fitting = [name for name, weapon in self.rules.by_id.items() if builder.fits(hand, weapon)]
        weapon = weapon_dropdown(self.ui, rect, _HAND_NAMES[hand].lower(), self.rules, [None, *fitting], held)
        if weapon != held:
            self.set_second(hand, weapon)

    def picker_rows(self, room: Rect) -> None:
        """Both weapons as buttons, cut off the top of `room`. Each opens a dialog, which calls `on_change` later."""
        ui, rules, kit = self.ui, self.rules, self.kit
        ui.heading(cut_top(room, 24, 4), "Main weapon")
        row = cut_top(room, theme.ROW, 10)
        if family(kit.weapon) == PIKE:
            self.pike_stepper(cut_right(row, 140, 8))
        if ui.button(row, weapon_name(family(kit.weapon)), id="main weapon", icon="down", align="left"):
            weapons = [weapon.id for weapon in rules.weapons if not weapon.natural]
            self._pick("Main weapon", weapons, kit.weapon, self.set_main)

        ui.heading(cut_top(room, 24, 4), "Second weapon")
        hand, held = second_of(kit) or (None, None)
        hands = [None, *(each for each in HANDS if builder.second_weapons(rules, kit, each))]
        chosen = ui.choice(cut_top(room, theme.ROW, 6), "second", hands, hand, _HAND_NAMES.__getitem__, tips=_hand_tip)
        if chosen != hand:
            fitting = builder.second_weapons(rules, kit, chosen) if chosen else []
            self.set_second(chosen or "sidearm", held if held in fitting else next(iter(fitting), None))
        row = cut_top(room, theme.ROW, 10)
        if hand and held and ui.button(row, weapon_name(held), id="second weapon", icon="down", align="left"):
            weapons = builder.second_weapons(rules, kit, hand)
            self._pick(_HAND_NAMES[hand], weapons, held, lambda weapon: self.set_second(hand, weapon))

    def _pick(self, title: str, weapons: list[str], held: str, on_pick: Callable[[str], None]) -> None:
        picker = KitPicker(
            self.ui.app, self.rules, {"": plain_kits(weapons)}, lambda entry: on_pick(entry.kit.weapon),
            title=title, current=NamedKit(Kit(family(held))), weapons_only=True,
        )  # fmt: skip
        self.ui.app.push(picker)


def weapon_dropdown(
    ui: Ui, rect: Rect, id_: str, rules: Ruleset, options: Iterable[str | None], held: str | None
) -> str | None:
    """A list of weapons, each with its reach, damage and range modifiers."""

    def caption(name: str | None) -> str:
        if (weapon := rules.by_id.get(name or "")) is None:
            return "No second weapon of this kind"
        ranges = " ".join("X" if each is None else signed(each) for each in weapon.modifiers)
        return f"Reach {span(weapon.reach_min, weapon.reach_max)} · damage {weapon.damage} · {ranges}"

    return ui.dropdown(rect, id_, [*options], held, lambda name: weapon_name(name) if name else "None", caption=caption)


def second_of(kit: Kit) -> Second:
    return ("sidearm", kit.sidearm) if kit.sidearm else ("off_hand", kit.off_hand) if kit.off_hand else None


def second_name(second: Second) -> str:
    if second is None:
        return "No second weapon"
    return f"{weapon_name(second[1])} {'as a sidearm' if second[0] == 'sidearm' else 'in the off-hand'}"


def _hand_tip(hand: SecondHand | None) -> str | None:
    return hand and glossary.explain("sidearm" if hand == "sidearm" else "florentine").text
