"""The round limit, as the planner sees it."""

from game.rules.view import View


class Clock:
    """Says whether there is time for a walk, and notes over which rounds all its answers would be the same."""

    __slots__ = ("_left", "fewest", "most")

    def __init__(self, view: View) -> None:
        self._left = rounds_left(view)
        self.fewest, self.most = 0, view.level.last_round  # rounds left

    def allows(self, steps: int, move: int, spare: int = 0) -> bool:
        """Whether one who makes `move` steps a round can walk that far, with some rounds to spare."""
        if not move:
            return not steps
        needed = -(-steps // move) + spare
        if needed <= self._left:
            self.fewest = max(self.fewest, needed)
            return True
        self.most = min(self.most, needed - 1)
        return False


def rounds_left(view: View) -> int:
    """This one included."""
    return view.level.last_round - view.state.round + 1
