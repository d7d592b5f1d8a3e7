"""A duel match: bouts until one side has won most of them, each with kits picked afresh. No drawing."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from math import fsum
from pathlib import Path
from typing import Self
from uuid import uuid4

from game.ai.heuristics import ground_lead
from game.battle import Battle, Round
from game.errors import AtBayError
from game.files import replays, rivalries, saves, storage
from game.modes.battle.session import HUMAN, Session
from game.modes.duel import tournament
from game.modes.duel.arenas import armed, ground_of, in_reach
from game.modes.duel.reads import Unmeant, exchange_of
from game.modes.duel.terms import MatchTerms
from game.odds.handicap import Handicap
from game.rules.arms import arms_of
from game.rules.dice import SeededDice
from game.rules.history import NO_HISTORY
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.orders import Action, Orders

OWNER = "duel"
_SEEDS = 10**9
_KITS_CONSIDERED = {"recruit": 1, "veteran": 3, "master": 6}  # by each AI, before it picks the best


@dataclass(frozen=True, slots=True)
class BoutResult:
    """A finished bout."""

    picks: tuple[int, int]  # red's and blue's indexes in the kit pool
    winner: Side | None
    rounds: int
    replay: str = field(default="", compare=False)  # the name of its file, if one was written
    orders: dict[Side, dict[Action, int]] = field(default_factory=dict)  # how often each aimed each at the other


@dataclass(frozen=True, slots=True)
class _SavedMatch:
    """What a save stores of the match, besides the current bout's battle."""

    terms: MatchTerms
    outcomes: tuple[BoutResult, ...]
    picks: tuple[int, int] | None  # only once both are revealed
    id: str = ""
    unmeant: tuple[tuple[int, Side], ...] = ()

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
        self.id = uuid4().hex
        """Tells it from other matches on a rivalry's record."""
        self.conceded: Side | None = None
        self.bout: Session | None = None
        """The bout being fought; None between bouts."""
        self.unmeant: list[tuple[int, Side]] = []
        """The orders that were not meant, in the bout being fought or just ended: each one's round and side."""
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
        match.id, match.unmeant = record.id or str(record.terms.seed), list(record.unmeant)
        if match.over or bout.result or tuple(man.side for man in bout.view.state.fighters) != SIDES:
            raise _FORMAT.damaged(path, "it holds no duel that can go on")
        if record.picks:
            bout.saved, match.bout = False, bout
        else:
            match.history = bout.view.state.history
        match._slot.kept = match._as_save()
        return match

    @classmethod
    def saved_with(cls, terms: MatchTerms) -> Self | None:
        """The unfinished match on those terms, if one is saved."""
        for entry in saves.listing():
            if entry.summary and entry.summary.score.startswith(terms.name("red")):
                with suppress(AtBayError):
                    if (match := cls.resume(entry.path)).terms == terms:
                        return match
        return None

    @property
    def path(self) -> Path | None:
        return self._slot.path

    @property
    def humans(self) -> list[Side]:
        return [side for side in SIDES if self.players[side] == HUMAN]

    def name(self, side: Side) -> str:
        """What that side is called on every screen and in the replays: `Ann`, `Red`, or `Master` for the AI."""
        return self.terms.name(side)

    @property
    def names(self) -> dict[Side, str]:
        return {side: self.name(side) for side in SIDES}

    @property
    def score(self) -> str:
        """`Ann 2–1 Bob`"""
        return f"{self.name('red')} {self.wins('red')}–{self.wins('blue')} {self.name('blue')}"

    @property
    def opener(self) -> Side:
        """Who goes first where nothing else decides it: the AI, or else either by lot."""
        return OTHER[self.humans[0]] if len(self.humans) == 1 else SIDES[self.random("opener", 2)]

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
        if self.conceded:
            return OTHER[self.conceded]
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

    def deal(self, picks: Mapping[Side, int] | None = None) -> tuple[int, int]:
        """The kits of the next bout. A side with no pick, or with one that is not on offer, is dealt a kit."""
        red, blue = (self._kit_for(side, (picks or {}).get(side)) for side in SIDES)
        return red, blue

    def begin(self, picks: Mapping[Side, int] | None = None, handicap: Handicap | None = None) -> Session:
        """Start the next bout with the kits that `deal` gives. The handicap, which is slow to find, is for those."""
        if self.bout or self.over:
            raise AtBayError("no bout can begin now")
        red, blue = self.deal(picks)
        first, second = self.terms.rack[red], self.terms.rack[blue]
        if handicap:
            kits = handicap.applied(self.arena.rules, (first.kit, second.kit))
            first, second = replace(first, kit=kits[0]), replace(second, kit=kits[1])
        level = armed(self.arena, first, second, self.names)
        level = in_reach(level, SIDES[(self.terms.seed + len(self.outcomes)) % 2])
        self.picks, self.unmeant = (red, blue), []
        self.bout = Session(level, self.players, self.random("dice", _SEEDS), saved=False, history=self.history)
        self.save()
        return self.bout

    def fight(self, red: Orders, blue: Orders, unmeant: Iterable[Side] = ()) -> Round:
        """Fight a round and save. If that ends the bout, score it and write its replay.

        The `unmeant` sides did not choose their order: it stands in for a key.
        """
        bout = self.bout
        assert bout and self.picks
        fought = bout.fight(red, blue)
        self.unmeant += [(fought.before.round, side) for side in unmeant]
        if bout.result:
            self.history = fought.after.history.for_next_bout()
            try:
                path = replays.new_path(bout.level)
                replays.write(path, bout.replay())
                bout.replay_path = path
            except AtBayError as error:
                self._save_error = f"The replay could not be saved. {error}"
            replay = bout.replay_path.name if bout.replay_path else ""
            orders = _orders(bout, self.unmeant)
            self.outcomes.append(BoutResult(self.picks, bout.result.winner, bout.result.rounds, replay, orders))
            self.bout = self.picks = None
            if self.over:
                self._record()
        self.save()
        return fought

    def concede(self, side: Side) -> None:
        """End the match as a win for the other side. A bout that is being fought does not count."""
        if not self.over:
            self.conceded, self.bout, self.picks = side, None, None
            self._record()
            self.save()

    def rematch(self) -> "Match":
        """The same terms, with other dice."""
        return Match(replace(self.terms, seed=self.random("rematch", _SEEDS)))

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
        record = _FORMAT.to_data(
            _SavedMatch(self.terms, tuple(self.outcomes), self.picks, self.id, tuple(self.unmeant))
        )
        return saves.Save(battle.snapshot(), self.players, rounds, OWNER, {"match": record}, score=self.score)

    def _record(self) -> None:
        """Put the finished match on its players' record, and in its tournament."""
        conceded, notices = bool(self.conceded), []
        if self.terms.named:
            showings, winner = (self._showing("red"), self._showing("blue")), self.winner and self.name(self.winner)
            try:
                played = rivalries.PlayedMatch(self.id, date.today().isoformat(), showings, winner, conceded)
                notices.append(rivalries.add(played))
            except AtBayError as error:
                notices.append(f"The match could not be put on record. {error}")
        if self.terms.tournament:
            score = tournament.Score((self.wins("red"), self.wins("blue")), self.winner == "red", conceded)
            try:
                tournament.enter_score(self.terms, score)
            except AtBayError as error:
                notices.append(f"The result could not be entered. {error}")
        self._save_error = " ".join(filter(None, (self._save_error, *notices))) or None

    def _showing(self, side: Side) -> rivalries.Showing:
        kits = tuple(self.terms.rack[each.picks[SIDES.index(side)]].title for each in self.outcomes)
        orders = sum((Counter(each.orders.get(side, {})) for each in self.outcomes), Counter[Action]())
        return rivalries.Showing(self.name(side), self.wins(side), kits, dict(orders))

    def random(self, purpose: str, sides: int) -> int:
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
        return max((offered[self.random(f"{side} kit {draw}", len(offered))] for draw in draws), key=self.suitability)

    def suitability(self, place: int) -> float:
        """The veteran's rating of that kit on this ground, summed over every kit on offer."""
        rules, ground = self.arena.rules, ground_of(self.arena)
        arms = {each: arms_of(rules, self.terms.rack[each].kit) for each in self.on_offer}
        return round(fsum(ground_lead(arms[place], foe, ground) for foe in arms.values()), 6)


def _orders(bout: Session, unmeant: Unmeant) -> dict[Side, dict[Action, int]]:
    """How often each side chose to aim each order at the other."""
    counts = {side: Counter[Action]() for side in SIDES}
    for fought in bout.rounds:
        for throw in (test.first, test.second) if (test := exchange_of(fought)) else ():
            side = bout.level.roster[throw.fighter].side
            if throw.action and (fought.before.round, side) not in unmeant:
                counts[side][throw.action] += 1
    return {side: dict(each) for side, each in counts.items()}
