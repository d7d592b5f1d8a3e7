"""What `compare`, `advise` and `tune` found: sentences, a table and maps for people, and JSON for programs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, assert_never

from game.lab.advice import Advice
from game.lab.changes import KINDS, Change
from game.lab.comparison import Comparison
from game.lab.paired import Difference
from game.lab.report.results import FORMAT, BatchResult, Json, result_json
from game.lab.report.tables import Table, rate_text
from game.lab.search import Search, Trial
from game.lab.sweep import sim_cells
from game.lab.tuning import Tuning
from game.lab.warnings import warnings_of
from game.rules.level import SIDES, Level, Side
from game.rules.terrain import Tile
from game.text.chances import percent
from game.text.numbers import listed, plural, with_minus


class Picture(NamedTuple):
    title: str
    level: Level
    marks: Sequence[tuple[str, Tile]] = ()
    gains: Mapping[Tile, float] | None = None


@dataclass(frozen=True)
class Answer:
    command: str
    title: str
    run: str  # how many battles, and with which seed
    verdict: str
    table: Table
    note: str
    pictures: list[Picture]
    json: Json
    warnings: list[str] = field(default_factory=list)


def points(difference: Difference) -> str:
    """`+12 (+7 to +17)`: points of win rate, and the 95% interval."""
    if not difference.battles:
        return "-"
    value, low, high = (round(100 * each) for each in difference[:3])
    return with_minus(f"{value:+} ({low:+} to {high:+})")


def compared(search: Comparison, names: Sequence[str], files: Sequence[str]) -> Answer:
    trials = search.trials
    found = [search.difference(trial) for trial in trials]
    rows = [
        [
            name,
            _rate(trial, "red"),
            points(each) if number else "",
            _rate(trial, "blue"),
            f"{trial.tally.mean_rounds:.1f}",
        ]
        for number, (name, trial, each) in enumerate(zip(names, trials, found, strict=True))
    ]
    sentences = [
        f"Red wins {plural(round(100 * abs(each.value)), 'point')} {'more' if each.value > 0 else 'less'} often "
        f"in {name} than in {names[0]}."
        if each.is_clear
        else f"These battles do not tell {name} from {names[0]}."
        for name, each in zip(names[1:], found[1:], strict=True)
    ]
    levels = [
        {"format": FORMAT, "level": name, "file": file, "seed": trial.batch.seed, "complete": search.complete}
        | _result(trial)
        | _difference(each)
        for name, file, trial, each in zip(names, files, trials, found, strict=True)
    ]
    pictures = [
        Picture(name, trial.batch.level, [("", tile) for tile in search.differing_tiles(trial)])
        for name, trial in zip(names, trials, strict=True)
    ]
    return Answer(
        "compare",
        listed(names),
        _run(search, trials[0]),
        " ".join(sentences),
        Table("", ["", "Red wins", "Difference", "Blue wins", "Rounds"], rows),
        "In brackets, the 95% interval. Differences are in points of red's rate, against the first level.",
        pictures,
        _head(search, trials[0]) | {"levels": levels},
        [f"{name}: {text}" for name, trial in zip(names, trials, strict=True) for text in _warnings(trial)],
    )


def advised(search: Advice, title: str, files: Sequence[Path]) -> Answer:
    """`files` has one for each suggestion, or is empty."""
    side, base, found, race = search.side, search.base, search.suggestions, search.race
    tried, trivial = (len(race.entrants), race.trivial) if race else (0, 0)
    verdict = f"As it stands, {side} wins {_rate(base, side)}." if base.tally.battles else "No battle was finished."
    if found and found[0].confirmed and found[0].difference.is_clear:
        verdict += f" The best single change brings that to {percent(found[0].tally.rate(side))}."
    elif search.complete:
        verdict += " No single change clearly helps." if tried else " No change of those kinds can be made."
    note = f"{plural(tried, 'change')} entered the race"
    note += f"; {trivial} refused as trivial or unsound." if trivial else "."
    if race and not race.all_entered:
        note += " A higher --candidates tries more."
    if found and found[0].confirmed:
        note += f" Each figure is from {found[0].difference.battles:,} fresh battles. In brackets, the 95% interval."
    elif found:
        note += " These led when the race was stopped. They are unconfirmed, so their figures flatter them."
    rows = [
        [str(number), each.change.what, percent(each.tally.rate(side)), points(each.difference)]
        if each.confirmed
        else [str(number), each.change.what, f"{each.tally.wins(side)} of {each.tally.battles}", "-"]
        for number, each in enumerate(found, 1)
    ]
    changes = [
        _change(each.change)
        | _difference(each.difference)
        | {"rate": each.tally.rate(side), "confirmed": each.confirmed, "file": str(files[index]) if files else None}
        for index, each in enumerate(found)
    ]
    gains = search.heat()
    data = {"level": title, "side": side, "rate": base.tally.rate(side), "interval": base.tally.interval(side)}
    data |= {"tried": tried, "refused": trivial, "changes": changes, "heat": [[*at, n] for at, n in gains.items()]}
    return Answer(
        "advise",
        title,
        _run(search, base),
        verdict,
        Table("", ["", "Change", f"{side.capitalize()} wins", "Points gained"], rows, labels=2),
        note,
        [Picture("Where a change helps", base.batch.level, _marks([each.change for each in found]), gains)],
        _head(search, base) | data,
        _warnings(base),
    )


def tuned(search: Tuning, title: str, file: Path | None, best: bool) -> Answer:
    """`best` says that the aim was the highest rate, and not a target."""
    side, result = search.goal.side, search.result
    rows = [["", "As it was", percent(search.start.tally.rate(side))]] if search.steps else []
    rows += [[str(number), change.what, percent(rate)] for number, (change, rate) in enumerate(search.steps, 1)]
    changes = [change for change, _ in search.steps]
    data: Json = {"level": title, "side": side, "target": None if best else search.goal.rate}
    data |= {"reached": None if best else search.outcome == "reached", "outcome": search.outcome}
    data |= {"confirmed": search.confirmed, "file": file and str(file), "rate_before": search.start.tally.rate(side)}
    data["changes"] = [_change(change) | {"rate": rate} for change, rate in search.steps]
    for each in SIDES:
        data |= {f"{each}_rate": result.tally.rate(each), f"{each}_interval": result.tally.interval(each)}
    fresh = f"{result.tally.battles:,} fresh battles" if search.confirmed else "the race that chose it, and may flatter"
    return Answer(
        "tune",
        title,
        _run(search, result),
        _tuning_verdict(search, best),
        Table("", ["", "Change", f"{side.capitalize()} wins"], rows, labels=2),
        f"The final rate is from {fresh}. In brackets, the 95% interval.",
        [Picture("Before", search.start.batch.level), Picture("After", result.batch.level, _marks(changes))],
        _head(search, result) | data,
        _warnings(result),
    )


def _tuning_verdict(search: Tuning, best: bool) -> str:
    goal = search.goal
    if not search.result.tally.battles:
        return "No battle was finished."
    made = plural(len(search.steps), "change") if search.steps else "no change"
    now = f"With {made}, {goal.side} wins {_rate(search.result, goal.side)}"
    cannot = f"{100 * goal.rate:g}% could not be reached. {now}."
    others = [kind for kind in KINDS if kind not in search.kinds]
    match search.outcome:
        case None:
            return f"{now} so far."
        case "reached":
            return f"{now}." if best else f"{now}: within {100 * goal.tolerance:g} points of {100 * goal.rate:g}%."
        case "out-of-changes":
            return f"{f'{now}.' if best else cannot} A higher --most-changes may go further."
        case "no-change-helps":
            if best:
                return f"{now}. No further change that was tried helps."
            more = f", or --allow {listed(others, most=len(KINDS))} too" if others else ""
            return f"{cannot} No further change that was tried comes nearer: try more --candidates{more}."
        case _:
            assert_never(search.outcome)


def _head(search: Search, trial: Trial) -> Json:
    commanders = {"red": trial.batch.red, "blue": trial.batch.blue}
    head = {"format": FORMAT, "seed": trial.batch.seed, "complete": search.complete, "battles": search.fought}
    return head | {"commanders": commanders}


def _run(search: Search, trial: Trial) -> str:
    battles = f"{search.fought:,} battles in all" if search.complete else f"stopped after {search.fought:,} battles"
    return f"{battles}, {trial.batch.red} against {trial.batch.blue}, seed {trial.batch.seed}"


def _rate(trial: Trial, side: Side) -> str:
    return rate_text(trial.tally.wins(side), trial.tally.battles)


def _result(trial: Trial) -> Json:
    return result_json(BatchResult(sim_cells(trial.batch, None)[0], trial.tally))


def _warnings(trial: Trial) -> list[str]:
    return [f"{each.text} Seed {each.seed} shows it." for each in warnings_of(trial.batch.level, trial.tally)]


def _difference(found: Difference) -> Json:
    return {"difference": found.value, "difference_interval": [found.low, found.high], "paired_battles": found.battles}


def _change(change: Change) -> Json:
    return {"what": change.what, "kind": change.kind, "at": change.at}


def _marks(changes: Sequence[Change]) -> list[tuple[str, Tile]]:
    return [(str(number), change.at) for number, change in enumerate(changes, 1) if change.at]
