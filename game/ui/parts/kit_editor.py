"""The controls that put weapons in a fighter's hands."""

from collections.abc import Callable

from pygame import Rect

from game.files.fighters import NamedKit
from game.modes import builder
from game.modes.builder import SecondHand
from game.rules.kit import Kit
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.rules.weapons import PIKE, PIKE_LENGTHS, family
from game.text import glossary
from game.ui.parts.kit_picker import KitPicker, plain_kits
from game.ui.widgets import Ui, cut_right, cut_top, theme

_HANDS: dict[SecondHand | None, str] = {None: "None", "sidearm": "Sidearm", "off_hand": "Off-hand"}


def arming_rows(ui: Ui, room: Rect, rules: Ruleset, kit: Kit, on_change: Callable[[Kit], object]) -> None:
    """The main weapon and the second, cut off the top of `room`. A weapon comes from a picker, in a later frame."""

    def pick(title: str, weapons: list[str], current: str, armed: Callable[[str], Kit]) -> None:
        tabs, held = {"": plain_kits(weapons)}, NamedKit(Kit(family(current)))
        ui.app.push(
            KitPicker(
                ui.app,
                rules,
                tabs,
                lambda each: on_change(armed(each.kit.weapon)),
                title=title,
                current=held,
                weapons_only=True,
            )
        )

    ui.heading(cut_top(room, 24, 4), "Main weapon")
    row = cut_top(room, theme.ROW, 10)
    if family(kit.weapon) == PIKE:
        reach = rules.by_id[kit.weapon].reach_max
        ends = PIKE_LENGTHS[0], PIKE_LENGTHS[-1]
        if (wanted := ui.stepper(cut_right(row, 140, 8), "pike", reach, *ends, name="reach {}".format)) != reach:
            on_change(builder.with_main(rules, kit, f"{PIKE}:{wanted}"))
    if ui.button(row, weapon_name(family(kit.weapon)), id="main weapon", icon="down", align="left"):
        weapons = [weapon.id for weapon in rules.weapons if not weapon.natural]
        pick("Main weapon", weapons, kit.weapon, lambda weapon: builder.with_main(rules, kit, weapon))

    ui.heading(cut_top(room, 24, 4), "Second weapon")
    hand: SecondHand | None = "sidearm" if kit.sidearm else "off_hand" if kit.off_hand else None
    hands = [each for each in _HANDS if each is None or builder.second_weapons(rules, kit, each)]
    chosen = ui.choice(cut_top(room, theme.ROW, 6), "second", hands, hand, _HANDS.__getitem__, tips=_slot_tip)
    if chosen != hand:
        fitting = builder.second_weapons(rules, kit, chosen) if chosen else []
        weapon = kit.second if kit.second in fitting else next(iter(fitting), None)
        on_change(builder.with_second(rules, kit, chosen or "sidearm", weapon))
    row = cut_top(room, theme.ROW, 10)
    if hand and kit.second and ui.button(row, weapon_name(kit.second), id="second weapon", icon="down", align="left"):
        weapons = builder.second_weapons(rules, kit, hand)
        pick(_HANDS[hand], weapons, kit.second, lambda weapon: builder.with_second(rules, kit, hand, weapon))


def _slot_tip(hand: SecondHand | None) -> str | None:
    return hand and glossary.explain("sidearm" if hand == "sidearm" else "florentine").text
