"""What a rivalry's matches add up to: the score, streaks, favourite kits and habits."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from game.files.rivalries import Rivalry
from game.rules.orders import Action


@dataclass(frozen=True, slots=True)
class PlayerRecord:
    name: str
    matches: int  # won
    bouts: int  # won
    streak: int  # matches won in a row, up to the last
    best_streak: int
    kits: list[tuple[str, int]]  # with the bouts fought in each, the commonest first
    habits: list[tuple[Action, float]]  # each order's share, the commonest first


def record_of(rivalry: Rivalry, name: str) -> PlayerRecord:
    key = name.casefold()
    showings = [each for match in rivalry.matches for each in match.players if each.name.casefold() == key]
    won = [(match.winner or "").casefold() == key for match in rivalry.matches]
    runs = [sum(run) for _, run in groupby(won)]
    orders = sum((Counter(each.orders) for each in showings), Counter[Action]())
    return PlayerRecord(
        name,
        sum(won),
        sum(each.bouts for each in showings),
        runs[-1],
        max(runs),
        Counter(kit for each in showings for kit in each.kits).most_common(),
        [(action, count / orders.total()) for action, count in orders.most_common()],
    )


def standing(rivalry: Rivalry) -> str:
    """`Ann leads 3–1 in matches. Ann has won the last 2.`"""
    ahead, behind = sorted((record_of(rivalry, name) for name in rivalry.names), key=lambda each: -each.matches)
    score = f"{ahead.matches}–{behind.matches} in matches"
    level = ahead.matches == behind.matches
    lead = f"{ahead.name} and {behind.name} stand {score}." if level else f"{ahead.name} leads {score}."
    streaks = [f"{each.name} has won the last {each.streak}." for each in (ahead, behind) if each.streak > 1]
    return " ".join((lead, *streaks))
