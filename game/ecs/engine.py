"""Builds a world with its systems, and runs them."""

import esper

from game.ecs.engagements import engage_all
from game.ecs.systems.blows import BlowSystem
from game.ecs.systems.edges import EdgeSystem
from game.ecs.systems.events import EventSystem
from game.ecs.systems.footwork import FootworkSystem
from game.ecs.systems.marching import MarchingSystem
from game.ecs.systems.objectives import ObjectiveSystem
from game.ecs.systems.opposed import OpposedTestSystem
from game.ecs.systems.rearming import RearmingSystem
from game.ecs.systems.routes import RouteSystem
from game.ecs.systems.speed import SpeedSystem
from game.ecs.world import World
from game.rules.dice import Dice
from game.rules.events import Event
from game.rules.level import Level
from game.rules.orders import WAIT, Action, Order
from game.rules.state import State
from game.rules.view import View

# The engine pauses where a round needs orders, so one pass runs from the tests to the next round's Speed roll.
_SYSTEMS = (
    OpposedTestSystem,
    BlowSystem,
    FootworkSystem,
    RearmingSystem,
    MarchingSystem,
    RouteSystem,
    EdgeSystem,
    EventSystem,
    ObjectiveSystem,
    SpeedSystem,
)


def build(level: Level, state: State, dice: Dice) -> World:
    """The world of a state. If its Speed is not rolled for every Engagement, that is done now."""
    world = World(level, state, dice)
    needed = {RouteSystem: level.routes, EventSystem: level.events}
    for place, system in enumerate(_SYSTEMS):
        if needed.get(system, True):
            esper.add_processor(system(), priority=-place)
    engage_all(world, state)
    if not state.step_order or any(pair.rolls is None for pair in world.engagements()):
        SpeedSystem().process(world)
    return world


def run_round(world: World, view: View, orders: dict[str, Order]) -> tuple[tuple[Event, ...], View]:
    """The orders must be legal in the view, which must be the world's."""
    world.enter()
    march = Action.MARCH
    for id_, body in world.bodies.items():
        order = orders.get(id_, WAIT)
        body.status.begin(order, body.position.tile, view.allowance(id_) if order.action is march else 0)
    world.events, world.winners, world.actions = [], [], {order.action for order in orders.values()}
    esper.process(world)
    world.history = world.history.after(orders, world.events)
    return tuple(world.events), world.view()
