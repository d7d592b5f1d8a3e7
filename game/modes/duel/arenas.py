"""Arenas: levels in which only the map, the rules and each side's first tile count."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from game.errors import AtBayError
from game.files import levels
from game.files.fighters import NamedKit
from game.paths import LEVELS
from game.rules.arms import arms_of
from game.rules.footing import footings, gap_between
from game.rules.ground import GROUNDS, Ground
from game.rules.level import OTHER, SIDES, Fighter, Level, Side
from game.rules.steps import route

PLAIN_ARENAS = {Ground.TIGHT: "catacomb", Ground.RESTRICTED: "fencing-hall", Ground.OPEN: "lists"}
"""For each ground, the arena that is made of that ground alone."""

_COLOURS = {side: side.capitalize() for side in SIDES}


def load_arena(name: str | Path) -> Level:
    """A shipped arena by its name, or any level by its name or path."""
    path = levels.find(name)
    level = levels.load(path)
    pair = tuple(next(man for man in level.fighters if man.side == side) for side in SIDES)
    if route(level.board, pair[0].at, pair[1].at) is None:
        raise AtBayError(f"{path}: this is no arena, since there is no way from red's first fighter to blue's")
    limit = None if level.objective or level.defender else level.round_limit
    return Level(
        level.map, pair, levels.title(level, path), level.briefing, limit, rules=level.rules, decor=level.decor
    )


def plain_arena(ground: Ground = Ground.RESTRICTED) -> Level:
    return load_arena(LEVELS / "arenas" / f"{PLAIN_ARENAS[ground]}.toml")


def shipped_arenas() -> list[Level]:
    """Sorted from the tightest ground to the most open, each ground's plain arena first."""
    paths = sorted(levels.shipped("arenas"), key=lambda path: path.stem not in PLAIN_ARENAS.values())
    return sorted(map(load_arena, paths), key=lambda arena: GROUNDS.index(ground_of(arena)))


def ground_of(arena: Level) -> Ground:
    """The commonest ground on the route between the two fighters, which is where they are likely to meet."""
    red, blue = (man.at for man in arena.fighters)
    tiles = (red, *(route(arena.board, red, blue) or ()))
    return Counter(filter(None, map(arena.board.ground, tiles))).most_common(1)[0][0]


def armed(arena: Level, red: NamedKit, blue: NamedKit, players: Mapping[Side, str] = _COLOURS) -> Level:
    """The level for one bout: the arena with these two kits. A fighter with no name of his own takes his player's."""
    fighters = []
    for man, pick in zip(arena.fighters, (red, blue), strict=True):
        needs_player = not pick.name or red.name == blue.name
        name = f"{players[man.side]} {pick.name}".strip() if needs_player else pick.name
        fighters.append(Fighter(man.side, man.at, pick.kit, name))
    return replace(arena, fighters=tuple(fighters))


def in_reach(level: Level, first: Side) -> Level:
    """A bout's level with the pair walked towards each other, a step each in turn, until one can attack the other.

    `first` takes the odd step, if there is one. Two who can reach each other nowhere on the way end side by side.
    """
    red, blue = level.fighters
    arms = arms_of(level.rules, red.kit), arms_of(level.rules, blue.kit)
    way, stepping = deque((red.at, *(route(level.board, red.at, blue.at) or (blue.at,)))), first
    while len(way) > 2 and not footings(*arms, gap_between(level.board, {}, "red", way[0], way[-1])):
        (way.popleft if stepping == "red" else way.pop)()
        stepping = OTHER[stepping]
    return replace(level, fighters=(replace(red, at=way[0]), replace(blue, at=way[-1])))
