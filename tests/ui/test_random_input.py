"""A short seeded run of random input behind each item of the menu. `tests/benchmarks/soak.py` is the long one."""

import pytest

from game.ui.screens.menu.scene import MenuScene
from tests.ui.monkey import MENU_ITEMS, SIZES, Monkey, fenced


@pytest.mark.parametrize("menu_item", MENU_ITEMS)
def test_random_input_raises_nothing(menu_item):
    monkey = Monkey(seed=menu_item, sizes=SIZES[:3])
    monkey.visit(menu_item, 24)
    assert not monkey.errors, "\n".join(monkey.errors.values())
    assert set(monkey.visited) - {MenuScene.__name__}


def test_the_monkey_reports_an_error(monkeypatch):
    monkeypatch.setattr("game.ui.screens.menu.settings.SettingsScene.draw", lambda scene, ui: 1 / 0)
    monkey = Monkey(seed=1)
    monkey.visit("Settings", 1)
    assert ["ZeroDivisionError" in report for report in monkey.errors.values()] == [True]


def test_the_monkey_writes_only_in_its_own_folder(home, tmp_path):
    with fenced(home):
        (home / "kept").write_text("")
        with pytest.raises(PermissionError):
            (tmp_path / "stray").write_text("")
