"""The part of a report that says whether the line held: sentences, tables, JSON and the flows on the map."""

from collections import Counter
from collections.abc import Iterator
from statistics import median_low
from typing import Any
from xml.etree.ElementTree import Element

from game.design.findings import tile_list
from game.lab.line import line_of, nearest_front
from game.lab.report.markup import tag
from game.lab.stats import Tally
from game.rules.level import SIDES, Level
from game.rules.notation import kit_text
from game.rules.terrain import Tile
from game.rules.winning import defending_side
from game.text.chances import percent
from game.text.names import names_of
from game.text.numbers import listed

_LEAST_FLOW = 0.03  # of the heaviest
_LABEL_STEPS = 3


def line_json(level: Level, tally: Tally) -> dict[str, Any] | None:
    """None if the level has no line, or no battle was fought."""
    line = line_of(level, defending_side(level))
    if not line or not tally.battles:
        return None
    rounds, tiles = Counter[int](), Counter[Tile]()
    for (round_, tile), count in sorted(tally.line.breaches.items()):
        rounds[round_] += count
        tiles[tile] += count
    attackers = tally.battles * sum(man.side == line.attacker for man in level.fighters)
    return {
        "breached": rounds.total() / tally.battles,
        "first_breach": median_low(rounds.elements()) if rounds else None,
        "breach_rounds": list(rounds.items()),
        "breach_tiles": [[*tile, count] for tile, count in tiles.most_common()],
        "routes": [
            {"posts": front, "share": tally.line.routes[index] / attackers} for index, front in enumerate(line.fronts)
        ],
    }


def opening_json(level: Level, tally: Tally) -> dict[str, Any] | None:
    """None if the attackers kept to the planner's own ways, or to the designer's routes."""
    for via, last_rounds, _ in tally.line.openings:
        sent = [id_ for id_ in level.roster if id_ in dict(last_rounds)]
        return {"side": level.roster[sent[0]].side, "via": via, "fighters": sent}
    return None


def line_sentences(level: Level, tally: Tally) -> list[str]:
    return [*_opening_sentences(level, tally), *_breach_sentences(level, tally)]


def _opening_sentences(level: Level, tally: Tally) -> list[str]:
    if not (opening := opening_json(level, tally)):
        return []
    side, sent, names = opening["side"], opening["fighters"], names_of(level)
    everyone = len(sent) == sum(man.side == side for man in level.fighters) > 1
    who = "everyone" if everyone else listed([names[id_] for id_ in sent], most=3)
    via = list(opening["via"])
    return [f"{side.capitalize()} opens by sending {who} by way of {via}: of the openings tried, that did best."]


def _breach_sentences(level: Level, tally: Tally) -> list[str]:
    if not (line := line_json(level, tally)):
        return []
    held = "The line was never breached."
    if line["breached"]:
        held = (
            f"The line was breached in {percent(line['breached'])} of the battles, typically in round "
            f"{line['first_breach']}, and most often at {line['breach_tiles'][0][:2]}."
        )
    routes = [
        f"{percent(each['share'])} came at {tile_list(each['posts'])}" for each in line["routes"] if each["share"]
    ]
    if (idle := 1 - sum(each["share"] for each in line["routes"])) > 0.005:
        routes.append(f"{percent(idle)} never fought")
    return [held, f"Of the attackers, {'; '.join(routes)}."]


def fighters_json(level: Level, tally: Tally) -> list[dict[str, Any]]:
    deeds, names, battles = tally.line.deeds, names_of(level), max(1, tally.battles)
    return [
        {
            "id": id_,
            "name": names[id_],
            "side": man.side,
            "at": man.at,
            "kit": kit_text(man.kit),
            "falls": deeds[id_, "fell"] / battles,
            "falls_in_round": deeds[id_, "fell_in"] / deeds[id_, "fell"] if deeds[id_, "fell"] else None,
            "dealt": deeds[id_, "dealt"] / battles,
            "taken": deeds[id_, "taken"] / battles,
            "felled": deeds[id_, "felled"] / battles,
        }
        for id_, man in level.roster.items()
    ]


def route_marks(level: Level, tally: Tally) -> list[tuple[str, Tile]]:
    """Each route's share of the attackers, on its heaviest flow a little before the line."""
    line, found = line_of(level, defending_side(level)), line_json(level, tally)
    if not line or not found:
        return []
    marks, flows, taken = [], tally.line.flows(line.attacker), line.behind | {man.at for man in level.fighters}
    for index, route in enumerate(found["routes"]):
        walks = level.open_board.walks_to(*route["posts"])
        steps = [step for step in flows if step[1] not in taken and nearest_front(level, line, step[1]) == index]
        if steps and route["share"] >= 0.005:
            _, tile = max(steps, key=lambda step: flows[step] / (1 + abs(walks[step[1]] - _LABEL_STEPS)))
            marks.append((percent(route["share"]), tile))
    return marks


def flow_marks(level: Level, tally: Tally) -> Iterator[Element]:
    """A stroke for each step from tile to tile, wider the more fighters take it."""
    flows = {side: tally.line.flows(side) for side in SIDES}
    most = max((count for each in flows.values() for count in each.values()), default=1)
    for side in SIDES:
        strokes = (
            tag(
                "path",
                tag("title", f"{list(a)} to {list(b)}: {count / tally.battles:.2g} {side} a battle"),
                d=f"M{a[0] + 0.5} {a[1] + 0.5}L{b[0] + 0.5} {b[1] + 0.5}",
                stroke_width=0.03 + 0.45 * count / most,
            )
            for (a, b), count in flows[side].items()
            if count >= _LEAST_FLOW * most
        )
        yield tag(f"g.flow.{side}", strokes)
