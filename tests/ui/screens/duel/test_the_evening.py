"""The draft, names, handicaps, the clock, conceding and tournaments, through real events."""

import pytest

from game.files import fighters, saves
from game.files.fighters import NamedKit
from game.modes.builder import novice
from game.modes.duel.draft import Draft
from game.odds.summary import duel_odds
from game.rules.events import Tested as Exchange
from game.rules.orders import Action
from game.ui.screens.battle.replay import ReplayScene
from game.ui.screens.duel.bout import BoutScene
from game.ui.screens.duel.draft import CARD_KEYS, DraftScene
from game.ui.screens.duel.setup import DuelSetupScene
from game.ui.screens.duel.standings import StandingsScene
from game.ui.screens.library.scene import LibraryScene
from tests.ui.driver import Driver
from tests.ui.screens.duel.playing import SlowSolver, gamepads, keyboard, new_match, open_match, play_bout


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    for screen in ("setup", "tournament_setup"):
        monkeypatch.setattr(f"game.ui.screens.duel.{screen}.fresh_seed", lambda: 4)


def draft(d, press):
    """Four presses, for the first four cards."""
    for step, key in zip(d.scene.draft.steps, CARD_KEYS, strict=False):
        assert d.sees(f"{d.scene.match.name(step.side)}: {step.does} a kit") and d.audit() == []
        press(step.side, key)
    d.until(lambda: not isinstance(d.scene, DraftScene), dt=1)


def fill(d, fields):
    for field, text in fields.items():
        d.click(field)
        d.type(text)


def concede(d, name):
    d.press("escape")
    d.click("Concede…")
    d.click(f"{name} concedes")


def test_the_first_exchange_is_eight_inputs_from_the_menu():
    d = Driver(workers=SlowSolver())
    d.click("Duel")
    d.click("Begin")
    offer = d.scene.draft.offer
    draft(d, keyboard(d))
    d.press("s", "k")
    fought = d.until(lambda: d.scene.bout.rounds, dt=0.5)[0]
    assert any(isinstance(event, Exchange) for event in fought.events)
    assert len(offer) == 6 and sorted(d.scene.match.picks) == offer[2:4]


def test_a_draft_ignores_a_press_out_of_turn_and_a_banned_kit():
    d = open_match(new_match(draft=True))
    first, second, *_ = d.scene.draft.steps
    for step, key in ((second, 1), (first, 0), (second, 0)):
        gamepads(d)(step.side, CARD_KEYS[key])
    assert d.scene.draft.taken == {d.scene.draft.offer[0]: first}


def test_the_ai_drafts_too():
    d = open_match(match := new_match(draft=True, blue="veteran"))
    held = d.scene.draft
    for _ in range(2):
        d.until(lambda: held.step.side == "red", dt=1)
        d.click(f"card {held.offer.index(wanted := held.left[-1])}")
    d.until(lambda: match.bout, dt=1)
    assert match.picks == (wanted, held.picks["blue"])


def test_a_named_match_ends_in_a_summary_with_replays_and_goes_on_record():
    d = Driver(DuelSetupScene, workers=SlowSolver())
    fill(d, {"red name": "Ann", "blue name": "Bob"})
    d.click("Begin")
    match = d.scene.match
    draft(d, keyboard(d))
    play_bout(d, keyboard(d), lambda: d.press("space"))
    d.press("space")
    assert saves.latest().summary.score == f"Ann {match.wins('red')}–{match.wins('blue')} Bob"
    held = Draft(match)
    assert held.steps[0].side == match.outcomes[0].winner and not set(held.offer) & set(match.retired)
    d.app.push(LibraryScene(d.app))
    d.step()
    assert d.sees(match.score)
    d.press("escape")
    concede(d, "Bob")
    assert d.sees("Ann wins: Bob concedes") and d.sees("Ann leads 1–0") and d.audit() == [] and not saves.listing()
    d.click("replay 1")
    assert isinstance(d.scene, ReplayScene)
    d.press("escape")
    d.click("Your record")
    assert d.sees(match.terms.rack[match.outcomes[0].picks[0]].title) and d.audit() == []
    assert Driver(DuelSetupScene).scene.names == ["Ann", "Bob"]


def test_mine_against_yours_keeps_both_fighters_and_warns_of_unspent_points():
    for name in ("Hob", "Wat"):
        fighters.create(NamedKit(novice("mace"), name))
    d = Driver(DuelSetupScene, workers=SlowSolver())
    d.click("Mine against yours")
    assert d.sees("Wat has 10 points unspent") and d.audit() == []
    d.click("Begin")
    play_bout(d, keyboard(d), lambda: d.press("space"))
    d.press("space")
    assert [man.name for man in d.scene.bout.level.fighters] == ["Hob", "Wat"]


def test_a_handicap_is_shown_and_then_fought_with():
    d = open_match(match := new_match("mace", "mace", handicap=70))
    d.until(lambda: d.sees("to win"))
    assert d.sees("Attack") and d.audit() == []
    d.press("a")
    kits = [man.kit for man in match.bout.level.fighters]
    assert [each.kit for each in d.scene.kits] == kits
    assert duel_odds(d.scene.ruleset, *kits, d.scene.ground).chance == pytest.approx(0.7, abs=0.0201)


def test_when_the_clock_runs_out_whoever_has_not_chosen_sets_up():
    d = open_match(match := new_match("mace", "falchion", clock=5))
    d.press("w")
    d.wait(4, dt=0.5)
    assert d.sees("1 s") and not d.scene.turn.chosen("blue")
    d.wait(1, dt=0.5)
    d.press("i")  # too late
    fought = d.until(lambda: match.bout.rounds, dt=0.5)[0]
    assert [order.action for order in fought.orders.values()] == [Action.WITHDRAW, Action.SET_UP]
    assert match.unmeant == [(1, "blue")] and d.until(lambda: d.sees("Set up: time ran out"))


def test_a_tournament_of_three_with_a_match_left_and_taken_up_again():
    d = Driver(workers=SlowSolver())
    d.click("Duel")
    d.click("Tournament…")
    fill(d, {"Player 1": "Ann", "Player 2": "Bob", "Player 3": "Cy"})
    assert d.sees("3 players, 3 matches") and d.audit() == []
    d.click("Begin")
    for _ in range(3):
        assert isinstance(d.scene, StandingsScene) and d.audit() == []
        d.click("Play")
        draft(d, keyboard(d))
        match = d.scene.match
        d.press("escape")
        d.click("Leave")
        d.click("Play")
        assert isinstance(d.scene, BoutScene) and d.scene.match.id == match.id
        concede(d, max(match.names.values()))
        d.click("Standings")
    assert d.sees("Ann wins the tournament")
