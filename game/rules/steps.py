"""Choosing among steps, and routes for a March."""

from collections.abc import Callable, Container, Sequence
from heapq import heappop, heappush

from game.rules.board import Board
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK, Walks


def straightest(start: Tile, steps: Sequence[Tile], across: int, down: int) -> Sequence[Tile]:
    """Those of the steps that keep the least angle to the direction (across, down)."""
    if len(steps) < 2:
        return steps
    x, y = start
    best: list[Tile] = []
    best_score = None
    for step in steps:
        dx, dy = step[0] - x, step[1] - y
        along = dx * across + dy * down
        score = along * abs(along) * (1 if dx and dy else 2)  # the signed square of the cosine, in whole numbers
        if best_score is None or score > best_score:
            best, best_score = [step], score
        elif score == best_score:
            best.append(step)
    return best


def nearest_to(board: Board, steps: Sequence[Tile], goal: Tile) -> Sequence[Tile]:
    """Those of the steps that best head for a tile: by walk, then as the crow flies."""
    walks = board.walks_to(goal)
    scores = [(walks[step], (step[0] - goal[0]) ** 2 + (step[1] - goal[1]) ** 2) for step in steps]
    return [step for step, score in zip(steps, scores, strict=True) if score == min(scores)]


def route(
    board: Board, start: Tile, goal: Tile, blocked: Container[Tile] = (), toll: Callable[[Tile], int] | None = None
) -> tuple[Tile, ...] | None:
    """A shortest and fairly straight path for a March, round any blocked tiles but the goal. None if there is none.

    `toll` gives the number of steps that a tile counts as, on top of its own.
    """
    if not board.is_floor(goal):
        return None
    walks = board.walks_to(goal)
    if walks[start] == NO_WALK:
        return None
    came_from: dict[Tile, tuple[int, Tile]] = {start: (0, start)}
    frontier = [(0, 0, 0, start)]
    while frontier and (tile := heappop(frontier)[-1]) != goal:
        for step in board.steps(tile):
            length = came_from[tile][0] + 1 + (toll(step) if toll and step != goal else 0)
            if (step == goal or step not in blocked) and length < came_from.get(step, (NO_WALK,))[0]:
                came_from[step] = length, tile
                straight = (step[0] - goal[0]) ** 2 + (step[1] - goal[1]) ** 2
                heappush(frontier, (length + walks[step], -length, straight, step))
    if goal not in came_from:
        return None
    path = []
    while goal != start:
        path.append(goal)
        goal = came_from[goal][1]
    return tuple(reversed(path))


def descend(board: Board, walks: Walks, start: Tile, most: int, taken: Container[Tile] = ()) -> tuple[Tile, ...]:
    """Up to `most` steps of a shortest walk to the goals of `walks`, by tiles that are not taken where it can."""
    path: list[Tile] = []
    tile, left = start, walks[start]
    while left and len(path) < most:
        # Straight steps before diagonal ones keep a band in its lanes.
        onward = [
            (step in taken, step[0] != tile[0] and step[1] != tile[1], step)
            for step in board.steps(tile)
            if walks[step] < left
        ]
        if not onward:
            break
        tile = min(onward)[2]
        left = walks[tile]
        path.append(tile)
    return tuple(path)
