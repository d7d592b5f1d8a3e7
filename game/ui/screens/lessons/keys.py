"""The keys that turn a lesson's pages."""

from game.ui.shell.keys import declare

NEXT = declare("lessons.next", "In a lesson, read on", "n", group="Battle")
BACK = declare("lessons.back", "In a lesson, read back", "b", group="Battle")
