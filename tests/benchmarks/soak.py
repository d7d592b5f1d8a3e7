"""Random input on every screen for ten minutes: there must be no exception, and no growth in memory."""

import argparse
import gc
import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median

MOVES_A_VISIT = 20, 40, 80, 250
MOST_GROWTH = 10  # megabytes, from the third quarter of the run to the last


def megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def soak(minutes, seed, menu_items):
    from game.workers import Workers
    from tests.ui.monkey import MENU_ITEMS, Monkey

    monkey, memory, end = Monkey(seed, workers=Workers(1)), [], time.monotonic() + 60 * minutes
    for menu_item in cycle(menu_items or MENU_ITEMS):
        monkey.visit(menu_item, monkey.dice.choice(MOVES_A_VISIT))
        memory.append((megabytes(), sys.getallocatedblocks()))
        if time.monotonic() > end and len(memory) >= max(4, len(menu_items or MENU_ITEMS)):
            break
    monkey.driver.close_all()
    return monkey, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", action="append", metavar="MENU_ITEM")
    parser.add_argument("--layout", action="store_true", help="also list text that was cut short or overlapped")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ATBAY_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        monkey, memory = soak(options.minutes, options.seed, options.only)
    quarters = [memory[len(memory) * part // 4 : len(memory) * (part + 1) // 4] for part in range(4)]
    sizes, objects = ([median(sample[which] for sample in quarter) for quarter in quarters] for which in (0, 1))
    for report in monkey.errors.values():
        print(report)
    for (scene, _), fault in sorted(monkey.layout.items()) if options.layout else ():
        print(f"{scene}: {fault}")
    print(f"{monkey.visited.total()} moves on", ", ".join(f"{name} {n}" for name, n in sorted(monkey.visited.items())))
    print(f"exceptions: {len(monkey.errors)} (target 0)")
    print("memory by quarter:", ", ".join(f"{size:.0f} MB" for size in sizes), f"(peak {max(memory)[0]:.0f} MB)")
    print("Python's memory blocks by quarter:", ", ".join(f"{count:,.0f}" for count in objects))
    print(f"growth in the last quarter: {sizes[3] - sizes[2]:+.1f} MB (target under {MOST_GROWTH}; caches fill first)")
    return bool(monkey.errors) or sizes[3] - sizes[2] >= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(main())
