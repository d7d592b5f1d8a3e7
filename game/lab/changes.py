"""The single changes that could be made to a level, the likeliest to matter first."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, zip_longest
from random import Random
from typing import Literal, TypeVar, get_args

from game.design.findings import suits_range
from game.design.map_builder import block
from game.files.levels import MOST_FIGHTERS, MOST_ROUNDS
from game.lab.stats import Tally
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.kit import Kit
from game.rules.level import DOOR_STRENGTH, OTHER, SIDES, STANCES, Door, Fighter, Level, Side
from game.rules.terrain import DOORS, Terrain, Tile, distance
from game.rules.walks import NO_WALK
from game.rules.weapons import Weapon, family
from game.text.names import names_of

Kind = Literal["tile", "door", "weapon", "post", "stance", "count", "limit"]
KINDS: tuple[Kind, ...] = get_args(Kind)
USUAL_KINDS: tuple[Kind, ...] = ("tile", "door", "weapon", "post", "stance")
_SHARES: dict[Kind, int] = {"tile": 3, "weapon": 3, "post": 2}  # of the candidates; any other kind has 1
_FARTHEST_MOVE = 3  # steps from a fighter's tile to a new post
_LIMIT_FACTORS = (0.9, 1.1, 0.8, 1.25, 0.65, 1.5, 0.5, 2)
_PLAIN_FLOORS = (Terrain.INDOORS, Terrain.OUTDOORS)
_T = TypeVar("_T")


@dataclass(frozen=True)
class Change:
    kind: Kind
    what: str
    at: Tile | None  # where to mark it on the map
    subject: tuple[str, Tile | str]  # two changes with one subject are alternatives: the second would undo the first
    make: Callable[[], Level]
    nearby: frozenset[Tile] = frozenset()  # where a change of this kind would do much the same

    def resembles(self, other: "Change") -> bool:
        return self.subject == other.subject or (self.kind == other.kind and other.at in self.nearby)

    @cached_property
    def level(self) -> Level:
        """The level with this change made. It may have faults."""
        return self.make()


def single_changes(level: Level, tally: Tally, kinds: Collection[Kind], sides: Collection[Side]) -> Iterator[Change]:
    """The kinds take turns. `tally` shows where the fighting is, and `sides` are those whose fighters may change."""
    source = _Source(level, tally, sides)
    makers: dict[Kind, Callable[[], Iterator[Change]]] = {
        "tile": source.tiles,
        "door": source.doors,
        "weapon": partial(source.for_each_man, source.weapons),
        "post": partial(source.for_each_man, source.posts),
        "stance": partial(source.for_each_man, source.stances),
        "count": partial(source.for_each_man, source.counts),
        "limit": source.limits,
    }
    streams = {kind: makers[kind]() for kind in KINDS if kind in kinds}
    return _in_turns(stream for kind, stream in streams.items() for _ in range(_SHARES.get(kind, 1)))


def _in_turns(streams: Iterable[Iterable[_T]]) -> Iterator[_T]:
    return (each for each in chain.from_iterable(zip_longest(*streams)) if each is not None)


def _around(tile: Tile, reach: int = 1) -> Iterable[Tile]:
    return block(tile[0] - reach, tile[1] - reach, 2 * reach + 1, 2 * reach + 1)


class _Source:
    def __init__(self, level: Level, tally: Tally, sides: Collection[Side]) -> None:
        self.level, self.board, self.tally, self.sides = level, level.board, tally, sides
        self.names = names_of(level)
        self.taken = {man.at for man in level.fighters}
        self.interest = self._interest()

    def _interest(self) -> Counter[Tile]:
        """How much happens on and beside each tile: rounds of fighting in a battle, and fighters who walk by."""
        busy = Counter[Tile]()
        for (_, tile), rounds in sorted(self.tally.fought.items()):
            busy[tile] += 10 * rounds // self.tally.battles
        for man in self.level.fighters:
            for tile in self._walk(man):
                busy[tile] += 2
        interest = Counter(busy)
        for tile, amount in busy.items():
            interest.update(dict.fromkeys((near for near in _around(tile) if near in self.board), amount))
        return +interest

    def _walk(self, man: Fighter) -> Iterator[Tile]:
        """One shortest walk to his side's goal, or else to the nearest foe."""
        board = self.level.open_board
        goals = [tile for each in self.level.objectives if each.side == man.side for tile in each.goal]
        walks = board.walks_to(*(goals or [foe.at for foe in self.level.fighters if foe.side != man.side]))
        tile = man.at
        while 0 < walks[tile] < NO_WALK:
            yield tile
            tile = min(board.steps(tile), key=walks.__getitem__)

    def _free_tiles(self) -> Iterator[Tile]:
        """The tiles of interest that no fighter, route, objective or event depends on."""
        level = self.level
        used = self.taken.union(
            *level.routes.values(),
            *(objective.goal for objective in level.objectives),
            *(event.enters.tiles for event in level.events if event.enters),
        )
        return (tile for tile, _ in self.interest.most_common() if tile not in used)

    def tiles(self) -> Iterator[Change]:
        for tile in self._free_tiles():
            here = self.board.terrain(tile)
            if here is None or here in DOORS:
                continue
            if here in _PLAIN_FLOORS:
                where = f"{list(tile)}, closing the gap" if self._is_gap(tile) else list(tile)
                for terrain in (Terrain.PILLAR if here is Terrain.INDOORS else Terrain.TREE, Terrain.LOW_BARRIER):
                    yield self._paint("tile", f"Put a {terrain.noun} at {where}", tile, terrain)
            elif floors := [each for each in map(self.board.terrain, _around(tile)) if each in _PLAIN_FLOORS]:
                floor = max(_PLAIN_FLOORS, key=floors.count)
                yield self._paint("tile", f"Make floor of the {here.noun} at {list(tile)}", tile, floor)

    def doors(self) -> Iterator[Change]:
        for tile, door in self.level.starting_doors.items():
            name, listed = f"the door at {list(tile)}", Door(tile, door.barred_by, door.strength)
            verb, other = ("Shut", Terrain.SHUT_DOOR) if door.open else ("Open", Terrain.OPEN_DOOR)
            if tile not in self.interest:
                continue
            yield self._paint("door", f"{verb} {name}", tile, other, listed)
            for side in (*SIDES, None):
                if side != door.barred_by:
                    what = f"Let {side} {'shut and bar' if door.open else 'bar'} {name}" if side else f"Unbar {name}"
                    terrain = Terrain.SHUT_DOOR if side else door.terrain
                    yield self._paint("door", what, tile, terrain, replace(listed, barred_by=side))
            for strength in (door.strength * 2, door.strength // 2) if door.barred_by else ():
                what = f"Give {name} strength {strength}, not {door.strength}"
                yield self._paint("door", what, tile, door.terrain, replace(listed, strength=strength))
        for tile in filter(self._is_gap, self._free_tiles()):
            yield self._paint("door", f"Hang a door at {list(tile)}", tile, Terrain.SHUT_DOOR)
            if side := self.level.defender:
                what = f"Hang a door at {list(tile)}, barred by {side}"
                yield self._paint("door", what, tile, Terrain.SHUT_DOOR, Door(tile, side))

    def _is_gap(self, tile: Tile) -> bool:
        """Floor between two barriers, with floor before and behind."""
        x, y = tile
        across, along = ((x - 1, y), (x + 1, y)), ((x, y - 1), (x, y + 1))
        return self.board.terrain(tile) in _PLAIN_FLOORS and any(
            all(map(self.board.is_barrier, posts)) and all(map(self.board.is_floor, way))
            for posts, way in ((across, along), (along, across))
        )

    def _paint(self, kind: Kind, what: str, tile: Tile, terrain: Terrain, door: Door | None = None) -> Change:
        def make() -> Level:
            level, (x, y) = self.level, tile
            rows = (*level.map[:y], level.map[y][:x] + terrain + level.map[y][x + 1 :], *level.map[y + 1 :])
            doors = {each.at: each for each in level.doors}
            if door and (tile in doors or door.barred_by or door.strength != DOOR_STRENGTH):
                doors[tile] = door
            decor = replace(level.decor, props=tuple(prop for prop in level.decor.props if prop.at != tile))
            return replace(level, map=rows, doors=tuple(doors.values()), decor=decor)

        return Change(kind, what, tile, ("tile", tile), make, self._nearby(tile))

    def _nearby(self, tile: Tile) -> frozenset[Tile]:
        """The tiles round it, and if it is in a passage one tile wide, all along and round that."""
        found, edge = {tile}, [tile]
        while edge:
            new = set(_around(edge.pop())) - found
            found |= new
            edge += filter(self._is_gap, new)
        return frozenset(found)

    def for_each_man(self, changes: Callable[[str, Fighter], Iterator[Change]]) -> Iterator[Change]:
        """The fighters take turns, those in the thick of it first."""
        men = [(id_, man) for id_, man in self.level.roster.items() if man.side in self.sides]
        return _in_turns(changes(id_, man) for id_, man in sorted(men, key=lambda each: -self.interest[each[1].post]))

    def _who(self, id_: str) -> str:
        man = self.level.roster[id_]
        return f"{man.side}'s {self.names[id_]} at {list(man.at)}"

    def _swap(self, kind: Kind, what: str, id_: str, *new: Fighter) -> Change:
        """The change that puts `new` in the place of one fighter."""

        def make() -> Level:
            men = chain.from_iterable(new if each == id_ else [man] for each, man in self.level.roster.items())
            return replace(self.level, fighters=tuple(men))

        return Change(kind, what, (new or [self.level.roster[id_]])[-1].at, (kind, id_), make)

    def weapons(self, id_: str, man: Fighter) -> Iterator[Change]:
        """Those that suit the ground on which he fights. A beast keeps its own, and no man gets a beast's."""
        rules = self.level.rules
        held = rules.by_id[man.kit.weapon]
        heat = self.tally.heat(man.side)
        tile = max(heat, key=heat.__getitem__) if heat and man.stance == "advance" else man.post
        longest = LONGEST_RANGE[self.level.open_board.ground(tile) or Ground.TIGHT]
        distinct = {replace(weapon, id=""): weapon for weapon in reversed(rules.weapons) if not weapon.natural}
        distinct.pop(replace(held, id=""), None)
        choice = [each for each in distinct.values() if not rules.options.ranges or suits_range(each, longest)]
        Random(id_).shuffle(choice)  # so that a short list still tries every weapon on somebody
        for weapon in () if held.natural else choice:
            kit = _rearmed(man.kit, weapon)
            lost = "" if (kit.shield, kit.off_hand) == (man.kit.shield, man.kit.off_hand) else ", in both hands"
            what = f"Arm {self._who(id_)} with the {weapon.id}{lost}"
            yield self._swap("weapon", what, id_, replace(man, kit=kit))

    def posts(self, id_: str, man: Fighter) -> Iterator[Change]:
        """Nearby tiles, neither beside a foe nor beyond one. A fighter with a route keeps it, and his place."""
        for tile in () if man.route else self._places(man):
            yield self._swap("post", f"Move {self._who(id_)} to {list(tile)}", id_, replace(man, at=tile))

    def _places(self, man: Fighter) -> list[Tile]:
        foes = [foe.at for foe in self.level.fighters if foe.side == OTHER[man.side]]
        walks = self.board.walks_round([man.at], foes)
        near = (tile for tile in _around(man.at, _FARTHEST_MOVE) if self.board.is_floor(tile))
        free = (tile for tile in near if tile not in self.taken and walks[tile] <= _FARTHEST_MOVE)
        clear = (tile for tile in free if all(distance(tile, foe) > 1 for foe in foes))
        return sorted(clear, key=lambda tile: (-self.interest[tile] / walks[tile], walks[tile]))

    def stances(self, id_: str, man: Fighter) -> Iterator[Change]:
        for stance in STANCES:
            if stance != man.stance and (man.route or stance != "fall-back"):
                yield self._swap(
                    "stance", f"Give {self._who(id_)} the stance {stance}", id_, replace(man, stance=stance)
                )

    def counts(self, id_: str, man: Fighter) -> Iterator[Change]:
        yield self._swap("count", f"Remove {self._who(id_)}", id_)
        if len(self.level.fighters) >= MOST_FIGHTERS:
            return
        for tile in sorted(self._places(man), key=partial(distance, man.at))[:1]:
            twin = replace(man, at=tile, name="")
            what = f"Add a {man.side} fighter like {self.names[id_]} at {list(tile)}"
            make = partial(replace, self.level, fighters=(*self.level.fighters, twin))
            yield Change("count", what, tile, ("tile", tile), make)

    def limits(self) -> Iterator[Change]:
        now = self.level.last_round
        for limit in dict.fromkeys((now - 1, now + 1, *(round(now * factor) for factor in _LIMIT_FACTORS))):
            if limit != now and 1 <= limit <= MOST_ROUNDS:
                make = partial(replace, self.level, round_limit=limit)
                yield Change("limit", f"Set the round limit to {limit}, not {now}", None, ("limit", ""), make)


def _rearmed(kit: Kit, weapon: Weapon) -> Kit:
    """His training goes to the new weapon, unless he has some with it already."""
    skills, old, new = kit.skills, family(kit.weapon), family(weapon.id)
    if skills and all(skill.weapon != new for skill in skills):
        skills = tuple(replace(skill, weapon=new) if skill.weapon == old else skill for skill in skills)
    kit = replace(kit, weapon=weapon.id, skills=skills)
    return kit if weapon.hands == 1 else replace(kit, shield=False, off_hand=None)
