"""The stances in words."""

from game.rules.level import Stance

DUTIES: dict[Stance, str] = {
    "advance": "He goes to meet the foe.",
    "hold": "He keeps his tile. With no fight of his own, he fills a gap or backs a friend within 5 steps.",
    "guard": "He holds until a foe is within a walk of 6 tiles, and then advances for good.",
    "reserve": "He stays put, and takes the post of a friend on hold who falls or is badly hurt.",
    "fall-back": "He fights while giving ground along his route.",
}
