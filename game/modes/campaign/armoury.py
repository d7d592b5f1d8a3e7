"""Who carries which of the band's items. Nothing here makes an item or loses one, but for the spoils."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from game.errors import AtBayError
from game.files.progress import Member, Progress
from game.modes import builder
from game.modes.builder import SecondHand
from game.rules.items import ARMOURS, ITEMS, RULES, SHIELD, items_of
from game.rules.kit import Kit, kit_faults

SPOILS_TAKEN = 2


def owned(progress: Progress) -> Counter[str]:
    """Every item, carried or spare."""
    return Counter(progress.spare) + Counter(item for member in progress.band for item in items_of(member.kit))


def carriers(progress: Progress, item: str) -> list[Member]:
    """Those who carry it, in the order in which they would give it up: whoever is resting first."""
    return sorted((each for each in progress.band if item in items_of(each.kit)), key=lambda each: not each.resting)


def with_arms(member: Member, kit: Kit) -> Member:
    """The member with that kit's items, whether or not the band owns them. His skills do not change."""
    arms = replace(
        member.kit, weapon=kit.weapon, shield=kit.shield, sidearm=kit.sidearm, off_hand=kit.off_hand, armour=kit.armour
    )
    return replace(member, kit=arms)


def rearmed(progress: Progress, members: Iterable[Member]) -> Progress:
    """The progress with those members in it, and whatever nobody now carries as spare."""
    items, changed = owned(progress), {member.name: member for member in members}
    band = tuple(changed.get(member.name, member) for member in progress.band)
    items.subtract(item for member in band for item in items_of(member.kit))
    if lacking := -items:
        raise AtBayError(f"the band has no {min(lacking)} to spare")
    return replace(progress, band=band, spare=tuple(sorted(items.elements())))


def equip(progress: Progress, name: str, kit: Kit) -> Progress:
    """Give a member that kit's items: spare ones, or else a friend's.

    A friend who loses his main weapon draws his second, or gets one that is put down or spare.
    Raises AtBayError if the band lacks an item, or the friend would be left unarmed.
    """
    if fault := next(kit_faults(RULES, kit), None):
        raise AtBayError(fault[1])
    old = progress.member(name)
    band = {member.name: member for member in progress.band} | {name: with_arms(old, kit)}
    free = Counter(items_of(old.kit)) + Counter(progress.spare)
    free.subtract(items_of(kit))
    for item in (-free).elements():
        friends = [each for each in band.values() if each.name != name and item in items_of(each.kit)]
        if not friends:
            break
        friend = min(friends, key=lambda each: (not each.resting, each.kit.weapon == item))
        left = _without(friend, item, free)
        free.update(items_of(friend.kit))
        free.subtract(items_of(left))
        band[friend.name] = with_arms(friend, left)
    return rearmed(progress, band.values())


def with_main(progress: Progress, name: str, weapon: str) -> Progress:
    """Change the main weapon. A freed hand takes a spare shield, and choosing the second weapon swaps the two."""
    old = progress.member(name).kit
    kit, was_two_handed = builder.equip_main(RULES, old, weapon), RULES.by_id[old.weapon].hands != 1
    if weapon == old.second != old.weapon:
        kit = builder.equip_second(kit, "sidearm", None if was_two_handed else old.weapon)
    if was_two_handed and RULES.by_id[weapon].hands == 1 and SHIELD in progress.spare:
        kit = replace(kit, shield=True)
    return equip(progress, name, kit)


def with_second(progress: Progress, name: str, hand: SecondHand, weapon: str | None) -> Progress:
    return equip(progress, name, builder.equip_second(progress.member(name).kit, hand, weapon))


def with_shield(progress: Progress, name: str, shield: bool) -> Progress:
    return equip(progress, name, builder.equip_shield(progress.member(name).kit, shield))


def with_armour(progress: Progress, name: str, armour: int) -> Progress:
    return equip(progress, name, replace(progress.member(name).kit, armour=armour))


def spoils_of(kits: Iterable[Kit]) -> list[str]:
    """The weapons and shields that fallen foes with those kits leave. Their armour is ruined."""
    return sorted(item for kit in kits for item in items_of(kit) if item in ITEMS and item not in ARMOURS)


def take_spoils(progress: Progress, items: Sequence[str]) -> Progress:
    """Carry those off the field. The rest is left there."""
    if len(items) > SPOILS_TAKEN or Counter(items) - Counter(progress.spoils):
        raise AtBayError(f"the band can carry off {SPOILS_TAKEN} of the items that lie on the field")
    return replace(progress, spare=tuple(sorted((*progress.spare, *items))), spoils=())


def _without(member: Member, item: str, free: Counter[str]) -> Kit:
    kit = member.kit
    if item == SHIELD:
        return replace(kit, shield=False)
    if item in ARMOURS:
        return replace(kit, armour=next((n for n, each in enumerate(ARMOURS, 1) if free[each] > 0), 0))
    if item == kit.second:
        return replace(kit, sidearm=None, off_hand=None)
    if weapon := next((each for each in +free if each in RULES.by_id), None):
        return builder.equip_main(RULES, kit, weapon)
    if kit.second:
        return replace(kit, weapon=kit.second, sidearm=None, off_hand=None)
    raise AtBayError(f"{member.name} would be left with no weapon")
