"""A long uniform arena, which is the lane made of real tiles, and real Views of lane positions on it."""

from functools import cache
from itertools import product

from game.odds.duel import solve
from game.odds.matrix_game import MIX_SIDES, pick
from game.odds.position import Roll, locate
from game.rules.arms import arms_of
from game.rules.footing import Gap, footings
from game.rules.ground import Ground
from game.rules.kit import draw
from game.rules.level import Fighter, Level
from game.rules.orders import Action, Order
from game.rules.speed import roll_speed
from game.rules.state import EngagementState, FighterState, State
from game.rules.view import View

LENGTH = 200
MIDDLE = LENGTH // 2


def arena(rules, kit, foe_kit, ground, distance=6):
    """Red, with the first kit, faces blue in the middle of a strip one tile wide."""
    edge = "#" if ground is Ground.TIGHT else "~"
    floor = "," if ground is Ground.RESTRICTED else "."
    fighters = Fighter("red", (MIDDLE, 1), kit), Fighter("blue", (MIDDLE + distance, 1), foe_kit)
    return Level((edge * LENGTH, floor * LENGTH, edge * LENGTH), fighters, round_limit=1000, rules=rules)


def view_of(level, position, roll):
    """The arena at a lane position as red sees it, with Speed dice that make that roll."""
    rules, ground = level.rules, level.board.ground((MIDDLE, 1))
    kits = tuple(
        draw(rules, fighter.kit, in_a_fight=True)[0] if drawn else fighter.kit
        for fighter, drawn in zip(level.fighters, position.drawn, strict=True)
    )
    pair = footings(*(arms_of(rules, kit) for kit in kits), Gap(position.distance, ground), position.inside)
    dice, rolls = _dice_by_roll(pair, position.edges)[roll]
    fighters = tuple(
        FighterState(id_, side, (x, 1), position.health[who], kits[who], position.edges[who], dice[who])
        for who, (id_, side, x) in enumerate((("r1", "red", MIDDLE), ("b1", "blue", MIDDLE + position.distance)))
    )
    return View(level, State(1, fighters, (EngagementState("r1", "b1", roll.inside, rolls),), ("r1", "b1")))


@cache
def _dice_by_roll(pair, edges):
    options, found = pair[0].arms.rules.options, {}
    for dice in product(range(1, options.speed_die + 1), repeat=2):
        rolls, inside = roll_speed(pair, dice, edges)
        found[Roll.of(*rolls, inside)] = dice if options.speed else (None, None), rolls
    return found


def lane_commander(view, side, dice):
    """Marches at the foe, and once engaged draws his order from the lane's solved mix."""
    fighter, foe = ("r1", "b1") if side == "red" else ("b1", "r1")
    kits, ground, position, roll = locate(view, fighter, foe)
    if roll is None:
        return {fighter: Order(Action.MARCH, foe)}
    game = solve(view.level.rules, *kits, ground).round_game(position, roll)
    return {fighter: Order(game.actions[pick(game.mix, dice.roll(view.state.round, fighter, "mix", MIX_SIDES))], foe)}
