"""The named facts that a lesson's text quotes and its conditions test. They all come from the engine."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from functools import lru_cache

from game.ai.veteran.command import veteran_intents
from game.battle import Round
from game.errors import AtBayError
from game.modes.battle.round_events import events_by_type
from game.modes.lessons.script import FIGHTER_IDS
from game.odds.forecast import forecast, odds_table
from game.rules.doors import door_damage
from game.rules.events import DoorStruck
from game.rules.exchange import hit_damages
from game.rules.ground import LONGEST_RANGE, RANGE_NAMES
from game.rules.level import Level
from game.rules.notation import weapon_name
from game.rules.orders import ACTION_NAMES, AIMED, WAIT
from game.rules.reach import Reach
from game.rules.state import State
from game.rules.view import View
from game.text.chances import percent
from game.text.names import names_of
from game.text.numbers import span, tiles, with_minus

Facts = Mapping[str, object]
"""By dotted name. None is a fact that the position does not have, such as the range of a pair who are not engaged."""
_Pairs = Iterator[tuple[str, object]]
_PLACEHOLDER = re.compile(r"\{([\w.-]+)(:\+)?\}")
_OPPONENT = {"you": "foe", "mate": "foe", "foe": "you", "other": "you"}


def position_facts(view: View) -> dict[str, object]:
    return dict(_position(view.level, view.state))


@lru_cache(maxsize=8)
def _position(level: Level, state: State) -> Facts:
    view = View(level, state)
    facts = dict(_all_fighter_facts(view))
    facts |= {f"rules.{name}": number for name, number in asdict(view.level.rules.numbers).items()}
    facts |= {f"longest.{ground}": tiles(longest) for ground, longest in LONGEST_RANGE.items()}
    facts |= {f"tiles.{name.lower()}": tiles(distance) for distance, name in RANGE_NAMES.items()}
    facts |= {"held": view.state.held, "hold": view.level.objective and view.level.objective.rounds}
    facts |= {"engaged": bool(view.state.engagements), "round": view.state.round, "last_round": view.level.last_round}
    facts |= _intent_facts(view)
    for who in ("you", "mate"):
        if FIGHTER_IDS["foe"] in view.engagements.get(FIGHTER_IDS[who], ()):
            for action, row in odds_table(view, FIGHTER_IDS[who], FIGHTER_IDS["foe"]).items():
                for reply, odds in row.items():
                    facts[f"{who}.odds.{action}.{reply or 'other'}"] = percent(float(odds.own.win))
    return facts


def round_facts(level: Level, fought: Round) -> dict[str, object]:
    """Facts of the position before the round, of what each fighter did, and (under `now.`) of the position after."""
    before, result = View(level, fought.before), fought.after.result
    facts = position_facts(before) | {
        f"now.{name}": fact for name, fact in _all_fighter_facts(View(level, fought.after))
    }
    for who, id_ in FIGHTER_IDS.items():
        if id_ in level.roster:
            facts |= {
                f"{who}.{name}": fact for name, fact in _order_facts(before, fought, id_, FIGHTER_IDS[_OPPONENT[who]])
            }
    struck = any(isinstance(event, DoorStruck) for event in fought.events)
    return facts | {"winner": result and result.winner, "doorway.struck": struck}


def fill_in(text: str, facts: Facts) -> str:
    """Replace each placeholder, such as `{you.die}`, by that fact. `{you.edge:+}` adds a sign."""

    def replacement(found: re.Match[str]) -> str:
        if (fact := _fact(facts, found[1])) is None:
            raise AtBayError(f"a lesson speaks of '{found[1]}', which this position does not have")
        return with_minus(format(fact, "+" if found[2] else "")) if isinstance(fact, int) else str(fact)

    return _PLACEHOLDER.sub(replacement, text)


def holds(conditions: Iterable[str], facts: Facts) -> bool:
    """Whether all conditions are true. Each is `FACT` or `FACT is A or B`, optionally after `not`."""

    def met(condition: str) -> bool:
        name, _, values = condition.partition(" is ")
        return str(_fact(facts, name)) in values.split(" or ") if values else bool(_fact(facts, name))

    return all(met(each.removeprefix("not ")) != each.startswith("not ") for each in conditions)


def _fact(facts: Facts, name: str) -> object:
    if name not in facts:
        raise AtBayError(f"a lesson speaks of '{name}', and there is no such fact")
    return facts[name]


def _all_fighter_facts(view: View) -> _Pairs:
    names = names_of(view.level)
    for door in list(view.doors.values())[:1]:
        yield "doorway.open", door.open
        yield "doorway.strength", door.strength
    for who, id_ in FIGHTER_IDS.items():
        if id_ in names:
            yield who, names[id_]
            yield f"{who}.fallen", id_ not in view.fighters
            for name, fact in (*_fighter_facts(view, id_), *_engagement_facts(view, id_, FIGHTER_IDS[_OPPONENT[who]])):
                yield f"{who}.{name}", fact


def _intent_facts(view: View) -> _Pairs:
    """What the veteran would mean to do with `foe`. They hold only in a step with `intent`, or against him."""
    id_ = FIGHTER_IDS["foe"]
    if view.engagements.get(id_) and not view.state.result:
        intent = veteran_intents(view, "blue")[id_]
        yield "foe.temper", view.level.temper_of(id_)
        yield "foe.eyes", intent.eyes and names_of(view.level)[intent.eyes]
        for action in AIMED:
            chance = sum(chance for order, chance in intent.chances.items() if order.action is action)
            yield f"foe.intent.{action}", percent(chance)


def _fighter_facts(view: View, id_: str) -> _Pairs:
    man, arms = view.fighters.get(id_), view.arms.get(id_)
    weapon = arms.main.weapon if arms else None
    yield "health", man.health if man else 0
    yield "edge", man and man.edge
    yield "die", man and man.die
    yield "ground", man and str(view.board.ground(man.at)).capitalize()
    yield "foes", len(view.engagements.get(id_, ()))
    yield "second", man and man.kit.second and weapon_name(man.kit.second).lower()
    yield "door_damage", arms and door_damage(arms)
    yield "move", arms and tiles(arms.move)
    yield "weapon", weapon and weapon_name(weapon.id).lower()
    yield "reach", weapon and span(weapon.reach_min, weapon.reach_max)
    yield "reach_min", weapon and weapon.reach_min
    yield "reach_max", weapon and weapon.reach_max
    for distance, name in RANGE_NAMES.items():
        yield name.lower(), weapon and weapon.modifiers[distance - 1]


def _engagement_facts(view: View, id_: str, foe: str) -> _Pairs:
    pair = view.engagements.get(id_, {}).get(foe)
    footing, roll = (pair.footing, pair.roll) if pair else (None, None)
    yield "engaged", pair is not None
    yield "speed", roll and roll.speed
    yield "paid", roll and -roll.penalty
    yield "total", roll and roll.total
    yield "ready", roll and roll.ready
    yield "opening", roll and roll.gain == "opening"
    yield "penalty", footing and -footing.penalty
    yield "at_bay", footing and footing.reach is Reach.AT_BAY
    yield "inside", footing and footing.reach is Reach.INSIDE
    yield "can_attack", footing and footing.can_attack
    yield "hand", footing and weapon_name(footing.hand.weapon.id).lower()
    yield "modifier", footing and footing.range_modifier
    yield "damage", footing and footing.damage
    yield "further_damage", footing and hit_damages(view.level.rules.numbers, footing.damage, 2)[1]
    yield "distance", footing and tiles(footing.gap.distance)
    yield "between", footing and str(footing.gap.ground).capitalize()


def _order_facts(before: View, fought: Round, id_: str, foe: str) -> _Pairs:
    order = fought.orders.get(id_, WAIT)
    events = events_by_type(fought)
    test = next((test for test in events.tests if {test.first.fighter, test.second.fighter} == {id_, foe}), None)
    own = test and (test.first if test.first.fighter == id_ else test.second)
    yield "order", ACTION_NAMES[order.action]
    yield "wounds", sum(wound.total for wound in events.wounds if wound.fighter == id_)
    yield "dealt", sum(wound.total for wound in events.wounds if wound.by == id_)
    yield "threw", own and own.die
    yield "score", own and own.total
    yield "won", test and test.winner == id_
    yield "margin", test and abs(test.first.total - test.second.total)
    yield "levels", test and test.levels
    yield "chance", test and percent(float(forecast(before, id_, foe, fought.orders).own.win))
