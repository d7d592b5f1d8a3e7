import pickle
from dataclasses import FrozenInstanceError

import pytest

from game.rules.events import Stepped
from game.rules.records import builder


def test_a_builder_gives_the_frozen_record_itself():
    built, called = (make("r1", (0, 0), (1, 0), cause="march") for make in (builder(Stepped), Stepped))
    assert type(built) is Stepped and built == called == pickle.loads(pickle.dumps(built))
    with pytest.raises(FrozenInstanceError):
        built.fighter = "r2"
