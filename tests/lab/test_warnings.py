"""The lab says when it should not be believed."""

from game.battle import Battle
from game.lab.batch import Batch
from game.lab.report import tables
from game.lab.report.page import to_html
from game.lab.report.results import BatchResult, Report
from game.lab.stats import Tally
from game.lab.sweep import sim_cells
from game.lab.warnings import warnings_of
from game.rules.orders import Action, Order
from tests.drawn import drawn, kit


def marched(columns):
    level = drawn("a.........1", round_limit=len(columns))
    battle, tally = Battle(level), Tally()
    tally.count(level, 7, [battle.fight({"r1": Order(Action.MARCH, path=((x, 0),))}, {}) for x in columns])
    return [(each.kind, each.seed, each.fighters) for each in warnings_of(level, tally)]


def test_pacing_is_a_third_march_to_one_tile():
    assert marched([1, 0, 1, 0, 1]) == [("pacing", 7, ("r1",)), ("no_blow", 7, ())]
    assert marched([1, 0, 1, 2, 3]) == [("no_blow", 7, ())]


def test_a_plain_fight_raises_nothing():
    level = drawn("a....1")
    assert warnings_of(level, Batch(level).fight(range(1, 6))) == []


def test_one_who_never_fights_is_named_in_every_kind_of_report():
    level = drawn("b#a....1", blue=kit("dagger", health=1), kits={"r1": kit("mace", health=99)})
    (cell,) = sim_cells(Batch(level), None)
    tally = cell.batch.fight(range(3, 5)) + cell.batch.fight(range(1, 3))
    report = Report("Cell", "cell.toml", 4, (BatchResult(cell, tally),))
    data = report.to_json()
    assert data["doubts"] == {"pacing": 0, "no_blow": 0, "never_fought": 4}
    ((warning, command),) = tables.warning_lines(report, report.results[0])
    assert warning.startswith("In 4 of 4 battles r2 never fought.") and command.endswith("--seed 1")
    assert [(each["kind"], each["seed"], each["fighters"]) for each in data["warnings"]] == [
        ("never_fought", 1, ("r2",))
    ]
    assert "r2 never fought" in to_html(report) and "1 of 1 cell" in tables.sweep_warnings(report)[0]
