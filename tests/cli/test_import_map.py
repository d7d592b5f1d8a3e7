from typer.testing import CliRunner

import game.cli.import_map
import game.cli.weapons  # noqa: F401 (an app of one command would take no command name)
from game.cli.app import app
from game.files import levels
from tests.files.importing.tiled.samples import objects, tiles, tiny


def run(*words):
    return CliRunner().invoke(app, list(map(str, words)))


def test_the_command_writes_a_draft_and_never_overwrites_silently(tmp_path):
    source, out = tiny(tmp_path, tiles("Solid", [1, 0, 0])), tmp_path / "out.toml"
    assert "Wrote the draft" in run("import", source, "--out", out, "--walls", "solid").stdout
    assert "--force" in str(run("import", source, "--out", out).exception)
    assert "the map itself" in str(run("import", source, "--out", source, "--force").exception)
    assert levels.draft(out).level.map == ("#..",)
    assert run("import", source, "--out", out, "--force").exit_code == 0
    assert levels.draft(out).level.map == ("...",)


def test_a_fighters_faults_are_named_by_his_object(tmp_path):
    man = {
        "id": 7,
        "x": 5,
        "y": 5,
        "properties": [{"name": "weapon", "value": "halbard"}, {"name": "helth", "value": 3}],
    }
    source, out = tiny(tmp_path, tiles("Walls", [1, 0, 0]), objects("Red", man)), tmp_path / "out.toml"
    result = run("import", source, "--out", out)
    assert "object 7, weapon: there is no weapon 'halbard'; the nearest is 'halberd'" in str(result.exception)
    assert "it is a wall" in str(result.exception) and "the nearest is 'health'" in result.stderr
    assert not out.exists()
    assert run("import", source, "--out", out, "--draft").exit_code == 0
    assert levels.draft(out).level.fighters[0].kit.weapon == "halbard"
