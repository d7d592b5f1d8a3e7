"""What each side has to do to win, and how far it has got, in words."""

from collections.abc import Mapping

from game.rules.level import OTHER, Level, Objective, Side
from game.rules.state import State


def goal_of(level: Level, side: Side, names: Mapping[str, str]) -> str:
    """As an order to that side."""
    goal, foe, limit = level.objective, OTHER[side].capitalize(), level.last_round
    if goal is None:
        if level.defender == side:
            return f"Hold out for {_rounds(limit)}, or defeat {foe}"
        return f"Defeat {foe} within {_rounds(limit)}"
    target = names.get(level.slay_target or "", goal.target)
    if goal.side == side:
        return {
            "hold": f"Hold the marked ground for {_rounds(goal.rounds)}" + " in a row" * (goal.rounds > 1),
            "escape": f"Get {_fighters(goal)} to the marked ground",
            "slay": f"Bring down {target}",
        }[goal.kind]
    denial = {
        "hold": f"Stop {foe} holding the marked ground" + f" {goal.rounds} rounds in a row" * (goal.rounds > 1),
        "escape": f"Stop {foe} getting {_fighters(goal)} to the marked ground",
        "slay": f"Keep {target} alive",
    }[goal.kind]
    return denial if level.defender == side else f"{denial}, and defeat them"


def progress(level: Level, state: State, names: Mapping[str, str]) -> tuple[str, float] | None:
    """How near the objective is: in words, and from 0 to 1."""
    goal = level.objective
    if goal is None:
        return None
    if goal.kind == "hold":
        return f"Held {state.held} of {goal.rounds}", min(1, state.held / goal.rounds)
    if goal.kind == "escape":
        return f"Escaped {len(state.escaped)} of {goal.count}", min(1, len(state.escaped) / goal.count)
    target = next((man for man in state.fighters if man.id == level.slay_target), None)
    if target is None:
        return f"{names.get(level.slay_target or '', goal.target)} has fallen", 1
    return f"{names[target.id]}: {target.health} of {target.kit.health}", 1 - target.health / target.kit.health


def at_the_limit(level: Level) -> str:
    return f"then {level.defender.capitalize()} wins" if level.defender else "then a draw"


def _rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{count} rounds"


def _fighters(goal: Objective) -> str:
    return "a fighter" if goal.count == 1 else f"{goal.count} fighters"
