"""A map and one of every mark, for tests of the board."""

from game.rules.kit import Kit
from game.rules.orders import Action
from game.ui.board import marks

YARD = """
    ..........
    ..#.......
    ..a..1..T.
    ..b.......
    ~~........
"""


MARKS = [
    *(marks.Tint([(4, 0)]), marks.Outline([(4, 0)]), marks.Label((4, 0), "3"), marks.Heat({(4, 0): 2})),
    *(marks.ReachMark("r1"), marks.Path((2, 3), [(3, 3), (4, 3)]), marks.Path((2, 3), [(3, 3), (4, 3)], halted=True)),
    *(marks.Link("r1", "b1"), marks.Link("r1", "b1", "Open"), marks.Pill((4, 0), "Open"), marks.Cursor((4, 0))),
    *(marks.Selected("r1"), marks.Target("r1"), marks.Ghost(Kit("mace"), "red", (4, 0))),
    *(marks.Aim("r1", "b1", style) for style in ("own", "deadly", "grave", "intent", "faint", "harmless")),
    *(marks.Tag("r1", f"orders/{action}", ("",), "intent") for action in Action),
    *(marks.Wounds("r1", 4), marks.Threatened([(4, 0)], [(3, 0)], "blue")),
]
