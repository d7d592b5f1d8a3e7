"""The board's share of a frame: `python -m tests.benchmarks.board`. Times are CPU milliseconds."""

import os
import resource
from dataclasses import replace
from random import Random
from time import thread_time

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from game.ai.commanders import give_orders
from game.battle import Battle
from game.rules.kit import Kit
from game.rules.level import Fighter, Level
from game.rules.weapons import shipped_weapons
from game.ui.board import marks
from game.ui.board.view import BoardView

SCREEN = pygame.Surface((1920, 1080), depth=32)
RECT = pygame.Rect(0, 78, 1362, 795)  # what the battle screen gives the board


def random_map(width, height, seed=1):
    random = Random(seed)
    rows = [random.choices(".T", (30, 1), k=width) for _ in range(height)]
    for _ in range(width * height // 70):
        x, y, char = random.randrange(width), random.randrange(height), random.choice("#,,~")
        for row in rows[y : y + random.randint(1, 4)]:
            row[x : x + 3] = char * len(row[x : x + 3])
    return tuple(map("".join, rows))


def forty_fighters():
    level, weapons = Level(random_map(26, 15)), shipped_weapons()
    floor = sorted(level.board.floor())
    places = [("red", tile) for tile in floor[60:100:2]] + [("blue", tile) for tile in floor[-100:-60:2]]
    kits = [Kit(w.id, shield=w.hands == 1 and n % 2 == 0, armour=n % 3) for n, w in enumerate(weapons * 2)]
    return replace(level, fighters=tuple(Fighter(*place, kit) for place, kit in zip(places, kits, strict=False)))


def timed(work, *given):
    began = thread_time()
    work(*given)
    return (thread_time() - began) * 1000


def report(name, times, target=""):
    times = sorted(times)
    middle, high = times[len(times) // 2], times[int(len(times) * 0.99)]
    print(f"{name:<42} median {middle:5.2f}  99% {high:5.2f}  worst {times[-1]:6.2f}  {target}")


def frame(board, asked=()):
    board.update(1 / 60)
    board.draw(SCREEN, RECT, asked)


def battle(rounds=5):
    fight, board, ordering, animating = Battle(forty_fighters(), 1), BoardView(), [], []
    board.show(fight.view)
    report("first frame of a level", [timed(frame, board)])
    for _ in range(rounds):
        view = fight.view
        red, blue = (give_orders("recruit", view, side, 1) for side in ("red", "blue"))
        board.show(view)
        arrows = [marks.Aim(id_, order.aim, "faint") for id_, order in red.items() if order.aim]
        for id_ in red:
            links = [marks.Link(id_, foe, "2 tiles") for foe in list(view.engagements[id_])[:1]]
            ordering += [
                timed(frame, board, [*arrows, *links, marks.Selected(id_), marks.ReachMark(id_)]) for _ in range(6)
            ]
        board.animate(fight.fight(red, blue).events)
        while board.playing:
            animating.append(timed(frame, board))
    report("40 fighters, giving orders", ordering, "(target: 4 at 99%)")
    report("40 fighters, animated", animating, "(target: 4 at 99%)")
    report("40 fighters, zooming", zooming(board, 8), "(target: 16.7)")


def zooming(board, notches):
    times = []
    for step in [1] * notches + [-1] * notches:
        board.camera.zoom(step)
        times += [timed(frame, board) for _ in range(5)]
    return times


def brush():
    level, board, random, times = Level(random_map(64, 64)), BoardView(), Random(2), []
    board.show(level)
    frame(board)
    for _ in range(200):
        x, y = random.randrange(62), random.randrange(62)
        rows, char = list(level.map), random.choice("#,.~^TO")
        rows[y : y + 3] = [row[:x] + char * 3 + row[x + 3 :] for row in rows[y : y + 3]]
        level = Level(tuple(rows))
        times.append(timed(board.show, level) + timed(frame, board))
    report("3 × 3 brush on 64 × 64, with its ground", times, "(target: 16.7)")


def largest():
    board, times = BoardView(), []
    board.show(Level(random_map(256, 256)))
    frame(board)
    report("256 × 256, zooming", zooming(board, 20), "(target: 16.7)")
    board.camera.zoom(14)
    for _ in range(400):
        board.camera.pan(-12, -6)
        times.append(timed(frame, board))
    report("256 × 256, panning", times, "(target: 16.7)")


def main():
    whole = SCREEN.copy()
    report("baseline: a bare full-screen blit", [timed(SCREEN.blit, whole, (0, 0)) for _ in range(200)])
    battle()
    brush()
    largest()
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB (target: 250 for the game)")


if __name__ == "__main__":
    main()
