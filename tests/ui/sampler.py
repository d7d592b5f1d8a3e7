"""A scene with one of every widget."""

from game.ui.shell.keys import KeyAction
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Series, columns, cut_top, theme

FIGHT = KeyAction("sampler.fight", "Fight", ("space",), "Sampler", "Sampler", "start")


class Sampler(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.pressed, self.on, self.ground, self.tab, self.count, self.share = [], False, "Tight", "Map", 3, 0.5
        self.weapon, self.name, self.briefing, self.row, self.opened = "pike", "", "", None, []

    def draw(self, ui):
        left, middle, right = columns(ui.page("Sampler", "One of every widget"), 3, 16)
        self.controls(ui, ui.panel(left, "Controls"))
        self.displays(ui, ui.panel(middle, "Speed and reach"))
        right = ui.panel(right, "Lists")
        self.row, opened = ui.listbox(cut_top(right, 240, 12), "rows", range(100), self.row, lambda n: f"Row {n}")
        if opened:
            self.opened.append(self.row)
        with ui.scroll(right, "pane") as inner:
            for number in range(20):
                if ui.button(cut_top(inner, 36, 8), f"Button {number}"):
                    self.pressed.append(number)

    def controls(self, ui, room):
        if ui.button(cut_top(room, 44, 8), "Fight", primary=True, key=FIGHT):
            self.pressed.append("fight")
        a, b, c = columns(cut_top(room, 64, 8), 3)
        if ui.button(a, "Strike", hint="1", caption="hit for 5", selected=True):
            self.pressed.append("strike")
        if ui.button(b, "Fend", hint="2", caption="beats Close"):
            self.pressed.append("fend")
        if ui.button(c, "Shield rush", hint="7", caption="too far", disabled="Get nearer"):
            self.pressed.append("rush")
        self.on = ui.toggle(cut_top(room, 36, 8), "Armour", self.on)
        self.ground = ui.choice(cut_top(room, 36, 8), "ground", ["Tight", "Restricted", "Open"], self.ground)
        self.tab = ui.tabs(cut_top(room, 36, 8), "tab", ["Map", "Band", "Rules"], self.tab)
        self.count = ui.stepper(cut_top(room, 36, 8), "count", self.count, 1, 5)
        self.share = ui.slider(cut_top(room, 28, 8), "share", self.share, 0, 1)
        self.weapon = ui.dropdown(cut_top(room, 36, 8), "weapon", ["dagger", "halberd", "pike"], self.weapon)
        self.name = ui.field(cut_top(room, 36, 8), "name", self.name, "Name", limit=40)
        self.briefing = ui.field(room, "briefing", self.briefing, "Briefing", multiline=True)

    def displays(self, ui, room):
        text = [Run("Aldith", theme.RED, True), " is at bay, and not ready. She Closes on Restricted ground."]
        cut_top(room, ui.paragraph(room, text), 8)
        ui.label(cut_top(room, 28), "Ярослав 漢字 مرحبا שלום ★ \x00 →", terms=False)
        a, b, c, d = columns(cut_top(room, 48, 8), 4)
        ui.die(a, 11)
        ui.die(b, 4, theme.BLUE, lit=False)
        ui.keycap(c.inflate(-20, -20), "Space")
        ui.chip(d.inflate(0, -24), "inside")
        ui.progress(cut_top(room, 20, 12), 0.62, theme.GOOD, "62%")
        curve = [(x, 0.9**x) for x in range(25)]
        rising = [(x, 1 - y) for x, y in curve]
        ui.chart(room, [Series(curve, theme.RED, "Red"), Series(rising, theme.BLUE, "Blue", True)], x_name="round")
