"""The help of every command."""

import re

from game.cli.app import app


def test_no_flag_is_shown_as_taking_a_value(atbay):
    pages = [atbay("--help").out]
    pages += [atbay(each.name or each.callback.__name__, "--help").out for each in app.registered_commands]
    assert len(pages) > 12 and all("--help" in page for page in pages)
    assert [page for page in pages if re.search("<bool|BOOL", page)] == []
