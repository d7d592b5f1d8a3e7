"""The tempers in words."""

from game.rules.level import Temper

HABITS: dict[Temper, str] = {
    "none": "Fights by the veteran's own judgement.",
    "bold": "Strikes and Closes, and never gives ground.",
    "wary": "Sets up and Fends, and Withdraws when hurt.",
    "sly": "Plays Dirty tricks, and goes for the wounded and the distracted.",
    "feral": "Bites and Closes, and never Sets up or plays a Dirty trick.",
}
