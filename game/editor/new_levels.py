"""Starting points for a new level, and matching a level to the template that it came from."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from game.design import generate
from game.design.bands import band_of
from game.design.templates import TEMPLATES, Design
from game.editor.map_edits import with_props
from game.errors import AtBayError
from game.rules.kit import Kit
from game.rules.level import Level

BLANK = ("." * 20,) * 12
DEFENDERS, ATTACKERS = (Kit("spear"),) * 3, (Kit("short-sword"),) * 6


class StartingLevel(NamedTuple):
    name: str
    summary: str
    level: Level
    design: Design | None = None


def default_design(template: str = "corridor") -> Design:
    return Design(template, DEFENDERS, ATTACKERS)


def template_levels() -> list[StartingLevel]:
    """One for each template, and then a blank map."""
    designs = map(default_design, TEMPLATES)
    starts = [StartingLevel(d.template.capitalize(), TEMPLATES[d.template].summary, d.level(), d) for d in designs]
    return [*starts, StartingLevel("Blank", "An empty field, with nobody on it.", Level(BLANK))]


def generated_levels(seed: int) -> list[StartingLevel]:
    """One for each map generator."""
    starts = []
    for kind in generate.KINDS:
        level = replace(generate.generate_level(kind, seed, DEFENDERS, ATTACKERS), defender="red")
        starts.append(StartingLevel(kind.capitalize(), generate.describe(kind), level))
    return starts


def matching_design(design: Design, level: Level) -> Design | None:
    """The design with this level's bands, or None unless that reproduces its map and fighter positions."""
    red, blue = band_of(level, "red"), band_of(level, "blue")
    design = replace(design, red=red, blue=blue, round_limit=level.round_limit, rules=level.rules)
    with suppress(AtBayError):
        built = design.level()
        places = [[(each.side, each.at) for each in one.roster.values()] for one in (built, level)]
        if built.map == level.map and places[0] == places[1] and not (level.objective and level.objective.goal):
            return design
    return None


def with_design(level: Level, design: Design) -> Level:
    """The level with the design's map, kits and positions. Fighters keep their names, stances and tempers."""
    built, stances = design.level(), {fighter.side: fighter.stance for fighter in level.fighters}
    fighters = tuple(
        replace(new, name=old.name, stance=old.stance, temper=old.temper)
        if (old := level.roster.get(id_))
        else replace(new, stance=stances.get(new.side, new.stance))
        for id_, new in built.roster.items()
    )
    return with_props(replace(level, map=built.map, fighters=fighters), ())


def same_battle(design: Design, level: Level) -> bool:
    """Whether the design's level and this one differ only in names and briefing."""
    return without_text(design.level()) == without_text(level)


def without_text(level: Level) -> Level:
    """The level without its name, briefing and fighters' names, none of which affects a battle."""
    fighters = tuple(f if id_ == level.slay_target else replace(f, name="") for id_, f in level.roster.items())
    return replace(level, name="", briefing="", fighters=fighters)
