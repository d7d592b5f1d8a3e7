import json

import pytest

from game.errors import AtBayError
from game.files.importing.formats import Options, Source
from game.files.importing.found_map import Area, to_level


def rows(data, legend="", crop=None):
    source = Source.of_text(data if isinstance(data, str) else json.dumps(data))
    return to_level(source.read(Options(legend=legend), bool(crop)), crop).draft.level.map


def test_a_one_page_dungeon_keeps_a_ford():
    dungeon = {
        "rects": [{"x": -3, "y": 0, "w": 3, "h": 2}, {"x": 1, "y": 0, "w": 3, "h": 1}],
        "doors": [{"x": 0, "y": 0, "type": 1}],
        "columns": [{"x": -2, "y": 1}],
        "water": [{"x": 2, "y": 0}, {"x": -1, "y": 1}],
    }
    assert rows(dungeon) == ("#########", "#,,,+,,,#", "#O,~#####", "#########")


def test_a_small_room_keeps_both_rows_of_columns_and_a_way_to_each_door():
    dungeon = {
        "rects": [{"x": 0, "y": 0, "w": 4, "h": 3}],
        "doors": [{"x": 4, "y": 1}, {"x": 2, "y": 3}],
        "columns": [{"x": x, "y": y} for x in (1, 2, 3) for y in (1, 2)],
    }
    assert rows(dungeon)[1:5] == ("#O,OO##", "#,,,,+#", "#OO,O##", "###+###")


def test_donjon():
    bits = {"room": 2, "corridor": 4, "perimeter": 16, "arch": 32, "secret": 64}
    assert rows({"cell_bit": bits, "cells": [[16, 2, 68, 4, 36, 0]]}) == ("#,+,,#",)


def test_a_vault_needs_its_legend():
    vault = "NAME: cell\r\nMAP\r\nxxx\r\nx.,=\r\nENDMAP\r\n"
    assert rows(vault, "x=wall, .=indoors,,=water,==door") == ("####", "#,~+")
    with pytest.raises(AtBayError, match=r"'x' \(line 3, tile 1\).*x=wall"):
        rows(vault)


def test_a_large_map_must_be_cropped():
    text = "." * 299 + "#"
    assert rows(text, crop=Area.parse("297, 0, 9, 9")) == ("..#",)
    with pytest.raises(AtBayError, match="--crop"):
        rows(text)


@pytest.mark.parametrize(("keys", "name"), [(["resolution", "portals"], "Universal VTT"), (["__header__"], "LDtk")])
def test_other_formats_are_named(keys, name):
    with pytest.raises(AtBayError, match=name):
        rows(dict.fromkeys(keys))
