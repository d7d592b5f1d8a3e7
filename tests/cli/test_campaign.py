"""`atbay campaign`, and `atbay check` on a campaign."""

import re
from pathlib import Path

import pytest

from game.modes.campaign.reading import SHIPPED, known_campaigns
from tests.modes.campaign.manual import CAMPAIGN, FILES, FORD, PAGE, changed, write_folder, write_zip


@pytest.fixture
def opened(monkeypatch):
    """The campaigns on which a window has been opened."""
    campaigns = []
    monkeypatch.setattr("game.ui.screens.campaign.scene.CampaignScene", lambda app, campaign: campaign)
    monkeypatch.setattr("game.cli.campaign.open_window", lambda make_scene: campaigns.append(make_scene(None)))
    return campaigns


def test_the_manuals_campaign_checks_as_the_manual_shows(atbay):
    write_folder(Path("salt-road"))
    shown = re.search(r"\$ atbay check salt-road\n(.*?)```", PAGE, re.DOTALL)[1]
    assert atbay("check", "salt-road") == (0, shown, "")


def test_the_shipped_campaign_has_no_warnings(atbay):
    ran = atbay("check", SHIPPED)
    assert ran.code == 0 and "no warnings" in ran.out


def test_json_has_a_levels_keys_and_the_battles(atbay):
    folder, packed = write_folder(Path("salt")), write_zip(Path("salt.zip"))
    ran = atbay("check", folder / FORD, folder, folder / CAMPAIGN, packed, "--json")
    level, *campaigns = ran.json
    assert ran.code == 0 and len(campaigns) == 3
    for campaign in campaigns:
        assert campaign.keys() == {*level, "battles"} and (campaign["name"], campaign["ok"]) == ("The Salt Road", True)
        assert campaign["battles"][0] | {"file": level["file"]} == level | {"id": "ford", "next": ["mill", "tower"]}


def test_faults_are_listed_with_their_place_in_the_zip_and_no_window_opens(atbay, opened):
    write_zip(Path("salt.zip"), changed((FORD, "dagger", "dager")), "salt/")
    fault = "line 14: fighter 3, weapon: there is no weapon 'dager'; the nearest is 'dagger'"
    for command in ("check", "campaign"):
        assert atbay(command, "salt.zip") == (2, "", f"{Path('salt.zip/salt', FORD)}, {fault}\n")
    assert opened == known_campaigns() == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("slat", "no such folder or zip; the nearest is 'salt'"),
        ("empty", "no campaign.toml in this folder"),
        (f"salt/{FORD}", "this is not a zip"),
        ("", "give a campaign's folder or zip"),
    ],
)
def test_what_is_no_campaign_is_refused(atbay, opened, typed, cause):
    write_folder(Path("salt"))
    Path("empty").mkdir()
    ran = atbay("campaign", typed)
    assert (ran.code, opened) == (2, []) and cause in ran.err


def test_it_opens_back_pay_or_the_campaign_named_and_remembers_it(atbay, opened, tmp_path):
    assert atbay("campaign").code == atbay("campaign", write_zip(Path("salt.zip"))).code == 0
    assert [campaign.title for campaign in opened] == ["Back Pay", "The Salt Road"]
    assert known_campaigns() == [tmp_path / "salt.zip"]


def test_a_level_is_still_checked_as_a_level(atbay):
    Path("ford").mkdir()
    Path(CAMPAIGN).write_text(FILES[FORD])
    assert [each["ok"] and "battles" not in each for each in atbay("check", "ford", CAMPAIGN, "--json").json] == [
        True
    ] * 2
