"""A battle being played: who plays each side, its rounds so far, and its save and replay files."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Self

from game.ai.commanders import OPPONENTS, Opponent
from game.battle import Battle, Round
from game.errors import AtBayError
from game.files import replays, saves
from game.modes.battle.plan import Plan
from game.rules.dice import Dice
from game.rules.events import Result
from game.rules.history import NO_HISTORY, History
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.orders import Orders
from game.rules.state import State
from game.rules.terrain import Tile
from game.rules.view import View

HUMAN: Literal["human"] = "human"
DEFAULT_OPPONENT: Opponent = "veteran"
Players = Mapping[Side, str]


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


class Session:
    """One battle. A failed save never stops it: `take_save_error` returns the message."""

    def __init__(
        self,
        level: Level,
        players: Players | None = None,
        seed: int | None = None,
        *,
        saved: bool = True,
        owner: str = "",
        extra: dict[str, Any] | None = None,
        dice: Dice | None = None,
        state: State | None = None,
        rounds: tuple[Round, ...] = (),
        history: History = NO_HISTORY,
    ) -> None:
        """`owner` and `extra` go into the save as they are. A battle with `dice` of its own cannot be saved."""
        self.level = level
        self.players: dict[Side, str] = dict(players or {"red": HUMAN, "blue": DEFAULT_OPPONENT})
        self.seed = fresh_seed() if seed is None else seed
        self.dice = dice
        self.saved = saved and dice is None
        self.owner, self.extra = owner, extra or {}
        self.battle = Battle(level, self.seed, state=state, dice=dice, history=history)
        self.rounds = list(rounds)
        self.slot = saves.SaveSlot()
        self.replay_path: Path | None = None
        self._plans: dict[Side, Plan] = {}
        self._posts: dict[str, Tile] = {}  # of the fighters on Hold, as of the last round fought
        self._waypoints: dict[str, tuple[Tile, ...]] = {}  # of that round's marches
        self._save_error: str | None = None
        self.failure: str | None = None
        """Why the last save failed, if it did."""

    @classmethod
    def resume(cls, path: Path) -> Self:
        slot, save = saves.SaveSlot.open(path)
        start = save.snapshot
        try:
            session = cls(start.level, save.players, start.seed, state=start.state, rounds=save.rounds)
        except AtBayError as error:
            raise AtBayError(f"{path}: {error}") from None
        session.owner, session.extra, session.slot = save.owner, dict(save.extra), slot
        session._posts = {id_: tile for id_, tile in save.posts.items() if session.view.board.is_floor(tile)}
        session._waypoints = save.waypoints
        slot.kept = session.as_save()
        return session

    @classmethod
    def take_over(cls, replay: replays.Replay, index: int, side: Side, *, saved: bool = True) -> Self:
        """A new battle from before `replay.rounds[index]`. The other side keeps its AI, or is given one."""
        foe = replay.players[OTHER[side]]
        players = {side: HUMAN, OTHER[side]: foe if foe in OPPONENTS else DEFAULT_OPPONENT}
        state = replay.snapshot(index).state
        return cls(replay.level, players, replay.seed, saved=saved, state=state, rounds=replay.rounds[:index])

    @property
    def path(self) -> Path | None:
        """The save, once there is one."""
        return self.slot.path

    @property
    def view(self) -> View:
        return self.battle.view

    @property
    def result(self) -> Result | None:
        return self.battle.result

    @property
    def humans(self) -> list[Side]:
        return [side for side in SIDES if self.players[side] == HUMAN]

    def opponent(self, side: Side) -> Opponent:
        """The AI for a side that no human plays. An unknown name gets the default opponent."""
        return next((who for who in OPPONENTS if who == self.players[side]), DEFAULT_OPPONENT)

    def plan(self, side: Side, suggestions: bool = False, starting: Orders | None = None) -> Plan:
        last = self.rounds[-1] if self.rounds else None
        return Plan(
            self.view,
            side,
            self.seed,
            last,
            self._plans.get(side),
            self._posts,
            self._waypoints,
            suggestions=suggestions,
            starting=starting,
        )

    def fight(self, red: Orders | Plan, blue: Orders | Plan) -> Round:
        """Fight a round, record it and save."""
        fought = self.battle.fight(*(given.final_orders if isinstance(given, Plan) else given for given in (red, blue)))
        self._plans = {given.side: given for given in (red, blue) if isinstance(given, Plan)}
        self._posts = {id_: tile for plan in self._plans.values() for id_, tile in plan.posts.items()}
        self._waypoints = {id_: at for plan in self._plans.values() for id_, at in plan.waypoints.items() if at}
        self.rounds.append(fought)
        self.save()
        return fought

    def replay(self) -> replays.Replay:
        return replays.Replay(self.level, self.seed, dict(self.players), tuple(self.rounds))

    def as_save(self) -> saves.Save:
        return saves.Save(
            self.battle.snapshot(),
            dict(self.players),
            tuple(self.rounds),
            self.owner,
            dict(self.extra),
            self._posts,
            waypoints=self._waypoints,
        )

    def rematch(self, swapped: bool = False) -> "Session":
        """The same battle with other dice, and perhaps with the players on each other's sides."""
        players = {side: self.players[OTHER[side] if swapped else side] for side in SIDES}
        return Session(self.level, players, saved=self.saved, owner=self.owner, extra=self.extra)

    def save(self) -> Path | None:
        """Write the save or, once the battle is over, the replay that replaces it. None if nothing was written."""
        if not self.saved or self.replay_path:
            return self.replay_path
        path: Path | None
        try:
            if self.result:
                path = self.replay_path = self.slot.finish(self.as_save())
            else:
                path = self.slot.write(self.as_save())
        except AtBayError as error:
            failure = f"The {'replay' if self.result else 'battle'} could not be saved. {error}"
            if self.result or not self.failure:  # reported once, not after every round
                self._save_error = failure
            self.failure = failure
            return None
        self.failure = None
        return path

    def take_save_error(self) -> str | None:
        """The message of a save error that has not been shown yet. It is returned only once."""
        message, self._save_error, self.slot.notice = self._save_error or self.slot.notice, None, None
        return message
