import pytest

from tests.lab.sample import BATCH


@pytest.fixture(scope="session")
def tally():
    return BATCH.fight(range(1, 41))
