"""The chosen fighter's orders: a card for each, which is also its button, and a row of buttons for the rest."""

from collections.abc import Mapping

from pygame import Rect, Surface

from game.modes.battle.coach import Banner
from game.modes.battle.reading import Reading
from game.odds.order_reasons import bloodless, reason_for
from game.odds.outlook import OrderOutlook
from game.rules.orders import ACTION_NAMES, Action
from game.text.chances import percent
from game.text.counters import caption
from game.text.orders import door_card, order_name
from game.ui.board import pictures
from game.ui.screens.battle import keys
from game.ui.screens.battle.danger_text import wounds_text
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.pair_panel import spotlight
from game.ui.shell.keys import KeyAction
from game.ui.widgets import Run, Ui, centred, columns, cut_left, cut_right, cut_top, inset, theme

HOLD = "Keep this tile until told otherwise: no step in a fight, and back to it after one. Friends are let through."
_NO_STAKES = "No wounds are at stake. What each order gains:"
_TALLEST, _GAP, _COLUMN = 49, 4, 43
_TONES = {"good": theme.GOOD, "bad": theme.WARN, "plain": theme.MUTED}
_COLUMNS = {
    "deals": "The health that this foe loses to the order, on average.",
    "takes": "The health that the fighter loses to all foes together, on average.",
    "falls": "The chance that the fighter falls this round.",
}


def draw_cards(ui: Ui, room: Rect, turn: Ordering, reading: Reading, banner: Banner) -> None:
    """Cut what they need off the top of `room`."""
    (fighter, foe), plan, whole = turn.pair(), turn.plan, room.copy()
    fighting = len(turn.chosen) == 1 and foe in turn.view.engagements[fighter]
    actions = turn.actions(fighter, fighting)
    safer = reading.safer_turn(fighter, foe) if fighting and foe else None
    figures = fighting and foe is not None and not bloodless(reading.outlook, fighter, foe)
    if figures:
        _heads(ui, cut_top(room, 24), reading)
    elif fighting:
        ui.label(cut_top(room, 24), _NO_STAKES, 13, theme.MUTED, bold=True, terms=False)
    else:
        cut_top(room, 8)
    height = min(_TALLEST, room.h // (len(actions) + (safer is not None or not fighting)))
    if safer:
        _face_card(ui, cut_top(room, height - _GAP, _GAP), turn, reading, safer)
    men = turn.chosen if len(turn.chosen) > 1 else [fighter]
    for action in actions:
        rect, order = cut_top(room, height - _GAP, _GAP), plan.order_for(fighter, action, foe if fighting else None)
        given = all(plan.orders[id_].action is action and (fighting or id_ not in plan.posts) for id_ in men)
        given &= plan.orders[fighter].aim == order.aim
        refusal = plan.why_not(fighter, order) if len(men) == 1 else None
        choice = reading.outlook.of(fighter, plan.orders[fighter] if given else order) if not refusal else None
        why = Run(refusal.brief if refusal else caption(turn.view.level.rules.numbers, action))
        if choice and fighting:
            reason = reason_for(reading.outlook, fighter, choice)
            why = Run(reason.text, _TONES[reason.tone])
        name = order_name(turn.view, fighter, action, order.foe)
        if action is Action.DOOR and (door := (plan.orders[fighter] if given else order).towards):
            name, brief = door_card(turn.view, fighter, door)
            why = why if fighting else Run(brief)
        icon = pictures.order_icon(action, round(22 * ui.scale), theme.FAINT if refusal else theme.TEXT)
        card = _Card(ui, rect, ACTION_NAMES[action], name, given, bool(refusal))
        if choice and figures:
            card.figures(choice)
        if card.finish(keys.ORDERS[action], icon, why):
            ui.play("click" if turn.give(action, foe if fighting else None) else "refuse")
        spotlight(ui, rect.inflate(-6, 0), action in banner.highlight)
    if not fighting:
        card = _Card(ui, cut_top(room, height - _GAP, _GAP), "Hold", "Hold", turn.holding, False)
        if card.finish(keys.HOLD, pictures.mark_icon("post", round(22 * ui.scale)), Run("this post, until told")):
            turn.hold()
            ui.play("click")
    spotlight(ui, Rect(whole.topleft, (whole.w, room.y - whole.y)), "cards" in banner.highlight)


def _heads(ui: Ui, row: Rect, reading: Reading) -> None:
    cut_right(row, 8)
    for name, tip in reversed(_COLUMNS.items()):
        ui.label(cut_right(row, _COLUMN), name, 12, theme.MUTED, bold=True, align="right", tip=tip)
    if reading.outlook.worst_case:
        ui.label(cut_right(row, 54), "at worst:", 12, theme.WARN, bold=True, align="right", terms=False)


def _face_card(ui: Ui, rect: Rect, turn: Ordering, reading: Reading, choice: OrderOutlook) -> None:
    """The safest order against another foe, for when no card against this one would help as much."""
    fighter, action, foe = turn.pair()[0], choice.order.action, choice.order.foe
    name, order = reading.names[foe or fighter], order_name(turn.view, fighter, action, foe)
    card = _Card(ui, rect, "Face", f"Face {name}", False, False)
    ui.box(Rect(rect.topleft, (4, rect.h)), theme.WARN, None, 2)
    card.ink = theme.WARN
    cut_left(card.inside, 4)
    ui.tip(rect, f"Turn on {name} with {order}. It is safer than any order against this foe.")
    card.figures(choice)
    if ui.text_width(card.name, 13, True) > card.inside.w - 22:
        card.name = "Face another foe"
    icon = pictures.order_icon(action, round(22 * ui.scale), theme.WARN)
    if card.finish(None, icon, Run(f"safer, with {order}", theme.GOOD)):
        turn.choose(fighter)
        ui.play("click" if turn.give(action, foe) else "refuse")


class _Card:
    def __init__(self, ui: Ui, rect: Rect, id_: str, name: str, given: bool, refused: bool) -> None:
        self.ui, self.name, self.inside = ui, name, inset(rect, 8, 1)
        self.pointer = ui.area(rect, id_, True, label=name, kind="button")
        self.ink, self.muted = ui.button_face(rect, self.pointer, selected=given, disabled=refused)

    def figures(self, choice: OrderOutlook) -> None:
        falls, takes = choice.danger.falls, choice.danger.wounds
        for value, text, colour in (
            (falls, percent(falls), theme.mix(theme.BAD, theme.WHITE, 0.3)),
            (takes, wounds_text(takes), theme.TEXT),
            (choice.deals, wounds_text(choice.deals), theme.TEXT),
        ):
            place = cut_right(self.inside, _COLUMN)
            self.ui.label(place, text, 16, colour if value else theme.FAINT, bold=True, align="right", terms=False)

    def finish(self, key: KeyAction | None, icon: Surface, why: Run) -> bool:
        """Draw its key, icon and words. True when it is pressed, even if refused, so that the cause can be shown."""
        ui, inside = self.ui, self.inside
        if key:
            ui.keycap(centred(cut_left(inside, 19, 5), 19, 19), ui.keys.cap(key), self.muted)
        ui.image(icon, cut_left(inside, 22, 7))
        words = centred(inside, inside.w + 10, min(inside.h, 36)).move(5, 1)
        ui.label(cut_top(words, words.h * 0.55), self.name, 16, self.ink, bold=True, terms=False)
        ui.label(words, why, 13, self.muted, terms=False)
        return ui.activated(self.pointer)


def draw_buttons(ui: Ui, row: Rect, turn: Ordering, hints: Hints, banner: Banner, names: Mapping[str, str]) -> None:
    """What has no card. Their keys are read by `OrderInput`."""
    plan, cap = turn.plan, ui.keys.cap
    fighting = len(turn.chosen) == 1 and turn.pair()[1] in turn.view.engagements[turn.pair()[0]]
    cells = iter(columns(row, (1.05, 0.85, 0.9, 1.2, 0.85) if fighting else 3, 4))
    if fighting:
        for action in (Action.MARCH, Action.WAIT):
            cell, given = next(cells), plan.orders[turn.fighter].action is action
            if ui.button(cell, ACTION_NAMES[action], hint=cap(keys.ORDERS[action]), selected=given, size=14):
                turn.give(action)
            spotlight(ui, cell.inflate(-6, 0), action in banner.highlight)
        if ui.button(next(cells), "Hold", hint=cap(keys.HOLD), selected=turn.holding, size=14, tip=HOLD):
            turn.hold()
    else:
        tip = "Choose all who are not engaged, to march them together."
        if ui.button(next(cells), "All", hint=cap(keys.EVERYONE), size=14, tip=tip):
            turn.choose_free()
    front, friend = (
        (names[id_] for id_ in pair) if (pair := plan.relief(turn.fighter)) else ("a front fighter", "A friend")
    )
    cell, tip = next(cells), f"{friend} Waits and {front} Withdraws. On a win they trade places, in this round."
    if ui.button(cell, "Relieve", hint=cap(keys.RELIEVE), size=14, tip=tip, disabled=turn.why_no_relief()):
        turn.relieve()
    spotlight(ui, cell.inflate(-6, 0), "relieve" in banner.highlight)
    tip = "What the master would order."
    if banner.hints and ui.button(next(cells), "Hint", key=keys.HINT, selected=hints.shown, size=14, tip=tip):
        hints.toggle()
        turn.notice = ""
