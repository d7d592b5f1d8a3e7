"""The lab on levels with doors and events."""

from xml.etree.ElementTree import tostring

from game.design.bands import band_of, parse_band
from game.design.placement import place_bands, swap_bands
from game.design.template_match import as_design
from game.design.templates import Design
from game.files import levels
from game.lab.batch import Batch
from game.lab.report.map_svg import MapRenderer
from game.lab.sweep import sweep_cells
from game.lab.variations import parse_axis
from game.rules.faults import level_faults
from game.rules.level import Door
from tests.paths import FIXTURES

GATE = levels.load(FIXTURES / "gate.toml")
BAND = parse_band(GATE.rules, "2 short-sword")


def swept(subject, *axes):
    return [cell.batch.level for cell in sweep_cells(subject, [parse_axis(subject, axis) for axis in axes])]


def test_a_sweep_varies_a_doors_strength_and_an_arrivals_round():
    found = swept(GATE, "door.strength=5,50", "arrival.round=2,6")
    values = [(level.doors[0].strength, level.late_groups["second wave"]) for level in found]
    assert values == [(5, 2), (5, 6), (50, 2), (50, 6)]


def test_a_template_has_a_barred_door_and_is_recognised_with_it():
    without, barred = swept(Design("doorway", BAND, BAND), "door.strength=0,25")
    (tile,) = barred.starting_doors
    assert (without.starting_doors, barred.doors) == ({}, (Door(tile, "red", 25),))
    assert as_design(barred).values["door"] == 25


def test_other_bands_keep_the_events_that_still_mean_something():
    assert swap_bands(GATE).events == GATE.events
    fewer = place_bands(GATE, band_of(GATE, "red")[:1], band_of(GATE, "blue"), {"blue": ["Hob", "Nob"]})
    assert (level_faults(fewer), fewer.events, fewer.objectives[1].target) == ([], GATE.events[::2], "Nob")


def test_arrivals_are_counted_and_drawn():
    tally = Batch(GATE, "recruit", "recruit").fight(range(1, 9))
    assert tally.battles == 8 and any(blow.weapon == "great-mace" for blow in tally.hits)
    maps = MapRenderer()
    page = tostring(maps.ground(GATE), "unicode") + tostring(maps.definitions(), "unicode")
    assert [each for each in ("arrives after round 3", "Shut door", "Low barrier", "event 3") if each not in page] == []
