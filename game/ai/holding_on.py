"""When fighters who would seek out the foe do better to play for time: for help that is due, or behind a door."""

from game.ai.objectives import in_play
from game.ai.stances import FIGHT, Assignment
from game.rules.arrivals import arrivals_due
from game.rules.level import OTHER, Fighter, Side
from game.rules.orders import Action
from game.rules.state import FighterState
from game.rules.terrain import distance
from game.rules.view import View
from game.rules.walks import NO_WALK

_LONGEST_WAIT = 8  # rounds
_ROUNDS_TO_WIN = 6  # that an attacker needs once his help has come
_NEEDS_NO_HELP = 1.5  # times the foes' health
_NEAR_ENOUGH = 2  # tiles from where the help will come


def help_due(view: View, side: Side) -> list[tuple[int, Fighter]]:
    """The side's announced fighters, each with the round at whose end he arrives, the soonest first."""
    if not view.level.events:
        return []
    arrivals = arrivals_due(view.level, view.state.arrived)
    return [(each.round, man) for each in arrivals for man in each.fighters.values() if man.side == side]


def hold_on(view: View, side: Side, assignments: dict[str, Assignment]) -> dict[str, Assignment]:
    """New assignments for those who would attack. Nobody hangs back from a fight, or while the foe nears a goal."""
    if not (view.doors or view.level.events) or view.state.engagements:
        return {}
    band = [man for man in view.band(side) if assignments[man.id] == FIGHT]
    foes = view.band(OTHER[side])
    if not band or not foes or _must_go_out(view, side, foes):
        return {}
    return _behind_doors(view, side, band, foes) | _for_help(view, side, band, foes)


def _must_go_out(view: View, side: Side, foes: list[FighterState]) -> bool:
    goals = [each.goal for each in in_play(view, side) if each.side != side and each.kind != "slay"]
    return any(view.board.walks_to(*goal)[foe.at] != NO_WALK for goal in goals for foe in foes)


def _for_help(view: View, side: Side, band: list[FighterState], foes: list[FighterState]) -> dict[str, Assignment]:
    if not (due := help_due(view, side)):
        return {}
    (comes, helper), level = due[0], view.level
    rounds = comes - view.state.round + 1
    in_time = level.defender == side or comes + _ROUNDS_TO_WIN <= level.last_round
    own, theirs = sum(man.health for man in view.band(side)), sum(foe.health for foe in foes)
    own_help, their_help = (
        sum(man.kit.health for round_, man in each if round_ <= comes) for each in (due, help_due(view, OTHER[side]))
    )
    if rounds > _LONGEST_WAIT or not in_time or own >= _NEEDS_NO_HELP * theirs or own_help * theirs <= their_help * own:
        return {}
    coming = [foe for foe in foes if level.roster[foe.id].stance == "advance"]
    walks = view.board.walks_to(*[foe.at for foe in coming or foes])
    reach = rounds * max((view.arms[foe.id].move for foe in coming), default=0)
    assignments = {}
    if any(walks[man.at] <= view.arms[man.id].move for man in band):
        return {}  # it is too late to get away
    for man in band:
        if level.roster[man.id].stance != "advance":  # a roused guard has his ground to keep
            continue
        if walks[man.at] <= reach and walks[man.at] < walks[helper.at] and distance(man.at, helper.at) > _NEAR_ENOUGH:
            assignments[man.id] = Assignment("keep", helper.at, why="Falls back towards the help that is due.")
        else:
            assignments[man.id] = Assignment("keep", man.at, stays="Holds on for the help that is due.")
    return assignments


def _behind_doors(view: View, side: Side, band: list[FighterState], foes: list[FighterState]) -> dict[str, Assignment]:
    """A defender leaves his own bar in place. Any side gives the foe a few rounds to open a door that it has shut."""
    shut = [door for door in view.doors.values() if not door.open]
    if not (view.level.defender == side and any(door.barred_by == side for door in shut)):
        orders = [order for man in view.band(side) for order in view.state.history.last_orders(man.id)]
        worked = {order.towards for order in orders if order.action is Action.DOOR}
        foes_come = any(view.level.roster[foe.id].stance == "advance" for foe in foes)
        if not (foes_come and any(door.at in worked and door.barred_by != OTHER[side] for door in shut)):
            return {}
    walks, why = view.board.walks_to(*[foe.at for foe in foes]), "Leaves the door shut, and lets them come to it."
    return {man.id: Assignment("keep", man.at, stays=why) for man in band if walks[man.at] == NO_WALK}
