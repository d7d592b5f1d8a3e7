"""The armoury's weapon cards and glossary."""

import pytest

from game.rules.notation import weapon_name
from game.ui.screens.armoury.scene import ArmouryScene
from tests.ui.driver import Driver


@pytest.mark.parametrize(("weapon", "ground"), [("Dagger", "Tight"), ("Broadsword", "Restricted"), ("Halberd", "Open")])
def test_the_armoury_works_out_the_best_ground(weapon, ground):
    d = Driver(ArmouryScene)
    d.scene.selected = [weapon_name(each.id) for each in d.scene.rules.weapons].index(weapon)
    d.step()
    d.until(lambda: not d.sees("working it out"))
    assert d.sees(f"Best ground: {ground}")


def test_every_weapon_has_a_card_that_fits():
    d = Driver(ArmouryScene)
    d.app.workers.pump = lambda: None
    for weapon in d.scene.rules.weapons:
        assert (d.texts().count(weapon_name(weapon.id)) >= 2, d.audit()) == (True, [])
        d.press("down")


def test_the_glossary_can_be_searched():
    d = Driver(ArmouryScene)
    d.click("Glossary")
    d.click("search")
    d.type("floren")
    assert d.sees("A short second weapon") and not d.sees("Barrier")
