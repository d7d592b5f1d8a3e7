"""Design warnings: problems that leave a level playable, but probably not as its designer intended."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import ceil

from game.ai.stances import GUARD_RANGE
from game.design.event_warnings import door_warnings, event_warnings
from game.design.findings import (
    Finding,
    fighters_text,
    penalty_text,
    region_numbers,
    suits_range,
    tile_list,
    tiles_of,
    valid_fighters,
    weapons_of,
)
from game.design.hiding import hiding_warnings
from game.design.map_builder import block
from game.rules.arms import arms_of
from game.rules.footing import Gap, hindrance
from game.rules.ground import EXTENDED, GROUNDS, LONGEST_RANGE, Ground
from game.rules.level import OTHER, SIDES, Fighter, Level, Objective, Side
from game.rules.terrain import Terrain, distance
from game.rules.walks import NO_WALK

FightersBySide = dict[Side, list[Fighter]]


def design_warnings(level: Level, *, arena: bool = False) -> list[Finding]:
    """In a draft with faults, only the valid parts are checked. An `arena` is for duels, and needs no attacker."""
    fighters = valid_fighters(level)
    if not fighters:
        return []
    bands: FightersBySide = {side: [fighter for fighter in fighters if fighter.side == side] for side in SIDES}
    found = [*event_warnings(level, fighters), *door_warnings(level, fighters)]
    level = level.with_doors_open()
    if all(bands.values()):
        found += [*_contact_warnings(level, bands), *(() if arena else _stalemate_warnings(level, bands))]
        if not arena and not {"cannot-meet", "cut-off", "too-far"} & {each.code for each in found}:
            found += hiding_warnings(level, bands)
    found += _stance_warnings(bands)
    for objective in level.objectives:
        if objective.kind != "slay" and bands[objective.side]:
            found += _goal_warnings(level, objective, bands[objective.side])
    if level.rules.options.ranges:
        found += _weapon_warnings(level, fighters)
    return found


def _steps_per_round(level: Level, fighter: Fighter) -> int:
    return max(1, arms_of(level.rules, fighter.kit).move)


def _contact_warnings(level: Level, bands: FightersBySide) -> Iterator[Finding]:
    region = region_numbers(level.board)
    occupied = {side: {region[fighter.at] for fighter in bands[side]} for side in SIDES}
    across = (
        _fights_across(level, bands, occupied)
        if occupied["red"] != occupied["blue"]
        else {side: set() for side in SIDES}
    )
    if occupied["red"].isdisjoint(occupied["blue"]):
        everyone = tiles_of(bands["red"] + bands["blue"])
        if across["red"]:
            text = (
                "The sides cannot walk to each other, and can fight only across water, a pit or a low barrier. "
                "Add a crossing."
            )
            yield Finding("no-crossing", text, everyone)
        else:
            text = "The sides cannot meet: no walk joins them, and no weapon reaches across. Open a way between them."
            yield Finding("cannot-meet", text, everyone)
            return
    for side in SIDES:
        in_play = occupied[OTHER[side]] | across[side]
        if cut_off := [fighter for fighter in bands[side] if region[fighter.at] not in in_play]:
            text = f"No foe can reach {fighters_text(cut_off)}, so {OTHER[side]} can never beat the whole band."
            yield Finding("cut-off", text, tiles_of(cut_off))
            targets = (level.roster.get(level.target_of(objective) or "") for objective in level.objectives)
            for target in (target for target in targets if target and target in cut_off):
                yield Finding(
                    "unreachable-goal",
                    f"The goal is unreachable: nobody can slay {fighters_text([target])}.",
                    (target.at,),
                )
    walks = level.board.walks_to(*tiles_of(bands["blue"]))
    apart = min(walks[fighter.at] for fighter in bands["red"])
    pace = sum(max(_steps_per_round(level, fighter) for fighter in bands[side]) for side in SIDES)
    if apart != NO_WALK and ceil((apart - EXTENDED) / pace) >= level.last_round:
        text = f"The sides are {apart} steps apart, and cannot meet before the round limit of {level.last_round}."
        yield Finding("too-far", text)


def _fights_across(level: Level, bands: FightersBySide, occupied: dict[Side, set[int]]) -> dict[Side, set[int]]:
    """For each side, the regions from which it can fight a foe in another region, across whatever stops only feet."""
    board, region = level.board, region_numbers(level.board)
    weapons = defaultdict(set)
    for fighter in bands["red"] + bands["blue"]:
        weapons[fighter.side, region[fighter.at]].update(weapons_of(level.rules, fighter.kit))
    gap_terrain = (Terrain.WATER, Terrain.PIT, Terrain.LOW_BARRIER)
    gap_tiles = [(x, y) for y, row in enumerate(board.rows) for x, char in enumerate(row) if char in gap_terrain]
    shore = {(x + dx, y + dy) for dx, dy in block(-1, -1, 3, 3) for x, y in gap_tiles} & region.keys()
    offsets = block(-EXTENDED, -EXTENDED, 2 * EXTENDED + 1, 2 * EXTENDED + 1)
    blue_shore = {tile for tile in shore if region[tile] in occupied["blue"]}
    found: dict[Side, set[int]] = {side: set() for side in SIDES}
    for x, y in shore:
        own = region[x, y]
        if own not in occupied["red"] or (occupied["red"] | occupied["blue"]) == {own}:
            continue
        for to in blue_shore.intersection([(x + dx, y + dy) for dx, dy in offsets]):
            far = region[to]
            if far == own or (own in found["red"] and far in found["blue"]) or not (line := board.line((x, y), to)):
                continue
            gap = Gap(line.distance, line.ground)
            if any(
                not hindrance(level.rules.options, weapon, gap) for weapon in weapons["red", own] | weapons["blue", far]
            ):
                found["red"].add(own)
                found["blue"].add(far)
    return found


def _stalemate_warnings(level: Level, bands: FightersBySide) -> Iterator[Finding]:
    can_win = any(not objective.bonus for objective in level.objectives)
    if level.defender is None and not can_win:
        text = "No side has to attack, so careful players will both wait for a draw. Name a defender or an objective."
        yield Finding("no-attacker", text)
    if can_win or any(event.stance for event in level.events):
        return

    def stays(fighter: Fighter) -> bool:
        if fighter.stance == "advance" or (fighter.route and fighter.stance != "fall-back"):
            return False
        near = GUARD_RANGE if fighter.stance == "guard" else EXTENDED
        foes = [foe.at for foe in bands[OTHER[fighter.side]] if distance(fighter.at, foe.at) <= near]
        if fighter.stance == "guard":
            return all(level.board.walk(tile, fighter.at) > near for tile in foes)
        return not foes

    waiting = [side for side in SIDES if all(map(stays, bands[side]))]
    if level.defender and (attacker := OTHER[level.defender]) in waiting:
        text = f"{attacker.capitalize()} has to attack, but none of its fighters has the stance advance."
        yield Finding("attacker-waits", text, tiles_of(bands[attacker]))
    elif len(waiting) == len(SIDES):
        yield Finding("attacker-waits", "No fighter has the stance advance, so the AI will start no fight.")


def _stance_warnings(bands: FightersBySide) -> Iterator[Finding]:
    for side, band in bands.items():
        if lost := [fighter for fighter in band if fighter.stance == "fall-back" and not fighter.route]:
            text = f"The stance fall-back needs a route to give ground along: without one, a {side} fighter only holds."
            yield Finding("no-route", text, tiles_of(lost))
        spare = [fighter for fighter in band if fighter.stance == "reserve"]
        if spare and all(fighter.stance != "hold" for fighter in band):
            text = f"{side.capitalize()} has a reserve, but nobody with the stance hold whose post he could take."
            yield Finding("no-post", text, tiles_of(spare))


def _goal_warnings(level: Level, objective: Objective, band: list[Fighter]) -> Iterator[Finding]:
    region, side = region_numbers(level.board), objective.side
    goal = tuple(tile for tile in objective.goal if tile in region)
    if not goal:
        return
    walks = level.board.walks_to(*goal)
    arrivals = sorted(
        (level.late_groups.get(fighter.group) or 0) + ceil(walks[fighter.at] / _steps_per_round(level, fighter))
        for fighter in band
        if walks[fighter.at] != NO_WALK
    )
    needed = max(1, min(objective.count, len(band))) if objective.kind == "escape" else 1
    if len(arrivals) < needed:
        able = f"only {len(arrivals)} of the {needed} who must escape" if arrivals else f"no {side} fighter"
        yield Finding("unreachable-goal", f"The goal is unreachable: {able} can walk to it.", goal)
        return
    own = {region[fighter.at] for fighter in band}
    if lost := tuple(tile for tile in goal if region[tile] not in own):
        yield Finding("unreachable-goal", f"Part of the goal is unreachable for {side}: {tile_list(lost)}.", lost)
    soonest = max(1, arrivals[needed - 1]) + (objective.rounds - 1 if objective.kind == "hold" else 0)
    if soonest > level.last_round:
        text = f"Even unopposed, {side} needs {soonest} rounds for its objective, and the limit is {level.last_round}."
        yield Finding("goal-too-far", text, goal)
    elif soonest == 1 and arrivals[needed - 1] == 0 and not objective.bonus:
        text = f"{side.capitalize()} starts on its goal, and can win in the first round by standing still."
        yield Finding("won-at-once", text, goal)


def _weapon_warnings(level: Level, fighters: list[Fighter]) -> Iterator[Finding]:
    region, grounds = region_numbers(level.board), level.board.grounds
    tile_counts = Counter((number, grounds[y][x]) for (x, y), number in region.items())
    cramped = defaultdict(list)
    for fighter in fighters:
        # A range needs a line of its ground, which a stray tile or two cannot give.
        usable = [ground for ground in Ground if tile_counts[region[fighter.at], ground] >= LONGEST_RANGE[ground]]
        ground = max(level.board.ground(fighter.at) or Ground.TIGHT, *usable, Ground.TIGHT, key=GROUNDS.index)
        if not any(suits_range(weapon, LONGEST_RANGE[ground]) for weapon in weapons_of(level.rules, fighter.kit)):
            cramped[fighter.side, fighter.kit.weapon, ground].append(fighter)
    for (_, weapon, ground), group in cramped.items():
        penalty = penalty_text(level.rules.by_id[weapon], LONGEST_RANGE[ground])
        text = (
            f"No ground suits the {weapon} of {fighters_text(group)}: the roomiest within a walk is "
            f"{ground.capitalize()}, where it {penalty}. Add a sidearm, or room to swing."
        )
        yield Finding("unsuited-weapon", text, tiles_of(group))
