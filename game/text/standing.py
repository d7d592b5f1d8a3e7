"""How two fighters stand, and what ground allows, in tiles and effects. The sources' terms are for the details."""

from collections.abc import Mapping

from game.rules.footing import Footing, Hindrance, gap_between, hindrance
from game.rules.ground import EXTENDED, LONGEST_RANGE, Ground
from game.rules.notation import weapon_name
from game.rules.reach import Reach
from game.rules.terrain import distance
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


def apart_text(view: View, fighter: str, foe: str) -> str:
    """How far apart two are who are not engaged, and the cause if either has a weapon that hits so far."""
    man, foe_at, options = view.fighters[fighter], view.fighters[foe].at, view.level.rules.options
    apart = distance(man.at, foe_at)
    gap, away = gap_between(view.board, view.sides, man.side, man.at, foe_at), f"{tiles(apart)} away"
    if gap is None:
        return f"{away}, and not engaged." if apart > EXTENDED else f"{away}, with no clear line between."
    causes = {
        hindrance(options, view.arms[id_].main.weapon, seen) for id_, seen in ((fighter, gap), (foe, gap.flipped()))
    }
    if Hindrance.SCREENED in causes:
        return f"{away}, with somebody in the way."
    if Hindrance.GROUND in causes:
        return f"{away}: room to fight at {room_text(gap.ground)}."
    return f"{away}: out of range of both weapons."


def slowed_text(view: View, fighter: str, foe: str, names: Mapping[str, str]) -> str:
    """Which of an engaged pair the lengths of their weapons slow, and by how much. Empty if neither."""
    pair = view.engagements[fighter][foe]
    for id_, footing in ((fighter, pair.footing), (foe, pair.foe_footing)):
        if footing.penalty and view.level.rules.options.speed:
            cause = "kept off by a longer weapon" if footing.reach is Reach.AT_BAY else "crowded by a shorter weapon"
            return f"{names[id_]} is {cause}: {signed(-footing.penalty)} Speed."
    return ""
