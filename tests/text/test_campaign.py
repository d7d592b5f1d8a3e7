"""Items, traits and injuries in words."""

from game.rules.items import ITEMS
from game.rules.modifiers import Modifier
from game.text.campaign import effect_text, item_facts, item_name, items_text


def test_an_effect_gives_its_gains_first_and_its_condition():
    assert effect_text(Modifier("", health=6, speed=-1)) == "Health +6, Speed −1"
    assert effect_text(Modifier("", attack=1, hands=2)) == "Attack +1 with a two-handed weapon"


def test_every_item_has_a_name_of_its_own_and_pikes_differ_by_their_reach():
    assert len(set(map(item_name, ITEMS))) == len(ITEMS) and all(map(item_facts, ITEMS))
    assert "length 10" in item_facts("pike:10") and "length 8" in item_facts("pike")


def test_a_list_of_items_is_counted_and_whole():
    items = "spear", "leather", "spear", "mace", "dagger", "shield"
    assert items_text(items) == "spear ×2, leather armour, mace, dagger and shield"
