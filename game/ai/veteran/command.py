"""The veteran's orders for a side: the engaged fight, and the rest choose their ground or their foe."""

from game.ai.duty import Duty, duties, urgency
from game.ai.legwork import Legwork, walks_to_ground
from game.ai.veteran.melee import melee_order, pick_foe
from game.ai.veteran.sense import suits, with_sidearm
from game.rules.dice import Dice
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.level import Side
from game.rules.orders import WAIT, Action, Order
from game.rules.state import FighterState
from game.rules.view import View
from game.rules.walks import NO_WALK

_NEAR = 12  # steps within which he thinks about a particular foe
_WORTH_WAITING = 1.5  # wounds a round
_WORTH_CHANGING = 1.0
_JOIN = 2
_MATCH = 0.0
_PATIENCE = 5  # rounds for which a side that has to attack will wait on good ground
_GROUNDS = tuple(Ground)

Mark = tuple[FighterState, int]
"""A foe, and the walk to him."""


def veteran(view: View, side: Side, dice: Dice) -> dict[str, Order]:
    band, duty = view.band(side), duties(view, side)
    orders: dict[str, Order] = {}
    marked: set[str] = set()
    # Those with one foe choose first, so that those with a choice can join them.
    for man in sorted((man for man in band if view.bouts[man.id]), key=lambda man: len(view.bouts[man.id])):
        foe = pick_foe(view, man, marked)
        marked.add(foe)
        orders[man.id] = melee_order(view, man, foe, duty[man.id], dice)
    if free := [man for man in band if man.id not in orders]:
        standing = {man.at for man in band if man.id in orders or duty[man.id] == ("keep", man.at)}
        legwork = Legwork(view, side, standing)
        marks = {man.id: _mark(legwork, man, marked) for man in free}
        grounds = _better_ground(view, side, [man for man in free if duty[man.id].kind == "fight"], marks, bool(marked))
        for man in free:
            orders[man.id] = _manoeuvre(legwork, man, duty[man.id], marks[man.id], grounds)
    return orders


def _mark(legwork: Legwork, man: FighterState, marked: set[str]) -> Mark | None:
    """The near foe to go for: one who is close, hurt, already in a fight, or wanted by the objective."""
    view, (x, y) = legwork.view, man.at
    if legwork.to_foes[man.at] > _NEAR:
        return None
    walks = view.board.walks_to(man.at)
    near = [(foe, walks[foe.at]) for foe in legwork.foes if abs(foe.at[0] - x) <= _NEAR >= abs(foe.at[1] - y)]

    def cost(mark: Mark) -> float:
        foe, walk = mark
        crow = abs(foe.at[0] - x) + abs(foe.at[1] - y)
        match = suits(view.arms[man.id], view.arms[foe.id], view.board.ground(foe.at) or Ground.OPEN)
        return (
            walk
            + crow / 100
            + foe.health / foe.kit.health
            - _JOIN * (foe.id in marked)
            - _MATCH * match
            - urgency(view, foe)
        )

    return min(near, key=cost)


def _meeting_ground(view: View, man: FighterState, foe: FighterState) -> Ground:
    return min(filter(None, (view.board.ground(man.at), view.board.ground(foe.at))), key=LONGEST_RANGE.__getitem__)


def _better_ground(
    view: View, side: Side, band: list[FighterState], marks: dict[str, Mark | None], fighting: bool
) -> dict[str, Ground | None]:
    """Who waits for the foe, and on which ground. Before the fighting starts they wait together, or not at all."""
    level = view.level
    if fighting or not level.rules.options.ranges or (level.defender != side and view.state.round > _PATIENCE):
        return {}
    if level.objective and (level.objective.side == side or level.objective.kind != "slay"):
        return {}
    chosen: dict[str, Ground | None] = dict.fromkeys(man.id for man in band)
    gain = 0.0
    for man in band:
        if (mark := marks[man.id]) is None:
            continue
        arms, foe_arms, foe_ground = view.arms[man.id], view.arms[mark[0].id], view.board.ground(mark[0].at)
        at_hand = [ground for ground in _GROUNDS if walks_to_ground(view.board, ground)[man.at] <= arms.move]
        chosen[man.id] = best = max(at_hand, key=lambda ground: suits(arms, foe_arms, ground))
        gain += suits(arms, foe_arms, best) - suits(arms, foe_arms, foe_ground or best)
    return chosen if gain > _WORTH_WAITING * len(band) else {}


def _manoeuvre(
    legwork: Legwork, man: FighterState, duty: Duty, mark: Mark | None, grounds: dict[str, Ground | None]
) -> Order:
    view = legwork.view
    if mark and man.kit.sidearm and duty.kind != "reach" and _changes_weapon(view, man, *mark):
        return Order(Action.DRAW)
    if duty.tile is not None and view.board.walk(man.at, duty.tile) != NO_WALK:
        return legwork.go_to(man, duty.tile)
    if man.id in grounds:
        ground = grounds[man.id]
        return legwork.follow(man, walks_to_ground(view.board, ground)) if ground else WAIT
    return legwork.go_at(man, *mark) if mark else legwork.follow(man, legwork.to_foes)


def _changes_weapon(view: View, man: FighterState, foe: FighterState, walk: int) -> bool:
    """Out of a fight a Draw costs him nothing but the round, so he does it when the foe is nearly on him."""
    arms, foe_arms, ground = view.arms[man.id], view.arms[foe.id], _meeting_ground(view, man, foe)
    gain = suits(with_sidearm(arms), foe_arms, ground) - suits(arms, foe_arms, ground)
    return walk <= arms.move + 1 and gain > _WORTH_CHANGING
