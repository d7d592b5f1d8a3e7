"""The odds shown before a battle."""

from game.modes.campaign import deployment, scouting, training
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.run import new_progress
from game.rules.ground import Ground


def test_the_odds_for_a_map_follow_its_ground():
    shares = scouting.fighting_ground("snail")
    assert shares[Ground.TIGHT] > 0.9
    foe, wren = scouting.foe_kits(load_campaign().chapter("snail").level)[0], new_progress().member("Wren")
    dagger, spear = (
        scouting.chance_here(scouting.duel_chances(training.RULES, deployment.with_main(wren, weapon).kit, foe), shares)
        for weapon in ("dagger", "spear")
    )
    assert dagger > 0.5 > 0.1 > spear
