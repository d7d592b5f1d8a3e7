"""The odds shown before a battle."""

from dataclasses import replace

from game.modes.campaign import deployment, scouting
from game.rules.ground import Ground
from tests.drawn import RULES, drawn, kit
from tests.modes.campaign.small import YARD, start


def test_the_odds_for_a_map_follow_its_ground():
    tunnel = drawn("#########\n#a,,,,,1#\n#########", floor=",")
    shares, (foe,) = scouting.fighting_ground(tunnel), scouting.foe_kits(tunnel)
    assert shares[Ground.TIGHT] > 0.9
    dagger, spear = (
        scouting.chance_here(scouting.duel_chances(RULES, kit(weapon), foe), shares) for weapon in ("dagger", "spear")
    )
    assert dagger > 0.5 > 0.1 > spear


def test_prospects_tell_a_hopeless_band_from_a_strong_one():
    def prospects(health):
        band = tuple(replace(member, kit=replace(member.kit, health=health)) for member in start().band)
        return scouting.prospects(deployment.battle_level(replace(start(), band=band[:1]), YARD), "veteran", 6)

    assert prospects(1) <= scouting.HOPELESS < 0.8 < prospects(200)
