"""What an engaged veteran does: whom he aims at, and with which order."""

from collections.abc import Collection
from functools import lru_cache
from math import inf
from typing import assert_never

from game.ai.assignments import priority
from game.ai.heuristics import damage_lead, ground_lead
from game.ai.planner.ranges import needs_room
from game.ai.stances import Assignment
from game.ai.veteran.order_scores import MANY_HITS, OrderScores, Style, hits_to_fell, score_orders, style_for
from game.ai.veteran.tempers import is_hurt, skewed
from game.odds.intent import Intent
from game.rules.arms import with_sidearm
from game.rules.dice import Dice
from game.rules.footing import Footing, footings, gap_between, hindrance
from game.rules.legality import aim_refusal
from game.rules.level import OTHER, Temper
from game.rules.orders import WAIT, Action, Order
from game.rules.reach import Reach
from game.rules.state import FighterState
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK

_MIN_DRAW_GAIN = 2.0  # damage a round
_FOCUS_BONUS = 0.1  # extra weight for a foe whom a friend has picked
_WOUNDED_BONUS = 0.6  # extra weight for a foe with no health left, and in proportion for lesser wounds
_SLY_BONUS = 2.0  # as much again, from a sly fighter; and for a foe who is likely to aim elsewhere
_MOST_INTENTS = 16  # that are kept with one set of scores
_aimed = lru_cache(maxsize=4096)(Order)  # quicker to look up than to build


def _pick_foe(view: View, man: FighterState, targeted: Collection[str], temper: Temper) -> tuple[str, OrderScores]:
    """The foe to aim at: preferably one he can hit now, who is nearly down, or whom friends have picked."""
    engagements, style = view.engagements[man.id], style_for(view.level.rules)
    best, most = None, -inf
    for id_, (own, foes, roll, foe_roll) in engagements.items():
        foe = view.fighters[id_]
        aim = _expected_aim(view, id_, man.id, style) if len(view.engagements[id_]) > 1 else 1.0
        # One who is not ready lands no hit, so his count is left out, and more positions share their scores.
        hits = hits_to_fell(own, foe.health) if roll.ready else MANY_HITS
        foe_hits = hits_to_fell(foes, man.health) if style.minds_wounds and foe_roll.ready else MANY_HITS
        scores = score_orders(own, foes, roll.ready, foe_roll.ready, hits, foe_hits, roll.gain == "opening", aim)
        if len(engagements) == 1:
            return id_, scores
        left, focus = foe.health / foe.kit.health, _FOCUS_BONUS if id_ in targeted else 0
        weight = 1 + focus + _WOUNDED_BONUS * (1 - left) + priority(view, foe) / 6
        if temper == "sly":
            weight += _SLY_BONUS * (2 - left - aim)
        if scores.gain * weight > most:
            best, most = (id_, scores), scores.gain * weight
    assert best
    return best


def aim_chance(view: View, foe: str, fighter: str) -> float:
    """The chance that the foe aims at that fighter, if he prefers whom he can hit, and then the nearest."""
    engagements = view.engagements[foe]
    if len(engagements) == 1:
        return 1.0
    own = engagements[fighter]
    rank, chance = (own.footing.can_attack and own.roll.ready, -own.footing.gap.distance), 1.0
    for pair in engagements.values():
        if pair is not own:
            other = pair.footing.can_attack and pair.roll.ready, -pair.footing.gap.distance
            if other > rank:
                return 0.0
            if other == rank:
                chance = 0.5
    return chance


def _expected_aim(view: View, foe: str, fighter: str, style: Style) -> float:
    """`aim_chance`, leaning towards the man whom that foe last went for, if he can still attack him."""
    engagements, chance = view.engagements[foe], aim_chance(view, foe, fighter)
    last = view.state.history.last_target(foe) if style.persistence else None
    if last is None or last not in engagements or not engagements[last].footing.can_attack:
        return chance
    return chance + style.persistence * ((last == fighter) - chance)


def melee_order(view: View, man: FighterState, assignment: Assignment, targeted: Collection[str], dice: Dice) -> Order:
    """By the veteran's own judgement, for a commander who ignores tempers."""
    return melee_intent(view, man, assignment, targeted)[1].draw(dice, view.state.round, man.id)


def melee_intent(
    view: View, man: FighterState, assignment: Assignment, targeted: Collection[str], temper: Temper = "none"
) -> tuple[str, Intent]:
    """The foe whom he picks, and what he may do. `targeted` are the foes whom his friends have picked."""
    foe, scores = _pick_foe(view, man, targeted, temper)
    if order := forced_order(view, man, foe, assignment, temper):
        return foe, Intent.certain(order)
    own, _, roll, _ = view.engagements[man.id][foe]
    space = view.space(man.id, foe)
    barred, keeps = [], assignment.kind == "keep"  # Set up or Close is always left
    for action in scores.footwork:
        leaves_post = keeps and not assignment_allows(assignment, man, action, own)
        if leaves_post or aim_refusal(action, own, roll.ready, space):
            barred.append(action)
    if not own.can_attack:
        if man.edge > 0 and not assignment.firm and Action.CLOSE in scores.scores and Action.CLOSE not in barred:
            barred.append(Action.SET_UP)  # out of range, the edge that he has is good for nothing but a Close
        if would_come_again(man, assignment, own) and _backed_off(view, man):
            barred.append(Action.WITHDRAW)
    # A temper's habit also turns on whether he is hurt.
    key = foe, assignment.tile, temper, temper != "none" and is_hurt(man), *barred
    if (intent := scores.intents.get(key)) is None:
        mix = {action: weight for action, weight in scores.mix.items() if action not in barred}
        weights = mix if temper == "none" else skewed(mix, temper, man, own, roll.ready)
        if len(scores.intents) >= _MOST_INTENTS:
            scores.intents.clear()
        intent = scores.intents[key] = _intent(weights, foe, assignment.tile, scores.style.parts)
    return foe, intent


def would_come_again(man: FighterState, assignment: Assignment, own: Footing) -> bool:
    """Whether he is outranged, and after a Withdrawal would only march into the same weapon again."""
    return not own.can_attack and own.gap.distance > 1 and assignment.tile in (None, man.at)


def _backed_off(view: View, man: FighterState) -> bool:
    """Whether he has tried a Withdrawal since he last stood where he could attack."""
    for choice in reversed(view.state.history.choices.get(man.id, ())):
        if choice.own != "out-of-range" or choice.action is Action.WITHDRAW:
            return choice.own == "out-of-range"
    return False


def _intent(weights: dict[Action, int], foe: str, post: Tile | None, parts: int) -> Intent:
    orders = {
        _aimed(action, foe, post if action is Action.WITHDRAW else None): weight for action, weight in weights.items()
    }
    return Intent.mixed(orders, parts) if orders else Intent.certain(WAIT)


def forced_order(
    view: View, man: FighterState, foe: str, assignment: Assignment, temper: Temper = "none"
) -> Order | None:
    """The order that his task, a pit or his weapon leaves no doubt about."""
    pair = view.engagements[man.id][foe]
    if assignment.tile is not None and assignment.tile != man.at:
        walks = view.board.through_doors.walks_to(assignment.tile)
        idle = pair.footing.can_attack and not pair.roll.ready and temper != "bold"
        keeps_going = assignment.kind == "reach" or (
            idle and (assignment.firm or not _outranged_at(view, man, foe, assignment.tile))
        )
        if keeps_going and any(walks[step] < walks[man.at] for step in view.space(man.id, foe).steps_out()):
            return Order(Action.WITHDRAW, foe, assignment.tile)
    if (
        man.kit.shield
        and view.board.has_pits
        and pair.roll.ready
        and pair.footing.gap.distance == 1
        and not (assignment.firm and assignment.tile == man.at)
        and (space := view.space(man.id, foe)).pit_behind_foe
        and space.shoved()
    ):
        return Order(Action.RUSH, foe)
    own = pair.footing
    if not own.can_attack and is_unreachable(view, man, foe):
        if man.kit.sidearm and not hindrance(own.arms.rules.options, with_sidearm(own.arms).main.weapon, own.gap):
            return Order(Action.DRAW, foe)
        if assignment.tile != man.at and view.space(man.id, foe).can_withdraw():
            return Order(Action.WITHDRAW, foe, assignment.tile or _nearest_by_walk(view, man))
    elif man.kit.sidearm and _wants_sidearm(own):
        is_reachable = own.gap.distance == 1 or view.board.walk(man.at, view.fighters[foe].at) != NO_WALK
        return Order(Action.DRAW, foe) if is_reachable else None
    return None


def is_unreachable(view: View, man: FighterState, foe: str) -> bool:
    """Whether he can neither attack that foe nor ever walk up to him, as across a moat."""
    return (
        not view.engagements[man.id][foe].footing.can_attack
        and view.board.walk(man.at, view.fighters[foe].at) == NO_WALK
    )


def _outranged_at(view: View, man: FighterState, foe: str, tile: Tile) -> bool:
    """Whether he would only have to Close on that foe again, if he went back to that tile."""
    gap = gap_between(view.board, {}, man.side, tile, view.fighters[foe].at) if tile not in view.sides else None
    pair = footings(view.arms[man.id], view.arms[foe], gap)
    return pair is not None and not pair[0].can_attack


def _nearest_by_walk(view: View, man: FighterState) -> Tile | None:
    """The tile of the nearest foe whom he can walk up to."""
    walks = view.board.walks_to(man.at)
    tiles = [foe.at for foe in view.band(OTHER[man.side]) if walks[foe.at] != NO_WALK]
    return min(tiles, key=walks.__getitem__, default=None)


def assignment_allows(assignment: Assignment, man: FighterState, action: Action, own: Footing) -> bool:
    """A fighter who keeps a tile may leave it only to get at a foe whom he cannot attack from there."""
    if assignment.kind != "keep" or not (own.can_attack or (assignment.firm and assignment.tile == man.at)):
        return True
    match action:
        case Action.CLOSE:
            return own.gap.distance == 1
        case Action.WITHDRAW:
            return assignment.tile != man.at
        case Action.RUSH | Action.MARCH:
            return False
        case Action.STRIKE | Action.FEND | Action.SET_UP | Action.TRICK | Action.DRAW | Action.WAIT | Action.PICK_UP:
            return True
        case Action.DOOR:
            return True
        case _:
            assert_never(action)


@lru_cache(maxsize=16_384)
def _wants_sidearm(own: Footing) -> bool:
    """Whether the sidearm is much the better weapon, because of the ground or of a foe who is inside."""
    arms, foe_arms, ground = own.arms, own.foe_arms, own.gap.ground
    other = with_sidearm(arms)
    if needs_room(other) and hindrance(arms.rules.options, other.main.weapon, own.gap):
        return False
    if own.reach is Reach.CROWDED and own.gap.distance == 1:
        return (
            damage_lead(other, foe_arms, own.gap, False) - damage_lead(arms, foe_arms, own.gap, True) > _MIN_DRAW_GAIN
        )
    return ground_lead(other, foe_arms, ground) - ground_lead(arms, foe_arms, ground) > _MIN_DRAW_GAIN
