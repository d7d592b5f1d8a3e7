"""Spending points, and keeping fighters."""

import shutil
from random import Random

import pytest

from game.errors import AtBayError
from game.files import fighters
from game.files.fighters import NamedKit
from game.modes import builder
from game.rules.kit import Kit, skill_with
from game.rules.skills import Skill
from tests.drawn import RULES
from tests.paths import FIXTURES

FIXTURE = FIXTURES / "format-1/fighter.json"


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


def test_points_follow_a_change_of_weapon_and_the_shield_is_put_down():
    kit = Kit("mace", shield=True, skills=(Skill("mace", 1, attack=2, parry=1),))
    assert builder.with_main(RULES, kit, "pike:10") == Kit("pike:10", skills=(Skill("pike", 0, attack=2, parry=1),))


def test_no_run_of_changes_makes_an_unlawful_fighter():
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


def test_create_copy_rename_delete():
    wat = NamedKit(Kit("rapier", off_hand="dagger", skills=(Skill("rapier", 3, 1),)), "Wat / 剣")
    first, copy = fighters.create(wat), fighters.create(wat)
    assert fighters.saved() == [wat, NamedKit(wat.kit, "Wat / 剣 2")]
    for name in ("wat / 剣", "  "):
        with pytest.raises(AtBayError):
            fighters.rename(copy, name)
    fighters.rename(copy, " Aldith\n")
    fighters.delete(first)
    assert fighters.saved() == [NamedKit(wat.kit, "Aldith")]


def test_a_fighter_from_the_first_version_opens():
    skills = (Skill("broadsword", 1, attack=1, parry=1), Skill("dagger", 1, parry=1))
    kit = Kit("broadsword", shield=True, sidearm="dagger", armour=1, skills=skills)
    assert fighters.read(FIXTURE) == NamedKit(kit, "Aldith of the Ford")


def test_damaged_and_newer_files_are_named_and_block_nobody():
    fighters.folder().mkdir()
    text = FIXTURE.read_text()
    shutil.copy(FIXTURE, fighters.folder() / "sound.json")
    spoilt = {
        "cut": text[:90],
        "newer": text.replace('"format": 1', '"format": 99'),
        "odd": text.replace('"dagger"', '"spoon"'),
    }
    for name, content in spoilt.items():
        (fighters.folder() / f"{name}.json").write_text(content)
    sound, *others = fighters.listing()
    assert sound.fighter.name == "Aldith of the Ford"
    for entry, cause in zip(others, ("damaged", "newer version", "spoon"), strict=True):
        assert entry.fighter is None and cause in entry.problem and entry.path.name in entry.problem
