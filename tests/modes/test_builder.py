"""Spending a starting fighter's points."""

from random import Random

from game.modes import builder
from game.rules.kit import Kit, skill_with
from game.rules.skills import Skill
from tests.drawn import RULES


def costs(kit, stat, steps):
    paid = []
    for _ in range(steps):
        purchase = builder.train(RULES, kit, kit.weapon, stat)
        kit, paid = purchase.kit, [*paid, purchase.cost]
    return kit, paid


def test_purchases_follow_the_ladder():
    kit, paid = costs(builder.novice("battle-axe"), "speed", 5)
    assert paid == [1, 1, 1, 2, 2] and skill_with(RULES, kit, "battle-axe").speed == 3
    assert builder.points_left(RULES, kit) == 3
    assert costs(builder.novice("mace"), "attack", 2)[1] == [2, 4]
    parrying, _ = costs(builder.novice("mace"), "parry", 2)
    assert builder.train(RULES, parrying, "mace", "parry") is None
    armoured = builder.buy_armour(RULES, builder.novice("mace"))
    assert (armoured.cost, builder.buy_armour(RULES, armoured.kit).cost) == (3, 4)
    assert builder.buy_shield(RULES, builder.novice("mace")).cost == 2
    assert builder.buy_shield(RULES, builder.novice("halberd")) is None


def test_a_shield_counts_towards_a_starting_fighters_parry():
    one, two = (costs(builder.novice("mace"), "parry", steps)[0] for steps in (1, 2))
    assert builder.train(RULES, builder.buy_shield(RULES, one).kit, "mace", "parry") is None
    assert builder.buy_shield(RULES, two) is None
    assert "counting his shield" in builder.build_faults(RULES, builder.equip_shield(two, True))[0]


def test_points_follow_a_change_of_weapon_and_the_shield_is_put_down():
    kit = Kit("mace", shield=True, skills=(Skill("mace", 1, attack=2, parry=1),))
    assert builder.with_main(RULES, kit, "pike:10") == Kit("pike:10", skills=(Skill("pike", 0, attack=2, parry=1),))


def test_no_run_of_changes_makes_an_illegal_fighter():
    random, kit, spent = Random(2), builder.novice("mace"), set()
    weapons = [weapon.id for weapon in RULES.weapons if not weapon.natural]
    for _ in range(1500):
        weapon, stat = random.choice(builder.carried(kit)), random.choice(builder.STATS)
        hand = random.choice(["sidearm", "off_hand"])
        offers = builder.train(RULES, kit, weapon, stat), builder.buy_shield(RULES, kit)
        kits = [offer.kit for offer in offers if offer and offer.cost <= builder.points_left(RULES, kit)] * 3
        kits += [
            builder.untrain(RULES, kit, weapon, stat) or kit,
            builder.with_main(RULES, kit, random.choice(weapons)),
        ]
        kits += [
            builder.with_second(RULES, kit, hand, random.choice([None, *builder.second_weapons(RULES, kit, hand)]))
        ]
        kit = random.choice(kits)
        assert builder.build_faults(RULES, kit) == []
        spent.add(builder.points_left(RULES, kit))
    assert spent == set(range(11))
