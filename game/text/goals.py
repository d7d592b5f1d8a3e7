"""What each side has to do to win, and how far it has got, in words."""

from collections.abc import Mapping
from typing import assert_never

from game.rules.arrivals import Arrival
from game.rules.level import OTHER, Level, Objective, Side
from game.rules.state import State
from game.rules.winning import Standing, escaped_by, is_lost, is_met
from game.text.numbers import plural

Names = Mapping[str, str]


def goal_of(level: Level, side: Side, names: Names, state: State | None = None) -> str:
    """What that side must do to win, as an instruction. Given a state, it leaves out the objectives that are lost."""
    foe, limit = OTHER[side].capitalize(), plural(level.last_round, "round")
    goals = [
        goal
        for index, goal in enumerate(level.objectives)
        if not goal.bonus and not (state and is_lost(level, state, index))
    ]
    if not goals:
        return f"Hold out for {limit}, or defeat {foe}" if level.defender == side else f"Defeat {foe} within {limit}"
    if own := [objective_text(level, goal, side, names) for goal in goals if goal.side == side]:
        return _joined(own, ", or ")
    prevent = _joined([objective_text(level, goal, side, names) for goal in goals], ", and ")
    return prevent if level.defender == side else f"{prevent}, and defeat them"


def _joined(instructions: list[str], link: str) -> str:
    first, *rest = dict.fromkeys(instructions)
    return link.join([first, *map(_lower_first, rest)])


def _lower_first(text: str) -> str:
    return text[0].lower() + text[1:]


def objective_text(level: Level, goal: Objective, side: Side, names: Names) -> str:
    """One objective as an instruction: to meet it if it is that side's, and otherwise to prevent it."""
    foe = goal.side.capitalize()
    match goal.kind:
        case "hold":
            rounds = f" {goal.rounds} rounds in a row" if goal.rounds > 1 else ""
            achieve = "Hold the marked ground for" + (rounds or f" {plural(goal.rounds, 'round')}")
            prevent = f"Stop {foe} holding the marked ground{rounds}"
        case "escape":
            who = "a fighter" if goal.count == 1 else f"{goal.count} fighters"
            achieve, prevent = f"Get {who} to the marked ground", f"Stop {foe} getting {who} to the marked ground"
        case "slay":
            target = names.get(level.target_of(goal) or "", goal.target)
            achieve, prevent = f"Bring down {target}", f"Keep {target} alive"
        case _:
            assert_never(goal.kind)
    return achieve if goal.side == side else prevent


def progress(level: Level, state: State, names: Names, index: int = 0) -> tuple[str, float] | None:
    """Progress towards `level.objectives[index]`, in words and from 0 to 1. None if the level has no objective."""
    if not level.objectives:
        return None
    goal = level.objectives[index]
    if is_lost(level, state, index):
        return "Can no longer be done", 0
    match goal.kind:
        case "hold":
            return f"Held {state.held_for(index)} of {goal.rounds}", min(1, state.held_for(index) / goal.rounds)
        case "escape":
            escaped = escaped_by(goal, state.escaped)
            return f"Escaped {escaped} of {goal.count}", min(1, escaped / goal.count)
        case "slay":
            id_ = level.target_of(goal)
            name = names.get(id_ or "", goal.target)
            if target := next((man for man in state.fighters + state.escaped if man.id == id_), None):
                return f"{name}: {target.health} of {target.kit.health}", 1 - target.health / target.kit.health
            return (f"{name} has fallen", 1) if is_met(level, Standing.of(state), index) else (f"{name} is not here", 0)
        case _:
            assert_never(goal.kind)


def lost_sentence(level: Level, goal: Objective, names: Names) -> str:
    """`Blue can no longer get 2 fighters to the marked ground.`"""
    return f"{goal.side.capitalize()} can no longer {_lower_first(objective_text(level, goal, goal.side, names))}."


def arrival_text(arrival: Arrival, round_: int) -> str:
    """The countdown of an announced group, as orders are given in that round."""
    sides = {man.side for man in arrival.fighters.values()}
    whose = f" for {sides.pop().capitalize()}" if len(sides) == 1 else ""
    left = arrival.round - round_ + 1
    return f"{len(arrival.fighters)} more{whose} {'after this round' if left == 1 else f'in {left} rounds'}"


def at_the_limit(level: Level) -> str:
    """What happens when the round limit is reached."""
    return f"then {level.defender.capitalize()} wins" if level.defender else "then a draw"
