"""A fighter's face is his own."""

from dataclasses import replace

import pytest

from game.files import levels
from game.modes.campaign.reading import shipped_campaign
from game.rules.kit import Kit
from game.rules.level import Fighter, Level
from game.ui.board import pictures
from game.ui.board.faces import face_of, faces_of
from tests.ui.board.pixels import pixels


def band(count, weapon="spear"):
    return Level(("." * count,), tuple(Fighter("red", (x, 0), Kit(weapon)) for x in range(count)))


def test_another_weapon_leaves_every_portrait_as_it_was():
    before, after = (
        [pixels(pictures.portrait(band(6, weapon), f"r{n}", 48)) for n in range(1, 7)] for weapon in ("spear", "mace")
    )
    assert before == after and len(set(before)) == 6


@pytest.mark.parametrize(("count", "heads"), [(12, 12), (21, 21), (100, 21)])
def test_no_two_in_a_band_look_alike(count, heads):
    faces = faces_of(band(count)).values()
    assert len(set(faces)) == count and len({face.head for face in faces}) == heads


def test_the_campaigns_band_keep_their_faces_whoever_is_missing():
    names = {member.name for member in shipped_campaign().band}
    assert len({face_of(name).head for name in names}) == len(names)
    for path in levels.shipped("campaign"):
        whole = levels.load(path)
        for level in (whole, replace(whole, fighters=whole.fighters[:0:-1])):
            for id_, face in faces_of(level).items():
                assert level.roster[id_].name not in names or face == face_of(level.roster[id_].name)
