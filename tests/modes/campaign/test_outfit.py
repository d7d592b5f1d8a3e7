"""Progress that was stored in format 1, before there was money."""

import json
import shutil

from game.files import progress, saves, storage
from game.files.plain_data import encode
from game.modes.campaign import advice, armoury, training
from game.modes.campaign.reading import shipped_campaign
from game.modes.campaign.run import CampaignRun
from game.rules.weapons import family
from tests.modes.campaign.autoplay import fight_through
from tests.paths import FIXTURES


def test_it_opens_with_every_victory_and_skill_and_a_fitting_purse_and_armoury():
    old = json.loads(shutil.copy(FIXTURES / "format-1/campaign.progress.json", progress.path()).read_text())["data"]
    campaign = shipped_campaign()
    run = CampaignRun.open(campaign)
    now = run.progress
    assert [victory.battle for victory in now.victories] == ["empty-camp", "cellar", "harrow-wood"]
    for member, was in zip(now.band, old["band"], strict=True):
        assert (encode(member.kit), member.banked) == (was["kit"] | {"move": None}, was["banked"])
        assert set(training.known_weapons(member)) <= set(map(family, armoury.owned(now)))
        assert training.traits_offered(now, member)
    assert (run.chapter.id, now.difficulty, now.practice) == ("pike-wall", "forgiving", 1)
    assert (advice.lacking(now, run.chapter), now.member("Garrod").deeds.falls) == ([], 1)
    assert now.purse == campaign.purse + sum(campaign.by_id[won.battle].pay for won in now.victories) // 2 > 0
    run.commit(now)
    assert CampaignRun.open(campaign).progress == now


def test_a_battle_in_hand_goes_on_under_its_own_rules_and_counts():
    stored = FIXTURES / "campaign-in-hand-1"
    shutil.copy(stored / "campaign.progress.json", progress.path())
    storage.write_atomic(storage.folder("saves") / "wood.save.json", (stored / "wood.save.json").read_bytes())
    run = CampaignRun.open(shipped_campaign())
    battle = run.battle
    assert (run.chapter.id, battle.view.state.round, battle.level.rules.edition) == ("harrow-wood", 4, 1)
    fight_through(battle)
    won = CampaignRun.open(shipped_campaign()).progress
    assert (battle.result.winner, won.victories[-1].battle, saves.listing()) == ("red", "harrow-wood", [])
    assert won.victories[-1].pay == shipped_campaign().by_id["harrow-wood"].pay
