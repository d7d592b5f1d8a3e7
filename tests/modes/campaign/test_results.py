"""What a battle does to the band, and what the ending remembers."""

from dataclasses import replace

from game.battle import Round
from game.files.progress import Deeds
from game.modes.campaign import armoury, deployment, ending, results, road
from game.modes.campaign.ending import Fate
from game.rules.dice import SeededDice
from game.rules.events import Fell, Result, Wounded
from game.rules.state import FighterState, State
from tests.modes.campaign.small import KEEP, SMALL, WOOD, YARD, after, start


def fought(progress, chapter, *events, winner="red"):
    level = deployment.battle_level(progress, chapter)
    fallen = {event.fighter for event in events if isinstance(event, Fell)}
    men = (FighterState(id_, man.side, man.at, 1, man.kit) for id_, man in level.roster.items() if id_ not in fallen)
    end = State(2, tuple(men), result=Result(winner, "rout", 1))
    report = results.report_of(progress, chapter, level, [Round(before=end, orders={}, events=events, after=end)])
    return results.after_battle(SMALL, progress, chapter, report, SeededDice(0))


CROW_FALLS = (
    Wounded("b1", "r2", "mace", 1, 1, 5, 10),
    Wounded("b1", "r1", "halberd", 3, 2, 8, 0),
    Fell("b1", (6, 0), "r1"),
)


def test_a_victory_brings_pay_points_deeds_and_spoils():
    won = fought(start(), YARD, *CROW_FALLS, Fell("r2", (0, 1), "b2"))
    assert [member.banked for member in won.band] == [{"halberd": 2}, {}, {}]
    assert [member.deeds for member in won.band] == [Deeds(1, 1, 10, 0, ("Crow",)), Deeds(1, 0, 5, 1), Deeds(1)]
    assert (won.purse, won.practice, won.spoils, won.slain) == (50, 1, ("spear",), {"Crow"})
    assert won.untold.injured == {"Bob": won.member("Bob").injuries[0]}


def test_without_the_bonus_there_is_only_the_pay_and_what_goes_down_a_pit_is_lost():
    assert (won := fought(start(), YARD, Fell("b2", (6, 1), "r1"))).spoils == ("mace", "shield")
    assert (won.purse, ending.prizes(SMALL, won)) == (40, [])
    assert fought(start(), YARD, Fell("b2", (6, 1), "r1", pit=True)).spoils == ()


def test_a_dead_enemy_does_not_return_and_his_bonus_is_paid():
    won = fought(start(), YARD, *CROW_FALLS)
    level = deployment.battle_level(won, WOOD)
    assert (level.named("Crow"), level.objectives) == (None, ())
    assert fought(won, WOOD).victories[-1].bonus


def test_an_enemy_who_falls_in_a_defeat_gets_up():
    lost = fought(start(), YARD, *CROW_FALLS, winner="blue")
    assert deployment.battle_level(lost, YARD).named("Crow")
    assert (lost.purse, lost.spoils, lost.member("Ann").banked, lost.setbacks) == (10, (), {}, 1)


def test_an_injury_lasts_through_battles_until_he_sits_one_out():
    hurt = after(start(), YARD, fell=("Ann",))
    assert after(hurt, WOOD).member("Ann").injuries == hurt.member("Ann").injuries != ()
    healed = after(deployment.sit_out(hurt, "Ann"), WOOD, absent=("Ann",))
    assert (healed.member("Ann").injuries, healed.member("Ann").resting, healed.untold.healed) == ((), False, ("Ann",))


def test_the_fallen_get_up_on_the_forgiving_difficulty():
    assert after(start("forgiving"), YARD, fell=("Ann",)).member("Ann").injuries == ()


def test_on_the_deadly_difficulty_one_fall_in_four_kills_and_any_fall_of_the_injured():
    falls = [after(start("deadly"), YARD, fell=("Ann",), seed=seed) for seed in range(200)]
    assert 35 < sum(bool(each.dead) for each in falls) < 65
    hurt = next(each for each in falls if not each.dead)
    for seed in range(10):
        bereft = after(hurt, WOOD, fell=("Ann",), seed=seed)
        assert [(member.name, member.died_at) for member in bereft.dead] == [("Ann", "wood")]
    assert armoury.owned(bereft) == armoury.owned(hurt)
    assert deployment.battle_level(bereft, KEEP).named("Ann") is None
    assert Fate("Ann", False, "Ann is buried.") in ending.band_fates(SMALL, bereft)


def test_a_defeat_ends_a_deadly_campaign():
    lost = after(start("deadly"), YARD, won=False)
    assert (lost.lost_at, road.ways(SMALL, lost)) == ("yard", [])


def test_the_ending_remembers_prizes_and_enemies():
    won = fought(start(), YARD, *CROW_FALLS)
    assert ending.prizes(SMALL, won) == [YARD]
    assert ending.enemy_fates(SMALL, won) == [Fate("Crow", False, "Crow is still.")]
    assert ending.enemy_fates(SMALL, replace(won, victories=())) == []
