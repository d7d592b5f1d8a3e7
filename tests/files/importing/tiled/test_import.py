import base64
import random
import shutil
import zlib
from pathlib import Path

import pytest
import zstandard

from game.errors import AtBayError
from game.rules.level import Objective
from game.rules.notation import kit_text
from game.rules.terrain import Terrain
from tests.files.importing.tiled.samples import import_map, objects, tiles, tiny
from tests.paths import FIXTURES

EXPORTS = FIXTURES / "tiled"
GATEHOUSE = ("#####.T~~", "#,,#...~~", "#,,,.....", "#O,#.^.~~", "####..#~~")


@pytest.mark.parametrize("name", sorted(path.name for path in EXPORTS.glob("gatehouse*")))
def test_every_export_gives_the_same_level(name):
    imported = import_map(EXPORTS / name, ["ruins"])
    level = imported.draft.faultless()
    assert (level.map, imported.notes) == (GATEHOUSE, ())
    assert [(man.side, man.name, man.at, kit_text(man.kit), man.kit.health) for man in level.fighters] == [
        ("red", "Åsa", (3, 2), "short-sword+shield", 15),
        ("red", "", (2, 1), "mace", 15),
        ("blue", "Sergeant", (8, 2), "halberd/dagger", 20),
        ("red", "", (2, 3), "mace", 15),
    ]
    assert (level.fighters[0].stance, level.fighters[0].kit.skills[0].attack) == ("hold", 3)
    assert (level.name, level.round_limit, level.rules.options.speed_die) == ("The Gatehouse", 20, 10)
    assert level.objective == Objective("blue", "escape", ((1, 1), (1, 2)))


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_other_orientations_are_refused(orientation):
    with pytest.raises(AtBayError, match=f"is {orientation}, and only orthogonal"):
        import_map(EXPORTS / f"{orientation}.tmx")


def test_what_is_left_out_or_missing_is_said(tmp_path):
    assert "'Keep/Ruins/Rubble': 2 tiles name no terrain" in import_map(EXPORTS / "gatehouse-csv.tmx").notes[0]
    with pytest.raises(AtBayError, match="no layer 'Rubel'; the nearest is 'Rubble'"):
        import_map(EXPORTS / "gatehouse-csv.tmx", ["Rubel"])
    with pytest.raises(AtBayError, match=r"its tileset 'ground\.tsx' is missing.*--walls"):
        import_map(Path(shutil.copy(EXPORTS / "gatehouse-csv.tmx", tmp_path)))


def test_layers_and_rectangles_name_terrain(tmp_path):
    pool = objects("Things", {"class": "Water", "x": 10, "y": 0, "width": 10, "height": 10})
    hidden = tiles("Sketch", [1, 1, 1], visible=False)
    path = tiny(tmp_path, tiles("Trees", [5, 0, 0]), pool, hidden, tilesets=[{"tiles": [{"id": 0, "class": "pit"}]}])
    assert import_map(path, floor=Terrain.INDOORS).draft.level.map == ("T~,",)
    assert import_map(path, ["Things", "Sketch"]).draft.level.map == ("^^^",)


@pytest.mark.parametrize(("compression", "pack"), [("zlib", zlib.compress), ("zstd", zstandard.compress)])
def test_a_layer_is_never_unpacked_past_its_size(tmp_path, compression, pack):
    data = base64.b64encode(pack(bytes(5_000_000))).decode()
    layer = tiles("Big", data, encoding="base64", compression=compression)
    with pytest.raises(AtBayError, match="layer 'Big': its data holds more tiles than its 3×1"):
        import_map(tiny(tmp_path, layer))
    with pytest.raises(AtBayError, match="the limit is 256×256"):
        import_map(tiny(tmp_path, layer | {"width": 1_250_000}))


def test_an_infinite_map_is_held_to_the_limit_and_entities_are_refused(tmp_path):
    chunks = [{"x": x, "y": 0, "width": 1, "height": 1, "data": [1]} for x in (0, 10**8)]
    with pytest.raises(AtBayError, match="100000001×1 tiles"):
        import_map(tiny(tmp_path, tiles("Far", None, chunks=chunks), infinite=True))
    (tmp_path / "a.tmx").write_text('<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>')
    with pytest.raises(AtBayError, match="declares XML entities"):
        import_map(tmp_path / "a.tmx")


def test_altered_maps_raise_only_our_error(tmp_path):
    rng, opened = random.Random(0), 0
    folder = Path(shutil.copytree(EXPORTS, tmp_path / "maps"))
    for name in ("gatehouse-infinite-zlib.tmx", "gatehouse-csv.tmj") * 60:
        parts = (EXPORTS / name).read_text(encoding="utf-8").split('"')
        at = rng.randrange(len(parts))
        parts[at] = rng.choice(
            ["", "-1", "nan", "1e300", "x", "9" * 30] if at % 2 else [":null,", ":[],", ":1e300,", ":-9,"]
        )
        (folder / name).write_text('"'.join(parts), encoding="utf-8")
        try:
            opened += bool(import_map(folder / name).draft.level.map)
        except AtBayError as error:
            assert str(folder) in str(error)
    assert opened > 10


def test_too_many_fighters_are_refused_before_any_is_read_as_a_level(tmp_path, monkeypatch):
    band = ({"id": number, "class": "red", "x": 5, "y": 5} for number in range(1000))
    monkeypatch.delattr("game.files.levels.parse")
    with pytest.raises(AtBayError, match="limit of 200"):
        import_map(tiny(tmp_path, objects("men", *band)))
