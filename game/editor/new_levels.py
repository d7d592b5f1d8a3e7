"""Starting points for a new level, and matching a level to the template that it came from."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from game.design import generate
from game.design.bands import band_of
from game.design.templates import TEMPLATES, Design
from game.editor import references
from game.editor.positions import relocate
from game.errors import AtBayError
from game.rules.kit import Kit
from game.rules.level import SIDES, Level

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
        if (built.map, built.doors, places[0]) == (level.map, level.doors, places[1]) and not _has_marked_tiles(level):
            return design
    return None


def _has_marked_tiles(level: Level) -> bool:
    """Whether it has goals, routes or events' tiles, which could not follow a change in a template's measures."""
    return (
        any(objective.goal for objective in level.objectives)
        or any(fighter.route for fighter in level.fighters)
        or any(event.enters or event.opened or event.open or event.shut for event in level.events)
    )


def with_design(level: Level, design: Design) -> Level:
    """The level with the design's map, doors, kits and positions, and with no routes, props or other marked tiles."""
    built, stances = design.level(), {fighter.side: fighter.stance for fighter in level.fighters}
    bands = {side: iter([fighter for fighter in level.fighters if fighter.side == side]) for side in SIDES}
    fighters = [
        replace(old, at=new.at, kit=new.kit, route=())
        if (old := next(bands[new.side], None))
        else replace(new, stance=stances.get(new.side, new.stance))
        for new in built.fighters
    ]
    cleared = relocate(replace(references.with_fighters(level, fighters), fighters=()), built.map, lambda _: ())
    return replace(cleared, fighters=tuple(fighters), doors=built.doors)


def same_battle(design: Design, level: Level) -> bool:
    """Whether the design's level and this one differ only in names and briefing."""
    return without_text(design.level()) == without_text(level)


def without_text(level: Level) -> Level:
    """The level without the words that do not affect a battle: name, briefing, messages and most fighters' names."""
    cited = references.cited_names(level)
    fighters = tuple(each if each.name in cited else replace(each, name="") for each in level.fighters)
    events = tuple(replace(event, message="-") for event in level.events)  # an event must do something
    return replace(level, name="", briefing="", fighters=fighters, events=events)
