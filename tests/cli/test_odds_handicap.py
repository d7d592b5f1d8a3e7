"""`atbay odds --handicap`."""

import pytest


def test_the_json_can_be_given_back_as_flags(atbay):
    command = "odds", "dagger", "broadsword", "--ground=tight", "--json"
    found = atbay(*command, "--handicap").json["handicap"]
    flags = [f"--{key}={found[key][0]},{found[key][1]}" for key in ("health", "attack")]
    assert atbay(*command).json["win"] > 0.9
    assert atbay(*command, *flags).json["win"] == pytest.approx(0.5, abs=0.0201)
