"""Changes to a level's fighters, each a pure function from Level to Level."""

from collections.abc import Container
from dataclasses import replace

from game.design.bands import Band, band_of
from game.design.placement import place_bands
from game.editor import references
from game.editor.positions import nearest_tile
from game.files.levels import drawable
from game.modes.builder import SecondHand, equip_main, equip_second
from game.rules.kit import Kit, skill_with
from game.rules.level import MOST_WAYPOINTS, OTHER, Fighter, Level, Side, Stance
from game.rules.ruleset import Ruleset
from game.rules.terrain import Tile
from game.rules.walks import NO_WALK
from game.rules.weapons import family

TARGET_NAME = "Captain"


def fighter_at(level: Level, tile: Tile) -> int | None:
    """The index in `level.fighters` of the fighter on that tile."""
    return next((index for index, fighter in enumerate(level.fighters) if fighter.at == tile), None)


def is_free(level: Level, tile: Tile) -> bool:
    return level.board.is_floor(tile) and fighter_at(level, tile) is None


def place(level: Level, fighter: Fighter) -> Level:
    return replace(level, fighters=(*level.fighters, fighter)) if is_free(level, fighter.at) else level


def move(level: Level, index: int, to: Tile) -> Level:
    """Move a fighter. If the tile is occupied, the two swap places."""
    if not level.board.is_floor(to):
        return level
    fighters = list(level.fighters)
    if (other := fighter_at(level, to)) is not None:
        fighters[other] = replace(fighters[other], at=fighters[index].at)
    fighters[index] = replace(fighters[index], at=to)
    return replace(level, fighters=tuple(fighters))


def copy(level: Level, index: int, to: Tile | None = None) -> Level:
    """Append an unnamed copy of a fighter, on `to` or else on the nearest free tile."""
    model = level.fighters[index]
    to = to or nearest_tile(level.board, model.at, lambda tile: is_free(level, tile))
    return place(level, replace(model, at=to, name="")) if to else level


def remove(level: Level, index: int) -> Level:
    return remove_all(level, {index})


def remove_all(level: Level, indices: Container[int]) -> Level:
    return references.with_fighters(level, (each for at, each in enumerate(level.fighters) if at not in indices))


def update(level: Level, index: int, fighter: Fighter) -> Level:
    """Replace the fighter at `index`. Events and objectives follow his new name."""
    fighters = (*level.fighters[:index], fighter, *level.fighters[index + 1 :])
    return references.with_fighters(references.follow_name(level, index, fighter.name), fighters)


def with_unique_name(level: Level, index: int) -> Level:
    """Give the fighter a name that nobody else has, so that an event or an objective can use it."""
    fighter, taken = level.fighters[index], {other.name for at, other in enumerate(level.fighters) if at != index}
    return update(level, index, replace(fighter, name=references.unused_name(fighter.name or TARGET_NAME, taken)))


def why_not_named(level: Level, index: int, name: str) -> str | None:
    """A name that an event or an objective uses must stay one fighter's."""
    old, cited = level.fighters[index].name, references.cited_names(level)
    if name == old:
        return None
    if old in cited and not name:
        return "An event or an objective needs his name."
    taken = any(other.name == name for other in level.fighters)
    return "Another fighter has that name." if taken and cited & {old, name} else None


def toggle_waypoint(level: Level, index: int, tile: Tile) -> Level:
    """Take the tile out of a fighter's route, or else add it at the end, if he can walk there."""
    fighter = level.fighters[index]
    if tile in fighter.route:
        return clear_waypoints(level, {tile}, {index})
    if not _can_walk(level, fighter, tile) or len(fighter.route) >= MOST_WAYPOINTS:
        return level
    return update(level, index, replace(fighter, route=(*fighter.route, tile)))


def move_waypoint(level: Level, index: int, tile: Tile, to: Tile) -> Level:
    fighter = level.fighters[index]
    route = tuple(to if each == tile else each for each in fighter.route)
    return update(level, index, replace(fighter, route=route)) if _can_walk(level, fighter, to) else level


def clear_waypoints(level: Level, tiles: Container[Tile], indices: Container[int]) -> Level:
    """Take these tiles out of those fighters' routes."""
    fighters = (
        replace(each, route=tuple(tile for tile in each.route if tile not in tiles)) if index in indices else each
        for index, each in enumerate(level.fighters)
    )
    return replace(level, fighters=tuple(fighters))


def _can_walk(level: Level, fighter: Fighter, tile: Tile) -> bool:
    board = drawable(level).open_board
    return board.is_floor(tile) and board.is_floor(fighter.at) and board.walk(tile, fighter.at) != NO_WALK


def set_band(level: Level, side: Side, band: Band) -> Level:
    """Give a side these kits, in order. Spare fighters are removed, and new ones are placed near the rest."""
    own = [index for index, fighter in enumerate(level.fighters) if fighter.side == side]
    kits = dict(zip(own, band, strict=False))
    fighters = [
        replace(fighter, kit=kits.get(index, fighter.kit))
        for index, fighter in enumerate(level.fighters)
        if index in kits or fighter.side != side
    ]
    if len(band) > len(own):
        foes = band_of(level, OTHER[side]) or band[:1]
        placed = place_bands(drawable(level), *((band, foes) if side == "red" else (foes, band)))
        fighters += [fighter for fighter in placed.fighters if fighter.side == side][len(own) :]
    return references.with_fighters(level, fighters)


def set_stance(level: Level, side: Side, stance: Stance) -> Level:
    fighters = tuple(replace(each, stance=stance) if each.side == side else each for each in level.fighters)
    return replace(level, fighters=fighters)


def with_main(rules: Ruleset, kit: Kit, weapon: str) -> Kit:
    return _retrained(rules, kit, equip_main(rules, kit, weapon))


def with_second(rules: Ruleset, kit: Kit, hand: SecondHand, weapon: str | None) -> Kit:
    return _retrained(rules, kit, equip_second(kit, hand, weapon))


def _retrained(rules: Ruleset, old: Kit, new: Kit) -> Kit:
    """A fighter with custom skills keeps them, and gains the standard ones for each newly carried weapon."""
    if new.skills is None or not {new.weapon, new.second or new.weapon} <= rules.by_id.keys():
        return new
    known = {skill.weapon for skill in new.skills} | {family(weapon) for weapon in (old.weapon, old.second) if weapon}
    fresh = {family(weapon): weapon for weapon in (new.weapon, new.second) if weapon and family(weapon) not in known}
    standard = replace(new, skills=None)
    return replace(new, skills=(*new.skills, *(skill_with(rules, standard, weapon) for weapon in fresh.values())))
