from dataclasses import fields, replace

import pytest

from game.ai.commanders import dice_for
from game.ai.planner.side_plan import SidePlan
from game.ai.veteran.command import veteran
from game.ai.veteran.known_plans import plan_for
from game.battle import Battle
from game.files import levels
from game.rules.history import History
from game.rules.level import SIDES, Objective
from game.rules.state import FighterState
from game.rules.view import View
from tests.drawn import drawn
from tests.paths import ROOT


def afresh(view, side):
    plan = SidePlan(view, side)
    return {id_: hint.order for id_, hint in plan.orders().items()}, plan.assignments


@pytest.mark.parametrize("path", ["levels/ford", "levels/postern", "levels/wood", "tests/fixtures/gate"])
def test_a_remembered_plan_is_the_one_that_he_would_make_afresh(path):
    level, plans = levels.load(ROOT / f"{path}.toml"), []
    for seed in range(6):
        # The same name and map, and so the same hash, but another level.
        battle = Battle(level if seed % 3 else replace(level, fighters=level.fighters[::-1]), seed)
        while not battle.result:
            view = battle.view
            for side in SIDES:
                plans.append(plan_for(view, side))
                assert plans[-1][:2] == afresh(view, side)
            orders = [veteran(view, side, dice_for(seed, side)) for side in SIDES]
            battle.fight(*orders)
            orders[0].clear()  # a caller may do as he likes with them
    assert len(set(map(id, plans))) < len(plans)


def test_a_plan_made_in_a_fight_lasts_only_while_there_is_time_for_it():
    objective = Objective("red", "escape", ((0, 0), (24, 0)))
    level = drawn("..1...a..................\n" + "#" * 25 + "\nb2" + "#" * 23, objective=objective, round_limit=9)
    state, exits = Battle(level).view.state, []
    for round_ in (*range(1, 10), 1):
        view = View(level, replace(state, round=round_))
        assert plan_for(view, "red")[:2] == afresh(view, "red")
        exits.append(plan_for(view, "red").orders["r1"].path[-1])
    assert set(exits) == set(objective.goal)


def with_health(view, **healths):
    fighters = tuple(replace(man, health=healths.get(man.id, man.health)) for man in view.state.fighters)
    return View(view.level, replace(view.state, fighters=fighters))


def test_a_plan_outlasts_a_wound_unless_he_chose_between_foes_by_their_wounds():
    one, two = (Battle(drawn(f"......1\n.......\na......\n.......\n......{last}")).view for last in ".2")
    assert plan_for(with_health(one, b1=3), "red") is plan_for(one, "red")
    for hurt in ("b1", "b2", "b1"):
        assert plan_for(with_health(two, **{hurt: 3}), "red").orders["r1"].foe == hurt


def test_a_band_that_has_become_too_weak_to_clear_the_way_runs_for_it():
    objective = Objective("red", "escape", ((14, 0),))
    view = Battle(drawn("ab.......1.....", objective=objective)).view
    for health, task in ((15, "fight"), (2, "reach"), (15, "fight")):
        assert plan_for(with_health(view, r1=health, r2=health), "red").assignments["r2"].kind == task


def test_what_is_remembered_covers_the_whole_history():
    assert [each.name for each in fields(History)] == ["orders", "choices", "trails"], "add the new one to `_memory`"


def test_what_is_remembered_covers_all_that_is_known_of_a_fighter():
    known = ["id", "side", "at", "health", "kit", "edge", "die", "waypoints"]
    assert [each.name for each in fields(FighterState)] == known, "add the new one to `_plans_at`"
