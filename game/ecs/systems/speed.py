"""A round begins: the Speed roll, and the step order."""

import esper

from game.ecs.engagements import set_inside
from game.ecs.world import Body, World
from game.rules.speed import roll_speed, step_score

_LOT_SIDES = 2**48


class SpeedSystem(esper.Processor):
    def process(self, world: World) -> None:
        if world.result:
            return
        options, roll, round_ = world.rules.options, world.dice.roll, world.round
        bodies, sides = world.bodies, options.speed_die if options.speed else 0
        by_score: dict[int, list[Body]] = {}
        for id_, body in bodies.items():
            die = body.speed.die = roll(round_, id_, "speed", sides) if sides else None
            if (score := step_score(body.equipment.arms, die)) in by_score:
                by_score[score].append(body)
            else:
                by_score[score] = [body]
        world.step_order = []
        for score in sorted(by_score, reverse=True):
            if len(tied := by_score[score]) > 1:
                tied.sort(key=lambda body: roll(round_, body.identity.id, "order", _LOT_SIDES))
            world.step_order += tied
        for pair in world.engagements():
            red, blue = bodies[pair.red].speed, bodies[pair.blue].speed
            pair.rolls, inside = roll_speed(pair.footings, (red.die or 0, blue.die or 0), (red.edge, blue.edge))
            if inside != pair.footings[0].inside:
                set_inside(pair, inside)
