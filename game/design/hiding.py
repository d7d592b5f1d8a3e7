"""Whether the defenders can win on the round limit by keeping out of the way."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import ceil

from game.design.findings import Finding
from game.rules.arms import arms_of
from game.rules.level import OTHER, Fighter, Level, Side
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK
from game.text.numbers import plural

_ROUNDS_TO_FELL = 3  # about what it takes to bring down one man who only defends himself


def hiding_warnings(level: Level, bands: Mapping[Side, Sequence[Fighter]]) -> Iterator[Finding]:
    """An objective forces the defenders to stand in its way, so only a level without one can have this fault."""
    if not (defender := level.defender) or _has_objective(level, OTHER[defender]):
        return
    attackers, defenders = bands[OTHER[defender]], bands[defender]
    last, chase, flight = level.last_round, _arrivals(level, attackers), _arrivals(level, defenders)
    for tile in _farthest(level, attackers):
        found = chase(tile, 1)
        if found + _ROUNDS_TO_FELL > last and flight(tile, 0) < min(found, last):
            left = f"only {plural(last - found, 'round')}" if found < last else "no time"
            text = (
                f"{defender.capitalize()} can win by hiding: a fighter who runs to {list(tile)} leaves "
                f"{OTHER[defender]} {left} to fell him before the round limit of {last}. "
                f"Give {OTHER[defender]} an objective, or raise the limit."
            )
            yield Finding("win-by-hiding", text, (tile,))
            return


def hidden_defenders(level: Level) -> int:
    """How many defenders have posts at which the attackers would find them too late."""
    if not (defender := level.defender) or _has_objective(level, OTHER[defender]):
        return 0
    level = level.with_doors_open()
    chase = _arrivals(level, [man for man in level.fighters if man.side != defender])
    return sum(
        chase(man.post, 1) + _ROUNDS_TO_FELL > level.last_round
        for man in level.fighters
        if man.side == defender and man.stance != "advance"
    )


def _has_objective(level: Level, side: Side) -> bool:
    return any(objective.side == side and not objective.bonus for objective in level.objectives)


def _farthest(level: Level, attackers: Sequence[Fighter]) -> list[Tile]:
    """The tiles that are too long a walk for the slowest attacker, the farthest first."""
    walks = level.board.walks_to(*(man.at for man in attackers))
    pace = min(_pace(level, man) for man in attackers)
    delay = max(level.late_groups.get(man.group) or 0 for man in attackers)
    least = (level.last_round - _ROUNDS_TO_FELL - delay) * pace
    far = [tile for tile in level.board.floor() if least < walks[tile] < NO_WALK]
    return sorted(far, key=lambda tile: -walks[tile])


def _pace(level: Level, man: Fighter) -> int:
    return max(1, arms_of(level.rules, man.kit).move)


def _arrivals(level: Level, men: Iterable[Fighter]) -> Callable[[Tile, int], int]:
    """A function that gives the round in which the first of them, unopposed, comes within so many steps of a tile."""
    starts: dict[tuple[int, int], list[Tile]] = {}
    for man in men:
        starts.setdefault((level.late_groups.get(man.group) or 0, _pace(level, man)), []).append(man.at)
    walks = [(delay, pace, level.board.walks_to(*tiles)) for (delay, pace), tiles in starts.items()]
    return lambda tile, short_by: min(delay + ceil(max(0, to[tile] - short_by) / pace) for delay, pace, to in walks)
