"""Reads a campaign's battles: each one's level, where the band deploys, and what a victory brings."""

from dataclasses import replace
from pathlib import Path

from game.ai.commanders import OPPONENTS
from game.files.levels import SUFFIX, Draft, title
from game.files.levels.tables import TableReader, as_int, as_pair, quote
from game.modes.campaign.definition import BAND, MAP_SIZE, Chapter, Stop
from game.modes.campaign.read_people import MOST_BAND, MOST_HANDS, Cast
from game.modes.campaign.read_values import (
    MOST_ITEMS,
    MOST_STORY,
    items,
    money,
    one_line,
    one_of_known,
    prose,
    required_name,
    texts,
)
from game.rules.level import Fighter, Level
from game.rules.terrain import Terrain, Tile
from game.text.numbers import plural

BATTLE_KEYS = (
    "level", "opponent", "next", "deploy", "room", "on_map", "pay", "bonus_pay", "prize", "prize_ending", "gives",
    "stop", "question", "risk", "advice", "aftermath", "notes",
)  # fmt: skip
STOP_KEYS = ("name", "sells", "surgeon", "hands", "notes")
_NO_LEVEL = Level((Terrain.WALL.value,))
_ZONE_STEPS = 2  # from the places, if no zone is given
_MOST_DEPLOY = 1_000  # tiles
_MOST_PRIZE = 80  # characters


def read_chapter(
    table: TableReader, id_: str, draft: Draft | None, cast: Cast, ways: tuple[str, ...], laid_out: tuple[int, int]
) -> Chapter:
    """If the level is missing or faulty, the battle's keys are still checked as far as they can be."""
    level = draft.level if draft and not draft.faults else _NO_LEVEL
    friends = cast.friends
    places = tuple(man for man in level.fighters if man.side == BAND and man.name in friends)
    chapter = Chapter(
        id=id_,
        level=replace(level, name=title(level, Path(f"{id_}{SUFFIX}"))),
        places=places,
        zone=_zone(table, level, places),
        room=table.number("room", len(places), 1, MOST_BAND + MOST_HANDS),
        next=ways,
        on_map=_on_map(table) or laid_out,
        opponent=table.word("opponent", OPPONENTS) or "veteran",
        pay=money(table, "pay"),
        bonus_pay=money(table, "bonus_pay"),
        prize=one_line(table, "prize", _MOST_PRIZE),
        prize_ending=prose(table, "prize_ending"),
        gives=items(table, "gives"),
        stop=_stop(table, cast),
        question=prose(table, "question"),
        risk=prose(table, "risk"),
        advice=prose(table, "advice"),
        aftermath=prose(table, "aftermath", MOST_STORY),
    )
    if chapter.prize_ending and not chapter.prize:
        table.require("prize", '"the colours"')
    if places:
        _check_against_level(table, chapter)
    return chapter


def _check_against_level(table: TableReader, chapter: Chapter) -> None:
    places, room, tiles = len(chapter.places), chapter.room, len(chapter.zone)
    if room < places:
        table.fault("room", f"must be at least {places}, the level's places for the band, not {room}")
    elif tiles < room and (*table.place, "deploy") not in table.collector.guessed:
        table.fault("room", f"the band has {plural(tiles, 'tile')} to deploy on, too few for {room}: widen `deploy`")
    for key, reward in (("bonus_pay", chapter.bonus_pay), ("prize", chapter.prize)):
        if reward and not chapter.bonuses:
            table.fault(key, 'it cannot be won: the level has no objective with side = "red" and bonus = true')


def _zone(table: TableReader, level: Level, places: tuple[Fighter, ...]) -> frozenset[Tile]:
    """A late fighter's tile stays in it, since a gap would give an ambush away."""
    board, tiles, area = level.board, {place.at for place in places}, 0
    if "deploy" in table:
        for left, top, right, bottom in _blocks(table):
            columns, rows = range(left, min(right + 1, board.width)), range(top, min(bottom + 1, board.height))
            if (area := area + len(columns) * len(rows)) > _MOST_DEPLOY:
                table.fault("deploy", f"its blocks cover more than the limit of {_MOST_DEPLOY:,} tiles")
                break
            block = {(x, y) for x in columns for y in rows if board.is_floor((x, y))}
            if places and not block:
                size = f"the map is {board.width} by {board.height}"
                table.fault("deploy", f"there is no floor in {[left, top, right, bottom]}; {size}")
            tiles |= block
    else:
        for _ in range(_ZONE_STEPS):
            tiles |= {step for tile in tiles for step in board.steps(tile)}
    others = (man for man in level.fighters if man not in places and man.group not in level.late_groups)
    return frozenset(tiles - {man.at for man in others})


def _blocks(table: TableReader) -> list[list[int]]:
    """A list of blocks, or just one."""
    typed, blocks = table.values["deploy"], []
    listed = typed if isinstance(typed, list) and any(isinstance(each, list) for each in typed) else [typed]
    if len(listed) > MOST_ITEMS:
        table.fault("deploy", f"it lists {len(listed)} blocks, and the limit is {MOST_ITEMS}")
        return []
    for each in listed if typed != [] else ():
        numbers = list(map(as_int, each)) if isinstance(each, list) else []
        edges = [edge for edge in numbers if edge is not None and edge >= 0]
        if len(edges) == len(numbers) == 4 and edges[0] <= edges[2] and edges[1] <= edges[3]:
            blocks.append(edges)
        else:
            table.fault("deploy", f"a block is [left, top, right, bottom], such as [1, 2, 4, 7], not {quote(each)}")
    return blocks


def _on_map(table: TableReader) -> tuple[int, int] | None:
    if "on_map" not in table:
        return None
    point = as_pair(table.values["on_map"])
    if point is None or not all(0 <= value <= most for value, most in zip(point, MAP_SIZE, strict=True)):
        typed = quote(table.values["on_map"])
        table.fault("on_map", f"must be [across, down], from [0, 0] to {list(MAP_SIZE)}, not {typed}")
    return point


def _stop(battle: TableReader, cast: Cast) -> Stop | None:
    if "stop" not in battle:
        return None
    table = battle.table("stop", STOP_KEYS, {"pay": "to the battle, above its stop"})
    for_hire = [hand.member.name for hand in cast.hands]
    hands = (one_of_known(table, "hands", typed, for_hire, "hand") for typed in texts(table, "hands"))
    return Stop(
        name=required_name(table, "name", "The Three Tuns"),
        sells=items(table, "sells"),
        surgeon=table.flag("surgeon", False),
        hands=tuple(dict.fromkeys(filter(None, hands))),
    )
