"""The glossary covers the rules, and finds its terms in text."""

from game.rules.ground import RANGE_NAMES
from game.rules.orders import Action
from game.rules.ruleset import Numbers
from game.text import glossary


def test_every_order_and_range_is_in_the_glossary():
    for term in (*Action, *RANGE_NAMES.values()):
        assert glossary.explain(term).text


def test_the_glossary_takes_its_numbers_from_the_rules():
    assert "13 or more" in glossary.explain("ready", Numbers(ready=13)).text
    assert "+5 against Close" in glossary.explain(Action.FEND, Numbers(fend_counter=5)).text


def test_terms_are_found_as_whole_words():
    found = [piece for piece, entry in glossary.split("Already at bay, he Closes close to the preacher.") if entry]
    assert found == ["at bay", "Closes"]
