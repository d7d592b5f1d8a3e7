"""Seeded random clicks, keys, text and resizes, starting from each item of the main menu."""

import os
import random
import sys
import traceback
from collections import Counter
from contextlib import chdir, contextmanager
from pathlib import Path

from game.files import progress, storage
from game.modes.campaign.reading import shipped_campaign
from game.ui.screens.menu.scene import MORE, PLAY, MenuScene
from game.ui.shell.keys import SCANCODES, every_action
from game.workers import Workers
from tests.modes.campaign import manual
from tests.ui.driver import PAD_BUTTONS, TRIGGERS, Driver
from tests.ui.screens.campaign.states import just_after

MENU_ITEMS = [item.name for item in PLAY + MORE if item.name != "Quit"] + ["Continue"]
SIZES = [(1280, 720), (1366, 768), (1281, 1024), (1920, 1080), (1720, 720), (960, 540)]
TEXTS = [
    "a",
    "7",
    "0",
    "-3",
    " ",
    "Aldith",
    "Ярослава",
    "漢字",
    "مرحبا",
    "😀",
    "\x00\x1b",
    "e\u0301",
    "<b>&",
    '"\\',
    "W" * 70,
]
NAVIGATION = ["tab", "shift+tab", "enter", "space", "left", "right", "up", "down", "backspace", "pagedown", "home"]
WAYS_OUT = {"Back", "Leave", "Cancel", "Quit", "Main menu", "outside"}
WRITES = {"os.rename": 2, "os.remove": 1, "os.mkdir": 1, "os.rmdir": 1}  # audit events, and how many paths each has

_fence: list[Path] = []


def _refuse_writes_outside(event, args):
    if _fence:
        opens_to_write = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
        for path in args[: 1 if opens_to_write else WRITES.get(event, 0)]:
            if not isinstance(path, int) and not Path(os.fsdecode(path)).resolve().is_relative_to(_fence[0]):
                raise PermissionError(13, "Permission denied", path)


sys.addaudithook(_refuse_writes_outside)


@contextmanager
def fenced(folder):
    """Make every folder but this one read-only, so that random input can save or delete nothing else."""
    _fence.append(folder.resolve())
    try:
        with chdir(folder):
            yield
    finally:
        _fence.clear()


class SlowWorkers(Workers):
    """They get round to a job only now and then, so that input arrives while a screen is waiting."""

    def __init__(self, dice):
        super().__init__(size=0)
        self.dice = dice

    def pump(self):
        if self.dice.random() < 0.15:
            wanted = [job for job in self._waiting if not job.dropped]
            self._waiting = wanted[:1]
            super().pump()
            self._waiting = wanted[1:]


class Monkey:
    """Needs ATBAY_HOME set to a scratch folder."""

    def __init__(self, seed, sizes=SIZES, workers=None):
        self.dice, self.sizes = random.Random(seed), sizes
        self.driver = Driver(workers=workers or SlowWorkers(self.dice))
        self.actions = every_action()
        self.visited = Counter()  # moves made on each class of scene
        self.errors = {}  # a traceback for each place that raised
        self.layout = {}  # an example of each scene's layout faults, by kind
        self._clicks = Counter()
        self._moves = {
            self.click_widget: 40, self.click_anywhere: 10, self.press_action: 14, self.navigate: 12, self.drag: 4,
            self.press_any_key: 3, self.type: 3, self.wheel: 3, self.wait: 5, self.pad: 3, self.hover: 2,
            self.resize: 0.5, self.escape: 1.5,
        }  # fmt: skip

    def visit(self, menu_item, moves):
        """Open that item of the menu, and make so many moves behind it."""
        with fenced(Path(os.environ["ATBAY_HOME"])):
            assert storage.data_folder().resolve() == Path.cwd()
            self._try(self._go_home)
            for _ in range(moves):
                if isinstance(self.driver.scene, MenuScene):
                    if not self._try(lambda: self._enter(menu_item)):
                        break
                else:
                    self._try(self.dice.choices(list(self._moves), list(self._moves.values()))[0])

    def _go_home(self):
        self.driver.app.home()
        self.driver.settle()

    def _enter(self, menu_item):
        if menu_item == "Campaign" and self.dice.random() < 0.8:  # random input wins too few battles to get far
            campaign = shipped_campaign()
            chapter, won = self.dice.choice(campaign.chapters), self.dice.random() < 0.8
            progress.write(progress.path(), just_after(campaign, chapter, won, self.dice.choice(progress.DIFFICULTIES)))
        elif menu_item == "Own campaigns":
            manual.write_folder(storage.folder("campaigns") / "salt-road")
        self.driver.click("Skirmish" if menu_item == "Continue" and not self.driver.sees("Continue") else menu_item)

    def _try(self, move):
        app, raised = self.driver.app, False
        try:
            move()
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            self.errors.setdefault(f"{place.filename}:{place.lineno}", traceback.format_exc())
            raised = True
            app.start_over(MenuScene(app))
            self.driver.settle()
        app.running = True
        self.driver.sounds.clear()
        self.visited[name := type(app.scene).__name__] += 1
        for fault in self.driver.audit():
            self.layout.setdefault((name, fault.partition(":")[0]), f"{fault} at {app.ui.surface.size}")
        return not raised

    def _anywhere(self):
        areas = [spot.visible for spot in self.driver.spots() if spot.kind == "area" and spot.visible]
        rect = self.driver.ui.surface.get_rect()
        if areas and self.dice.random() < 0.8:
            rect = self.dice.choices(areas, [area.w * area.h for area in areas])[0]
        return self.dice.randrange(rect.left, rect.right), self.dice.randrange(rect.top, rect.bottom)

    def click_widget(self):
        """Those clicked least are the likeliest, and those that lead away the least likely."""
        scene = type(self.driver.scene).__name__
        spots = [spot for spot in self.driver.spots() if spot.visible and spot.kind != "pane"]
        if spots:
            kinds = Counter(spot.kind for spot in spots)
            weights = [
                (0.1 if spot.id in WAYS_OUT else 1)
                / kinds[spot.kind] ** 0.5
                / (1 + self._clicks[scene, spot.id]) ** 0.5
                for spot in spots
            ]
            spot = self.dice.choices(spots, weights)[0]
            self._clicks[scene, spot.id] += 1
            self.driver.click_at(spot.visible.center, times=self.dice.choice((1, 1, 1, 1, 2)))
            if self.driver.ui.input.typing:
                self.type()

    def click_anywhere(self):
        self.driver.click_at(self._anywhere(), self.dice.choice((1, 1, 1, 2, 3)))

    def press_action(self):
        """Mostly one that this screen is listening for."""
        bound = [key for action in self.actions for key in self.driver.app.keys.bound(action)]
        heard = [key for key in bound if key in self.driver.ui.input.memory.claimed]
        self.driver.press(self.dice.choice(heard if heard and self.dice.random() < 0.7 else bound))

    def navigate(self):
        self.driver.press(self.dice.choice(NAVIGATION))

    def press_any_key(self):
        self.driver.press(self.dice.choice(("", "", "ctrl+", "shift+")) + self.dice.choice(list(SCANCODES)))

    def escape(self):
        self.driver.press("escape")

    def type(self):
        self.driver.type(self.dice.choice(TEXTS))

    def drag(self):
        self.driver.drag(self._anywhere(), self._anywhere(), self._anywhere(), button=self.dice.choice((1, 1, 2, 3)))

    def wheel(self):
        self.driver.move(self._anywhere())
        self.driver.wheel(self.dice.choice((-5, -1, 1, 5)))

    def hover(self):
        self.driver.hover(self._anywhere())

    def wait(self):
        self.driver.step(4, 0.25)

    def pad(self):
        self.driver.pad(self.dice.choice([*PAD_BUTTONS, *TRIGGERS]), self.dice.randrange(2))

    def resize(self):
        self.driver.resize(self.dice.choice(self.sizes))
