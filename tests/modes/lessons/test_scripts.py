"""The lessons' words against the engine, for every order that a player can give in every step."""

import re
import tomllib
from dataclasses import fields, replace
from functools import cache

import pytest

from game.ai.commanders import give_orders
from game.ai.intents import intents_of
from game.errors import AtBayError
from game.modes.battle.session import Session
from game.modes.lessons import script
from game.modes.lessons.facts import fill_in, holds, position_facts, round_facts
from game.modes.lessons.script import FIGHTER_IDS, FOLDER, Lesson, ScriptLine, Step, common_lines, lessons
from game.odds.forecast import odds_table
from game.odds.outlook import Outlook
from game.rules.events import DoorStruck, GotInside, Rearmed, Wounded
from game.rules.ground import Ground
from game.rules.orders import WAIT, Action, Order
from game.rules.reach import Reach
from tests.modes.lessons.choices import coach_of, explore, tried

BY_ID = {lesson.id: lesson for lesson in lessons()}
SCRIPTED = [lesson.id for lesson in lessons() if not lesson.steps[0].against]
STRIKE, FEND, CLOSE = Action.STRIKE, Action.FEND, Action.CLOSE
WITHDRAW, SET_UP, TRICK = Action.WITHDRAW, Action.SET_UP, Action.TRICK


@cache
def explored(id_):
    return explore(BY_ID[id_])


def passes(id_, step):
    return [session for _, tries in explored(id_)[step] for session, verdict in tries if verdict.passed]


def answers(id_, step):
    return {session.rounds[-1].orders["r1"].action for session in passes(id_, step)}


def position(id_, step):
    return explored(id_)[step][0][0].begin().view


def wins(view, action, reply, fighter="r1"):
    """The chance to win the test, in 144ths."""
    return odds_table(view, fighter, "b1")[action][reply].own.win * 144


def events(session, kind):
    return [event for event in session.rounds[-1].events if isinstance(event, kind)]


def test_the_ids_that_players_have_stored_are_kept():
    stored = "speed counters fend ground inside second-weapon numbers reading doors first-fight"
    assert " ".join(BY_ID) == stored


@pytest.mark.parametrize("id_", SCRIPTED)
def test_every_step_can_be_passed_and_failed_however_it_was_reached(id_):
    for index in range(len(BY_ID[id_].steps)):
        assert explored(id_)[index]
        for coach, tries in explored(id_)[index]:
            assert {verdict.passed for _, verdict in tries} == {True, False}
            assert coach.on_last_step or not any(session.result for session, verdict in tries if verdict.passed)
            for session, _ in tries:  # the foe did what the script, and so the coach, says
                given = session.rounds[-1].orders
                assert all(
                    given[FIGHTER_IDS[who]].action is does for who, does in coach.step.orders.items() if who != "you"
                )


@pytest.mark.parametrize("id_", SCRIPTED)
def test_every_line_can_be_said_and_every_reply_is_given(id_):
    for starts in explored(id_).values():
        given = set()
        for coach, tries in starts:
            step, keys = coach.step, {f"key.{name}": cap for name, cap in coach.keys.items()}
            facts = position_facts(coach.begin().view) | keys
            for line in (*step.say, step.hint):
                assert len(fill_in(line.text, facts)) <= 200
                assert set(line.show) <= {
                    *Action,
                    *Ground,
                    *FIGHTER_IDS,
                    "speed",
                    "range",
                    "odds",
                    "intent",
                    "danger",
                    "cards",
                    "goal",
                }
                assert line.column in (None, "other", step.orders["foe"])  # the one that he really gives
            for session, verdict in tries:
                assert len(verdict.text) <= 260 and "{" not in verdict.text
                facts = round_facts(session.level, session.rounds[-1])
                given.add(next(line for line in step.replies if holds(line.when, facts)))
        assert given == set(step.replies)


def test_no_number_is_typed_in_and_no_key_is_misspelt():
    def check(table, shape):
        assert set(table) <= {field.name for field in fields(shape)}
        for key, value in table.items():
            for each in value if isinstance(value, list) else [value]:
                if key in ("steps", "say", "replies", "tips", "hint"):
                    check(each, Step if key == "steps" else ScriptLine)
                elif isinstance(each, str) and key not in ("level", "when"):
                    assert not re.search(r"\d", each), each

    for path in FOLDER.glob("*.toml"):
        check(tomllib.loads(path.read_text("utf-8")), type(common_lines()) if path.stem == "common" else Lesson)


def test_the_words_follow_a_change_in_the_rules(monkeypatch):
    level = BY_ID["speed"].level(0)
    rules = replace(level.rules, numbers=replace(level.rules.numbers, ready=11, trick_counter=3))
    monkeypatch.setattr(script, "_level", lambda name: replace(level, rules=rules))
    coach = coach_of(BY_ID["speed"])
    coach.page, session = 1, coach.begin()
    assert "A total of 11 or more" in coach.banner(session, session.plan("red")).text
    assert "at −3 against" in tried(coach_of(BY_ID["counters"]), {"r1": Order(STRIKE, "b1")})[1].text


def test_a_fact_that_is_not_there_is_named():
    with pytest.raises(AtBayError, match=r"you\.luck"):
        holds(["you.luck"], {})
    with pytest.raises(AtBayError, match=r"you\.total"):
        fill_in("{you.total}", position_facts(position("ground", 0)))


def test_speed_the_same_die_is_ready_only_with_an_edge():
    first, second, third = (position("speed", step).engagements["r1"]["b1"] for step in range(3))
    assert [(pair.roll.ready, pair.foe_roll.ready) for pair in (first, second)] == [(True, False), (False, True)]
    assert third.roll.die == second.roll.die and third.roll.ready and answers("speed", 1) == {SET_UP}
    assert all(session.result.winner == "red" for session in passes("speed", 2))


def test_counters_each_answer_is_the_only_one_and_pays_best():
    for step, (answer, foes) in enumerate(((STRIKE, TRICK), (SET_UP, STRIKE), (TRICK, SET_UP))):
        view = position("counters", step)
        assert answers("counters", step) == {answer}
        table = odds_table(view, "r1", "b1")
        gains = {action: row[foes].own.damage - row[foes].foe.damage for action, row in table.items()}
        assert wins(view, answer, foes) > 72 and gains.pop(answer) > max(0, *gains.values())
    assert not BY_ID["counters"].steps[0].test  # "both men will throw the same die"
    struck = position("counters", 1)
    assert [action for action in odds_table(struck, "r1", "b1") if wins(struck, action, STRIKE) > 72] == [SET_UP]
    assert all(events(session, Wounded)[0].riposte for session in passes("counters", 1))
    assert not position("counters", 2).engagements["b1"]["r1"].roll.ready


def test_fend_stops_a_better_die_and_an_opening_beats_it():
    keeping, slow, waiting, going = (position("fend", step) for step in range(4))
    assert [answers("fend", step) for step in range(4)] == [{FEND}, {FEND}, {SET_UP}, {CLOSE}]
    assert not slow.engagements["r1"]["b1"].roll.ready
    assert not keeping.engagements["b1"]["r1"].footing.can_attack
    assert wins(keeping, FEND, CLOSE) > wins(keeping, STRIKE, CLOSE)
    assert wins(waiting, CLOSE, FEND) < 72 < min(wins(waiting, SET_UP, FEND), wins(going, CLOSE, FEND))
    assert waiting.engagements["r1"]["b1"].roll.reach is Reach.AT_BAY and waiting.engagements["b1"]["r1"].roll.ready
    assert going.engagements["r1"]["b1"].roll.gain == "opening" and not going.engagements["b1"]["r1"].roll.ready


def test_ground_the_passage_and_the_field_do_what_is_said():
    assert {session.view.fighters["r1"].at for session in passes("ground", 0)} == {(4, 3), (5, 3), (6, 3)}
    for coach, _ in explored("ground")[2]:
        pair = coach.begin().view.engagements["r1"]["b1"]
        assert pair.footing.gap[:2] == (1, Ground.TIGHT) and pair.roll.ready and pair.foe_roll.ready
    for session in passes("ground", 3):
        pair = session.view.engagements["r1"]["b1"]
        assert pair.footing.gap[:2] == (4, Ground.OPEN) and not pair.foe_footing.can_attack


def test_inside_the_penalty_changes_hands_and_a_step_back_returns_it():
    before, after, crowded, freed = (position("inside", step).engagements["r1"]["b1"] for step in range(4))
    assert all(events(session, GotInside) for session in passes("inside", 0))
    assert len({roll.die for pair in (before, after) for roll in (pair.roll, pair.foe_roll)}) == 1
    assert [(pair.roll.ready, pair.foe_roll.ready) for pair in (before, after)] == [(False, True), (True, False)]
    assert crowded.foe_roll.gain == "inside" and crowded.footing.penalty and not crowded.foe_roll.ready
    assert freed.foe_footing.reach is Reach.AT_BAY and not freed.foe_footing.can_attack
    assert [answers("inside", step) for step in (0, 2, 3)] == [{CLOSE}, {WITHDRAW}, {FEND}]


def test_second_weapon_only_a_draw_in_a_fight_drops_and_the_off_hand_takes_over():
    cornered = position("second-weapon", 0)
    assert WITHDRAW not in odds_table(cornered, "r1", "b1") and cornered.engagements["b1"]["r1"].footing.inside
    (fighting,), (early,), florentine = (passes("second-weapon", step) for step in range(3))
    assert [events(session, Rearmed)[0].dropped for session in (fighting, early)] == ["halberd", None]
    assert [events(session, Wounded)[0].weapon for session in florentine] == ["dagger"] * 2  # a Strike, or a riposte
    footing = position("second-weapon", 2).engagements["r1"]["b1"].footing
    assert (footing.reach, footing.penalty) == (Reach.CROWDED, 0)


def test_numbers_the_second_man_strikes_free_and_a_doorway_stops_it():
    for coach, _ in explored("numbers")[1]:
        view = coach.begin().view
        assert view.engagements["r2"]["b1"].roll.ready and odds_table(view, "r2", "b1")[STRIKE][None].foe.win == 0
    (doorway,) = passes("numbers", 2)
    for _ in range(3):  # however long the second foe tries
        free = [id_ for id_ in ("b1", "b2") if not doorway.view.engagements[id_]]
        assert len(free) == 1
        doorway.fight({}, {free[0]: Order(Action.MARCH, "r1")})


@pytest.mark.parametrize("id_", SCRIPTED)
def test_a_shown_intent_holds_the_order_that_the_foe_gives(id_):
    for starts in explored(id_).values():
        for coach, tries in starts:
            shown = coach.intents(coach.begin(), "blue")
            assert shown or not coach.step.intent
            for foe, intent in (shown or {}).items():
                assert tries[0][0].rounds[-1].orders.get(foe, WAIT) in intent.chances


def test_reading_the_answer_to_the_likeliest_order_pays_best_against_the_whole_intent():
    for step, (answer, likeliest) in enumerate(((SET_UP, STRIKE), (STRIKE, TRICK))):
        view = position("reading", step)
        intents = intents_of("veteran", view, "blue")
        assert intents["b1"].likeliest.action is likeliest and answers("reading", step) == {answer}
        best = max(Outlook(view, {}, intents).choices("r1", "b1"), key=lambda each: each.deals - each.danger.wounds)
        assert best.order.action is answer


def test_reading_the_eyed_man_is_safest_withdrawing_and_the_other_is_in_no_danger():
    view = position("reading", 2)
    intents = intents_of("veteran", view, "blue")
    outlook = Outlook(view, {}, intents)
    assert intents["b1"].eyes == "r2" and view.engagements["b1"]["r2"].footing.damage >= view.fighters["r2"].health
    assert min(outlook.choices("r2", "b1"), key=lambda each: each.danger.falls).order.action is WITHDRAW
    assert outlook.danger("r1").wounds == 0


def test_doors_one_keeps_the_axe_out_one_cuts_the_line_and_only_the_axe_breaks_the_third():
    assert answers("doors", 0) == answers("doors", 1) == {Action.DOOR}
    (barred,), (cut,) = passes("doors", 0), passes("doors", 1)
    assert [blow.fighter for blow in events(barred, DoorStruck)] == ["b1"] and not barred.view.state.engagements
    pair = position("doors", 1).engagements["r1"]["b1"]
    assert pair.foe_footing.can_attack and pair.foe_footing.damage > pair.footing.damage and not pair.foe_roll.ready
    assert not cut.view.state.engagements
    assert {events(session, DoorStruck)[-1].fighter for session in passes("doors", 2)} == {"r2"}


def last_fights(tiles):
    """Play the last lesson thirty times: send the two fighters to those tiles, then take the suggested orders."""
    coach, said, verdicts = coach_of(BY_ID["first-fight"]), set(), []
    start = coach.begin()
    assert start.dice is None
    for seed in range(30):
        session = Session(start.level, start.players, seed, saved=False)
        while not session.result:
            plan = session.plan("red")
            coach.suggest(plan)
            for id_, tile in tiles.items() if not session.rounds else ():
                assert coach.objection(plan)
                plan.send([id_], tile)
            assert coach.objection(plan) is None and coach.banner(session, plan).hints
            said.add(coach.pages(session.view)[-1])
            session.fight(plan, give_orders(coach.step.against, session.view, "blue", seed))
        verdicts.append(coach.after(session))
        assert verdicts[-1].passed == (session.result.winner == "red")
    return verdicts, said


def test_the_last_fight_rewards_the_right_ground_and_says_why_it_was_lost():
    (right, said), (wrong, warned) = (
        last_fights({"r1": (4, 4), "r2": (5, 1)}),
        last_fights({"r1": (5, 1), "r2": (4, 4)}),
    )
    won = [sum(verdict.passed for verdict in verdicts) for verdicts in (right, wrong)]
    assert won[0] >= 20 and won[1] < won[0] - 3
    assert BY_ID["first-fight"].steps[0].tips[0] in warned and len(said) >= 3
    assert any("halberd" in verdict.text for verdict in wrong if not verdict.passed)
