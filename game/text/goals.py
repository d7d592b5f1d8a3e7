"""What each side has to do to win, and how far it has got, in words."""

from collections.abc import Mapping
from typing import assert_never

from game.rules.level import OTHER, Level, Side
from game.rules.state import State
from game.text.numbers import plural


def goal_of(level: Level, side: Side, names: Mapping[str, str]) -> str:
    """What that side must do to win, as an instruction."""
    goal, foe, limit = level.objective, OTHER[side].capitalize(), plural(level.last_round, "round")
    if goal is None:
        return f"Hold out for {limit}, or defeat {foe}" if level.defender == side else f"Defeat {foe} within {limit}"
    match goal.kind:
        case "hold":
            rounds = f" {goal.rounds} rounds in a row" if goal.rounds > 1 else ""
            achieve = "Hold the marked ground for" + (rounds or f" {plural(goal.rounds, 'round')}")
            prevent = f"Stop {foe} holding the marked ground{rounds}"
        case "escape":
            who = "a fighter" if goal.count == 1 else f"{goal.count} fighters"
            achieve, prevent = f"Get {who} to the marked ground", f"Stop {foe} getting {who} to the marked ground"
        case "slay":
            target = names.get(level.slay_target or "", goal.target)
            achieve, prevent = f"Bring down {target}", f"Keep {target} alive"
        case _:
            assert_never(goal.kind)
    if goal.side == side:
        return achieve
    return prevent if level.defender == side else f"{prevent}, and defeat them"


def progress(level: Level, state: State, names: Mapping[str, str]) -> tuple[str, float] | None:
    """Progress towards the objective, in words and from 0 to 1. None if the level has no objective."""
    goal = level.objective
    if goal is None:
        return None
    match goal.kind:
        case "hold":
            return f"Held {state.held} of {goal.rounds}", min(1, state.held / goal.rounds)
        case "escape":
            return f"Escaped {len(state.escaped)} of {goal.count}", min(1, len(state.escaped) / goal.count)
        case "slay":
            target = next((man for man in state.fighters if man.id == level.slay_target), None)
            if target is None:
                return f"{names.get(level.slay_target or '', goal.target)} has fallen", 1
            return f"{names[target.id]}: {target.health} of {target.kit.health}", 1 - target.health / target.kit.health
        case _:
            assert_never(goal.kind)


def at_the_limit(level: Level) -> str:
    """What happens when the round limit is reached."""
    return f"then {level.defender.capitalize()} wins" if level.defender else "then a draw"
