"""Arming and placing the band before a battle, and the level that results."""

from dataclasses import replace

from game.files.progress import Member, Progress
from game.modes import builder
from game.modes.builder import SecondHand
from game.modes.campaign.definition import BAND, Chapter
from game.modes.campaign.training import RULES, with_member
from game.rules.kit import Kit
from game.rules.level import Fighter, Level
from game.rules.terrain import Tile, distance
from game.rules.weapons import family


def with_arms(member: Member, kit: Kit) -> Member:
    """The member with that kit's weapons and shield. His skills do not change."""
    shield = kit.shield and member.owns_shield
    arms = replace(member.kit, weapon=kit.weapon, shield=shield, sidearm=kit.sidearm, off_hand=kit.off_hand)
    return replace(member, kit=arms)


def with_main(member: Member, weapon: str) -> Member:
    """Change the main weapon. A freed hand takes the shield, and choosing the sidearm swaps the two weapons."""
    old, kit = member.kit, builder.with_main(RULES, member.kit, weapon)
    two_handed = RULES.by_id[old.weapon].hands != 1
    if kit.sidearm and family(kit.sidearm) == family(weapon) != family(old.weapon):
        kit = replace(kit, sidearm=None if two_handed else old.weapon)
    return with_arms(member, replace(kit, shield=kit.shield or (two_handed and RULES.by_id[weapon].hands == 1)))


def with_second(member: Member, hand: SecondHand, weapon: str | None) -> Member:
    return with_arms(member, builder.with_second(RULES, member.kit, hand, weapon))


def why_no_shield(member: Member) -> str | None:
    """Why the member cannot carry a shield now; None if he can."""
    if not member.owns_shield:
        return f"{member.name} has never learnt the shield."
    if RULES.by_id[member.kit.weapon].hands != 1:
        return "A two-handed weapon leaves no hand for a shield."
    return "The off-hand weapon takes that hand." if member.kit.off_hand else None


def level_fighters(progress: Progress, chapter: Chapter) -> dict[str, Fighter]:
    """The band's fighters as the level file has them, by name."""
    names = {member.name for member in progress.band}
    return {man.name: man for man in chapter.level.fighters if man.side == BAND and man.name in names}


def places(progress: Progress, chapter: Chapter) -> dict[str, Tile]:
    """Each member's tile: the free tile of the zone nearest to his stored place."""
    found: dict[str, Tile] = {}
    for name, man in level_fighters(progress, chapter).items():
        wanted = progress.places.get(name, man.at)
        found[name] = min((distance(wanted, tile), tile) for tile in chapter.zone - set(found.values()))[1]
    return found


def placed(progress: Progress, chapter: Chapter, name: str, tile: Tile) -> Progress:
    """Move a member to a tile, swapping with any friend there. A tile outside the zone changes nothing."""
    if tile not in chapter.zone:
        return progress
    now = places(progress, chapter)
    swapped = {friend: now[name] for friend, at in now.items() if at == tile}
    return replace(progress, places=now | swapped | {name: tile})


def step_from(progress: Progress, chapter: Chapter, name: str, way: Tile) -> Tile:
    """The nearest free tile of the zone in the direction `way`, or else the member's own tile."""
    now = places(progress, chapter)
    x, y = now[name]

    def ahead(tile: Tile) -> int:
        return (tile[0] - x) * way[0] + (tile[1] - y) * way[1]

    def aside(tile: Tile) -> int:
        return abs((tile[0] - x) * way[1] - (tile[1] - y) * way[0])

    free = sorted(tile for tile in chapter.zone - set(now.values()) if ahead(tile) > 0)
    return min(free, key=lambda tile: (aside(tile) > 0, ahead(tile) + aside(tile)), default=(x, y))


def as_advised(progress: Progress, chapter: Chapter) -> Progress:
    """The progress with the band armed and placed as in the level file."""
    for name, man in level_fighters(progress, chapter).items():
        progress = with_member(progress, with_arms(progress.member(name), man.kit))
    return replace(progress, places={})


def battle_level(progress: Progress, chapter: Chapter) -> Level:
    """The chapter's level, with the band as it is now."""
    at = places(progress, chapter)
    fighters = tuple(
        replace(man, at=at[man.name], kit=progress.member(man.name).kit) if man.side == BAND and man.name in at else man
        for man in chapter.level.fighters
    )
    return replace(chapter.level, fighters=fighters)
