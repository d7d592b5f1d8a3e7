"""How two fighters stand, and what ground allows, in tiles and effects. The sources' terms are for the details."""

from collections.abc import Mapping

from game.rules.footing import Footing, Hindrance
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.notation import weapon_name
from game.rules.reach import Reach
from game.rules.view import View
from game.text.numbers import signed, tiles


def room_text(ground: Ground) -> str:
    """`up to 2 tiles`: how far apart two can fight on that ground."""
    most = LONGEST_RANGE[ground]
    return f"up to {tiles(most)}" if most > 1 else f"{tiles(most)} only"


def range_text(footing: Footing) -> str:
    """`3 tiles apart: +2 for the spear, its best here.`"""
    weapon, apart = weapon_name(footing.hand.weapon.id).lower(), f"{tiles(footing.gap.distance)} apart"
    if footing.hindrance is Hindrance.SCREENED:
        return f"{apart}, with somebody in the way."
    if footing.hindrance is Hindrance.GROUND:
        return f"{apart}: no room here to attack so far."
    if footing.hindrance:
        return f"{apart}: no attack with the {weapon}."
    if not footing.arms.rules.options.ranges:
        return f"{apart}."
    best = footing.hand is footing.arms.main and footing.gap.distance == footing.best_range
    bonus = signed(footing.range_modifier) if footing.range_modifier else "no bonus"
    return f"{apart}: {bonus} for the {weapon}{', its best here' if best else ''}."


def slowed_text(view: View, fighter: str, foe: str, names: Mapping[str, str]) -> str:
    """Which of an engaged pair the lengths of their weapons slow, and by how much. Empty if neither."""
    pair = view.engagements[fighter][foe]
    for id_, footing in ((fighter, pair.footing), (foe, pair.foe_footing)):
        if footing.penalty and view.level.rules.options.speed:
            cause = "kept off by a longer weapon" if footing.reach is Reach.AT_BAY else "crowded by a shorter weapon"
            return f"{names[id_]} is {cause}: {signed(-footing.penalty)} Speed."
    return ""
