"""What an order is called, and what it would do."""

from collections.abc import Mapping
from math import ceil
from typing import assert_never

from game.rules.doors import door_damage, door_meant, door_use
from game.rules.effects import GetInside, HitFoe, PushIntoPit, ShakeFoe, ShoveFoe, StepBlocked, TakeStep
from game.rules.exchange import exchange, fends_off, slips_inside
from game.rules.notation import weapon_name
from game.rules.orders import Action, Order, Orders
from game.rules.space import BoardSpace
from game.rules.terrain import Tile
from game.rules.view import EngagementView, View
from game.text.actions import action_names
from game.text.counters import counter_text, hits_text
from game.text.numbers import listed, plural, signed, tiles

# Display names of the modifiers in `Throw.terms`. The rest are shown as they are.
MODIFIER_NAMES = {
    "cannot-attack": "cannot attack",
    "past-friends": "past friends",
    "attack": "Attack",
    "parry": "Parry",
}


def order_name(view: View, fighter: str, action: Action, foe: str | None) -> str:
    """The action's name, which for a Close depends on the footing against that foe."""
    pair = view.engagements[fighter].get(foe or "")
    return action_names(pair is not None and slips_inside(action, pair.footing))[action]


def effect(view: View, fighter: str, order: Order, orders: Orders, names: Mapping[str, str]) -> str:
    """What a legal order other than a March would do, in a sentence or two."""
    man, numbers, action = view.fighters[fighter], view.level.rules.numbers, order.action
    if action is Action.DRAW:
        held, drawn = weapon_name(man.kit.weapon).lower(), weapon_name(man.kit.sidearm or "").lower()
        return f"Takes the {drawn} in hand, win or lose. The {held} drops." if order.foe else f"Changes to the {drawn}."
    if action is Action.PICK_UP:
        return f"Takes the {weapon_name(order.weapon or view.weapons_at(man.at)[-1]).lower()} in hand."
    if action is Action.DOOR:
        return _door_effect(view, fighter, order)
    if action is Action.WAIT or action is Action.MARCH or order.foe is None:
        return "Stands distracted, and can win no test." if view.engagements[fighter] else "Stays put."
    pair, foe = view.engagements[fighter][order.foe], names[order.foe]
    hits = f"A win hits {foe} for {hits_text(numbers, pair.footing.damage)}."
    counter, shaken = counter_text(numbers, action), f"gives {foe} an edge of {signed(numbers.shaken_edge)} next round"
    match action:
        case Action.STRIKE:
            return hits
        case Action.FEND:
            if fends_off(numbers, action, pair.roll.ready, Action.CLOSE):
                return f"{counter}. Not ready to hit, but stopping either {shaken}."
            return f"{counter}. {hits if pair.roll.ready else 'Not ready, so it cannot hit.'}"
        case Action.SET_UP:
            guard = f"Parries, at {counter}. If unhurt, gains an edge of {signed(numbers.set_up_edge)} next round."
            damage = _spare_damage(action, pair, view.space(fighter, order.foe))
            return f"{guard} A clear win ripostes for {damage}." if damage else guard
        case Action.TRICK:
            return f"{counter}. A win {shaken}."
        case Action.CLOSE | Action.WITHDRAW | Action.RUSH:
            space = view.space(fighter, order.foe, order.towards, orders if action is Action.WITHDRAW else None)
            result = _footwork(action, pair, space, foe)
            return f"{counter}. {result}" if counter else result
        case _:
            assert_never(action)


def door_card(view: View, fighter: str, tile: Tile) -> tuple[str, str]:
    """What a Door order for that door is called, and a few words on it."""
    door, arms = view.doors[tile], view.arms[fighter]
    match use := door_use(door, view.fighters[fighter].side, arms):
        case "open":
            return "Open the door", "it takes the round"
        case "shut":
            return "Shut the door", "barred against the foe" if door.barred_by else "it stops feet and weapons"
        case "strike":
            blows = plural(ceil(door.strength / door_damage(arms)), "blow")
            return "Break the door", f"it takes {blows} of {door_damage(arms)}"
        case _:
            assert_never(use)


def _door_effect(view: View, fighter: str, order: Order) -> str:
    man, arms = view.fighters[fighter], view.arms[fighter]
    tile = door_meant(view.doors, man.at, order.towards)
    assert tile is not None
    door, damage = view.doors[tile], door_damage(arms)
    match use := door_use(door, man.side, arms):
        case "open":
            what = "Opens the door."
        case "shut":
            what = "Shuts the door, if nobody stands in it."
        case "strike":
            what = (
                "Breaks the door down."
                if damage >= door.strength
                else f"Hits the door for {damage} of its {door.strength}."
            )
        case _:
            assert_never(use)
    return f"{what} It drops the guard, and a wound spoils it." if view.engagements[fighter] else what


def _footwork(action: Action, pair: EngagementView, space: BoardSpace, foe: str) -> str:
    """What winning a Close, Withdraw or Shield rush by one success level would do, and whether more would hit."""
    footing, ready = pair.footing, pair.roll.ready
    effects, after = exchange(action, 1, ready, footing.arms, footing.foe_arms, footing.inside, space)
    if after is None:
        return f"A win drives {foe} into the pit." if PushIntoPit() in effects else f"A win breaks clear of {foe}."
    weapon, results, there = weapon_name(after.hand.weapon.id).lower(), [], ""
    for each in effects:
        match each:
            case TakeStep():
                results.append(f"steps to {tiles(after.gap.distance)}")
                there = (
                    f", with {signed(after.range_modifier) if after.range_modifier else 'no bonus'} for the {weapon}"
                )
            case ShoveFoe():
                results.append(f"drives {foe} back")
            case GetInside():
                results.append("gets inside")
            case ShakeFoe():
                results.append(f"puts {foe} off balance")
            case StepBlocked() | PushIntoPit() | HitFoe():
                pass  # a pit is told above, and hits take a second level
            case _:
                assert_never(each)
    win = f"A win {listed(results) or 'changes nothing'}"
    if not after.can_attack:
        return f"{win}, where the {weapon} cannot attack."
    damage = _spare_damage(action, pair, space)
    return f"{win}{there}. A second level hits for {damage}." if damage else f"{win}{there}."


def _spare_damage(action: Action, pair: EngagementView, space: BoardSpace) -> int:
    """What winning by two levels would deal; 0 if the second is no hit."""
    footing = pair.footing
    effects = exchange(action, 2, pair.roll.ready, footing.arms, footing.foe_arms, footing.inside, space).effects
    return sum(sum(each.damages) for each in effects if isinstance(each, HitFoe))
