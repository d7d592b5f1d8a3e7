"""Counts the waypoints that each fighter has passed. Only the opponents read the count."""

import esper

from game.ecs.world import World
from game.rules.events import Stepped


class RouteSystem(esper.Processor):
    """A waypoint is passed by standing on it, or by ending a round beside it while another stands there."""

    def process(self, world: World) -> None:
        for id_, route in world.level.routes.items():
            if (body := world.bodies.get(id_)) is None:
                continue
            position = body.position
            steps = [event for event in world.events if isinstance(event, Stepped) and event.fighter == id_]
            beside = [tile for tile in world.board.steps(position.tile) if tile in world.occupants]
            for tiles in (*([step.start] for step in steps), [position.tile, *beside]):
                while position.waypoints < len(route) and route[position.waypoints] in tiles:
                    position.waypoints += 1
