"""A round-robin or a knockout. Only results are stored: who meets whom follows from them and from the names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from game.errors import AtBayError
from game.files import storage
from game.files.migrations import unchanged
from game.files.tracked import TrackedFile
from game.modes.battle.session import HUMAN
from game.modes.duel.terms import MatchTerms, name_fault

Kind = Literal["round-robin", "knockout"]
KINDS: tuple[Kind, ...] = ("round-robin", "knockout")
FEWEST, MOST = 3, 8
_FOLDER = "tournaments"
_BRACKETS = {4: (0, 3, 1, 2), 8: (0, 7, 3, 4, 1, 6, 2, 5)}  # a seat with no player is a bye for his neighbour
_STAGES = {8: "Quarter-final", 4: "Semi-final", 2: "Final"}


@dataclass(frozen=True, slots=True)
class Score:
    bouts: tuple[int, int]  # won by red and by blue
    red_won: bool
    conceded: bool = False


class Fixture(NamedTuple):
    stage: str
    players: tuple[str, str]  # red and blue; empty for one who is not yet known
    score: Score | None

    @property
    def winner(self) -> str:
        return self.players[0 if self.score.red_won else 1] if self.score else ""


class Standing(NamedTuple):
    name: str
    won: int
    lost: int
    bouts: int  # won less lost


@dataclass(frozen=True, slots=True)
class Tournament:
    kind: Kind
    names: tuple[str, ...]
    terms: MatchTerms  # of every match, but for the names and the dice
    scores: tuple[Score, ...] = ()  # in the order of the fixtures

    def __post_init__(self) -> None:
        if fault := entry_fault(self.names):
            raise AtBayError(fault)
        if self.terms.best_of % 2 == 0:
            raise AtBayError("a tournament's matches need a winner, so they are the best of an odd number")
        if len(self.scores) > len(self.fixtures):
            raise AtBayError("there are more results than matches")

    @property
    def fixtures(self) -> list[Fixture]:
        """Every match, in the order of play."""
        scores = iter(self.scores)
        return list(_knockout(self.names, scores) if self.kind == "knockout" else _round_robin(self.names, scores))

    @property
    def next(self) -> Fixture | None:
        return next((each for each in self.fixtures if not each.score), None)

    @property
    def table(self) -> list[Standing]:
        """By matches won, and then by bouts. In a knockout, by how long each stayed in."""
        rows, out = [], {}
        for name in self.names:
            won = lost = bouts = 0
            for number, each in enumerate(self.fixtures):
                if each.score and name in each.players:
                    seat = each.players.index(name)
                    bouts += each.score.bouts[seat] - each.score.bouts[1 - seat]
                    if each.winner == name:
                        won += 1
                    else:
                        lost, out[name] = lost + 1, number
            rows.append(Standing(name, won, lost, bouts))
        if self.kind == "knockout":
            return sorted(rows, key=lambda row: (row.lost, -out.get(row.name, 0), -row.won))
        return sorted(rows, key=lambda row: (-row.won, -row.bouts))

    @property
    def champions(self) -> list[str]:
        """Nobody until it is over. Of two who end level the winner of their match; more than two share it."""
        if self.next:
            return []
        if self.kind == "knockout":
            return [self.fixtures[-1].winner]
        table = self.table
        level = [row.name for row in table if (row.won, row.bouts) == (table[0].won, table[0].bouts)]
        return [each.winner for each in self.fixtures if set(each.players) == set(level)] or level

    def next_terms(self, path: Path) -> MatchTerms:
        """For the next match of the tournament that is stored there."""
        assert self.next
        number = len(self.scores)
        seed = self.terms.seed + number
        return replace(self.terms, names=self.next.players, blue=HUMAN, seed=seed, tournament=path.name, fixture=number)


FORMAT = storage.Format("tournament", Tournament, number=2, migrations={1: unchanged})


def entry_fault(names: Sequence[str]) -> str | None:
    if not FEWEST <= len(names) <= MOST or not all(names):
        return f"A tournament needs {FEWEST} to {MOST} names."
    return name_fault(names)


def create(tournament: Tournament) -> Path:
    path = storage.free_path(storage.folder(_FOLDER), f"{tournament.kind}-{tournament.terms.seed}", ".json")
    FORMAT.write(path, tournament)
    return path


def path_of(terms: MatchTerms) -> Path:
    """Where the tournament of that match is stored."""
    return storage.folder(_FOLDER) / Path(terms.tournament).name


def listing() -> tuple[list[tuple[Path, Tournament]], list[str]]:
    """Every tournament, the last played first, and why any other file cannot be opened."""
    return storage.read_folder(_FOLDER, lambda path: (path, FORMAT.read(path)))


def enter_score(terms: MatchTerms, score: Score) -> None:
    """Add a match's result to its tournament as it now stands on disk. The first result of a fixture stands."""
    file = TrackedFile(path_of(terms))
    tournament = FORMAT.read(file.path)
    if len(tournament.scores) != terms.fixture:
        raise AtBayError("This match of the tournament was already decided in another window.")
    with file.writing() as path:
        FORMAT.write(path, replace(tournament, scores=(*tournament.scores, score)))


def _round_robin(names: Sequence[str], scores: Iterator[Score]) -> Iterator[Fixture]:
    """The circle method: one seat stays, and the rest move round. With an odd number, one sits out each round."""
    seats = ["", *names] if len(names) % 2 else list(names)
    for number in range(1, len(seats)):
        for red, blue in zip(seats[: len(seats) // 2], reversed(seats), strict=False):
            if red and blue:
                yield Fixture(f"Round {number}", (red, blue), next(scores, None))
        seats.insert(1, seats.pop())


def _knockout(names: Sequence[str], scores: Iterator[Score]) -> Iterator[Fixture]:
    seats = [names[seat] if seat < len(names) else None for seat in _BRACKETS[4 if len(names) <= 4 else 8]]
    while len(seats) > 1:
        through: list[str | None] = []
        for red, blue in zip(seats[::2], seats[1::2], strict=True):
            if red is None or blue is None:
                through.append(red or blue)
            else:
                yield (fixture := Fixture(_STAGES[len(seats)], (red, blue), next(scores, None)))
                through.append(fixture.winner)
        seats = through
