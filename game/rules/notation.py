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
_NEAR = 0.66  # the least share of letters that a near word has in common, in order
_LEAST_PART = 3  # letters of a word that may stand for it


def squash(name: str) -> str:
    """A name without its letter case, spaces and punctuation, for comparing."""
    return "".join(filter(str.isalnum, name.casefold()))


def nearest(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that a misspelt or shortened one stands for. None if no word is really near."""
    typed, squashed = squash(word)[:80], {squash(each): each for each in valid}
    shuffled_or_shortened = [
        each for each in squashed if sorted(each) == sorted(typed) or (len(typed) >= _LEAST_PART and typed in each)
    ]
    close = get_close_matches(typed, squashed, 1, _NEAR) or get_close_matches(typed, shuffled_or_shortened, 1, 0)
    return squashed[close[0]] if close and typed else None


def suggestion(word: str, valid: Iterable[str]) -> str:
    """The end of a message about an unknown word: `; the nearest is 'spear'`, or nothing."""
    return f"; the nearest is '{guess}'" if (guess := nearest(word, valid)) else ""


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
    hint = suggestion(name, (weapon.id for weapon in rules.weapons)) or "; `atbay weapons` lists them"
    raise AtBayError(f"there is no weapon '{name}'{hint}")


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
