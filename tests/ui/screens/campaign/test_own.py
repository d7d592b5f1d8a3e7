"""Opening a campaign of one's own, through real pygame events."""

import pygame
import pytest

from game.files import progress
from game.ui.screens.campaign.beginning import BeginningScene
from game.ui.screens.campaign.own import CampaignBrowser
from tests.modes.campaign import manual
from tests.ui.driver import Driver


def browse_to(path):
    driver = Driver()
    for button in ("Own campaigns", "Open a folder or zip…", "file name"):
        driver.click(button)
    driver.type(str(path))
    driver.press("enter")
    return driver


@pytest.mark.parametrize("name", ["salt", "salt.zip"])
def test_a_folder_or_a_zip_opens_with_progress_of_its_own_and_is_then_listed(tmp_path, name):
    driver = browse_to((manual.write_zip if "." in name else manual.write_folder)(tmp_path / name))
    driver.click("Take the road")
    assert driver.sees("The Salt Road") and progress.load() is None
    driver.press("escape")
    assert driver.sees(name) and driver.sees("0 battles won")
    driver.click("Play")
    assert driver.sees("12 shillings")


def test_a_zip_dropped_on_the_menu_opens(tmp_path):
    driver = Driver()
    driver.post(pygame.DROPFILE, file=str(manual.write_zip(tmp_path / "salt.zip")))
    driver.settle()
    assert isinstance(driver.scene, BeginningScene) and driver.sees("Black Maud has taken")


def test_a_faulty_campaign_is_refused_with_its_place_and_the_browser_stays(tmp_path):
    driver = browse_to(manual.write_folder(tmp_path, manual.changed((manual.CAMPAIGN, "purse = 12", "purse = -1"))))
    assert driver.sees("campaign.toml") and driver.sees("line 7")
    driver.click("OK")
    assert isinstance(driver.scene, CampaignBrowser)
