"""A duel match: bouts until one side has won most of them, each with kits picked afresh. No drawing."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import fsum
from pathlib import Path
from typing import Self

from game.ai.heuristics import ground_lead
from game.battle import Battle, Round
from game.errors import AtBayError
from game.files import replays, saves, storage
from game.files.fighters import NamedKit
from game.modes.battle.session import HUMAN, Session
from game.modes.duel.arenas import armed, ground_of, in_reach
from game.rules.arms import arms_of
from game.rules.dice import SeededDice
from game.rules.faults import level_faults
from game.rules.history import NO_HISTORY
from game.rules.kit import kit_faults
from game.rules.level import SIDES, Level, Side
from game.rules.orders import Orders

OWNER = "duel"
BEST_OF = 5
MOST_BOUTS = 25
_SEEDS = 10**9
_KITS_CONSIDERED = {"recruit": 1, "veteran": 3, "master": 6}  # by each AI, before it picks the best


@dataclass(frozen=True, slots=True)
class MatchTerms:
    """The settings of a match."""

    arenas: tuple[Level, ...]  # used in rotation
    rack: tuple[NamedKit, ...]  # the kit pool; saves store it under this name
    seed: int
    best_of: int = BEST_OF
    red: str = HUMAN
    blue: str = HUMAN
    fixed: bool = False  # the pool is just red's kit and blue's, so none is picked or retired

    def __post_init__(self) -> None:
        if not 1 <= self.best_of <= MOST_BOUTS:
            raise AtBayError(f"a match is the best of 1 to {MOST_BOUTS} bouts, not {self.best_of}")
        if not self.arenas or (len(self.rack) != 2 if self.fixed else len(self.rack) < self.best_of):
            raise AtBayError("a match needs an arena, and kits for every bout")
        for arena in self.arenas:
            faults = [str(fault) for fault in level_faults(arena)]
            faults += [cause for each in self.rack for _, cause in kit_faults(arena.rules, each.kit)]
            if faults or tuple(man.side for man in arena.fighters) != SIDES:
                raise AtBayError("\n".join(faults) or "an arena has one red fighter, then one blue")


@dataclass(frozen=True, slots=True)
class BoutResult:
    """A finished bout."""

    picks: tuple[int, int]  # red's and blue's indexes in the kit pool
    winner: Side | None
    rounds: int


@dataclass(frozen=True, slots=True)
class _SavedMatch:
    """What a save stores of the match, besides the current bout's battle."""

    terms: MatchTerms
    outcomes: tuple[BoutResult, ...]
    picks: tuple[int, int] | None  # only once both are revealed

    def __post_init__(self) -> None:
        pairs = [outcome.picks for outcome in self.outcomes] + [self.picks or (0, 0)]
        if any(place not in range(len(self.terms.rack)) for pair in pairs for place in pair):
            raise AtBayError("a kit was picked that is not in the rack")


_FORMAT = storage.Format("duel", _SavedMatch, number=2)  # it is migrated with the save that holds it


class Match:
    """Holds no pick or order until both sides have given theirs, so a save cannot reveal one.

    A failed save never stops the match: `take_save_error` returns the message.
    """

    def __init__(self, terms: MatchTerms) -> None:
        self.terms = terms
        self.players: dict[Side, str] = {"red": terms.red, "blue": terms.blue}
        self.outcomes: list[BoutResult] = []
        self.picks: tuple[int, int] | None = None
        self.bout: Session | None = None
        """The bout being fought; None between bouts."""
        self.history = NO_HISTORY
        """What the two sides were seen to do in earlier bouts. The next one starts with it."""
        self._slot = saves.SaveSlot()
        self.failure: str | None = None
        """Why the last save failed, if it did."""
        self._save_error: str | None = None

    @classmethod
    def resume(cls, path: Path) -> Self:
        bout = Session.resume(path)
        record = _FORMAT.from_data(bout.extra.get("match"), path)
        match = cls(record.terms)
        match.outcomes, match.picks, match._slot = list(record.outcomes), record.picks, bout.slot
        if match.over or bout.result or tuple(man.side for man in bout.view.state.fighters) != SIDES:
            raise _FORMAT.damaged(path, "it holds no duel that can go on")
        if record.picks:
            bout.saved, match.bout = False, bout
        else:
            match.history = bout.view.state.history
        match._slot.kept = match._as_save()
        return match

    @property
    def path(self) -> Path | None:
        return self._slot.path

    @property
    def humans(self) -> list[Side]:
        return [side for side in SIDES if self.players[side] == HUMAN]

    def name(self, side: Side) -> str:
        """What that side is called on every screen and in the replays: `Red`, or `Master` for the AI."""
        who = self.players[side]
        return side.capitalize() if who == HUMAN else who.capitalize()

    @property
    def names(self) -> dict[Side, str]:
        return {side: self.name(side) for side in SIDES}

    @property
    def arena(self) -> Level:
        """The arena of the current bout, or between bouts of the next."""
        return self.terms.arenas[len(self.outcomes) % len(self.terms.arenas)]

    @property
    def wins_needed(self) -> int:
        return self.terms.best_of // 2 + 1

    def wins(self, side: Side) -> int:
        return sum(outcome.winner == side for outcome in self.outcomes)

    @property
    def winner(self) -> Side | None:
        return next((side for side in SIDES if self.wins(side) >= self.wins_needed), None)

    @property
    def over(self) -> bool:
        """A drawn bout does not count. The best of an even number can end level."""
        return self.winner is not None or sum(map(self.wins, SIDES)) >= self.terms.best_of

    @property
    def retired(self) -> dict[int, Side]:
        """The pool index of each kit that has won a bout, and its side. Neither side may pick it again."""
        if self.terms.fixed:
            return {}
        return {each.picks[SIDES.index(each.winner)]: each.winner for each in self.outcomes if each.winner}

    @property
    def on_offer(self) -> list[int]:
        """The pool indexes that can still be picked."""
        retired = self.retired
        return [place for place in range(len(self.terms.rack)) if place not in retired]

    def begin(self, picks: Mapping[Side, int] | None = None) -> Session:
        """Start the next bout. A side with no pick, or with one that is not on offer, is dealt a kit."""
        if self.bout or self.over:
            raise AtBayError("no bout can begin now")
        red, blue = (self._kit_for(side, (picks or {}).get(side)) for side in SIDES)
        level = armed(self.arena, self.terms.rack[red], self.terms.rack[blue], self.names)
        level = in_reach(level, SIDES[(self.terms.seed + len(self.outcomes)) % 2])
        self.picks = red, blue
        self.bout = Session(level, self.players, self._random("dice", _SEEDS), saved=False, history=self.history)
        self.save()
        return self.bout

    def fight(self, red: Orders, blue: Orders) -> Round:
        """Fight a round and save. If that ends the bout, score it and write its replay."""
        bout = self.bout
        assert bout and self.picks
        fought = bout.fight(red, blue)
        if bout.result:
            self.outcomes.append(BoutResult(self.picks, bout.result.winner, bout.result.rounds))
            self.bout = self.picks = None
            self.history = fought.after.history.for_next_bout()
            try:
                path = replays.new_path(bout.level)
                replays.write(path, bout.replay())
                bout.replay_path = path
            except AtBayError as error:
                self._save_error = f"The replay could not be saved. {error}"
        self.save()
        return fought

    def rematch(self) -> "Match":
        """The same terms, with other dice."""
        return Match(replace(self.terms, seed=self._random("rematch", _SEEDS)))

    def save(self) -> Path | None:
        """Save the match, or remove its save if it is over. None if there is no save, or writing failed."""
        path = None
        try:
            if self.over:
                self._slot.remove()
            elif self.bout or self.outcomes:
                path = self._slot.write(self._as_save())
        except AtBayError as error:
            earlier, self.failure = self.failure, f"The match could not be saved. {error}"
            if not earlier:  # reported once, not after every round
                self._save_error = self.failure
            return None
        self.failure = None
        return path

    def take_save_error(self) -> str | None:
        message, self._save_error, self._slot.notice = self._save_error or self._slot.notice, None, None
        return message

    def _as_save(self) -> saves.Save:
        """Between bouts, the bare arena stands in for a battle, and holds the history."""
        battle = self.bout.battle if self.bout else Battle(self.arena, history=self.history)
        rounds = tuple(self.bout.rounds) if self.bout else ()
        record = _FORMAT.to_data(_SavedMatch(self.terms, tuple(self.outcomes), self.picks))
        return saves.Save(battle.snapshot(), self.players, rounds, OWNER, {"match": record})

    def _random(self, purpose: str, sides: int) -> int:
        """A number below `sides`, fixed by the match's seed, the bout and the purpose."""
        return SeededDice(self.terms.seed).roll(len(self.outcomes), "match", purpose, sides) - 1

    def _kit_for(self, side: Side, wanted: int | None) -> int:
        """The wanted kit, if on offer. Otherwise the best for the ground among a few drawn at random."""
        if self.terms.fixed:
            return SIDES.index(side)
        offered = self.on_offer
        if wanted is not None and wanted in offered:
            return wanted
        draws = range(_KITS_CONSIDERED.get(self.players[side], 1))
        return max((offered[self._random(f"{side} kit {draw}", len(offered))] for draw in draws), key=self._suitability)

    def _suitability(self, place: int) -> float:
        """The veteran's rating of that kit on this ground, summed over every kit on offer."""
        rules, ground = self.arena.rules, ground_of(self.arena)
        arms = {each: arms_of(rules, self.terms.rack[each].kit) for each in self.on_offer}
        return round(fsum(ground_lead(arms[place], foe, ground) for foe in arms.values()), 6)
