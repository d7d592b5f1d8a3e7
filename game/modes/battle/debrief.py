"""Why a battle went as it did for one side: the few things that cost it most, found in its stored rounds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import assert_never

from game.battle import Round
from game.modes.battle.luck import favoured, luck_of, luck_percentile, throws
from game.modes.battle.round_events import events_by_type, fall_rounds
from game.rules.arrivals import yet_to_come
from game.rules.events import Throw
from game.rules.level import OTHER, SIDES, Level, Objective, Side
from game.rules.notation import weapon_name
from game.rules.orders import ACTION_NAMES, Action
from game.rules.reach import Reach
from game.rules.secrecy import known_level
from game.rules.state import State
from game.rules.winning import objectives_met
from game.text.calls import read_right
from game.text.goals import objective_text
from game.text.names import names_of
from game.text.numbers import listed, plural, tiles

_NOTABLE = 4  # the least weight that is reported
_FALL_COST = 5  # what a fighter is worth for being on his feet, on top of his health
_DECISIVE = 1000  # the weight of what ended the battle, which only being outnumbered comes before
_OUTNUMBERED = 1.5  # foes to each fighter, and their health to his
_UNLUCKY = 0.15  # dice below this percentile are reported
_KEEP_STANDING = "A skull shows who may fall. Look for a safer card, or Relieve that fighter."


@dataclass(frozen=True, slots=True)
class Setback:
    weight: float  # roughly what it cost over the battle, in points on the test die
    finding: str
    advice: str


def debrief(level: Level, rounds: Sequence[Round], side: Side, most: int = 3) -> list[Setback]:
    """What went against that side, the costliest first."""
    tests = [(test.distance, own, foe) for fought in rounds for test, own, foe in throws(level, fought, side)]
    found = [*_ending(level, rounds, side), *_range(tests), *_distraction(tests, side), *_counters(tests)]
    found += [*_reach(level, rounds, side), *_dice(level, rounds, side)]
    found += [*_numbers(level, rounds, side), *_price(level, rounds, side)]
    return sorted((each for each in found if each.weight >= _NOTABLE), key=lambda each: -each.weight)[:most]


def turning_round(level: Level, rounds: Sequence[Round], winner: Side) -> int | None:
    """The index of the round that turned the battle for that side. None if it never gained on the foe.

    It is the round of the greatest gain, of those that began before the side had half of its greatest lead.
    """
    leads = [[_lead(level, state, rounds[-1].after, winner) for state in (each.before, each.after)] for each in rounds]
    decided = max((after for _, after in leads), default=0) / 2
    gains = {at: after - before for at, (before, after) in enumerate(leads) if after > before and before < decided}
    return max(gains, key=gains.__getitem__, default=None)


def _lead(level: Level, state: State, end: State, side: Side) -> float:
    own, foes = (share_left(level, state, end, each, _FALL_COST) for each in (side, OTHER[side]))
    return own - foes


def share_left(level: Level, state: State, end: State, side: Side, fall_cost: int = 0) -> float:
    """The share of its health that a side has left, with `fall_cost` added to that of each who has not fallen.

    Those yet to come count as unhurt, unless they are still hidden at the battle's `end`.
    """
    band = {id_: man.kit.health for id_, man in known_level(level, end).roster.items() if man.side == side}
    left = [band[id_] for id_ in yet_to_come(level, state.arrived) if id_ in band]
    left += [man.health for man in state.fighters + state.escaped if man.side == side]
    return sum(health + fall_cost for health in left) / max(1, sum(health + fall_cost for health in band.values()))


@dataclass(slots=True)
class Record:
    """What one fighter did in a battle."""

    hits: int = 0
    dealt: int = 0
    felled: int = 0
    taken: int = 0
    reads: int = 0  # exchanges in which his order was the answer to the foe's
    guesses: int = 0  # exchanges in which he and the foe aimed at each other


def records(level: Level, rounds: Sequence[Round]) -> dict[str, Record]:
    """Each fighter's record, by id."""
    found = {id_: Record() for id_ in level.roster}
    for events in map(events_by_type, rounds):
        for wound in events.wounds:
            found[wound.by].hits += wound.hits
            found[wound.by].dealt += wound.total
            found[wound.fighter].taken += wound.total
        for fell in events.falls:
            found[fell.by].felled += 1
        for test in events.tests:
            for own, foe in ((test.first, test.second), (test.second, test.first)):
                found[own.fighter].reads += read_right(own, foe)
                found[own.fighter].guesses += bool(own.action and foe.action)
    return found


Tests = Sequence[tuple[int, Throw, Throw]]
"""For each opposed test: the distance, this side's throw and the foe's."""


def _modifier(throw: Throw, *names: str) -> int:
    return sum(value for name, value in throw.terms if name in names)


def _ending(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    result = rounds[-1].after.result if rounds else None
    if result is None or result.winner != OTHER[side]:
        return
    match result.cause:
        case "round-limit":
            yield _out_of_time(level, rounds, side)
        case "objective":
            won = (goal for goal in objectives_met(level, rounds[-1].after) if goal.side != side and not goal.bonus)
            if goal := next(won, None):
                yield Setback(_DECISIVE, *_lost_objective(goal))
        case "rout":
            pass
        case _:
            assert_never(result.cause)


def _out_of_time(level: Level, rounds: Sequence[Round], side: Side) -> Setback:
    end = rounds[-1].after
    band = _took_part(level, end, side)
    fallen = len(band.keys() & fall_rounds(rounds).keys())
    if 2 * fallen >= len(band) and _lead(level, end, end, side) < 0:
        finding = f"{fallen} of {len(band)} fell, and too few were left to win in time."
        return Setback(_DECISIVE, finding, _KEEP_STANDING)
    return Setback(_DECISIVE, "Time ran out.", "The defender wins by waiting, so the attack has to press on.")


def _took_part(level: Level, end: State, side: Side) -> dict[str, int]:
    """The full health of each of a side who was on the board at some time."""
    absent = yet_to_come(level, end.arrived)
    return {id_: man.kit.health for id_, man in level.roster.items() if man.side == side and id_ not in absent}


def _numbers(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    if not rounds or (result := rounds[-1].after.result) is None or result.winner != OTHER[side]:
        return
    own, foes = (_took_part(level, rounds[-1].after, each) for each in (side, OTHER[side]))
    if len(foes) >= _OUTNUMBERED * len(own) and sum(foes.values()) >= _OUTNUMBERED * sum(own.values()):
        finding = f"{side.capitalize()} was outnumbered, {len(own)} against {len(foes)}."
        yield Setback(_DECISIVE + 1, finding, "Bring more if you can, or stand where few foes can attack at once.")


def _price(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    """What a battle that was not lost has cost all the same."""
    if not rounds or (result := rounds[-1].after.result) is None or result.winner == OTHER[side]:
        return
    end = rounds[-1].after
    names, band = names_of(known_level(level, end)), _took_part(level, end, side)
    falls = [fell for fought in rounds for fell in events_by_type(fought).falls if fell.fighter in band]
    if falls:
        finding = f"{listed([names[fell.fighter] for fell in falls])} fell"
        finding += "." if falls[1:] else f" to {names[falls[0].by]} in round {fall_rounds(rounds)[falls[0].fighter]}."
        yield Setback(_DECISIVE, finding, _KEEP_STANDING)
    met = objectives_met(level, end)
    if missed := [goal for goal in level.objectives if goal.bonus and goal.side == side and goal not in met]:
        goals = " ".join(f"{objective_text(level, goal, side, names)}." for goal in missed)
        yield Setback(_DECISIVE, f"{'Bonuses were' if missed[1:] else 'A bonus was'} missed.", goals)


def _lost_objective(goal: Objective) -> tuple[str, str]:
    match goal.kind:
        case "hold":
            return "The foe held the goal.", "One fighter on any goal tile starts their count again."
        case "escape":
            return "The foe got away.", "An order aimed at a foe stops that foe's march."
        case "slay":
            return f"{goal.target} fell.", f"Keep {goal.target} behind friends, on ground that suits their weapons."
        case _:
            assert_never(goal.kind)


def _range(tests: Tests) -> Iterator[Setback]:
    deficit, count = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for distance, own, foe in tests:
        behind = _modifier(foe, "range", "cannot-attack") - _modifier(own, "range", "cannot-attack")
        if behind > 1:
            deficit[own.weapon, distance] += behind
            count[own.weapon, distance] += 1
    for (weapon, distance), lost in deficit.most_common(1):
        times = count[weapon, distance]
        finding = (
            f"The {weapon_name(weapon).lower()} fought {plural(times, 'test')} at {tiles(distance)}, "
            f"where the foe's weapon was {lost / times:.0f} better."
        )
        yield Setback(lost, finding, "Choose the ground and the distance that suit your weapon.")


def _distraction(tests: Tests, side: Side) -> Iterator[Setback]:
    own_times, foe_times = sum(own.action is None for _, own, _ in tests), sum(foe.action is None for *_, foe in tests)
    ours, theirs = side.capitalize(), OTHER[side].capitalize()
    finding = f"{ours} was caught distracted in {plural(own_times, 'test')}, {theirs} in {foe_times}."
    advice = "A distracted fighter cannot win. Stand where only one foe can attack you, and gang up yourself."
    yield Setback(3 * (own_times - foe_times), finding, advice)


def _counters(tests: Tests) -> Iterator[Setback]:
    countered, cost = Counter[tuple[Action, Action]](), Counter[tuple[Action, Action]]()
    for _, own, foe in tests:
        if own.action and foe.action and (bonus := _modifier(foe, "counter")) > 0:
            countered[own.action, foe.action] += 1
            cost[own.action, foe.action] += bonus
    for (action, answer), lost in cost.most_common(1):
        if advice := _counter_advice(answer, action):
            times = countered[action, answer]
            finding = f"The foe met {ACTION_NAMES[action]} with {ACTION_NAMES[answer]} {_times(times)}."
            yield Setback(lost - lost / times / 2, finding, advice)


def _reach(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    index = SIDES.index(side)
    rolls = [pair.rolls[index] for fought in rounds for pair in fought.before.engagements if pair.rolls]
    least_ready = level.rules.numbers.ready
    slowed = Counter(roll.reach for roll in rolls if not roll.ready and roll.total + roll.penalty >= least_ready)
    if times := slowed[Reach.AT_BAY]:
        finding = f"Being held at bay left a fighter not ready {_times(times)}."
        yield Setback(2 * times, finding, "Close to get inside a longer weapon, best when its bearer does not Fend.")
    if times := slowed[Reach.CROWDED]:
        finding = f"A foe inside the weapon's reach left a fighter not ready {_times(times)}."
        yield Setback(2 * times, finding, "Withdraw or Draw a sidearm to get free, and Fend to keep the foe out.")


def _dice(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    luck = luck_of(level, rounds)
    own, foes = luck[side], luck[OTHER[side]]
    if (share := luck_percentile(own, foes)) < _UNLUCKY and favoured(luck) == OTHER[side]:
        finding = f"The dice were unkind: about 1 battle in {min(1000, round(1 / max(share, 1e-6)))} is this bad."
        yield Setback(foes.tests.surplus - own.tests.surplus + _NOTABLE, finding, "The same plan may well work again.")


def _counter_advice(counter: Action, countered: Action) -> str | None:
    """What to do against a foe who keeps gaining the counter bonus with that action, against `countered`."""
    match counter:
        case Action.FEND:
            return "Fend beats Close. Against a foe who keeps Fending, Set up or Strike first."
        case Action.SET_UP:
            return f"Set up counters {ACTION_NAMES[countered]}. Mix in a Dirty trick."
        case Action.TRICK:
            return "Dirty trick beats Set up. Strike when you are ready."
        case Action.WITHDRAW:
            return "A foe Withdraws easily unless pressed. Strike, or Close."
        case Action.STRIKE | Action.CLOSE | Action.RUSH | Action.DRAW:
            return None
        case Action.WAIT | Action.MARCH | Action.PICK_UP | Action.DOOR:
            return None
        case _:
            assert_never(counter)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
