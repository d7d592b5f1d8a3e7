"""Whether the line held, and what each fighter did."""

from dataclasses import replace

from game.lab.batch import Batch
from game.lab.line import line_of
from game.lab.report.line_report import fighters_json, line_json, route_marks
from game.rules.kit import Kit
from game.rules.level import Fighter, Level, Objective

WEAK, STRONG = Kit("dagger", health=1), Kit("dagger", health=200)
TWO_WAYS = Level(
    ("#########", "#,,,,,,,#", "#,#####,#", "#,#####,#", "#,#####,#", "#,,,,,,,#", "#########"),
    (
        Fighter("red", (4, 1), WEAK, stance="hold"),
        Fighter("red", (4, 5), STRONG, stance="hold"),
        Fighter("blue", (7, 1), STRONG),
    ),
    round_limit=9,
    defender="red",
)


def test_the_line_is_the_posts_and_what_they_shut_off():
    line = line_of(TWO_WAYS, "red")
    assert line.fronts == (((4, 1),), ((4, 5),))
    assert {(4, 1), (1, 3)} <= line.behind and (5, 1) not in line.behind
    assert line_of(TWO_WAYS, "blue") is None


def test_a_breach_is_counted_where_an_attacker_gets_through():
    red, other, blue = TWO_WAYS.fighters
    rows = ("#########", "#,,,,,,,#", "#########", "#,#######", "#########")  # the other defender is walled in
    level = Level(rows, (red, replace(other, at=(1, 3)), blue), defender="red")
    level = level.with_objectives(Objective("blue", "escape", ((1, 1),)))
    tally = Batch(level, detailed=True).fight(range(1, 3)) + Batch(level, detailed=True).fight(range(3, 5))
    line, (weak, _, attacker) = line_json(level, tally), fighters_json(level, tally)
    assert line["breached"] == weak["falls"] == attacker["felled"] == 1
    assert line["breach_tiles"] == [[4, 1, 4]] and line["first_breach"] >= 2
    assert [route["share"] for route in line["routes"]] == [0, 1]
    assert tally.line.flows("blue")[(7, 1), (6, 1)] == 4
    assert sum(each["dealt"] for each in fighters_json(level, tally)) == tally.damage.total() / 4


def test_leaving_out_the_flows_changes_no_other_count():
    full, bare = (Batch(TWO_WAYS, detailed=True, flows=flows).fight(range(1, 5)) for flows in (True, False))
    assert full.line.steps and not bare.line.steps
    full.line.steps.clear()
    assert full == bare


def test_a_routes_share_is_marked_before_the_line():
    level = replace(
        TWO_WAYS, fighters=(replace(TWO_WAYS.fighters[0], at=(1, 1)), *TWO_WAYS.fighters[1:]), round_limit=3
    )
    ((text, tile),) = route_marks(level, Batch(level, detailed=True).fight(range(1, 3)))
    assert text == "100%" and level.board.is_floor(tile) and tile not in line_of(level, "red").behind


def test_a_line_that_nobody_attacks_holds():
    level = replace(TWO_WAYS, fighters=tuple(replace(man, stance="hold") for man in TWO_WAYS.fighters))
    line = line_json(level, Batch(level, detailed=True).fight(range(1, 3)))
    assert (line["breached"], line["first_breach"]) == (0, None)
