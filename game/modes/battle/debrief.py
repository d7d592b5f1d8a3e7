"""Why a battle went as it did for one side, from its stored rounds: the few things that cost it most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from game.battle import Round
from game.modes.battle.luck import luck_of, luck_percentile, throws
from game.rules.events import Fell, Throw
from game.rules.level import OTHER, Level, Side
from game.rules.notation import weapon_name
from game.rules.orders import ACTION_NAMES, Action
from game.rules.reach import Reach
from game.text.numbers import tiles

_NOTABLE = 4  # pips over the whole battle
_ODD_DICE = 0.15
_ANSWERS = {
    Action.FEND: "Fend beats Close. Against a foe who keeps Fending, Set up or Strike first.",
    Action.SET_UP: "Set up beats Strike. Mix in a Dirty trick.",
    Action.TRICK: "Dirty trick beats Set up. Strike when he is ready.",
}


@dataclass(frozen=True, slots=True)
class Setback:
    weight: float  # about how many pips of the dice it was worth
    finding: str
    advice: str


def debrief(level: Level, rounds: Sequence[Round], side: Side, most: int = 3) -> list[Setback]:
    """What went against that side, the heaviest first."""
    tests = [(test.distance, own, foe) for fought in rounds for test, own, foe in throws(level, fought, side)]
    found = [*_ending(level, rounds, side), *_range(tests), *_numbers(tests, side), *_guesses(tests)]
    found += [*_reach(level, rounds, side), *_dice(level, rounds, side)]
    return sorted((each for each in found if each.weight >= _NOTABLE), key=lambda each: -each.weight)[:most]


def worst_round(level: Level, rounds: Sequence[Round], side: Side) -> int | None:
    """The index of the round in which that side lost most health beyond what the foe lost; None if it never did."""

    def swing(fought: Round) -> int:
        left = {man.id: man.health for man in fought.after.fighters + fought.after.escaped}
        lost = sum(
            (man.health - left.get(man.id, 0)) * (1 if man.side == side else -1) for man in fought.before.fighters
        )
        falls = [level.roster[event.fighter].side == side for event in fought.events if isinstance(event, Fell)]
        return lost + 5 * (falls.count(True) - falls.count(False))

    swings = [swing(fought) for fought in rounds]
    return swings.index(max(swings)) if swings and max(swings) > 0 else None


Tests = Sequence[tuple[int, Throw, Throw]]


def _term(throw: Throw, *names: str) -> int:
    return sum(value for name, value in throw.terms if name in names)


def _ending(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    result, goal = rounds[-1].after.result if rounds else None, level.objective
    if result is None or result.winner != OTHER[side]:
        return
    if result.cause == "round-limit":
        yield Setback(1000, "Time ran out.", "The defender wins by waiting, so the attack has to press on.")
    elif result.cause == "objective" and goal:
        finding, advice = {
            "hold": ("The foe held the goal.", "One fighter on any goal tile starts their count again."),
            "escape": ("The foe got away.", "A fighter cannot march while an order is aimed at him."),
            "slay": (f"{goal.target} fell.", "Keep him behind his friends, on ground that suits their weapons."),
        }[goal.kind]
        yield Setback(1000, finding, advice)


def _range(tests: Tests) -> Iterator[Setback]:
    pips, count = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for distance, own, foe in tests:
        behind = _term(foe, "range", "cannot-attack") - _term(own, "range", "cannot-attack")
        if behind > 1:
            pips[own.weapon, distance] += behind
            count[own.weapon, distance] += 1
    for (weapon, distance), lost in pips.most_common(1):
        times = count[weapon, distance]
        finding = (
            f"The {weapon_name(weapon).lower()} fought {_count(times, 'test')} at {tiles(distance)}, "
            f"where the foe's weapon was {lost / times:.0f} better."
        )
        yield Setback(lost, finding, "Look at the range ladder, and choose the ground and distance that suit it.")


def _numbers(tests: Tests, side: Side) -> Iterator[Setback]:
    own_times, foe_times = sum(own.action is None for _, own, _ in tests), sum(foe.action is None for *_, foe in tests)
    ours, theirs = side.capitalize(), OTHER[side].capitalize()
    finding = f"{ours} was caught distracted in {_count(own_times, 'test')}, {theirs} in {foe_times}."
    advice = "A distracted fighter cannot win. Stand where only one foe can attack you, and gang up yourself."
    yield Setback(3 * (own_times - foe_times), finding, advice)


def _guesses(tests: Tests) -> Iterator[Setback]:
    read = Counter((own.action, foe.action) for _, own, foe in tests if _term(foe, "counter") > 0)
    for (action, answer), times in read.most_common(1):
        if action and answer in _ANSWERS and answer:
            finding = f"The foe met {ACTION_NAMES[action]} with {ACTION_NAMES[answer]} {_count(times, 'time')}."
            yield Setback(2 * times - 1, finding, _ANSWERS[answer])


def _reach(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    rolls = [pair.rolls[side == "blue"] for fought in rounds for pair in fought.before.engagements if pair.rolls]
    least_ready = level.rules.numbers.ready
    slowed = Counter(roll.reach for roll in rolls if not roll.ready and roll.total + roll.penalty >= least_ready)
    if times := slowed[Reach.AT_BAY]:
        finding = f"Being held at bay left a fighter not ready {_count(times, 'time')}."
        yield Setback(2 * times, finding, "Close to get inside a longer weapon, best when its bearer does not Fend.")
    if times := slowed[Reach.CROWDED]:
        finding = f"A foe inside his reach left a fighter not ready {_count(times, 'time')}."
        yield Setback(2 * times, finding, "Withdraw or Draw a sidearm to get free, and Fend to keep the foe out.")


def _dice(level: Level, rounds: Sequence[Round], side: Side) -> Iterator[Setback]:
    luck = luck_of(level, rounds)
    own, foes = luck[side], luck[OTHER[side]]
    if (share := luck_percentile(own, foes)) < _ODD_DICE:
        finding = f"The dice were unkind: about 1 battle in {min(1000, round(1 / max(share, 1e-6)))} is this bad."
        yield Setback(foes.tests.surplus - own.tests.surplus + _NOTABLE, finding, "The same plan may well work again.")


def _count(number: int, noun: str) -> str:
    if noun == "time" and number < 3:
        return ("never", "once", "twice")[number]
    return f"{number} {noun}{'' if number == 1 else 's'}"
