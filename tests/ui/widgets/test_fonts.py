"""Finding the system's fonts."""

import pygame

from game.ui.widgets import fonts


def test_the_fallback_fonts_of_a_mac_are_known_by_pygame_s_names_for_them(monkeypatch):
    monkeypatch.setattr(pygame.font, "get_fonts", lambda: ["zapfino", "pingfang", "arialunicode"])
    monkeypatch.setattr(pygame.font, "match_font", lambda name: f"{name}.ttf")
    assert fonts._system_fonts.__wrapped__() == ("arialunicode.ttf", "pingfang.ttf")
