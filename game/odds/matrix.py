"""Every kit against every kit, by ground, on several processes."""

import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import contextmanager
from itertools import product

from game.errors import AtBayError
from game.odds.position import Odds
from game.odds.summary import duel_odds
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.ruleset import Ruleset
from game.workers import process_pool, stop_pool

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
    """The answer does not depend on `jobs`. `progress` is told of duels. No worker outlives a KeyboardInterrupt."""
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
    pool = process_pool(jobs)
    try:
        with interrupts_held():
            futures = [pool.submit(_solve_pair, rules, pair, grounds) for pair in pairs]
        for future in as_completed(futures):
            yield future.result()
    except BrokenExecutor:
        raise AtBayError("a worker process was ended from outside; if memory ran out, use fewer --jobs") from None
    finally:
        stop_pool(pool)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A worker started meanwhile is deaf to Ctrl-C from its first moment, not only once it has settled in."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _solve_pair(rules: Ruleset, pair: _Pair, grounds: Sequence[Ground]) -> tuple[_Pair, list[Odds]]:
    return pair, [duel_odds(rules, *pair, ground) for ground in grounds]
