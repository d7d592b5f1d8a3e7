"""Says when a tally should not be believed, and which battle shows why."""

from typing import NamedTuple, assert_never

from game.lab.doubts import DOUBTS, Doubt
from game.lab.stats import Tally
from game.rules.level import Level
from game.text.names import names_of
from game.text.numbers import listed, plural

_IDLE_SHARE = 0.5  # somebody is often left over; it is a warning when the same man is, this often


class LabWarning(NamedTuple):
    kind: Doubt
    battles: int  # in which it was seen
    seed: int  # of one of them
    fighters: tuple[str, ...]  # ids, the most often concerned first
    headline: str
    text: str


def warnings_of(level: Level, tally: Tally) -> list[LabWarning]:
    return [warning for kind in DOUBTS if tally.doubts[kind] and (warning := _warning(level, tally, kind))]


def _warning(level: Level, tally: Tally, kind: Doubt) -> LabWarning | None:
    counts = {id_: count for id_ in level.roster if (count := tally.doubted[kind, id_])}
    if kind == "never_fought":
        counts = {id_: count for id_, count in counts.items() if count >= _IDLE_SHARE * tally.battles}
        if not counts:
            return None
    fighters = tuple(sorted(counts, key=lambda id_: -counts[id_]))
    names, battles, seed = names_of(level), tally.doubts[kind], tally.doubt_seeds[kind, ""]
    who = listed([names[id_] for id_ in fighters], most=3) if fighters else ""
    of_all = f"of {plural(tally.battles, 'battle')}"
    match kind:
        case "pacing":
            headline = "Pacing"
            text = (
                f"In {battles:,} {of_all} a fighter marched to and fro and got nowhere ({who}). "
                "Those results show a commander at a loss, not the level."
            )
        case "no_blow":
            headline = "No blow struck"
            text = (
                f"In {battles:,} {of_all} no blow was struck. Those results say nothing of the weapons or the ground."
            )
        case "never_fought":
            headline, battles, seed = "Some never fought", counts[fighters[0]], tally.doubt_seeds[kind, fighters[0]]
            often = f"In {battles:,}" if len(set(counts.values())) == 1 else f"In up to {battles:,}"
            text = f"{often} {of_all} {who} never fought. The rates say little of a fighter who takes no part."
        case _:
            assert_never(kind)
    return LabWarning(kind, battles, seed, fighters, headline, text)
