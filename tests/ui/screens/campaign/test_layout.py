"""Every campaign screen fits its text, all along the shipped road and with the longest names."""

from dataclasses import replace

import pytest

from game.modes.campaign import scouting
from game.modes.campaign.definition import Person
from game.modes.campaign.read_values import MOST_LINE, MOST_NAME, MOST_STORY
from game.modes.campaign.reading import shipped_campaign
from game.rules.ground import GROUNDS
from game.ui.board import figures
from game.ui.board.kit_art import look_of
from game.ui.board.poses import stance
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.shell.jobs import Answers
from tests.modes.campaign.small import INN, SMALL, YARD, member
from tests.ui.driver import Driver
from tests.ui.screens.campaign.playing import opened
from tests.ui.screens.campaign.states import just_after

CAMPAIGN = shipped_campaign()


@pytest.fixture(autouse=True)
def widest_figures(wanted_jobs, monkeypatch):
    figures = {scouting.fighting_ground: tuple(zip(GROUNDS, (0.2, 0.3, 0.5), strict=True)), scouting.duel_chance: 0.999}
    monkeypatch.setattr(Answers, "get", lambda self, call, *args, **keys: figures.get(call, False))


def faults_after_battle(driver):
    """Of each screen from the aftermath to the next battle, or the ending."""
    faults = {}

    def audit():
        faults[type(driver.scene).__name__] = driver.audit()

    audit()
    driver.press("h", "space")
    audit()
    if not driver.scene.run.chapter:
        return faults
    if driver.sees("Choose the way"):
        driver.press("space")
        audit()
        driver.press("1")
    for key in "smbw":
        driver.press(key)
        if not isinstance(driver.scene, CampaignScene):
            audit()
            driver.press("escape")
    driver.click("Arm and place")
    driver.step(1, 2)
    audit()
    return faults


@pytest.mark.parametrize("chapter", CAMPAIGN.chapters, ids=lambda chapter: chapter.id)
def test_the_shipped_campaign_fits(chapter):
    faults = faults_after_battle(opened(just_after(CAMPAIGN, chapter), CAMPAIGN))
    assert not any(faults.values()), faults


def test_the_longest_texts_and_the_largest_band_are_cut_short_and_never_overlap():
    name, line, story = (("<b>{0} %s Wide Words " * 100)[:most] for most in (MOST_NAME, MOST_LINE, MOST_STORY))
    band = (*SMALL.band, *(member(f"{number}{name[2:]}", "mace+shield") for number in range(17)))
    texts = {"question": line, "risk": line, "advice": line, "aftermath": story, "prize": name * 2}
    chapters = [replace(each, level=replace(each.level, name=name, briefing=story), **texts) for each in SMALL.chapters]
    chapters[0] = replace(chapters[0], stop=replace(INN, name=name))
    campaign = replace(
        SMALL, title=name, band_name=name, prologue=story, band=band[::-1], chapters=tuple(chapters),
        people={each.name: Person(line, line, line) for each in (*band, member("Crow", "spear"))},
    )  # fmt: skip
    faults = faults_after_battle(opened(just_after(campaign, campaign.by_id[YARD.id]), campaign))
    assert len(faults) == 8
    assert [fault for each in faults.values() for fault in each if fault.startswith(("overlapping", "off"))] == []


def test_the_giant_scorpion_is_drawn_larger_than_her_brood():
    Driver()
    level = CAMPAIGN.by_id["old-mother"].level
    looks = [look_of(level.rules, level.roster[id_].kit, "blue") for id_ in (level.slay_target, "b2")]
    mother, young = (figures.flattened(figures.figure(look, stance(look), 48)).image.width for look in looks)
    assert mother > 1.5 * young
