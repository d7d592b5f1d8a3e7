"""Text of any kind, the layout audit, the glossary and the caches."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Rect, Surface

from game.rules.ground import RANGE_NAMES
from game.rules.orders import Action
from game.rules.ruleset import Numbers
from game.text import glossary
from game.ui.shell.scene import Scene
from game.ui.widgets import fonts, typeset
from game.ui.widgets.cache import Cache, surface_bytes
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


def test_every_order_and_range_is_in_the_glossary():
    for term in (*Action, *RANGE_NAMES.values()):
        assert glossary.explain(term).text


def test_the_glossary_takes_its_numbers_from_the_rules():
    assert "13 or more" in glossary.explain("ready", Numbers(ready=13)).text
    assert "+5 if he Closes" in glossary.explain(Action.FEND, Numbers(counter=5)).text


def test_terms_are_found_as_whole_words():
    found = [piece for piece, entry in glossary.split("Already at bay, he Closes close to the preacher.") if entry]
    assert found == ["at bay", "Closes"]


def test_a_cache_forgets_the_oldest_to_keep_to_its_size():
    cache = Cache(1, lambda _: surface_bytes(Surface((200, 200))))
    for number in range(50):
        cache.put(number, number)
        assert cache.get(0) == 0
    assert cache.used <= 2**20
    assert (cache.get(1), cache.get(49)) == (None, 49)


def test_open_is_a_ground_as_a_label_but_not_on_a_button():
    d = showing(lambda ui: (ui.label(Rect(0, 0, 99, 30), "Open"), ui.button(Rect(0, 400, 99, 30), "Open")))
    assert [(tip.place.y < 30, tip.text.title) for tip in d.ui.tips.offered] == [(True, "Open")]
