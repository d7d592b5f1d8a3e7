"""How a kit is shown in a list or on a card."""

from pygame import Rect

from game.files.fighters import NamedKit
from game.rules.kit import Kit
from game.rules.level import Fighter, Level, Side
from game.rules.notation import weapon_name
from game.rules.ruleset import Ruleset
from game.text.kits import extras, kit_name, range_of, weapon_details
from game.text.names import names_of
from game.ui.board import pictures
from game.ui.board.faces import Face
from game.ui.widgets import Ui, centred, cut_left, cut_top, theme


def portrait(ui: Ui, rect: Rect, rules: Ruleset, kit: Kit, side: Side = "red", face: Face | None = None) -> None:
    """The fighter's figure. Red faces right, and blue left."""
    height = min(ui.px(rect).size)
    ui.image(pictures.figure(kit, side, height, rules, facing=1 if side == "red" else -1, face=face), rect)


def lines_of(rules: Ruleset, each: NamedKit) -> tuple[str, str]:
    """A name, and a line to go under it."""
    if each.name:
        return each.name, kit_name(each.kit)
    if rules.by_id[each.kit.weapon].natural:
        beast = Level((), (Fighter("red", (0, 0), each.kit),), rules=rules)
        return names_of(beast)["r1"], f"{kit_name(each.kit).lower()}, {range_of(rules, each.kit)}"
    return weapon_name(each.kit.weapon), extras(each.kit) or range_of(rules, each.kit)


def kit_row(ui: Ui, rect: Rect, rules: Ruleset, each: NamedKit, side: Side = "red", face: Face | None = None) -> None:
    """A portrait, with the name and caption beside it."""
    rect = rect.copy()
    portrait(ui, cut_left(rect, rect.h, 6), rules, each.kit, side, face)
    name, caption = lines_of(rules, each)
    words = centred(rect, rect.w, 38)
    ui.label(cut_top(words, 21), name, bold=True, terms=False)
    ui.label(words, caption, 13, theme.MUTED, terms=False)


def kit_tip(ui: Ui, rect: Rect, rules: Ruleset, each: NamedKit, owner: str | None = None) -> None:
    ui.tip(rect, weapon_details(rules, each.kit), each.title, owner)
