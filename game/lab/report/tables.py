"""A report's sentences and tables, as plain text that the terminal and the page both show."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from game.lab.doubts import DOUBTS
from game.lab.report.line_report import fighters_json
from game.lab.report.results import BatchResult, Report
from game.lab.stats import Blow, Tally, interval
from game.lab.variations import value_text
from game.rules.ground import RANGE_NAMES
from game.rules.level import OTHER, SIDES, Side
from game.rules.ruleset import LATEST_EDITION
from game.rules.winning import defending_side
from game.text.chances import percent
from game.text.commands import quoted
from game.text.editions import edition_name
from game.text.numbers import noun_for, plural

_NO_DATA = "-"
SWAPS = {
    "sides": "Sides swapped: each band, with its commander, takes the other's place, colour, stances and task",
    "commanders": "Commanders swapped: each band stays where it is, and is led by the other's commander",
}


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    labels: int = 1  # how many columns at the left are words, not numbers


def rate_text(wins: int, battles: int) -> str:
    """`62% (55–69)`: a rate and its 95% interval."""
    if not battles:
        return _NO_DATA
    low, high = interval(wins, battles)
    return f"{percent(wins / battles)} ({100 * low:.0f}–{100 * high:.0f})"


def round_step(rounds: int, most: int) -> int:
    """The smallest step of 1, 2, 5, 10, 20... that divides `rounds` into at most `most` parts."""
    steps = (unit * int(10**power) for power in count() for unit in (1, 2, 5))
    return next(step for step in steps if step * most >= rounds)


def bands_line(result: BatchResult, side: Side) -> str:
    task = ", defending" if side == defending_side(result.level) else ""
    return f"{side.capitalize()}: {result.band(side)} ({result.commander(side)}{task})"


def run_line(report: Report) -> str:
    if not report.complete:
        return f"stopped after {report.battles:,} of {report.asked * len(report.results):,} battles, seed {report.seed}"
    each = f" in each of {len(report.results)} cells" if report.axes else " each way" if report.swap else ""
    edition, *others = {result.level.rules.edition for result in report.results}
    older = "" if others or edition == LATEST_EDITION else f", {edition_name(edition)}"
    return f"{report.asked:,} {noun_for(report.asked, 'battle')}{each}, seed {report.seed}{older}"


def verdict(result: BatchResult) -> str:
    tally, side = result.tally, result.focus_side
    if not tally.battles:
        return "No battle was finished."
    low, high = tally.interval(side)
    text = (
        f"{side.capitalize()} wins {percent(tally.rate(side))} of the battles (95% interval {low:.0%} to {high:.0%})."
    )
    if defending_side(result.level) is None:
        return f"{text} Blue wins {percent(tally.rate('blue'))}."
    if timeout_wins := tally.wins(side, "round-limit"):
        share = percent(timeout_wins / tally.wins(side))
        text += f" It owes {share} of those wins to the round limit of {result.level.last_round}."
    if held := tally.holds_until(side):
        text += f" It has an even chance or better of lasting {plural(held, 'round')}."
    return text


def swap_table(report: Report) -> Table:
    first = report.results[0]
    rows = []
    for side, wins in zip(SIDES, report.combined_wins(), strict=True):
        who = first.commander(side) + (f" with {first.band(side)}" if report.swap == "sides" else "")
        ways = zip((side, OTHER[side]), (result.tally for result in report.results), strict=True)
        rates = {colour: rate_text(tally.wins(colour), tally.battles) for colour, tally in ways}
        rows.append([who, rates["red"], rates["blue"], rate_text(wins, report.battles)])
    return Table("Wins both ways", ["", "As red", "As blue", "In all"], rows)


def outcomes_table(tally: Tally) -> Table:
    def row(side: Side | None) -> list[str]:
        low, high = tally.interval(side)
        causes = [f"{tally.wins(side, cause):,}" for cause in ("rout", "objective", "round-limit")]
        name = f"{side.capitalize()} wins" if side else "Draws"
        left = f"{tally.survivors(side):.1f}" if side else ""
        return [name, f"{tally.rate(side):.1%}", f"{100 * low:.1f}–{100 * high:.1f}", *causes, left]

    header = ["", "Share", "95% interval", "Rout", "Objective", "Time-out", "Survivors"]
    return Table("Outcomes", header, [row(side) for side in (*SIDES, None)])


def rounds_line(result: BatchResult) -> str:
    tally = result.tally
    return (
        f"Rounds: mean {tally.mean_rounds:.1f}, median {tally.rounds_by(0.5)}, longest {tally.rounds_by(1)}, "
        f"limit {result.level.last_round}. Time-outs: {tally.timeouts:,}."
    )


def standing_table(result: BatchResult) -> Table:
    """About ten points of the curve, with a bar for the defence, or for both sides if there is none."""
    tally, defence = result.tally, defending_side(result.level)
    curves = {side: tally.standing(side) for side in ([defence] if defence else SIDES)}
    last = tally.rounds_by(1)
    step = round_step(last, 10)
    rows = []
    for round_ in [*range(step, last, step), last]:
        row = [str(round_)]
        for curve in curves.values():
            chance = curve[round_ - 1]
            bar = "█" * round(chance * (width := 40 // len(curves) ** 2))
            row += [rate_text(round(chance * tally.battles), tally.battles), bar.ljust(width, "·")]
        rows.append(row)
    header = ["Round", *(text for side in curves for text in (f"{side.capitalize()} stands", ""))]
    return Table("The chance of being unbeaten as a round ends", header, rows, labels=0)


def wounds_table(tally: Tally) -> Table:
    rows = []
    for side in SIDES:
        for weapon in sorted({blow.weapon for blow in tally.hits if blow.side == side}):
            blows = [Blow(side, weapon, distance) for distance in RANGE_NAMES]
            counts = [tally.hits[blow] for blow in blows]
            counts += [sum(each[blow] for blow in blows) for each in (tally.damage, tally.kills)]
            rows.append([f"{side} {weapon}", *(f"{n / tally.battles:.2f}" if n else _NO_DATA for n in counts)])
    ranges = [f"{name} {distance}" for distance, name in RANGE_NAMES.items()]
    return Table("Wounds dealt in a battle: hits by range and tiles", ["", *ranges, "Damage", "Felled"], rows)


def fighters_table(result: BatchResult) -> Table:
    rows = [
        [
            f"{man['side']} {man['name']} {list(man['at'])}",
            man["kit"],
            percent(man["falls"]),
            f"{man['falls_in_round']:.1f}" if man["falls"] else _NO_DATA,
            *(f"{man[key]:.1f}" for key in ("dealt", "taken", "felled")),
        ]
        for man in fighters_json(result.level, result.tally)
    ]
    header = ["", "", "Falls", "in round", "Damage dealt", "taken", "Foes felled"]
    return Table("Each fighter, in a mean battle", header, rows, 2)


def difficulty_line(report: Report) -> str:
    """Empty if it was not measured."""
    rates = [
        f"{rate_text(each.tally.wins('red'), each.tally.battles)} as {each.batch.red}" for each in report.difficulty
    ]
    return f"Difficulty: a player of red wins {' and '.join(rates)}." if rates else ""


def watch_commands(report: Report, result: BatchResult) -> list[tuple[str, str]]:
    """A label and a command to watch a typical battle of each outcome. Empty if the level differs from its file."""
    if not (command := _play_command(report, result)):
        return []
    seeds = ((f"{side} win" if side else "draw", result.tally.typical(side)) for side in (*SIDES, None))
    return [(f"A typical {what}", f"{command} {seed}") for what, seed in seeds if seed is not None]


def warning_lines(report: Report, result: BatchResult) -> list[tuple[str, str]]:
    """Each warning, with a command to watch a battle that shows it. If there is none, the warning names the seed."""
    command = _play_command(report, result)
    recorded = "; --record writes its replay" if not result.batch.record else ""
    return [
        (f"{each.text} Watch one:", f"{command} {each.seed}")
        if command
        else (f"{each.text} One has seed {each.seed}{recorded}.", "")
        for each in result.warnings
    ]


def sweep_warnings(report: Report) -> list[str]:
    """One line for each kind of warning: in how many cells it is raised, and the worst of them."""
    lines = []
    for kind in DOUBTS:
        if found := [(each, result) for result in report.results for each in result.warnings if each.kind == kind]:
            worst, result = max(found, key=lambda pair: pair[0].battles)
            cells = f"{len(found)} of {plural(len(report.results), 'cell')}"
            lines.append(
                f"{worst.headline} in {cells}, most with {result.cell.label} (seed {worst.seed}). {worst.text}"
            )
    return lines


def _play_command(report: Report, result: BatchResult) -> str:
    """All but the seed. Empty if the level differs from its file."""
    if not report.source or report.axes or result.level is not report.results[0].level:
        return ""
    return f"atbay play {quoted(report.source)} --red {result.batch.red} --blue {result.batch.blue} --seed"


def _wins(result: BatchResult) -> str:
    return rate_text(result.tally.wins(result.focus_side), result.tally.battles)


def _lasts(result: BatchResult) -> str:
    held = result.tally.holds_until(result.focus_side)
    return f"all {result.level.last_round}" if held is None else str(held)


def _cell_text(show: Callable[[BatchResult], str], result: BatchResult) -> str:
    return show(result) if result.tally.battles else _NO_DATA


def sweep_list(report: Report) -> Table:
    """One row for each cell."""
    side = report.results[0].focus_side
    columns: dict[str, Callable[[BatchResult], str]] = {
        f"{side.capitalize()} wins": _wins,
        "Lasts": _lasts,
        f"{OTHER[side].capitalize()} wins": lambda each: percent(each.tally.rate(OTHER[side])),
        "Draws": lambda each: percent(each.tally.rate(None)),
        "Time-outs": lambda each: percent(each.tally.timeouts / each.tally.battles),
        "Rounds": lambda each: f"{each.tally.mean_rounds:.1f}",
        "Left": lambda each: " : ".join(f"{each.tally.survivors(own):.1f}" for own in (side, OTHER[side])),
    }
    if not report.complete:
        columns["Battles"] = lambda each: f"{each.tally.battles:,}"
    rows = [
        [*map(value_text, result.cell.values.values()), *(_cell_text(show, result) for show in columns.values())]
        for result in report.results
    ]
    return Table("", [*(axis.name for axis in report.axes), *columns], rows, labels=len(report.axes))


def sweep_legend(report: Report) -> str:
    side = report.results[0].focus_side
    return (
        f"In brackets, the 95% interval. Lasts: the rounds that {side} survives at least half the time. "
        f"Left: mean survivors, {side} : {OTHER[side]}."
    )


def sweep_grids(report: Report) -> list[Table]:
    """For two axes: the first down the side, the second across the top."""
    down, across = report.axes
    side = report.results[0].focus_side
    header = [f"{down.name} \\ {across.name}", *map(value_text, across.values)]
    titles = f"{side.capitalize()} wins (95% interval)", f"Rounds that {side} lasts at least half the time"
    return [
        Table(
            title,
            header,
            [
                [value_text(value), *(_cell_text(show, result) for result in row)]
                for value, row in zip(down.values, report.rows(), strict=True)
            ],
        )
        for title, show in zip(titles, (_wins, _lasts), strict=True)
    ]


def fixed_line(report: Report) -> str:
    """What is the same in every cell of a sweep."""
    lines = [{bands_line(result, side) for result in report.results} for side in SIDES]
    lines.append({f"Round limit {result.level.last_round}" for result in report.results})
    return ". ".join(line for variants in lines if len(variants) == 1 for line in variants)
