"""Every kit against every kit, by ground, on several processes."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import as_completed
from itertools import product

from game.odds.position import Odds
from game.odds.summary import duel_odds
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.ruleset import Ruleset
from game.workers import command_pool, interrupts_held

Matrix = dict[Ground, list[list[Odds]]]
"""By ground, the odds of each row's kit against each column's."""

_Pair = tuple[Kit, Kit]
_LEAST_PAIRS_A_JOB = 4  # a process takes about this long to start


def solve_matrix(
    rules: Ruleset,
    rows: Sequence[Kit],
    columns: Sequence[Kit],
    grounds: Sequence[Ground],
    jobs: int = 1,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Matrix:
    """The answer does not depend on `jobs`. `progress` counts duels. No worker outlives a KeyboardInterrupt."""
    pairs: dict[_Pair, None] = {}
    for kit, foe in product(rows, columns):
        if (foe, kit) not in pairs:
            pairs[kit, foe] = None
    known: dict[_Pair, list[Odds]] = {}
    progress(0, len(pairs) * len(grounds))
    solved = _solve_all(rules, list(pairs), grounds, min(jobs, len(pairs) // _LEAST_PAIRS_A_JOB))
    try:
        for done, ((kit, foe), odds) in enumerate(solved, 1):
            known[foe, kit], known[kit, foe] = [each.flipped() for each in odds], odds
            progress(done * len(grounds), len(pairs) * len(grounds))
    finally:
        solved.close()
    return {ground: [[known[kit, foe][at] for foe in columns] for kit in rows] for at, ground in enumerate(grounds)}


def _solve_all(
    rules: Ruleset, pairs: list[_Pair], grounds: Sequence[Ground], jobs: int
) -> Generator[tuple[_Pair, list[Odds]], None, None]:
    if jobs <= 1:
        yield from (_solve_pair(rules, pair, grounds) for pair in pairs)
        return
    with command_pool(jobs) as pool:
        with interrupts_held():
            futures = [pool.submit(_solve_pair, rules, pair, grounds) for pair in pairs]
        for future in as_completed(futures):
            yield future.result()


def _solve_pair(rules: Ruleset, pair: _Pair, grounds: Sequence[Ground]) -> tuple[_Pair, list[Odds]]:
    return pair, [duel_odds(rules, *pair, ground) for ground in grounds]
