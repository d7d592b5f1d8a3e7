"""Under the board while orders are given: a line that says what will happen, the band, and the order buttons."""

from collections.abc import Mapping

from pygame import Rect

from game.modes.battle.coach import Banner
from game.modes.battle.marches import march_effect
from game.rules.ground import LONGEST_RANGE
from game.rules.orders import ACTION_NAMES, Action, Order
from game.text.counters import caption
from game.text.numbers import tiles
from game.text.orders import effect, order_name
from game.ui.board import pictures
from game.ui.board.camera import Camera
from game.ui.screens.battle import keys
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.pair_panel import spotlight
from game.ui.screens.battle.playback_view import fitted
from game.ui.widgets import Run, Text, Ui, centred, columns, cut_left, cut_right, inset, theme

_LEAST_CHIP, _WIDEST_CHIP, _WIDEST_BUTTON = 30, 118, 124


def order_buttons(ui: Ui, rect: Rect, turn: Ordering, banner: Banner) -> None:
    plan, actions = turn.plan, turn.actions()
    row = cut_left(rect, min(rect.w, len(actions) * (_WIDEST_BUTTON + 5)), 14)
    shares = [0.72 if len(actions) > 4 and action in (Action.MARCH, Action.WAIT) else 1 for action in actions]
    for action, cell in zip(actions, columns(row, shares, 5), strict=True):
        order = plan.order_for(turn.fighter, action)
        refusal = plan.why_not(turn.fighter, order) if len(turn.chosen) == 1 else None
        given = all(plan.orders[id_].action is action for id_ in turn.chosen)
        tips = len(ui.tips.offered)
        if ui.button(
            cell,
            order_name(turn.view, turn.fighter, action, order.foe),
            id=ACTION_NAMES[action],
            hint=ui.keys.cap(keys.ORDERS[action]),
            caption=refusal.brief if refusal else caption(turn.view.level.rules.numbers, action),
            selected=given,
            disabled=str(refusal) if refusal else None,
        ):
            turn.give(action)
        if len(turn.chosen) == 1 and ui.tooltips.tour_index is None:
            del ui.tips.offered[tips:]  # the status line explains the order, and a tooltip would cover it
        icon, ink = (
            Rect(cell.right - 22, cell.y + 4, 17, 17),
            theme.FAINT if refusal else theme.GOLD if given else theme.MUTED,
        )
        ui.image(pictures.order_icon(action, ui.px(icon).w, ink), icon)
        spotlight(ui, cell.inflate(-4, 2), action in banner.highlight)
    if rect.w > 260:
        fitted(ui, rect, Run(_how_to(ui, turn, coached=bool(banner.text)), theme.MUTED), (15, 13, 11))


def _how_to(ui: Ui, turn: Ordering, coached: bool) -> str:
    if turn.by_keys:
        cap = ui.keys.cap
        return (
            f"Arrows and {cap(keys.ACT)}: march to a tile, or at a foe. {cap(keys.LAST_FIGHTER)} and "
            f"{cap(keys.NEXT_FIGHTER)}: another fighter. {cap(keys.EVERYONE)}: all who are free."
        )
    if len(turn.chosen) > 1:
        return "Click a tile and they gather round it, or a foe and they all go for him."
    advice = "Click a tile or a foe to march there. Drag a box to choose several."
    if turn.view.state.round == 1 and not coached:
        advice += "\nEveryone has a suggested order already: change only those you want."
    return advice


def band_row(ui: Ui, row: Rect, turn: Ordering, names: Mapping[str, str], camera: Camera) -> None:
    """A chip for each fighter with his order, or for as many round the chosen one as fit."""
    plan = turn.plan
    tip = "Choose all who are not engaged, to march them together."
    if len(plan.band) > 1 and ui.button(cut_left(row, 62, 4), "All", key=keys.EVERYONE, size=14, tip=tip):
        turn.choose_free()
    count = min(len(plan.band), max(1, row.w // _LEAST_CHIP))
    start = plan.band.index(turn.fighter) // count * count
    row.w = min(row.w, count * _WIDEST_CHIP)
    for id_, cell in zip(plan.band[start : start + count], columns(row, count, 3), strict=False):
        man, order = turn.view.fighters[id_], plan.orders[id_]
        pointer = ui.area(cell, f"fighter {id_}", label=names[id_])
        ink, _ = ui.button_face(cell, pointer, selected=id_ in turn.chosen)
        ui.tip(cell, f"{_order_text(order, names)} ({'your order' if id_ in plan.chosen else 'suggested'})", names[id_])
        inside, health = inset(cell, 5, 2), inset(cell, 5, 0)
        icon = cut_right(inside, 18, 2) if cell.w > 64 else centred(inside, 18, 18)
        ui.image(
            pictures.order_icon(order.action, ui.px(icon).w, theme.GOLD if id_ in plan.chosen else theme.MUTED), icon
        )
        if cell.w > 64:
            ui.label(inside.move(0, -1), names[id_], 14, ink, terms=False)
        share = man.health / man.kit.health
        ui.fill(
            Rect(health.x, cell.bottom - 5, max(1, health.w * share), 2), theme.GOOD if share > 1 / 3 else theme.BAD
        )
        if pointer.clicked:
            turn.toggle(id_) if ui.input.adding else turn.choose(id_)
            camera.reveal(man.at)
            ui.play("select")


def status_line(ui: Ui, rect: Rect, turn: Ordering, hints: Hints, text: Text) -> None:
    plan, given = turn.plan, hints.given
    button = inset(rect, 0, 6)
    if any(plan.orders[id_] != given[id_].order for id_ in turn.chosen if id_ in given):
        rect.w -= 104
        if ui.button(cut_right(button, 100), "Follow", key=keys.FOLLOW, size=14, colour=theme.GOOD):
            # Waits go first, since a Withdrawal may depend on one.
            for id_ in sorted(
                given.keys() & turn.chosen, key=lambda id_: (given[id_].order.action != Action.WAIT, id_)
            ):
                turn.notice = str(plan.give(id_, given[id_].order) or "")
    elif plan.chosen.intersection(turn.chosen):
        rect.w -= 134
        if ui.button(
            cut_right(button, 130), "Suggested", key=keys.SUGGEST, size=14, flat=True, tip="Take back your order."
        ):
            for id_ in turn.chosen:
                plan.suggest(id_)
    fitted(ui, rect, text, (16, 14, 12))


def status_text(turn: Ordering, hints: Hints, hovered: Action | None, names: Mapping[str, str]) -> Text:
    plan, view, fighter = turn.plan, turn.view, turn.fighter
    if turn.notice:
        return Run(turn.notice, theme.WARN, True)
    if hints.shown and not hovered:
        hint = hints.given.get(fighter)
        if hint is None:
            return Run(hints.status, theme.GOOD)
        return [Run(f"Hint for {names[fighter]}: {_order_text(hint.order, names)}.  ", theme.GOOD, True), hint.why]
    if len(turn.chosen) > 1:
        return [Run(f"{len(turn.chosen)} fighters chosen.  ", theme.SIDES[plan.side], True), _ground_text(turn)]
    previewed, marches = turn.preview()
    order = plan.order_for(fighter, hovered) if hovered else previewed.get(fighter, plan.orders[fighter])
    if hovered is plan.orders[fighter].action:
        order = plan.orders[fighter]
    if refusal := plan.why_not(fighter, order):
        return Run(str(refusal), theme.WARN)
    if order.action is not Action.MARCH:
        outcome = effect(view, fighter, order, plan.orders, names)
    elif march := (plan.marches() if order == plan.orders[fighter] else marches).get(fighter):
        outcome = march_effect(view, fighter, march, names)
    else:
        outcome = "Goes only if no foe aims an order this way." if view.engagements[fighter] else ""
    if order != plan.orders[fighter]:
        return [
            Run(f"{_order_text(order, names)}?  ", theme.GOLD, True),
            outcome,
            Run(f"  {_ground_text(turn)}", theme.MUTED),
        ]
    return [
        Run(f"{names[fighter]}: ", theme.SIDES[plan.side], True),
        Run(f"{_order_text(order, names)}.  ", bold=True),
        outcome,
        Run(f"  {_ground_text(turn)}", theme.MUTED),
    ]


def _order_text(order: Order, names: Mapping[str, str]) -> str:
    return f"March at {names[order.foe]}" if order.foe and not order.aim else ACTION_NAMES[order.action]


def _ground_text(turn: Ordering) -> str:
    board = turn.view.board
    ground = board.ground(turn.cursor) if turn.cursor and board.is_floor(turn.cursor) else None
    if ground is None or not turn.view.level.rules.options.ranges:
        return ""
    return f"{ground.capitalize()} ground: up to {tiles(LONGEST_RANGE[ground])}."
