"""One side's plan for a round: an order, with its reason, for everyone whose place is not in a fight.

It follows from the view alone, with no dice, so it can be shown as intent and comes out the same after a save.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache
from operator import attrgetter

from game.ai.assignments import assign, attack_costs
from game.ai.door_delays import door_delays
from game.ai.hints import Hint
from game.ai.lazy import lazy
from game.ai.planner.breaking_doors import bring_the_axe
from game.ai.planner.breaking_off import cannot_answer, press_on, relief
from game.ai.planner.clock import Clock
from game.ai.planner.commitment import LONGEST_PATH, goes_there_again, kept_path, marched, turning_cost
from game.ai.planner.contact import let_the_best_lead, take_places
from game.ai.planner.costs import costs_of
from game.ai.planner.grid import grid_of
from game.ai.planner.ground import better_ground, can_wait, should_draw, walks_to_ground
from game.ai.planner.openings import Opening
from game.ai.planner.ranges import Ranges, needs_room
from game.ai.planner.sharing import Share, share_out
from game.ai.planner.shutting_doors import break_the_line, shut_on_pursuers
from game.ai.planner.threats import TURN, Threats, threats_of
from game.ai.planner.traffic import make_way, share_exits, stop_dodging, stop_pacing
from game.ai.planner.ways import Foe, Ways, ways_of
from game.ai.stances import FIGHT, Assignment
from game.rules.doors import pursuit_board
from game.rules.level import OTHER, Objective, Side
from game.rules.orders import WAIT, Action, Order, march, pursue
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.walks import NO_WALK, Walks

_FOLLOW_RANGE = 12  # tiles within which a fighter marches after one foe, wherever that foe goes
_ROUNDS_TO_CLEAR = 5  # that must be left, beyond the walk to a goal, to fight for the way there
_STRENGTH_TO_CLEAR = 0.6  # a side with less than this share of its foes' health runs for the goal instead

_AT = attrgetter("at")
_foe = lru_cache(maxsize=4096)(Foe)  # quicker to look up than to build
_STAYS = Hint(WAIT, "This is the place to be.")
_DRAWS = Hint(Order(Action.DRAW), "The other weapon suits the ground ahead, and out of a fight both are kept.")
_RANGE = "Cannot fight them toe to toe, so seeks a range that will do."


class SidePlan:
    """`busy` are unengaged fighters whom the commander has already given an order to stand."""

    def __init__(self, view: View, side: Side, busy: Collection[str] = (), opening: Opening | None = None) -> None:
        self.view, self.side, self.clock = view, side, Clock(view)
        self.foes = view.band(OTHER[side])
        self.compared_wounds = False  # whether any order so far turns on which foe is the more hurt
        self.free: list[FighterState] = []
        self.fighting: list[FighterState] = []
        for man in view.band(side):
            (self.fighting if view.engagements[man.id] or man.id in busy else self.free).append(man)
        self._doors = door_delays(view, side)
        self.assignments = assign(view, side, self._steps_to_goal)
        for man in view.band(side) if view.level.objectives else ():
            if self.assignments[man.id].unless_barred and self._clears_the_way(man, self.assignments[man.id].goals):
                self.assignments[man.id] = FIGHT._replace(route=self.assignments[man.id].route)
        if opening and (sent := opening.sent(view)):
            self.assignments |= {id_: self.assignments[id_]._replace(route=(opening.via,)) for id_ in sent}
        self._posts = {man.at: man.id for man in self.free if self.assignments[man.id].keeps(man.at)}

    @lazy
    def standing(self) -> set[Tile]:
        """The tiles of those who will not march."""
        return {man.at for man in self.fighting}.union(self._posts)

    @lazy
    def to_foes(self) -> Walks:
        return self.view.board.walks_to(*[foe.at for foe in self.foes])

    @lazy
    def ways(self) -> Ways:
        view, extras = self.view, attack_costs(self.view, self.foes)
        foes = [
            _foe(foe.at, view.arms[foe.id], bool(view.engagements[foe.id]) or self._is_posted(foe), extra)
            for foe, extra in zip(self.foes, extras, strict=True)
        ]
        return ways_of(view.board, tuple(foes), map(_AT, self.fighting), self._posts, self._doors)

    @lazy
    def _threats(self) -> Threats:
        return self._threats_with(self._posts) if self._posts else self._threats_before_posts

    @lazy
    def _threats_before_posts(self) -> Threats:
        return self._threats_with(())

    def _threats_with(self, posts: Collection[Tile]) -> Threats:
        foes = tuple([(foe.at, self.view.arms[foe.id]) for foe in self.foes])
        return threats_of(self.view.board, foes, map(_AT, self.fighting), posts, self._doors)

    @lazy
    def _is_strong_enough(self) -> bool:
        return can_clear_a_way(self.view, self.side)

    def _clears_the_way(self, man: FighterState, goals: tuple[Tile, ...]) -> bool:
        """Whether he attacks with the rest, because foes bar his best route to the goal and there is time to beat them.

        Men who push past foes take blows without giving any, and come up one at a time.
        """
        if man.at in goals or not self._is_strong_enough:
            return False
        steps, first_stop = self._threats_before_posts.first_stop(man.at, goals)
        # A foe may stop him on the way out itself, and he still leaves by it.
        is_barred = steps > 2 and first_stop < steps + (self.assignments[man.id].kind != "reach")
        return is_barred and self.clock.allows(steps + 1, self.view.arms[man.id].move, _ROUNDS_TO_CLEAR)

    def _steps_to_goal(self, man: FighterState, objective: Objective) -> int:
        """What it costs him to get to the objective's goal, by the route that he would take."""
        view, costs = self.view, self._threats_before_posts.past(*objective.goal)
        if (cost := costs[man.at]) in (0, NO_WALK):
            return cost
        return cost + turning_cost(view, man, costs) + (TURN if view.engagements[man.id] else 0)

    def orders(self) -> dict[str, Hint]:
        """The whole plan, as the veteran follows it."""
        hints = self.breaks_off()
        if not self.free:
            return hints
        errands, attackers = self.errands()
        hints = errands | hints
        if attackers:
            hints |= self._wait_on_better_ground(attackers) or self.attack(self.share_out(attackers))
        return self.completed(hints)

    def completed(self, hints: dict[str, Hint]) -> dict[str, Hint]:
        """Those orders, changed where a door or a friend's way calls for it."""
        if self.fighting:
            hints = hints | stop_pacing(self.view, lambda: self._threats, self.assignments, hints)
        elif self.view.level.defender != self.side:
            hints = hints | stop_dodging(self.view, self.assignments, hints)
        if self.view.doors:
            hints = hints | bring_the_axe(self.view, hints)
            hints |= shut_on_pursuers(self.view, self.assignments, hints)
        posts = {
            at: id_ for at, id_ in self._posts.items() if hints[id_] in (_STAYS, (WAIT, self.assignments[id_].stays))
        }
        return hints | make_way(self.view, posts, self.standing, self.assignments, hints) if posts else hints

    def errands(self) -> tuple[dict[str, Hint], list[FighterState]]:
        """Orders for the unengaged who have a tile to go to or a weapon to see to; and the rest, who attack."""
        hints, attackers = {}, []
        for man in self.free:
            if hint := self._errand(man, self.assignments[man.id]):
                hints[man.id] = hint
            else:
                attackers.append(man)
        if sum(self.assignments[id_].kind == "reach" for id_ in hints) > 1:
            hints |= share_exits(self.view, self._threats, self.assignments, hints)
        return hints, attackers

    def share_out(self, attackers: list[FighterState]) -> dict[str, Share]:
        return share_out(self.view, self.clock, self.ways, attackers)

    def attack(self, shares: Mapping[str, Share]) -> dict[str, Hint]:
        """Marches along those ways. Men who get there in the same round make for different tiles."""
        view, ways, grid, hints, claimed = self.view, self.ways, self.ways.grid, {}, 0
        for id_, share in shares.items():
            man, why, allowance = view.fighters[id_], _reason(share), view.allowance(id_)
            if not ways.fighting and (foe := self._foe_to_follow(man, share)):
                hints[id_] = Hint(pursue(foe.id), why)
                continue
            length = LONGEST_PATH if share.detour or ways.fighting or self._doors else allowance
            path = kept_path(view, man, share.costs) or share.costs.path(man.at, length, view.sides)
            may_follow = bool(ways.fighting)
            if claimed and claimed & grid.set_of(path[:allowance]):
                aside = share.way.costs_with([(TURN, claimed)])
                if aside[man.at] <= share.costs[man.at] + 2:
                    path, may_follow = aside.path(man.at, length, view.sides), False
            if stop := grid.first_in(ways.near, path[:allowance]):
                claimed |= 1 << grid.place(path[stop - 1])
            # A March after a foe goes by any shortest walk, and could end behind a friend who is fighting.
            is_clear = may_follow and stop and not ways.fighting & grid.around(grid.set_of(path[:-1] or [man.at]))
            if is_clear and (foe := self._foe_to_follow(man, share)):
                hints[id_] = Hint(pursue(foe.id), why)
            else:
                hints[id_] = Hint(march(path), why)
        return hints | self._assault(shares, hints) if self._keep_their_ground else hints

    @property
    def _keep_their_ground(self) -> bool:
        roster = self.view.level.roster
        return any(roster[foe.id].stance != "advance" for foe in self.foes)

    def _assault(self, shares: Mapping[str, Share], hints: Mapping[str, Hint]) -> dict[str, Hint]:
        """Where foes keep to posts, the attackers can choose who meets them, and from which tile."""
        if self._doors:  # at a shut door, the heaviest weapon goes first
            is_shut = self.view.board.is_barrier
            shares = {id_: share for id_, share in shares.items() if not any(map(is_shut, hints[id_].order.path))}
        view, why = (
            self.view,
            "Only one can fight in the gap, so a friend with a better weapon for it goes first.",
        )
        changed = {id_: Hint(march(path), why) for id_, path in let_the_best_lead(view, self.ways, shares).items()}
        routes = {
            id_: hints[id_].order.path or share.costs.path(view.fighters[id_].at, view.allowance(id_), view.sides)
            for id_, share in shares.items()
            if id_ not in changed
        }
        why = "Attacks from the tile that deals most and takes least."
        places = take_places(view, self.side, self.ways, routes)
        return changed | {id_: Hint(march(path), why) for id_, path in places.items()}

    def go_to(self, man: FighterState, goals: tuple[Tile, ...]) -> Order:
        """A March to the nearest goal: clear of the foes, if that leaves him time to get there."""
        if man.at in goals:
            return WAIT
        view, grid, costs = self.view, self._threats.grid, self._threats.past(*goals)
        allowance = view.allowance(man.id)
        in_time = self.clock.allows
        if not (in_time(costs[man.at], allowance) or in_time(len(costs.path(man.at, NO_WALK)), allowance)):
            costs = costs_of(grid, {0: grid.set_of(goals)})
        return march(kept_path(view, man, costs) or costs.path(man.at, LONGEST_PATH, view.sides))

    def breaks_off(self) -> dict[str, Hint]:
        """Orders for engaged fighters who have somewhere better to be, and for the friends who relieve them."""
        view = self.view
        hints: dict[str, Hint] = {}
        for man in self.fighting:
            if not view.engagements[man.id]:
                continue
            assignment = self.assignments[man.id]
            found = {} if assignment.tile in (None, man.at) else relief(view, man, self.free, self.assignments)
            if not found and view.doors:
                found = break_the_line(view, man, self.assignments)
            if not found and assignment.tile != man.at and cannot_answer(view, man):
                goals = assignment.route[:1] or assignment.goals or ((assignment.tile,) if assignment.tile else ())
                costs = self._threats.past(*goals) if goals else self.ways.nearest.costs()
                found = press_on(view, man, self._threats, costs)
            hints |= found
        return hints

    def _is_posted(self, foe: FighterState) -> bool:
        placed = self.view.level.roster[foe.id]
        if placed.stance != "advance" and (placed.stance != "guard" or foe.at == placed.post):
            return True
        return bool(self.view.state.history.orders) and not marched(self.view, foe)

    def _errand(self, man: FighterState, assignment: Assignment) -> Hint | None:
        view, tile = self.view, assignment.tile
        if assignment.kind == "fight" and not assignment.route:
            if hint := self._go_in_range(man):
                return hint
            return _DRAWS if should_draw(view, man) else None
        if assignment.kind != "reach" and should_draw(view, man):
            return _DRAWS
        if assignment.route:
            return Hint(self._follow_route(man, assignment.route), "Keeps to the route.")
        if tile is None or tile == man.at:
            return Hint(WAIT, assignment.stays) if assignment.stays else _STAYS
        if view.board.through_doors.walk(man.at, tile) == NO_WALK:
            return self._go_in_range(man)
        return Hint(self.go_to(man, assignment.goals or (tile,)), assignment.why)

    def _follow_route(self, man: FighterState, route: tuple[Tile, ...]) -> Order:
        """The designer has chosen the way, so it goes round friends but not round foes."""
        threats, allowance, path = self._threats, self.view.allowance(man.id), [man.at]
        for waypoint in route:
            if waypoint != path[-1] and len(path) <= allowance:
                costs = costs_of(threats.grid, {0: threats.grid.set_of([waypoint])}, threats.delays)
                path += costs.path(path[-1], allowance + 1 - len(path), self.view.sides)
        return march(tuple(path[1:]))

    def _go_in_range(self, man: FighterState) -> Hint | None:
        if not self.foes:
            return Hint(WAIT, "No foe is on the board yet.")
        cut_off = self._is_cut_off(man)
        if not (cut_off or needs_room(self.view.arms[man.id])):
            return None
        if order := self._ranges.approach(man):
            return Hint(order, _RANGE)
        return (
            Hint(self._ranges.to_obstacle(man), "No way leads to them, so goes as near as is safe.")
            if cut_off
            else None
        )

    def _is_cut_off(self, man: FighterState) -> bool:
        grid = grid_of(self.view.board.through_doors)
        region = grid.region(man.at)
        return not any(grid.has(region, foe.at) for foe in self.foes)

    @lazy
    def _ranges(self) -> Ranges:
        return Ranges(self.view, self.standing)

    def _wait_on_better_ground(self, attackers: list[FighterState]) -> dict[str, Hint]:
        view = self.view
        if self.fighting or not can_wait(view, self.side) or all(map(self._stays_put, self.foes)):
            return {}
        band, foes = (tuple([(man.at, view.arms[man.id]) for man in men]) for men in (attackers, self.foes))
        why = "Waits for them on ground that suits the weapon."
        hints = {}
        for man, ground in zip(attackers, better_ground(view.board, band, foes), strict=False):
            path = descend(view.board, walks_to_ground(view.board, ground), man.at, view.allowance(man.id), view.sides)
            hints[man.id] = Hint(WAIT if goes_there_again(view, man, path) else march(path), why)
        return hints

    def _stays_put(self, foe: FighterState) -> bool:
        return self.view.level.roster[foe.id].stance != "advance" and self._is_posted(foe)

    def _foe_to_follow(self, man: FighterState, share: Share) -> FighterState | None:
        """The near foe to march after, if he may move and the way to him is a shortest walk: the hurt come first."""
        if share.detour or self.ways.exposed:
            return None
        view, (x, y), cost = self.view, man.at, share.costs[man.at]
        walks, holders = view.board.walks_to(man.at), share.way.holders
        near = {foe.at: walks[foe.at] + foe.extra for foe in holders if distance(man.at, foe.at) <= _FOLLOW_RANGE}
        if not near or (least := min(near.values())) > cost + 2:
            return None

        def rank(at: Tile) -> float:
            foe = self._foes_by_tile[at]
            return near[at] + (abs(at[0] - x) + abs(at[1] - y)) / 100 + foe.health / foe.kit.health

        rivals = [at for at, steps in near.items() if steps <= least + 1]  # wounds are worth a step at most
        self.compared_wounds |= len(rivals) > 1
        foe = self._foes_by_tile[min(rivals, key=rank)]
        direct = cost < near[foe.at] <= cost + 2
        if self._doors and pursuit_board(view.board, man.at, foe.at, view.level.rules.numbers.move) is not view.board:
            return None  # a March after him would go by a door, whatever that costs
        return foe if direct and (view.engagements[foe.id] or not self._stays_put(foe)) else None

    @lazy
    def _foes_by_tile(self) -> dict[Tile, FighterState]:
        return {foe.at: foe for foe in self.foes}


def can_clear_a_way(view: View, side: Side) -> bool:
    """Whether the side is strong enough to fight for the way to its goal."""
    health = {"red": 0, "blue": 0}
    for man in view.state.fighters:
        health[man.side] += man.health
    return health[side] >= _STRENGTH_TO_CLEAR * health[OTHER[side]] and len(view.band(side)) > 1


def _reason(share: Share) -> str:
    if share.detour:
        return "Goes round: the nearer way is too narrow for them all, or does not suit the weapon."
    if share.way.wait(share.ahead):
        return "There is no room yet, but a turn will come sooner here than by any other way."
    return "Takes the shortest way to them."
