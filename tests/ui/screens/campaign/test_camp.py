"""Spoils, the band and a stop, through real pygame events."""

from dataclasses import replace

from game.modes.campaign import market, scouting, training
from game.rules.items import RULES, price_of
from game.rules.kit import skill_with
from game.rules.modifiers import INJURIES, TRAITS
from game.text.campaign import effect_text
from game.text.chances import percent
from game.ui.board.faces import faces_of
from game.ui.screens.campaign.aftermath import AftermathScene
from game.ui.screens.menu.scene import MenuScene
from tests.modes.campaign.small import FORD, WOOD, YARD, after, start
from tests.ui.screens.campaign.playing import at_the_inn, opened, saved, with_health

SPOILS = ("mace", "shield", "spear")


def test_a_victory_is_told_and_two_spoils_are_chosen():
    won = after(start(), YARD, fell=("Bob",), bonus=True, fallen_foes=("Crow",), spoils=SPOILS)
    injury = INJURIES[won.member("Bob").injuries[0]]
    driver = opened(won)
    told = injury.name, effect_text(injury), "30 shillings", "a bell", "Crow", "+2 points with the halberd", "Rapier"
    assert all(map(driver.sees, told)) and driver.sees("Wanted for")
    for button in ("Mace", "Continue"):
        driver.click(button)
    assert isinstance(driver.scene, AftermathScene)
    for button in ("Shield", "Spear", "Continue"):  # a third takes the place of the first
        driver.click(button)
    assert (saved().spare, saved().untold) == (("rapier", "shield", "short-sword", "spear"), None)


def test_backing_out_of_the_aftermath_keeps_the_spoils_for_later():
    driver = opened(won := after(start(), YARD, spoils=SPOILS))
    driver.press("escape")
    assert (type(driver.scene), saved()) == (MenuScene, won)
    driver = opened()
    driver.press("h", "space")
    assert "spear" in saved().spare


def test_a_step_is_bought_with_points_then_practice_then_money_and_undone():
    driver = opened(before := at_the_inn())
    driver.press("b")
    step = next(each for each in training.steps(before.member("Ann"), "halberd") if each.stat == "attack")
    price = market.step_price(before, step)
    assert price and driver.sees(f"2 points + 1 practice + {price} shillings")
    driver.click("learn attack")
    assert (skill_with(RULES, saved().member("Ann").kit, "halberd").attack, saved().purse) == (3, before.purse - price)
    driver.press("r")
    assert saved().rests == 1
    driver.press("ctrl+z", "ctrl+z")
    assert saved() == before


def test_a_step_shows_the_duel_odds_before_and_after(wanted_jobs):
    wanted_jobs |= {scouting.fighting_ground, scouting.duel_chance}
    driver = opened(stored := with_health(at_the_inn(way="wood"), 4))
    driver.press("b")
    ann, shares = stored.member("Ann"), scouting.fighting_ground(WOOD.level)
    foe, step = scouting.foe_kits(WOOD.level)[0], training.steps(ann, "halberd")[1]
    now, then = (percent(scouting.duel_chance(RULES, each.fighting_kit, foe, shares)) for each in (ann, step.member))
    driver.until(lambda: driver.sees(f"{now} → {then}"))
    assert now != then


def test_a_weapons_odds_are_shown_in_a_battle_for_which_it_is_advised():
    driver = opened(at_the_inn(way="ford"))
    driver.press("b")
    assert driver.scene.growth.foe.chapter is FORD  # Ann has a halberd
    driver.press("e")
    driver.press("e")
    assert driver.scene.growth.foe.chapter.id == "keep"  # and not the wood, which has been turned down


def test_a_trait_is_chosen_from_three():
    stored = replace(after(at_the_inn(), WOOD), untold=None)
    offered = training.traits_offered(stored, stored.member("Ann"))
    driver = opened(stored)
    driver.click("See to the band")
    assert all(driver.sees(effect_text(TRAITS[trait])) for trait in offered)
    driver.double_click(f"trait {offered[1]}")
    assert saved() == training.take_trait(stored, "Ann", offered[1])


def test_a_stop_buys_sells_heals_and_hires_and_undoes_it_all():
    driver = opened(before := at_the_inn(purse=52))
    driver.click("The stop")
    assert driver.sees("Wanted for")
    (injury,) = before.member("Bob").injuries
    deals = "buy pike:10", "sell rapier", f"treat Bob {injury}", "hire Odo"
    for button in (*deals, *deals, "buy leather"):  # each only once, and the last is too dear
        driver.click(button)
    now = saved()
    assert (now.spare, now.member("Bob").injuries, now.band[-1].name) == (("pike:10", "short-sword"), (), "Odo")
    assert now.purse == 52 - price_of("pike:10") + market.sale_price("rapier") - market.SURGEON_PRICE - 30
    for _ in deals:
        driver.click("Undo")
    assert saved() == before


def test_a_gamepad_buys_and_what_is_spent_stays_spent_once_the_screen_is_left():
    driver = opened(at_the_inn(way="wood"))
    driver.pad("start")
    while driver.ui.input.focused != "buy shield":
        driver.pad("rb")
    for button in ("a", "b"):
        driver.pad(button)
    driver.press("m", "ctrl+z")
    assert saved().bought == ("shield",)


def test_faces_are_those_of_the_battle():
    driver = opened(start())
    driver.click("Arm and place")
    level = driver.scene.level
    assert all(driver.scene.face_of(level.roster[id_].name) == faces_of(level)[id_] for id_ in ("r1", "r2", "r3"))
