"""`atbay odds A B`, in words or as JSON."""

import json
from math import isinf

from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from game.cli.app import results
from game.cli.lab_runs import late_progress_bar
from game.lab.odds_request import Contender, OddsRequest
from game.odds.advice import Adviser
from game.odds.handicap import find_handicap
from game.odds.report import DuelReport, PositionReport, odds_data, position_data, reach_penalties, report
from game.odds.solver import on_progress
from game.rules.arms import arms_of
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.ruleset import Ruleset
from game.text.actions import action_names
from game.text.chances import mix_text, percent
from game.text.handicaps import handicap_text
from game.text.kits import extras, skills_text
from game.text.numbers import signed

Pair = tuple[Contender, Contender]


def print_json(rules: Ruleset, pair: Pair, grounds: list[Ground], every_position: bool, target: int | None) -> None:
    """With a `target`, each ground also has the handicap that gives the first fighter that chance."""
    kits = pair[0].kit, pair[1].kit
    penalties = {
        "at_bay": reach_penalties(rules, kits, inside=False),
        "inside": reach_penalties(rules, kits, inside=True),
    }
    header = {"fighters": [each.key for each in pair], "edition": rules.edition, "reach_penalty": penalties}
    by_ground = {}
    for ground, duel in zip(grounds, _reports(rules, kits, grounds, every_position), strict=True):
        by_ground[ground] = odds_data(duel.odds) | {"positions": [position_data(solved) for solved in duel.positions]}
        if target:
            found = find_handicap(rules, kits, ground, target)
            health, attack = found.changes(rules, kits)
            values = {"health": found.health, "attack": found.attack, "health_change": health, "attack_change": attack}
            by_ground[ground]["handicap"] = values | odds_data(found.odds) | {"reached": found.reached}
    body = {"ground": grounds[0]} | by_ground[grounds[0]] if len(grounds) == 1 else {"grounds": by_ground}
    print(json.dumps(header | body))


def print_handicaps(rules: Ruleset, pair: Pair, grounds: list[Ground], target: int) -> None:
    names, kits = _names(pair), (pair[0].kit, pair[1].kit)
    results.print(f"{names[0]} against {names[1]}: the handicap for {target}–{100 - target}", style="bold")
    for ground, duel in zip(grounds, _reports(rules, kits, grounds), strict=True):
        found = find_handicap(rules, kits, ground, target)
        chances = f"{names[0]} has {duel.odds.chance:.1%} without it, and {found.odds.chance:.1%} with it."
        results.print(Text.assemble("\n", (f"{ground.title()} ground", "bold"), f": {chances}"))
        for name, health, attack in zip(names, *found.changes(rules, kits), strict=True):
            results.print(f"  {name}: {handicap_text(health, attack)}")
        results.print("  As flags: --health={},{} --attack={},{}".format(*found.health, *found.attack))
        if not found.reached:
            results.print("  No change of health and Attack within the limits comes nearer.")


def _names(pair: Pair) -> tuple[str, str]:
    first, second = (each.short_name for each in pair)
    return (f"{first} A", f"{second} B") if first == second else (first, second)


def print_text(request: OddsRequest, pair: Pair, grounds: list[Ground]) -> None:
    first, second = pair
    names = _names(pair)
    adviser = Adviser(request.rules, (first.kit, second.kit), names)
    reports = _reports(request.rules, adviser.kits, grounds)
    results.print(f"{names[0]} against {names[1]}, with best play on both sides", style="bold")
    for name, fighter in zip(names, pair, strict=True):
        results.print(f"{name}: {_kit_summary(request.rules, fighter.kit)}")
    if options := request.changed_options():
        results.print(f"Rules: {', '.join(options)}")
    results.print(adviser.reach(), end="\n\n")
    results.print(_overview_table(names, reports))
    for each in reports:
        _print_ground(adviser, each, each.positions if len(grounds) == 1 else ())
    if len(grounds) > 1:
        results.print("\nAdd --ground G for the best orders at every range, for each way that Speed can fall.")
    else:
        results.print("\nWhere orders are mixed, pick one at random in those shares: then no foe can read you.")
        if any(any(row.roll.opening) for solved in reports[0].positions for row in solved.rolls):
            results.print(
                f"An opening is {signed(request.rules.numbers.opening)} on a Close, for winning the Speed row."
            )


def _reports(
    rules: Ruleset, kits: tuple[Kit, Kit], grounds: list[Ground], every_position: bool = False
) -> list[DuelReport]:
    """Solve the duel on each ground, with a progress bar in per cent if that takes a while."""
    passes = 0.0

    def advance(share: float) -> None:
        nonlocal passes
        passes += share
        show(round(100 * passes / (2 * len(grounds))), 100)

    with late_progress_bar("Solving the duel") as show:
        token = on_progress.set(advance)
        try:
            return [report(rules, kits, ground, every_position) for ground in grounds]
        finally:
            on_progress.reset(token)


def _kit_summary(rules: Ruleset, kit: Kit) -> str:
    hand = arms_of(rules, kit).main
    skills = skills_text(hand.speed, hand.attack, hand.parry)
    return ", ".join(filter(None, (extras(kit), f"health {kit.health}", skills)))


def _overview_table(names: tuple[str, str], reports: list[DuelReport]) -> Table:
    has_draws = any(each.odds.draw for each in reports)
    table = _new_table("Ground")
    titles = [f"{name} wins" for name in names] + (["Stand-off"] if has_draws else [])
    for title in (*titles, "Rounds"):
        table.add_column(Text(title), justify="right", overflow="fold")
    for each in reports:
        chances = [each.odds.win, each.odds.loss] + ([each.odds.draw] if has_draws else [])
        rounds = "endless" if isinf(each.odds.rounds) else f"{each.odds.rounds:.1f}"
        table.add_row(each.ground.title(), *(f"{chance:.1%}" for chance in chances), rounds)
    return table


def _print_ground(adviser: Adviser, duel: DuelReport, positions: tuple[PositionReport, ...]) -> None:
    title = f"{duel.ground.title()} ground"
    if not duel.positions:
        results.print(Text.assemble("\n", (title, "bold"), ": neither can attack here, so they never fight."))
        return
    results.print(Text.assemble("\n", (title, "bold"), f": they meet at {adviser.place(duel.positions[0].position)}."))
    for who in (0, 1):
        results.print(Padding(Text(adviser.plan(duel, who)), (0, 0, 0, 2), expand=False))
    for solved in positions:
        heading = f"At {adviser.place(solved.position)}"
        results.print(Text.assemble("\n", (heading, "bold"), f": {adviser.names[0]} wins {percent(solved.odds.win)}"))
        results.print(_rolls_table(adviser, solved))


def _rolls_table(adviser: Adviser, solved: PositionReport) -> Table:
    table = _new_table("Speed roll", "Chance", *adviser.names, "Wins")
    table.columns[1].justify = table.columns[4].justify = "right"
    names = action_names(solved.position.distance == 1)
    for row in solved.rolls:
        mixes = (mix_text(mix, names).replace(", ", "\n") for mix in row.mixes)
        cells = adviser.roll(solved.position, row.roll), percent(row.chance), *mixes, percent(row.odds.win)
        table.add_row(*map(Text, cells))
    return table


def _new_table(*titles: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in titles:
        table.add_column(Text(title), overflow="fold")
    return table
