"""`atbay check`."""

from pathlib import Path

from game.files import levels
from game.paths import LEVELS
from tests.drawn import drawn


def test_check_reports_every_file(atbay, corridor):
    Path("bad.toml").write_text(Path(corridor).read_text().replace("spear", "speer"))
    levels.save(Path("apart.toml"), drawn("a.#.1", defender="red"))
    ran = atbay("check", "bad.toml", corridor, "missing.toml", "apart.toml", "--json")
    bad, good, missing, apart = ran.json
    assert ran.code == 2 and "speer" in ran.err and "missing.toml" in ran.err
    assert (bad["ok"], len(bad["faults"]), missing["ok"]) == (False, 2, False)
    assert (good["ok"], good["warnings"]) == (True, []) and "widths 2 and 3" in good["notes"][0]
    assert apart["ground"] == ["OR#RO"] and "cannot meet" in apart["warnings"][0]
    shown = atbay("check", "apart.toml")
    assert shown.code == 0 and "OR#RO" in shown.out and "Warning: The sides cannot meet" in shown.out


def test_a_map_with_no_fighters_yet_shows_its_ground_and_is_drawn_but_not_fought(atbay):
    Path("d.toml").write_text("map = [',,,', '#~#']")
    checked = atbay("check", "d.toml", "--json")
    assert (checked.code, checked.json[0]["ok"], checked.json[0]["ground"]) == (2, False, ["RRR", "###"])
    assert "RRR" in atbay("check", "d.toml").out
    assert atbay("render", "d.toml", "--out", "d.png").code == 0 and Path("d.png").read_bytes().startswith(b"\x89PNG")
    assert atbay("sim", "d.toml").code == 2


def test_check_names_the_edition_and_says_how_to_move_on(atbay, corridor):
    Path("old.toml").write_text(Path(corridor).read_text(encoding="utf-8").replace("format = 2", ""), encoding="utf-8")
    old, new = atbay("check", "old.toml", corridor, "--json").json
    assert (old["edition"], new["edition"], old["notes"][1:]) == (1, 2, new["notes"])
    assert "first edition" in old["notes"][0] and "edition = 2" in old["notes"][0]
    assert "second edition" in " ".join(atbay("check", corridor).out.split())


def test_no_shipped_level_warns(atbay):
    ran = atbay("check", *filter(levels.is_level_file, LEVELS.rglob("*.toml")), "--json")
    assert ran.code == 0 and len(ran.json) >= 25
    assert {each["file"]: each["warnings"] for each in ran.json if each["warnings"]} == {}
