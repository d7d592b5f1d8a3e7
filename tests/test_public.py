"""The public Python interface, as its page shows it."""

import re
from pathlib import Path

import pytest

import game

PAGE = (Path(__file__).parent.parent / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], {})
    assert re.fullmatch(r"(red|blue) (rout|objective|round-limit) \d+\n", capsys.readouterr().out)


def test_the_public_names_are_these_and_are_documented():
    assert game.__all__ == ["Action", "AtBayError", "Battle", "Order", "give_orders", "load_level"]
    assert all(getattr(game, name) and f"| `{name}" in PAGE for name in game.__all__)


def test_an_unknown_opponent_or_side_is_our_error():
    view = game.Battle(game.load_level("postern")).view
    with pytest.raises(game.AtBayError, match="recruit, veteran, master"):
        game.give_orders("hints", view, "red", 0)
    with pytest.raises(game.AtBayError, match="red or blue"):
        game.give_orders("recruit", view, "green", 0)
