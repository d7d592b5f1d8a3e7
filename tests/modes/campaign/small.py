"""A small campaign for tests of the rules: a yard, then a wood or a ford, then a keep."""

from dataclasses import replace
from pathlib import Path

from game.files.progress import Member
from game.modes.campaign import results
from game.modes.campaign.definition import BAND, Campaign, Chapter, Hand, Person, Stop
from game.modes.campaign.outfit import new_progress
from game.rules.dice import SeededDice
from game.rules.kit import skills_of
from game.rules.level import Objective
from tests.drawn import RULES, drawn, kit

NAMES = {"r1": "Ann", "r2": "Bob", "r3": "Cy", "b1": "Crow"}
PICTURE = """
    a.....1.
    b.....2.
    c.......
"""
INN = Stop("The Inn", ("pike:10", "shield", "shield", "leather"), surgeon=True, hands=("Odo",))
SLAY_CROW = Objective("red", "slay", target="Crow", bonus=True)


def member(name, arms):
    return Member(name, replace(kit(arms), skills=skills_of(RULES, kit(arms))))


def chapter(id_, next_, advised=("halberd", "mace+shield", "dagger"), **keys):
    level = drawn(
        PICTURE, kits=dict(zip(("r1", "r2", "r3"), advised, strict=True)) | {"b1": "spear", "b2": "mace+shield"}
    )
    named = tuple(replace(man, name=NAMES.get(man.name, "")) for man in level.fighters)
    level = replace(level, fighters=named).with_objectives(SLAY_CROW)
    places, zone = tuple(man for man in named if man.side == BAND), {(x, y) for x in range(3) for y in range(3)}
    return Chapter(id_, level, places, frozenset(zone), 3, next_, (0, 0), pay=30, bonus_pay=10, **keys)


SMALL = Campaign(
    "small",
    Path("small"),
    "Small",
    (member("Ann", "halberd"), member("Bob", "mace+shield"), member("Cy", "dagger")),
    (
        chapter("yard", ("wood", "ford"), stop=INN, prize="a bell", gives=("rapier",)),
        chapter("wood", ("keep",), ("broadsword", "mace+shield", "dagger")),
        chapter("ford", ("keep",), ("pike:10", "halberd", "spear")),
        chapter("keep", (), ("war-hammer", "war-hammer", "dagger")),
    ),
    {"Ann": Person("", "Ann goes home.", "Ann is buried."), "Crow": Person("", "Crow flies.", "Crow is still.")},
    purse=10,
    spare=("short-sword",),
    hands=(Hand(member("Odo", "flail"), 30),),
    enemies=("Crow",),
)
YARD, WOOD, FORD, KEEP = SMALL.chapters


def start(difficulty="hard"):
    return new_progress(SMALL, difficulty, "test")


def after(progress, chapter, won=True, fell=(), absent=(), seed=0, **report):
    """The progress after a battle in which those fell, and everyone hit with his weapon."""
    parts = {
        each.name: results.Part(each.name in fell, (each.kit.weapon,))
        for each in progress.band
        if each.name not in absent
    }
    return results.after_battle(SMALL, progress, chapter, results.Report(won, 5, parts, **report), SeededDice(seed))
