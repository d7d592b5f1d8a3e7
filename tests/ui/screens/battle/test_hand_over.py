"""Nothing that the second player sees or hears depends on the first player's orders."""

import pygame
import pytest

from game.modes.battle.session import Session
from game.ui.screens.battle.dialogs import HandOver, LookBack
from tests.drawn import drawn
from tests.ui.screens.battle.playing import FRIENDS, opened, orders, pixel

BRAWL = "..........\n.a.1......\n..........\n.b......2."


def idle(driver, scene):
    pass


def busy(driver, scene):
    driver.press("s", "4", "7", "i", "v", "x", "g", "z", "=", "=", "shift+right")
    driver.click("fighter r2")
    driver.click_at(pixel(scene, (4, 2)))


def second_players_share(first_players_turn):
    session = Session(drawn(BRAWL), FRIENDS, 3)
    driver, scene = opened(session)
    driver.press("space")
    driver.until(lambda: scene.awaits_orders)
    first_players_turn(driver, scene)
    given, seen = dict(orders(scene)), []
    for key in ("space", "space", "e", "t"):
        driver.press(key)
        driver.wait(1, dt=0.5)
        seen.append((type(driver.scene), pygame.image.tobytes(driver.ui.surface, "RGB")))
    sounds = list(driver.sounds)
    driver.close_window()
    save = session.path.read_bytes()
    driver.app.running = True
    driver.press("space")
    driver.click("Play the round")
    assert session.rounds[0].orders.items() >= given.items()
    return given, seen, sounds, save


def test_pixels_sounds_and_the_save_are_the_same_whatever_the_first_player_did():
    (given, *share), (other, *others_share) = second_players_share(idle), second_players_share(busy)
    assert given["r2"] != other["r2"]
    assert share[0][0][0] is HandOver and share[0][1] != share[0][2]
    assert share == others_share


def test_each_round_begins_with_a_hand_over_and_two_can_finish():
    driver, scene = opened(Session(drawn("a.1", round_limit=2), FRIENDS, 3))
    for _ in range(2):
        for side in ("Red", "Blue"):
            driver.click(f"I am {side}")
            assert scene.phase.screen.turn.plan.side == side.lower()
            driver.until(lambda: scene.awaits_orders)
            driver.click("Fight")
        driver.click("Play the round")
        driver.click("Skip")
    assert scene.session.result and driver.sees("Rematch")


DOUBLES = {
    "click": lambda driver, button: driver.click_at(driver.find(button).center, times=2),
    "space": lambda driver, button: driver.press("space", "space", "space"),
}


@pytest.mark.parametrize("how", DOUBLES)
def test_a_double_press_passes_one_screen_and_gives_no_order(how):
    session = Session(drawn("\n".join([".a" + "." * 10 + "1.", *["." * 14] * 8])), FRIENDS, 3)
    driver, scene = opened(session)
    for side, following in (("red", HandOver), ("blue", LookBack)):
        driver.wait(1)
        place = driver.find(f"I am {side.capitalize()}").center
        DOUBLES[how](driver, f"I am {side.capitalize()}")
        assert driver.scene is scene and orders(scene) == session.plan(side).orders
        driver.wait(1)
        if how == "click":  # the pointer is moved onto the next screen's button between the two clicks
            driver.click("Fight")
            driver.ui.input.time -= 0.5
            driver.click_at(place)
        else:
            DOUBLES[how](driver, "Fight")
        assert isinstance(driver.scene, following)
    assert driver.sees("Red, look back") and not driver.audit() and not session.rounds
    driver.wait(1)
    DOUBLES[how](driver, "Play the round")
    assert driver.scene is scene and scene.playback
