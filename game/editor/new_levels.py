"""What a new level starts from, and the template that a level still follows."""

from contextlib import suppress
from dataclasses import replace

from game.design.bands import band_of
from game.design.templates import Design
from game.errors import AtBayError
from game.rules.kit import Kit
from game.rules.level import Level

BLANK = ("." * 20,) * 12
DEFENDERS, ATTACKERS = (Kit("spear"),) * 3, (Kit("short-sword"),) * 6


def default_design(template: str = "corridor") -> Design:
    return Design(template, DEFENDERS, ATTACKERS)


def matching_design(design: Design, level: Level) -> Design | None:
    """The design with this level's bands, if it then gives this very map and these very places."""
    red, blue = band_of(level, "red"), band_of(level, "blue")
    design = replace(design, red=red, blue=blue, round_limit=level.round_limit, rules=level.rules)
    with suppress(AtBayError):
        built = design.level()
        places = [[(each.side, each.at) for each in one.roster.values()] for one in (built, level)]
        if built.map == level.map and places[0] == places[1] and not (level.objective and level.objective.goal):
            return design
    return None


def with_design(level: Level, design: Design) -> Level:
    """The design's map and places. All else stays, and each fighter keeps his name and stance."""
    built, stances = design.level(), {fighter.side: fighter.stance for fighter in level.fighters}
    fighters = tuple(
        replace(new, name=old.name, stance=old.stance)
        if (old := level.roster.get(id_))
        else replace(new, stance=stances.get(new.side, new.stance))
        for id_, new in built.roster.items()
    )
    return replace(level, map=built.map, fighters=fighters)


def same_battle(design: Design, level: Level) -> bool:
    """Whether the two differ in nothing but words."""
    return wordless(design.level()) == wordless(level)


def wordless(level: Level) -> Level:
    """Without the texts that no battle depends on."""
    fighters = tuple(f if id_ == level.slay_target else replace(f, name="") for id_, f in level.roster.items())
    return replace(level, name="", briefing="", fighters=fighters)
