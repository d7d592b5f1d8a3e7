"""Chooses the art for a kit from `assets/art/figures.toml`. A level's own weapons borrow similar art."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from game.rules.kit import Kit
from game.rules.level import Side, Size
from game.rules.ruleset import Ruleset
from game.rules.weapons import IGNORES_SHIELD, Weapon, family, shipped_weapons
from game.ui.board.faces import Face
from game.ui.board.palette import FIGURES
from game.ui.board.sprites import Art

Style = Literal["thrust", "cut", "smash", "bite", "claw"]

_WEAPONS: dict[str, dict[str, Any]] = FIGURES["weapons"]
_BEASTS: dict[str, dict[str, Any]] = FIGURES["beasts"]
_LONGEST_DRAWN = 12
_FIGURES = {beast["body"]: beast for beast in _BEASTS.values()}
_BULKS: dict[Size, float] = {"tiny": 0.55, "small": 0.76, "normal": 1.0, "large": 1.32, "huge": 1.7}
_TROLL_BULK = 1.15
_GIANT_HEALTH = 40
_HEAD = 1, -68
_SYNONYMS = {
    "knife": "dagger",
    "dirk": "dagger",
    "sabre": "scimitar",
    "axe": "battle-axe",
    "hammer": "war-hammer",
    "maul": "war-sledge",
    "club": "mace",
    "lance": "pike",
    "bill": "halberd",
}


@dataclass(frozen=True, slots=True)
class WeaponLook:
    art: str
    style: Style
    length: int  # in units, from the front hand to the tip
    stretch: float = 1.0
    grip: int = 0  # how far the rear hand is behind the front one; 0 for one hand


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    """The art that makes up one fighter's figure. Get it from `look_of`: looks are compared by identity."""

    side: Side
    body: Art  # a man's is all but his head, legs and arms
    weapon: WeaponLook  # a beast's is its limb
    off_hand: WeaponLook | None = None
    shield: str | None = None
    arm: str | None = None  # None for a beast
    joint: tuple[int, int] = (0, 0)  # a beast's: where its limb turns
    rest: int = 0  # ... and the angle at which it is held
    bulk: float = 1.0  # how many times the usual size he is drawn
    head: Art = ()  # a beast's is part of its body
    hand: str = "figures/hand"
    legs: str = "figures/legs"  # the stem of their three files


def length_for(reach: int) -> int:
    """The one scale that every weapon is drawn to."""
    return 34 + 17 * max(0, min(_LONGEST_DRAWN, reach))


def weapon_look(rules: Ruleset, weapon_id: str) -> WeaponLook:
    weapon = _weapon(rules, weapon_id)
    name = _entry_name(weapon)
    if name in _BEASTS:
        return _limb(_BEASTS[name])
    entry, length = _WEAPONS[name], length_for(weapon.reach_max)
    drawn_at = entry.get("reach", next((each.reach_max for each in shipped_weapons() if each.id == name), 0))
    grip = entry.get("grip", 9) if weapon.hands == 2 else 0
    return WeaponLook(f"weapons/{name}", entry["style"], length, round(length / length_for(drawn_at), 2), grip)


@lru_cache(maxsize=1024)
def look_of(rules: Ruleset, kit: Kit, side: Side, face: Face | None = None) -> Look:
    """With no face given, a man has the head that goes with his weapon."""
    in_hand, name = weapon_look(rules, kit.weapon), _entry_name(_weapon(rules, kit.weapon))
    sheathed = _entry_name(_weapon(rules, kit.sidearm)) if kit.sidearm else ""
    figure, size = (face.figure, face.size) if face else (None, "normal")
    bulk, natural = _BULKS[size], name in _BEASTS
    if beast := _FIGURES.get(figure) if figure else _BEASTS.get(name) or _BEASTS.get(sheathed):
        joint, back = (beast["joint"][0], beast["joint"][1]), beast["back"]
        body = [("beasts/spikes", back[0], back[1])] if side == "red" else []
        body.append((f"beasts/{beast['body']}", 0, 0))
        if not natural:  # it holds a weapon, and its own limb is idle
            body.append((f"beasts/{beast['limb']}", *joint))
        if kit.health >= _GIANT_HEALTH and (figure, size) == (None, "normal"):
            bulk = _BULKS["huge"]
        return Look(side, tuple(body), _limb(beast) if natural else in_hand, joint=joint, rest=beast["rest"], bulk=bulk)
    armour = [f"figures/armour-{grade}" for grade in (1, 2, 3) if kit.armour >= grade]
    behind = ["figures/cape"] if side == "red" else []
    clothes = [f"figures/body-{side}", *armour, *(["figures/sheath"] if kit.sidearm else [])]
    face = face or Face(_WEAPONS[name]["head"])
    man = Look(
        side,
        tuple((part, 0, 0) for part in behind + clothes),
        WeaponLook("beasts/talons", "claw", 24) if natural else in_hand,
        weapon_look(rules, kit.off_hand) if kit.off_hand else None,
        f"figures/shield-{side}" if kit.shield else None,
        "figures/arm-mail" if armour else "figures/arm",
        bulk=bulk,
        head=face.art(*_HEAD),
        hand=f"figures/hand:skin-{face.skin}",
    )
    return _troll(man) if figure == "troll" else man


def _troll(man: Look) -> Look:
    """A troll stands and fights as a man does. His armour is his hide."""
    return replace(
        man,
        body="beasts/troll",
        head=(("beasts/troll-head", _HEAD[0] + 4, _HEAD[1] + 2),),
        arm="beasts/troll-arm",
        hand="beasts/troll-hand",
        legs="beasts/troll-legs",
        bulk=man.bulk * _TROLL_BULK,
    )


def _limb(beast: dict[str, Any]) -> WeaponLook:
    return WeaponLook(f"beasts/{beast['limb']}", beast["style"], 36)


def _weapon(rules: Ruleset, weapon_id: str) -> Weapon:
    """A draft may name a weapon that does not exist."""
    return rules.by_id.get(weapon_id) or Weapon(weapon_id, 2, 2, 0, 0, 0, None, None, 5, 1)


def _entry_name(weapon: Weapon) -> str:
    """The entry that a weapon is drawn from: its own, one that its name suggests, or one that its numbers do."""
    name = family(weapon.id).lower()
    if weapon.natural:
        by_build = "scorpion-claws" if weapon.reach_max > 1 else "claws" if weapon.damage > 4 else "teeth"
        return name if name in _BEASTS else by_build
    if name in _WEAPONS:
        return name
    for word, model in ({each: each for each in sorted(_WEAPONS, key=len, reverse=True)} | _SYNONYMS).items():
        if word in name:
            return model
    if IGNORES_SHIELD in weapon.traits:
        return "great-flail" if weapon.hands == 2 else "flail"
    if weapon.extended is not None or weapon.reach_max > 5:
        return "glaive"
    if weapon.pierce > 1:
        return "great-mace" if weapon.hands == 2 else "mace"
    return "sword" if weapon.reach_max > 1 else "short-sword" if weapon.reach_max else "dagger"
