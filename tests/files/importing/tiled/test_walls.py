import pytest

from tests.files.importing.tiled.samples import import_map, objects, tiles, tiny
from tests.paths import FIXTURES


@pytest.mark.parametrize(
    ("name", "walls", "char", "count"),
    [
        ("polygon", ["Collision"], "#", 12),
        ("polyline", ["Collision"], "#", 6),
        ("tile-shapes", [], "#", 8),
        ("collides", [], "#", 8),
        ("water-under", [], ".", 24),
        ("void", ["obstacles"], "#", 8),
        ("terrainprop", ["Collision"], "#", 6),
    ],
)
def test_maps_as_people_draw_them(name, walls, char, count):
    imported = import_map(FIXTURES / "tiled" / "cases" / f"{name}.tmx", walls)
    assert "".join(imported.draft.level.map).count(char) == count
    assert any("'grass'" in note for note in imported.notes) == (name == "terrainprop")


@pytest.mark.parametrize(
    ("shape", "row"),
    [
        ({"ellipse": True, "x": 10, "width": 20, "height": 10}, ".##"),
        ({"capsule": True, "width": 20, "height": 2}, "##."),
        ({"x": 20, "width": 10, "height": 20, "rotation": 90}, "##."),
        ({"gid": 1, "x": 10, "y": 10}, ".#."),
        ({"text": {"text": "Hall"}, "width": 30, "height": 10}, "..."),
        ({"gid": 2, "y": 10}, "#.."),
        ({"gid": 2 + (1 << 31), "y": 10}, "..#"),
    ],
)
def test_shapes(tmp_path, shape, row):
    wide = {"id": 1, "imagewidth": 30, "objectgroup": {"objects": [{"width": 10, "height": 10}]}}
    path = tiny(tmp_path, objects("Walls", shape), tilesets=[{"tiles": [wide]}])
    assert import_map(path).draft.level.map == (row,)


def test_walls_by_id_and_what_is_lacking(tmp_path):
    path = tiny(tmp_path, tiles("Ground", [1, 2, 3]), tilesets=[{"name": "keep"}])
    assert import_map(path, legend="1,keep:2=wall").draft.level.map == ("#.#",)
    assert "has no walls" in import_map(path).notes[0]
    assert "has no floor" in import_map(path, ["Ground"]).notes[0]


def test_a_target_by_reference(tmp_path):
    values = {"objective": "slay", "objective_side": "blue"}
    listed = [{"name": name, "value": value} for name, value in values.items()]
    listed.append({"name": "target", "type": "object", "value": 7})
    men = objects("Men", {"id": 3, "class": "blue", "x": 5, "y": 5}, {"id": 7, "class": "red", "x": 25, "y": 5})
    assert import_map(tiny(tmp_path, men, properties=listed)).draft.faultless().slay_target == "r1"
