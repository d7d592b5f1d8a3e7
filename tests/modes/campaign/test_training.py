"""Earning and spending skill points."""

import pytest

from game.battle import Round
from game.files.progress import Victory
from game.modes import builder
from game.modes.campaign import training
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.run import new_progress
from game.modes.campaign.training import PARRY_CAP, RULES
from game.rules.events import Wounded
from game.rules.kit import skill_with
from game.rules.state import FighterState, State

FIRST = load_campaign().chapters[0]


def test_a_survivor_earns_a_point_for_each_weapon_he_hit_with_and_the_band_one():
    level = FIRST.level
    men = {id_: FighterState(id_, man.side, man.at, 1, man.kit) for id_, man in level.roster.items()}
    hits = [("r1", "halberd"), ("r1", "halberd"), ("r1", "dagger"), ("r2", "pike:10"), ("r2", "pike")]
    hits += [("r4", "falchion"), ("b1", "dagger"), ("r5", "greatsword")]
    events = tuple(Wounded("b2", by, weapon, 1, 1, 4, 1) for by, weapon in hits)
    end = State(1, (men["r1"], men["r2"], men["r3"], men["b1"]), escaped=(men["r5"],))
    start = new_progress()
    victory = training.victory_of(start, FIRST.id, level, [Round(before=end, orders={}, events=events, after=end)])
    after = training.rewarded(start, victory)
    assert {member.name: member.banked for member in after.band} == {
        "Hesper": {"halberd": 1, "dagger": 1},
        "Garrod": {"pike": 1},
        "Wren": {},
        "Tolliver": {},
        "Noll": {"greatsword": 1},
    }
    assert (victory.fallen, after.practice) == (("Tolliver",), 1)
    assert after.member("Tolliver") == start.member("Tolliver")


def test_points_are_banked_until_they_buy_a_step_and_only_for_their_weapon():
    progress = training.rewarded(new_progress(), Victory("any", 1, earned={"Hesper": ("halberd", "broadsword")}))
    hesper = progress.member("Hesper")
    faster = builder.train(RULES, hesper.kit, "halberd", "speed", PARRY_CAP)
    assert faster.cost == 2
    with pytest.raises(ValueError, match="banked points"):
        training.trained(hesper, "halberd", faster.kit)
    progress = training.practised(progress, "Hesper", "halberd")
    hesper = training.trained(progress.member("Hesper"), "halberd", faster.kit)
    assert (hesper.banked, skill_with(RULES, hesper.kit, "halberd").speed) == ({"broadsword": 1}, 2)
    with pytest.raises(ValueError, match="practice"):
        training.practised(progress, "Hesper", "halberd")
