"""The tiles that a fighter could attack, as the rules find them, and the plates that mark them."""

from collections.abc import Mapping
from functools import lru_cache

from game.rules.arms import Arms, arms_of
from game.rules.board import Board
from game.rules.footing import Gap, footings, gap_between, hindrance
from game.rules.ground import EXTENDED, Ground
from game.rules.kit import Kit, kit_faults
from game.rules.level import Side
from game.rules.ruleset import Ruleset
from game.rules.terrain import Tile
from game.text.numbers import signed
from game.ui.board.actors import Actor, Actors
from game.ui.board.figures import flattened
from game.ui.board.lettering import LEAST_LABELLED, outlined
from game.ui.board.palette import BAD, GOOD, WHITE, mix
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import sprite


def reach_of(board: Board, sides: Mapping[Tile, Side], side: Side, at: Tile, arms: Arms) -> dict[Tile, int]:
    """The range modifier against a foe on each tile that he could attack, friends' tiles left out."""
    found = {}
    weapons = [hand.weapon for hand in (arms.main, arms.off) if hand]
    gaps = [Gap(distance, Ground.OPEN) for distance in range(1, EXTENDED + 1)]
    most = max(
        (gap.distance for gap in gaps for each in weapons if not hindrance(arms.rules.options, each, gap)), default=0
    )
    span = range(-most, most + 1)
    for tile in ((at[0] + across, at[1] + down) for down in span for across in span):
        if tile != at and board.is_floor(tile) and sides.get(tile) != side:
            pair = footings(arms, arms, gap_between(board, sides, side, at, tile))
            if pair and pair[0].can_attack:
                found[tile] = pair[0].range_modifier
    return found


def shown_reach(actors: Actors, actor: Actor, at: Tile) -> dict[Tile, int]:
    """His reach if he stood there. In a draft, a fighter who is in a wall or wrongly armed has none."""
    others = tuple((other.at, other.side) for other in actors.by_id.values() if other is not actor)
    return _cached_reach(actors.board, actors.level.rules, others, actor.side, at, actor.kit)


@lru_cache(maxsize=16)
def _cached_reach(
    board: Board, rules: Ruleset, others: tuple[tuple[Tile, Side], ...], side: Side, at: Tile, kit: Kit
) -> dict[Tile, int]:
    if not board.is_floor(at) or any(kit_faults(rules, kit)):
        return {}
    return reach_of(board, dict(others), side, at, arms_of(rules, kit))


def reach_plate(modifier: int, size: int, numbered: bool) -> Sprite:
    """A tile's marker: bright for a positive range modifier, and dim for a negative one."""

    def make() -> Sprite:
        parts = [sprite("marks/reach-" + ("good" if modifier > 0 else "poor" if modifier < 0 else "even"), size)]
        if numbered and size >= LEAST_LABELLED:
            ink = mix(GOOD, WHITE, 0.3) if modifier > 0 else mix(BAD, WHITE, 0.45) if modifier < 0 else WHITE
            text = outlined(signed(modifier), max(12, round(size * 0.25)), ink)
            parts.append(text.moved(size * 0.24, -size * 0.28))
        return flattened(parts)

    return SPRITES.get(("reach", modifier, numbered), size, make)
