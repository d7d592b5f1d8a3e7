"""The lessons played through real events: by mouse, by keyboard, and with wrong turns."""

import pytest

from game.files import lessons as progress
from game.files import storage
from game.modes.battle import session as sessions
from game.modes.lessons.script import lessons
from game.rules.orders import ACTION_NAMES, Action
from game.ui.screens.battle import keys
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.screens.lessons.menu import LessonsScene, Recap
from game.ui.screens.lessons.scene import LessonScene
from game.ui.screens.skirmish.scene import SkirmishScene
from tests.ui.driver import Driver

STRIKE, FEND, CLOSE, WITHDRAW, SET_UP, TRICK, _, DRAW, WAIT, MARCH, *_ = Action
MATE = "r2"
# For each step, a wrong turn and the right one. A move is an order, a tile to march to, or a fighter to choose.
TURNS = {
    "speed": [([SET_UP], [STRIKE]), ([FEND], [SET_UP]), ([WAIT], [STRIKE])],
    "counters": [([SET_UP], [STRIKE]), ([TRICK], [SET_UP]), ([STRIKE], [TRICK])],
    "fend": [([STRIKE], [FEND]), ([SET_UP], [FEND]), ([CLOSE], [SET_UP]), ([WITHDRAW], [CLOSE])],
    "ground": [([(9, 1)], [(6, 3)]), ([(3, 1)], []), ([TRICK], [STRIKE]), ([(2, 3)], [(5, 2)])],
    "inside": [([FEND], [CLOSE]), ([WITHDRAW], [STRIKE]), ([SET_UP], [WITHDRAW]), ([STRIKE], [FEND])],
    "second-weapon": [([SET_UP], [DRAW]), ([WAIT], [DRAW]), ([WITHDRAW], [STRIKE])],
    "numbers": [
        ([MATE, WAIT], [MATE, MARCH]),
        ([SET_UP, MATE, SET_UP], [SET_UP, MATE, STRIKE]),
        ([MARCH], [(4, 2)]),
    ],
    "reading": [([FEND], [SET_UP]), ([SET_UP], [STRIKE]), ([STRIKE, MATE, SET_UP], [STRIKE, MATE, WITHDRAW])],
    "doors": [([WAIT], [Action.DOOR]), ([SET_UP], [Action.DOOR]), ([(4, 3)], [MATE, (4, 3)])],
}


class Mouse:
    def __init__(self, driver):
        self.d = driver

    def press(self, button, key):
        self.d.click(button)

    def move(self, move):
        if isinstance(move, tuple):
            self.d.click_at(self.d.scene.board_frame.board.camera.centre_of(move))
        else:
            self.d.click(ACTION_NAMES[move] if isinstance(move, Action) else f"fighter {move}")


class Keyboard(Mouse):
    def press(self, button, key):
        self.d.press(key)

    def move(self, move):
        if isinstance(move, tuple):
            x, y = self.d.scene.session.view.fighters[self.d.scene.phase.screen.turn.fighter].at
            across, down = move[0] - x, move[1] - y
            self.d.press(*["right"] * across, *["left"] * -across, *["down"] * down, *["up"] * -down, "enter")
        else:
            self.d.press(keys.ORDERS[move] if isinstance(move, Action) else keys.NEXT_FIGHTER)


def opened(id_, hand=Keyboard):
    d = Driver(LessonsScene)
    at = [lesson.id for lesson in lessons()].index(id_)
    if hand is Mouse:
        d.click(f"lessons:{at}")
        d.click("Start")
    else:
        d.press("home", *["down"] * at, "enter")
    return d, hand(d)


def read(d, hand):
    d.until(lambda: d.scene.awaits_orders)
    d.step()
    while "Next" in d.texts():
        assert d.audit() == []
        hand.press("Next", "n")
    assert d.audit() == []


def fight(d, hand, *moves):
    scene = d.scene
    d.until(lambda: scene.awaits_orders)
    for move in moves:
        hand.move(move)
    hand.press("Fight", "space")
    d.until(lambda: scene.playback)
    hand.press("Skip", "space")
    d.step()


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
@pytest.mark.parametrize("id_", TURNS)
def test_a_lesson_is_finished(id_, hand):
    """Between them the two hands take a wrong turn in every step."""
    d, hand = opened(id_, hand)
    for index, (wrong, right) in enumerate(TURNS[id_]):
        assert progress.load().finished == ()
        read(d, hand)
        before = d.scene.session.view.state
        if index % 2 == isinstance(hand, Keyboard):
            fight(d, hand, *wrong)
            assert d.sees("Not yet") and d.audit() == []
            hand.press("Try again", "enter")
            assert d.scene.session.view.state == before and "Next" not in d.texts()
        fight(d, hand, *right)
        assert d.sees("Well done") and d.audit() == []
        hand.press("Continue", "enter")
    assert isinstance(d.scene, Recap) and d.audit() == []
    assert progress.load().finished == (id_,)
    hand.press("Next lesson", "enter")
    ids = [lesson.id for lesson in lessons()]
    assert d.scene.lesson_coach.lesson.id == ids[ids.index(id_) + 1] and len(d.app.scenes) == 3
    assert not storage.folder("saves").exists() and not storage.folder("replays").exists()


@pytest.mark.parametrize("hand", [Mouse, Keyboard])
def test_the_last_fight_is_lost_tried_again_and_won_and_leads_on(hand, monkeypatch):
    seeds = iter(range(100))
    monkeypatch.setattr(sessions, "fresh_seed", lambda: next(seeds))
    d, hand = opened("first-fight", hand)
    read(d, hand)
    assert d.sees("Fair dice") and d.sees("Hint")
    while isinstance(hand, Keyboard) and isinstance(d.scene, LessonScene):  # both stand idle, and lose
        d.until(lambda: d.scene.awaits_orders)
        fight(d, hand, *[WAIT, MATE] * len(d.scene.phase.screen.turn.plan.band))
    for _ in range(60):  # then each is sent to his ground, and takes the suggested orders
        if d.sees("Not yet"):
            assert d.audit() == [] and progress.load().finished == ()
            hand.press("Try again", "enter")
        if not isinstance(d.scene, LessonScene):
            break
        fight(d, hand, *[] if d.scene.session.rounds else [(4, 4), MATE, (5, 1)])
    assert d.sees("Well done") and progress.load().finished == ("first-fight",)
    hand.press("Continue", "enter")
    assert d.sees("Campaign") and d.audit() == []
    hand.press("Campaign", "enter")  # Enter takes the first way on
    assert isinstance(d.app.scenes[1], SkirmishScene if isinstance(hand, Keyboard) else CampaignScene)


def test_the_first_launch_leads_into_the_first_lesson():
    d = Driver(first_launch=True)
    d.press("enter", "enter")
    assert d.sees("You are Aldous") and d.sees("Loaded dice")


def test_pages_turn_both_ways_and_no_round_is_fought_without_an_order():
    d, _ = opened("speed")
    d.press("space")
    assert d.sees("Aldous threw 8 and adds 4 for his Speed: 12")
    d.press("b")
    assert d.sees("You are Aldous")
    d.click("Fight")
    assert d.sees("Aldous has no order yet") and d.sees("click the Strike card") and not d.scene.session.rounds
    d.click("Read back")
    assert d.sees("Aldous threw 8")
    d.press("1")  # an order cuts the reading short
    assert d.sees("press Fight (Space)")


def test_the_answer_is_given_after_two_wrong_tries():
    d, hand = opened("counters")
    for _ in range(2):
        assert not d.sees("A Strike (1) wins 75%")
        fight(d, hand, FEND)
        d.press("enter")
    assert d.sees("A Strike (1) wins 75%")


def test_a_lesson_that_is_left_is_not_finished_and_the_menu_opens_on_the_first_to_do():
    progress.finish("speed", "from-a-later-version")
    d = Driver(LessonsScene)
    assert d.sees("1 of 10 finished") and d.audit() == []
    d.press("space")
    assert d.scene.lesson_coach.lesson.id == "counters"
    d.press("escape")
    d.click("Leave the lesson")
    assert isinstance(d.scene, LessonsScene)
    progress.finish("fend")
    assert progress.load().finished == ("speed", "from-a-later-version", "fend")


@pytest.mark.parametrize(
    ("content", "said", "kept"),
    [("{", "is damaged", "lessons.json.damaged"), ('{"kind": "lessons", "format": 9}', "newer", "lessons.json")],
)
def test_a_file_that_cannot_be_read_stops_nothing_and_is_not_lost(content, said, kept):
    storage.write_atomic(progress.path(), content)
    assert Driver(LessonsScene).sees(said)
    d, hand = opened("speed")
    for _, right in TURNS["speed"]:
        fight(d, hand, *right)
        d.press("enter")
    d.press("escape")
    assert d.sees("1 of 10 finished")
    assert progress.path().with_name(kept).read_text() == content
