"""The text form of weapons and kits, as people type them: `Short Sword`, `pike:10`, `halberd/dagger`."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from game.errors import AtBayError
from game.rules.kit import Kit, kit_faults
from game.rules.ruleset import Ruleset
from game.rules.weapons import PIKE, PIKE_LENGTHS

# What the two tabletop sources, and common usage, call the weapons that the table names otherwise.
_OTHER_NAMES = {
    "mace2h": "great-mace",
    "2hmace": "great-mace",
    "twohandedmace": "great-mace",
    "flail2h": "great-flail",
    "2hflail": "great-flail",
    "twohandedflail": "great-flail",
    "mace1h": "mace",
    "flail1h": "flail",
    "falcion": "falchion",
    "battleax": "battle-axe",
    "giantscorpionclaws": "scorpion-claws",
}
_SHIELD = "shield"


def squash(name: str) -> str:
    """A name without its letter case, spaces and punctuation, for comparing."""
    return "".join(filter(str.isalnum, name.casefold()))


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that a misspelt one most resembles; None only if there is none to choose from."""
    squashed = {squash(each): each for each in valid}
    close = get_close_matches(squash(word)[:80], squashed, n=1, cutoff=0)
    return squashed[close[0]] if close else None


def weapon_id(rules: Ruleset, name: str) -> str:
    """The id of the weapon that a typed name means."""
    if name in rules.by_id:
        return name
    typed = squash(name)
    found = {squash(id_): id_ for id_ in rules.by_id}.get(typed) or _OTHER_NAMES.get(typed)
    if found in rules.by_id:
        return found
    if re.fullmatch(rf"{PIKE}\d+", typed):
        raise AtBayError(f"a pike's reach is from {PIKE_LENGTHS[0]} to {PIKE_LENGTHS[-1]}, not '{name}'")
    guess = nearest(name, (weapon.id for weapon in rules.weapons))
    raise AtBayError(f"there is no weapon '{name}'; the nearest is '{guess}'")


def weapon_name(id_: str) -> str:
    """`Short sword`, `Pike 10`."""
    return id_.replace("-", " ").replace(":", " ").capitalize()


def parse_kit(rules: Ruleset, text: str) -> Kit:
    """The standard fighter written `halberd`, `broadsword+shield`, `rapier+dagger` or `halberd/dagger`."""
    main, *rest = (part.strip() for part in re.split(r"([+/])", text))
    extras = list(zip(rest[::2], rest[1::2], strict=True))
    shields = [name for sign, name in extras if sign == "+" and squash(name) == _SHIELD]
    seconds = [(sign, name) for sign, name in extras if sign == "/" or name not in shields]
    if not main or not all(name for _, name in extras) or len(seconds) > 1 or len(shields) > 1:
        raise AtBayError(f"'{text}': write a fighter as halberd, broadsword+shield, rapier+dagger or halberd/dagger")
    try:
        second = {sign: weapon_id(rules, name) for sign, name in seconds}
        kit = Kit(weapon_id(rules, main), bool(shields), sidearm=second.get("/"), off_hand=second.get("+"))
    except AtBayError as error:
        raise AtBayError(f"'{text}': {error}" if extras else str(error)) from None
    if faults := [f"'{text}': {cause}" for _, cause in kit_faults(rules, kit)]:
        raise AtBayError("\n".join(faults))
    return kit


def kit_text(kit: Kit) -> str:
    """The weapons and shield of a kit, as `parse_kit` reads them."""
    beside = _SHIELD if kit.shield else kit.off_hand
    return kit.weapon + (f"+{beside}" if beside else "") + (f"/{kit.sidearm}" if kit.sidearm else "")
