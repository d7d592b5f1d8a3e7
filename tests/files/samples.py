from game.files import saves
from tests.benchmarks.durability import random_replay

REPLAY = random_replay(7, most_rounds=5)


def save_at(replay, index, **more):
    return saves.Save(replay.snapshot(index), replay.players, replay.rounds[:index], **more)
