"""Recorded battles verify in another process, and a kill during a save always leaves a file that opens."""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from game.ai.commanders import commander, fight_out
from game.battle import Battle
from game.errors import AtBayError
from game.files import replays, saves
from tests.arbitrary import random_level, random_orders

ROOT = Path(__file__).parents[2]
PLAYERS = {"red": "human", "blue": "human"}


def random_replay(seed, most_rounds=None):
    """A random level, fought with random orders."""
    rng = random.Random(seed)
    level = random_level(rng)
    battle, rounds = Battle(level, seed), []
    while battle.result is None and len(rounds) != most_rounds:
        rounds.append(battle.fight(random_orders(battle.view, "red", rng), random_orders(battle.view, "blue", rng)))
    return replays.Replay(level, seed, PLAYERS, tuple(rounds))


def _child(job, path, hash_seed=0):
    command = [sys.executable, "-m", "tests.benchmarks.durability", job, path]
    return subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, env=os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    )


def record(folder, battles):
    """Half with random orders, which reach every rule, and half between the shipped opponents."""
    for seed in range(battles):
        if seed % 2:
            replay = random_replay(seed)
        else:
            level = random_level(random.Random(seed))
            rounds = tuple(fight_out(Battle(level, seed), commander("veteran"), commander("recruit")))
            replay = replays.Replay(level, seed, {"red": "veteran", "blue": "recruit"}, rounds)
        replays.write(folder / f"{seed}{replays.SUFFIX}", replay, durable=False)


def verified_elsewhere(folder):
    """How many of a folder's replays verify in a fresh process, whose hash seed is not this one's."""
    ours = os.environ.get("PYTHONHASHSEED", "")
    with _child("verify", folder, hash_seed=int(ours) % 1000 + 1 if ours.isdigit() else 12345) as child:
        return json.loads(child.communicate()[0])


def opened_after_kills(folder, kills):
    """How many times the save opens, after its writer is killed at a random moment."""
    rng, path, opened = random.Random(0), folder / f"battle{saves.SUFFIX}", 0
    for _ in range(kills):
        with _child("save", path) as child:
            try:
                assert child.stdout.readline(), "the writer stopped by itself"
                time.sleep(rng.uniform(0, 0.03))
            finally:
                child.kill()
        try:
            Battle.restore(saves.read(path).snapshot)
            opened += 1
        except AtBayError as error:
            print(error, file=sys.stderr)
    return opened


def _verify(folder):
    print(sum(replays.verify(replays.read(path)) is None for path in folder.glob(f"*{replays.SUFFIX}")))


def _save_until_killed(path):
    replay = random_replay(1, most_rounds=8)
    stages = [saves.Save(replay.snapshot(at), PLAYERS, replay.rounds[:at]) for at in range(len(replay.rounds))]
    saves.write(path, stages[0])
    print("saving", flush=True)
    deadline = time.monotonic() + 60  # should the parent die first
    while time.monotonic() < deadline:
        for save in stages:
            saves.write(path, save)


def main(battles=1000, kills=100):
    with TemporaryDirectory() as name:
        folder = Path(name)
        record(folder, battles)
        size = sum(path.stat().st_size for path in folder.iterdir()) / battles
        verified = verified_elsewhere(folder)
        print(f"Replays that verify under another hash seed: {verified} of {battles} (target: all)")
        print(f"Mean size of a replay: {size / 1000:.0f} kB")
        opened = opened_after_kills(folder, kills)
        cut = len(list(folder.glob(".*.tmp")))
        print(f"Saves that open after a kill: {opened} of {kills} (target: all); {cut} kills fell inside a write")
    return verified == battles and opened == kills


if __name__ == "__main__":
    if len(sys.argv) == 3:
        {"verify": _verify, "save": _save_until_killed}[sys.argv[1]](Path(sys.argv[2]))
    else:
        sys.exit(not main())
