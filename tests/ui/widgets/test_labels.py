"""Text of any kind is wrapped and fitted, and the audit reports what does not fit."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Rect

from game.ui.shell.scene import Scene
from game.ui.widgets import fonts, typeset
from tests.ui.driver import Driver

ANY_TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from("\x00\n \u200b\u0301\ud800ab"), max_size=30)


def showing(draw):
    return Driver(lambda app: type("Shown", (Scene,), {"draw": lambda _, ui: draw(ui)})(app))


def test_any_text_is_drawn_within_its_room():
    ui = showing(lambda ui: None).ui

    @settings(max_examples=60)
    @given(ANY_TEXT, st.integers(30, 200), st.booleans())
    def check(text, width, title):
        assert ui.label(Rect(0, 0, width, 20), text, title=title).w <= width + 1
        assert ui.paragraph(Rect(0, 0, width, 63), text) <= 63

    check()


@settings(max_examples=60)
@given(ANY_TEXT, st.integers(1, 200))
def test_wrapping_loses_nothing(text, room):
    lines = typeset.wrap(typeset.runs_of(text, True), typeset.Style(16), room)
    assert "".join(run.text for line in lines for run in line) == fonts.printable(text).replace("\n", "")


def test_a_title_falls_back_for_letters_that_its_font_lacks():
    assert fonts.width("Жук", fonts.TITLE, 30) == fonts.width("Жук", fonts.REGULAR, 30)
    assert fonts.width("Bay", fonts.TITLE, 30) != fonts.width("Bay", fonts.REGULAR, 30)


def cut_by_a_clip(ui):
    with ui.clip(Rect(0, 0, 20, 20)):
        ui.label(Rect(0, 0, 200, 20), "A long name")


@pytest.mark.parametrize(
    ("draw", "fault"),
    [
        (lambda ui: ui.label(Rect(0, 0, 40, 20), "A name that is too long"), "ellipsised"),
        (lambda ui: ui.label(Rect(1260, 0, 200, 20), "Over the edge"), "off-screen"),
        (lambda ui: ui.paragraph(Rect(0, 0, 80, 21), "More words than one line holds"), "clipped"),
        (cut_by_a_clip, "clipped"),
        (lambda ui: [ui.label(Rect(x, 0, 200, 20), "Two at once") for x in (0, 30)], "overlapping"),
    ],
)
def test_the_audit_finds(draw, fault):
    assert [found.partition(":")[0] for found in showing(draw).audit()] == [fault]


def test_open_is_a_ground_as_a_label_but_not_on_a_button():
    d = showing(lambda ui: (ui.label(Rect(0, 0, 99, 30), "Open"), ui.button(Rect(0, 400, 99, 30), "Open")))
    assert [(tip.place.y < 30, tip.text.title) for tip in d.ui.tips.offered] == [(True, "Open")]
