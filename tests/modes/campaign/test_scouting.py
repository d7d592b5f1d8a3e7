"""The odds shown before a battle."""

from dataclasses import replace

from game.modes.campaign import deployment, scouting
from game.rules.ground import Ground
from tests.drawn import RULES, drawn, kit
from tests.modes.campaign.small import YARD, start


def test_the_odds_for_a_map_follow_its_ground():
    tunnel = drawn("#########\n#a,,,,,1#\n#########", floor=",")
    shares, (foe,) = scouting.fighting_ground(tunnel), scouting.foe_kits(tunnel)
    assert dict(shares)[Ground.TIGHT] > 0.9
    dagger, spear = (scouting.duel_chance(RULES, kit(weapon), foe, shares) for weapon in ("dagger", "spear"))
    assert dagger > 0.5 > 0.1 > spear


def test_lost_health_lowers_the_odds():
    whole, hurt = (
        scouting.duel_chance(RULES, replace(kit("dagger"), health=health), kit("dagger"), ((Ground.TIGHT, 1.0),))
        for health in (15, 11)
    )
    assert whole - hurt > 0.1


def test_prospects_tell_a_hopeless_band_from_a_strong_one():
    def prospects(health):
        band = tuple(replace(member, kit=replace(member.kit, health=health)) for member in start().band)
        level = deployment.battle_level(replace(start(), band=band[:1]), YARD)
        return sum(scouting.wins_trial(level, "veteran", seed) for seed in range(6)) / 6

    assert prospects(1) <= scouting.HOPELESS < 0.8 < prospects(200)
