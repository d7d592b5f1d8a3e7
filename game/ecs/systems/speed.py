"""A round begins: the Speed roll, and the step order."""

import esper

from game.ecs.components import Engagement
from game.ecs.engagements import set_inside
from game.ecs.world import Body, World
from game.rules.speed import roll_speed, step_score

_LOT_SIDES = 2**48


class SpeedSystem(esper.Processor):
    def process(self, world: World) -> None:
        if world.result:
            return
        options, roll, round_ = world.rules.options, world.dice.roll, world.round
        by_score: dict[int, list[Body]] = {}
        for body in world.bodies.values():
            die = body.speed.die = roll(round_, body.identity.id, "speed", options.speed_die) if options.speed else None
            by_score.setdefault(step_score(body.equipment.arms, die), []).append(body)
        world.step_order = []
        for score in sorted(by_score, reverse=True):
            if len(tied := by_score[score]) > 1:
                tied.sort(key=lambda body: roll(round_, body.identity.id, "order", _LOT_SIDES))
            world.step_order += tied
        for _, pair in esper.get_component(Engagement):
            red, blue = world.bodies[pair.red].speed, world.bodies[pair.blue].speed
            pair.rolls, inside = roll_speed(pair.footings, (red.die or 0, blue.die or 0), (red.edge, blue.edge))
            set_inside(pair, inside)
