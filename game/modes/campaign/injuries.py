"""What a fall does to a fighter on each difficulty, and how he recovers."""

from dataclasses import replace

from game.errors import AtBayError
from game.files.progress import MOST_POINTS, Member, Progress
from game.rules.dice import Dice
from game.rules.modifiers import INJURIES

MOST_INJURIES = 2
DEATH_DIE = 4  # on the deadly difficulty, one fall in so many kills a fighter who was unhurt


def is_fatal(progress: Progress, member: Member, dice: Dice) -> bool:
    if progress.difficulty != "deadly":
        return False
    return bool(member.injuries) or dice.roll(progress.attempt, member.name, "death", DEATH_DIE) == 1


def new_injury(progress: Progress, member: Member, dice: Dice) -> str | None:
    """The injury that a fall gives him. None on the forgiving difficulty, or if he has as many as he can have."""
    if progress.difficulty == "forgiving" or len(member.injuries) >= MOST_INJURIES:
        return None
    others = [injury for injury in INJURIES if injury not in member.injuries]
    return others[dice.roll(progress.attempt, member.name, "injury", len(others)) - 1]


def rested(member: Member) -> Member:
    """A rest heals the oldest injury."""
    return replace(member, injuries=member.injuries[1:])


def is_anyone_hurt(progress: Progress) -> bool:
    return any(member.injuries for member in progress.band)


def rest_band(progress: Progress) -> Progress:
    """Everyone rests, which cuts the next battle's pay. It needs no money, so the band can always be made whole."""
    if not is_anyone_hurt(progress):
        raise AtBayError("nobody needs a rest")
    return replace(progress, band=tuple(map(rested, progress.band)), rests=min(progress.rests + 1, MOST_POINTS))
