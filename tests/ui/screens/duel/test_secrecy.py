"""Nothing that is seen, heard or saved depends on which key was pressed."""

import zlib

import pytest

from game.modes.duel.kit_pool import code_of
from game.modes.duel.match import BoutResult
from game.modes.duel.orders import KEYS, choices
from game.odds.handicap import Handicap
from game.odds.position import Odds
from game.rules.level import SIDES
from game.rules.orders import Action
from game.ui.screens.duel.resume import scene_for
from tests.ui.screens.duel.playing import gamepads, keyboard, new_match, open_match


def witness(d, match, presses, press, first=()):
    """Every frame and sound from a fresh screen, through the presses, until the fuse has all but burnt."""
    d.app.replace(scene := scene_for(d.app, match))
    if hasattr(scene, "board"):
        scene.board.unlimited_time = True
    d.press(*first)
    d.ui.input.time, frames = 0.0, []
    d.step()
    d.sounds.clear()
    d.app.sound.play_place = lambda level: d.sounds.append(level.name)
    d.app.display.flip = lambda: frames.append(zlib.crc32(d.ui.surface.get_buffer()))
    d.step()
    for side, key in presses:
        press(side, key)
    d.step(1, 0.7)
    assert d.scene is scene and scene.match.save()
    return tuple(frames), tuple(d.sounds), match.path.read_bytes()


@pytest.mark.parametrize(
    ("stage", "device", "first"),
    [
        ("start", keyboard, ()),
        ("apart", keyboard, ()),
        ("later", keyboard, ()),
        ("later", keyboard, ("n",)),
        ("later", gamepads, ()),
    ],
    ids=["first round", "out of reach", "last orders", "odds shown", "gamepads"],
)
def test_orders(stage, device, first):
    match = new_match("broadsword+shield", "halberd/dagger")
    bout = match.begin()
    while stage != "start" and (not bout.rounds or bool(bout.view.state.engagements) == (stage == "apart")):
        key = Action.WITHDRAW if stage == "apart" else Action.TRICK
        match.fight(*({f"{side[0]}1": choices(bout.view, side)[key].order} for side in SIDES))
    rounds = len(bout.rounds)
    assert all({bool(each.why_not) for each in choices(bout.view, side).values()} == {True, False} for side in SIDES)
    d = open_match(match)
    device(d)("blue", KEYS[0])
    runs = {
        witness(d, match, [("red", red), ("blue", blue), ("red", blue)], device(d), first)
        for red, blue in zip(KEYS, reversed(KEYS), strict=True)
    }
    assert len(runs) == 1 and len(bout.rounds) == rounds
    frames, sounds, _ = runs.pop()
    assert len(set(frames)) >= 4 and sounds.count("click") == 3 and "fuse" in sounds  # yet each was seen and heard


def test_kits():
    match = new_match()
    match.outcomes.append(BoutResult((5, 6), "red", 4))
    d = open_match(match)
    runs = set()
    for red, blue in ((0, 31), (12, 12), (5, 0), (63, 5)):  # 5 is retired, and no card has 63
        presses = [*(("red", key) for key in code_of(red)), *(("blue", key) for key in code_of(blue))]
        runs.add(witness(d, match, presses, keyboard(d)))
    assert len(runs) == 1 and match.picks is None
    frames, sounds, _ = runs.pop()
    assert len(set(frames)) >= 5 and sounds.count("click") == 4


def test_orders_under_a_turn_clock_and_a_handicap():
    match = new_match("broadsword+shield", "halberd/dagger", clock=10, handicap=50, names=("Ann", "Bob"))
    match.begin(handicap=Handicap((12, 18), (1, 3), Odds(0.5, 0.5, 7), True))
    d = open_match(match)
    runs = {witness(d, match, [("red", key), ("blue", key)], keyboard(d)) for key in KEYS[::2]}
    assert len(runs) == 1 and d.sees("10 s") and len(set(runs.pop()[0])) >= 3


def test_the_pause_menu_and_its_controls_over_an_order_that_has_been_given():
    match = new_match("broadsword+shield", "halberd/dagger")
    match.begin()
    d, runs = open_match(match), set()
    for key in KEYS[::2]:
        d.click_at((0, 0))  # hides the focus
        frames, sounds, _ = witness(d, match, [("red", key)], keyboard(d))
        seen = []
        d.app.display.flip = lambda seen=seen: seen.append(zlib.crc32(d.ui.surface.get_buffer()))
        d.press("escape", "down", "enter")
        assert d.sees("Red keys")
        runs.add((frames, sounds, tuple(seen), tuple(d.sounds), match.path.read_bytes()))
        d.press("escape", "escape")
    assert len(runs) == 1
