"""Reading a campaign's file: its values, its faults and its key."""

import pickle
import re
from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from game.editor.folders import list_folder
from game.errors import AtBayError, AtBayWarning
from game.files import known_campaigns as known
from game.files import levels
from game.files.progress import Victory
from game.modes.campaign.checking import check_campaign
from game.modes.campaign.definition import MAP_SIZE, Stop
from game.modes.campaign.read_battles import BATTLE_KEYS, STOP_KEYS
from game.modes.campaign.read_campaign import KEYS, MOST_BATTLES
from game.modes.campaign.read_people import MEMBER_KEYS
from game.modes.campaign.read_roads import lay_out
from game.modes.campaign.reading import SHIPPED, known_campaigns, load_campaign, remember, shipped_campaign
from game.modes.campaign.run import CampaignRun
from game.rules.skills import Skill
from tests.modes.campaign.manual import (
    CAMPAIGN,
    FILES,
    FORD,
    MILL,
    PAGE,
    TOWER,
    changed,
    contents,
    write_folder,
    write_zip,
)


@pytest.fixture
def load(tmp_path):
    return lambda *changes: load_campaign(write_folder(tmp_path, changed(*changes)))


def faults_of(load, *changes):
    with pytest.raises(AtBayError) as refused:
        load(*changes)
    return [re.sub(r"^.*?([\w-]+\.toml)", r"\1", line) for line in str(refused.value).split("\n")]


def test_the_manuals_campaign_reads_as_it_is_written(load):
    campaign = pickle.loads(pickle.dumps(load()))
    ford, mill, tower = campaign.chapters
    assert (campaign.title, campaign.purse, campaign.spare) == ("The Salt Road", 12, ("dagger", "shield"))
    assert campaign.band[0].kit.skills == (Skill("spear", 2, 2), Skill("short-sword", 2, 1))
    assert (campaign.band[1].kit.weapon, campaign.band[1].kit.shield) == ("mace", True)
    assert (campaign.hands[0].member.name, campaign.hands[0].price, campaign.enemies) == ("Odo", 25, ("Black Maud",))
    assert [each.next for each in campaign.chapters] == [("mill", "tower"), ("tower",), ()]
    assert ford.stop == Stop("The Ferry Inn", ("short-sword", "leather"), True, ("Odo",))
    assert ([place.name for place in ford.places], ford.room, ford.opponent) == (["Ada", "Bram"], 2, "recruit")
    assert (mill.pay, mill.bonus_pay, mill.prize, mill.gives, mill.room) == (15, 10, "the mule", ("leather",), 3)
    assert {(4, 2), (0, 4)} <= ford.zone and {(5, 2), (2, 1)}.isdisjoint(ford.zone)
    assert tower.zone == {(x, y) for x in range(3) for y in range(1, 6)}


def test_the_manual_names_every_key():
    keys = {*KEYS, *MEMBER_KEYS, *BATTLE_KEYS, *STOP_KEYS, "price"}
    assert [key for key in keys if not re.search(rf"`(\[\[)?{key}\b", PAGE)] == []


def event(text):
    return f"\n[[events]]\n{text}\n"


def slay(side, target):
    return f'\n[objective]\nside = "{side}"\nkind = "slay"\ntarget = "{target}"\n'


MAUD = 'name = "Black Maud", '
FAULTS = [
    ((CAMPAIGN, "purse", "prse"), "campaign.toml, line 7: there is no key 'prse'; the nearest is 'purse'"),
    ((CAMPAIGN, "= 12", "= 10000"), "line 7: purse: must be from 0 to 9999, not 10000"),
    ((CAMPAIGN, "format = 2", "format = 3"), "line 1: this campaign file has format 3, from a newer version"),
    ((CAMPAIGN, '"The Salt Road"', '" "'), "line 3: title: is empty"),
    ((CAMPAIGN, "The Carters", "x" * 41), "line 4: band_name: it has 41 characters, and the limit is 40"),
    ((CAMPAIGN, '"shield"]', '"sheild"]'), "line 8: spare: there is no item 'sheild'; the nearest is 'shield'"),
    ((CAMPAIGN, '"shield"]', '"claws"]'), "spare: 'claws' is a beast's own weapon"),
    ((CAMPAIGN, '"shield"]', "3]"), "spare: must list text in quotes, not 3"),
    ((CAMPAIGN, "", "purse = 3"), "battle 3: the key 'purse' belongs at the top of the file"),
    ((CAMPAIGN, '"spear"', '"claws"'), "line 15: band member 1, weapon: 'claws' is a beast's own weapon"),
    ((CAMPAIGN, '"spear"', '"spaer"'), "band member 1, weapon: there is no weapon 'spaer'; the nearest is 'spear'"),
    ((CAMPAIGN, "mace+", "halberd+"), "band member 2, shield: a shield needs a one-handed main weapon"),
    ((CAMPAIGN, "price = 25", ""), "hand 1, price: is missing"),
    ((CAMPAIGN, "", '[[band]]\nname = "ada"\nweapon = "mace"'), "band member 3, name: somebody else is named 'ada'"),
    (
        (CAMPAIGN, '"Black Maud"', '"Black Maude"'),
        "enemy 1, name: no level has a blue fighter named 'Black Maude'; the nearest is 'Black Maud'",
    ),
    ((CAMPAIGN, '["Odo"]', '["Oddo"]'), "stop, hands: there is no hand 'Oddo'; the nearest is 'Odo'"),
    ((CAMPAIGN, '["mill",', '["mil",'), "battle 1, next: there is no battle 'mil'; the nearest is 'mill'"),
    ((CAMPAIGN, '["mill", ', "["), "line 45: battle 2: no road leads to 'mill'"),
    ((CAMPAIGN, "", 'next = "ford"'), "battle 3, next: the road leads back to 'ford'"),
    ((CAMPAIGN, "", 'next = "tower"'), "battle 3, next: the road leads back to 'tower'"),
    ((CAMPAIGN, "", '[[battles]]\nlevel = "01-ford"'), "battle 4, level: battle 1 has the id 'ford' too"),
    ((CAMPAIGN, "", "[[battles]]"), "battle 4, level: is missing"),
    ((CAMPAIGN, "", '[[battles]]\nlevel = "03-towr"'), "no '03-towr.toml' in the campaign; the nearest is '03-tower'"),
    ((CAMPAIGN, "", "[[battles]]\n" * MOST_BATTLES), "the campaign has 43 battles, and the limit is 40"),
    ((CAMPAIGN, "room = 3", "room = 1"), "battle 2, room: must be at least 2"),
    ((CAMPAIGN, "[[0, 1, 2, 5]]", "[2, 2, 2, 2]"), "room: the band has 2 tiles to deploy on, too few for 3"),
    ((CAMPAIGN, "[[0, 1, 2, 5]]", "[[2, 5, 0, 1]]"), "deploy: a block is [left, top, right, bottom]"),
    ((CAMPAIGN, "[[0, 1, 2, 5]]", "[[40, 1, 999999999, 5]]"), "deploy: there is no floor in [40, 1, 999999999, 5]"),
    ((CAMPAIGN, "[[0, 1, 2, 5]]", str([[0, 0, 12, 6]] * 11)), "deploy: its blocks cover more than the limit of 1,000"),
    ((CAMPAIGN, "", "on_map = [921, 0]"), "on_map: must be [across, down], from [0, 0] to [920, 600]"),
    ((CAMPAIGN, "", "bonus_pay = 5"), "battle 3, bonus_pay: it cannot be won"),
    ((CAMPAIGN, "", 'prize = "salt"'), "battle 3, prize: it cannot be won"),
    ((CAMPAIGN, 'prize = "the mule"', ""), "battle 2, prize: is missing"),
    ((FORD, "[10, 2]", "[10, 1]"), "01-ford.toml, line 14: fighter 3, at: nobody can stand on tile [10, 1]"),
    ((FORD, '"spear"', '"claws"'), "01-ford.toml, line 12: fighter 1, weapon: 'claws' is a beast's own weapon"),
    ((FORD, '"Bram"', '"Ada"'), "fighter 2, name: 'Ada' is in the level twice"),
    ((FORD, "at = [10, 2]", 'name = "Odo", at = [10, 2]'), "fighter 3, name: 'Odo' is of the band, which is red"),
    ((FORD, '"Bram"', '"Black Maud"'), "fighter 2, name: 'Black Maud' is one of the campaign's enemies"),
    ((FORD, "", slay("blue", "Ada")), "line 21: objective, target: 'Ada' is of the band, and may be dead"),
    ((FORD, "", event('falls = "Ada"\nmessage = "Oh"')), "line 19: event 1, falls: 'Ada' is of the band"),
    (
        (TOWER, "", slay("red", "Black Maud")),
        "target: 'Black Maud' may have died in an earlier battle: make it a bonus",
    ),
    ((TOWER, "", event('falls = "Black Maud"\nmessage = "Oh"')), "falls: 'Black Maud' may have died"),
]


@pytest.mark.parametrize(("change", "fault"), FAULTS, ids=[fault[-40:] for _, fault in FAULTS])
def test_one_mistake_is_one_fault(load, change, fault):
    (found,) = faults_of(load, change)
    assert fault in found


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ([(FORD, '"Ada"', '"Eve"'), (FORD, '"Bram"', '"Cy"')], "the band has no place here"),
        ([(FORD, '"spear"', '"goad"'), (FORD, "", '[weapons.goad]\nlike = "spear"')], "'goad' is this level's own"),
        ([(TOWER, MAUD, MAUD + 'group = "m", '), (TOWER, "", event('round = 2\narrive = "m"'))], "'m' may be empty"),
        (
            [
                (TOWER, '"spear", health', '"spear", group = "m", health'),
                (TOWER, '"Ada",', '"Ada", group = "m",'),
                (TOWER, "", event('round = 2\narrive = "m"')),
            ],
            "cannot arrive",
        ),
        ([(TOWER, '"blue", at', '"red", at')] * 2, "blue may have nobody to start with"),
    ],
)
def test_a_level_cannot_count_on_who_is_there(load, changes, fault):
    (found,) = faults_of(load, *changes)
    assert fault in found


def test_an_enemy_can_be_counted_on_until_a_road_has_met_him(load):
    target = (TOWER, "", slay("red", "Black Maud"))
    assert load(target, (CAMPAIGN, "pay = 15", "next = []")).chapters[2].level.objective.target == "Black Maud"
    assert load(target, (TOWER, "", "bonus = true")).chapters[2].bonuses


def test_the_faults_of_every_file_are_listed_at_once(load):
    changes = (CAMPAIGN, "purse", "prse"), (CAMPAIGN, "pay = 40", "pay = -1"), (FORD, "dagger", "dager")
    found = faults_of(load, *changes, (MILL, "map =", "map"), (TOWER, '"Bram"', '"Ada"'))
    assert [fault.partition(",")[0] for fault in found] == [CAMPAIGN, CAMPAIGN, FORD, MILL, TOWER]


@pytest.mark.parametrize("value", ["3", "-1", '""', "[]", "[[]]", "{}", "[{}]", "true", "nan", "1979-05-27"])
def test_no_value_of_any_key_is_a_crash(tmp_path, value):
    top, _, tables = FILES[CAMPAIGN].partition("\n\n")
    everywhere = re.sub(r"(?m)^(?!level)([\w.-]+) = .*", rf"\1 = {value}", f"{top}\n{tables}on_map = 0\n")
    as_tables = "\n".join(f"{key} = {value}" for key in KEYS)
    for text in (everywhere, re.sub("level = .*", f"level = {value}", FILES[CAMPAIGN]), as_tables):
        assert check_campaign(str(write_folder(tmp_path, FILES | {CAMPAIGN: text}))).faults


def test_an_ambush_leaves_no_gap_in_the_zone(load):
    hidden = (TOWER, "at = [8, 4]", 'group = "m", at = [0, 1]'), (TOWER, "", event('opened = [9, 3]\narrive = "m"'))
    zone = load(*hidden, (TOWER, ".,,,#", ".+,,#"), (TOWER, "[8, 2]", "[0, 2]")).chapters[2].zone
    assert (0, 1) in zone and (0, 2) not in zone


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ((CAMPAIGN, ', hands = ["Odo"]', ""), "never-for-hire"),
        ((CAMPAIGN, "", 'stop = { name = "Home" }'), "stop-at-end"),
        ((FORD, "format = 2", ""), "first-edition"),
        ((FORD, '"Bram"', '"bram"'), "near-name"),
        ((TOWER, "Black Maud", "Black Maude"), "near-name"),
    ],
)
def test_a_likely_slip_is_a_warning(tmp_path, change, code):
    checked = check_campaign(str(write_folder(tmp_path, changed(change))))
    assert (checked.faults, [warning.code for warning in checked.warnings]) == ([], [code])


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r")])
def test_it_reads_the_same_however_it_was_saved(tmp_path, load, encoding, newline):
    accent = (CAMPAIGN, "Carters", "Cartèrs")
    saved = {name: text.replace("\n", newline).encode(encoding) for name, text in changed(accent).items()}
    assert contents(load_campaign(write_folder(tmp_path / "saved", saved))) == contents(load(accent))


def test_a_guessed_code_page_is_a_warning(tmp_path):
    files = FILES | {CAMPAIGN: FILES[CAMPAIGN].replace("Carters", "Cartèrs").encode("cp1252")}
    with pytest.warns(AtBayWarning, match="Windows-1252"):
        assert load_campaign(write_folder(tmp_path, files)).band_name == "The Cartèrs"


def test_other_spellings_read_the_same(load):
    spellings = {
        "band_name": "Band Name", '"short-sword", "leather"': '"Short Sword", "Leather"', '["Odo"]': '"odo"',
        '["mill", "tower"]': '["02-mill.toml", "Tower"]', "01-ford.toml": "./01-Ford", "[[0, 1, 2, 5]]": "[0, 1, 2, 5]",
    }  # fmt: skip
    assert contents(load(*((CAMPAIGN, *pair) for pair in spellings.items()))) == contents(load())


def test_the_key_follows_the_id_or_else_the_title_and_the_band(load):
    no_id, retitled = (CAMPAIGN, 'id = "salt-road"', ""), (CAMPAIGN, "The Salt Road", "Salt!")
    recruited = (CAMPAIGN, "", '[[band]]\nname = "Cy"\nweapon = "mace"')
    assert load().key == load(retitled, recruited).key == "salt-road-543a1eb8e8"
    assert load(no_id).key == load(no_id, (FORD, "dagger", "mace"), (CAMPAIGN, "= 12", "= 13")).key
    assert len({load(no_id).key, load(no_id, retitled).key, load(no_id, recruited).key}) == 3


def test_any_id_makes_a_safe_key_of_its_own(load):
    ids = ["../../campaign", "CON", "塩の道", "鉄の道", "a b", "a-b", "."]
    keys = {load((CAMPAIGN, "salt-road", id_)).key for id_ in ids}
    assert len(keys) == len(ids) and all(re.fullmatch(r"[a-z0-9-]+-[0-9a-f]{10}", key) for key in keys)


def test_only_the_shipped_campaign_has_its_key(tmp_path):
    copy = write_zip(tmp_path / "copy.zip", {path.name: path.read_bytes() for path in SHIPPED.iterdir()})
    assert shipped_campaign().key == "" != load_campaign(copy).key
    assert shipped_campaign().picture.is_file()


def test_a_campaigns_file_is_no_level_but_a_level_may_have_its_name(home):
    assert CAMPAIGN not in [path.name for path in levels.shipped("campaign")]
    assert CAMPAIGN not in [entry.name for entry in list_folder(SHIPPED, (levels.SUFFIX,))[0]]
    assert CAMPAIGN in [entry.name for entry in list_folder(SHIPPED, (CAMPAIGN,))[0]]
    with pytest.raises(AtBayError, match="no such file or level"):
        levels.find("campaign/campaign")
    with pytest.raises(AtBayError, match="a campaign's file, not a level"):
        levels.load(SHIPPED / CAMPAIGN)
    write_folder(home / "levels", {CAMPAIGN: FILES[FORD]})
    assert levels.load("campaign").name == "The Ford"


@pytest.mark.parametrize(
    "roads",
    [[[]], [[1, 2], [2], []], [[1, 2, 3], [4], [4], [4], []], [[index + 1] for index in range(39)] + [[]]],
)
def test_the_layout_keeps_battles_apart_and_on_the_map(roads):
    points = lay_out(roads)
    assert all(0 < x < MAP_SIZE[0] and 0 < y < MAP_SIZE[1] for x, y in points)
    assert all(dist(*pair) > 80 for pair in combinations(points, 2))


def test_a_detour_is_drawn_off_the_straight_road():
    start, detour, end = lay_out([[1, 2], [2], []])
    assert start[1] == end[1] != detour[1]


def test_known_campaigns_are_those_opened_and_those_in_the_folder(tmp_path, home):
    assert known_campaigns() == []
    dropped = write_folder(home / "campaigns/dropped", changed((CAMPAIGN, "salt-road", "other")))
    write_folder(home / "campaigns", {"other.progress.json": "{}", "empty/notes.txt": ""})
    folder, packed = write_folder(tmp_path / "folder"), write_zip(tmp_path / "packed.zip")
    remember(shipped_campaign())
    remember(load_campaign(folder / CAMPAIGN))
    assert known_campaigns() == [folder, dropped]
    remember(load_campaign(packed))
    remember(load_campaign(dropped))
    assert known_campaigns() == [dropped, packed]
    packed.unlink()
    assert known_campaigns() == [dropped]


def test_a_damaged_list_of_campaigns_is_begun_again(tmp_path):
    known.path().write_text("{")
    assert known_campaigns() == []
    remember(load_campaign(write_folder(tmp_path)))
    assert known_campaigns() == [tmp_path]


def test_progress_follows_a_campaign_that_is_edited_renumbered_and_zipped(tmp_path, load):
    run = CampaignRun.open(load())
    assert run.commit(replace(run.progress, purse=77, victories=(Victory("ford", 5),)))
    files = changed((CAMPAIGN, FORD, "07-ford.toml"), (MILL, "dagger", "mace"))
    files["07-ford.toml"] = files.pop(FORD)
    again = CampaignRun.open(load_campaign(write_zip(tmp_path / "moved.zip", files, "salt/")))
    assert (again.progress.purse, again.chapter.id) == (77, "mill")
    assert not CampaignRun.open(shipped_campaign()).begun
