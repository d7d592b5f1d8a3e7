"""The glossary covers the rules, and finds its terms in text."""

from game.rules.ground import RANGE_NAMES
from game.rules.orders import Action
from game.rules.ruleset import EDITIONS, Numbers
from game.text import glossary


def test_every_order_and_range_is_in_the_glossary():
    for term in (*Action, *RANGE_NAMES.values()):
        assert glossary.explain(term).text


def test_the_glossary_takes_its_numbers_from_the_rules():
    assert "13 or more" in glossary.explain("ready", Numbers(ready=13)).text
    assert "+5 against Close" in glossary.explain(Action.FEND, Numbers(fend_counter=5)).text


def test_each_edition_is_explained_by_its_own_counters():
    first, second = (
        {term: glossary.explain(term, EDITIONS[each]).text for term in (*Action, "damage")} for each in (1, 2)
    )
    assert "+2 against Strike," in first[Action.SET_UP] and "+4 against Strike or Fend," in second[Action.SET_UP]
    assert "+4, except against Strike, Close or Shield rush" in second[Action.WITHDRAW]
    for term, new in (
        (Action.SET_UP, "riposte"),
        (Action.WITHDRAW, "+4"),
        (Action.FEND, "−3 edge"),
        ("damage", "half"),
    ):
        assert new in second[term] and new not in first[term]


def test_terms_are_found_as_whole_words():
    found = [piece for piece, entry in glossary.split("Already at bay, he Closes close to the preacher.") if entry]
    assert found == ["at bay", "Closes"]
