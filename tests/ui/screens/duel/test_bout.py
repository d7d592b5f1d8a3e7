"""The bout's screen: the close view, the reveal, and what it tells of the two players."""

from dataclasses import replace

import pytest

from game.modes.battle.session import Session
from game.modes.duel.match import Match
from game.modes.duel.orders import KEYS
from game.modes.duel.reads import reader_of
from game.rules.orders import Action
from game.rules.ruleset import Ruleset
from game.ui.screens.battle.moments import Stage
from game.ui.screens.duel.bout import BoutScene
from game.ui.screens.duel.counter_chart import counters_shown
from game.ui.screens.duel.keys import ORDER_KEYS
from game.ui.screens.duel.verdict import VerdictScene
from game.ui.screens.menu.settings import SettingsScene
from tests.ui.screens.duel.playing import eager, keyboard, new_match, open_match


def order(d, red, blue):
    keyboard(d)("red", red)
    keyboard(d)("blue", blue)
    d.until(lambda: d.scene.playback, dt=0.3)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_fighters_are_large_with_their_health_and_the_room_behind_them(size):
    d = open_match(new_match("broadsword+shield", "halberd/dagger"), size=size)
    assert d.scene.board.camera.size > size[1] / 4
    assert d.texts().count("15") == 2 and d.texts().count("5 steps to the wall") == 2
    assert d.sees("What beats what") and d.audit() == []


def test_the_grid_is_behind_a_key():
    d = open_match(new_match("mace", "falchion"))
    assert not d.sees("Wins the test")
    d.press("n")
    assert d.sees("Wins the test") and d.audit() == []
    d.press("escape")
    assert isinstance(d.scene, BoutScene) and not d.sees("Wins the test")


def test_a_reveal_is_heard_and_seen_in_order_and_leaves_the_last_orders():
    d = open_match(new_match("mace", "falchion"))
    assert "Last" not in d.texts()
    order(d, Action.TRICK, Action.SET_UP)
    playback, seen = d.scene.playback, []
    while d.scene.playback:
        seen.append((playback.stage, d.sees("Dirty trick counters Set up"), bool(d.scene.caption)))
        d.step(1, 0.15)
    assert list(dict.fromkeys(seen))[:5] == [
        (Stage.FLIP, False, False),
        *((stage, True, False) for stage in (Stage.CALL, Stage.ROLL, Stage.ACTION)),
        (Stage.WORDS, True, True),
    ]
    assert list(dict.fromkeys(d.sounds))[:5] == ["click", "fuse", "flip", "call", "dice"]
    assert d.texts().count("Last") == 2 and d.texts().count("Trick") == 2 and d.audit() == []


def test_no_fall_or_lost_health_is_told_while_he_stands():
    match = new_match("greatsword", "great-flail")
    d = open_match(match)
    scene = d.scene
    while not scene.bout.result:
        d.press("space")
        before = {man.side: man.health for man in scene.bout.view.state.fighters}
        order(d, *(eager(scene.turn.choices[side]) for side in before))
    told = False
    while d.scene is scene:
        standing = len(scene.board.actors.by_id) == 2
        assert not (standing and (d.sees("falls") or d.sees("fell")))
        if scene.playback.index == 0 and scene.playback.stage < Stage.ACTION:
            assert {side: bar.health for side, bar in scene.health.items()} == before
        told |= d.sees("falls")
        d.step(1, 0.15)
    assert told


def test_the_chart_has_only_the_counters_of_the_rules():
    numbers = Ruleset().numbers
    assert len(counters_shown(numbers)) == 5
    assert {one for one, _ in counters_shown(replace(numbers, trick_counter=0))} == {Action.SET_UP, Action.FEND}


def test_the_master_has_one_name():
    match = new_match("mace", "falchion", blue="master")
    d = open_match(match)
    d.press("s")
    d.until(lambda: d.scene.playback, dt=0.5)
    d.press("space")
    assert d.sees("Master") and not d.sees("Blue") and match.bout.level.fighters[1].name == "Master"


def test_the_pause_menu_has_controls_settings_and_the_odds():
    d = open_match(new_match("mace", "falchion"))
    scene = d.scene
    d.press("escape")
    assert d.audit() == []
    d.click("Controls")
    assert d.sees("Sidestep up or left") and d.audit() == []
    d.click("Done")
    d.click("Settings")
    assert isinstance(d.scene, SettingsScene)
    d.press("escape")
    d.click("Show the odds")
    assert d.scene is scene and d.sees("Wins the test")


def test_numpad_keys_can_be_told_apart_on_every_card():
    d = open_match(new_match())
    for key, name in zip(KEYS, ("kp7", "kp8", "kp9", "kpplus", "kp4", "kp5", "kp6", "shift+kp1"), strict=True):
        d.app.keys.rebind(ORDER_KEYS["blue"][key], name)
    d.step()
    assert [d.scene.devices.cap("blue", key) for key in KEYS] == ["N7", "N8", "N9", "N+", "N4", "N5", "N6", "SN1"]
    assert d.sees("N7") and d.audit() == []


def test_the_verdict_of_a_bout_that_ran_to_the_round_limit_fits():
    match = new_match("mace", "falchion")
    bout = match.begin()
    d = open_match(match)
    while not bout.result:
        match.fight({}, {})
    d.app.replace(VerdictScene(d.app, match, bout))
    d.step()
    assert d.sees("never came to blows") and d.sees("does not count") and d.sees("Round 10") and d.audit() == []


def test_they_stay_large_on_different_rows():
    match = new_match("mace", "mace")
    men = match.begin().level.fighters
    level = replace(match.bout.level, fighters=(replace(men[0], at=(men[0].at[0], men[0].at[1] - 1)), men[1]))
    match.bout = Session(level, match.players, 1, saved=False)
    assert open_match(match).scene.board.camera.size >= 168


def test_a_mouse_left_lying_on_a_key_hides_nothing():
    d = open_match(new_match("mace", "mace"))
    d.hover("red withdraw")
    assert d.ui.tooltips.card
    d.press("s")
    assert not d.ui.tooltips.card


@pytest.mark.parametrize(("key", "reader"), [(Action.SET_UP, "red"), (Action.RUSH, None)])
def test_a_key_that_became_set_up_reads_nobody_even_after_a_save(key, reader):
    d = open_match(match := new_match("mace", "mace"))
    order(d, key, Action.FEND)
    resumed = Match.resume(match.path)
    assert reader_of(resumed.bout.rounds[0], resumed.unmeant) == reader
