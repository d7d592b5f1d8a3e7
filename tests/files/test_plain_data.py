import subprocess
import sys
from dataclasses import dataclass

import pytest

from game.errors import AtBayError
from game.files.plain_data import DecodeError, decode, encode
from game.rules.events import Event, Fell, Parted

COLUMNS = {Fell: ("kind", "at", "by", "fighter", "added-later")}


@dataclass(frozen=True)
class Even:
    number: int

    def __post_init__(self):
        if self.number % 2:
            raise AtBayError("it is odd")


def test_a_row_is_read_by_its_files_own_columns():
    assert decode(Event, ["fell", [1, 2], "r1", "b1", 0], COLUMNS) == Fell("b1", (1, 2), "r1")


def test_kind_is_written_first_and_picks_the_member_of_a_union():
    data = encode(Parted("r1", "b1"))
    assert list(data) == ["kind", "fighter", "foe"]
    assert decode(Event, data) == Parted("r1", "b1")


def test_unknown_keys_are_ignored():
    assert decode(Even, {"number": 2, "later": 1, "\ud800": None}) == Even(2)


@pytest.mark.parametrize(
    ("shape", "data", "message"),
    [
        (Event, ["fell", [1, 2]], "0.fell should be a row of 5"),
        (Event, ["fell", [1, 10**7], "r1", "b1", 0], "0.fell.at.1 should be a smaller number"),
        (Event, ["fell", [1, 2, 3], "r1", "b1", 0], "0.fell.at should be a list of 2"),
        (Event, ["flew"], "0.kind should be one of tested, wounded,"),
        (Even, {"number": "2"}, "0.number should be a whole number"),
        (Even, {"number": 3}, "0 is not valid: it is odd"),
        (Even, 2, "0 should be a table"),
    ],
)
def test_bad_data_is_refused_with_its_place(shape, data, message):
    with pytest.raises(DecodeError) as raised:
        decode(list[shape], [data], COLUMNS)
    assert str(raised.value).startswith(message)


def test_loading_a_level_and_writing_a_replay_do_not_import_pydantic(tmp_path):
    program = f"""
import pathlib, sys
from game.battle import Battle
from game.files import levels, replays
level = levels.load("postern")
replay = replays.Replay(level, 1, dict(red="human", blue="human"), (Battle(level, 1).fight({{}}, {{}}),))
replays.write(pathlib.Path({str(tmp_path / "a")!r}), replay)
print("pydantic" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
