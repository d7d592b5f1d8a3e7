"""Signs that a battle measures a fault of the level or of an opponent, and not the fight that the designer meant."""

from collections import defaultdict
from typing import Literal, get_args

from game.battle import Round
from game.rules.events import Fell, Tested, Wounded
from game.rules.level import Level
from game.rules.state import State
from game.rules.terrain import Tile

Doubt = Literal["pacing", "no_blow", "never_fought"]
DOUBTS: tuple[Doubt, ...] = get_args(Doubt)
PACING_VISITS = 3


class BattleWatch:
    """Reads one battle, round by round.

    A fighter paces if he marches to the same tile `PACING_VISITS` times, while nobody falls and he has no chance to
    attack. That covers going to and fro, going round and round, and walking into the same weapon again and again.
    """

    def __init__(self) -> None:
        self._visits: defaultdict[str, dict[Tile, int]] = defaultdict(dict)
        self._pacing: set[str] = set()
        self._engaged: set[str] = set()
        self._struck = False

    def read(self, round_: Round, engaged: set[str]) -> None:
        """`engaged` are those who began it in a fight."""
        if engaged:
            self._engaged |= engaged
            if self._visits or not self._struck:
                self._read_fights(round_)
        trails = round_.before.history.trails
        if (new_trails := round_.after.history.trails) is trails:
            return  # nobody has marched
        for man in round_.after.fighters:
            if (trail := new_trails.get(man.id)) is not trails.get(man.id) and trail and man.at != trail[-1]:
                visits = self._visits[man.id]
                visits[man.at] = visits.get(man.at, 0) + 1
                if visits[man.at] == PACING_VISITS:
                    self._pacing.add(man.id)

    def _read_fights(self, round_: Round) -> None:
        for event in round_.events:
            if type(event) is Tested:
                for throw in (event.first, event.second):
                    if throw.can_attack:
                        self._visits.pop(throw.fighter, None)
            elif type(event) is Wounded:
                self._struck = True
            elif type(event) is Fell:
                self._struck = True
                self._visits.clear()

    def doubts(self, level: Level, end: State) -> dict[Doubt, set[str]]:
        """Each doubt that the battle raises, with the fighters whom it concerns."""
        found: dict[Doubt, set[str]] = {"pacing": self._pacing} if self._pacing else {}
        goal = {tile for objective in level.objectives for tile in objective.goal}
        # One who has escaped, who holds the goal or who is being guarded has done his part without a fight.
        idle = (
            {man.id for man in end.fighters if man.at not in goal}
            - self._engaged
            - set(map(level.target_of, level.objectives))
        )
        if not self._struck:
            found["no_blow"] = set()
        elif idle:
            found["never_fought"] = idle
        return found
