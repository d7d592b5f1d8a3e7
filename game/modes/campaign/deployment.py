"""Who fights in a battle and where he stands, and the level that results."""

from dataclasses import replace

from game.errors import AtBayError
from game.files.progress import Member, Progress
from game.modes.campaign.definition import BAND, FOE, Chapter
from game.rules.level import EFFECTS, Fighter, Level
from game.rules.terrain import Tile, distance
from game.text.names import with_strangers_named


def lineup(progress: Progress, chapter: Chapter) -> list[Member]:
    """Those who fight, in the band's order. If there is not room for all, the most injured and the newest sit out."""
    willing = [member for member in progress.band if not member.resting] or progress.band
    chosen = sorted(willing, key=lambda member: len(member.injuries))[: chapter.room]
    return [member for member in willing if member in chosen]


def sit_out(progress: Progress, name: str) -> Progress:
    """Leave him out of the battle, which is a rest. Anyone for whom there was no room takes his place."""
    if all(member.resting or member.name == name for member in progress.band):
        raise AtBayError("somebody has to fight")
    return progress.with_member(replace(progress.member(name), resting=True))


def join_in(progress: Progress, chapter: Chapter, name: str) -> Progress:
    """Put him in the battle. If there is no room, the most injured or the newest of the others sits out."""
    others = [member for member in lineup(progress, chapter) if member.name != name]
    fighting = {name, *(each.name for each in sorted(others, key=lambda each: len(each.injuries))[: chapter.room - 1])}
    return replace(progress, band=tuple(replace(each, resting=each.name not in fighting) for each in progress.band))


def level_fighters(progress: Progress, chapter: Chapter) -> dict[str, Fighter]:
    """For each of the lineup, the level's fighter whose place he takes: his own, or else one that is vacant.

    One for whom no place is left gets a plain one, beside the first.
    """
    band, own = lineup(progress, chapter), {place.name: place for place in chapter.places}
    names = {member.name for member in band}
    vacant = (place for place in chapter.places if place.name not in names)
    return {
        member.name: own.get(member.name) or next(vacant, Fighter(BAND, chapter.places[0].at, member.kit))
        for member in band
    }


def places(progress: Progress, chapter: Chapter) -> dict[str, Tile]:
    """Each fighter's tile: the free tile of the zone nearest to his stored place."""
    found: dict[str, Tile] = {}
    for name, man in level_fighters(progress, chapter).items():
        wanted = progress.places.get(name, man.at)
        found[name] = min((distance(wanted, tile), tile) for tile in chapter.zone - set(found.values()))[1]
    return found


def placed(progress: Progress, chapter: Chapter, name: str, tile: Tile) -> Progress:
    """Move a member to a tile, swapping with any friend there. A tile outside the zone changes nothing."""
    if tile not in chapter.zone:
        return progress
    now = places(progress, chapter)
    swapped = {friend: now[name] for friend, at in now.items() if at == tile}
    return replace(progress, places=now | swapped | {name: tile})


def step_from(progress: Progress, chapter: Chapter, name: str, way: Tile) -> Tile:
    """The nearest free tile of the zone in the direction `way`, or else the member's own tile."""
    now = places(progress, chapter)
    x, y = now[name]

    def ahead(tile: Tile) -> int:
        return (tile[0] - x) * way[0] + (tile[1] - y) * way[1]

    def aside(tile: Tile) -> int:
        return abs((tile[0] - x) * way[1] - (tile[1] - y) * way[0])

    free = sorted(tile for tile in chapter.zone - set(now.values()) if ahead(tile) > 0)
    return min(free, key=lambda tile: (aside(tile) > 0, ahead(tile) + aside(tile)), default=(x, y))


def battle_level(progress: Progress, chapter: Chapter, *, from_afar: bool = False) -> Level:
    """The chapter's level, with the band as it is now, and without the named enemies who are dead.

    Unless it is seen `from_afar`, its nameless men have names that no earlier battle on this road has used.
    """
    at, slain = places(progress, chapter), progress.slain
    band = [
        replace(man, name=name, at=at[name], kit=progress.member(name).fighting_kit)
        for name, man in level_fighters(progress, chapter).items()
    ]
    level = chapter.level
    if not from_afar:
        level = with_strangers_named(level, len(progress.victories), [man.name for man in band])
    others = [man for man in level.fighters if man not in chapter.places]
    return _with_fighters(level, (*band, *(man for man in others if man.side != FOE or man.name not in slain)))


def _with_fighters(level: Level, fighters: tuple[Fighter, ...]) -> Level:
    """The level with those fighters, and without whatever refers to one who is gone."""
    names, groups = {man.name for man in fighters}, {man.group for man in fighters}
    events = [
        replace(
            event,
            message=event.message if not event.arrive or event.arrive in groups else "",  # it tells of their coming
            arrive=event.arrive if event.arrive in groups else "",
            stance=event.stance if event.stance and event.stance.group in groups else None,
        )
        for event in level.events
        if event.falls is None or event.falls in names
    ]
    objectives = [
        replace(goal, count=min(goal.count, sum(man.side == goal.side for man in fighters)))
        for goal in level.objectives
        if goal.kind != "slay" or goal.target in names
    ]
    kept = tuple(event for event in events if any(getattr(event, effect) for effect in EFFECTS))
    return replace(level, fighters=fighters, events=kept).with_objectives(*objectives)
