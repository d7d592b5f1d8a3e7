"""What the board shows while orders are given: the side's own orders, and what can be read of the foe's."""

from collections.abc import Iterator
from math import isclose

from game.modes.battle.marches import March, door_deed
from game.modes.battle.reading import Reading
from game.rules.events import DoorMoved
from game.rules.exchange import first_step
from game.rules.level import OTHER
from game.rules.orders import ACTION_NAMES, Action, Order
from game.rules.view import View
from game.text.chances import percent
from game.text.orders import door_card
from game.ui.board import marks
from game.ui.board.arrows import ArrowStyle
from game.ui.board.badges import TagStyle
from game.ui.board.faces import faces_of
from game.ui.board.palette import SIDE_COLOURS, Colour
from game.ui.screens.battle.danger_text import fall_style, fall_text
from game.ui.screens.battle.hints import Hints
from game.ui.screens.battle.ordering import Ordering

_FEW = 8  # in a larger band, only the chosen fighters' paths are bright, and idle foes have no tag
_SHORT = {Action.TRICK: "Trick", Action.RUSH: "Rush"}
_TAGS: dict[ArrowStyle, TagStyle] = {  # from the least harmful up
    "harmless": "quiet",
    "faint": "quiet",
    "intent": "intent",
    "grave": "intent",
    "deadly": "deadly",
}
_HEAVY = 1.5  # the health that a foe must take, on average, for his arrow and tag to be bright


def reading_marks(reading: Reading, fighter: str) -> Iterator[marks.Mark]:
    """Danger and intents. With no intents, lines join `fighter` to the foes who can reach him."""
    view, dangers, foe_side = reading.view, reading.dangers, OTHER[reading.plan.side]
    for id_, danger in dangers.items():
        yield marks.Wounds(id_, danger.wounds)
        if danger.falls:
            yield marks.Tag(id_, "marks/skull", (fall_text(reading, danger), ""), fall_style(danger))
    styles = {foe.id: _weight(reading, foe.id) for foe in view.band(foe_side)}
    foes = sorted(styles, key=lambda foe: list(_TAGS).index(styles[foe]))
    yield from (marks.Aim(foe, eyed, styles[foe]) for foe in foes if (eyed := reading.eyes(foe)))
    for foe_id in reversed(foes):
        if view.engagements[foe_id] or len(foes) <= _FEW:
            yield from _foe_tag(reading, foe_id, _TAGS[styles[foe_id]])
    for id_, march in reading.foe_marches.items():
        if march.door:
            yield marks.Outline((march.door.at,), SIDE_COLOURS[foe_side])
        if march.steps:
            yield marks.Path(view.fighters[id_].at, march.steps, faint=True, colour=SIDE_COLOURS[foe_side])
    if reading.intents is None:
        yield from (marks.Link(fighter, foe_id, strong=False) for foe_id in view.engagements[fighter])


def _weight(reading: Reading, foe: str) -> ArrowStyle:
    """By the harm that he carries. Red is for those who may fell the most endangered, and the worst is thickest."""
    harm, gravest = reading.harm(foe), reading.likeliest_to_fall
    if harm and gravest and reading.eyes(foe) == gravest:
        worst = reading.dangers[gravest].harms[0]
        if harm >= worst / 4:
            return "deadly" if isclose(harm, worst) else "grave"
    return "intent" if harm >= _HEAVY else "faint" if harm else "harmless"


def _foe_tag(reading: Reading, foe: str, style: TagStyle) -> Iterator[marks.Mark]:
    if not reading.view.engagements[foe] and (march := reading.foe_marches.get(foe)) and march.door:
        deed = "opens" if isinstance(march.door, DoorMoved) else "hits" if march.door.strength else "breaks"
        yield marks.Tag(foe, f"orders/{Action.DOOR}", (f"{deed} the door", deed, ""), "intent")
        return
    for action, chance in reading.chances(foe)[:1]:
        name, share = _SHORT.get(action) or reading.action_name(foe, action), percent(round(chance, 6))
        sure = action in (Action.MARCH, Action.WAIT) and share == "100%"
        texts: tuple[str, ...] = (f"{name} {share}", name, share)
        if sure:
            texts = ("marches" if action is Action.MARCH else "waits",)
        if style == "deadly" and len(reading.dangers[reading.eyes(foe) or ""].foes) > 1:
            texts = (f"Worst: {texts[0]}", *texts)
        yield marks.Tag(foe, f"orders/{action}", (*texts, ""), style)
    for action in reading.last_actions(foe)[:1] if reading.intents is None else ():
        name = _SHORT.get(action, ACTION_NAMES[action])
        yield marks.Tag(foe, f"orders/{action}", (f"last: {name}", name), "quiet")


def order_marks(turn: Ordering, hints: Hints, reading: Reading) -> Iterator[marks.Mark]:
    view, plan, (fighter, foe) = turn.view, turn.plan, turn.pair()
    previewed, marches = turn.preview()
    if turn.pointed:
        yield marks.ReachMark(turn.pointed)
    for id_, march in plan.marches().items():
        if not (id_ in marches and id_ in previewed):
            faint = (id_ not in turn.chosen or id_ in previewed) and bool(previewed or len(plan.band) > _FEW)
            halt = reading.names[id_] if march.meets else ""
            if halt and list(turn.chosen) == [id_]:  # for everybody, the words would run into one another
                halt += f" meets {reading.names[march.meets[0]]}"
            yield from _march(view, id_, march, faint, marks.GOLD if id_ in turn.chosen else marks.WHITE, halt)
    for id_ in turn.chosen:
        yield from (marks.Label(at, str(number), marks.GOLD) for number, at in enumerate(plan.stops(id_)[:-1], 1))
    for id_, post in plan.posts.items():
        yield marks.Outline((post,), marks.GOLD)
        yield marks.Tag(id_, "marks/post", ("holds", ""), "own")
    for friend, front in plan.reliefs.items():
        yield marks.Tag(friend, "orders/wait", (f"relieves {reading.names[front]}", "relieves", ""), "own")
    if len(turn.chosen) == 1:
        yield from _step(turn, turn.fighter, previewed.get(turn.fighter) or plan.orders[turn.fighter])
    for id_, order in (plan.orders | previewed).items():
        if order.action is Action.DOOR and order.towards:
            yield marks.Outline((order.towards,), marks.GOLD)
            if id_ == turn.fighter:
                yield marks.Pill(order.towards, door_card(view, id_, order.towards)[0], marks.GOLD)
    if (going := (marches if previewed else plan.marches()).get(turn.fighter)) and going.door:
        yield marks.Pill(going.door.at, f"Stops to {door_deed(going.door)}", marks.GOLD)
    faces = faces_of(view.level) if len(previewed) > 1 else {}
    for id_ in (id_ for id_ in previewed if id_ in marches):
        yield from _march(view, id_, marches[id_], False, marks.WHITE)
        if len(previewed) > 1 and previewed[id_].path:
            yield marks.Ghost(view.fighters[id_].kit, plan.side, previewed[id_].path[-1], faces[id_])
    if len(previewed) == 1 and (tried := marches.get(turn.fighter)) and tried.meets and tried.steps:
        yield marks.Pill(tried.steps[-1], f"Meets {reading.names[tried.meets[0]]}", marks.BAD)
    sent = len(turn.chosen) == 1 and (turn.fighter in previewed or turn.fighter in plan.chosen)
    if sent and going and not (going.door or going.meets) and (stopper := reading.stopper(turn.fighter, going)):
        yield marks.Pill(going.steps[-1], f"{stopper} may stop it sooner", marks.BAD)
    if foe and foe in view.engagements[fighter]:
        yield marks.Target(foe)
    for id_ in dict.fromkeys((*turn.chosen, fighter)):
        if aim := plan.orders[id_].aim:
            yield marks.Aim(id_, aim, "own", plan.orders[id_].action)
    if aim := plan.orders[fighter].aim:
        yield marks.Wounds(aim, reading.outlook.of(fighter, plan.orders[fighter]).deals)
    for id_, hint in hints.given.items():
        goal, action = hint.order.towards or next(iter(hint.order.path[-1:]), None), hint.order.action
        if id_ in turn.chosen and goal:
            yield marks.Outline((goal,), marks.GOOD)
        if id_ == turn.fighter or action is not plan.orders[id_].action:
            yield marks.Tag(id_, f"orders/{action}", (ACTION_NAMES[action], ""), "hint")
    yield from (marks.Selected(id_) for id_ in turn.chosen)
    if turn.cursor:
        yield marks.Cursor(turn.cursor)


def _march(view: View, fighter: str, march: March, faint: bool, colour: Colour, halt: str = "") -> Iterator[marks.Mark]:
    start = view.fighters[fighter].at
    if steps := march.steps + march.rest:
        stop = march.steps[-1] if march.steps else start
        yield marks.Path(start, steps, stop, bool(march.meets), faint, colour, halt)


def _step(turn: Ordering, fighter: str, order: Order) -> Iterator[marks.Mark]:
    """Where a Close or a Withdrawal would first take him."""
    if order.foe and order.action in (Action.CLOSE, Action.WITHDRAW):
        orders = turn.plan.orders if order.action is Action.WITHDRAW else None
        spaces = [turn.view.space(fighter, order.foe, order.towards, orders, lot) for lot in (1, 2)]
        if steps := {step.at for space in spaces if (step := first_step(order.action, space))}:
            yield marks.Outline(tuple(sorted(steps)), marks.GOLD)
