"""Duels, played through real events."""

from dataclasses import replace

import pygame
import pytest

from game.files import replays, saves
from game.files.fighters import NamedKit
from game.modes.duel.kit_pool import code_of
from game.modes.duel.match import BoutResult, Match
from game.odds.summary import duel_odds
from game.rules.orders import Action
from game.ui.board.faces import faces_of
from game.ui.parts import kit_cards
from game.ui.screens.battle.replay import ReplayScene
from game.ui.screens.duel.bout import BoutScene
from game.ui.screens.duel.keys import ORDER_KEYS
from game.ui.screens.duel.kit_pick import PickScene
from game.ui.screens.duel.summary import SummaryScene
from game.ui.screens.duel.verdict import VerdictScene
from game.ui.shell import crash
from game.workers import Workers
from tests.drawn import RULES, kit
from tests.ui.driver import Driver
from tests.ui.screens.duel.playing import SlowSolver, gamepads, keyboard, new_match, open_match, play_bout


def pick(driver, press, red, blue):
    """The two codes, typed into each other."""
    for keys in zip(code_of(red), code_of(blue), strict=True):
        for side, key in zip(("red", "blue"), keys, strict=True):
            press(side, key)
    driver.until(lambda: isinstance(driver.scene, BoutScene), dt=1)


def test_a_whole_duel_at_one_keyboard(monkeypatch):
    monkeypatch.setattr("game.ui.screens.duel.setup.fresh_seed", lambda: 4)
    d = Driver(workers=SlowSolver())
    d.click("Duel")
    assert d.sees("The Fencing Hall") and d.audit() == []
    d.click("Hidden rack")
    d.click("Begin")
    match = d.scene.match
    while not match.over:
        assert isinstance(d.scene, PickScene) and d.audit() == []
        assert d.texts().count("Retired") == len(match.outcomes)
        picks = match.on_offer[0], match.on_offer[1]
        pick(d, keyboard(d), *picks)
        assert match.picks == picks
        play_bout(d, keyboard(d), lambda: d.press("space"))
        assert isinstance(d.scene, VerdictScene) and d.audit() == []
        assert d.sees(" read ") and d.sees("It turned in round") and not d.sees("chance was")
        d.press("n")
        assert d.sees("chance was") and {"Dice", "Choices"} <= set(d.texts()) and d.audit() == []
        if not match.over:
            d.press("space")
    assert d.sees(f"{match.winner} wins the match 3–")
    assert len(replays.listing()) == len(match.outcomes) and saves.listing() == []
    d.click("Watch the replay")
    assert isinstance(d.scene, ReplayScene)
    d.press("escape")
    d.click("Match summary")
    d.click("Rematch")
    assert isinstance(d.scene, PickScene) and d.scene.match.outcomes == []


def test_a_whole_duel_on_two_gamepads():
    match = new_match(best_of=3)
    d = open_match(match)
    while not match.over:
        picks = match.on_offer[1], match.on_offer[0]
        pick(d, gamepads(d), *picks)
        assert match.picks == picks and "↑" in d.texts()
        d.pad("b", pad=1)  # an order here, and not Back
        d.pad("start")
        assert d.sees("Paused")
        d.pad("a")
        play_bout(d, gamepads(d), lambda: d.pad("rb"))
        d.pad("a", pad=1)
    assert match.wins(match.winner) == 2


def engaged(*kits, **changes):
    match = new_match(*kits, **changes)
    d = open_match(match)
    assert match.bout.view.state.engagements
    return match, d


def fought(d, match):
    d.until(lambda: d.scene.playback, dt=0.5)
    return [order.action for order in match.bout.rounds[-1].orders.values()]


def test_a_later_press_replaces_an_earlier_one_and_an_illegal_key_means_set_up():
    match, d = engaged("mace", "falchion")
    d.press("q", "u")
    d.wait(0.6, dt=0.6)
    d.press("w", "o")  # Withdraw, and a Shield rush with no shield
    d.wait(0.6, dt=0.6)
    assert not match.bout.rounds
    assert fought(d, match) == [Action.WITHDRAW, Action.SET_UP]
    d.until(lambda: d.scene.playback.progress.flip >= 0.5)
    notes = [text for text in d.texts() if "became" in text]
    assert notes == ["Shield rush became Set up: no shield"]


def test_keys_go_by_their_place_can_be_rebound_and_ignore_the_other_players_shift():
    match, d = engaged("mace", "falchion")
    d.app.keys.rebind(ORDER_KEYS["blue"][Action.FEND], "kp5")
    d.press("w", prints="ц")
    d.press(";")
    assert d.sees("Num 5") and not d.scene.turn.chosen("blue")
    d.press("shift+kp5")
    assert fought(d, match) == [Action.WITHDRAW, Action.FEND]


def test_a_held_key_does_not_stop_the_countdown():
    _, d = engaged("mace", "falchion")
    d.press("s", "k")
    for _ in range(3):
        d.post(pygame.KEYDOWN, scancode=pygame.KSCAN_S, key=pygame.K_s, mod=0, repeat=True)
        d.wait(0.4, dt=0.4)
    assert d.scene.playback


def test_closing_the_window_keeps_the_match_without_the_pending_order():
    match, d = engaged("mace", "falchion")
    before = match.path.read_bytes()
    d.press("a")
    assert str(match.path) in d.scene.rescue()
    d.close_window()
    assert not d.app.running and match.path.read_bytes() == before
    d = Driver(workers=SlowSolver())
    d.click("Continue")
    assert d.scene.bout.view.state == match.bout.view.state and not d.scene.turn.chosen("red")


def test_a_code_that_is_on_no_card_deals_a_kit_by_lot_and_says_so():
    match = new_match()
    d = open_match(match)
    pick(d, keyboard(d), 63, 2)
    assert match.picks[1] == 2 and match.picks[0] in match.on_offer and d.sees("by lot: no card")


def test_a_retired_kit_is_named_as_the_reason_for_a_lot():
    match = new_match()
    match.outcomes.append(BoutResult((1, 2), "red", 3))
    d = open_match(match)
    pick(d, keyboard(d), 1, 2)
    assert d.sees("by lot: that kit is retired") and d.audit() == []


def test_a_mouse_left_lying_on_a_card_hides_nothing():
    d = open_match(new_match())
    card, compared = d.find("kit 30").center, d.scene.compared
    d.app.pop()
    d.move(card)
    d.app.push(PickScene(d.app, new_match()))
    d.wait(2, dt=0.5)
    assert d.scene.compared == compared and not d.sees("damage")
    d.hover(card)
    assert d.sees("damage")
    d.press("q")
    assert not d.sees("damage")


def test_a_match_that_cannot_be_saved_is_not_dropped_in_silence(home):
    (home / "saves").write_text("a file where the folder should be")
    d = open_match(new_match("dagger", "mace"))
    d.close_window()
    assert d.app.running and d.sees("Quit anyway") and "cannot be written" in d.scene.text
    crash.recover(d.app, ZeroDivisionError())
    assert "The match could not be saved" in d.scene.text


def test_the_kit_screen_shows_exact_odds_against_the_kit_pointed_at():
    d = open_match(new_match("dagger", "halberd", "mace", best_of=1), Workers(size=0))
    d.hover("kit 1")
    d.step(3)

    assert f"{duel_odds(RULES, kit('dagger'), kit('halberd'), d.scene.ground).chance:.0%}" in d.texts()


@pytest.mark.parametrize("who", ["veteran", "master"])
def test_against_the_ai_with_the_mouse_alone_and_a_hint(who):
    match = new_match("dagger", "mace", "falchion", best_of=1, blue=who)
    d = open_match(match)
    d.click("Mace")
    assert match.picks[0] == 1
    while isinstance(scene := d.scene, BoutScene):
        d.click("Hint")
        key = d.until(lambda: scene._hinted("red"))
        assert d.sees(scene.hints.given["r1"].why) and d.audit() == []
        d.click(f"red {key}")
        d.until(lambda: scene.playback, dt=0.5)
        d.click("Skip")
    assert match.over


def test_a_saved_fighters_card_names_his_weapon_and_a_long_name_is_not_clipped():
    rack = (NamedKit(kit("great-flail"), "Maximiliana von Hohenzollern-Sig"), *new_match().terms.rack)
    d = open_match(Match(replace(new_match().terms, rack=rack)))
    assert "great flail" in d.texts() and not [fault for fault in d.audit() if "ellipsised" not in fault]


def test_the_summary_shows_the_faces_of_the_bout(monkeypatch):
    match, d = engaged("dagger", "mace")
    faces, shown = list(faces_of(match.bout.level).values()), []
    match.outcomes.append(BoutResult(match.picks, "red", 3))
    monkeypatch.setattr(kit_cards, "portrait", lambda *args: shown.append(args[-1]))
    d.app.push(SummaryScene(d.app, match))
    d.step()
    assert shown[:2] == faces
