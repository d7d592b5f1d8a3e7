"""Which floor tiles are drawn as bridges."""

from game.ui.board.bridges import bridges


def test_only_a_narrow_way_across_water_or_a_pit_is_a_bridge():
    assert bridges((".~~.", "....", ".~~.")) == {(1, 1): ("~", True), (2, 1): ("~", True)}
    assert bridges(("^^,^^",)) == {(2, 0): ("^", False)}
    assert not bridges(("~~~", "~.~", "~~~")) and not bridges((".^.^.",)) and not bridges(("~~....~~",))
