"""The battle screen's short words: for kits, modifiers, and what an order would do."""

from collections.abc import Mapping
from fractions import Fraction

from game.modes.marches import March
from game.modes.names import listed
from game.modes.obstacles import tiles
from game.rules.exchange import exchange, slips_inside
from game.rules.kit import Kit
from game.rules.notation import weapon_name
from game.rules.orders import ACTION_NAMES, Action, Order, Orders
from game.rules.view import View
from game.rules.weapons import Weapon

TERMS = {
    "cannot-attack": "cannot attack",
    "past-friends": "past friends",
    "attack": "Attack",
    "parry": "Parry",
}
PURPOSES = {
    Action.STRIKE: "beats Trick",
    Action.FEND: "beats Close",
    Action.CLOSE: "step in",
    Action.WITHDRAW: "step out",
    Action.SET_UP: "beats Strike",
    Action.TRICK: "beats Set up",
    Action.RUSH: "drive him back",
    Action.DRAW: "the sidearm",
    Action.WAIT: "stay here",
    Action.MARCH: "at a foe",
    Action.PICK_UP: "from his tile",
}


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def chance(share: Fraction | float, unit: str = "%") -> str:
    """Never rounded to a certainty."""
    rounded = round(float(share) * 100)
    return ("<1" if share > 0 == rounded else ">99" if share < 1 and rounded == 100 else str(rounded)) + unit


def reach_text(weapon: Weapon) -> str:
    return str(weapon.reach_max) if weapon.reach_min == weapon.reach_max else f"{weapon.reach_min}–{weapon.reach_max}"


def extras(kit: Kit) -> str:
    """All but the main weapon."""
    parts = ["shield"] * kit.shield
    parts += [f"off-hand {weapon_name(kit.off_hand).lower()}"] if kit.off_hand else []
    parts += [f"sidearm {weapon_name(kit.sidearm).lower()}"] if kit.sidearm else []
    return ", ".join(parts + [f"armour {kit.armour}"] * bool(kit.armour))


def order_name(view: View, fighter: str, action: Action, foe: str | None) -> str:
    bout = view.bouts[fighter].get(foe or "")
    slips = action is Action.CLOSE and bout is not None and slips_inside(action, bout.footing)
    return "Slip inside" if slips else ACTION_NAMES[action]


def effect(view: View, fighter: str, order: Order, orders: Orders, names: Mapping[str, str]) -> str:
    """What a legal order other than a March would do."""
    kit, numbers, action = view.fighters[fighter].kit, view.level.rules.numbers, order.action
    if action is Action.DRAW:
        held, drawn = weapon_name(kit.weapon).lower(), weapon_name(kit.sidearm or "").lower()
        return (
            f"He takes his {drawn} in hand, win or lose. His {held} drops."
            if order.foe
            else f"He changes to his {drawn}."
        )
    if action is Action.PICK_UP:
        return f"He picks up the {weapon_name(order.weapon or view.weapons_at(view.fighters[fighter].at)[-1]).lower()}."
    if order.foe is None:
        return "He stands distracted, and can win no test." if view.bouts[fighter] else "He stays where he is."
    bout, foe = view.bouts[fighter][order.foe], names[order.foe]
    footing, ready = bout.footing, bout.roll.ready
    if action is Action.STRIKE:
        return f"A win hits {foe} for {footing.damage} each success level."
    read, misread = signed(numbers.counter), signed(-numbers.counter)
    if action is Action.FEND:
        win = f"A win hits for {footing.damage} each success level" if ready else "Not ready, he can only hold him off"
        return f"{read} if {foe} Closes, {misread} if not. {win}."
    if action is Action.SET_UP:
        edge = signed(numbers.set_up_edge)
        return f"He parries, at {read} against a Strike. Unhurt, he has an edge of {edge} next round."
    if action is Action.TRICK:
        edge = signed(numbers.shaken_edge)
        return f"{read} if {foe} Sets up, {misread} if not. A win gives {foe} an edge of {edge} next round."
    space = view.space(fighter, order.foe, order.towards, orders if action is Action.WITHDRAW else None)
    won = exchange(action, 1, ready, footing.arms, footing.foe_arms, footing.inside, space)
    if won.into_pit:
        return f"A win drives {foe} into the pit."
    if won.footing is None:
        return f"A win takes him clear of {foe}."
    deeds = (
        [f"drives {foe} back"] if won.shoved else [f"takes him to {tiles(won.footing.gap.distance)}"] * bool(won.steps)
    )
    deeds += ["gets him inside"] * won.got_inside + [f"puts {foe} off balance"] * won.shaken
    if not won.footing.can_attack:
        return f"A win {listed(deeds)}, where he cannot attack."
    spare = f" Further levels hit for {won.footing.damage}." if ready else ""
    return (
        f"A win {listed(deeds) or 'changes nothing'}; his weapon is {signed(won.footing.range_modifier)} there.{spare}"
    )


def march_effect(view: View, fighter: str, march: March, names: Mapping[str, str]) -> str:
    gone = tiles(len(march.steps))
    if view.bouts[fighter]:
        return f"He marches {gone}, but only if no foe aims an order at him. If one does, he is distracted."
    if march.meets:
        return f"He marches {gone} and stops, engaged with {listed([names[foe] for foe in march.meets])}."
    if not march.steps:
        return "His way is blocked for now."
    return f"He marches {gone} now, and goes on next round." if march.rest else f"He marches {gone}."
