"""The top of the side panel: the chosen fighter, his danger, and the foe whom his cards are against."""

from pygame import Rect

from game.modes.battle.coach import Banner
from game.modes.battle.reading import Reading
from game.rules.notation import weapon_name
from game.rules.orders import ACTION_NAMES, Action
from game.rules.view import View
from game.text.chances import percent
from game.text.kits import kit_name, range_of, weapon_details
from game.text.names import shorter_names
from game.text.numbers import listed, signed, with_minus
from game.text.standing import apart_text, range_text, slowed_text
from game.text.tempers import HABITS
from game.ui.board import pictures
from game.ui.screens.battle import keys
from game.ui.screens.battle.danger_text import WORST_CASE, fall_tag, health_text, why_unhurt
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.pair_panel import spotlight
from game.ui.widgets import Run, Ui, centred, cut_left, cut_right, cut_top, inset, theme

HEIGHT = 192
_WIDEST_NAME = 64
_DANGER = "From all foes together, given what each means to do and the order that this fighter has now."
_INTENT = "The true chance of each order that this foe may give. The order is drawn from these."
_DOT = Run("  ·  ", theme.FAINT)


def draw_fighter(ui: Ui, room: Rect, turn: Ordering, reading: Reading, banner: Banner, tempers: bool) -> None:
    """`tempers`: the foes play by theirs."""
    view, (fighter, foe) = turn.view, turn.pair()
    man, head = view.fighters[fighter], cut_top(room, 36, 4)
    if foe:
        _readiness(ui, head, reading, fighter, foe)
    facts = [Run(f"{weapon_name(man.kit.weapon)}"), _DOT, Run(str(man.health), bold=True), Run(f" of {man.kit.health}")]
    if ui.text_width(facts, 14) + ui.text_width(reading.names[fighter], 19, True) > head.w:
        facts = facts[2:]
    width = min(ui.text_width(facts, 14), head.w * 3 // 5)
    ui.label(cut_right(head, width, 6), facts, 14, align="right", tip=_kit_tip(view, fighter))
    ui.label(head, reading.names[fighter], 23, theme.SIDES[man.side], bold=True, terms=False)
    _danger(ui, part := cut_top(room, 48, 6), reading, fighter)
    spotlight(ui, part.inflate(-6, 0), "danger" in banner.highlight)
    _foe(ui, part := cut_top(room, 92), turn, reading, tempers)
    spotlight(ui, part.inflate(-6, 0), "intent" in banner.highlight)


def _kit_tip(view: View, fighter: str) -> str:
    kit = view.fighters[fighter].kit
    return f"{kit_name(kit)}\n{weapon_details(view.level.rules, kit)}"


def _readiness(ui: Ui, row: Rect, reading: Reading, fighter: str, foe: str) -> None:
    """Rimmed with gold if he is ready, as his plate is. It is cut off the right of `row`.

    If he is ready against some and not against others, it says against whom.
    """
    view, names = reading.view, reading.names
    pair, rules = view.engagements[fighter].get(foe), view.level.rules
    if pair is None or not rules.options.speed:
        return
    ready, edge = pair.roll.ready, view.fighters[fighter].edge
    text = "ready" if ready else "not ready"
    if any(other.roll.ready != ready for other in view.engagements[fighter].values()):
        name = shorter_names(names[foe])[-1]
        text += f" vs {name}" if ui.text_width(name, 13, True) <= _WIDEST_NAME else " here"
    place = centred(cut_right(row, ui.text_width(text, 13, True) + 12, 8), ui.text_width(text, 13, True) + 12, 21)
    ui.box(place, theme.INK, theme.GOLD if ready else theme.LINE, 5, 2 if ready else 1)
    tip = f"Only the ready can wound. It takes a Speed of {rules.numbers.ready}, and against {names[foe]} "
    tip += f"{names[fighter]} has {with_minus(pair.roll.total)}. Weapon lengths make it differ from foe to foe."
    tip += f" An edge of {signed(edge)} counts in that, and in tests." if edge else ""
    ui.label(place, text, 13, theme.GOLD if ready else theme.MUTED, bold=True, align="centre", tip=tip)


def _danger(ui: Ui, rect: Rect, reading: Reading, fighter: str) -> None:
    danger, worst_case = reading.outlook.danger(fighter), reading.outlook.worst_case
    colour = theme.RED if danger.falls else theme.WARN if danger.wounds else theme.GOOD
    ui.box(rect, theme.SUNKEN)
    ui.box(Rect(rect.topleft, (4, rect.h)), colour, None, 2)
    ui.tip(rect, WORST_CASE if worst_case else _DANGER, "Danger")
    inside = inset(rect, 12, 3)
    line, loss = cut_top(inside, 24), f"loses about {health_text(danger.wounds)}"
    if danger.falls:
        fall_tag(ui, line, reading, danger, 21)
        text = f"to fall at worst; {loss}." if worst_case else f"to fall, and {loss}."
    elif danger.wounds:
        text = f"Cannot fall, but {'at worst ' if worst_case else ''}{loss}."
    else:
        text = "Cannot be hurt this round."
    ui.label(line, text, 15, terms=False)
    foes = listed([reading.names[foe] for foe in danger.foes], most=3) if danger.wounds or not worst_case else ""
    safe = "Whatever the foe does." if worst_case else "No foe aims this way."
    unthreatened = safe if reading.view.engagements[fighter] else "Not in a fight."
    verb = "Open to" if worst_case else "Eyed by"
    text = unthreatened if not foes else f"{verb} {foes}." if danger.wounds else why_unhurt(reading, fighter)
    ui.label(inside, text, 13, theme.MUTED, terms=False)


def _foe(ui: Ui, rect: Rect, turn: Ordering, reading: Reading, tempers: bool) -> None:
    view, names, (fighter, foe) = turn.view, reading.names, turn.pair()
    ui.box(rect, theme.SUNKEN)
    if foe is None:
        ui.label(rect, "No foe is here yet.", 15, theme.MUTED, align="centre", terms=False)
        return
    man, engagements, inside = view.fighters[foe], view.engagements[fighter], inset(rect, 10, 5)
    head = cut_top(inside, 25)
    if len(engagements) > 1 and foe in engagements:
        count = f"{turn.foes_in_turn(fighter).index(foe) + 1} of {len(engagements)}"
        tip = f"Turn on the next foe ({ui.keys.cap(keys.NEXT_FOE)}). A fighter is distracted against all but one."
        if ui.button(inset(cut_right(head, 54, 6), 0, 1), count, id="Next foe", size=13, tip=tip):
            turn.choose(fighter)
            turn.next_foe()
    _readiness(ui, head, reading, foe, fighter)
    temper = view.level.temper_of(foe) if tempers else "none"
    who = [Run(names[foe], theme.SIDES[man.side], True), Run("" if temper == "none" else f", {temper}")]
    armed = [*who, Run(f"  {weapon_name(man.kit.weapon).lower()}", theme.MUTED)]
    who = next((text for text in (armed, who) if ui.text_width(text, 13) <= head.w), who[:1])
    habit = "" if temper == "none" else f"{temper.capitalize()}: {HABITS[temper]}\n"
    ui.label(head, who, 16, tip=habit + _kit_tip(view, foe))
    _intent(ui, cut_top(inside, 23), reading, fighter, foe)
    if foe in engagements:
        lines = range_text(engagements[foe].footing), slowed_text(view, fighter, foe, names)
    else:
        weapon = view.arms[foe].main.weapon
        lines = apart_text(view, fighter, foe), f"{weapon_name(weapon.id)} {range_of(view.level.rules, man.kit)}."
    for line in lines:
        ui.label(cut_top(inside, 17), line, 13, theme.MUTED, terms=False)


def _intent(ui: Ui, row: Rect, reading: Reading, fighter: str, foe: str) -> None:
    """As many of his likeliest orders as fit, or of his last ones."""
    eyed, entries = reading.eyes(foe), list[tuple[Action, str]]()
    if chances := reading.chances(foe):
        lead, tip = f"At {reading.names[eyed]}:" if eyed and eyed != fighter else "", _INTENT
        entries = [(each, f"{reading.action_name(foe, each)} {percent(round(share, 6))}") for each, share in chances]
    else:
        entries = [(action, ACTION_NAMES[action]) for action in reading.last_actions(foe)]
        lead, tip = "Last:" if entries else "Gives nothing away.", "This foe's last orders, the latest first."
    ui.tip(row, f"{tip}\n{', '.join(text for _, text in entries)}" if entries else WORST_CASE)
    if lead:
        cut_left(row, ui.label(cut_left(row.copy(), 150), lead, 14, theme.MUTED, terms=False).w, 6)
    for index, (action, text) in enumerate(entries):
        size = 13 if index else 15
        width = ui.text_width(text, size, not index)
        if index and width + 18 > row.w:
            break
        icon = centred(cut_left(row, 15, 3), 15, 15)
        ui.image(pictures.order_icon(action, ui.px(icon).w, theme.TEXT), icon)
        ui.label(cut_left(row, min(width, row.w), 8), text, size, bold=not index, terms=False)
