"""Every choice that a player has in a lesson's step, fought by the engine and judged by the coach."""

from collections import defaultdict
from copy import copy
from itertools import product

from game.modes.lessons.coach import LessonCoach
from game.rules.orders import Action


def coach_of(lesson):
    return LessonCoach(lesson, dict.fromkeys([*Action, "fight", "act", "hint", "numbers", "next-fighter"], "K"))


def orders_of(plan, fighter):
    """The legal orders on his buttons and, if he is not engaged, a March to each nearby tile."""
    view = plan.view
    orders = [plan.order_for(fighter, action) for action in Action]
    if not view.engagements[fighter]:
        walks = view.board.walks_to(view.fighters[fighter].at)
        tiles = product(range(len(view.level.map[0])), range(len(view.level.map)))
        near = [tile for tile in tiles if view.board.is_floor(tile) and tile not in view.sides and walks[tile] <= 5]
        near += [tile for tile, door in view.doors.items() if not door.open]
        orders += [plan.orders_to([fighter], tile)[fighter] for tile in near]
    return [order for order in orders if not plan.why_not(fighter, order)]


def choices(coach):
    plan = coach.begin().plan("red")
    every = product(*(orders_of(plan, id_) for id_ in plan.band))
    # The second man's many marches are tried only beside the order that the first starts with.
    plain = Action.SET_UP if plan.view.engagements[plan.band[0]] else Action.WAIT
    few = [each for each in every if not any(order.path for order in each[1:]) or each[0].action is plain]
    return [dict(zip(plan.band, orders, strict=True)) for orders in few]


def tried(coach, orders):
    session = coach.begin()
    session.fight(orders, coach.opponent(session.view, "blue"))
    return session, copy(coach).after(session)


def explore(lesson):
    """For each step, a (coach, [(session, verdict)]) for every position that passing the step before can lead to."""
    found, coaches = defaultdict(list), [coach_of(lesson)]
    for index in range(len(lesson.steps)):
        following = {}
        for coach in coaches:
            tries = [tried(coach, orders) for orders in choices(coach)]
            found[index].append((coach, tries))
            for session, verdict in tries:
                if verdict.passed and not coach.on_last_step:
                    ahead = copy(coach)
                    following.setdefault(ahead.advance(session).view.state, ahead)
        coaches = following.values()
    return found
